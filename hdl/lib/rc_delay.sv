`default_nettype none

// A delay line of two or more stages, as one vector, which simulates fastest.
module rc_delay #(
  parameter integer BITS = 1,
  parameter integer STAGES = 2
) (
  input  wire             clk_i,
  input  wire             rst_i,
  input  wire             run_i,
  input  wire  [BITS-1:0] value_i,
  output wire  [BITS-1:0] value_o
);
  logic [STAGES*BITS-1:0] line_q;

  always_ff @(posedge clk_i)
    if (rst_i) line_q <= 0;
    else if (run_i) line_q <= {line_q[(STAGES-1)*BITS-1:0], value_i};

  assign value_o = line_q[(STAGES-1)*BITS+:BITS];
endmodule

`default_nettype wire
