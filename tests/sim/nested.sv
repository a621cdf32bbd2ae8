// The card of card.sv, which reaches no port: each of its signals is somewhere else below the top.
interface nested_bus;
  logic [7:0] shade;
endinterface

module nested_counter #(parameter LAST = 1) (input wire clk, rst, step, output reg [7:0] count);
  always @(posedge clk or posedge rst)
    if (rst) count <= 0;
    else if (step) count <= count == LAST ? 8'd0 : count + 8'd1;
endmodule

module nested_buffer (input wire [3:0] in);
  wire [4:7] ascending = in;
endmodule

module nested (input wire clk, rst, output wire alive);
  wire [7:0] x, y;
  nested_counter #(11) columns (.clk, .rst, .step(1'b1), .count(x));
  nested_counter #(8) rows (.clk, .rst, .step(x == 11), .count(y));
  assign alive = 1;

  wire [9:2] words[3:1];
  assign words[1] = 8'h55, words[2] = y, words[3] = 8'haa;
  reg [7:0] memory[2:5], grid[1:2][4:6];
  initial begin
    memory[3] = 8'h2a;
    grid[2][5] = 8'h63;
  end
  for (genvar i = 0; i < 3; i++) begin : lane
    wire [3:-4] shifted = x + i;
    if (i == 2) begin : last
      wire visible = x < 8 && y < 6;
    end
  end
  nested_buffer nibbles[1:0] (.in(x));
  nested_bus bus ();
  assign bus.shade = 8'd7;
endmodule
