`default_nettype none

// The ray {z, y, x} of each pixel in turn, from the two offset ROMs. It is there three clocks after start_i or
// step_i, and stays. C twin: rc_primary_ray().
module rc_trace_ray #(
  parameter integer PICTURE_WIDTH = 320, parameter integer PICTURE_HEIGHT = 240,
  parameter integer WINDOW_X = 0, parameter integer WINDOW_Y = 0,
  parameter integer COLUMNS = 320, parameter integer ROWS = 240,  // of the window
  parameter integer X_BITS = 9, parameter integer Y_BITS = 8,
  parameter integer OFFSET_BITS = 10,
  parameter integer RAY_BITS = 28,
  parameter MEMORY_FOLDER = "./"
) (
  input  wire                   clk_i,
  input  wire                   start_i,  // go to the first pixel
  input  wire                   step_i,   // go to the next
  input  wire  [4:0]            spread_i,
  input  wire  [24:0]           focal_i,
  output logic [3*RAY_BITS-1:0] ray_o
);
  localparam integer COLUMN_BITS = PICTURE_WIDTH > 1 ? $clog2(PICTURE_WIDTH) : 1;
  localparam integer ROW_BITS = PICTURE_HEIGHT > 1 ? $clog2(PICTURE_HEIGHT) : 1;

  wire [X_BITS-1:0] x;
  wire [Y_BITS-1:0] y;
  rc_trace_raster #(.COLUMNS(COLUMNS), .ROWS(ROWS), .X_BITS(X_BITS), .Y_BITS(Y_BITS)) raster (
    .clk_i, .start_i, .step_i, .x_o(x), .y_o(y));
  wire [COLUMN_BITS-1:0] column = COLUMN_BITS'(WINDOW_X) + COLUMN_BITS'(x);
  wire [ROW_BITS-1:0] row = ROW_BITS'(WINDOW_Y) + ROW_BITS'(y);

  logic counted_q, read_q;
  wire signed [OFFSET_BITS-1:0] offset_x, offset_y;
  rc_rom #(
    .FILE({MEMORY_FOLDER, "columns.hex"}), .WORDS(PICTURE_WIDTH), .BITS(OFFSET_BITS), .ADDRESS_BITS(COLUMN_BITS)
  ) columns (.clk_i, .read_i(counted_q), .address_i(column), .word_o(offset_x));
  rc_rom #(
    .FILE({MEMORY_FOLDER, "rows.hex"}), .WORDS(PICTURE_HEIGHT), .BITS(OFFSET_BITS), .ADDRESS_BITS(ROW_BITS)
  ) rows (.clk_i, .read_i(counted_q), .address_i(row), .word_o(offset_y));

  wire active = start_i || step_i || counted_q || read_q;

  always_ff @(posedge clk_i)
    if (active) begin
      counted_q <= start_i || step_i;
      read_q <= counted_q;
      if (read_q) ray_o <= {RAY_BITS'(focal_i), RAY_BITS'(offset_y) << spread_i, RAY_BITS'(offset_x) << spread_i};
    end
endmodule

`default_nettype wire
