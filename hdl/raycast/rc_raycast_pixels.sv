// Turns a column and a row into a colour, a pixel every clock. Latency 6 from the column, 5 from the map.
// C twin: the formula of rc_column in strip.h.
module rc_raycast_pixels #(
  parameter integer TYPE_BITS = 4,
  parameter integer U_BITS = 5,
  parameter integer V_BITS = 5,
  parameter integer TEXTURE_ROWS = 129,
  parameter integer ROW_BITS = 8,
  parameter integer COLORS = 64,
  parameter [23:0] FLOOR = 24'h707070,
  parameter [23:0] CEILING = 24'h383838,
  parameter SIDE_SHADE = 1,
  parameter integer COLOR_BITS = 8,
  parameter TEXTURE_FILE = "",
  parameter PALETTE_FILE = ""
) (
  input  wire                  clk_i,
  input  wire                  run_i,          // high while any stage holds a pixel
  input  wire                  visible_i,      // for the last stage
  input  wire  [15:0]          eye_drop_i,
  input  wire  [23:0]          row_i,          // Q16.8 pixels from the horizon
  input  wire                  row_above_i,
  input  wire  [31:0]          step_i,
  input  wire  [U_BITS-1:0]    u_i,
  input  wire  [TYPE_BITS-1:0] type_i,
  input  wire                  x_face_i,
  // From rc_raycast_map.
  input  wire                  map_shown_i,
  input  wire  [TYPE_BITS-1:0] map_type_i,
  input  wire  [7:0]           map_u_i,
  input  wire  [7:0]           map_v_i,
  input  wire  [1:0]           map_ink_i,
  // Where the texture of material_o lies, on the same clock.
  output logic [TYPE_BITS-1:0] material_o,
  input  wire  [ROW_BITS-1:0]  first_row_i,
  input  wire  [V_BITS:0]      height_i,
  input  wire  [U_BITS:0]      width_i,
  output logic [23:0]          rgb_o
);
  localparam integer INDEX_BITS = COLORS > 1 ? $clog2(COLORS) : 1;
  // What a pixel shows. Below INK, it reads a texture.
  localparam [2:0] WALL = 0, DARK_WALL = 1, ABOVE = 2, BELOW = 3, INK = 4;
  localparam [95:0] INKS = {24'hff4838, 24'hffd820, 24'h404050, 24'h181820};  // heading, player, grid, air

  logic [INDEX_BITS-1:0] texels[0:(TEXTURE_ROWS<<U_BITS)-1];
  (* rom_style = "block" *) logic [23:0] palette[0:COLORS-1];
  initial if (TEXTURE_FILE != "") $readmemh(TEXTURE_FILE, texels);
  initial if (PALETTE_FILE != "") $readmemh(PALETTE_FILE, palette);

  logic [55:0] reach_q;  // Q24.32 wall heights from the eye's level
  logic [TYPE_BITS-1:0] type_q;
  logic [U_BITS-1:0] u_q, wall_u_q;
  logic x_face_q, on_map_q;
  logic [31:0] v_q;      // Q0.32 from the wall's top
  logic [7:0] map_u_q;
  logic [ROW_BITS-1:0] texel_row_q;
  logic [U_BITS-1:0] texel_column_q;
  logic [INDEX_BITS-1:0] index_q;
  logic [23:0] color_q;
  logic [2:0] shows_2_q, shows_3_q, shows_4_q, shows_5_q;

  // Keeps each channel's top bits and repeats them to fill 8.
  function automatic [23:0] cut(input [23:0] color);
    for (int i = 0; i < 24; i++) cut[i] = color[i/8*8+7-(7-i%8)%COLOR_BITS];
  endfunction

  // The farthest that a wall's pixel can be from the eye's level, on this row's side of the horizon.
  wire [31:0] eye = {eye_drop_i, 16'd0};
  wire [55:0] room = {24'd0, row_above_i ? eye : ~eye};
  wire [2:0] plane = row_above_i ? ABOVE : BELOW;
  logic [23:0] full_q;
  assign rgb_o = COLOR_BITS == 8 ? full_q : cut(full_q);

  always_ff @(posedge clk_i)
    if (run_i) begin
      reach_q <= 56'(row_i) * 56'(step_i);
      {x_face_q, type_q, u_q} <= {x_face_i, type_i, u_i};

      if (map_shown_i)
        {shows_2_q, on_map_q, material_o, map_u_q, v_q} <=
          {map_type_i != 0 ? WALL : INK | 3'(map_ink_i), 1'b1, map_type_i, map_u_i, map_v_i, 24'd0};
      else if (reach_q > room) shows_2_q <= plane;
      else begin
        {shows_2_q, on_map_q, material_o, wall_u_q} <= {SIDE_SHADE != 0 && x_face_q ? DARK_WALL : WALL, 1'b0, type_q, u_q};
        v_q <= row_above_i ? eye - reach_q[31:0] : eye + reach_q[31:0];
      end

      {shows_5_q, shows_4_q, shows_3_q} <= {shows_4_q, shows_3_q, shows_2_q};
      if (shows_2_q <= DARK_WALL) begin
        texel_row_q <= first_row_i + ROW_BITS'(((V_BITS + 33)'(v_q) * (V_BITS + 33)'(height_i)) >> 32);
        texel_column_q <= on_map_q ? U_BITS'(((U_BITS + 9)'(map_u_q) * (U_BITS + 9)'(width_i)) >> 8) : wall_u_q;
      end
      index_q <= texels[{texel_row_q, texel_column_q}];
      color_q <= palette[index_q];

      if (!visible_i) full_q <= 0;
      else
        case (shows_5_q)
          WALL: full_q <= color_q;
          DARK_WALL: full_q <= color_q >> 1 & 24'h7f7f7f;
          ABOVE: full_q <= CEILING;
          BELOW: full_q <= FLOOR;
          default: full_q <= INKS[24*shows_5_q[1:0]+:24];
        endcase
    end
endmodule
