// Carries out one rc_op command at a time, on one multiplier and with no divider.
// From a command to the clock that can give the next: scale 3, sine 11, inverse_sqrt and reciprocal 24,
// secant 26, or 38 within 16 samples of its pole.
module rc_math #(
  parameter integer TRIG_SAMPLES = 256,
  parameter HAS_SECANT = 1,
  parameter GUESS_FILE = "guesses.hex",
  parameter SINE_FILE = "sines.hex",
  parameter SECANT_FILE = "secants.hex"
) (
  input  wire                   clk_i,
  input  wire                   rst_i,
  input  wire [rc_op::BITS-1:0] command_i,
  output wire                   done_o,
  output wire [31:0]            result_o,    // with done_o
  output wire                   negative_o   // with the result of a sine
);
  wire [rc_op::BITS-1:0] trig_command, newton_command;
  wire [2:0] operation = command_i[72:70], trig_operation = trig_command[72:70];
  wire [2:0] multiplied;
  wire [31:0] product, trig_result;
  wire newton_done, trig_done, trig_busy;

  wire [69:0] operands = command_i[69:0] | trig_command[69:0];
  wire [69:0] factors = operands | newton_command[69:0];

  rc_scale #(.CLIENTS(3)) multiplier (
    .clk_i, .rst_i,
    .start_i({newton_command[72:70] == rc_op::SCALE, trig_operation == rc_op::SCALE, operation == rc_op::SCALE}),
    .shift_i(factors[69:64]), .a_i(factors[63:32]), .b_i(factors[31:0]), .done_o(multiplied), .result_o(product));

  wire reciprocal = operation == rc_op::RECIPROCAL || trig_operation == rc_op::RECIPROCAL;
  rc_newton #(.GUESS_FILE(GUESS_FILE)) newton (
    .clk_i, .rst_i, .start_i(reciprocal || operation == rc_op::INVERSE_SQRT), .reciprocal_i(reciprocal),
    .x_i(operands[63:32]), .bits_i(operands[69:64]), .done_o(newton_done),
    .multiply_o(newton_command), .multiplied_i(multiplied[2]), .product_i(product));

  rc_trig #(.SAMPLES(TRIG_SAMPLES), .HAS_SECANT(HAS_SECANT), .SINE_FILE(SINE_FILE), .SECANT_FILE(SECANT_FILE)) trig (
    .clk_i, .rst_i, .start_i(operation == rc_op::SINE || operation == rc_op::SECANT),
    .secant_i(operation == rc_op::SECANT), .angle_i(command_i[63:32]),
    .busy_o(trig_busy), .done_o(trig_done), .magnitude_o(trig_result), .negative_o,
    .command_o(trig_command), .answered_i(multiplied[1] || newton_done), .answer_i(product));

  assign done_o = multiplied[0] || (newton_done && !trig_busy) || trig_done;
  assign result_o = trig_done ? trig_result : product;
endmodule
