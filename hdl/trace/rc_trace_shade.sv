// Stages 22 to 42: a pixel's nearest hit to its colour. With shading off, or no hit, the colour passes through.
module rc_trace_shade #(
  parameter integer RAY_BITS = 28,
  parameter integer COLOR_BITS = 4,
  parameter integer PLACE_BITS = 17,
  parameter integer QUICK = 0
) (
  input  wire                     clk_i,
  input  wire                     rst_i,
  input  wire                     run_i,
  input  wire                     shading_i,
  input  wire  [4:0]              point_shift_i,
  input  wire  [3*40-1:0]         light_i,
  input  wire  [14:0]             ambient_i,
  input  wire  [3*20-1:0]         gains_i,  // red highest, as in a colour
  input  wire                     valid_i,
  input  wire  [PLACE_BITS-1:0]   place_i,
  input  wire                     hit_i,
  input  wire  [3*RAY_BITS-1:0]   ray_i,
  input  wire  [26:0]             depth_i,
  input  wire  [47:0]             normal_i,
  input  wire  [3*COLOR_BITS-1:0] color_i,
  output wire                     valid_o,
  output wire  [PLACE_BITS-1:0]   place_o,
  output wire  [3*COLOR_BITS-1:0] color_o
);
  logic [42:22] valid_q;
  always_ff @(posedge clk_i)
    if (rst_i) valid_q <= 0;
    else if (run_i) valid_q <= {valid_q[41:22], valid_i};
  assign valid_o = valid_q[42];

  wire lights = valid_i && hit_i && shading_i;
  wire [11:0] cosine;
  rc_trace_lambert #(.RAY_BITS(RAY_BITS), .QUICK(QUICK)) lambert (
    .clk_i, .rst_i, .run_i, .point_shift_i, .light_i, .valid_i(lights), .ray_i, .depth_i, .normal_i, .cosine_o(cosine));

  wire lit;
  wire [3*COLOR_BITS-1:0] base;
  rc_delay #(.BITS(3 * COLOR_BITS + 1), .STAGES(17)) bases (
    .clk_i, .clear_i(1'b0), .run_i, .value_i({lights, color_i}), .value_o({lit, base}));
  rc_delay #(.BITS(PLACE_BITS), .STAGES(21)) places (
    .clk_i, .clear_i(1'b0), .run_i, .value_i(place_i), .value_o(place_o));

  wire [3:0] steps = run_i ? valid_q[41:38] : 0;
  for (genvar i = 0; i < 3; i++) begin : channel
    rc_trace_channel #(.COLOR_BITS(COLOR_BITS)) light (
      .clk_i, .steps_i(steps), .ambient_i, .gain_i(gains_i[20*i+:20]), .cosine_i(cosine), .lit_i(lit),
      .base_i(base[COLOR_BITS*i+:COLOR_BITS]), .value_o(color_o[COLOR_BITS*i+:COLOR_BITS]));
  end
endmodule
