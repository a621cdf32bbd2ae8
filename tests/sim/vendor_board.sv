// A board's top round card.sv, with vendors' blocks instantiated in every way that they are in the field.
`default_nettype none
`define BUFFER(pin) OBUF pin``_buffer (.I(clk), .O(pin));
module vendor_board (input wire clk, rst, output wire [3:0] p, n, output wire led);
  wire [24:1] rgb;
  wire blank, locked, fast;
  wire I = clk;
  wire [3:0] serial;
  card card (.clk, .rst, .tint(8'd0), .wide(72'd0), .rgb, .blank);

  SB_PLL40_CORE ice (.REFERENCECLK(clk), .PLLOUTCORE(fast), .RESETB(1'b1));
  defparam ice.DIVR = 4'b0000, ice.FEEDBACK_PATH = "SIMPLE";
  defparam ice.DIVF = 7'b1000010;
  (* FREQUENCY_PIN_CLKI = "25", ICP_CURRENT = "12" *) (* MFG = "1" *)
  EHXPLLL #(.CLKI_DIV(1), .FEEDBK_PATH("CLKOP")) ecp (
    .CLKI(clk), .CLKOS(), /* .HIDDEN(clk), */
`ifdef NEVER
    .CLKOS2(undeclared),
`endif
    .LOCK(locked));
  ODDRX1F first (.D0(rgb[1]), .D1(rgb[2]), .Q(serial[0])), second (.SCLK(fast), .Q(serial[1]));
  ODDRX1F third (rgb[3], rgb[4], fast);
  ODDRX1F \fourth[0] (rgb[5], , fast, rst, serial[2]);
  OBUFDS #("TMDS_33", 1.5) pairs[3:0] (.I(serial), .O(p), .OB(n));
  OBUFDS single (.I, .*);
  `BUFFER(led)
`include "vendor_clocks.vh"
  wire [7:0] taps;
  described #(.WIDTH(8)) described (.in(rgb[24:17]), .out(taps));
  defparam described.SPEED = 3;
  sized #(200) sized (rgb[16:9]);
  old_style old (.a(rgb), .b());
endmodule

// Their bodies would not compile.
module described (input wire [7:0] in, output reg [7:0] out);
  localparam SLOW = 1, FAST = 2 * SLOW;
  localparam BROKEN = secret_function(1);
  parameter WIDTH = 1, SPEED = FAST;
  (* keep *) reg kept /* verilator public */;
  SECRET secret (.a(in)); // endmodule
`define FROM_A_STUB 1
`ifdef FROM_A_STUB
  (* keep *) initial $fatal(1, "endmodule");
`endif
endmodule

module sized #(parameter SIZE = 2) (input wire [bits(SIZE)-1:0] in);
  function automatic integer bits(input integer size);
    bits = $clog2(size);
  endfunction
  SECRET secret (.a(in));
endmodule

(* blackbox *) module old_style (a, b);
  input [23:0] a;
  output b;
  SECRET secret (.a(a));
endmodule : old_style
`ifndef FROM_A_STUB
the definition was lost
`endif
