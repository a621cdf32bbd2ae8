// Each input and stub's output is named for how it reaches a register.
module clocked_register (input wire clk, rst_n, output reg q);
  always @(negedge rst_n or posedge clk) q <= rst_n ? ~q : 1'b0;
endmodule

module clocked_wrapper (input wire reference, output wire out);
  wire made;
  PLL pll (.in(reference), .out(made));
  assign out = made;
endmodule

module clocked_described (output logic out);
  always #5 out = ~out;
endmodule

module clocked (
    input wire direct, by_port, by_assign, inverted, data, reset, reset_by_port, unused,
    input wire [1:0] bits,
    output reg [9:0] q,
    output wire [2:0] r
);
  wire copy = by_assign, flipped = ~inverted;
  wire locked, wrapped, plain, described;
  wire [1:0] pair;
  wire low = pair[0], high = pair[1];
  reg divided = 0;
  PLL pll (.out(plain), .lock(locked), .both(pair));
  clocked_wrapper wrapper (unused, wrapped);
  clocked_described source (described);

  always @(posedge direct or posedge reset)
    if (reset) divided <= 0;
    else divided <= ~divided;
  always @(posedge divided) q[0] <= data;
  always @(negedge copy) q[1] <= data;
  always @(posedge flipped) q[2] <= data;
  always @(posedge bits[1]) q[3] <= data;
  always @(posedge low) q[4] <= data;
  always @(posedge high) q[5] <= data;
  always @(posedge described) q[6] <= data;
  always @(data) q[7] = data;
  clocked_register first (by_port, !reset_by_port, r[0]);
  clocked_register second (plain, locked, r[1]);
  clocked_register third (wrapped, 1'b1, r[2]);
endmodule
