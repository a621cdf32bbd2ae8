`default_nettype none

// 2^bits / sqrt(x) or 2^bits / x by Newton's method, on a shared rc_scale, whose last product is the result.
// C twins: rc_inverse_sqrt() and rc_reciprocal().
module rc_newton #(
  parameter GUESS_FILE = ""
) (
  input  wire                    clk_i,
  input  wire                    rst_i,
  input  wire                    start_i,
  input  wire                    reciprocal_i,   // otherwise the inverse square root
  input  wire  [31:0]            x_i,            // 0 gives the largest result
  input  wire  [5:0]             bits_i,
  output wire                    done_o,
  output logic [rc_op::BITS-1:0] multiply_o,
  input  wire                    multiplied_i,
  input  wire  [31:0]            product_i
);
  // From SQUARE on, a state is named for the product that it waits for. A step is y = y * (3/2 - m/2 * y * y).
  typedef enum logic [2:0] {IDLE, NORMALIZE, GUESS, SQUARE, ERROR, STEP, RESULT} state_t;

  logic [7:0] guesses[0:63];
  initial if (GUESS_FILE != "") $readmemh(GUESS_FILE, guesses);

  state_t state_q;
  logic reciprocal_q, last_step_q;
  logic [5:0] bits_q;
  logic [3:0] pairs_q;  // x was shifted up by this many pairs of bits
  logic [31:0] m_q;     // Q2.30, from 1 to 4
  logic [31:0] y_q;     // Q1.31

  function automatic [3:0] leading_zero_pairs(input [31:0] x);
    leading_zero_pairs = 0;
    for (int i = 0; i < 16; i++) if (x[2*i+:2] != 0) leading_zero_pairs = 4'(15 - i);
  endfunction

  wire [31:0] guess = {1'b0, guesses[m_q[31:26]], 23'd0};
  wire [5:0] reciprocal_shift = 6'(7'd92 - 7'({pairs_q, 1'b0}) - 7'(bits_q));
  wire [5:0] root_shift = 6'(7'd77 - 7'(pairs_q) - 7'(bits_q));
  wire active = start_i || state_q != IDLE || rst_i;
  assign done_o = state_q == RESULT && multiplied_i;

  task automatic ask(input [rc_op::BITS-1:0] command, input state_t next_state);
    multiply_o <= command;
    state_q <= next_state;
  endtask

  always_ff @(posedge clk_i)
    if (active) begin
      multiply_o <= 0;
      case (state_q)
        IDLE: begin
          reciprocal_q <= reciprocal_i;
          bits_q <= bits_i;
          m_q <= x_i;
          pairs_q <= leading_zero_pairs(x_i);
          last_step_q <= 0;
          state_q <= NORMALIZE;
        end
        NORMALIZE: begin
          m_q <= m_q << {pairs_q, 1'b0};
          state_q <= GUESS;
        end
        GUESS: begin
          y_q <= guess;
          if (m_q[31:30] == 0) ask(rc_op::scale('1, '1, 1), RESULT);
          else ask(rc_op::scale(guess, guess, 31), SQUARE);
        end
        SQUARE: if (multiplied_i) ask(rc_op::scale(m_q, product_i, 31), ERROR);
        ERROR: if (multiplied_i) ask(rc_op::scale(y_q, 32'hc000_0000 - product_i, 31), STEP);
        STEP: if (multiplied_i) begin
          y_q <= product_i;
          last_step_q <= 1;
          if (!last_step_q) ask(rc_op::scale(product_i, product_i, 31), SQUARE);
          else if (reciprocal_q) ask(rc_op::scale(product_i, product_i, reciprocal_shift), RESULT);
          else ask(rc_op::scale(product_i, 32'h8000_0000, root_shift), RESULT);
        end
        default: if (multiplied_i) state_q <= IDLE;
      endcase
      if (rst_i) ask(0, IDLE);
    end
endmodule

`default_nettype wire
