`default_nettype none

// rc_raycast_core with few enough pins to be placed. The pose, the openings and the sprites are shifted in, highest bit
// first, so that none is a constant.
module rc_raycast_core_board #(
  // As in rc_raycast_core, whose own parameters the synthesis script sets.
  parameter integer DOORS = 0,
  parameter integer SPRITES = 0
) (
  input  wire       clk_i,
  input  wire       rst_i,
  input  wire       forward_i, back_i, left_i, right_i,
  input  wire       shift_i,
  input  wire       bit_i,
  input  wire       load_i,
  input  wire       animate_i,
  output wire       hsync_o, vsync_o, enable_o,
  output wire [7:0] red_o, green_o, blue_o,
  output wire       overrun_o
);
  rc_raycast_pose_t pose;
  wire [(DOORS > 0 ? 17 * DOORS : 1) - 1:0] openings;
  wire [(SPRITES > 0 ? 224 * SPRITES : 1) - 1:0] sprites;
  localparam integer BITS = $bits(pose) + $bits(openings) + $bits(sprites);

  logic [BITS-1:0] shifted_q;
  always_ff @(posedge clk_i) if (shift_i) shifted_q <= {shifted_q[BITS-2:0], bit_i};
  assign {pose, openings, sprites} = shifted_q;

  wire [15:0] unused_x, unused_y;

  rc_raycast_core core (
    .clk_i, .rst_i, .forward_i, .back_i, .left_i, .right_i, .load_i,
    .x_i(pose.x), .z_i(pose.z), .yaw_i(pose.yaw), .eye_drop_i(pose.eye_drop), .first_row_i(pose.first_row),
    .half_view_i(pose.half_view), .row_scale_i(pose.row_scale), .row_shift_i(pose.row_shift),
    .near_i(pose.near_depth), .far_i(pose.far_depth), .animate_i, .openings_i(openings), .sprites_i(sprites),
    .hsync_o, .vsync_o, .enable_o, .screen_x_o(unused_x), .screen_y_o(unused_y),
    .red_o, .green_o, .blue_o, .overrun_o);
endmodule

`default_nettype wire
