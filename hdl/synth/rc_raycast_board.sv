`default_nettype none

// rc_raycast for a chip with 39 pins. The pose port's x, z and yaw are shifted in, highest bit first; its eye
// height and lens stay those of start.hex.
module rc_raycast_board (
  input  wire       clk_i,
  input  wire       rst_i,
  input  wire       forward_i, back_i, left_i, right_i,
  input  wire       pose_shift_i,
  input  wire       pose_bit_i,
  input  wire       load_i,
  output wire       hsync_o,
  output wire       vsync_o,
  output wire       enable_o,
  output wire [7:0] red_o,
  output wire [7:0] green_o,
  output wire [7:0] blue_o,
  output wire       overrun_o
);
  rc_raycast_pose_t start;
  logic [$bits(start)-1:0] start_pose[0:0];
  initial $readmemh("start.hex", start_pose);
  assign start = start_pose[0];
  wire unused_start = ^{start.x, start.z, start.yaw};

  logic [31:0] x_q, z_q, yaw_q;
  always_ff @(posedge clk_i) if (pose_shift_i) {x_q, z_q, yaw_q} <= {x_q[30:0], z_q, yaw_q, pose_bit_i};

  wire [15:0] unused_x, unused_y;

  // The synthesis script sets the parameters on rc_raycast itself.
  rc_raycast core (
    .clk_i, .rst_i, .forward_i, .back_i, .left_i, .right_i, .load_i,
    .x_i(x_q), .z_i(z_q), .yaw_i(yaw_q), .eye_drop_i(start.eye_drop), .first_row_i(start.first_row),
    .half_view_i(start.half_view), .row_scale_i(start.row_scale), .row_shift_i(start.row_shift),
    .near_i(start.near_depth), .far_i(start.far_depth),
    .hsync_o, .vsync_o, .enable_o, .screen_x_o(unused_x), .screen_y_o(unused_y),
    .red_o, .green_o, .blue_o, .overrun_o);
endmodule

`default_nettype wire
