// Stage 1: counts triangles, then pixels, and reads the three ROMs. A pair leaves on every clock of run_i.
module rc_trace_scan #(
  parameter integer PICTURE_WIDTH = 320, parameter integer PICTURE_HEIGHT = 240,
  parameter integer WINDOW_X = 0, parameter integer WINDOW_Y = 0,
  parameter integer COLUMNS = 320, parameter integer ROWS = 240,  // of the window
  parameter integer X_BITS = 9, parameter integer Y_BITS = 8,
  parameter integer OFFSET_BITS = 10,
  parameter integer TRIANGLES = 128,
  parameter integer ROM_WORDS = 128, parameter integer ROM_BITS = 228,
  parameter MEMORY_FOLDER = "./"
) (
  input  wire                      clk_i,
  input  wire                      rst_i,
  input  wire                      run_i,
  input  wire                      start_i,
  output logic                     valid_o,
  output logic                     last_o,     // the pixel's last triangle
  output logic [X_BITS+Y_BITS-1:0] place_o,    // {x, y} in the window
  output wire  [2*OFFSET_BITS-1:0] offsets_o,  // {y, x}
  output wire  [ROM_BITS-1:0]      triangle_o
);
  localparam integer INDEX_BITS = ROM_WORDS > 1 ? $clog2(ROM_WORDS) : 1;
  localparam integer COLUMN_BITS = PICTURE_WIDTH > 1 ? $clog2(PICTURE_WIDTH) : 1;
  localparam integer ROW_BITS = PICTURE_HEIGHT > 1 ? $clog2(PICTURE_HEIGHT) : 1;
  localparam [INDEX_BITS-1:0] LAST_INDEX = INDEX_BITS'(TRIANGLES - 1);
  localparam [X_BITS-1:0] LAST_X = X_BITS'(COLUMNS - 1);
  localparam [Y_BITS-1:0] LAST_Y = Y_BITS'(ROWS - 1);

  logic busy_q;
  logic [INDEX_BITS-1:0] index_q;
  logic [X_BITS-1:0] x_q;
  logic [Y_BITS-1:0] y_q;
  wire step = run_i && busy_q;
  wire last = index_q == LAST_INDEX;

  always_ff @(posedge clk_i) begin
    if (run_i) {valid_o, last_o, place_o} <= {busy_q, busy_q && last, x_q, y_q};
    if (step) begin
      index_q <= last ? 0 : index_q + 1;
      if (last) begin
        x_q <= x_q == LAST_X ? 0 : x_q + 1;
        if (x_q == LAST_X) y_q <= y_q + 1;
        if (x_q == LAST_X && y_q == LAST_Y) busy_q <= 0;
      end
    end
    if (start_i) begin
      {index_q, x_q, y_q} <= 0;
      busy_q <= 1;
    end
    if (rst_i) {busy_q, valid_o, last_o} <= 0;
  end

  wire [COLUMN_BITS-1:0] column = COLUMN_BITS'(WINDOW_X) + COLUMN_BITS'(x_q);
  wire [ROW_BITS-1:0] row = ROW_BITS'(WINDOW_Y) + ROW_BITS'(y_q);

  rc_rom #(
    .FILE({MEMORY_FOLDER, "scene.hex"}), .WORDS(ROM_WORDS), .BITS(ROM_BITS), .ADDRESS_BITS(INDEX_BITS)
  ) scene (.clk_i, .read_i(step), .address_i(index_q), .word_o(triangle_o));
  rc_rom #(
    .FILE({MEMORY_FOLDER, "columns.hex"}), .WORDS(PICTURE_WIDTH), .BITS(OFFSET_BITS), .ADDRESS_BITS(COLUMN_BITS)
  ) columns (.clk_i, .read_i(step), .address_i(column), .word_o(offsets_o[0+:OFFSET_BITS]));
  rc_rom #(
    .FILE({MEMORY_FOLDER, "rows.hex"}), .WORDS(PICTURE_HEIGHT), .BITS(OFFSET_BITS), .ADDRESS_BITS(ROW_BITS)
  ) rows (.clk_i, .read_i(step), .address_i(row), .word_o(offsets_o[OFFSET_BITS+:OFFSET_BITS]));
endmodule
