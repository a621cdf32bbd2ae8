// The cross product of two signed vectors {z, y, x}, each shorter than 2^(BITS-1). Latency 2.
// C twin: rc_ivec_cross().
module rc_cross #(
  parameter integer BITS = 31
) (
  input  wire                     clk_i,
  input  wire  [1:0]              steps_i,  // each stage's enable, the first lowest
  input  wire  [3*BITS-1:0]       a_i,
  input  wire  [3*BITS-1:0]       b_i,
  output logic [3*(2*BITS-1)-1:0] cross_o
);
  wire signed [BITS-1:0] ax, ay, az, bx, by, bz;
  assign {az, ay, ax} = a_i;
  assign {bz, by, bx} = b_i;

  logic [2*BITS-2:0] yz_q, zy_q, zx_q, xz_q, xy_q, yx_q;

  always_ff @(posedge clk_i) begin
    if (steps_i[0]) begin
      yz_q <= ay * bz;
      zy_q <= az * by;
      zx_q <= az * bx;
      xz_q <= ax * bz;
      xy_q <= ax * by;
      yx_q <= ay * bx;
    end
    if (steps_i[1]) cross_o <= {xy_q - yx_q, zx_q - xz_q, yz_q - zy_q};
  end
endmodule
