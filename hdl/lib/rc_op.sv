// Commands for rc_math. A command lasts one clock and is otherwise zero, so clients that take turns can
// OR theirs together.
package rc_op;
  // Not an enum, whose items Yosys 0.23 cannot find from a package's functions.
  localparam [2:0] SCALE = 1, INVERSE_SQRT = 2, RECIPROCAL = 3, SINE = 4, SECANT = 5;
  // The lowest bit of each field.
  localparam integer B = 0, A = B + 32, SHIFT = A + 32, OPERATION = SHIFT + 6, BITS = OPERATION + 3;
  localparam [31:0] QUARTER_TURN = 32'h4000_0000;

  // a * b / 2^shift
  function automatic [BITS-1:0] scale(input [31:0] a, input [31:0] b, input [5:0] shift);
    scale = {SCALE, shift, a, b};
  endfunction

  // 2^bits / sqrt(x)
  function automatic [BITS-1:0] inverse_sqrt(input [31:0] x, input [5:0] bits);
    inverse_sqrt = {INVERSE_SQRT, bits, x, 32'd0};
  endfunction

  // 2^bits / x
  function automatic [BITS-1:0] reciprocal(input [31:0] x, input [5:0] bits);
    reciprocal = {RECIPROCAL, bits, x, 32'd0};
  endfunction

  function automatic [BITS-1:0] sine(input [31:0] angle);
    sine = {SINE, 6'd0, angle, 32'd0};
  endfunction

  function automatic [BITS-1:0] cosine(input [31:0] angle);
    cosine = {SINE, 6'd0, angle + QUARTER_TURN, 32'd0};
  endfunction

  function automatic [BITS-1:0] secant(input [31:0] angle);
    secant = {SECANT, 6'd0, angle, 32'd0};
  endfunction

  function automatic [BITS-1:0] cosecant(input [31:0] angle);
    cosecant = {SECANT, 6'd0, angle - QUARTER_TURN, 32'd0};
  endfunction
endpackage
