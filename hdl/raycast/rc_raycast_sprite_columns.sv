`default_nettype none

// For one column, finds which sprites cover it, with which texel columns, and how many are in front of its wall.
// A state is named for the result that it waits for.
// C twins: rc_column_tangents() and draw_sprite() in sprite_drawing.c.
module rc_raycast_sprite_columns #(
  parameter integer SPRITES = 16,
  parameter integer SLOT_BITS = 4,
  parameter integer U_BITS = 5,
  parameter ANGULAR = 0
) (
  input  wire                       clk_i,
  input  wire                       rst_i,
  // From rc_raycast_projection.
  input  wire                       write_i,
  input  wire  [SLOT_BITS-1:0]      slot_i,
  input  wire  [31:0]               depth_i,
  input  wire  [34:0]               left_edge_i,
  input  wire  [31:0]               width_i,        // 0 for a sprite that is out of view
  input  wire  [31:0]               per_width_i,
  input  wire  [5:0]                width_shift_i,
  input  wire  [U_BITS:0]           texels_i,       // across its picture
  // The column, which stays until done_o.
  input  wire                       start_i,
  input  wire  [31:0]               screen_x_i,     // Q2.30, signed
  input  wire  [31:0]               half_view_i,
  input  wire  [31:0]               fisheye_i,      // angular: the secant of its angle
  input  wire                       wall_i,
  input  wire  [31:0]               wall_depth_i,
  // rc_math
  output logic [rc_op::BITS-1:0]    command_o,
  input  wire                       done_i,
  input  wire  [31:0]               result_i,
  // By slot, with done_o.
  output wire                       done_o,
  output logic [SPRITES-1:0]        covers_o,
  output logic [SPRITES*U_BITS-1:0] us_o,
  output logic [SLOT_BITS:0]        in_front_o
);
  typedef enum logic [3:0] {
    IDLE, ANGLE, SINE, TANGENT, ASIDE, ALONG, TEXEL,
    // These wait for nothing.
    SPRITE, COVER, DONE
  } state_t;

  state_t state_q;
  logic [SLOT_BITS-1:0] slot_q;
  logic [30:0] tangent_q;  // Q7.24, the magnitude
  logic [35:0] offset_q;   // signed Q.16 units from the sprite's left edge

  wire [31:0] depth, width, per_width;
  wire [34:0] left_edge;
  wire [5:0] width_shift;
  wire [U_BITS:0] texels;
  logic [3*32+35+6+U_BITS:0] slots[0:SPRITES-1];
  assign {depth, left_edge, width, per_width, width_shift, texels} = slots[slot_q];
  always_ff @(posedge clk_i)
    if (write_i) slots[slot_i] <= {depth_i, left_edge_i, width_i, per_width_i, width_shift_i, texels_i};

  wire on_left = screen_x_i[31];
  wire [31:0] from_middle = on_left ? -screen_x_i : screen_x_i;

  assign done_o = state_q == DONE;
  wire active = start_i || state_q != IDLE || rst_i;

  task automatic ask(input [rc_op::BITS-1:0] command, input state_t next_state);
    command_o <= command;
    state_q <= next_state;
  endtask

  task automatic finish_sprite(input covers, input [U_BITS-1:0] u);
    covers_o <= SPRITES'({covers, covers_o} >> 1);
    us_o <= (SPRITES * U_BITS)'({u, us_o} >> U_BITS);
    if (!wall_i || depth < wall_depth_i) in_front_o <= in_front_o + 1'b1;
    if (32'(slot_q) == SPRITES - 1) state_q <= DONE;
    else begin
      slot_q <= slot_q + 1'b1;
      state_q <= SPRITE;
    end
  endtask

  always_ff @(posedge clk_i)
    if (active) begin
      command_o <= 0;
      case (state_q)
        IDLE: begin
          {slot_q, in_front_o} <= 0;
          if (ANGULAR != 0) ask(rc_op::scale(from_middle, half_view_i, 30), ANGLE);
          else ask(rc_op::scale(from_middle, half_view_i, 30), TANGENT);
        end
        ANGLE: if (done_i && ANGULAR != 0) ask(rc_op::sine(result_i), SINE);
        SINE: if (done_i && ANGULAR != 0) ask(rc_op::scale(result_i, fisheye_i, 16), TANGENT);
        TANGENT: if (done_i) begin
          tangent_q <= result_i[31] ? '1 : result_i[30:0];
          state_q <= SPRITE;
        end
        SPRITE: ask(rc_op::scale(32'(tangent_q), depth, 24), ASIDE);
        ASIDE: if (done_i) begin
          offset_q <= (on_left ? 36'd0 - 36'(result_i) : 36'(result_i)) - {left_edge[34], left_edge};
          state_q <= COVER;
        end
        COVER:
          if (offset_q < 36'(width)) ask(rc_op::scale(offset_q[31:0], per_width, width_shift), ALONG);
          else finish_sprite(0, 0);
        // Twice the product, over 2, is not rounded: a texel is found by flooring.
        ALONG:
          if (done_i) ask(rc_op::scale(result_i[31:16] != 0 ? 32'hffff : result_i, 32'({texels, 1'b0}), 1), TEXEL);
        TEXEL: if (done_i) finish_sprite(1, result_i[16+:U_BITS]);
        default: state_q <= IDLE;
      endcase
      if (rst_i) ask(0, IDLE);
    end

`ifndef SYNTHESIS
  wire starts = start_i && !rst_i;
  always @(posedge clk_i) if (starts) assert (state_q == IDLE) else $error("%m: a start while busy");
`endif
endmodule

`default_nettype wire
