package rc_bits;
  // The number of bits that hold the value; 0 for 0. C twin: rc_bit_length().
  function automatic [5:0] bit_length(input [62:0] value);
    logic [63:0] rest;
    rest = {1'b0, value};
    bit_length = 0;
    for (int level = 5; level >= 0; level--) begin
      bit_length[level] = rest >> (1 << level) != 0;
      rest = bit_length[level] ? rest >> (1 << level) : rest & ~({64{1'b1}} << (1 << level));
    end
    bit_length = bit_length + {5'd0, rest[0]};
  endfunction
endpackage
