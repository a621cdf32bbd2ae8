`default_nettype none

// The direction from a hit to the light, an axis a clock. Latency TO_LIGHT_LATENCY; the result stays until the next.
// C twins: rc_point_on_ray() and rc_direction_of().
module rc_trace_to_light #(
  parameter integer RAY_BITS = 28
) (
  input  wire                                       clk_i,
  input  wire                                       rst_i,
  input  wire                                       run_i,
  input  wire  [4:0]                                point_shift_i,
  input  wire  [3*rc_trace_pkg::LIGHT_BITS-1:0]     light_i,  // in camera space
  input  wire                                       valid_i,  // at most once in AXES clocks
  input  wire  [3*RAY_BITS-1:0]                     ray_i,
  input  wire  [rc_trace_pkg::DEPTH_BITS-1:0]       depth_i,
  output logic                                      valid_o,
  output wire  [3*rc_trace_pkg::DIRECTION_BITS-1:0] direction_o
);
  localparam integer LIGHT_BITS = rc_trace_pkg::LIGHT_BITS, BITS = LIGHT_BITS + 1;
  localparam integer POINT_BITS = rc_trace_pkg::CORNER_BITS + 1, DEPTH_BITS = rc_trace_pkg::DEPTH_BITS;

  // One bit for each axis, x lowest: the one that the stage works on.
  logic [2:0] multiplies_q, subtracts_q;
  logic scales_q;

  logic [3*RAY_BITS-1:0] ray_q;
  logic [DEPTH_BITS-1:0] depth_q;
  logic signed [2*DEPTH_BITS-1:0] product_q;
  logic [3*BITS-1:0] to_light_q;

  wire signed [POINT_BITS-1:0] point = POINT_BITS'(product_q >>> point_shift_i);
  wire signed [LIGHT_BITS-1:0] light = subtracts_q[0] ? light_i[0+:LIGHT_BITS]
                                     : subtracts_q[1] ? light_i[LIGHT_BITS+:LIGHT_BITS]
                                     : light_i[2*LIGHT_BITS+:LIGHT_BITS];
  wire active = (run_i && {valid_i, multiplies_q, subtracts_q, scales_q, valid_o} != 0) || rst_i;

  always_ff @(posedge clk_i)
    if (active) begin
      multiplies_q <= {multiplies_q[1:0], valid_i};
      subtracts_q <= multiplies_q;
      scales_q <= subtracts_q[2];
      valid_o <= scales_q;
      if (multiplies_q != 0) begin
        product_q <= $signed(ray_q[RAY_BITS-1:0]) * $signed({1'b0, depth_q});
        ray_q <= ray_q >> RAY_BITS;
      end
      if (valid_i) begin
        ray_q <= ray_i;
        depth_q <= depth_i;
      end
      if (subtracts_q != 0) to_light_q <= {BITS'(light) - BITS'(point), to_light_q[3*BITS-1:BITS]};
      if (rst_i) {multiplies_q, subtracts_q, scales_q, valid_o} <= 0;
    end

  rc_direction #(.BITS(BITS)) scaler (.clk_i, .step_i(run_i && scales_q), .vector_i(to_light_q), .direction_o);

`ifndef SYNTHESIS
  wire crowded = valid_i && multiplies_q[1:0] != 0 && !rst_i;
  always @(posedge clk_i) if (crowded) assert (!crowded) else $error("%m: two hits are less than AXES clocks apart");
`endif
endmodule

`default_nettype wire
