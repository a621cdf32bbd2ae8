// Beside bare.v: dumps the design's signals.
module dumper;
  initial begin
    $dumpfile("bare.vcd");
    $dumpvars(0, bare);
  end
endmodule
