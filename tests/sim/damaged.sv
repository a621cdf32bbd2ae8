// A 32x24 moving picture of BITS a channel, with the fault that FAULT names.
module damaged #(
  parameter BITS = 8,
  parameter [127:0] FAULT = "none"
) (
  input  logic            clk,
  input  logic            rst,
  output logic [BITS-1:0] red, green, blue,
  output logic            enable
);
  int x, y, frame;
  always @(posedge clk)
    if (rst) {x, y, frame} <= 0;
    else begin
      x <= x == 35 ? 0 : x + 1;
      if (x == 35) y <= y == 25 ? 0 : y + 1;
      if (x == 35 && y == 25) frame <= frame + 1;
    end
  assign enable = x < 32 && y < 24;

  function automatic logic [BITS-1:0] reversed(input logic [BITS-1:0] value);
    for (int i = 0; i < BITS; i++) reversed[i] = value[BITS-1-i];
  endfunction

  wire [31:0] u = FAULT == "ahead" ? x + 2 : FAULT == "mirror" ? 31 - x : x;
  wire [31:0] v = FAULT == "lower" ? y - 1 : FAULT == "upside-down" ? 23 - y : y;
  wire [31:0] t = FAULT == "early" ? frame + 1 : FAULT == "late" ? frame - 1 : frame;
  wire [BITS-1:0] r = BITS'((u * u + 11 * v) / 3), g = BITS'((u ^ v * 5) + t * (u / 4 + 1)), b = BITS'(u / 3 + v * v / 2);
  wire [3*BITS-1:0] noise = (3 * BITS)'((x * 7919 + y * 104729 + 1) * (x * 15485863 + y * 611953 + 7) >> 7);
  logic [3*BITS-1:0] color, delayed = 0;
  always @(posedge clk) delayed <= {r, g, b};

  assign color =
      FAULT == "pipeline" ? delayed :
      FAULT == "swap" ? {b, g, r} :
      FAULT == "rotate" ? {g, b, r} :
      FAULT == "reverse" ? {r, reversed(g), b} :
      FAULT == "reverse-bus" ? {reversed(b), reversed(g), reversed(r)} :
      FAULT == "stuck-low" ? {r & ~BITS'(2), g, b} :
      FAULT == "stuck-high" ? {r, g, b | BITS'(1)} :
      FAULT == "round" ? {r, g, b - BITS'(b != 0)} :
      FAULT == "noise" ? noise :
      FAULT == "block" && x / 8 == 1 && y / 4 == 2 ? {~r, g, b} :
      FAULT == "unknown" && x / 8 == 1 && y / 4 == 2 ? 'x : {r, g, b};
  assign {red, green, blue} = color;
endmodule
