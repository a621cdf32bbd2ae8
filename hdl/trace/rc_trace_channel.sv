// Stages 39 to 42: lights one channel. C twins: rc_diffuse_level(), rc_lit_channel().
module rc_trace_channel #(
  parameter integer COLOR_BITS = 4
) (
  input  wire                   clk_i,
  input  wire  [3:0]            steps_i,    // each stage's enable, the first lowest
  input  wire  [14:0]           ambient_i,  // Q3.12
  input  wire  [19:0]           gain_i,     // Q8.12
  input  wire  [11:0]           cosine_i,
  input  wire                   lit_i,      // low leaves the base as it is
  input  wire  [COLOR_BITS-1:0] base_i,
  output logic [COLOR_BITS-1:0] value_o
);
  logic lit_q;
  logic [COLOR_BITS-1:0] base39_q;
  logic [7:0] base40_q;
  logic [31:0] diffuse_q;
  logic [20:0] level_q;
  logic [28:0] product_q;
  wire [28:0] rounded = product_q + 29'd2048;
  wire [8*COLOR_BITS-1:0] repeated = {8{base39_q}};
  wire unused = ^{diffuse_q[11:0], rounded, repeated};

  always_ff @(posedge clk_i)
    if (steps_i != 0) begin
      if (steps_i[0]) begin
        diffuse_q <= gain_i * cosine_i;
        {lit_q, base39_q} <= {lit_i, base_i};
      end
      if (steps_i[1]) begin
        level_q <= lit_q ? 21'(ambient_i) + 21'(diffuse_q[31:12]) : 21'd4096;
        base40_q <= repeated[8*COLOR_BITS-1-:8];
      end
      if (steps_i[2]) product_q <= base40_q * level_q;
      if (steps_i[3]) value_o <= rounded[28:20] != 0 ? {COLOR_BITS{1'b1}} : rounded[19-:COLOR_BITS];
    end
endmodule
