`default_nettype none

// Sprites. They are projected once a frame, their texel columns are stored as each column is cast, and their rows are
// found in each horizontal blanking. So a pixel only looks up a bit of each sprite's mask, and takes the first that is
// set. Its latency is 2, which joins rc_raycast_pixels after its first stage.
module rc_raycast_sprites #(
  parameter integer SPRITES = 16,
  parameter integer WIDTH = 640,
  parameter integer STORES = 2,
  parameter [31:0] UNITS_PER_CELL_X = 1 << 16, parameter [31:0] UNITS_PER_CELL_Z = 1 << 16,
  parameter ANGULAR = 0,
  parameter ROOF = 1,
  parameter [31:0] FOG_START = 0, parameter [31:0] FOG_SCALE = 1, parameter [5:0] FOG_SHIFT = 12,
  parameter integer PICTURES = 1,
  parameter integer MASK_ROWS = 32,
  parameter integer U_BITS = 5,
  parameter integer V_BITS = 5,
  parameter integer ROW_BITS = 8,
  parameter MEMORY_FOLDER = "./"
) (
  input  wire                    clk_i,
  input  wire                    rst_i,
  input  wire                    cast_bank_i,
  // The frame. The sprites and the pose stay while busy_o is high; rc_raycast_core gives the formats.
  input  wire                    start_frame_i,
  output wire                    busy_o,
  output wire                    frame_done_o,
  input  wire                    animated_i,      // sprites_i holds, and not the file
  input  wire  [224*SPRITES-1:0] sprites_i,
  input  wire  [23:0]            eye_x_i, eye_z_i,  // Q8.16
  input  wire  [31:0]            yaw_i,
  input  wire  [15:0]            eye_drop_i,
  input  wire  [31:0]            half_view_i, row_scale_i,
  input  wire  [5:0]             row_shift_i,
  input  wire  [31:0]            near_i, far_i,
  // A column, from rc_raycast_unit.
  input  wire                    start_column_i,
  output wire                    column_done_o,
  input  wire  [15:0]            column_i,
  input  wire  [31:0]            screen_x_i, fisheye_i,
  input  wire                    wall_i,
  input  wire  [31:0]            wall_depth_i,
  // rc_math
  output wire  [rc_op::BITS-1:0] command_o,
  input  wire                    done_i,
  input  wire  [31:0]            result_i,
  input  wire                    negative_i,
  // The next line, as horizontal blanking starts.
  input  wire                    shown_bank_i,
  input  wire                    start_line_i,
  input  wire  [23:0]            row_i,
  // A pixel, and the texel of the nearest sprite there.
  input  wire                    visible_i,
  input  wire  [15:0]            x_i,
  output logic                   shown_o,
  output logic                   behind_o,        // the column's wall is nearer
  output logic [ROW_BITS-1:0]    texel_row_o,
  output logic [U_BITS-1:0]      u_o,
  output logic [8:0]             weight_o
);
  localparam integer SLOT_BITS = SPRITES > 1 ? $clog2(SPRITES) : 1, PICTURE_BITS = PICTURES > 1 ? $clog2(PICTURES) : 1;
  localparam integer MASK_BITS = 1 << U_BITS;

  // ---- The sprite that is being projected ----

  logic [223:0] first_sprites[0:SPRITES-1];
  initial $readmemh({MEMORY_FOLDER, "sprites.hex"}, first_sprites);
  logic [ROW_BITS+V_BITS+U_BITS+1:0] pictures[0:PICTURES-1];
  initial $readmemh({MEMORY_FOLDER, "pictures.hex"}, pictures);

  wire [223:0] sprites[0:SPRITES-1];
  for (genvar i = 0; i < SPRITES; i++) begin : each_sprite
    assign sprites[i] = sprites_i[224*i+:224];
  end

  wire [SLOT_BITS-1:0] index;
  wire [31:0] x, z;                   // signed Q16.16 cells
  wire [31:0] top;                    // signed Q16.16 wall heights below the ceiling
  wire [31:0] width;                  // Q16.16 units; 0 hides it
  wire [31:0] per_width, per_height;  // over 2^shift: 1 / its width in units, and 1 / its height in wall heights
  wire [7:0] width_shift, height_shift;
  wire [15:0] picture;
  assign {picture, height_shift, width_shift, per_height, per_width, width, top, z, x} =
    animated_i ? sprites[index] : first_sprites[index];
  wire unused = ^{picture, width_shift[7:6], height_shift[7:6]};

  wire [ROW_BITS-1:0] first_row;
  wire [V_BITS:0] texels_down;
  wire [U_BITS:0] texels_across;
  assign {first_row, texels_down, texels_across} = pictures[picture[PICTURE_BITS-1:0]];

  wire [rc_op::BITS-1:0] frame_command, column_command;
  assign command_o = frame_command | column_command;

  wire projected, in_view;
  wire [SLOT_BITS-1:0] slot;
  wire [31:0] depth, step;
  wire [34:0] left_edge;
  wire [32:0] eye_v;
  wire [16:0] ceiling_v, floor_v;
  wire [8:0] weight;
  rc_raycast_projection #(
    .SPRITES(SPRITES), .SLOT_BITS(SLOT_BITS), .UNITS_PER_CELL_X(UNITS_PER_CELL_X), .UNITS_PER_CELL_Z(UNITS_PER_CELL_Z),
    .ROOF(ROOF), .FOG_START(FOG_START), .FOG_SCALE(FOG_SCALE), .FOG_SHIFT(FOG_SHIFT)
  ) projection (
    .clk_i, .rst_i, .start_i(start_frame_i), .busy_o, .done_o(frame_done_o),
    .eye_x_i, .eye_z_i, .yaw_i, .eye_drop_i, .row_scale_i, .row_shift_i, .near_i, .far_i,
    .index_o(index), .x_i(x), .z_i(z), .top_i(top), .width_i(width), .per_height_i(per_height),
    .height_shift_i(height_shift[5:0]), .command_o(frame_command), .done_i, .result_i, .negative_i,
    .write_o(projected), .slot_o(slot), .in_view_o(in_view), .depth_o(depth), .left_edge_o(left_edge), .step_o(step),
    .eye_v_o(eye_v), .ceiling_v_o(ceiling_v), .floor_v_o(floor_v), .weight_o(weight));

  // ---- Columns and rows ----

  wire [SPRITES-1:0] cast_covers, covers;
  wire [SPRITES*U_BITS-1:0] cast_us, us;
  wire [SLOT_BITS:0] cast_in_front, in_front;
  rc_raycast_sprite_columns #(.SPRITES(SPRITES), .SLOT_BITS(SLOT_BITS), .U_BITS(U_BITS), .ANGULAR(ANGULAR)) columns (
    .clk_i, .rst_i, .write_i(projected), .slot_i(slot), .depth_i(depth), .left_edge_i(left_edge),
    .width_i(in_view ? width : 32'd0), .per_width_i(per_width), .width_shift_i(width_shift[5:0]),
    .texels_i(texels_across), .start_i(start_column_i), .screen_x_i, .half_view_i, .fisheye_i, .wall_i, .wall_depth_i,
    .command_o(column_command), .done_i, .result_i,
    .done_o(column_done_o), .covers_o(cast_covers), .us_o(cast_us), .in_front_o(cast_in_front));

  rc_raycast_store #(.BITS(SPRITES * (U_BITS + 1) + SLOT_BITS + 1), .WORDS(WIDTH), .STORES(STORES)) store (
    .clk_i, .write_i(column_done_o), .write_bank_i(cast_bank_i), .write_index_i(column_i),
    .word_i({cast_in_front, cast_covers, cast_us}),
    .read_i(visible_i), .read_bank_i(shown_bank_i), .read_index_i(x_i), .word_o({in_front, covers, us}));

  wire [SPRITES*MASK_BITS-1:0] masks;
  wire [SPRITES*ROW_BITS-1:0] texel_rows;
  wire [SPRITES*9-1:0] weights;
  rc_raycast_sprite_rows #(
    .SPRITES(SPRITES), .SLOT_BITS(SLOT_BITS), .STORES(STORES), .MASK_BITS(MASK_BITS), .MASK_ROWS(MASK_ROWS),
    .ROW_BITS(ROW_BITS), .V_BITS(V_BITS), .MASK_FILE({MEMORY_FOLDER, "masks.hex"})
  ) rows (
    .clk_i, .rst_i, .write_i(projected), .cast_bank_i, .slot_i(slot), .step_i(step), .eye_v_i(eye_v),
    .ceiling_v_i(ceiling_v), .floor_v_i(floor_v), .weight_i(weight), .first_row_i(first_row), .height_i(texels_down),
    .start_i(start_line_i), .shown_bank_i, .row_i, .masks_o(masks), .rows_o(texel_rows), .weights_o(weights));

  // ---- A pixel ----

  wire [SPRITES-1:0] opaque;
  for (genvar i = 0; i < SPRITES; i++) begin : each_slot
    wire [MASK_BITS-1:0] mask = masks[MASK_BITS*i+:MASK_BITS];
    assign opaque[i] = covers[i] && mask[us[U_BITS*i+:U_BITS]];
  end

  // If the nearest is behind the wall, so are the others.
  always_ff @(posedge clk_i) begin
    shown_o <= opaque != 0;
    if (opaque != 0)
      for (int i = SPRITES - 1; i >= 0; i--)
        if (opaque[i]) begin
          behind_o <= 32'(in_front) <= i;
          texel_row_o <= texel_rows[ROW_BITS*i+:ROW_BITS];
          u_o <= us[U_BITS*i+:U_BITS];
          weight_o <= weights[9*i+:9];
        end
  end

`ifndef SYNTHESIS
  wire checks = projected && in_view && !rst_i;
  always @(posedge clk_i)
    if (checks) assert (32'(picture) < PICTURES) else $error("%m: a sprite's picture is not there");
`endif
endmodule

`default_nettype wire
