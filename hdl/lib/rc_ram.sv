`default_nettype none

// A block RAM with a write port and a read port. Latency 1; the word stays while read_i is low.
module rc_ram #(
  parameter integer BITS = 8,
  parameter integer ADDRESS_BITS = 8,
  parameter integer WORDS = 1 << ADDRESS_BITS
) (
  input  wire                     clk_i,
  input  wire                     write_i,
  input  wire  [ADDRESS_BITS-1:0] write_address_i,
  input  wire  [BITS-1:0]         word_i,
  input  wire                     read_i,
  input  wire  [ADDRESS_BITS-1:0] read_address_i,  // not the one being written
  output logic [BITS-1:0]         word_o
);
  (* ram_style = "block", no_rw_check *) logic [BITS-1:0] words[0:WORDS-1];

  always_ff @(posedge clk_i) begin
    if (write_i) words[write_address_i] <= word_i;
    if (read_i) word_o <= words[read_address_i];
  end

`ifndef SYNTHESIS
  wire collides = write_i && read_i && write_address_i == read_address_i;
  wire outside = (write_i && 32'(write_address_i) >= WORDS) || (read_i && 32'(read_address_i) >= WORDS);
  wire misused = collides || outside;
  always @(posedge clk_i)
    if (misused) begin
      assert (!collides) else $error("%m: a word is read while it is written");
      assert (!outside) else $error("%m: an address is past the last word");
    end
`endif
endmodule

`default_nettype wire
