`default_nettype none

// Counts the pixels of the window in raster order, and wraps round.
module rc_trace_raster #(
  parameter integer COLUMNS = 320, parameter integer ROWS = 240,
  parameter integer X_BITS = 9, parameter integer Y_BITS = 8
) (
  input  wire               clk_i,
  input  wire               start_i,
  input  wire               step_i,
  output logic [X_BITS-1:0] x_o,
  output logic [Y_BITS-1:0] y_o
);
  localparam [X_BITS-1:0] LAST_X = X_BITS'(COLUMNS - 1);
  localparam [Y_BITS-1:0] LAST_Y = Y_BITS'(ROWS - 1);

  wire active = start_i || step_i;

  always_ff @(posedge clk_i)
    if (active) begin
      x_o <= x_o == LAST_X ? 0 : x_o + 1;
      if (x_o == LAST_X) y_o <= y_o == LAST_Y ? 0 : y_o + 1;
      if (start_i) {x_o, y_o} <= 0;
    end
endmodule

`default_nettype wire
