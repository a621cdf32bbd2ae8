// Stages 2 to 4: a stored point {z, y, x} to camera space. C twin: rc_lens_transform().
module rc_trace_transform #(
  parameter integer WORD_BITS = 24,
  parameter integer POINT_BITS = 24,  // a vertex has WORD_BITS, and the light 8 more
  parameter integer SEEN_BITS = 31
) (
  input  wire                        clk_i,
  input  wire  [2:0]                 steps_i,  // each stage's enable, the first lowest
  input  wire  [3*POINT_BITS-1:0]    point_i,
  input  wire  [3*(WORD_BITS+8)-1:0] eye_i,
  input  wire  [9*32-1:0]            basis_i,  // {forward, up, right}
  output wire  [3*SEEN_BITS-1:0]     seen_o
);
  localparam integer EYE_BITS = WORD_BITS + 8, BITS = EYE_BITS + 1;

  logic [3*BITS-1:0] from_eye_q;

  always_ff @(posedge clk_i)
    if (steps_i[0])
      from_eye_q <= {
        BITS'($signed(point_i[2*POINT_BITS+:POINT_BITS])) - BITS'($signed(eye_i[2*EYE_BITS+:EYE_BITS])),
        BITS'($signed(point_i[POINT_BITS+:POINT_BITS])) - BITS'($signed(eye_i[EYE_BITS+:EYE_BITS])),
        BITS'($signed(point_i[0+:POINT_BITS])) - BITS'($signed(eye_i[0+:EYE_BITS]))};

  wire [SEEN_BITS-1:0] seen[0:2];
  for (genvar i = 0; i < 3; i++) begin : axis
    rc_dot #(.A_BITS(BITS), .B_BITS(32), .DOT_BITS(SEEN_BITS), .DROP(WORD_BITS)) along (
      .clk_i, .steps_i(steps_i[2:1]), .a_i(from_eye_q), .b_i(basis_i[96*i+:96]), .dot_o(seen[i]));
  end
  assign seen_o = {seen[2], seen[1], seen[0]};
endmodule
