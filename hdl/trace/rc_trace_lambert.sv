`default_nettype none

// The cosine between a normal and the direction to the light, an axis a clock. Latency LAMBERT_LATENCY.
// C twin: rc_lambert().
module rc_trace_lambert #(
  parameter integer QUICK = 0
) (
  input  wire                                       clk_i,
  input  wire                                       rst_i,
  input  wire                                       run_i,
  input  wire                                       valid_i,  // the two directions then stay for AXES clocks
  input  wire  [3*rc_trace_pkg::DIRECTION_BITS-1:0] normal_i,
  input  wire  [3*rc_trace_pkg::DIRECTION_BITS-1:0] to_light_i,
  output wire  [rc_trace_pkg::COSINE_BITS-1:0]      cosine_o  // Q0.12; 0 without valid_i
);
  localparam integer BITS = rc_trace_pkg::DIRECTION_BITS, COSINE_BITS = rc_trace_pkg::COSINE_BITS;
  localparam integer DIVIDEND_BITS = BITS + COSINE_BITS;

  // ---- Their dot product, and the product of their squared lengths ----

  logic on_y_q, on_z_q;
  wire on_any = valid_i || on_y_q || on_z_q;
  wire [BITS-1:0] normal = on_z_q ? normal_i[2*BITS+:BITS] : on_y_q ? normal_i[BITS+:BITS] : normal_i[0+:BITS];
  wire [BITS-1:0] to_light = on_z_q ? to_light_i[2*BITS+:BITS] : on_y_q ? to_light_i[BITS+:BITS] : to_light_i[0+:BITS];

  wire summed;
  wire [1:0] unused_summed;
  wire signed [2*BITS:0] dot;
  wire [2*BITS-1:0] normal_squared, to_light_squared;
  rc_dot #(.A_BITS(BITS), .B_BITS(BITS), .DOT_BITS(2 * BITS + 1)) between (
    .clk_i, .rst_i, .run_i, .valid_i(on_any), .last_i(on_z_q), .subtract_i(1'b0), .a_i(normal), .b_i(to_light),
    .valid_o(summed), .dot_o(dot));
  rc_dot #(.A_BITS(BITS), .B_BITS(BITS), .DOT_BITS(2 * BITS)) square_normal (
    .clk_i, .rst_i, .run_i, .valid_i(on_any), .last_i(on_z_q), .subtract_i(1'b0), .a_i(normal), .b_i(normal),
    .valid_o(unused_summed[0]), .dot_o(normal_squared));
  rc_dot #(.A_BITS(BITS), .B_BITS(BITS), .DOT_BITS(2 * BITS)) square_to_light (
    .clk_i, .rst_i, .run_i, .valid_i(on_any), .last_i(on_z_q), .subtract_i(1'b0), .a_i(to_light), .b_i(to_light),
    .valid_o(unused_summed[1]), .dot_o(to_light_squared));
  wire [2*BITS-1:0] unused_fractions = {normal_squared[BITS-1:0], to_light_squared[BITS-1:0]};

  logic faces_light_q;
  logic [2*BITS-1:0] squares_q;
  logic [DIVIDEND_BITS-1:0] dividend_q;
  wire active = (run_i && (on_any || summed || faces_light_q)) || rst_i;

  always_ff @(posedge clk_i)
    if (active) begin
      on_y_q <= valid_i;
      on_z_q <= on_y_q;
      faces_light_q <= summed && dot > 0;
      if (summed) begin
        squares_q <= normal_squared[BITS+:BITS] * to_light_squared[BITS+:BITS];
        dividend_q <= dot[2*BITS-1-:DIVIDEND_BITS];
      end
      if (rst_i) {on_y_q, on_z_q, faces_light_q} <= 0;
    end

  // ---- The root, and the division, which the floored lengths can take just past 1 ----

  wire rooted, divided;
  wire [BITS-1:0] lengths;
  wire [DIVIDEND_BITS-1:0] dividend;
  wire [COSINE_BITS:0] quotient;
  rc_root #(.STAGES(rc_trace_pkg::ROOT_STAGES), .QUICK(QUICK)) root (
    .clk_i, .rst_i, .run_i, .valid_i(faces_light_q), .square_i(squares_q), .valid_o(rooted), .root_o(lengths));
  rc_delay #(.BITS(DIVIDEND_BITS), .STAGES(rc_trace_pkg::ROOT_STAGES)) beside_root (
    .clk_i, .rst_i, .run_i, .value_i(dividend_q), .value_o(dividend));
  rc_divide #(
    .DIVIDEND_BITS(DIVIDEND_BITS), .DIVISOR_BITS(BITS), .QUOTIENT_BITS(COSINE_BITS + 1),
    .STAGES(rc_trace_pkg::COSINE_DIVIDER_STAGES), .QUICK(QUICK)
  ) divider (
    .clk_i, .rst_i, .run_i, .valid_i(rooted), .dividend_i(dividend), .divisor_i(lengths),
    .valid_o(divided), .quotient_o(quotient));

  assign cosine_o = !divided ? '0 : quotient[COSINE_BITS] ? '1 : quotient[COSINE_BITS-1:0];
endmodule

`default_nettype wire
