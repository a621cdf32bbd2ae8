`default_nettype none

// Shifts a signed vector {z, y, x} up or down until it fills 16-bit numbers. Floors. Latency 1.
// C twin: rc_direction_of().
module rc_direction #(
  parameter integer BITS = 41  // at most 63
) (
  input  wire               clk_i,
  input  wire               step_i,
  input  wire  [3*BITS-1:0] vector_i,
  output logic [3*16-1:0]   direction_o  // stays until the next step
);
  function automatic [3*16-1:0] scale_to_bits(input [3*BITS-1:0] vector);
    logic [BITS-1:0] used;
    logic [5:0] length;
    used = 0;
    for (int i = 0; i < 3; i++) used = used | (vector[i*BITS+:BITS] ^ {BITS{vector[i*BITS+BITS-1]}});
    length = rc_bits::bit_length(63'(used));
    for (int i = 0; i < 3; i++) scale_to_bits[16*i+:16] = 16'({vector[i*BITS+:BITS], 15'd0} >> length);
  endfunction

  always_ff @(posedge clk_i) if (step_i) direction_o <= scale_to_bits(vector_i);
endmodule

`default_nettype wire
