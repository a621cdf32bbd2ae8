`default_nettype none

// The VGA controller: asks for each pixel, shows it ZOOM times across and down, and widens it to 10 bits a channel.
module rc_trace_vga #(
  parameter integer WIDTH = 640, parameter integer H_FRONT = 16,
  parameter integer H_SYNC = 96, parameter integer H_BACK = 48,
  parameter integer HEIGHT = 480, parameter integer V_FRONT = 10,
  parameter integer V_SYNC = 2, parameter integer V_BACK = 33,
  parameter integer SYNC_LEVEL = 0,
  parameter integer ZOOM = 2,
  parameter integer X_BITS = 9, parameter integer Y_BITS = 8,
  parameter integer COLOR_BITS = 4
) (
  input  wire                      clk_i,
  input  wire                      rst_i,
  input  wire                      black_i,
  output wire                      opens_o,   // the clock before a picture's first pixel
  output wire                      closes_o,  // the last clock of its last line
  output wire                      read_o,
  output wire  [X_BITS+Y_BITS-1:0] place_o,
  input  wire  [3*COLOR_BITS-1:0]  color_i,   // SRAM_LATENCY clocks after read_o
  output logic                     hsync_o,
  output logic                     vsync_o,
  output logic                     enable_o,
  output logic [9:0]               red_o,
  output logic [9:0]               green_o,
  output logic [9:0]               blue_o
);
  localparam [15:0] LAST_LINE = 16'(HEIGHT - 1), LAST_Y = 16'(HEIGHT + V_FRONT + V_SYNC + V_BACK - 1);
  localparam [0:0] PULSE = SYNC_LEVEL != 0;

  wire [15:0] x, y;
  wire visible, unused_picture_line, hsync, vsync, line_end;
  rc_vga_timing #(
    .WIDTH(WIDTH), .H_FRONT(H_FRONT), .H_SYNC(H_SYNC), .H_BACK(H_BACK),
    .HEIGHT(HEIGHT), .V_FRONT(V_FRONT), .V_SYNC(V_SYNC), .V_BACK(V_BACK)
  ) timing (
    .clk_i, .hold_i(rst_i), .x_o(x), .y_o(y), .visible_o(visible), .picture_line_o(unused_picture_line),
    .hsync_o(hsync), .vsync_o(vsync), .line_end_o(line_end));
  wire unused = ^x;

  assign opens_o = line_end && y == LAST_Y;
  assign closes_o = line_end && y == LAST_LINE;
  assign read_o = visible && (ZOOM == 1 || !x[0]);
  assign place_o = {x[ZOOM-1+:X_BITS], y[ZOOM-1+:Y_BITS]};

  // The low bits are ones, so that the brightest value is full scale; but black stays black.
  wire [9:0] levels[0:2];
  for (genvar i = 0; i < 3; i++) begin : channel
    wire [COLOR_BITS-1:0] value = color_i[COLOR_BITS*i+:COLOR_BITS];
    assign levels[i] = {value, {10 - COLOR_BITS{value != 0}}};
  end

  wire late_hsync, late_vsync, late_visible;
  rc_delay #(.BITS(3), .STAGES(rc_trace_pkg::SRAM_LATENCY)) beside_read (
    .clk_i, .rst_i, .run_i(1'b1), .value_i({hsync, vsync, visible}), .value_o({late_hsync, late_vsync, late_visible}));

  wire [3*10-1:0] rgb = late_visible && !black_i ? {levels[2], levels[1], levels[0]} : 0;

  always_ff @(posedge clk_i) begin
    hsync_o <= late_hsync == PULSE;
    vsync_o <= late_vsync == PULSE;
    enable_o <= late_visible;
    {red_o, green_o, blue_o} <= rgb;
  end
endmodule

`default_nettype wire
