`default_nettype none

// A pixel's nearest hit to its colour. With shading off, or no hit, the colour passes through unlit, in the same time.
// C twin: rc_flat_color().
module rc_trace_shade #(
  parameter integer INDEX_BITS = 7,
  parameter integer RAY_BITS = 28,
  parameter integer COLOR_BITS = 4,
  parameter integer QUICK = 0
) (
  input  wire                                    clk_i,
  input  wire                                    rst_i,
  input  wire                                    run_i,
  input  wire                                    shading_i,
  input  wire  [3*COLOR_BITS-1:0]                background_i,
  input  wire  [4:0]                             point_shift_i,
  input  wire  [3*rc_trace_pkg::LIGHT_BITS-1:0]  light_i,
  input  wire  [14:0]                            ambient_i,
  input  wire  [3*rc_trace_pkg::GAIN_BITS-1:0]   gains_i,
  // From rc_trace_setup.
  input  wire                                    normal_valid_i,
  input  wire  [INDEX_BITS-1:0]                  setup_index_i,
  input  wire  [3*rc_trace_pkg::NORMAL_BITS-1:0] normal_i,
  input  wire  [3*COLOR_BITS-1:0]                setup_color_i,
  // A pixel, at most once in AXES clocks.
  input  wire                                    valid_i,
  input  wire                                    hit_i,
  input  wire  [INDEX_BITS-1:0]                  index_i,
  input  wire  [3*RAY_BITS-1:0]                  ray_i,
  input  wire  [rc_trace_pkg::DEPTH_BITS-1:0]    depth_i,
  output wire                                    valid_o,
  output wire  [3*COLOR_BITS-1:0]                color_o
);
  localparam integer RGB_BITS = 3 * COLOR_BITS, VECTOR_BITS = 3 * rc_trace_pkg::DIRECTION_BITS;

  // ---- The direction to the light, and meanwhile the triangle's normal and colour ----

  wire lights;
  wire [VECTOR_BITS-1:0] to_light;
  rc_trace_to_light #(.RAY_BITS(RAY_BITS)) towards (
    .clk_i, .rst_i, .run_i, .point_shift_i, .light_i, .valid_i(valid_i && hit_i && shading_i), .ray_i, .depth_i,
    .valid_o(lights), .direction_o(to_light));

  wire looks_up, lookup_hit;
  wire [INDEX_BITS-1:0] lookup_index;
  rc_delay #(.BITS(2 + INDEX_BITS), .STAGES(rc_trace_pkg::TO_LIGHT_LATENCY - 1)) beside_to_light (
    .clk_i, .rst_i, .run_i, .value_i({valid_i, valid_i && hit_i, index_i}),
    .value_o({looks_up, lookup_hit, lookup_index}));

  logic stores_q, found_q, found_hit_q;
  wire [VECTOR_BITS-1:0] setup_normal, normal;
  wire [RGB_BITS-1:0] surface_color;
  rc_direction #(.BITS(rc_trace_pkg::NORMAL_BITS)) scaler (
    .clk_i, .step_i(normal_valid_i), .vector_i(normal_i), .direction_o(setup_normal));
  rc_ram #(.BITS(RGB_BITS + VECTOR_BITS), .ADDRESS_BITS(INDEX_BITS)) surface_ram (
    .clk_i, .write_i(stores_q), .write_address_i(setup_index_i), .word_i({setup_color_i, setup_normal}),
    .read_i(run_i && lookup_hit), .read_address_i(lookup_index), .word_o({surface_color, normal}));

  wire active = (run_i && (normal_valid_i || stores_q || looks_up || found_q)) || rst_i;

  always_ff @(posedge clk_i)
    if (active) begin
      stores_q <= normal_valid_i;
      found_q <= looks_up;
      found_hit_q <= lookup_hit;
      if (rst_i) {stores_q, found_q, found_hit_q} <= 0;
    end

  // ---- Lighting ----

  wire [rc_trace_pkg::COSINE_BITS-1:0] cosine;
  rc_trace_lambert #(.QUICK(QUICK)) lambert (
    .clk_i, .rst_i, .run_i, .valid_i(lights), .normal_i(normal), .to_light_i(to_light), .cosine_o(cosine));

  wire base_valid, lit;
  wire [RGB_BITS-1:0] base;
  rc_delay #(.BITS(2 + RGB_BITS), .STAGES(rc_trace_pkg::LAMBERT_LATENCY)) beside_lambert (
    .clk_i, .rst_i, .run_i, .value_i({found_q, lights, found_hit_q ? surface_color : background_i}),
    .value_o({base_valid, lit, base}));

  rc_trace_channels #(.COLOR_BITS(COLOR_BITS)) channels (
    .clk_i, .rst_i, .run_i, .ambient_i, .gains_i, .valid_i(base_valid), .lit_i(lit), .cosine_i(cosine), .base_i(base),
    .valid_o, .color_o);

`ifndef SYNTHESIS
  wire skewed = (lights != (found_hit_q && shading_i) || (cosine != 0 && !lit)) && !rst_i;
  always @(posedge clk_i)
    if (skewed) assert (!skewed) else $error("%m: a delay line is not as long as the block beside it");
`endif
endmodule

`default_nettype wire
