// Counts the clocks of a line, the lines of a frame, and the frames.
module raster #(parameter CLOCKS = 2, LINES = 2) (
  input  logic       clk, rst,
  output logic [4:0] x, y,
  output logic [3:0] frame
);
  wire line_ends = x == CLOCKS - 1;
  wire frame_ends = line_ends && y == LINES - 1;

  always @(posedge clk)
    if (rst) begin
      x <= 0;
      y <= 0;
      frame <= 0;
    end else begin
      x <= line_ends ? 0 : x + 1;
      if (line_ends) y <= frame_ends ? 0 : y + 1;
      if (frame_ends) frame <= frame + 1;
    end
endmodule
