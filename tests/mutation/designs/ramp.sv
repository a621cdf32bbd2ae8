// Ramps in 10 bits a channel, framed by enable alone. Much of blue is in the bits that 8 would lose.
module ramp (
  input  logic       clk, rst,
  output logic [9:0] red, green, blue,
  output logic       enable
);
  `include "ramp.vh"
  logic [4:0] x, y;
  logic [3:0] frame;
  logic [1:0] dither;
  raster #(WIDTH + H_BLANK, HEIGHT + V_BLANK) raster (.*);

  always @(posedge clk)
    if (rst) begin
      dither <= 1;
    end else begin
      dither <= enable ? dither + 1 : dither;
    end

  assign red = x * STEP + frame;
  assign green = BASE - y * 4;
  assign blue = BASE | (dither ^ frame & 3);
  assign enable = x < WIDTH && y < HEIGHT;
endmodule
