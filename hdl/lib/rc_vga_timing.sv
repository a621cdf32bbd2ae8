`default_nettype none

// Counts pixels and lines. It starts at the first line of vertical blanking.
module rc_vga_timing #(
  parameter integer WIDTH = 640, parameter integer H_FRONT = 16,
  parameter integer H_SYNC = 96, parameter integer H_BACK = 48,
  parameter integer HEIGHT = 480, parameter integer V_FRONT = 10,
  parameter integer V_SYNC = 2, parameter integer V_BACK = 33
) (
  input  wire         clk_i,
  input  wire         hold_i,      // stays at the start while high
  output logic [15:0] x_o,
  output logic [15:0] y_o,
  output logic        visible_o,
  output logic        picture_line_o,
  output logic        hsync_o,     // high in the pulse
  output logic        vsync_o,
  output logic        line_end_o   // the line's last clock
);
  localparam [15:0] LAST_PIXEL = 16'(WIDTH - 1), BEFORE_HSYNC = 16'(WIDTH + H_FRONT - 1);
  localparam [15:0] LAST_HSYNC = BEFORE_HSYNC + 16'(H_SYNC), LAST_X = LAST_HSYNC + 16'(H_BACK);
  localparam [15:0] LAST_LINE = 16'(HEIGHT - 1), BEFORE_VSYNC = 16'(HEIGHT + V_FRONT - 1);
  localparam [15:0] LAST_VSYNC = BEFORE_VSYNC + 16'(V_SYNC), LAST_Y = LAST_VSYNC + 16'(V_BACK);

  always_ff @(posedge clk_i)
    if (hold_i) begin
      x_o <= 0;
      y_o <= LAST_LINE + 1;
      {visible_o, picture_line_o, hsync_o, vsync_o, line_end_o} <= 0;
    end else if (visible_o) begin
      x_o <= x_o + 1;
      if (x_o == LAST_PIXEL) visible_o <= 0;
    end else if (!line_end_o) begin
      x_o <= x_o + 1;
      if (x_o == BEFORE_HSYNC) hsync_o <= 1;
      if (x_o == LAST_HSYNC) hsync_o <= 0;
      if (x_o == LAST_X - 1) line_end_o <= 1;
    end else begin
      x_o <= 0;
      y_o <= y_o == LAST_Y ? 0 : y_o + 1;
      line_end_o <= 0;
      {visible_o, picture_line_o} <= {2{y_o == LAST_Y || (picture_line_o && y_o != LAST_LINE)}};
      if (y_o == BEFORE_VSYNC) vsync_o <= 1;
      if (y_o == LAST_VSYNC) vsync_o <= 0;
    end

`ifndef SYNTHESIS
  initial
    assert (WIDTH + H_FRONT + H_SYNC + H_BACK <= 65536 && HEIGHT + V_FRONT + V_SYNC + V_BACK <= 65536)
    else $fatal(1, "%m: the timing overflows the counters");
`endif
endmodule

`default_nettype wire
