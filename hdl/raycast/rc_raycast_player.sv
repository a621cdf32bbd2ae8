// Holds the player. On start_i it takes a new place, or turns by the keys and moves along x and then z,
// leaving out a move that would enter a wall. Then it finds the player's marks on the map.
// C twins: rc_player_step() and rc_map_place_marks().
module rc_raycast_player #(
  parameter integer LEVEL_WIDTH = 16,
  parameter integer LEVEL_DEPTH = 16,
  parameter WRAP = 0,
  parameter [31:0] STRIDE_X = 1 << 19, parameter [31:0] STRIDE_Z = 1 << 19,
  parameter [31:0] TURN = 34178264,
  parameter integer MAP_X = 0, parameter integer MAP_Y = 0,
  parameter [31:0] MAP_PIXELS_X = 8 << 16, parameter [31:0] MAP_PIXELS_Y = 8 << 16,
  parameter integer PLAYER_SIZE = 5,
  parameter integer MARK_BITS = 12
) (
  input  wire                    clk_i,
  input  wire                    rst_i,
  input  wire                    start_i,
  input  wire  [3:0]             keys_i,     // {right, left, back, forward}
  input  wire                    load_i,     // take place_i instead
  input  wire  [95:0]            place_i,    // {x, z, yaw}
  output wire                    busy_o,
  output wire                    done_o,
  output logic [31:0]            x_o,
  output logic [31:0]            z_o,
  output logic [31:0]            yaw_o,
  output logic [4*MARK_BITS-1:0] marks_o,    // top left pixels: {player x, heading x, player y, heading y}
  // rc_math
  output logic [rc_op::BITS-1:0] command_o,
  input  wire                    done_i,
  input  wire  [31:0]            result_i,
  input  wire                    negative_i,
  // The level: whether the cell {z, x} is a wall comes a clock later.
  output wire  [15:0]            probe_o,
  input  wire                    wall_i
);
  localparam [2:0] IDLE = 0, TURNED = 1, HEADING = 2, STRIDE = 3, PROBE = 4, MOVE = 5, CENTER = 6, AHEAD = 7;
  localparam integer HALVES_BITS = MARK_BITS + 1;
  localparam [HALVES_BITS-1:0] SIZE = HALVES_BITS'(PLAYER_SIZE), HEADING_SIZE = HALVES_BITS'((PLAYER_SIZE + 1) / 2);

  logic [2:0] state_q;
  logic on_z_q;  // the states from TURNED on run for x, then for z
  logic walks_q, backwards_q;
  logic [24:0] heading_q;
  logic heading_negative_q;
  logic [33:0] moved_q;  // signed
  logic [HALVES_BITS-1:0] center_q;  // in half pixels, so that marks of odd and even size are both centred

  wire [31:0] position = on_z_q ? z_o : x_o;
  wire [8:0] cells = 9'(on_z_q ? LEVEL_DEPTH : LEVEL_WIDTH);
  wire decreases = heading_negative_q != backwards_q;
  wire below = moved_q[33], beyond = !below && moved_q[32:24] >= cells;
  wire [31:0] wrapped = {below ? cells[7:0] - 8'd1 : beyond ? 8'd0 : moved_q[31:24], moved_q[23:0]};
  wire moves = state_q == MOVE && walks_q && !wall_i && (WRAP != 0 || !(below || beyond));
  wire [HALVES_BITS-1:0] halves = result_i[HALVES_BITS-1:0];

  function automatic [MARK_BITS-1:0] corner(input [HALVES_BITS-1:0] edge_in_halves);
    corner = MARK_BITS'(on_z_q ? MAP_Y : MAP_X) + MARK_BITS'(edge_in_halves >> 1);
  endfunction

  assign probe_o = on_z_q ? {wrapped[31:24], x_o[31:24]} : {z_o[31:24], wrapped[31:24]};
  assign busy_o = state_q != IDLE;
  assign done_o = state_q == AHEAD && done_i && on_z_q;
  wire active = start_i || busy_o || rst_i;

  always_ff @(posedge clk_i)
    if (active) begin
      command_o <= 0;
      case (state_q)
        IDLE: begin
          {walks_q, backwards_q} <= {!load_i && keys_i[0] != keys_i[1], keys_i[1]};
          if (load_i) {x_o, z_o, yaw_o} <= place_i;
          else if (keys_i[2] != keys_i[3]) yaw_o <= yaw_o + (keys_i[3] ? TURN : -TURN);
          {on_z_q, state_q} <= {1'b0, TURNED};
        end
        TURNED: {command_o, state_q} <= {on_z_q ? rc_op::sine(yaw_o) : rc_op::cosine(yaw_o), HEADING};
        HEADING: if (done_i) begin
          {heading_negative_q, heading_q} <= {negative_i, result_i[24:0]};
          {command_o, state_q} <= {rc_op::scale(32'(result_i[24:0]), on_z_q ? STRIDE_Z : STRIDE_X, 24), STRIDE};
        end
        STRIDE: if (done_i) begin
          moved_q <= 34'(position) + (34'(result_i) ^ {34{decreases}}) + 34'(decreases);
          state_q <= PROBE;
        end
        PROBE: state_q <= MOVE;
        MOVE: begin
          if (moves && on_z_q) z_o <= wrapped;
          if (moves && !on_z_q) x_o <= wrapped;
          command_o <= rc_op::scale((moves ? wrapped : position) >> 8, on_z_q ? MAP_PIXELS_Y : MAP_PIXELS_X, 31);
          state_q <= CENTER;
        end
        CENTER: if (done_i) begin
          center_q <= halves;
          {command_o, state_q} <= {rc_op::scale(32'(heading_q), 32'(PLAYER_SIZE), 23), AHEAD};
        end
        default: if (done_i) begin
          marks_o <= {marks_o[2*MARK_BITS-1:0], corner(center_q - SIZE),
                      corner(center_q + (heading_negative_q ? -halves : halves) - HEADING_SIZE)};
          {on_z_q, state_q} <= {1'b1, on_z_q ? IDLE : TURNED};
        end
      endcase
      if (rst_i) {state_q, command_o} <= 0;
    end
endmodule
