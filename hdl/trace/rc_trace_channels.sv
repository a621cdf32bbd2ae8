`default_nettype none

// Lights a colour, a channel a clock: rounds half up, then saturates.
// C twins: rc_diffuse_term() and rc_lit_channel().
module rc_trace_channels #(
  parameter integer COLOR_BITS = 4
) (
  input  wire                                  clk_i,
  input  wire                                  rst_i,
  input  wire                                  run_i,
  input  wire  [14:0]                          ambient_i,  // Q3.12
  input  wire  [3*rc_trace_pkg::GAIN_BITS-1:0] gains_i,    // Q8.12; red highest, as in a colour
  input  wire                                  valid_i,    // at most once in AXES clocks
  input  wire                                  lit_i,      // low leaves the base as it is
  input  wire  [rc_trace_pkg::COSINE_BITS-1:0] cosine_i,
  input  wire  [3*COLOR_BITS-1:0]              base_i,
  output logic                                 valid_o,
  output logic [3*COLOR_BITS-1:0]              color_o
);
  localparam integer GAIN_BITS = rc_trace_pkg::GAIN_BITS, FRACTION_BITS = rc_trace_pkg::COSINE_BITS;
  localparam integer IRRADIANCE_BITS = GAIN_BITS + 1, PRODUCT_BITS = IRRADIANCE_BITS + 8;
  localparam [IRRADIANCE_BITS-1:0] ONE = 1 << FRACTION_BITS;
  localparam [PRODUCT_BITS-1:0] HALF = 1 << FRACTION_BITS - 1;

  // One bit for each channel, blue lowest: the one that the stage works on.
  logic [2:0] diffuses_q, adds_q, multiplies_q, rounds_q;

  logic held_lit_q, diffuse_lit_q;
  logic [FRACTION_BITS-1:0] cosine_q;
  logic [3*COLOR_BITS-1:0] held_base_q;
  logic [COLOR_BITS-1:0] diffuse_base_q;
  logic [GAIN_BITS+FRACTION_BITS-1:0] diffuse_q;
  logic [7:0] base_q;
  logic [IRRADIANCE_BITS-1:0] irradiance_q;
  logic [PRODUCT_BITS-1:0] product_q;

  wire [GAIN_BITS-1:0] gain = diffuses_q[0] ? gains_i[0+:GAIN_BITS]
                            : diffuses_q[1] ? gains_i[GAIN_BITS+:GAIN_BITS] : gains_i[2*GAIN_BITS+:GAIN_BITS];
  wire [8*COLOR_BITS-1:0] repeated = {8{diffuse_base_q}};
  wire [PRODUCT_BITS-1:0] rounded = product_q + HALF;
  wire saturates = rounded[PRODUCT_BITS-1:FRACTION_BITS+8] != 0;
  wire [COLOR_BITS-1:0] value = saturates ? '1 : rounded[FRACTION_BITS+7-:COLOR_BITS];
  wire unused_low_bits = ^{diffuse_q[FRACTION_BITS-1:0], rounded, repeated};

  wire active = (run_i && {valid_i, diffuses_q, rounds_q, valid_o} != 0) || rst_i;

  always_ff @(posedge clk_i)
    if (active) begin
      diffuses_q <= {diffuses_q[1:0], valid_i};
      adds_q <= diffuses_q;
      multiplies_q <= adds_q;
      rounds_q <= multiplies_q;
      valid_o <= rounds_q[2];
      if (diffuses_q != 0) begin
        diffuse_q <= gain * cosine_q;
        diffuse_lit_q <= held_lit_q;
        diffuse_base_q <= held_base_q[COLOR_BITS-1:0];
        held_base_q <= held_base_q >> COLOR_BITS;
      end
      if (valid_i) begin
        held_lit_q <= lit_i;
        cosine_q <= cosine_i;
        held_base_q <= base_i;
      end
      if (adds_q != 0) begin
        irradiance_q <=
          diffuse_lit_q ? IRRADIANCE_BITS'(ambient_i) + IRRADIANCE_BITS'(diffuse_q[FRACTION_BITS+:GAIN_BITS]) : ONE;
        base_q <= repeated[8*COLOR_BITS-1-:8];
      end
      if (multiplies_q != 0) product_q <= base_q * irradiance_q;
      if (rounds_q != 0) color_o <= {value, color_o[3*COLOR_BITS-1:COLOR_BITS]};
      if (rst_i) {diffuses_q, adds_q, multiplies_q, rounds_q, valid_o} <= 0;
    end

`ifndef SYNTHESIS
  wire crowded = valid_i && diffuses_q[1:0] != 0 && !rst_i;
  always @(posedge clk_i) if (crowded) assert (!crowded) else $error("%m: two pixels are less than AXES clocks apart");
`endif
endmodule

`default_nettype wire
