`default_nettype none

// The trace core with a model of its SRAM, for simulation. Its ports are as wide as any parameters need.
module rc_trace_system #(
  parameter integer WIDTH = 640, parameter integer H_FRONT = 16,
  parameter integer H_SYNC = 96, parameter integer H_BACK = 48,
  parameter integer HEIGHT = 480, parameter integer V_FRONT = 10,
  parameter integer V_SYNC = 2, parameter integer V_BACK = 33,
  parameter integer SYNC_LEVEL = 0,
  parameter integer ZOOM = 2,
  parameter integer PICTURE_WIDTH = 320, parameter integer PICTURE_HEIGHT = 240,
  parameter integer WINDOW_X = 0, parameter integer WINDOW_Y = 0,
  parameter integer ROM_WORDS = 128, parameter integer TRIANGLES = 128,
  parameter integer WORD_BITS = 24, parameter integer FRACTION_BITS = 12,
  parameter integer COLOR_BITS = 4,
  parameter MEMORY_FOLDER = "./",
`ifdef __ICARUS__
  parameter integer QUICK = 1
`else
  parameter integer QUICK = 0
`endif
) (
  input  wire         clk_i, rst_i,
  input  wire  [5:0]  switches_i,
  input  wire  [39:0] stride_i,
  input  wire         load_i,
  input  wire  [39:0] eye_x_i, eye_y_i, eye_z_i,
  input  wire  [31:0] right_x_i, right_y_i, right_z_i,
  input  wire  [31:0] up_x_i, up_y_i, up_z_i,
  input  wire  [31:0] forward_x_i, forward_y_i, forward_z_i,
  input  wire  [4:0]  spread_i,
  input  wire  [24:0] focal_i,
  input  wire  [4:0]  point_shift_i,
  input  wire  [27:0] near_i, far_i,
  input  wire  [23:0] background_i,
  input  wire         shading_i, light_at_eye_i,
  input  wire  [39:0] light_x_i, light_y_i, light_z_i,
  input  wire  [14:0] ambient_i,
  input  wire  [19:0] gain_red_i, gain_green_i, gain_blue_i,
  output wire         hsync_o, vsync_o, enable_o, ready_o,
  output wire  [9:0]  red_o, green_o, blue_o
);
  localparam integer X_BITS = WIDTH > ZOOM ? $clog2(WIDTH / ZOOM) : 1;
  localparam integer Y_BITS = HEIGHT > ZOOM ? $clog2(HEIGHT / ZOOM) : 1;
  localparam integer TOP = WORD_BITS + 7;

  wire [X_BITS+Y_BITS:0] address;
  wire write;
  wire [3*COLOR_BITS-1:0] written, read;
  wire unused = ^{stride_i, eye_x_i, eye_y_i, eye_z_i, background_i, light_x_i, light_y_i, light_z_i};

  rc_trace #(
    .WIDTH(WIDTH), .H_FRONT(H_FRONT), .H_SYNC(H_SYNC), .H_BACK(H_BACK),
    .HEIGHT(HEIGHT), .V_FRONT(V_FRONT), .V_SYNC(V_SYNC), .V_BACK(V_BACK), .SYNC_LEVEL(SYNC_LEVEL), .ZOOM(ZOOM),
    .PICTURE_WIDTH(PICTURE_WIDTH), .PICTURE_HEIGHT(PICTURE_HEIGHT), .WINDOW_X(WINDOW_X), .WINDOW_Y(WINDOW_Y),
    .ROM_WORDS(ROM_WORDS), .TRIANGLES(TRIANGLES), .WORD_BITS(WORD_BITS), .FRACTION_BITS(FRACTION_BITS),
    .COLOR_BITS(COLOR_BITS), .MEMORY_FOLDER(MEMORY_FOLDER), .QUICK(QUICK)
  ) core (
    .stride_i(stride_i[TOP:0]), .eye_x_i(eye_x_i[TOP:0]), .eye_y_i(eye_y_i[TOP:0]), .eye_z_i(eye_z_i[TOP:0]),
    .light_x_i(light_x_i[TOP:0]), .light_y_i(light_y_i[TOP:0]), .light_z_i(light_z_i[TOP:0]),
    .background_i(background_i[3*COLOR_BITS-1:0]),
    .sram_address_o(address), .sram_write_o(write), .sram_data_o(written), .sram_data_i(read),
    .clk_i, .rst_i, .switches_i, .load_i, .right_x_i, .right_y_i, .right_z_i, .up_x_i, .up_y_i, .up_z_i,
    .forward_x_i, .forward_y_i, .forward_z_i, .spread_i, .focal_i, .point_shift_i, .near_i, .far_i,
    .shading_i, .light_at_eye_i, .ambient_i, .gain_red_i, .gain_green_i, .gain_blue_i,
    .hsync_o, .vsync_o, .enable_o, .ready_o, .red_o, .green_o, .blue_o);

  rc_sram #(.ADDRESS_BITS(X_BITS + Y_BITS + 1), .BITS(3 * COLOR_BITS)) sram (
    .clk_i, .address_i(address), .write_i(write), .data_i(written), .data_o(read));
endmodule

`default_nettype wire
