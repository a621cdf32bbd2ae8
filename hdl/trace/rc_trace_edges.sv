`default_nettype none

// The three edge functions of a pair, and the inside test. An edge function is linear in the pixel's place, so each
// triangle's values are kept from the pixel before and stepped by addition, exactly. Latency EDGES_LATENCY.
// C twins: rc_edge_function and rc_triangle_intersect().
module rc_trace_edges #(
  parameter integer INDEX_BITS = 7,
  parameter integer VALUE_BITS = 89
) (
  input  wire                     clk_i,
  input  wire                     rst_i,
  input  wire                     run_i,
  // From rc_trace_setup.
  input  wire                     steps_valid_i,
  input  wire  [INDEX_BITS-1:0]   setup_index_i,
  input  wire  [1:0]              setup_step_kind_i,
  input  wire  [3*VALUE_BITS-1:0] steps_i,
  // A pair. The same triangle comes again no sooner than its values are written back, three clocks later.
  input  wire                     valid_i,
  input  wire  [INDEX_BITS-1:0]   index_i,
  input  wire  [1:0]              step_kind_i,
  output wire                     inside_o,  // or on an edge
  output logic [INDEX_BITS-1:0]   index_o,
  output logic [3*VALUE_BITS-1:0] values_o
);
  logic read_q, added_q, first_q;
  logic [INDEX_BITS-1:0] index_q;

  wire [3*VALUE_BITS-1:0] steps, earlier;
  rc_ram #(
    .BITS(3 * VALUE_BITS), .ADDRESS_BITS(2 + INDEX_BITS), .WORDS(rc_trace_pkg::STEP_KINDS << INDEX_BITS)
  ) step_ram (
    .clk_i, .write_i(steps_valid_i), .write_address_i({setup_step_kind_i, setup_index_i}), .word_i(steps_i),
    .read_i(run_i && valid_i), .read_address_i({step_kind_i, index_i}), .word_o(steps));
  rc_ram #(.BITS(3 * VALUE_BITS), .ADDRESS_BITS(INDEX_BITS)) value_ram (
    .clk_i, .write_i(run_i && added_q), .write_address_i(index_o), .word_i(values_o),
    .read_i(run_i && valid_i), .read_address_i(index_i), .word_o(earlier));

  wire active = (run_i && (valid_i || read_q || added_q)) || rst_i;

  always_ff @(posedge clk_i)
    if (active) begin
      read_q <= valid_i;
      first_q <= step_kind_i == rc_trace_pkg::FIRST;
      index_q <= index_i;
      added_q <= read_q;
      index_o <= index_q;
      if (read_q)
        values_o <= first_q ? steps : {earlier[2*VALUE_BITS+:VALUE_BITS] + steps[2*VALUE_BITS+:VALUE_BITS],
                                       earlier[VALUE_BITS+:VALUE_BITS] + steps[VALUE_BITS+:VALUE_BITS],
                                       earlier[0+:VALUE_BITS] + steps[0+:VALUE_BITS]};
      if (rst_i) {read_q, added_q} <= 0;
    end

  wire [2:0] negative = {values_o[3*VALUE_BITS-1], values_o[2*VALUE_BITS-1], values_o[VALUE_BITS-1]};
  assign inside_o = added_q && negative == 0;
endmodule

`default_nettype wire
