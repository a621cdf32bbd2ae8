`default_nettype none

// Turns a column and a row into a colour, a pixel every clock. Latency PIXELS_LATENCY, and FOG_LATENCY more with fog;
// the inputs of the map and the sprites come a clock after the column's. C twin: the formula of rc_column in strip.h.
module rc_raycast_pixels #(
  parameter integer TYPE_BITS = 4,
  parameter integer U_BITS = 5,
  parameter integer V_BITS = 5,
  parameter integer TEXTURE_ROWS = 129,
  parameter integer ROW_BITS = 8,
  parameter integer COLORS = 64,
  parameter [23:0] FLOOR_COLOR = 24'h707070,
  parameter [23:0] CEILING_COLOR = 24'h383838,
  parameter SIDE_SHADE = 1,
  parameter ROOF = 1,
  parameter HAS_SPRITES = 0,
  parameter FOG = 0,
  parameter [23:0] FOG_COLOR = 0,
  parameter integer COLOR_BITS = 8,
  parameter TEXTURE_FILE = "",
  parameter PALETTE_FILE = ""
) (
  input  wire                                     clk_i,
  input  wire                                     run_i,        // high while any stage holds a pixel
  input  wire                                     visible_i,    // for the last stage
  input  wire  [15:0]                             eye_drop_i,
  input  wire  [23:0]                             row_i,        // Q16.8 pixels from the horizon
  input  wire                                     row_above_i,
  // The column.
  input  wire  [31:0]                             step_i,
  input  wire  [U_BITS-1:0]                       u_i,
  input  wire  [TYPE_BITS-1:0]                    type_i,
  input  wire                                     x_face_i,
  // From rc_raycast_fog.
  input  wire  [8:0]                              row_weight_i, wall_weight_i,
  // From rc_raycast_sprites.
  input  wire                                     sprite_shown_i, sprite_behind_i,
  input  wire  [ROW_BITS-1:0]                     sprite_row_i,
  input  wire  [U_BITS-1:0]                       sprite_u_i,
  input  wire  [8:0]                              sprite_weight_i,
  // From rc_raycast_map.
  input  wire                                     map_shown_i,
  input  wire  [rc_raycast_pkg::SURFACE_BITS-1:0] map_surface_i,
  input  wire  [TYPE_BITS-1:0]                    map_type_i,
  input  wire  [7:0]                              map_u_i, map_v_i,
  // Where the texture of material_o lies, on the same clock.
  output logic [TYPE_BITS-1:0]                    material_o,
  input  wire  [ROW_BITS-1:0]                     first_row_i,
  input  wire  [V_BITS:0]                         height_i,
  input  wire  [U_BITS:0]                         width_i,
  output wire  [23:0]                             rgb_o
);
  localparam integer INDEX_BITS = COLORS > 1 ? $clog2(COLORS) : 1, SURFACE_BITS = rc_raycast_pkg::SURFACE_BITS;

  logic [INDEX_BITS-1:0] texels[0:(TEXTURE_ROWS<<U_BITS)-1];
  (* rom_style = "block" *) logic [23:0] palette[0:COLORS-1];
  initial if (TEXTURE_FILE != "") $readmemh(TEXTURE_FILE, texels);
  initial if (PALETTE_FILE != "") $readmemh(PALETTE_FILE, palette);

  // The registers, a stage to a paragraph.
  logic [55:0] reach_q;  // Q24.32 wall heights from the eye's level
  logic [TYPE_BITS-1:0] type_q;
  logic [U_BITS-1:0] u_q;
  logic x_face_q;

  logic [SURFACE_BITS-1:0] surface_q;
  logic on_map_q;
  logic [U_BITS-1:0] wall_u_q;
  logic [7:0] map_u_q;
  logic [31:0] v_q;  // Q0.32 from the wall's top

  logic [SURFACE_BITS-1:0] texel_surface_q;
  logic [ROW_BITS-1:0] texel_row_q;
  logic [U_BITS-1:0] texel_column_q;

  logic [SURFACE_BITS-1:0] index_surface_q;
  logic [INDEX_BITS-1:0] index_q;

  logic [SURFACE_BITS-1:0] color_surface_q;
  logic [23:0] color_q;

  logic [23:0] shaded_q;

  // Keeps each channel's top bits and repeats them to fill 8. C twin: rc_color_quantize().
  function automatic [23:0] quantize(input [23:0] color);
    for (int i = 0; i < 24; i++) quantize[i] = color[i/8*8+7-(7-i%8)%COLOR_BITS];
  endfunction

  // The farthest that a wall's pixel can be from the eye's level, on this row's side of the horizon.
  wire [31:0] eye = {eye_drop_i, 16'd0};
  wire [31:0] wall_reach = row_above_i ? eye : ~eye;
  wire [SURFACE_BITS-1:0] plane = row_above_i ? rc_raycast_pkg::CEILING : rc_raycast_pkg::FLOOR;
  wire [SURFACE_BITS-1:0] wall = SIDE_SHADE != 0 && x_face_q ? rc_raycast_pkg::SHADED_WALL : rc_raycast_pkg::WALL;
  wire textured = surface_q == rc_raycast_pkg::WALL || surface_q == rc_raycast_pkg::SHADED_WALL;

  // A sprite's texel, beside surface_q.
  wire on_sprite;
  wire [ROW_BITS+U_BITS-1:0] sprite_texel;
  if (HAS_SPRITES != 0) begin : with_sprites
    logic shown_q, behind_q;
    logic [ROW_BITS+U_BITS-1:0] texel_q;
    always_ff @(posedge clk_i)
      if (run_i)
        {shown_q, behind_q, texel_q} <= {sprite_shown_i && !map_shown_i, sprite_behind_i, sprite_row_i, sprite_u_i};
    // With no roof, a tall sprite shows over a wall that is in front of it.
    assign on_sprite = shown_q && (!behind_q || (ROOF == 0 && surface_q == rc_raycast_pkg::CEILING));
    assign sprite_texel = texel_q;
  end else begin : without_sprites
    wire unused = ^{sprite_shown_i, sprite_behind_i, sprite_row_i, sprite_u_i};
    assign {on_sprite, sprite_texel} = 0;
  end

  wire [23:0] rgb;
  assign rgb_o = COLOR_BITS == 8 ? rgb : quantize(rgb);

  if (FOG != 0) begin : with_fog
    logic [8:0] sprite_weight_q;
    logic [23:0] mixed_q;
    wire [8:0] wall_weight, weight;
    rc_delay #(.BITS(9), .STAGES(2)) to_surface (
      .clk_i, .rst_i(1'b0), .run_i, .value_i(wall_weight_i), .value_o(wall_weight));
    rc_delay #(.BITS(9), .STAGES(rc_raycast_pkg::PIXELS_LATENCY - 2)) to_shade (
      .clk_i, .rst_i(1'b0), .run_i,
      .value_i(on_map_q ? 9'd0 : on_sprite ? sprite_weight_q : textured ? wall_weight : row_weight_i),
      .value_o(weight));

    // C twin: rc_fog_apply().
    wire [8:0] clearness = 9'd256 - weight;
    wire [23:0] mixed;
    for (genvar i = 0; i < 3; i++) begin : each_channel
      wire [15:0] sum = 16'(shaded_q[8*i+:8]) * 16'(clearness) + 16'(FOG_COLOR[8*i+:8]) * 16'(weight) + 16'd128;
      wire unused = ^sum[7:0];
      assign mixed[8*i+:8] = sum[15:8];
    end

    assign rgb = mixed_q;
    always_ff @(posedge clk_i)
      if (run_i) begin
        sprite_weight_q <= sprite_weight_i;
        mixed_q <= visible_i ? mixed : 24'd0;
      end
  end else begin : without_fog
    wire unused = ^{row_weight_i, wall_weight_i, sprite_weight_i};
    assign rgb = shaded_q;
  end

  always_ff @(posedge clk_i)
    if (run_i) begin
      reach_q <= 56'(row_i) * 56'(step_i);
      type_q <= type_i;
      u_q <= u_i;
      x_face_q <= x_face_i;

      // The comparison is slow, so only surface_q waits for it.
      on_map_q <= map_shown_i;
      if (map_shown_i) begin
        surface_q <= map_surface_i;
        material_o <= map_type_i;
        map_u_q <= map_u_i;
        v_q <= {map_v_i, 24'd0};
      end else begin
        surface_q <= reach_q[55:32] != 0 || reach_q[31:0] > wall_reach ? plane : wall;
        material_o <= type_q;
        wall_u_q <= u_q;
        v_q <= row_above_i ? eye - reach_q[31:0] : eye + reach_q[31:0];
      end

      texel_surface_q <= surface_q;
      if (on_sprite) begin
        texel_surface_q <= rc_raycast_pkg::WALL;
        {texel_row_q, texel_column_q} <= sprite_texel;
      end else if (textured) begin
        texel_row_q <= first_row_i + ROW_BITS'(((V_BITS + 33)'(v_q) * (V_BITS + 33)'(height_i)) >> 32);
        texel_column_q <= on_map_q ? U_BITS'(((U_BITS + 9)'(map_u_q) * (U_BITS + 9)'(width_i)) >> 8) : wall_u_q;
      end

      index_surface_q <= texel_surface_q;
      index_q <= texels[{texel_row_q, texel_column_q}];

      color_surface_q <= index_surface_q;
      color_q <= palette[index_q];

      if (!visible_i && FOG == 0) shaded_q <= 0;
      else
        case (color_surface_q)
          rc_raycast_pkg::WALL: shaded_q <= color_q;
          rc_raycast_pkg::SHADED_WALL: shaded_q <= color_q >> 1 & 24'h7f7f7f;
          rc_raycast_pkg::CEILING: shaded_q <= CEILING_COLOR;
          rc_raycast_pkg::FLOOR: shaded_q <= FLOOR_COLOR;
          rc_raycast_pkg::MAP_AIR: shaded_q <= 24'h181820;
          rc_raycast_pkg::MAP_GRID: shaded_q <= 24'h404050;
          rc_raycast_pkg::MAP_PLAYER: shaded_q <= 24'hffd820;
          rc_raycast_pkg::MAP_HEADING: shaded_q <= 24'hff4838;
          default: shaded_q <= 'x;
        endcase
    end
endmodule

`default_nettype wire
