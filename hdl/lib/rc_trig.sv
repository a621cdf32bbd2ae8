`default_nettype none

// Sine (Q8.24) and secant (Q16.16) from two interpolated quarter-wave tables, on a shared rc_scale and
// rc_newton. An angle of 2^32 is a whole turn. C twins: rc_sine() and rc_secant().
module rc_trig #(
  parameter integer SAMPLES = 256,
  parameter HAS_SECANT = 1,
  parameter SINE_FILE = "",
  parameter SECANT_FILE = ""
) (
  input  wire                    clk_i,
  input  wire                    rst_i,
  input  wire                    start_i,
  input  wire                    secant_i,     // otherwise the sine
  input  wire  [31:0]            angle_i,
  output wire                    busy_o,
  output logic                   done_o,
  output logic [31:0]            magnitude_o,
  output wire                    negative_o,   // of a sine; never for 0
  output logic [rc_op::BITS-1:0] command_o,    // a scale or a reciprocal
  input  wire                    answered_i,
  input  wire  [31:0]            answer_i
);
  localparam integer INDEX_BITS = $clog2(SAMPLES);
  localparam [16:0] END = 17'(SAMPLES), STEEP_INTERVALS = 16;

  // A state is named for what it waits for: an answer, or a table's entry.
  typedef enum logic [2:0] {IDLE, POSITION, ADDRESS, LOW, HIGH, INTERPOLATION, ERROR, RESULT} state_t;
  state_t state_q;
  logic [31:0] angle_q, low_q;
  logic [15:0] index_q, fraction_q;
  logic wants_secant_q;
  logic in_secants_q;  // the cosine is in magnitude_o, and the second table is being read
  logic at_end_q;

  wire wants_secant = HAS_SECANT != 0 && wants_secant_q, in_secants = HAS_SECANT != 0 && in_secants_q;
  wire reading = state_q == ADDRESS || state_q == LOW;
  wire [24:0] sine;
  wire [31:0] secant;
  // The entry for 90 degrees is left out, so that 256 samples fill 256 words.
  wire [31:0] entry = in_secants ? secant : at_end_q ? 32'h0100_0000 : 32'(sine);

  rc_rom #(.FILE(SINE_FILE), .WORDS(SAMPLES), .BITS(25), .ADDRESS_BITS(INDEX_BITS)) sines (
    .clk_i, .read_i(reading), .address_i(index_q[INDEX_BITS-1:0]), .word_o(sine));

  if (HAS_SECANT != 0) begin : with_secants
    rc_rom #(.FILE(SECANT_FILE), .WORDS(SAMPLES), .BITS(32), .ADDRESS_BITS(INDEX_BITS)) secants (
      .clk_i, .read_i(reading), .address_i(index_q[INDEX_BITS-1:0]), .word_o(secant));
  end else begin : without_secants
    assign secant = 0;
  end

  // Folds an angle into the first quadrant, and asks for its Q16.16 position in a table.
  function automatic [rc_op::BITS-1:0] table_position(input mirrored, input [29:0] within_quadrant);
    table_position =
      rc_op::scale(mirrored ? rc_op::QUARTER_TURN - 32'(within_quadrant) : 32'(within_quadrant), 32'(SAMPLES), 14);
  endfunction

  wire active = start_i || busy_o || rst_i;
  assign busy_o = state_q != IDLE || done_o;
  assign negative_o = angle_q[31] && magnitude_o != 0;

  task automatic ask(input [rc_op::BITS-1:0] command, input state_t next_state);
    command_o <= command;
    state_q <= next_state;
  endtask

  always_ff @(posedge clk_i)
    if (active) begin
      command_o <= 0;
      done_o <= 0;
      case (state_q)
        IDLE: if (start_i) begin
          angle_q <= angle_i;
          wants_secant_q <= secant_i;
          in_secants_q <= 0;
          // A secant starts from the cosine, which is the sine mirrored.
          ask(table_position(angle_i[30] != secant_i, angle_i[29:0]), POSITION);
        end
        POSITION: if (answered_i) begin
          index_q <= answer_i[31:16];
          fraction_q <= answer_i[15:0];
          if (in_secants && 17'(answer_i[31:16]) + STEEP_INTERVALS >= END)
            ask(rc_op::reciprocal(magnitude_o, 40), RESULT);
          else state_q <= ADDRESS;
        end
        ADDRESS, LOW: begin
          at_end_q <= 17'(index_q) >= END;
          index_q <= index_q + 1;
          low_q <= entry;
          if (state_q == ADDRESS) state_q <= LOW;
          else state_q <= HIGH;
        end
        HIGH: ask(rc_op::scale(entry - low_q, 32'(fraction_q), 16), INTERPOLATION);
        INTERPOLATION: if (answered_i) begin
          if (in_secants) begin
            // One Newton step towards 1/cosine: s = s * (2 - cosine * s).
            low_q <= low_q + answer_i;
            ask(rc_op::scale(magnitude_o, low_q + answer_i, 10), ERROR);
          end else begin
            magnitude_o <= low_q + answer_i;
            in_secants_q <= 1;
            done_o <= !wants_secant;
            if (wants_secant) ask(table_position(angle_q[30], angle_q[29:0]), POSITION);
            else state_q <= IDLE;
          end
        end
        ERROR: if (answered_i && in_secants) ask(rc_op::scale(low_q, 32'h8000_0000 - answer_i, 30), RESULT);
        default: if (answered_i && in_secants) begin
          magnitude_o <= answer_i;
          done_o <= 1;
          state_q <= IDLE;
        end
      endcase
      if (rst_i) begin
        done_o <= 0;
        ask(0, IDLE);
      end
    end
endmodule

`default_nettype wire
