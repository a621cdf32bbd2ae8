`default_nettype none

// The pose port as one word, which is also the word of start.hex.
typedef struct packed {
  logic [31:0] x, z, yaw;
  logic [15:0] eye_drop;
  logic [23:0] first_row;
  logic [31:0] half_view, row_scale;
  logic [5:0] row_shift;
  logic [31:0] near_depth, far_depth;
} rc_raycast_pose_t;

// A raycaster with VGA timing and no frame buffer. Its pixels equal those of rendercli's C model.
//
// As vertical blanking starts, it reads the keys or the pose port and casts a ray for each column into a
// column store. With one store, that must end within the blanking, and the next picture shows it. With two,
// it has a whole frame, and the picture after the next shows it. The first picture shows start.hex.
//
// rc_raycast is this module without the ports that move doors and sprites.
module rc_raycast_core #(
  // The picture. Horizontal blanking lasts at least 16 clocks, and at least SPRITES + 4.
  parameter integer WIDTH = 640, parameter integer H_FRONT = 16,
  parameter integer H_SYNC = 96, parameter integer H_BACK = 48,
  parameter integer HEIGHT = 480, parameter integer V_FRONT = 10,
  parameter integer V_SYNC = 2, parameter integer V_BACK = 33,
  parameter integer SYNC_LEVEL = 0,      // of both syncs, in their pulses
  parameter integer STORES = 2,
  parameter integer COLOR_BITS = 8,
  // The level. A unit is the shorter of a cell's sides along x and z.
  parameter integer LEVEL_WIDTH = 16, parameter integer LEVEL_DEPTH = 16,  // up to 256
  parameter integer WRAP = 0,
  parameter [31:0] CELLS_PER_UNIT_X = 1 << 30, parameter [31:0] CELLS_PER_UNIT_Z = 1 << 30,  // Q2.30
  parameter [31:0] UNITS_PER_CELL_X = 1 << 16, parameter [31:0] UNITS_PER_CELL_Z = 1 << 16,  // Q16.16
  parameter integer ANGULAR = 0,
  parameter integer TRIG_SAMPLES = 256,
  // Material 0 is the background. Textures are stacked in rows of 2^U_BITS palette indices.
  parameter integer MATERIALS = 5,
  parameter integer U_BITS = 5, parameter integer V_BITS = 5,
  parameter integer TEXTURE_ROWS = 129,
  parameter integer COLORS = 64,
  parameter integer FLOOR = 'h707070, parameter integer CEILING = 'h383838,
  parameter integer SIDE_SHADE = 1,
  parameter integer ROOF = 1,            // if not, CEILING has no fog and hides no sprite
  // Doors, sprites and fog. With 0, none of their logic is built.
  parameter integer DOORS = 0,
  parameter integer SPRITES = 0,
  parameter integer FOG = 0,
  // The sprites' pictures take the first MASK_ROWS rows of the textures, and are at most 2^SPRITE_U_BITS wide.
  parameter integer PICTURES = 1, parameter integer MASK_ROWS = 1, parameter integer SPRITE_U_BITS = 1,
  // (depth - FOG_START) * FOG_SCALE / 2^FOG_SHIFT is the fog's weight in 256ths.
  parameter integer FOG_COLOR = 0,
  parameter [31:0] FOG_START = 0, parameter [31:0] FOG_SCALE = 1, parameter integer FOG_SHIFT = 12,
  // What a key does in a frame: Q8.24 cells, up to 1; and 2^-32 turns.
  parameter [31:0] STRIDE_X = 1 << 19, parameter [31:0] STRIDE_Z = 1 << 19,
  parameter [31:0] TURN = 34178264,
  // The map overlay.
  parameter integer MAP = 1,
  parameter integer MAP_X = 8, parameter integer MAP_Y = 8,                                    // pixels
  parameter [31:0] CELLS_PER_PIXEL_X = 1 << 21, parameter [31:0] CELLS_PER_PIXEL_Y = 1 << 21,  // Q8.24
  parameter [31:0] PIXELS_PER_CELL_X = 8 << 16, parameter [31:0] PIXELS_PER_CELL_Y = 8 << 16,  // Q16.16
  parameter integer MAP_RULED = 3,                                                             // grid lines: {y, x}
  parameter integer PLAYER_SIZE = 5,
  parameter MEMORY_FOLDER = "./"
) (
  input  wire         clk_i,
  input  wire         rst_i,          // synchronous, active high
  input  wire         forward_i,
  input  wire         back_i,
  input  wire         left_i,
  input  wire         right_i,
  // The pose port.
  input  wire         load_i,         // take this pose, and ignore the keys
  input  wire  [31:0] x_i,            // Q8.24 cells
  input  wire  [31:0] z_i,
  input  wire  [31:0] yaw_i,          // 2^-32 turns
  input  wire  [15:0] eye_drop_i,     // Q0.16 wall heights below the ceiling; not 0
  input  wire  [23:0] first_row_i,    // Q16.8, signed: pixels from the horizon down to the middle of row 0
  input  wire  [31:0] half_view_i,    // planar: tan(fov / 2) in Q8.24; angular: fov / 2 in 2^-32 turns
  input  wire  [31:0] row_scale_i,    // depth * row_scale_i / 2^row_shift_i is Q8.24 wall heights a row
  input  wire  [5:0]  row_shift_i,
  input  wire  [31:0] near_i,         // Q16.16 units
  input  wire  [31:0] far_i,
  // What moves. The first door or sprite is lowest.
  input  wire         animate_i,      // take these two, and not doors.hex and sprites.hex
  input  wire  [(DOORS > 0 ? 17 * DOORS : 1) - 1:0]       openings_i,  // Q1.16 cells
  input  wire  [(SPRITES > 0 ? 224 * SPRITES : 1) - 1:0]  sprites_i,   // rc_raycast_sprites gives the fields
  // Video.
  output wire         hsync_o,
  output wire         vsync_o,
  output wire         enable_o,
  output wire  [15:0] screen_x_o,     // while enable_o is high
  output wire  [15:0] screen_y_o,
  output wire  [7:0]  red_o,
  output wire  [7:0]  green_o,
  output wire  [7:0]  blue_o,
  output logic        overrun_o       // a picture began before its rays were cast; stays until reset
);
  localparam integer LATENCY = rc_raycast_pkg::LATENCY + (FOG != 0 ? rc_raycast_pkg::FOG_LATENCY : 0);
  localparam integer TYPE_BITS = MATERIALS > 1 ? $clog2(MATERIALS) : 1;
  localparam integer ROW_BITS = TEXTURE_ROWS > 1 ? $clog2(TEXTURE_ROWS) : 1;
  localparam integer MAP_REACH =
    LEVEL_WIDTH * ((PIXELS_PER_CELL_X >> 16) + 1) + LEVEL_DEPTH * ((PIXELS_PER_CELL_Y >> 16) + 1);
  // Enough that no pixel and marker are a multiple of 2^MARKER_BITS apart.
  localparam integer MARKER_BITS =
    $clog2(WIDTH + HEIGHT + MAP_REACH + (MAP_X < 0 ? -MAP_X : MAP_X) + (MAP_Y < 0 ? -MAP_Y : MAP_Y) + 4 * PLAYER_SIZE);
  localparam [15:0] LAST_Y = 16'(HEIGHT + V_FRONT + V_SYNC + V_BACK - 1);
  localparam [23:0] ROW_ONE = 256;

  // ---- The frame's schedule ----

  wire [15:0] x, y;
  wire visible, picture_line, hsync, vsync, line_end, player_busy, sprites_busy, fog_busy, unit_busy;
  logic started_q;  // the start pose has been taken
  logic running_q;  // two stores hold the counters until the first is full
  logic bank_q;     // the store that is on show
  logic animated_q;

  rc_vga_timing #(
    .WIDTH(WIDTH), .H_FRONT(H_FRONT), .H_SYNC(H_SYNC), .H_BACK(H_BACK),
    .HEIGHT(HEIGHT), .V_FRONT(V_FRONT), .V_SYNC(V_SYNC), .V_BACK(V_BACK)
  ) timing (
    .clk_i, .hold_i(rst_i || !running_q), .x_o(x), .y_o(y),
    .visible_o(visible), .picture_line_o(picture_line), .hsync_o(hsync), .vsync_o(vsync), .line_end_o(line_end));

  wire cast_bank = STORES == 2 && !bank_q;
  wire casting = player_busy || sprites_busy || fog_busy || unit_busy;
  wire blanking_starts = running_q ? line_end && y == 16'(HEIGHT - 1) : STORES == 2 && started_q && !casting;
  wire casts = !started_q || (blanking_starts && !casting);
  // One store is due a line early, which gives the map time to find the markers on line 0.
  wire due = STORES == 2 ? blanking_starts : line_end && y == LAST_Y - 1;

  rc_raycast_pose_t pose;
  logic [$bits(pose)-1:0] start_pose[0:0];
  initial $readmemh({MEMORY_FOLDER, "start.hex"}, start_pose);
  wire loads = load_i || !started_q;
  assign pose = !started_q ? start_pose[0]
    : {x_i, z_i, yaw_i, eye_drop_i, first_row_i, half_view_i, row_scale_i, row_shift_i, near_i, far_i};

  logic [15:0] eye_drop_q, shown_eye_drop_q;
  logic [23:0] first_row_q;
  logic signed [23:0] row_q;
  logic [31:0] half_view_q, row_scale_q, near_q, far_q;
  logic [5:0] row_shift_q;
  wire [MARKER_BITS-1:0] player_x, player_y, heading_x, heading_y;
  logic [MARKER_BITS-1:0] shown_player_x_q, shown_player_y_q, shown_heading_x_q, shown_heading_y_q;

  wire scheduling = rst_i || !running_q || line_end;
  always_ff @(posedge clk_i)
    if (scheduling) begin
      if (casts && loads) begin
        eye_drop_q <= pose.eye_drop;
        first_row_q <= pose.first_row;
        half_view_q <= pose.half_view;
        row_scale_q <= pose.row_scale;
        row_shift_q <= pose.row_shift;
        near_q <= pose.near_depth;
        far_q <= pose.far_depth;
      end
      if (casts) animated_q <= animate_i && started_q;
      if (picture_line) row_q <= row_q + ROW_ONE;
      if (due) begin
        row_q <= first_row_q;
        shown_eye_drop_q <= eye_drop_q;
        shown_player_x_q <= player_x;
        shown_player_y_q <= player_y;
        shown_heading_x_q <= heading_x;
        shown_heading_y_q <= heading_y;
        bank_q <= cast_bank;
        if (casting) overrun_o <= 1;
      end
      started_q <= 1;
      if (STORES == 1 || blanking_starts) running_q <= 1;
      if (rst_i) {started_q, running_q, bank_q, overrun_o} <= 0;
    end

  // ---- Casting ----

  // The blocks take turns at rc_math. A frame passes from the player to the sprites, the fog and the rays; each
  // column then passes from the rays to the fog and the sprites.
  wire player_done, sprites_done, fog_done, cast_write, fog_column_done, sprites_column_done;
  wire [rc_op::BITS-1:0] player_command, sprites_command, fog_command, unit_command;
  wire math_done, math_negative;
  wire [31:0] math_result;
  rc_math #(
    .TRIG_SAMPLES(TRIG_SAMPLES), .HAS_SECANT(ANGULAR), .GUESS_FILE({MEMORY_FOLDER, "guesses.hex"}),
    .SINE_FILE({MEMORY_FOLDER, "sines.hex"}), .SECANT_FILE({MEMORY_FOLDER, "secants.hex"})
  ) math (
    .clk_i, .rst_i, .command_i(player_command | sprites_command | fog_command | unit_command),
    .done_o(math_done), .result_o(math_result), .negative_o(math_negative));

  wire unit_probing;
  wire [7:0] player_probe_x, player_probe_z, unit_probe_x, unit_probe_z;
  wire probes = player_busy || unit_probing;
  wire [7:0] probed_x = player_busy ? player_probe_x : unit_probe_x;
  wire [7:0] probed_z = player_busy ? player_probe_z : unit_probe_z;
  wire [TYPE_BITS-1:0] probed_type;
  rc_raycast_level #(
    .LEVEL_WIDTH(LEVEL_WIDTH), .LEVEL_DEPTH(LEVEL_DEPTH), .TYPE_BITS(TYPE_BITS), .FILE({MEMORY_FOLDER, "level.hex"})
  ) level (.clk_i, .read_i(probes), .x_i(probed_x), .z_i(probed_z), .type_o(probed_type));

  wire door, door_x_face;
  wire [TYPE_BITS-1:0] door_type;
  wire [16:0] door_opening;
  if (DOORS != 0) begin : with_doors
    rc_raycast_doors #(
      .DOORS(DOORS), .LEVEL_WIDTH(LEVEL_WIDTH), .LEVEL_DEPTH(LEVEL_DEPTH), .TYPE_BITS(TYPE_BITS),
      .CELL_FILE({MEMORY_FOLDER, "door_cells.hex"}), .DOOR_FILE({MEMORY_FOLDER, "doors.hex"})
    ) lookup (
      .clk_i, .take_i(casts), .openings_i, .animated_i(animated_q), .read_i(probes), .x_i(probed_x), .z_i(probed_z),
      .door_o(door), .x_face_o(door_x_face), .type_o(door_type), .opening_o(door_opening));
  end else begin : without_doors
    wire unused = ^{openings_i, animated_q};
    assign {door, door_x_face, door_type, door_opening} = 0;
  end

  // {first row, height, width} of each texture
  logic [ROW_BITS+V_BITS+U_BITS+1:0] materials[0:MATERIALS-1];
  initial $readmemh({MEMORY_FOLDER, "materials.hex"}, materials);

  wire [31:0] eye_x, eye_z, eye_yaw;
  rc_raycast_player #(
    .LEVEL_WIDTH(LEVEL_WIDTH), .LEVEL_DEPTH(LEVEL_DEPTH), .WRAP(WRAP),
    .STRIDE_X(STRIDE_X), .STRIDE_Z(STRIDE_Z), .TURN(TURN), .MAP_X(MAP_X), .MAP_Y(MAP_Y),
    .PIXELS_PER_CELL_X(PIXELS_PER_CELL_X), .PIXELS_PER_CELL_Y(PIXELS_PER_CELL_Y),
    .PLAYER_SIZE(PLAYER_SIZE), .MARKER_BITS(MARKER_BITS)
  ) player (
    .clk_i, .rst_i, .start_i(casts), .forward_i, .back_i, .left_i, .right_i,
    .load_i(loads), .x_i(pose.x), .z_i(pose.z), .yaw_i(pose.yaw), .busy_o(player_busy), .done_o(player_done),
    .x_o(eye_x), .z_o(eye_z), .yaw_o(eye_yaw),
    .player_x_o(player_x), .player_y_o(player_y), .heading_x_o(heading_x), .heading_y_o(heading_y),
    .command_o(player_command), .done_i(math_done), .result_i(math_result), .negative_i(math_negative),
    .probe_x_o(player_probe_x), .probe_z_o(player_probe_z), .wall_i(probed_type != 0),
    .shut_i(door && door_opening < 17'h8000));

  wire cast_x_face;
  wire [15:0] cast_column;
  wire [31:0] cast_screen_x, cast_fisheye, cast_depth, cast_step;
  wire [U_BITS-1:0] cast_u;
  wire [TYPE_BITS-1:0] cast_type;
  rc_raycast_unit #(
    .WIDTH(WIDTH), .LEVEL_WIDTH(LEVEL_WIDTH), .LEVEL_DEPTH(LEVEL_DEPTH), .WRAP(WRAP), .ANGULAR(ANGULAR),
    .HAS_DOORS(DOORS != 0), .LENDS(SPRITES != 0 || FOG != 0),
    .CELLS_PER_UNIT_X(CELLS_PER_UNIT_X), .CELLS_PER_UNIT_Z(CELLS_PER_UNIT_Z),
    .UNITS_PER_CELL_X(UNITS_PER_CELL_X), .UNITS_PER_CELL_Z(UNITS_PER_CELL_Z), .TYPE_BITS(TYPE_BITS), .U_BITS(U_BITS)
  ) rays (
    .clk_i, .rst_i, .start_i(fog_done), .busy_o(unit_busy),
    .x_i(eye_x), .z_i(eye_z), .yaw_i(eye_yaw), .half_view_i(half_view_q),
    .row_scale_i(row_scale_q), .row_shift_i(row_shift_q), .near_i(near_q), .far_i(far_q),
    .command_o(unit_command), .done_i(math_done), .result_i(math_result), .negative_i(math_negative),
    .probing_o(unit_probing), .probe_x_o(unit_probe_x), .probe_z_o(unit_probe_z), .type_i(probed_type),
    .texture_width_i((U_BITS + 1)'(materials[cast_type])),
    .door_i(door), .door_x_face_i(door_x_face), .door_type_i(door_type), .door_opening_i(door_opening),
    .write_o(cast_write), .next_i(sprites_column_done), .column_o(cast_column), .screen_x_o(cast_screen_x),
    .fisheye_o(cast_fisheye), .depth_o(cast_depth), .step_o(cast_step), .u_o(cast_u), .type_o(cast_type),
    .x_face_o(cast_x_face));

  // ---- Sprites and fog, which both cast and show ----

  wire sprite_shown, sprite_behind;
  wire [ROW_BITS-1:0] sprite_row;
  wire [SPRITE_U_BITS-1:0] sprite_u;
  wire [8:0] sprite_weight;
  if (SPRITES != 0) begin : with_sprites
    rc_raycast_sprites #(
      .SPRITES(SPRITES), .WIDTH(WIDTH), .STORES(STORES), .ANGULAR(ANGULAR), .ROOF(ROOF),
      .UNITS_PER_CELL_X(UNITS_PER_CELL_X), .UNITS_PER_CELL_Z(UNITS_PER_CELL_Z),
      .FOG_START(FOG_START), .FOG_SCALE(FOG_SCALE), .FOG_SHIFT(6'(FOG_SHIFT)), .PICTURES(PICTURES),
      .MASK_ROWS(MASK_ROWS), .U_BITS(SPRITE_U_BITS), .V_BITS(V_BITS), .ROW_BITS(ROW_BITS), .MEMORY_FOLDER(MEMORY_FOLDER)
    ) unit (
      .clk_i, .rst_i, .cast_bank_i(cast_bank), .start_frame_i(player_done), .busy_o(sprites_busy),
      .frame_done_o(sprites_done), .animated_i(animated_q), .sprites_i,
      .eye_x_i(eye_x[31:8]), .eye_z_i(eye_z[31:8]), .yaw_i(eye_yaw), .eye_drop_i(eye_drop_q), .half_view_i(half_view_q),
      .row_scale_i(row_scale_q), .row_shift_i(row_shift_q), .near_i(near_q), .far_i(far_q),
      .start_column_i(fog_column_done), .column_done_o(sprites_column_done), .column_i(cast_column),
      .screen_x_i(cast_screen_x), .fisheye_i(cast_fisheye), .wall_i(cast_type != 0), .wall_depth_i(cast_depth),
      .command_o(sprites_command), .done_i(math_done), .result_i(math_result), .negative_i(math_negative),
      .shown_bank_i(bank_q), .start_line_i(x == 16'(WIDTH) && (picture_line || y == LAST_Y)),
      .row_i(picture_line ? row_q + ROW_ONE : row_q), .visible_i(visible), .x_i(x),
      .shown_o(sprite_shown), .behind_o(sprite_behind), .texel_row_o(sprite_row), .u_o(sprite_u),
      .weight_o(sprite_weight));
  end else begin : without_sprites
    wire unused = ^{sprites_i, cast_screen_x, cast_fisheye};
    assign {sprites_done, sprites_column_done} = {player_done, fog_column_done};
    assign {sprites_busy, sprites_command, sprite_shown, sprite_behind, sprite_row, sprite_u, sprite_weight} = 0;
  end

  wire [8:0] row_weight, wall_weight;
  if (FOG != 0) begin : with_fog
    rc_raycast_fog #(
      .WIDTH(WIDTH), .HEIGHT(HEIGHT), .STORES(STORES), .ROOF(ROOF),
      .FOG_START(FOG_START), .FOG_SCALE(FOG_SCALE), .FOG_SHIFT(6'(FOG_SHIFT))
    ) unit (
      .clk_i, .rst_i, .cast_bank_i(cast_bank), .busy_o(fog_busy), .start_rows_i(sprites_done), .rows_done_o(fog_done),
      .eye_drop_i(eye_drop_q), .first_row_i(first_row_q), .row_scale_i(row_scale_q), .row_shift_i(row_shift_q),
      .start_column_i(cast_write), .column_done_o(fog_column_done), .column_i(cast_column), .wall_i(cast_type != 0),
      .depth_i(cast_depth), .command_o(fog_command), .done_i(math_done), .result_i(math_result),
      .shown_bank_i(bank_q), .visible_i(visible), .x_i(x), .y_i(y),
      .row_weight_o(row_weight), .wall_weight_o(wall_weight));
  end else begin : without_fog
    wire unused = ^cast_depth;
    assign {fog_done, fog_column_done} = {sprites_done, cast_write};
    assign {fog_busy, fog_command, row_weight, wall_weight} = 0;
  end

  // ---- Showing ----

  wire column_x_face;
  wire [TYPE_BITS-1:0] column_type;
  wire [U_BITS-1:0] column_u;
  wire [31:0] column_step;
  rc_raycast_store #(.BITS(1 + TYPE_BITS + U_BITS + 32), .WORDS(WIDTH), .STORES(STORES)) columns (
    .clk_i, .write_i(cast_write), .write_bank_i(cast_bank), .write_index_i(cast_column),
    .word_i({cast_x_face, cast_type, cast_u, cast_step}), .read_i(visible), .read_bank_i(bank_q), .read_index_i(x),
    .word_o({column_x_face, column_type, column_u, column_step}));

  logic [LATENCY:1] hsync_q, vsync_q, visible_q;  // bit i is i clocks late

  always_ff @(posedge clk_i) begin
    hsync_q <= {hsync_q[LATENCY-1:1], hsync};
    vsync_q <= {vsync_q[LATENCY-1:1], vsync};
    visible_q <= {visible_q[LATENCY-1:1], visible};
    if (rst_i) {hsync_q, vsync_q, visible_q} <= 0;
  end

  wire map_shown;
  wire [rc_raycast_pkg::SURFACE_BITS-1:0] map_surface;
  wire [TYPE_BITS-1:0] map_type;
  wire [7:0] map_u, map_v;
  if (MAP != 0) begin : with_map
    wire probing;
    wire [7:0] probe_x, probe_z;
    wire [TYPE_BITS-1:0] cell_type;
    rc_raycast_level #(
      .LEVEL_WIDTH(LEVEL_WIDTH), .LEVEL_DEPTH(LEVEL_DEPTH), .TYPE_BITS(TYPE_BITS), .FILE({MEMORY_FOLDER, "level.hex"})
    ) level (.clk_i, .read_i(probing), .x_i(probe_x), .z_i(probe_z), .type_o(cell_type));
    rc_raycast_map #(
      .LEVEL_WIDTH(LEVEL_WIDTH), .LEVEL_DEPTH(LEVEL_DEPTH), .TYPE_BITS(TYPE_BITS), .MAP_X(MAP_X), .MAP_Y(MAP_Y),
      .CELLS_PER_PIXEL_X(CELLS_PER_PIXEL_X), .CELLS_PER_PIXEL_Y(CELLS_PER_PIXEL_Y), .MAP_RULED(2'(MAP_RULED)),
      .PLAYER_SIZE(PLAYER_SIZE), .MARKER_BITS(MARKER_BITS)
    ) map (
      .clk_i, .x_i(x), .line_end_i(line_end), .next_y_i(y == LAST_Y ? 16'd0 : y + 16'd1),
      .player_x_i(shown_player_x_q), .player_y_i(shown_player_y_q),
      .heading_x_i(shown_heading_x_q), .heading_y_i(shown_heading_y_q),
      .probing_o(probing), .probe_x_o(probe_x), .probe_z_o(probe_z), .type_i(cell_type),
      .shown_o(map_shown), .surface_o(map_surface), .type_o(map_type), .u_o(map_u), .v_o(map_v));
  end else begin : without_map
    wire unused = ^{shown_player_x_q, shown_player_y_q, shown_heading_x_q, shown_heading_y_q};
    assign {map_shown, map_surface, map_type, map_u, map_v} = 0;
  end

  wire [TYPE_BITS-1:0] shown_material;
  wire [ROW_BITS-1:0] texture_row;
  wire [V_BITS:0] texture_height;
  wire [U_BITS:0] texture_width;
  assign {texture_row, texture_height, texture_width} = materials[shown_material];

  wire [23:0] rgb;
  rc_raycast_pixels #(
    .TYPE_BITS(TYPE_BITS), .U_BITS(U_BITS), .V_BITS(V_BITS), .TEXTURE_ROWS(TEXTURE_ROWS), .ROW_BITS(ROW_BITS),
    .COLORS(COLORS), .FLOOR_COLOR(24'(FLOOR)), .CEILING_COLOR(24'(CEILING)), .SIDE_SHADE(SIDE_SHADE),
    .ROOF(ROOF), .HAS_SPRITES(SPRITES != 0), .FOG(FOG), .FOG_COLOR(24'(FOG_COLOR)), .COLOR_BITS(COLOR_BITS),
    .TEXTURE_FILE({MEMORY_FOLDER, "textures.hex"}), .PALETTE_FILE({MEMORY_FOLDER, "palette.hex"})
  ) pixels (
    .clk_i, .run_i(visible_q != 0 || !running_q), .visible_i(visible_q[LATENCY-1]),
    .eye_drop_i(shown_eye_drop_q), .row_i(row_q[23] ? -row_q : row_q), .row_above_i(row_q[23]),
    .step_i(column_step), .u_i(column_u), .type_i(column_type), .x_face_i(column_x_face),
    .row_weight_i(row_weight), .wall_weight_i(wall_weight), .sprite_shown_i(sprite_shown),
    .sprite_behind_i(sprite_behind), .sprite_row_i(sprite_row), .sprite_u_i(U_BITS'(sprite_u)),
    .sprite_weight_i(sprite_weight),
    .map_shown_i(map_shown), .map_surface_i(map_surface), .map_type_i(map_type), .map_u_i(map_u), .map_v_i(map_v),
    .material_o(shown_material), .first_row_i(texture_row), .height_i(texture_height), .width_i(texture_width),
    .rgb_o(rgb));

  assign {red_o, green_o, blue_o} = rgb;
  assign hsync_o = hsync_q[LATENCY] == 1'(SYNC_LEVEL);
  assign vsync_o = vsync_q[LATENCY] == 1'(SYNC_LEVEL);
  assign enable_o = visible_q[LATENCY];
  assign screen_x_o = x - 16'(LATENCY);
  assign screen_y_o = y;

`ifndef SYNTHESIS
  initial begin
    assert (STORES == 1 || STORES == 2) else $fatal(1, "%m: STORES is not 1 or 2");
    assert (LEVEL_WIDTH <= 256 && LEVEL_DEPTH <= 256) else $fatal(1, "%m: the level is larger than 256x256");
    assert (H_FRONT + H_SYNC + H_BACK > LATENCY)
    else $fatal(1, "%m: horizontal blanking is shorter than the pipeline");
    assert (H_FRONT + H_SYNC + H_BACK >= SPRITES + rc_raycast_pkg::SPRITE_ROWS_LATENCY)
    else $fatal(1, "%m: horizontal blanking is too short for the sprites");
    assert (SPRITES == 0 || WRAP == 0) else $fatal(1, "%m: sprites in a level that wraps");
  end

  wire shares = player_busy && unit_busy, checks = (shares || cast_write) && !rst_i;
  always @(posedge clk_i)
    if (checks) begin
      assert (!shares) else $error("%m: the player and the rays use rc_math together");
      if (cast_write) assert (32'(cast_column) < WIDTH) else $error("%m: a column is past the picture");
    end
`endif
endmodule

`default_nettype wire
