package rc_bits;
  // The number of bits that hold the value; 0 for 0. C twin: rc_bit_length().
  function automatic [7:0] length(input [127:0] value);
    logic [127:0] rest;
    rest = value;
    length = 0;
    for (int level = 6; level >= 0; level--) begin
      length[level] = rest >> (1 << level) != 0;
      rest = length[level] ? rest >> (1 << level) : rest & ~({128{1'b1}} << (1 << level));
    end
    length = length + {7'd0, rest[0]};
  endfunction
endpackage
