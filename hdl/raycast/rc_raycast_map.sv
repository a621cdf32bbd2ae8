// What the map overlay shows at a pixel. Latency 2. C twin: rc_map_draw().
module rc_raycast_map #(
  parameter integer LEVEL_WIDTH = 16,
  parameter integer LEVEL_DEPTH = 16,
  parameter integer TYPE_BITS = 4,
  parameter integer MAP_X = 0, parameter integer MAP_Y = 0,
  parameter [31:0] MAP_STEP_X = 1 << 21, parameter [31:0] MAP_STEP_Y = 1 << 21,
  parameter [1:0] MAP_RULED = 3,
  parameter integer PLAYER_SIZE = 5,
  parameter integer MARK_BITS = 12
) (
  input  wire                    clk_i,
  input  wire  [15:0]            x_i,
  input  wire                    line_end_i,
  input  wire  [15:0]            next_y_i,     // with line_end_i
  input  wire  [4*MARK_BITS-1:0] marks_i,
  // The level: the type of the cell {z, x} comes a clock later.
  output wire                    probing_o,
  output wire  [15:0]            probe_o,
  input  wire  [TYPE_BITS-1:0]   type_i,
  output logic                   shown_o,
  output logic [TYPE_BITS-1:0]   type_o,       // a wall, whose texture shows at u_o, v_o; or 0 for ink_o
  output logic [7:0]             u_o,
  output logic [7:0]             v_o,
  output logic [1:0]             ink_o         // air, grid, player, heading
);
  // The place of the middle of a pixel, in Q8.24 cells, and the pixels that the map covers.
  localparam integer LEFT = MAP_X > 0 ? MAP_X : 0, TOP = MAP_Y > 0 ? MAP_Y : 0;
  localparam [31:0] FIRST_X = 32'(LEFT - MAP_X) * MAP_STEP_X + MAP_STEP_X / 2;
  localparam [31:0] FIRST_Z = 32'(TOP - MAP_Y) * MAP_STEP_Y + MAP_STEP_Y / 2;
  localparam [63:0] ACROSS = ((64'(LEVEL_WIDTH) << 24) + (64'(MAP_STEP_X) - 1) / 2) / 64'(MAP_STEP_X);
  localparam [63:0] DOWN = ((64'(LEVEL_DEPTH) << 24) + (64'(MAP_STEP_Y) - 1) / 2) / 64'(MAP_STEP_Y);
  localparam integer RIGHT = MAP_X + $signed(ACROSS[31:0]), BOTTOM = MAP_Y + $signed(DOWN[31:0]);
  localparam SHOWS = RIGHT > LEFT && BOTTOM > TOP;
  localparam [MARK_BITS-1:0] SIZE = MARK_BITS'(PLAYER_SIZE), HEADING_SIZE = (SIZE + 1) / 2;

  logic [31:0] place_x_q, place_z_q;
  logic map_line_q, player_line_q, heading_line_q;
  logic on_map_q, on_grid_q, on_player_q, on_heading_q;
  logic [7:0] u_q;

  function automatic on_mark(input [MARK_BITS-1:0] pixel, input [MARK_BITS-1:0] corner, input [MARK_BITS-1:0] size);
    logic [MARK_BITS-1:0] inside_mark;
    inside_mark = pixel - corner;
    on_mark = inside_mark < size;
  endfunction

  assign probing_o = map_line_q;
  assign probe_o = {place_z_q[31:24], place_x_q[31:24]};

  wire active = line_end_i || map_line_q || player_line_q || heading_line_q;

  always_ff @(posedge clk_i)
    if (active) begin
      if (line_end_i) begin
        map_line_q <= next_y_i == 16'(TOP) ? SHOWS : map_line_q && next_y_i != 0 && 32'(next_y_i) != BOTTOM;
        player_line_q <= on_mark(MARK_BITS'(next_y_i), marks_i[MARK_BITS+:MARK_BITS], SIZE);
        heading_line_q <= on_mark(MARK_BITS'(next_y_i), marks_i[0+:MARK_BITS], HEADING_SIZE);
        place_x_q <= FIRST_X;
        place_z_q <= next_y_i == 16'(TOP) ? FIRST_Z : place_z_q + MAP_STEP_Y;
        {on_map_q, on_player_q, on_heading_q, shown_o, type_o} <= 0;
      end else begin
        on_map_q <= 0;
        if (on_map_q ? 32'(x_i) != RIGHT : map_line_q && x_i == 16'(LEFT)) begin
          place_x_q <= place_x_q + MAP_STEP_X;
          {on_map_q, u_q} <= {1'b1, place_x_q[23:16]};
          on_grid_q <= (MAP_RULED[0] && 32'(place_x_q[23:0]) < MAP_STEP_X)
                    || (MAP_RULED[1] && 32'(place_z_q[23:0]) < MAP_STEP_Y);
        end
        if (player_line_q) on_player_q <= on_mark(MARK_BITS'(x_i), marks_i[3*MARK_BITS+:MARK_BITS], SIZE);
        if (heading_line_q) on_heading_q <= on_mark(MARK_BITS'(x_i), marks_i[2*MARK_BITS+:MARK_BITS], HEADING_SIZE);

        if (on_player_q || on_heading_q) {shown_o, type_o, ink_o} <= {1'b1, TYPE_BITS'(0), 1'b1, !on_player_q};
        else if (!on_map_q) shown_o <= 0;
        else {shown_o, type_o, ink_o, u_o, v_o} <= {1'b1, on_grid_q ? TYPE_BITS'(0) : type_i, 1'b0, on_grid_q, u_q, place_z_q[23:16]};
      end
    end
endmodule
