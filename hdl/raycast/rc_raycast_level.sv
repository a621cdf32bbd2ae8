`default_nettype none

// The level's ROM: a material for each cell, 0 for air, in rows padded to a power of two. Latency 1.
module rc_raycast_level #(
  parameter integer LEVEL_WIDTH = 16,
  parameter integer LEVEL_DEPTH = 16,
  parameter integer TYPE_BITS = 4,
  parameter FILE = ""
) (
  input  wire                  clk_i,
  input  wire                  read_i,
  input  wire  [7:0]           x_i,
  input  wire  [7:0]           z_i,
  output wire  [TYPE_BITS-1:0] type_o
);
  localparam integer X_BITS = $clog2(LEVEL_WIDTH), WORDS = LEVEL_DEPTH << X_BITS;
  localparam integer ADDRESS_BITS = WORDS > 1 ? $clog2(WORDS) : 1;

  rc_rom #(.FILE(FILE), .WORDS(WORDS), .BITS(TYPE_BITS), .ADDRESS_BITS(ADDRESS_BITS)) cells (
    .clk_i, .read_i, .address_i(ADDRESS_BITS'(16'(z_i) << X_BITS | 16'(x_i))), .word_o(type_o));
endmodule

`default_nettype wire
