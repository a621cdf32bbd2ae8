// 640x480@60 with the picture's top left corner lit, and a fault in its timing for each value of `fault`.
module unsteady (
  input  logic       clk, rst,
  input  logic [2:0] fault,
  output logic       lit, hs, vs, de
);
  int x, y, frame;
  wire last_x = x == (fault == 3 && frame == 1 && y == 500 ? 800 : 799);
  wire last_y = y == (fault == 2 && frame == 2 ? 518 : 524);
  always @(posedge clk)
    if (rst) {x, y, frame} <= {32'd0, 32'd480, 32'd0};
    else begin
      x <= last_x ? 0 : x + 1;
      if (last_x) y <= last_y ? 0 : y + 1;
      if (last_x && last_y) frame <= frame + 1;
    end
  assign de = x < 640 && y < 480, lit = x < 9 && y < 9;
  wire no_pulse = fault == 4 && frame == 2 && y == 7 || fault == 5 && frame == 2 && y > 515;
  assign hs = !(x >= 656 && x < (fault == 1 && y >= 20 && y < 420 ? 708 : 752)) || no_pulse;
  assign vs = !(y >= 490 && y < (fault == 6 && frame == 1 ? 493 : 492));
endmodule
