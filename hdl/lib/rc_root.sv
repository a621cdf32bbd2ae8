`default_nettype none

// The square root of 32 bits, floored, a result every clock. The stages share the root's bits, and make them by
// restoring steps. C twin: rc_floor_sqrt().
module rc_root #(
  parameter integer STAGES = 6,  // the latency; at least 2
  parameter integer QUICK = 0    // a twin that simulates faster; not for synthesis
) (
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire         run_i,
  input  wire         valid_i,
  input  wire  [31:0] square_i,
  output wire         valid_o,
  output wire  [15:0] root_o
);
  localparam integer STAGE_BITS = (16 + STAGES - 1) / STAGES;

  logic [STAGES:1] valid_q;
  wire [STAGES:0] valid = {valid_q, valid_i};
  wire moves = run_i && valid != 0;
  always_ff @(posedge clk_i)
    if (rst_i) valid_q <= 0;
    else if (moves) valid_q <= valid[STAGES-1:0];
  assign valid_o = valid[STAGES];

  // The state is 16 bits of remainder, the square's 32 bits still to come, and the root so far.
  function automatic [63:0] advance(input [63:0] state, input integer left);
    logic [17:0] trial;
    logic [15:0] rest;
    advance = state;
    for (int i = 0; i < STAGE_BITS; i++)
      if (i < left) begin
        trial = advance[63:46] - {advance[15:0], 2'b01};
        rest = 16'(trial[17] ? advance[63:46] : trial);
        advance = {rest, advance[45:16], 2'b00, advance[14:0], !trial[17]};
      end
  endfunction

  if (QUICK != 0) begin : quick
    logic [16*STAGES-1:0] line_q;
    always_ff @(posedge clk_i)
      if (moves) begin
        line_q <= line_q << 16;
`ifndef SYNTHESIS
        if (valid_i) line_q[15:0] <= 16'($rtoi($sqrt(square_i)));
`endif
      end
    assign root_o = line_q[16*(STAGES-1)+:16];
  end else begin : restoring
    wire [63:0] states[0:STAGES];
    assign states[0] = {16'd0, square_i, 16'd0};
    for (genvar i = 0; i < STAGES; i++) begin : stage
      logic [63:0] state_q;
      always_ff @(posedge clk_i) if (run_i && valid[i]) state_q <= advance(states[i], 16 - STAGE_BITS * i);
      assign states[i+1] = state_q;
    end
    assign root_o = states[STAGES][15:0];
  end
endmodule

`default_nettype wire
