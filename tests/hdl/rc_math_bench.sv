// Gives rc_math the commands in vectors.hex, and prints how many answers were wrong and how many right.
// A vector is {command, clocks at most, negative, result}.
module rc_math_bench #(
  parameter integer VECTORS = 1,
  parameter integer TRIG_SAMPLES = 256
);
  logic [rc_op::BITS+40:0] vectors[0:VECTORS-1];
  logic [rc_op::BITS-1:0] command = 0;
  logic clk = 0, rst = 1, waiting = 0;
  integer index = 0, wrong = 0, clocks = 0;
  wire done, negative;
  wire [31:0] result;

  rc_math #(.TRIG_SAMPLES(TRIG_SAMPLES)) math (
    .clk_i(clk), .rst_i(rst), .command_i(command), .done_o(done), .result_o(result), .negative_o(negative));

  wire [rc_op::BITS+40:0] vector = vectors[index];
  wire is_sine = vector[rc_op::BITS+40-:3] == rc_op::SINE;

  initial $readmemh("vectors.hex", vectors);
  initial forever #1 clk = !clk;

  always @(posedge clk) begin
    {rst, command} <= 0;
    clocks <= clocks + 1;
    if (index == VECTORS) begin
      $display("%0d wrong, %0d right", wrong, VECTORS - wrong);
      $finish;
    end else if (!rst && !waiting) begin
      {command, waiting, clocks} <= {vector[41+:rc_op::BITS], 1'b1, 32'd1};
    end else if (waiting && (done || clocks == 32'(vector[40:33]))) begin
      if ({done, is_sine && negative, result} !== {1'b1, vector[32:0]}) begin
        if (wrong < 5) $display("%h gave %h after %0d clocks", vector, result, clocks);
        wrong <= wrong + 1;
      end
      {index, waiting} <= {index + 32'd1, 1'b0};
    end
  end
endmodule
