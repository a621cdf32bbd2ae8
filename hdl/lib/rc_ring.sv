`default_nettype none

// A ring buffer of 2^INDEX_BITS entries. The writer waits while it is full, and the reader while it is empty.
module rc_ring #(
  parameter integer BITS = 30,
  parameter integer INDEX_BITS = 7
) (
  input  wire             clk_i,
  input  wire             rst_i,
  input  wire             push_i,
  input  wire  [BITS-1:0] entry_i,
  output wire             full_o,
  input  wire             pop_i,
  output wire  [BITS-1:0] entry_o,  // the oldest
  output wire             empty_o
);
  logic [BITS-1:0] entries[0:(1<<INDEX_BITS)-1];
  logic [INDEX_BITS:0] head_q, tail_q;  // the top bit counts laps, which tells full from empty

  always_ff @(posedge clk_i) begin
    if (push_i) begin
      entries[tail_q[INDEX_BITS-1:0]] <= entry_i;
      tail_q <= tail_q + 1;
    end
    if (pop_i) head_q <= head_q + 1;
    if (rst_i) {head_q, tail_q} <= 0;
  end

  assign entry_o = entries[head_q[INDEX_BITS-1:0]];
  assign empty_o = head_q == tail_q;
  assign full_o = (head_q ^ tail_q) == 1 << INDEX_BITS;

`ifndef SYNTHESIS
  wire overflows = push_i && full_o, underflows = pop_i && empty_o;
  wire fails = (overflows || underflows) && !rst_i;
  always @(posedge clk_i)
    if (fails) begin
      assert (!overflows) else $error("%m: a push while full");
      assert (!underflows) else $error("%m: a pop while empty");
    end
`endif
endmodule

`default_nettype wire
