`default_nettype none

// The raycaster for a level in which only the camera moves. Doors and sprites stay as their memory files have them.
// rc_raycast_core describes the parameters and ports.
module rc_raycast #(
  parameter integer WIDTH = 640, parameter integer H_FRONT = 16,
  parameter integer H_SYNC = 96, parameter integer H_BACK = 48,
  parameter integer HEIGHT = 480, parameter integer V_FRONT = 10,
  parameter integer V_SYNC = 2, parameter integer V_BACK = 33,
  parameter integer SYNC_LEVEL = 0,
  parameter integer STORES = 2,
  parameter integer COLOR_BITS = 8,
  parameter integer LEVEL_WIDTH = 16, parameter integer LEVEL_DEPTH = 16,
  parameter integer WRAP = 0,
  parameter [31:0] CELLS_PER_UNIT_X = 1 << 30, parameter [31:0] CELLS_PER_UNIT_Z = 1 << 30,
  parameter [31:0] UNITS_PER_CELL_X = 1 << 16, parameter [31:0] UNITS_PER_CELL_Z = 1 << 16,
  parameter integer ANGULAR = 0,
  parameter integer TRIG_SAMPLES = 256,
  parameter integer MATERIALS = 5,
  parameter integer U_BITS = 5, parameter integer V_BITS = 5,
  parameter integer TEXTURE_ROWS = 129,
  parameter integer COLORS = 64,
  parameter integer FLOOR = 'h707070, parameter integer CEILING = 'h383838,
  parameter integer SIDE_SHADE = 1,
  parameter integer ROOF = 1,
  parameter integer DOORS = 0,
  parameter integer SPRITES = 0,
  parameter integer FOG = 0,
  parameter integer PICTURES = 1, parameter integer MASK_ROWS = 1, parameter integer SPRITE_U_BITS = 1,
  parameter integer FOG_COLOR = 0,
  parameter [31:0] FOG_START = 0, parameter [31:0] FOG_SCALE = 1, parameter integer FOG_SHIFT = 12,
  parameter [31:0] STRIDE_X = 1 << 19, parameter [31:0] STRIDE_Z = 1 << 19,
  parameter [31:0] TURN = 34178264,
  parameter integer MAP = 1,
  parameter integer MAP_X = 8, parameter integer MAP_Y = 8,
  parameter [31:0] CELLS_PER_PIXEL_X = 1 << 21, parameter [31:0] CELLS_PER_PIXEL_Y = 1 << 21,
  parameter [31:0] PIXELS_PER_CELL_X = 8 << 16, parameter [31:0] PIXELS_PER_CELL_Y = 8 << 16,
  parameter integer MAP_RULED = 3,
  parameter integer PLAYER_SIZE = 5,
  parameter MEMORY_FOLDER = "./"
) (
  input  wire        clk_i, rst_i,
  input  wire        forward_i, back_i, left_i, right_i,
  input  wire        load_i,
  input  wire [31:0] x_i, z_i, yaw_i,
  input  wire [15:0] eye_drop_i,
  input  wire [23:0] first_row_i,
  input  wire [31:0] half_view_i, row_scale_i,
  input  wire [5:0]  row_shift_i,
  input  wire [31:0] near_i, far_i,
  output wire        hsync_o, vsync_o, enable_o,
  output wire [15:0] screen_x_o, screen_y_o,
  output wire [7:0]  red_o, green_o, blue_o,
  output wire        overrun_o
);
  wire [(DOORS > 0 ? 17 * DOORS : 1) - 1:0] no_openings = 0;
  wire [(SPRITES > 0 ? 224 * SPRITES : 1) - 1:0] no_sprites = 0;

  rc_raycast_core #(
    .WIDTH(WIDTH), .H_FRONT(H_FRONT), .H_SYNC(H_SYNC), .H_BACK(H_BACK), .HEIGHT(HEIGHT), .V_FRONT(V_FRONT),
    .V_SYNC(V_SYNC), .V_BACK(V_BACK), .SYNC_LEVEL(SYNC_LEVEL), .STORES(STORES), .COLOR_BITS(COLOR_BITS),
    .LEVEL_WIDTH(LEVEL_WIDTH), .LEVEL_DEPTH(LEVEL_DEPTH), .WRAP(WRAP), .CELLS_PER_UNIT_X(CELLS_PER_UNIT_X),
    .CELLS_PER_UNIT_Z(CELLS_PER_UNIT_Z), .UNITS_PER_CELL_X(UNITS_PER_CELL_X), .UNITS_PER_CELL_Z(UNITS_PER_CELL_Z),
    .ANGULAR(ANGULAR), .TRIG_SAMPLES(TRIG_SAMPLES), .MATERIALS(MATERIALS), .U_BITS(U_BITS), .V_BITS(V_BITS),
    .TEXTURE_ROWS(TEXTURE_ROWS), .COLORS(COLORS), .FLOOR(FLOOR), .CEILING(CEILING), .SIDE_SHADE(SIDE_SHADE),
    .ROOF(ROOF), .DOORS(DOORS), .SPRITES(SPRITES), .FOG(FOG), .PICTURES(PICTURES), .MASK_ROWS(MASK_ROWS),
    .SPRITE_U_BITS(SPRITE_U_BITS), .FOG_COLOR(FOG_COLOR), .FOG_START(FOG_START), .FOG_SCALE(FOG_SCALE),
    .FOG_SHIFT(FOG_SHIFT), .STRIDE_X(STRIDE_X), .STRIDE_Z(STRIDE_Z), .TURN(TURN), .MAP(MAP), .MAP_X(MAP_X),
    .MAP_Y(MAP_Y), .CELLS_PER_PIXEL_X(CELLS_PER_PIXEL_X), .CELLS_PER_PIXEL_Y(CELLS_PER_PIXEL_Y),
    .PIXELS_PER_CELL_X(PIXELS_PER_CELL_X), .PIXELS_PER_CELL_Y(PIXELS_PER_CELL_Y), .MAP_RULED(MAP_RULED),
    .PLAYER_SIZE(PLAYER_SIZE), .MEMORY_FOLDER(MEMORY_FOLDER)
  ) core (
    .clk_i, .rst_i, .forward_i, .back_i, .left_i, .right_i, .load_i, .x_i, .z_i, .yaw_i, .eye_drop_i, .first_row_i,
    .half_view_i, .row_scale_i, .row_shift_i, .near_i, .far_i,
    .animate_i(1'b0), .openings_i(no_openings), .sprites_i(no_sprites),
    .hsync_o, .vsync_o, .enable_o, .screen_x_o, .screen_y_o, .red_o, .green_o, .blue_o, .overrun_o);
endmodule

`default_nettype wire
