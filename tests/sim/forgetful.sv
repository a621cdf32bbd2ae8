// An 8x6 raster, and a stream of the same size. `fault` picks what reset forgets.
module forgetful (input clk, rst, input [3:0] fault, output [7:0] r, g, b, output hs, vs, de,
                  input ready, output reg valid, output reg [7:0] data);
  localparam REGISTER = 1, MEMORY = 2, EXPLICIT_X = 3, PHASE = 4, PORCH = 5, HANG = 6, ASSERTION = 7, INNER = 8, STREAM = 9;
  reg [4:0] x, y;
  reg [7:0] tint, harmless, words[4], given = 3;
  reg [1:0] mode;
  wire [15:0] deep;
  wire last_x = x >= (fault == PORCH && mode != 0 ? 18 : 17);
  always @(posedge clk) begin
    x <= last_x ? 0 : x + 1;
    if (last_x) y <= y >= 13 ? 0 : y + 1;
    if (rst && fault != PHASE || fault == HANG && mode != 0) {x, y} <= 0;
    if (rst && fault != REGISTER) tint <= 0;
    if (rst) words[0] <= 0;
    if (rst && fault == 0) mode <= 0;
    harmless <= harmless + 1;
    if (fault == ASSERTION && !rst || fault == 0) assert (mode == 0) else $error("no such mode");
  end
  genvar i;
  for (i = 0; i < 2; i = i + 1) begin : lane
    forgetful_part part (.clk, .rst(rst && (fault != INNER || i == 0)), .q(deep[8*i+:8]));
  end
  assign de = x < 8 && y < 6, hs = !(x >= 10 && x < 14), vs = !(y >= 8 && y < 11);
  assign r = de ? x : 0, g = de ? y : 0;
  assign b = !de ? 0 : x != 2 ? given : fault == EXPLICIT_X ? 'x : given + tint + words[fault == MEMORY] + deep[7:0] + deep[15:8];

  // With `valid` high from the start, a word too many comes first.
  always @(posedge clk)
    if (rst) begin
      data <= 0;
      if (fault != STREAM) valid <= 0;
    end else if (!valid || ready) begin
      valid <= 1;
      data <= data + 1;
    end
endmodule

module forgetful_part (input clk, rst, output [7:0] q);
  /*verilator no_inline_module*/
  reg [99:0] wide;
  always @(posedge clk) if (rst) wide <= 0;
  assign q = wide[99:92];
endmodule
