`default_nettype none

// The depth at which a ray meets a triangle that it is inside: the volume over the sum of the edge functions.
// Latency DEPTH_LATENCY. C twins: rc_set_up_depth() and rc_triangle_depth().
module rc_trace_depth #(
  parameter integer INDEX_BITS = 7,
  parameter integer VALUE_BITS = 89,
  parameter integer QUICK = 0
) (
  input  wire                                  clk_i,
  input  wire                                  rst_i,
  input  wire                                  run_i,
  input  wire  [4:0]                           point_shift_i,
  // From rc_trace_setup.
  input  wire                                  volume_valid_i,
  input  wire  [INDEX_BITS-1:0]                setup_index_i,
  input  wire  [rc_trace_pkg::VOLUME_BITS-1:0] volume_i,
  // From rc_trace_edges.
  input  wire                                  inside_i,
  input  wire  [INDEX_BITS-1:0]                index_i,
  input  wire  [3*VALUE_BITS-1:0]              values_i,
  output wire                                  hit_o,
  output wire  [rc_trace_pkg::DEPTH_BITS-1:0]  depth_o
);
  localparam integer VOLUME_BITS = rc_trace_pkg::VOLUME_BITS, DIVIDEND_BITS = rc_trace_pkg::DIVIDEND_BITS;
  localparam integer SCALED_BITS = 2 * DIVIDEND_BITS, SHIFT_BITS = $clog2(DIVIDEND_BITS + 1), SUM_BITS = VALUE_BITS + 1;

  // ---- Once a triangle: the volume, scaled, and shifted down until it fits the divider ----

  logic has_magnitude_q, has_scaled_q, has_shift_q, has_dividend_q;
  logic [VOLUME_BITS-1:0] magnitude_q;
  logic [SCALED_BITS-1:0] scaled_q;
  logic [SHIFT_BITS-1:0] setup_shift_q;
  logic [DIVIDEND_BITS-1:0] setup_dividend_q;

  wire setting_up = volume_valid_i || has_magnitude_q || has_scaled_q || has_shift_q || has_dividend_q || rst_i;

  always_ff @(posedge clk_i)
    if (setting_up) begin
      has_magnitude_q <= volume_valid_i;
      has_scaled_q <= has_magnitude_q;
      has_shift_q <= has_scaled_q;
      has_dividend_q <= has_shift_q;
      if (volume_valid_i) magnitude_q <= volume_i[VOLUME_BITS-1] ? -volume_i : volume_i;
      if (has_magnitude_q) scaled_q <= SCALED_BITS'(magnitude_q) << point_shift_i;
      if (has_scaled_q) setup_shift_q <= rc_bits::bit_length(63'(scaled_q[SCALED_BITS-1:DIVIDEND_BITS]));
      if (has_shift_q) setup_dividend_q <= DIVIDEND_BITS'(scaled_q >> setup_shift_q);
      if (rst_i) {has_magnitude_q, has_scaled_q, has_shift_q, has_dividend_q} <= 0;
    end

  wire [SHIFT_BITS-1:0] divisor_shift;
  wire [DIVIDEND_BITS-1:0] dividend;
  rc_ram #(.BITS(SHIFT_BITS + DIVIDEND_BITS), .ADDRESS_BITS(INDEX_BITS)) dividend_ram (
    .clk_i, .write_i(has_dividend_q), .write_address_i(setup_index_i), .word_i({setup_shift_q, setup_dividend_q}),
    .read_i(run_i && inside_i), .read_address_i(index_i), .word_o({divisor_shift, dividend}));

  // ---- Once a pair ----

  logic summed_q, divides_q;
  logic [SUM_BITS-1:0] edge_sum_q, divisor_q;
  logic [DIVIDEND_BITS-1:0] dividend_q;

  wire active = (run_i && (inside_i || summed_q || divides_q)) || rst_i;

  always_ff @(posedge clk_i)
    if (active) begin
      summed_q <= inside_i;
      divides_q <= summed_q && dividend != 0;  // with no volume, it has no area or the eye is in its plane
      if (inside_i)
        edge_sum_q <= SUM_BITS'(values_i[0+:VALUE_BITS]) + SUM_BITS'(values_i[VALUE_BITS+:VALUE_BITS])
                    + SUM_BITS'(values_i[2*VALUE_BITS+:VALUE_BITS]);
      if (summed_q) begin
        dividend_q <= dividend;
        divisor_q <= edge_sum_q >> divisor_shift;
      end
      if (rst_i) {summed_q, divides_q} <= 0;
    end

  // A longer divisor would give depth 0, which never counts.
  rc_divide #(
    .DIVIDEND_BITS(DIVIDEND_BITS), .DIVISOR_BITS(DIVIDEND_BITS), .QUOTIENT_BITS(rc_trace_pkg::DEPTH_BITS),
    .STAGES(rc_trace_pkg::DEPTH_DIVIDER_STAGES), .QUICK(QUICK)
  ) divider (
    .clk_i, .rst_i, .run_i, .valid_i(divides_q && divisor_q[SUM_BITS-1:DIVIDEND_BITS] == 0),
    .dividend_i(dividend_q), .divisor_i(divisor_q[DIVIDEND_BITS-1:0]), .valid_o(hit_o), .quotient_o(depth_o));

`ifndef SYNTHESIS
  always @(posedge clk_i)
    if (volume_valid_i)
      assert (32'(point_shift_i) <= rc_trace_pkg::MAX_POINT_SHIFT) else $error("%m: point_shift_i is too large");
`endif
endmodule

`default_nettype wire
