// Stages 22 to 38: the cosine between a hit's normal and the way to the light. C twins: rc_lens_point(),
// rc_direction_of(), rc_lambert().
module rc_trace_lambert #(
  parameter integer RAY_BITS = 28,
  parameter integer QUICK = 0
) (
  input  wire                   clk_i,
  input  wire                   rst_i,
  input  wire                   run_i,
  input  wire  [4:0]            point_shift_i,
  input  wire  [3*40-1:0]       light_i,   // camera space
  input  wire                   valid_i,
  input  wire  [3*RAY_BITS-1:0] ray_i,
  input  wire  [26:0]           depth_i,
  input  wire  [47:0]           normal_i,
  output wire  [11:0]           cosine_o   // Q0.12; 0 without valid_i
);
  logic [27:22] valid_q;
  wire [27:22] steps = run_i ? {valid_q[26:22], valid_i} : 0;

  // ---- 22 to 24: the hit point, and the way from there to the light ----

  wire [40:0] to_light[0:2];
  for (genvar i = 0; i < 3; i++) begin : axis
    logic signed [53:0] scaled_q;
    logic [40:0] to_light_q;
    wire signed [31:0] point = 32'(scaled_q >>> point_shift_i);
    always_ff @(posedge clk_i) begin
      if (steps[22]) scaled_q <= $signed(ray_i[i*RAY_BITS+:RAY_BITS]) * $signed({1'b0, depth_i});
      if (steps[23]) to_light_q <= 41'($signed(light_i[40*i+:40])) - 41'(point);
    end
    assign to_light[i] = to_light_q;
  end

  wire [47:0] way, normal;
  rc_direction #(.BITS(41)) cut (
    .clk_i, .step_i(steps[24]), .vector_i({to_light[2], to_light[1], to_light[0]}), .direction_o(way));
  rc_delay #(.BITS(48), .STAGES(3)) normals (.clk_i, .clear_i(1'b0), .run_i, .value_i(normal_i), .value_o(normal));

  // ---- 25 to 27: their dot product, and the product of their squared lengths ----

  wire signed [32:0] dot;
  wire [31:0] normal_squared, way_squared;
  rc_dot #(.DOT_BITS(33)) between (.clk_i, .steps_i(steps[26:25]), .a_i(normal), .b_i(way), .dot_o(dot));
  rc_dot #(.DOT_BITS(32)) square_normal (
    .clk_i, .steps_i(steps[26:25]), .a_i(normal), .b_i(normal), .dot_o(normal_squared));
  rc_dot #(.DOT_BITS(32)) square_way (.clk_i, .steps_i(steps[26:25]), .a_i(way), .b_i(way), .dot_o(way_squared));
  wire unused = ^{normal_squared[15:0], way_squared[15:0]};

  logic [31:0] squares_q;
  always_ff @(posedge clk_i) begin
    if (run_i) valid_q <= {valid_q[26] && dot > 0, valid_q[25:22], valid_i};
    if (rst_i) valid_q <= 0;
    if (steps[27]) squares_q <= normal_squared[31:16] * way_squared[31:16];
  end

  // ---- 28 to 33: the root. 34 to 38: the division, which the cut lengths can take just past 1. ----

  wire rooted, divided;
  wire [15:0] lengths;
  wire [27:0] dividend;
  wire [12:0] quotient;
  rc_root #(.QUICK(QUICK)) root (
    .clk_i, .rst_i, .run_i, .valid_i(valid_q[27]), .square_i(squares_q), .valid_o(rooted), .root_o(lengths));
  rc_delay #(.BITS(28), .STAGES(7)) dots (.clk_i, .clear_i(1'b0), .run_i, .value_i(dot[31:4]), .value_o(dividend));
  rc_divide #(.DIVIDEND_BITS(28), .DIVISOR_BITS(16), .QUOTIENT_BITS(13), .QUICK(QUICK)) divide (
    .clk_i, .rst_i, .run_i, .valid_i(rooted), .dividend_i(dividend), .divisor_i(lengths),
    .valid_o(divided), .quotient_o(quotient));

  assign cosine_o = !divided ? 12'd0 : quotient[12] ? 12'hfff : quotient[11:0];
endmodule
