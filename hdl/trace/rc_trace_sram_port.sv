`default_nettype none

// Shares the SRAM's one port. The display reads whenever it must, and the ring's pixels are written on the other
// clocks, to the bank that is not on show. An address is {bank, x, y}. A read has latency SRAM_LATENCY.
module rc_trace_sram_port #(
  parameter integer PLACE_BITS = 17,
  parameter integer BITS = 12
) (
  input  wire                   clk_i,
  input  wire                   rst_i,
  input  wire                   bank_i,         // the one on show
  input  wire                   read_i,
  input  wire  [PLACE_BITS-1:0] read_place_i,
  output logic [BITS-1:0]       read_color_o,   // stays until the next read
  input  wire                   waiting_i,      // the ring has a pixel
  input  wire  [PLACE_BITS-1:0] write_place_i,
  input  wire  [BITS-1:0]       write_color_i,
  output wire                   taken_o,
  output logic [PLACE_BITS:0]   sram_address_o,
  output logic                  sram_write_o,
  output logic [BITS-1:0]       sram_data_o,
  input  wire  [BITS-1:0]       sram_data_i
);
  logic reading_q;
  assign taken_o = waiting_i && !read_i && !rst_i;

  always_ff @(posedge clk_i) begin
    reading_q <= read_i;
    sram_write_o <= taken_o;
    if (read_i) begin
      sram_address_o <= {bank_i, read_place_i};
    end else if (taken_o) begin
      sram_address_o <= {!bank_i, write_place_i};
      sram_data_o <= write_color_i;
    end
    if (reading_q) read_color_o <= sram_data_i;
  end
endmodule

`default_nettype wire
