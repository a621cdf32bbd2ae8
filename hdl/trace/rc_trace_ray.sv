// A pixel's offsets to its ray {z, y, x}. Latency 1. C twin: rc_lens_ray().
module rc_trace_ray #(
  parameter integer OFFSET_BITS = 10,
  parameter integer RAY_BITS = 28
) (
  input  wire                      clk_i,
  input  wire                      step_i,
  input  wire  [2*OFFSET_BITS-1:0] offsets_i,
  input  wire  [4:0]               spread_i,
  input  wire  [24:0]              focal_i,
  output logic [3*RAY_BITS-1:0]    ray_o
);
  always_ff @(posedge clk_i)
    if (step_i)
      ray_o <= {RAY_BITS'(focal_i), RAY_BITS'($signed(offsets_i[OFFSET_BITS+:OFFSET_BITS])) << spread_i,
                RAY_BITS'($signed(offsets_i[0+:OFFSET_BITS])) << spread_i};
endmodule
