`default_nettype none

// Holds the player. On start_i it takes a new position, or turns by the keys and moves along x and then z,
// leaving out a move that would enter a wall or a shut door. Then it places the player's markers on the map.
// C twins: rc_player_step() and rc_map_place_markers().
module rc_raycast_player #(
  parameter integer LEVEL_WIDTH = 16,
  parameter integer LEVEL_DEPTH = 16,
  parameter WRAP = 0,
  parameter [31:0] STRIDE_X = 1 << 19, parameter [31:0] STRIDE_Z = 1 << 19,
  parameter [31:0] TURN = 34178264,
  parameter integer MAP_X = 0, parameter integer MAP_Y = 0,
  parameter [31:0] PIXELS_PER_CELL_X = 8 << 16, parameter [31:0] PIXELS_PER_CELL_Y = 8 << 16,
  parameter integer PLAYER_SIZE = 5,
  parameter integer MARKER_BITS = 12
) (
  input  wire                    clk_i,
  input  wire                    rst_i,
  input  wire                    start_i,
  input  wire                    forward_i, back_i, left_i, right_i,
  input  wire                    load_i,      // take the three below instead
  input  wire  [31:0]            x_i, z_i, yaw_i,
  output wire                    busy_o,
  output wire                    done_o,
  output logic [31:0]            x_o, z_o, yaw_o,
  // The top left pixels of the two markers.
  output logic [MARKER_BITS-1:0] player_x_o, player_y_o,
  output logic [MARKER_BITS-1:0] heading_x_o, heading_y_o,
  // rc_math
  output logic [rc_op::BITS-1:0] command_o,
  input  wire                    done_i,
  input  wire  [31:0]            result_i,
  input  wire                    negative_i,
  // The level: what is in a cell comes a clock later.
  output wire  [7:0]             probe_x_o, probe_z_o,
  input  wire                    wall_i,
  input  wire                    shut_i       // a door that is less than half open
);
  localparam integer HALVES_BITS = MARKER_BITS + 1;
  localparam [HALVES_BITS-1:0] SIZE = HALVES_BITS'(PLAYER_SIZE), HEADING_SIZE = HALVES_BITS'((PLAYER_SIZE + 1) / 2);

  typedef enum logic [2:0] {IDLE, TURNED, HEADING, STRIDE, PROBE, MOVE, CENTER, AHEAD} state_t;
  state_t state_q;
  logic on_z_q;  // the states from TURNED on run for x, then for z
  logic walks_q, backwards_q;
  logic [24:0] heading_q;
  logic heading_negative_q;
  logic [33:0] moved_q;  // signed
  logic [HALVES_BITS-1:0] center_q;  // in half pixels, so that markers of odd and even size are both centred

  wire [31:0] position = on_z_q ? z_o : x_o;
  wire [8:0] cells = 9'(on_z_q ? LEVEL_DEPTH : LEVEL_WIDTH);
  wire decreases = heading_negative_q != backwards_q;
  wire below = moved_q[33], beyond = !below && moved_q[32:24] >= cells;
  wire [31:0] wrapped = {below ? cells[7:0] - 8'd1 : beyond ? 8'd0 : moved_q[31:24], moved_q[23:0]};
  // A door that closes on the player does not hold it.
  wire meets_door = shut_i && wrapped[31:24] != position[31:24];
  wire moves = state_q == MOVE && walks_q && !wall_i && !meets_door && (WRAP != 0 || !(below || beyond));
  wire [HALVES_BITS-1:0] halves = result_i[HALVES_BITS-1:0];

  function automatic [MARKER_BITS-1:0] corner(input [HALVES_BITS-1:0] edge_in_halves);
    corner = MARKER_BITS'(on_z_q ? MAP_Y : MAP_X) + MARKER_BITS'(edge_in_halves >> 1);
  endfunction

  assign probe_x_o = on_z_q ? x_o[31:24] : wrapped[31:24];
  assign probe_z_o = on_z_q ? wrapped[31:24] : z_o[31:24];
  assign busy_o = state_q != IDLE;
  assign done_o = state_q == AHEAD && done_i && on_z_q;
  wire active = start_i || busy_o || rst_i;

  task automatic ask(input [rc_op::BITS-1:0] command, input state_t next_state);
    command_o <= command;
    state_q <= next_state;
  endtask

  always_ff @(posedge clk_i)
    if (active) begin
      command_o <= 0;
      case (state_q)
        IDLE: begin
          walks_q <= !load_i && forward_i != back_i;
          backwards_q <= back_i;
          if (load_i) begin
            x_o <= x_i;
            z_o <= z_i;
            yaw_o <= yaw_i;
          end else if (left_i != right_i) begin
            yaw_o <= yaw_o + (right_i ? TURN : -TURN);
          end
          on_z_q <= 0;
          state_q <= TURNED;
        end
        TURNED: ask(on_z_q ? rc_op::sine(yaw_o) : rc_op::cosine(yaw_o), HEADING);
        HEADING: if (done_i) begin
          heading_q <= result_i[24:0];
          heading_negative_q <= negative_i;
          ask(rc_op::scale(32'(result_i[24:0]), on_z_q ? STRIDE_Z : STRIDE_X, 24), STRIDE);
        end
        STRIDE: if (done_i) begin
          moved_q <= 34'(position) + (34'(result_i) ^ {34{decreases}}) + 34'(decreases);
          state_q <= PROBE;
        end
        PROBE: state_q <= MOVE;
        MOVE: begin
          if (moves && on_z_q) z_o <= wrapped;
          if (moves && !on_z_q) x_o <= wrapped;
          ask(rc_op::scale((moves ? wrapped : position) >> 8, on_z_q ? PIXELS_PER_CELL_Y : PIXELS_PER_CELL_X, 31),
              CENTER);
        end
        CENTER: if (done_i) begin
          center_q <= halves;
          ask(rc_op::scale(32'(heading_q), 32'(PLAYER_SIZE), 23), AHEAD);
        end
        default: if (done_i) begin
          // Each result enters at y, and the second moves the first on to x.
          player_y_o <= corner(center_q - SIZE);
          heading_y_o <= corner(center_q + (heading_negative_q ? -halves : halves) - HEADING_SIZE);
          player_x_o <= player_y_o;
          heading_x_o <= heading_y_o;
          on_z_q <= 1;
          if (on_z_q) state_q <= IDLE;
          else state_q <= TURNED;
        end
      endcase
      if (rst_i) ask(0, IDLE);
    end

`ifndef SYNTHESIS
  initial
    assert (STRIDE_X <= 1 << 24 && STRIDE_Z <= 1 << 24)
    else $fatal(1, "%m: a stride is longer than a cell");

  wire starts = start_i && !rst_i;
  always @(posedge clk_i) if (starts) assert (!busy_o) else $error("%m: a start while busy");
`endif
endmodule

`default_nettype wire
