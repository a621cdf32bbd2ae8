// A design of each kind that a bench can capture. Every picture is 8x6.

// Inverts two pixels a beat, one clock later.
module filter (input clk, rst, input [47:0] in, input in_valid, in_first, in_last, out_ready,
               output in_ready, output reg [47:0] out, output reg out_valid, out_first, out_last);
  assign in_ready = out_ready || !out_valid;
  always @(posedge clk)
    if (rst) out_valid <= 0;
    else if (in_ready) {out, out_valid, out_first, out_last} <= {~in, in_valid, in_first, in_last};
endmodule

// Passes a camera's 12-bit pixels on, after one beat of its own.
module camera (input clk, rst, href, hsync, vsync, input [11:0] raw, output valid, output [11:0] level);
  reg was_vsync;
  always @(posedge clk) was_vsync <= !rst && vsync;
  assign valid = href || vsync && !was_vsync, level = raw;
endmodule

// Draws a diagonal, in the colour that `ink` has at each clock.
module painter (input clk, rst, rst_n, input [1:0] ink, output write, done, output [2:0] x, y, output [5:0] address,
                output [1:0] index);
  reg [2:0] step;
  always @(posedge clk) step <= rst || !rst_n ? 0 : step + 1;
  assign write = step < 6, done = step == 7, x = step + 1, y = step, address = 9 * step + 1, index = ink;
  always @(posedge clk) if (step == 2) $error("ignored by the bench");
endmodule

// Sends RGB565 over SPI to a window that starts at column 2 and row 1.
module panel (input clk, rst, output sck, dc, mosi, cs_n, done);
  localparam [8*13-1:0] SETUP = 104'h3a55_2a00020009_2b00010006_2c;
  reg [10:0] count;
  wire [6:0] sent = count[10:4];
  wire [7:0] data = sent < 13 ? SETUP[8*(12-sent)+:8] : sent * 5;
  always @(posedge clk) count <= rst ? 0 : count + !done;
  assign sck = count[0], mosi = data[~count[3:1]], dc = !(sent == 0 || sent == 2 || sent == 7 || sent == 12);
  assign done = sent == 13 + 96, cs_n = done;
endmodule

module raster (input clk, rst, step, output reg [4:0] x, y, output de, hs, vs);
  always @(posedge clk)
    if (rst) {x, y} <= {5'd0, 5'd6};
    else if (step) {x, y} <= x < 23 ? {x + 5'd1, y} : {5'd0, y < 9 ? y + 5'd1 : 5'd0};
  assign de = x < 8 && y < 6, hs = x == 12, vs = y == 7;
endmodule

// Its pixel clock comes from a vendor's PLL, and a pixel takes two of those clocks.
module board (input clk_in, rst);
  wire clk;
  reg step;
  VENDOR_PLL pll (.in(clk_in), .out(clk));
  always @(posedge clk) step <= !rst && !step;
  raster raster (.clk(clk), .rst(rst), .step(step));
endmodule

// The symbols of 0x10 and 0xef have no disparity, so they need no encoder.
module dvi (input clk, rst, output [9:0] blue, green, red);
  localparam [9:0] DARK = 10'b0111110000, LIGHT = 10'b1011110000;
  localparam [39:0] CONTROL = {10'b1010101011, 10'b0101010100, 10'b0010101011, 10'b1101010100};
  wire [4:0] x, y;
  wire de, hs, vs;
  raster raster (clk, rst, 1'b1, x, y, de, hs, vs);
  assign blue = !de ? CONTROL[10*{vs, hs}+:10] : x[0] ? LIGHT : DARK;
  assign green = !de ? CONTROL[9:0] : y[0] ? LIGHT : DARK, red = !de ? CONTROL[9:0] : x[2] ? LIGHT : DARK;
endmodule
