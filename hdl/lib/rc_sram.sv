`default_nettype none

// A model of a single-port SRAM that answers within a clock. It cannot be read while it is written.
module rc_sram #(
  parameter integer ADDRESS_BITS = 18,
  parameter integer BITS = 12
) (
  input  wire                     clk_i,
  input  wire  [ADDRESS_BITS-1:0] address_i,
  input  wire                     write_i,
  input  wire  [BITS-1:0]         data_i,
  output wire  [BITS-1:0]         data_o
);
  logic [BITS-1:0] words[0:(1<<ADDRESS_BITS)-1];

  always_ff @(posedge clk_i) if (write_i) words[address_i] <= data_i;

  assign data_o = write_i ? {BITS{1'bx}} : words[address_i];
endmodule

`default_nettype wire
