// An 8x2 picture, whose right half shows a register that has no reset.
module forgets (input wire clk, input wire rst, output wire de, output wire [7:0] gray);
  reg [5:0] count;
  reg [7:0] tint;
  always @(posedge clk) {count, tint} <= {rst ? 6'd63 : count + 6'd1, tint};
  assign de = count[5:3] == 0 || count[5:3] == 2;
  assign gray = count[2] ? tint : {count, 2'd0} + 8'd100;
endmodule
