`default_nettype none

// Unsigned division, floored, a result every clock. The quotient must fit, so the divisor is not 0.
// The stages share the quotient's bits, and make them by restoring steps.
module rc_divide #(
  parameter integer DIVIDEND_BITS = 56, parameter integer DIVISOR_BITS = 56,
  parameter integer QUOTIENT_BITS = 27,
  parameter integer STAGES = 9,  // the latency; at least 2
  parameter integer QUICK = 0    // a twin that simulates faster; not for synthesis
) (
  input  wire                      clk_i,
  input  wire                      rst_i,
  input  wire                      run_i,
  input  wire                      valid_i,
  input  wire  [DIVIDEND_BITS-1:0] dividend_i,
  input  wire  [DIVISOR_BITS-1:0]  divisor_i,
  output wire                      valid_o,
  output wire  [QUOTIENT_BITS-1:0] quotient_o
);
  localparam integer STAGE_BITS = (QUOTIENT_BITS + STAGES - 1) / STAGES, BITS = DIVISOR_BITS + QUOTIENT_BITS;

  logic [STAGES:1] valid_q;
  wire [STAGES:0] valid = {valid_q, valid_i};
  wire moves = run_i && valid != 0;
  always_ff @(posedge clk_i)
    if (rst_i) valid_q <= 0;
    else if (moves) valid_q <= valid[STAGES-1:0];
  assign valid_o = valid[STAGES];

  // The state is the remainder, then the dividend's bits still to come, then the quotient's so far.
  function automatic [BITS-1:0] advance(input [BITS-1:0] state, input [DIVISOR_BITS-1:0] divisor, input integer left);
    logic [DIVISOR_BITS:0] trial;
    advance = state;
    for (int i = 0; i < STAGE_BITS; i++)
      if (i < left) begin
        trial = advance[BITS-1:QUOTIENT_BITS-1] - {1'b0, divisor};
        advance = trial[DIVISOR_BITS] ? advance << 1 : {trial[DIVISOR_BITS-1:0], advance[QUOTIENT_BITS-2:0], 1'b1};
      end
  endfunction

  if (QUICK != 0) begin : quick
    logic [STAGES*QUOTIENT_BITS-1:0] line_q;
    always_ff @(posedge clk_i)
      if (moves) begin
        line_q <= line_q << QUOTIENT_BITS;
        if (valid_i) line_q[QUOTIENT_BITS-1:0] <= QUOTIENT_BITS'(64'(dividend_i) / 64'(divisor_i));
      end
    assign quotient_o = line_q[(STAGES-1)*QUOTIENT_BITS+:QUOTIENT_BITS];
  end else begin : restoring
    wire [BITS-1:0] states[0:STAGES];
    wire [DIVISOR_BITS-1:0] divisors[0:STAGES];
    assign states[0] = BITS'(dividend_i);
    assign divisors[0] = divisor_i;
    for (genvar i = 0; i < STAGES; i++) begin : stage
      logic [BITS-1:0] state_q;
      logic [DIVISOR_BITS-1:0] divisor_q;
      always_ff @(posedge clk_i)
        if (run_i && valid[i]) begin
          state_q <= advance(states[i], divisors[i], QUOTIENT_BITS - STAGE_BITS * i);
          divisor_q <= divisors[i];
        end
      assign states[i+1] = state_q;
      assign divisors[i+1] = divisor_q;
    end
    assign quotient_o = states[STAGES][QUOTIENT_BITS-1:0];
  end

`ifndef SYNTHESIS
  wire takes = valid_i && !rst_i;
  always @(posedge clk_i)
    if (takes) assert (64'(dividend_i) >> QUOTIENT_BITS < 64'(divisor_i)) else $error("%m: the quotient overflows");
`endif
endmodule

`default_nettype wire
