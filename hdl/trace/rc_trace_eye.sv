`default_nettype none

// The eye {z, y, x}, which is loaded, or moved a stride along each axis by the switches. C twin: rc_pinhole_eye().
module rc_trace_eye #(
  parameter integer BITS = 32,
  parameter integer FRACTION_BITS = 12
) (
  input  wire               clk_i,
  input  wire               step_i,
  input  wire               load_i,
  input  wire  [3*BITS-1:0] eye_i,
  input  wire  [5:0]        switches_i,  // from bit 0: +x, -x, +y, -y, +z, -z
  input  wire  [BITS-1:0]   stride_i,    // 0 is one unit
  output logic [3*BITS-1:0] eye_o
);
  wire [BITS-1:0] stride = stride_i != 0 ? stride_i : BITS'(1) << FRACTION_BITS;

  always_ff @(posedge clk_i)
    if (step_i)
      for (int i = 0; i < 3; i++)
        if (load_i) eye_o[i*BITS+:BITS] <= eye_i[i*BITS+:BITS];
        else if (switches_i[2*i] != switches_i[2*i+1])
          eye_o[i*BITS+:BITS] <= eye_o[i*BITS+:BITS] + (switches_i[2*i] ? stride : -stride);
endmodule

`default_nettype wire
