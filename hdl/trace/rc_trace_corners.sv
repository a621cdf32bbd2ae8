// Stages 2 to 4: a triangle's corners to camera space. The light borrows the first corner's multipliers on
// the clock before a picture's first pair.
module rc_trace_corners #(
  parameter integer WORD_BITS = 24
) (
  input  wire                        clk_i,
  input  wire                        rst_i,
  input  wire                        run_i,
  input  wire                        start_i,
  input  wire  [3*(WORD_BITS+8)-1:0] eye_i,
  input  wire  [9*32-1:0]            basis_i,
  input  wire  [3*(WORD_BITS+8)-1:0] light_i,
  input  wire                        light_at_eye_i,
  input  wire                        valid_i,
  input  wire  [9*WORD_BITS-1:0]     vertices_i,
  output wire                        valid_o,
  output wire  [3*31-1:0]            first_o,
  output wire  [3*31-1:0]            second_o,
  output wire  [3*31-1:0]            third_o,
  output logic [3*40-1:0]            light_o
);
  localparam integer EYE_BITS = WORD_BITS + 8;

  logic [4:2] valid_q;
  logic [4:1] light_q;  // the stage that holds the light
  wire [2:0] steps = run_i ? {valid_q[3:2], valid_i} : 0;
  wire [3*40-1:0] seen;

  // The ring is empty at a start, so nothing stalls the light.
  always_ff @(posedge clk_i) begin
    if (run_i) {valid_q, light_q} <= {valid_q[3:2], valid_i, light_q[3:1], start_i};
    if (light_q[4]) light_o <= light_at_eye_i ? 0 : seen;
    if (rst_i) {valid_q, light_q} <= 0;
  end

  wire [3*EYE_BITS-1:0] vertex = {{8{vertices_i[3*WORD_BITS-1]}}, vertices_i[2*WORD_BITS+:WORD_BITS],
                                  {8{vertices_i[2*WORD_BITS-1]}}, vertices_i[WORD_BITS+:WORD_BITS],
                                  {8{vertices_i[WORD_BITS-1]}}, vertices_i[0+:WORD_BITS]};

  rc_trace_transform #(.WORD_BITS(WORD_BITS), .POINT_BITS(EYE_BITS), .SEEN_BITS(40)) first (
    .clk_i, .steps_i(steps | light_q[3:1]), .point_i(light_q[1] ? light_i : vertex), .eye_i, .basis_i, .seen_o(seen));
  rc_trace_transform #(.WORD_BITS(WORD_BITS), .POINT_BITS(WORD_BITS)) second (
    .clk_i, .steps_i(steps), .point_i(vertices_i[3*WORD_BITS+:3*WORD_BITS]), .eye_i, .basis_i, .seen_o(second_o));
  rc_trace_transform #(.WORD_BITS(WORD_BITS), .POINT_BITS(WORD_BITS)) third (
    .clk_i, .steps_i(steps), .point_i(vertices_i[6*WORD_BITS+:3*WORD_BITS]), .eye_i, .basis_i, .seen_o(third_o));

  assign first_o = {seen[80+:31], seen[40+:31], seen[0+:31]};
  assign valid_o = valid_q[4];
endmodule
