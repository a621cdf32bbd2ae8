// rc_raycast for a chip with 39 pins. The pose port's x, z and yaw are shifted in, highest bit first; its eye
// height and lens stay those of start.hex.
module rc_raycast_board (
  input  wire       clk_i,
  input  wire       rst_i,
  input  wire [3:0] keys_i,         // {right, left, back, forward}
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
  logic [269:0] start_pose[0:0];
  initial $readmemh("start.hex", start_pose);

  logic [95:0] place_q;
  always_ff @(posedge clk_i) if (pose_shift_i) place_q <= {place_q[94:0], pose_bit_i};

  wire [269:0] pose = {place_q, start_pose[0][173:0]};
  wire [15:0] unused_x, unused_y;

  // The synthesis script sets the parameters on rc_raycast itself.
  rc_raycast core (
    .clk_i, .rst_i, .forward_i(keys_i[0]), .back_i(keys_i[1]), .left_i(keys_i[2]), .right_i(keys_i[3]), .load_i,
    .x_i(pose[269:238]), .z_i(pose[237:206]), .yaw_i(pose[205:174]), .eye_drop_i(pose[173:158]),
    .first_row_i(pose[157:134]), .half_view_i(pose[133:102]), .row_scale_i(pose[101:70]),
    .row_shift_i(pose[69:64]), .near_i(pose[63:32]), .far_i(pose[31:0]),
    .hsync_o, .vsync_o, .enable_o, .screen_x_o(unused_x), .screen_y_o(unused_y),
    .red_o, .green_o, .blue_o, .overrun_o);
endmodule
