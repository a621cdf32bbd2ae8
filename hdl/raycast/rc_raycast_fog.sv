`default_nettype none

// The fog's weights: once a frame for each row of floor and ceiling, and then for each column's wall. A state is named
// for the result that it waits for. C twins: rc_floor_depths() and rc_fog_weight().
module rc_raycast_fog #(
  parameter integer WIDTH = 640,
  parameter integer HEIGHT = 480,
  parameter integer STORES = 2,
  parameter ROOF = 1,
  parameter [31:0] FOG_START = 0, parameter [31:0] FOG_SCALE = 1, parameter [5:0] FOG_SHIFT = 12
) (
  input  wire                    clk_i,
  input  wire                    rst_i,
  input  wire                    cast_bank_i,
  output wire                    busy_o,
  // The rows. The pose stays while busy_o is high; rc_raycast_core gives the formats.
  input  wire                    start_rows_i,
  output wire                    rows_done_o,
  input  wire  [15:0]            eye_drop_i,
  input  wire  [23:0]            first_row_i,
  input  wire  [31:0]            row_scale_i,
  input  wire  [5:0]             row_shift_i,
  // A column, which stays likewise.
  input  wire                    start_column_i,
  output wire                    column_done_o,
  input  wire  [15:0]            column_i,
  input  wire                    wall_i,         // the background has no fog
  input  wire  [31:0]            depth_i,
  // rc_math
  output logic [rc_op::BITS-1:0] command_o,
  input  wire                    done_i,
  input  wire  [31:0]            result_i,
  // A pixel's weights, a clock later.
  input  wire                    shown_bank_i,
  input  wire                    visible_i,
  input  wire  [15:0]            x_i, y_i,
  output wire  [8:0]             row_weight_o, wall_weight_o
);
  localparam [23:0] ROW_ONE = 256;

  typedef enum logic [2:0] {IDLE, INVERSE, ROW, RECIPROCAL, STEP, DEPTH, ROW_WEIGHT, WALL_WEIGHT} state_t;
  state_t state_q;
  logic [15:0] y_q;
  logic [23:0] row_q;
  logic [31:0] per_step_q;  // the mantissa of 1 / the row scale
  logic [5:0] scale_bits_q, row_bits_q;

  wire above = row_q[23], last_row = y_q == 16'(HEIGHT - 1);
  wire [23:0] from_horizon = above ? -row_q : row_q;
  wire [16:0] gap = above ? 17'(eye_drop_i) : 17'h1_0000 - 17'(eye_drop_i);
  wire [5:0] scale_bits = 6'd30 + rc_bits::bit_length(63'(row_scale_i[31:1]));
  wire [5:0] row_bits = rc_bits::bit_length(63'(from_horizon));
  wire [7:0] shift = 8'(scale_bits_q) - 8'(row_shift_i) + 8'(row_bits_q) - 8'd2;  // signed
  wire [5:0] depth_shift = shift[7] || shift == 0 ? 6'd1 : shift[6] ? 6'd63 : shift[5:0];
  wire [8:0] weight = rc_raycast_pkg::fog_weight(result_i);

  wire row_done = state_q == ROW_WEIGHT && done_i;
  assign busy_o = state_q != IDLE;
  assign rows_done_o = row_done && last_row;
  assign column_done_o = state_q == WALL_WEIGHT && done_i;
  wire active = start_rows_i || start_column_i || busy_o || rst_i;

  task automatic ask(input [rc_op::BITS-1:0] command, input state_t next_state);
    command_o <= command;
    state_q <= next_state;
  endtask

  task automatic ask_weight(input [31:0] depth, input state_t next_state);
    ask(rc_op::scale(rc_raycast_pkg::depth_in_fog(depth, FOG_START), FOG_SCALE, FOG_SHIFT), next_state);
  endtask

  always_ff @(posedge clk_i)
    if (active) begin
      command_o <= 0;
      case (state_q)
        IDLE:
          if (start_column_i) ask_weight(depth_i, WALL_WEIGHT);
          else begin
            y_q <= 0;
            row_q <= first_row_i;
            scale_bits_q <= scale_bits;
            ask(rc_op::reciprocal(row_scale_i, scale_bits), INVERSE);
          end
        INVERSE: if (done_i) begin
          per_step_q <= result_i;
          state_q <= ROW;
        end
        ROW: begin
          row_bits_q <= row_bits;
          ask(rc_op::reciprocal(32'(from_horizon), 6'd30 + row_bits), RECIPROCAL);
        end
        RECIPROCAL: if (done_i) ask(rc_op::scale(32'(gap), result_i, 16), STEP);
        STEP: if (done_i) ask(rc_op::scale(result_i, per_step_q, depth_shift), DEPTH);
        DEPTH: if (done_i) ask_weight(result_i, ROW_WEIGHT);
        ROW_WEIGHT: if (done_i) begin
          y_q <= y_q + 16'd1;
          row_q <= row_q + ROW_ONE;
          if (last_row) state_q <= IDLE;
          else state_q <= ROW;
        end
        default: if (done_i) state_q <= IDLE;
      endcase
      if (rst_i) ask(0, IDLE);
    end

  rc_raycast_store #(.BITS(9), .WORDS(HEIGHT), .STORES(STORES)) rows (
    .clk_i, .write_i(row_done), .write_bank_i(cast_bank_i), .write_index_i(y_q),
    .word_i(ROOF == 0 && above ? 9'd0 : weight),
    .read_i(visible_i), .read_bank_i(shown_bank_i), .read_index_i(y_i), .word_o(row_weight_o));

  rc_raycast_store #(.BITS(9), .WORDS(WIDTH), .STORES(STORES)) walls (
    .clk_i, .write_i(column_done_o), .write_bank_i(cast_bank_i), .write_index_i(column_i),
    .word_i(wall_i ? weight : 9'd0),
    .read_i(visible_i), .read_bank_i(shown_bank_i), .read_index_i(x_i), .word_o(wall_weight_o));

`ifndef SYNTHESIS
  wire starts = (start_rows_i || start_column_i) && !rst_i;
  always @(posedge clk_i) if (starts) assert (!busy_o) else $error("%m: a start while busy");
`endif
endmodule

`default_nettype wire
