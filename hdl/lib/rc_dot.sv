`default_nettype none

// A multiply-accumulator: the dot product of two signed vectors, a term a clock. The result comes two clocks
// after the last term. It must fit DOT_BITS, but the products may wrap. C twin: rc_ivec_wide_dot().
module rc_dot #(
  parameter integer A_BITS = 16, parameter integer B_BITS = 16,
  parameter integer DOT_BITS = 33
) (
  input  wire                 clk_i,
  input  wire                 rst_i,
  input  wire                 run_i,
  input  wire                 valid_i,
  input  wire                 last_i,      // the next term starts a new sum
  input  wire                 subtract_i,
  input  wire  [A_BITS-1:0]   a_i,
  input  wire  [B_BITS-1:0]   b_i,
  output logic                valid_o,
  output logic [DOT_BITS-1:0] dot_o
);
  logic multiplied_q, last_q, subtract_q, summing_q;
  logic [DOT_BITS-1:0] product_q;

  wire active = (run_i && (valid_i || multiplied_q || valid_o)) || rst_i;

  always_ff @(posedge clk_i)
    if (active) begin
      multiplied_q <= valid_i;
      last_q <= last_i;
      subtract_q <= subtract_i;
      valid_o <= multiplied_q && last_q;
      if (valid_i) product_q <= $signed(a_i) * $signed(b_i);
      if (multiplied_q) begin
        dot_o <= (summing_q ? dot_o : '0) + (subtract_q ? ~product_q : product_q) + DOT_BITS'(subtract_q);
        summing_q <= !last_q;
      end
      if (rst_i) {multiplied_q, summing_q, valid_o} <= 0;
    end
endmodule

`default_nettype wire
