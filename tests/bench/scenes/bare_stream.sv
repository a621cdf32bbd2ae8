// scenes/outline with a testbench of the plainest kind: it feeds a stored picture twice, and writes what comes out.
module bare_stream;
  localparam WIDTH = 320, PIXELS = WIDTH * 180, FRAMES = 2;
  logic clk = 0, rst = 1;
  logic [23:0] picture[0:PIXELS-1];
  int sent = 0, received = 0, file;
  wire [23:0] color;
  wire ready, valid;
  outline dut (
    .clk, .rst, .s_tdata(picture[sent%PIXELS]), .s_tvalid(!rst), .s_tready(ready), .s_tuser(sent % PIXELS == 0),
    .s_tlast(sent % WIDTH == WIDTH - 1), .m_tdata(color), .m_tvalid(valid), .m_tready(1'b1), .m_tuser(), .m_tlast()
  );
  always #5 clk = ~clk;
  initial begin
    $readmemh("picture.hex", picture);
    file = $fopen("filtered.hex", "w");
    #100 rst = 0;
  end
  always @(posedge clk) begin
    if (!rst && ready) sent <= sent + 1;
    if (!rst && valid) begin
      $fdisplay(file, "%h", color);
      received <= received + 1;
      if (received == FRAMES * PIXELS - 1) $finish;
    end
  end
endmodule
