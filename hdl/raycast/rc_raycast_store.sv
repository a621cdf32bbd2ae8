`default_nettype none

// A word for each column or row, in one bank or two. Latency 1; the word stays while read_i is low.
module rc_raycast_store #(
  parameter integer BITS = 8,
  parameter integer WORDS = 640,
  parameter integer STORES = 2
) (
  input  wire             clk_i,
  input  wire             write_i,
  input  wire             write_bank_i,
  input  wire  [15:0]     write_index_i,
  input  wire  [BITS-1:0] word_i,
  input  wire             read_i,
  input  wire             read_bank_i,
  input  wire  [15:0]     read_index_i,
  output logic [BITS-1:0] word_o
);
  localparam integer ADDRESS_BITS = STORES * WORDS > 1 ? $clog2(STORES * WORDS) : 1;

  (* no_rw_check *) logic [BITS-1:0] words[0:STORES*WORDS-1];
  wire [15:0] write_base = write_bank_i ? 16'(WORDS) : 0, read_base = read_bank_i ? 16'(WORDS) : 0;

  always_ff @(posedge clk_i) begin
    if (write_i) words[ADDRESS_BITS'(write_base + write_index_i)] <= word_i;
    if (read_i) word_o <= words[ADDRESS_BITS'(read_base + read_index_i)];
  end
endmodule

`default_nettype wire
