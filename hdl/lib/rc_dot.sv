// The dot product of two signed vectors {z, y, x}, divided by 2^DROP and rounded half up. Latency 2.
// The result must fit DOT_BITS; the products may wrap. C twin: rc_ivec_wide_dot().
module rc_dot #(
  parameter integer A_BITS = 16, parameter integer B_BITS = 16,
  parameter integer DOT_BITS = 33,
  parameter integer DROP = 0
) (
  input  wire                 clk_i,
  input  wire  [1:0]          steps_i,  // each stage's enable, the first lowest
  input  wire  [3*A_BITS-1:0] a_i,
  input  wire  [3*B_BITS-1:0] b_i,
  output logic [DOT_BITS-1:0] dot_o
);
  localparam integer BITS = DOT_BITS + DROP;
  localparam [BITS-1:0] HALF = BITS'(1) << DROP >> 1;

  logic [BITS-1:0] x_q, y_q, z_q;

  always_ff @(posedge clk_i) begin
    if (steps_i[0]) begin
      x_q <= $signed(a_i[0+:A_BITS]) * $signed(b_i[0+:B_BITS]);
      y_q <= $signed(a_i[A_BITS+:A_BITS]) * $signed(b_i[B_BITS+:B_BITS]);
      z_q <= $signed(a_i[2*A_BITS+:A_BITS]) * $signed(b_i[2*B_BITS+:B_BITS]);
    end
    if (steps_i[1]) dot_o <= DOT_BITS'((x_q + y_q + z_q + HALF) >> DROP);
  end
endmodule
