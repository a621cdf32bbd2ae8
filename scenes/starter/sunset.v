// A sunset over the sea, in VGA: 640x480 at 60 Hz from a 25.175 MHz clock.
module sunset (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       night,
    output reg        hsync,
    output reg        vsync,
    output reg  [3:0] red,
    output reg  [3:0] green,
    output reg  [3:0] blue
);
  localparam [9:0] HORIZON = 320, SUN_X = 320, SUN_Y = 250;
  localparam [19:0] SUN_RADIUS = 110;

  // Reset goes to just before the vsync pulse, so that a simulation soon has its first frame.
  reg [9:0] x, y;
  always @(posedge clk)
    if (!rst_n) begin
      x <= 0;
      y <= 489;
    end else begin
      x <= x == 799 ? 0 : x + 1;
      if (x == 799) y <= y == 524 ? 0 : y + 1;
    end

  wire [9:0] dx = x < SUN_X ? SUN_X - x : x - SUN_X;
  wire [9:0] dy = y < SUN_Y ? SUN_Y - y : y - SUN_Y;
  wire [9:0] depth = y - HORIZON;
  wire [3:0] band = y[8:5];
  wire in_sun = dx * dx + dy * dy < SUN_RADIUS * SUN_RADIUS && (y < SUN_Y || y[3:2] != 0);
  wire in_glitter = y[2:1] == 0 && dx + (depth >> 1) < (y[3] ? 100 : 120);

  always @(posedge clk) begin
    hsync <= !(x >= 656 && x < 752);
    vsync <= !(y >= 490 && y < 492);
    if (x >= 640 || y >= 480) {red, green, blue} <= 12'h000;
    else if (y >= HORIZON) {red, green, blue} <= in_glitter ? 12'hfa5 : {8'h11, 4'd15 - band};
    else if (in_sun) {red, green, blue} <= night ? 12'hdde : {4'hf, 4'd2 - band, 4'h4};
    else {red, green, blue} <= night ? 12'h013 : {4'd3 + band, band >> 1, 4'h6};
  end
endmodule
