`default_nettype none

// rc_trace with few enough pins to be placed. Its settings are shifted in, highest bit first, so that none is a
// constant.
module rc_trace_board #(
  // As in rc_trace, whose own parameters the synthesis script sets.
  parameter integer WIDTH = 640, parameter integer HEIGHT = 480, parameter integer ZOOM = 2,
  parameter integer WORD_BITS = 24, parameter integer COLOR_BITS = 4,
  // These follow from the others.
  parameter integer X_BITS = WIDTH > ZOOM ? $clog2(WIDTH / ZOOM) : 1,
  parameter integer Y_BITS = HEIGHT > ZOOM ? $clog2(HEIGHT / ZOOM) : 1
) (
  input  wire                    clk_i,
  input  wire                    rst_i,
  input  wire [5:0]              switches_i,
  input  wire                    load_i,
  input  wire                    shift_i,
  input  wire                    bit_i,
  output wire [X_BITS+Y_BITS:0]  sram_address_o,
  output wire                    sram_write_o,
  output wire [3*COLOR_BITS-1:0] sram_data_o,
  input  wire [3*COLOR_BITS-1:0] sram_data_i,
  output wire                    hsync_o, vsync_o, enable_o, ready_o,
  output wire [9:0]              red_o, green_o, blue_o
);
  typedef struct packed {
    logic [WORD_BITS+7:0] stride, eye_x, eye_y, eye_z, light_x, light_y, light_z;
    logic [31:0] right_x, right_y, right_z, up_x, up_y, up_z, forward_x, forward_y, forward_z;
    logic [4:0] spread, point_shift;
    logic [24:0] focal;
    logic [27:0] near_depth, far_depth;
    logic [3*COLOR_BITS-1:0] background;
    logic shading, light_at_eye;
    logic [14:0] ambient;
    logic [19:0] gain_red, gain_green, gain_blue;
  } settings_t;

  settings_t set_q;
  always_ff @(posedge clk_i) if (shift_i) set_q <= {set_q[$bits(set_q)-2:0], bit_i};

  rc_trace core (
    .clk_i, .rst_i, .switches_i, .load_i, .stride_i(set_q.stride),
    .eye_x_i(set_q.eye_x), .eye_y_i(set_q.eye_y), .eye_z_i(set_q.eye_z),
    .right_x_i(set_q.right_x), .right_y_i(set_q.right_y), .right_z_i(set_q.right_z),
    .up_x_i(set_q.up_x), .up_y_i(set_q.up_y), .up_z_i(set_q.up_z),
    .forward_x_i(set_q.forward_x), .forward_y_i(set_q.forward_y), .forward_z_i(set_q.forward_z),
    .spread_i(set_q.spread), .focal_i(set_q.focal), .point_shift_i(set_q.point_shift),
    .near_i(set_q.near_depth), .far_i(set_q.far_depth), .background_i(set_q.background),
    .shading_i(set_q.shading), .light_at_eye_i(set_q.light_at_eye),
    .light_x_i(set_q.light_x), .light_y_i(set_q.light_y), .light_z_i(set_q.light_z), .ambient_i(set_q.ambient),
    .gain_red_i(set_q.gain_red), .gain_green_i(set_q.gain_green), .gain_blue_i(set_q.gain_blue),
    .sram_address_o, .sram_write_o, .sram_data_o, .sram_data_i,
    .hsync_o, .vsync_o, .enable_o, .ready_o, .red_o, .green_o, .blue_o);
endmodule

`default_nettype wire
