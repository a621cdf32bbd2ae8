// Resets the design TOP for ten clocks, and prints its pins just before each rising edge. check.awk reads them.
module testbench;
  logic clk = 0, rst = 1;
  `TOP dut (.clk, .rst);

`ifdef SYNCS
  wire hsync = dut.hsync, vsync = dut.vsync;
`else
  wire hsync = 0, vsync = 0;
`endif
`ifdef ENABLE
  wire enable = dut.enable;
`else
  wire enable = 0;
`endif
`ifdef ERROR
  wire error = dut.error;
`else
  wire error = 0;
`endif

  initial begin
    for (int clock = 0; clock < 2500; clock++) begin
      #4 $display("pins %b %b %b %b %b %b %b %b", rst, hsync, vsync, enable, error, dut.red, dut.green, dut.blue);
      #1 clk = 1;
      #1 rst = clock < 9;
      #4 clk = 0;
    end
    $finish;
  end
endmodule
