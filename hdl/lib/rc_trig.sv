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
  localparam [2:0] IDLE = 0, PLACE = 1, ADDRESS = 2, LOW = 3, HIGH = 4, BLEND = 5, ERROR = 6, RESULT = 7;

  logic [2:0] state_q;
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

  // Folds an angle into the first quadrant, and asks for its Q16.16 place in a table.
  function automatic [rc_op::BITS-1:0] place(input mirrored, input [29:0] within_quadrant);
    place = rc_op::scale(mirrored ? rc_op::QUARTER_TURN - 32'(within_quadrant) : 32'(within_quadrant), 32'(SAMPLES), 14);
  endfunction

  wire active = start_i || busy_o || rst_i;
  assign busy_o = state_q != IDLE || done_o;
  assign negative_o = angle_q[31] && magnitude_o != 0;

  always_ff @(posedge clk_i)
    if (active) begin
      {command_o, done_o} <= 0;
      case (state_q)
        IDLE: if (start_i) begin
          {angle_q, wants_secant_q, in_secants_q} <= {angle_i, secant_i, 1'b0};
          // A secant starts from the cosine, which is the sine mirrored.
          command_o <= place(angle_i[30] != secant_i, angle_i[29:0]);
          state_q <= PLACE;
        end
        PLACE: if (answered_i) begin
          {index_q, fraction_q} <= answer_i;
          state_q <= ADDRESS;
          if (in_secants && 17'(answer_i[31:16]) + STEEP_INTERVALS >= END) begin
            command_o <= rc_op::reciprocal(magnitude_o, 40);
            state_q <= RESULT;
          end
        end
        ADDRESS, LOW: begin
          at_end_q <= 17'(index_q) >= END;
          index_q <= index_q + 1;
          low_q <= entry;
          state_q <= state_q == ADDRESS ? LOW : HIGH;
        end
        HIGH: begin
          command_o <= rc_op::scale(entry - low_q, 32'(fraction_q), 16);
          state_q <= BLEND;
        end
        BLEND: if (answered_i) begin
          if (in_secants) begin
            // One Newton step towards 1/cosine: s = s * (2 - cosine * s).
            low_q <= low_q + answer_i;
            command_o <= rc_op::scale(magnitude_o, low_q + answer_i, 10);
            state_q <= ERROR;
          end else begin
            magnitude_o <= low_q + answer_i;
            in_secants_q <= 1;
            done_o <= !wants_secant;
            if (wants_secant) command_o <= place(angle_q[30], angle_q[29:0]);
            state_q <= wants_secant ? PLACE : IDLE;
          end
        end
        ERROR: if (answered_i && in_secants) begin
          command_o <= rc_op::scale(low_q, 32'h8000_0000 - answer_i, 30);
          state_q <= RESULT;
        end
        default: if (answered_i && in_secants) begin
          magnitude_o <= answer_i;
          done_o <= 1;
          state_q <= IDLE;
        end
      endcase
      if (rst_i) {state_q, command_o, done_o} <= 0;
    end
endmodule
