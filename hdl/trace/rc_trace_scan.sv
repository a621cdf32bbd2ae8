`default_nettype none

// Counts triangles, then pixels: a pair on every clock of run_i. A pixel of fewer triangles than AXES is padded
// with clocks that have no pair.
module rc_trace_scan #(
  parameter integer COLUMNS = 320, parameter integer ROWS = 240,
  parameter integer X_BITS = 9, parameter integer Y_BITS = 8,
  parameter integer TRIANGLES = 128, parameter integer INDEX_BITS = 7
) (
  input  wire                   clk_i,
  input  wire                   rst_i,
  input  wire                   run_i,
  input  wire                   start_i,
  output wire                   valid_o,
  output logic [INDEX_BITS-1:0] index_o,
  output wire  [1:0]            step_kind_o,  // the step_t that leads to this pixel
  output wire                   last_o        // the pixel's last clock
);
  localparam integer CLOCKS = TRIANGLES > rc_trace_pkg::AXES ? TRIANGLES : rc_trace_pkg::AXES;
  localparam [INDEX_BITS-1:0] LAST_INDEX = INDEX_BITS'(CLOCKS - 1);
  localparam [X_BITS-1:0] LAST_X = X_BITS'(COLUMNS - 1);
  localparam [Y_BITS-1:0] LAST_Y = Y_BITS'(ROWS - 1);

  logic busy_q;
  wire [X_BITS-1:0] x;
  wire [Y_BITS-1:0] y;
  rc_trace_raster #(.COLUMNS(COLUMNS), .ROWS(ROWS), .X_BITS(X_BITS), .Y_BITS(Y_BITS)) raster (
    .clk_i, .start_i, .step_i(run_i && last_o), .x_o(x), .y_o(y));

  assign valid_o = busy_q && (CLOCKS == TRIANGLES || 32'(index_o) < TRIANGLES);
  assign last_o = busy_q && index_o == LAST_INDEX;
  assign step_kind_o = x != 0 ? rc_trace_pkg::ACROSS : y != 0 ? rc_trace_pkg::NEXT_ROW : rc_trace_pkg::FIRST;

  wire step = run_i && busy_q;

  always_ff @(posedge clk_i)
    if (rst_i) begin
      busy_q <= 0;
    end else if (step) begin
      index_o <= last_o ? 0 : index_o + 1;
      if (last_o) busy_q <= x != LAST_X || y != LAST_Y;
    end else if (start_i) begin
      busy_q <= 1;
      index_o <= 0;
    end
endmodule

`default_nettype wire
