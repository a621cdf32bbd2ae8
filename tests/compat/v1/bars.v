// 16x8 pixels in 24x12 clocks, with colour a clock late.
module bars #(parameter BLUE = 0) (input wire clk, rst_n, input wire [1:0] mode, output reg [5:0] rgb, output wire hs, vs);
  reg [4:0] x, y;
  always @(posedge clk) begin
    x <= !rst_n || x == 23 ? 5'd0 : x + 5'd1;
    if (!rst_n || x == 23) y <= !rst_n || y == 11 ? 5'd0 : y + 5'd1;
    rgb <= x < 16 && y < 8 ? {x[2:1] ^ mode, y[1:0], x[3] ? BLUE[1:0] : 2'd0} : 6'd0;
  end
  assign hs = !(x >= 18 && x < 21), vs = y != 9;
endmodule
