`default_nettype none

// Projects a frame's sprites, and gives each a slot: the nearest has slot 0. A first pass finds only their depths, and
// a second the rest. A state is named for the result that it waits for. C twin: rc_project_sprites().
module rc_raycast_projection #(
  parameter integer SPRITES = 16,
  parameter integer SLOT_BITS = 4,
  parameter [31:0] UNITS_PER_CELL_X = 1 << 16, parameter [31:0] UNITS_PER_CELL_Z = 1 << 16,
  parameter ROOF = 1,
  parameter [31:0] FOG_START = 0, parameter [31:0] FOG_SCALE = 1, parameter [5:0] FOG_SHIFT = 12
) (
  input  wire                    clk_i,
  input  wire                    rst_i,
  input  wire                    start_i,
  output wire                    busy_o,
  output wire                    done_o,
  // The pose, which stays while busy_o is high; rc_raycast_core gives the formats.
  input  wire  [23:0]            eye_x_i, eye_z_i,  // Q8.16
  input  wire  [31:0]            yaw_i,
  input  wire  [15:0]            eye_drop_i,
  input  wire  [31:0]            row_scale_i,
  input  wire  [5:0]             row_shift_i,
  input  wire  [31:0]            near_i, far_i,
  // A sprite, on the same clock; rc_raycast_sprites gives the formats.
  output logic [SLOT_BITS-1:0]   index_o,
  input  wire  [31:0]            x_i, z_i, top_i, width_i, per_height_i,
  input  wire  [5:0]             height_shift_i,
  // rc_math
  output logic [rc_op::BITS-1:0] command_o,
  input  wire                    done_i,
  input  wire  [31:0]            result_i,
  input  wire                    negative_i,
  // That sprite, projected. A v is a signed Q.16 fraction of its height, from its top.
  output wire                    write_o,
  output logic [SLOT_BITS-1:0]   slot_o,
  output logic                   in_view_o,         // if not, only depth_o and left_edge_o hold
  output wire  [31:0]            depth_o,
  output logic [34:0]            left_edge_o,       // signed Q.16 units to the right of the view's axis
  output logic [31:0]            step_o,            // Q8.24 sprite heights a row
  output logic [32:0]            eye_v_o,
  output logic [16:0]            ceiling_v_o, floor_v_o,  // held to the sprite
  output logic [8:0]             weight_o           // of the fog
);
  localparam [SLOT_BITS-1:0] LAST = SLOT_BITS'(SPRITES - 1);
  localparam [16:0] ONE = 17'h1_0000;

  typedef enum logic [4:0] {
    IDLE, COSINE, SINE, UNITS_X, UNITS_Z, X_AHEAD, Z_AHEAD,
    Z_ASIDE, X_ASIDE, WALL_STEP, STEP, EYE, CEILING, FLOOR, WEIGHT,
    // These wait for nothing.
    SPRITE, KEEP, RANK, WRITE
  } state_t;

  state_t state_q;
  logic second_pass_q;
  logic [24:0] cosine_q, sine_q;
  logic cosine_negative_q, sine_negative_q;
  logic [31:0] units_x_q, units_z_q;  // from the eye
  logic x_negative_q, z_negative_q;
  logic negative_q;                   // the sign of the product that is awaited
  logic [34:0] depth_q;               // signed
  logic [SLOT_BITS-1:0] other_q;
  logic [31:0] depths[0:SPRITES-1];

  function automatic [31:0] magnitude_of(input [32:0] number);
    magnitude_of = number[32] ? -number[31:0] : number[31:0];
  endfunction

  function automatic [34:0] with_sign(input [31:0] magnitude, input negative);
    with_sign = negative ? 35'd0 - 35'(magnitude) : 35'(magnitude);
  endfunction

  function automatic [16:0] held_to_sprite(input [31:0] v, input negative);
    held_to_sprite = negative ? 17'd0 : v[31:16] != 0 ? ONE : v[16:0];
  endfunction

  wire [32:0] offset_x = {x_i[31], x_i} - 33'(eye_x_i), offset_z = {z_i[31], z_i} - 33'(eye_z_i);
  wire in_view = width_i != 0 && depth_q[34:32] == 0 && depth_o != 0 && depth_o >= near_i && depth_o <= far_i;
  // Of two at one depth, the first is in front.
  wire other_in_front = {depths[other_q], other_q} < {depth_o, index_o};

  // The level whose v is asked for next, in Q16.16 wall heights below the ceiling.
  wire [16:0] drop = state_q == STEP ? 17'(eye_drop_i) : state_q == EYE ? 17'd0 : ONE;
  wire [32:0] below_top = 33'(drop) - {top_i[31], top_i};

  assign depth_o = depth_q[31:0];
  assign busy_o = state_q != IDLE;
  assign write_o = state_q == WRITE;
  assign done_o = write_o && index_o == LAST;

  wire waits_for_nothing = state_q == SPRITE || state_q == KEEP || state_q == RANK || state_q == WRITE;
  wire advances = busy_o ? done_i || waits_for_nothing : start_i;
  wire active = start_i || busy_o || rst_i;

  task automatic ask(input [rc_op::BITS-1:0] command, input state_t next_state);
    command_o <= command;
    state_q <= next_state;
  endtask

  task automatic ask_rotated(input [31:0] units, input [24:0] factor, input negative, input state_t next_state);
    negative_q <= negative;
    ask(rc_op::scale(units, 32'(factor), 24), next_state);
  endtask

  task automatic ask_v(input state_t next_state);
    negative_q <= below_top[32];
    ask(rc_op::scale(magnitude_of(below_top), per_height_i, height_shift_i), next_state);
  endtask

  always_ff @(posedge clk_i)
    if (active) begin
      command_o <= 0;
      if (advances)
        case (state_q)
          IDLE: begin
            {index_o, second_pass_q} <= 0;
            ask(rc_op::cosine(yaw_i), COSINE);
          end
          COSINE: begin
            {cosine_negative_q, cosine_q} <= {negative_i, result_i[24:0]};
            ask(rc_op::sine(yaw_i), SINE);
          end
          SINE: begin
            {sine_negative_q, sine_q} <= {negative_i, result_i[24:0]};
            state_q <= SPRITE;
          end
          SPRITE: begin
            {x_negative_q, z_negative_q} <= {offset_x[32], offset_z[32]};
            {other_q, slot_o} <= 0;
            ask(rc_op::scale(magnitude_of(offset_x), UNITS_PER_CELL_X, 16), UNITS_X);
          end
          UNITS_X: begin
            units_x_q <= result_i;
            ask(rc_op::scale(magnitude_of(offset_z), UNITS_PER_CELL_Z, 16), UNITS_Z);
          end
          UNITS_Z: begin
            units_z_q <= result_i;
            ask_rotated(units_x_q, cosine_q, x_negative_q != cosine_negative_q, X_AHEAD);
          end
          X_AHEAD: begin
            depth_q <= with_sign(result_i, negative_q);
            ask_rotated(units_z_q, sine_q, z_negative_q != sine_negative_q, Z_AHEAD);
          end
          Z_AHEAD: begin
            depth_q <= depth_q + with_sign(result_i, negative_q);
            if (second_pass_q) state_q <= RANK;
            else state_q <= KEEP;
          end
          KEEP: begin
            depths[index_o] <= depth_o;
            index_o <= index_o == LAST ? '0 : index_o + 1'b1;
            second_pass_q <= index_o == LAST;
            state_q <= SPRITE;
          end
          RANK: begin
            if (other_in_front) slot_o <= slot_o + 1'b1;
            if (other_q != LAST) other_q <= other_q + 1'b1;
            else ask_rotated(units_z_q, cosine_q, z_negative_q != cosine_negative_q, Z_ASIDE);
          end
          Z_ASIDE: begin
            left_edge_o <= with_sign(result_i, negative_q) - 35'(width_i[31:1]);
            ask_rotated(units_x_q, sine_q, x_negative_q == sine_negative_q, X_ASIDE);
          end
          X_ASIDE: begin
            left_edge_o <= left_edge_o + with_sign(result_i, negative_q);
            in_view_o <= in_view;
            if (in_view) ask(rc_op::scale(depth_o, row_scale_i, row_shift_i), WALL_STEP);
            else state_q <= WRITE;
          end
          WALL_STEP: ask(rc_op::scale(result_i, per_height_i, height_shift_i), STEP);
          STEP: begin
            step_o <= result_i;
            ask_v(EYE);
          end
          EYE: begin
            eye_v_o <= 33'(with_sign(result_i, negative_q));
            ask_v(CEILING);
          end
          CEILING: begin
            ceiling_v_o <= ROOF != 0 ? held_to_sprite(result_i, negative_q) : 17'd0;
            ask_v(FLOOR);
          end
          FLOOR: begin
            floor_v_o <= held_to_sprite(result_i, negative_q);
            ask(rc_op::scale(rc_raycast_pkg::depth_in_fog(depth_o, FOG_START), FOG_SCALE, FOG_SHIFT), WEIGHT);
          end
          WEIGHT: begin
            weight_o <= rc_raycast_pkg::fog_weight(result_i);
            state_q <= WRITE;
          end
          default:
            if (done_o) state_q <= IDLE;
            else begin
              index_o <= index_o + 1'b1;
              state_q <= SPRITE;
            end
        endcase
      if (rst_i) ask(0, IDLE);
    end

`ifndef SYNTHESIS
  wire checks = (start_i || write_o) && !rst_i;
  always @(posedge clk_i)
    if (checks) begin
      assert (!(start_i && busy_o)) else $error("%m: a start while busy");
      if (write_o) assert (depths[index_o] == depth_o) else $error("%m: a sprite moved while it was read");
    end
`endif
endmodule

`default_nettype wire
