// Stages 5 to 20: whether a ray meets a triangle, at what depth, and the normal on the eye's side.
// A pair that misses is dropped at stage 9. C twins: rc_facet_from(), rc_facet_hit(), rc_facet_normal().
module rc_trace_intersect #(
  parameter integer RAY_BITS = 28,
  parameter integer QUICK = 0
) (
  input  wire                   clk_i,
  input  wire                   rst_i,
  input  wire                   run_i,
  input  wire  [4:0]            point_shift_i,
  input  wire                   valid_i,
  input  wire  [3*31-1:0]       first_i,   // corners, each shorter than 2^30
  input  wire  [3*31-1:0]       second_i,
  input  wire  [3*31-1:0]       third_i,
  input  wire  [3*RAY_BITS-1:0] ray_i,     // two stages after them
  output wire                   hit_o,
  output wire  [26:0]           depth_o,
  output wire  [47:0]           normal_o
);
  localparam integer EDGE = 61, NORMAL = 63, VOLUME = 91, WEIGHT = EDGE + RAY_BITS, SUM = WEIGHT + 1;

  logic [11:5] valid_q;
  wire [11:5] steps = run_i ? {valid_q[10:5], valid_i} : 0;

  // ---- 5 to 8: each edge's plane through the eye, and the side of it that the ray is on ----

  wire [3*EDGE-1:0] edge0, edge1, edge2;
  rc_cross cross0 (.clk_i, .steps_i(steps[6:5]), .a_i(second_i), .b_i(third_i), .cross_o(edge0));
  rc_cross cross1 (.clk_i, .steps_i(steps[6:5]), .a_i(third_i), .b_i(first_i), .cross_o(edge1));
  rc_cross cross2 (.clk_i, .steps_i(steps[6:5]), .a_i(first_i), .b_i(second_i), .cross_o(edge2));

  wire signed [WEIGHT-1:0] weight0, weight1, weight2;
  rc_dot #(.A_BITS(EDGE), .B_BITS(RAY_BITS), .DOT_BITS(WEIGHT)) weigh0 (
    .clk_i, .steps_i(steps[8:7]), .a_i(edge0), .b_i(ray_i), .dot_o(weight0));
  rc_dot #(.A_BITS(EDGE), .B_BITS(RAY_BITS), .DOT_BITS(WEIGHT)) weigh1 (
    .clk_i, .steps_i(steps[8:7]), .a_i(edge1), .b_i(ray_i), .dot_o(weight1));
  rc_dot #(.A_BITS(EDGE), .B_BITS(RAY_BITS), .DOT_BITS(WEIGHT)) weigh2 (
    .clk_i, .steps_i(steps[8:7]), .a_i(edge2), .b_i(ray_i), .dot_o(weight2));

  logic [3*31-1:0] first5_q, first6_q;
  wire signed [VOLUME-1:0] volume;
  rc_dot #(.A_BITS(EDGE), .B_BITS(31), .DOT_BITS(VOLUME)) measure (
    .clk_i, .steps_i(steps[8:7]), .a_i(edge0), .b_i(first6_q), .dot_o(volume));

  logic [NORMAL-1:0] x7_q, y7_q, z7_q, x8_q, y8_q, z8_q;  // the sum of the edges
  always_ff @(posedge clk_i) begin
    if (steps[5]) first5_q <= first_i;
    if (steps[6]) first6_q <= first5_q;
    if (steps[7]) begin
      x7_q <= NORMAL'($signed(edge0[0+:EDGE])) + NORMAL'($signed(edge1[0+:EDGE])) + NORMAL'($signed(edge2[0+:EDGE]));
      y7_q <= NORMAL'($signed(edge0[EDGE+:EDGE])) + NORMAL'($signed(edge1[EDGE+:EDGE]))
        + NORMAL'($signed(edge2[EDGE+:EDGE]));
      z7_q <= NORMAL'($signed(edge0[2*EDGE+:EDGE])) + NORMAL'($signed(edge1[2*EDGE+:EDGE]))
        + NORMAL'($signed(edge2[2*EDGE+:EDGE]));
    end
    if (steps[8]) begin
      x8_q <= x7_q;
      y8_q <= y7_q;
      z8_q <= z7_q;
    end
  end

  // ---- 9 to 11: the inside test, and the depth as a fraction of two 56-bit numbers ----

  // The C model turns the edges of a back face round. Turning the results instead gives the same numbers.
  wire back = volume[VOLUME-1];
  wire [2:0] below = {weight2[WEIGHT-1], weight1[WEIGHT-1], weight0[WEIGHT-1]};
  wire [2:0] on_edge = {weight2 == 0, weight1 == 0, weight0 == 0};
  wire meets = volume != 0 && (back ? &(below | on_edge) : below == 0);

  logic [VOLUME-1:0] volume9_q;
  logic [111:0] volume10_q;
  logic [SUM-1:0] sum9_q, sum10_q;
  logic [3*NORMAL-1:0] normal9_q;
  logic [7:0] length10_q;
  logic [55:0] dividend_q;
  logic [SUM-1:0] divisor_q;
  wire [7:0] excess = length10_q > 56 ? length10_q - 8'd56 : 8'd0;

  always_ff @(posedge clk_i) begin
    if (run_i) valid_q <= {valid_q[10:9], valid_q[8] && meets, valid_q[7:5], valid_i};
    if (rst_i) valid_q <= 0;
    if (steps[9] && meets) begin
      volume9_q <= back ? -volume : volume;
      // -a - b - c is ~(a + b + c - 1), which shares the adders.
      sum9_q <= (SUM'(weight0) + SUM'(weight1) + SUM'(weight2) + {SUM{back}}) ^ {SUM{back}};
      normal9_q <= back ? {z8_q, y8_q, x8_q} : {-z8_q, -y8_q, -x8_q};
    end
    if (steps[10]) begin
      volume10_q <= 112'(volume9_q) << point_shift_i;
      length10_q <= rc_bits::length({{128 - VOLUME{1'b0}}, volume9_q}) + 8'(point_shift_i);
      sum10_q <= sum9_q;
    end
    if (steps[11]) begin
      dividend_q <= 56'(volume10_q >> excess);
      divisor_q <= sum10_q >> excess;
    end
  end

  // ---- 12 to 20: the division. A divisor past 56 bits would give depth 0, which never counts. ----

  rc_divide #(.DIVIDEND_BITS(56), .DIVISOR_BITS(56), .QUOTIENT_BITS(27), .QUICK(QUICK)) divide (
    .clk_i, .rst_i, .run_i, .valid_i(valid_q[11] && divisor_q[SUM-1:56] == 0),
    .dividend_i(dividend_q), .divisor_i(divisor_q[55:0]), .valid_o(hit_o), .quotient_o(depth_o));

  wire [47:0] normal10;
  rc_direction #(.BITS(NORMAL)) cut (.clk_i, .step_i(steps[10]), .vector_i(normal9_q), .direction_o(normal10));
  rc_delay #(.BITS(48), .STAGES(10)) normals (.clk_i, .clear_i(1'b0), .run_i, .value_i(normal10), .value_o(normal_o));
endmodule
