// Shifts a signed vector {z, y, x} up or down until it fills 16-bit numbers. Floors. Latency 1.
// C twin: rc_ivec_fill().
module rc_direction #(
  parameter integer BITS = 41
) (
  input  wire               clk_i,
  input  wire               step_i,
  input  wire  [3*BITS-1:0] vector_i,
  output logic [47:0]       direction_o
);
  function automatic [47:0] fill(input [3*BITS-1:0] vector);
    logic [BITS-1:0] used;
    logic [7:0] length;
    used = 0;
    for (int i = 0; i < 3; i++) used = used | (vector[i*BITS+:BITS] ^ {BITS{vector[i*BITS+BITS-1]}});
    length = rc_bits::length({{128 - BITS{1'b0}}, used});
    for (int i = 0; i < 3; i++) fill[16*i+:16] = 16'({vector[i*BITS+:BITS], 15'd0} >> length);
  endfunction

  always_ff @(posedge clk_i) if (step_i) direction_o <= fill(vector_i);
endmodule
