// Moving bars, framed by negative syncs alone, with two assertions.
module bars (
  input  logic       clk, rst,
  output logic [1:0] red,
  output logic [2:0] green,
  output logic [3:0] blue,
  output logic       hsync, vsync
);
  `include "bars.vh"
  logic [4:0] x, y;
  logic [3:0] frame, offset;
  raster #(WIDTH + H_FRONT + H_SYNC + H_BACK, HEIGHT + V_FRONT + V_SYNC + V_BACK) raster (.*);

  wire visible = x < WIDTH && y < HEIGHT;
  always @(posedge clk) offset <= frame * SPEED;
  assign red = visible ? x + frame : 0;
  assign green = visible ? y ^ x : 0;
  assign blue = visible && x > 0 ? offset + y : visible ? BORDER : 0;
  assign hsync = !(x >= WIDTH + H_FRONT && x < WIDTH + H_FRONT + H_SYNC);
  assign vsync = !(y >= HEIGHT + V_FRONT && y < HEIGHT + V_FRONT + V_SYNC);

  always @(posedge clk) assert (rst || hsync || blue == 0) else $error("colour during hsync");
  always @(posedge clk) assert (rst || frame < LAST_FRAME);
endmodule
