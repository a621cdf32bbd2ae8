`default_nettype none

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
  wire [2:0] operation = command_i[rc_op::OPERATION+:3], trig_operation = trig_command[rc_op::OPERATION+:3];
  wire [31:0] product, trig_result;
  wire newton_done, trig_done, trig_busy;

  wire [rc_op::OPERATION-1:0] operands = command_i[rc_op::OPERATION-1:0] | trig_command[rc_op::OPERATION-1:0];
  wire [rc_op::OPERATION-1:0] factors = operands | newton_command[rc_op::OPERATION-1:0];

  localparam integer CALLER = 0, TRIG = 1, NEWTON = 2, CLIENTS = 3;
  wire [CLIENTS-1:0] multiplies, multiplied;
  assign multiplies[CALLER] = operation == rc_op::SCALE;
  assign multiplies[TRIG] = trig_operation == rc_op::SCALE;
  assign multiplies[NEWTON] = newton_command[rc_op::OPERATION+:3] == rc_op::SCALE;

  rc_scale #(.CLIENTS(CLIENTS)) multiplier (
    .clk_i, .rst_i, .start_i(multiplies),
    .a_i(factors[rc_op::A+:32]), .b_i(factors[rc_op::B+:32]), .shift_i(factors[rc_op::SHIFT+:6]),
    .done_o(multiplied), .result_o(product));

  wire reciprocal = operation == rc_op::RECIPROCAL || trig_operation == rc_op::RECIPROCAL;
  rc_newton #(.GUESS_FILE(GUESS_FILE)) newton (
    .clk_i, .rst_i, .start_i(reciprocal || operation == rc_op::INVERSE_SQRT), .reciprocal_i(reciprocal),
    .x_i(operands[rc_op::A+:32]), .bits_i(operands[rc_op::SHIFT+:6]), .done_o(newton_done),
    .multiply_o(newton_command), .multiplied_i(multiplied[NEWTON]), .product_i(product));

  rc_trig #(.SAMPLES(TRIG_SAMPLES), .HAS_SECANT(HAS_SECANT), .SINE_FILE(SINE_FILE), .SECANT_FILE(SECANT_FILE)) trig (
    .clk_i, .rst_i, .start_i(operation == rc_op::SINE || operation == rc_op::SECANT),
    .secant_i(operation == rc_op::SECANT), .angle_i(command_i[rc_op::A+:32]),
    .busy_o(trig_busy), .done_o(trig_done), .magnitude_o(trig_result), .negative_o,
    .command_o(trig_command), .answered_i(multiplied[TRIG] || newton_done), .answer_i(product));

  assign done_o = multiplied[CALLER] || (newton_done && !trig_busy) || trig_done;
  assign result_o = trig_done ? trig_result : product;

`ifndef SYNTHESIS
  logic pending_q;
  wire asks = operation != 0, checks = asks || done_o || rst_i;
  always @(posedge clk_i)
    if (checks) begin
      pending_q <= asks && !rst_i;
      if (!rst_i) begin
        assert (!(asks && pending_q)) else $error("%m: a command before the last one is done");
        assert (!done_o || pending_q) else $error("%m: a result that nothing asked for");
        if (operation == rc_op::SCALE) assert (command_i[rc_op::SHIFT+:6] != 0) else $error("%m: a shift of 0");
        if (operation == rc_op::INVERSE_SQRT)
          assert (command_i[rc_op::SHIFT+:6] >= 14 && command_i[rc_op::SHIFT+:6] <= 60)
          else $error("%m: the bits of an inverse square root are not from 14 to 60");
        if (operation == rc_op::RECIPROCAL)
          assert (command_i[rc_op::SHIFT+:6] >= 29 && command_i[rc_op::SHIFT+:6] <= 61)
          else $error("%m: the bits of a reciprocal are not from 29 to 61");
        assert (operation != rc_op::SECANT || HAS_SECANT != 0) else $error("%m: a secant without its table");
      end
    end
`endif
endmodule

`default_nettype wire
