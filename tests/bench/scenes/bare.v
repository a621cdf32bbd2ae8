// tests/sim/benches/tt_um_vga.v with only a clock and a reset, up to the end of its second frame's blanking.
module bare;
  localparam CLOCKS = 10 + 800 * 3 * 525;
  reg clk = 0, rst_n = 0;
  tt_um_vga dut (.clk(clk), .rst_n(rst_n), .ena(1'b1), .ui_in(8'd0), .uio_in(8'd0));
  always #20 clk = ~clk;
  initial begin
    #390 rst_n = 1;
    #(40 * CLOCKS - 390) $finish;
  end
endmodule
