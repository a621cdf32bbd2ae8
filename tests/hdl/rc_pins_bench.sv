// Holds every video pin of rc_raycast, with its default timing, to the 640x480 standard for one whole frame.
module rc_pins_bench #(
  parameter integer COLORS = 64
);
  logic clk = 0, rst = 1;
  integer clocks = 0, wrong = 0, x = 0, y = 0;
  wire hsync, vsync, enable, overrun;
  wire [15:0] screen_x, screen_y;
  wire [23:0] rgb;

  rc_raycast #(.COLORS(COLORS)) core (
    .clk_i(clk), .rst_i(rst), .forward_i(1'b0), .back_i(1'b0), .left_i(1'b0), .right_i(1'b0), .load_i(1'b0),
    .x_i(0), .z_i(0), .yaw_i(0), .eye_drop_i(16'd0), .first_row_i(24'd0), .half_view_i(0), .row_scale_i(0),
    .row_shift_i(6'd0), .near_i(0), .far_i(0),
    .hsync_o(hsync), .vsync_o(vsync), .enable_o(enable), .screen_x_o(screen_x), .screen_y_o(screen_y),
    .red_o(rgb[23:16]), .green_o(rgb[15:8]), .blue_o(rgb[7:0]), .overrun_o(overrun));

  initial forever #1 clk = !clk;

  wire visible = x < 640 && y < 480;
  wire timed = {enable, hsync, vsync, overrun} === {visible, x < 656 || x >= 752, y < 490 || y >= 492, 1'b0};
  wire placed = visible ? {screen_x, screen_y} === {x[15:0], y[15:0]} : rgb === 0;

  always @(posedge clk) begin
    rst <= 0;
    if (clocks > 0 || enable === 1) begin
      clocks <= clocks + 1;
      x <= x == 799 ? 0 : x + 1;
      if (x == 799) y <= y == 524 ? 0 : y + 1;
      if (!(timed && placed)) wrong <= wrong + 1;
      if (clocks > 0 && x == 0 && y == 0) begin
        $display("%0d clocks, %0d wrong", clocks, wrong + 32'(!timed));
        $finish;
      end
    end
  end
endmodule
