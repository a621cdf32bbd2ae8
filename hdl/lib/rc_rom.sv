`default_nettype none

// A block RAM loaded by $readmemh. Latency 1; the word stays while read_i is low.
module rc_rom #(
  parameter FILE = "",
  parameter integer WORDS = 256,
  parameter integer BITS = 8,
  parameter integer ADDRESS_BITS = 8
) (
  input  wire                     clk_i,
  input  wire                     read_i,
  input  wire  [ADDRESS_BITS-1:0] address_i,
  output logic [BITS-1:0]         word_o
);
  (* rom_style = "block" *) logic [BITS-1:0] words[0:WORDS-1];

  initial if (FILE != "") $readmemh(FILE, words);

  always_ff @(posedge clk_i) if (read_i) word_o <= words[address_i];
endmodule

`default_nettype wire
