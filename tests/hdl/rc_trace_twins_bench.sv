// Holds the dividers and the root to their quick twins, clock for clock, through gaps and stalls.
module rc_trace_twins_bench;
  logic clk = 0, rst = 1, run = 1, valid = 0;
  logic [55:0] dividend, divisor;
  logic [27:0] dot;
  logic [15:0] lengths;
  logic [31:0] square;
  integer results = 0, wrong = 0;
  wire [2:0] valids[0:1];
  wire [26:0] depths[0:1];
  wire [12:0] cosines[0:1];
  wire [15:0] roots[0:1];

  for (genvar i = 0; i < 2; i++) begin : twin
    rc_divide #(.QUICK(i)) depth (
      .clk_i(clk), .rst_i(rst), .run_i(run), .valid_i(valid), .dividend_i(dividend), .divisor_i(divisor),
      .valid_o(valids[i][0]), .quotient_o(depths[i]));
    rc_divide #(.DIVIDEND_BITS(28), .DIVISOR_BITS(16), .QUOTIENT_BITS(13), .STAGES(5), .QUICK(i)) cosine (
      .clk_i(clk), .rst_i(rst), .run_i(run), .valid_i(valid), .dividend_i(dot), .divisor_i(lengths),
      .valid_o(valids[i][1]), .quotient_o(cosines[i]));
    rc_root #(.QUICK(i)) root (
      .clk_i(clk), .rst_i(rst), .run_i(run), .valid_i(valid), .square_i(square),
      .valid_o(valids[i][2]), .root_o(roots[i]));
  end

  // Of any length up to `bits`; one in four is all ones.
  function automatic [63:0] any(input integer bits);
    any = $urandom % 4 == 0 ? {64{1'b1}} : {$urandom, $urandom};
    any = any >> (64 - bits) >> ($urandom % 2 == 0 ? 0 : $urandom % bits);
  endfunction

  initial begin
    repeat (20000) begin
      #1 clk = 1;
      #1 {clk, rst, run, valid} = {2'b00, $urandom % 8 != 0, $urandom % 8 != 0};
      dividend = 56'(any(56));
      divisor = 56'(any(56));
      if (divisor <= dividend >> 27) divisor = (dividend >> 27) + 1;
      if ($urandom % 4 == 0) dividend = dividend - dividend % divisor;
      dot = 28'(any(28));
      lengths = 16'(any(16));
      if (lengths <= 16'(dot >> 13)) lengths = 16'(dot >> 13) + 1;
      square = $urandom % 2 == 0 ? 32'(any(32)) : lengths * lengths - $urandom % 2;
      if (valids[0] !== valids[1] || (valids[0][0] && depths[0] !== depths[1]) ||
          (valids[0][1] && cosines[0] !== cosines[1]) || (valids[0][2] && roots[0] !== roots[1]))
        wrong++;
      if (run && valids[0][0]) results++;
    end
    $display("%0d results, %0d wrong", results, wrong);
    $finish;
  end
endmodule
