`default_nettype none

// What the map overlay shows at a pixel. Latency 2, which joins rc_raycast_pixels after its first stage.
// C twin: rc_map_draw().
module rc_raycast_map #(
  parameter integer LEVEL_WIDTH = 16,
  parameter integer LEVEL_DEPTH = 16,
  parameter integer TYPE_BITS = 4,
  parameter integer MAP_X = 0, parameter integer MAP_Y = 0,
  parameter [31:0] CELLS_PER_PIXEL_X = 1 << 21, parameter [31:0] CELLS_PER_PIXEL_Y = 1 << 21,
  parameter [1:0] MAP_RULED = 3,
  parameter integer PLAYER_SIZE = 5,
  parameter integer MARKER_BITS = 12
) (
  input  wire                                     clk_i,
  input  wire  [15:0]                             x_i,
  input  wire                                     line_end_i,
  input  wire  [15:0]                             next_y_i,    // with line_end_i
  // The top left pixels of the two markers.
  input  wire  [MARKER_BITS-1:0]                  player_x_i, player_y_i,
  input  wire  [MARKER_BITS-1:0]                  heading_x_i, heading_y_i,
  // The level: the type of a cell comes a clock later.
  output wire                                     probing_o,
  output wire  [7:0]                              probe_x_o, probe_z_o,
  input  wire  [TYPE_BITS-1:0]                    type_i,
  output logic                                    shown_o,
  output logic [rc_raycast_pkg::SURFACE_BITS-1:0] surface_o,
  output logic [TYPE_BITS-1:0]                    type_o,      // of a wall, whose texture shows at u_o, v_o
  output logic [7:0]                              u_o, v_o
);
  // The position of the middle of a pixel, in Q8.24 cells, and the pixels that the map covers.
  localparam integer LEFT = MAP_X > 0 ? MAP_X : 0, TOP = MAP_Y > 0 ? MAP_Y : 0;
  localparam [31:0] FIRST_X = 32'(LEFT - MAP_X) * CELLS_PER_PIXEL_X + CELLS_PER_PIXEL_X / 2;
  localparam [31:0] FIRST_Z = 32'(TOP - MAP_Y) * CELLS_PER_PIXEL_Y + CELLS_PER_PIXEL_Y / 2;
  localparam [63:0] ACROSS = ((64'(LEVEL_WIDTH) << 24) + (64'(CELLS_PER_PIXEL_X) - 1) / 2) / 64'(CELLS_PER_PIXEL_X);
  localparam [63:0] DOWN = ((64'(LEVEL_DEPTH) << 24) + (64'(CELLS_PER_PIXEL_Y) - 1) / 2) / 64'(CELLS_PER_PIXEL_Y);
  localparam integer RIGHT = MAP_X + $signed(ACROSS[31:0]), BOTTOM = MAP_Y + $signed(DOWN[31:0]);
  localparam SHOWS = RIGHT > LEFT && BOTTOM > TOP;
  localparam [MARKER_BITS-1:0] SIZE = MARKER_BITS'(PLAYER_SIZE), HEADING_SIZE = (SIZE + 1) / 2;

  logic [31:0] position_x_q, position_z_q;
  logic map_line_q, player_line_q, heading_line_q;
  logic on_map_q, on_grid_line_q, on_player_q, on_heading_q;
  logic [7:0] u_q;

  function automatic on_marker(input [MARKER_BITS-1:0] pixel, input [MARKER_BITS-1:0] corner,
                               input [MARKER_BITS-1:0] size);
    logic [MARKER_BITS-1:0] from_corner;
    from_corner = pixel - corner;
    on_marker = from_corner < size;
  endfunction

  assign probing_o = map_line_q;
  assign probe_x_o = position_x_q[31:24];
  assign probe_z_o = position_z_q[31:24];

  wire active = line_end_i || map_line_q || player_line_q || heading_line_q;

  always_ff @(posedge clk_i)
    if (active) begin
      if (line_end_i) begin
        map_line_q <= next_y_i == 16'(TOP) ? SHOWS : map_line_q && next_y_i != 0 && 32'(next_y_i) != BOTTOM;
        player_line_q <= on_marker(MARKER_BITS'(next_y_i), player_y_i, SIZE);
        heading_line_q <= on_marker(MARKER_BITS'(next_y_i), heading_y_i, HEADING_SIZE);
        position_x_q <= FIRST_X;
        position_z_q <= next_y_i == 16'(TOP) ? FIRST_Z : position_z_q + CELLS_PER_PIXEL_Y;
        {on_map_q, on_player_q, on_heading_q, shown_o, type_o} <= 0;
      end else begin
        on_map_q <= 0;
        if (on_map_q ? 32'(x_i) != RIGHT : map_line_q && x_i == 16'(LEFT)) begin
          position_x_q <= position_x_q + CELLS_PER_PIXEL_X;
          on_map_q <= 1;
          u_q <= position_x_q[23:16];
          on_grid_line_q <= (MAP_RULED[0] && 32'(position_x_q[23:0]) < CELLS_PER_PIXEL_X)
                         || (MAP_RULED[1] && 32'(position_z_q[23:0]) < CELLS_PER_PIXEL_Y);
        end
        if (player_line_q) on_player_q <= on_marker(MARKER_BITS'(x_i), player_x_i, SIZE);
        if (heading_line_q) on_heading_q <= on_marker(MARKER_BITS'(x_i), heading_x_i, HEADING_SIZE);

        shown_o <= on_player_q || on_heading_q || on_map_q;
        if (on_player_q) surface_o <= rc_raycast_pkg::MAP_PLAYER;
        else if (on_heading_q) surface_o <= rc_raycast_pkg::MAP_HEADING;
        else if (on_map_q) begin
          if (on_grid_line_q) surface_o <= rc_raycast_pkg::MAP_GRID;
          else if (type_i == 0) surface_o <= rc_raycast_pkg::MAP_AIR;
          else surface_o <= rc_raycast_pkg::WALL;
          type_o <= type_i;
          u_o <= u_q;
          v_o <= position_z_q[23:16];
        end
      end
    end
endmodule

`default_nettype wire
