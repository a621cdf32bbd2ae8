// A test card with any timing. Red shows x, green y, and blue the frame's number plus `tint`.
// Each macro in it is a fault to be reported.
module card #(
  parameter WIDTH = 8, H_FRONT = 2, H_SYNC = 3, H_BACK = 4,
  parameter HEIGHT = 6, V_FRONT = 1, V_SYNC = 2, V_BACK = 3,
  parameter [0:0] POSITIVE = 0,
  parameter CLOCKS = 1, REPEATS = 1,  // of a pixel, and of a line
  parameter DELAY = 0,                // of colour, from -2 to 2 clocks
  parameter START_Y = 0,
  parameter [0:0] BLANKS = 0,         // colour is black outside the picture
  parameter MEMORY = ""
) (
  input  logic        clk,
  input  logic        rst,
  input  logic [ 7:0] tint,
  input  logic [71:0] wide,
  output logic [24:1] rgb,
  output logic        hs, vs, blank, odd, third
);
  localparam LINES = HEIGHT * REPEATS;
  int x, y, phase;
  logic [7:0] frame;
  wire last_phase = phase == CLOCKS - 1;
  wire last_x = last_phase && x == WIDTH + H_FRONT + H_SYNC + H_BACK - 1;
  wire last_y = last_x && y == LINES + V_FRONT + V_SYNC + V_BACK - 1;

  always @(posedge clk)
    if (rst) begin
      x <= 0;
      y <= START_Y;
      phase <= 0;
`ifndef UNRESET
      frame <= 0;
`endif
    end else begin
      phase <= last_phase ? 0 : phase + 1;
      if (last_phase) x <= last_x ? 0 : x + 1;
      if (last_x) y <= last_y ? 0 : y + 1;
      if (last_y) frame <= frame + 1;
`ifdef FINISH
      if (frame == 2) $finish;
`endif
`ifdef HANG
      while (frame == 1) phase <= 0;
`endif
    end

  logic [7:0] memory[0:0];
  initial
    if (MEMORY == "") memory[0] = 0;
    else $readmemh(MEMORY, memory);

  // Clocks and lines that must not be read show other colours.
  wire [7:0] blue = frame + tint + memory[0] + 8'(&wide) + 8'(phase * 16) + 8'(y % REPEATS * 64);
  wire [23:0] color = BLANKS && (x >= WIDTH || y >= LINES) ? 0 : {8'(x), 8'(y / REPEATS), blue};
  wire [2:0] timing = {x >= WIDTH + H_FRONT && x < WIDTH + H_FRONT + H_SYNC,
                       y >= LINES + V_FRONT && y < LINES + V_FRONT + V_SYNC, x >= WIDTH || y >= LINES};
  logic [23:0] color_1, color_2;
  logic [2:0] timing_1, timing_2;
  always @(posedge clk) {color_2, color_1, timing_2, timing_1} <= {color_1, color, timing_1, timing};

  assign rgb = DELAY == 2 ? color_2 : DELAY == 1 ? color_1 : color;
  assign {hs, vs, blank} = (DELAY == -2 ? timing_2 : DELAY == -1 ? timing_1 : timing) ^ {~POSITIVE, ~POSITIVE, 1'b0};
  assign odd = frame[0];
  assign third = frame == 3;
endmodule
