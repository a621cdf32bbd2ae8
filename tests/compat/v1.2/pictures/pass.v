module pass (input clk, rst, in_valid, input [7:0] in, output out_valid, output [7:0] out);
  assign out_valid = in_valid, out = in;
endmodule
