// Tiles from a palette file, framed by enable and positive syncs. The error pin guards a budget of pixels.
module tiles (
  input  logic       clk, rst,
  output logic [3:0] red, green, blue,
  output logic       hsync, vsync, enable, error
);
  `include "tiles.vh"
  logic [4:0] x, y;
  logic [3:0] frame;
  logic [7:0] drawn;
  logic [11:0] palette[0:7];
  logic [11:0] colour;
  logic visible, in_hsync, in_vsync;
  raster #(WIDTH + H_FRONT + H_SYNC + H_BACK, HEIGHT + V_FRONT + V_SYNC + V_BACK) raster (.*);
  initial $readmemh("palette.hex", palette);

  always @(posedge clk) colour <= palette[(x / 2 + y + frame) % COLOURS];
  always @(posedge clk) visible <= !rst && x < WIDTH && y < HEIGHT;
  always @(posedge clk) in_hsync <= x >= WIDTH + H_FRONT && x < WIDTH + H_FRONT + H_SYNC;
  always @(posedge clk) in_vsync <= y >= HEIGHT + V_FRONT && y < HEIGHT + V_FRONT + V_SYNC;

  always @(posedge clk)
    if (rst) begin
      drawn <= 0;
    end else begin
      drawn <= in_vsync ? 0 : drawn + visible;
    end

  assign red = colour >> 8;
  assign green = colour >> 4;
  assign blue = colour;
  assign hsync = in_hsync;
  assign vsync = in_vsync;
  assign enable = visible;
  assign error = drawn > WIDTH * HEIGHT + SPARE;
endmodule
