// The card, with a way to complain for each value of `fault`, at the clock `at`. One build has them all.
`define GIVE_UP(text) $fatal(1, text)

module complaining (
  input  logic        clk, rst,
  input  logic [ 4:0] fault,
  input  logic [15:0] at,
  output logic [24:1] rgb,
  output logic        hs, vs, blank, error
);
  card #(.BLANKS(1)) card (.clk, .rst, .tint(8'd0), .wide(72'd0), .rgb, .hs, .vs, .blank, .odd(), .third());

  int cycle = 0;
  logic [1:0] one_hot, decoded;
  logic [7:0] memory[0:1], longer[0:3];
  always @(posedge clk) begin
    cycle <= cycle + 1;
    one_hot <= rst ? 2'b01 : fault == 7 && cycle == at - 1 ? 2'b00 : 2'b10;
    if (cycle == at)
      case (fault)
        1: $error("fifo overflow by %0d", 3);
        2: assert (cycle == 0);
        3: assert (cycle == 0) else $error("two\nlines");
        4: $fatal(1, "gave up");
        5: `GIVE_UP("gave up in a macro");
        6: $warning("nearly full");
        8: $info("all is well");
        9: begin
          $write("no line break");
          $error("after a write");
        end
        10: $display("ERROR: said the old way");
        11: $finish;
        12: $stop;
        13: $readmemh("m.hex", memory);
        14: $readmemh("m.hex", longer, 0, 1);
        default: ;
      endcase
  end

  always @* begin
    decoded = 0;
    unique case (1'b1)
      one_hot[0]: decoded = 1;
      one_hot[1]: decoded = 2;
    endcase
  end

  assign error = fault == 15 ? cycle == at : fault == 16 ? (cycle == at ? 1'bx : 1'b0) : decoded == 3;
endmodule
