// Counts what the trace core's pipeline does in its first picture.
module rc_trace_probe (
  input wire clk_i,
  input wire run_i,
  input wire setting_up_i,
  input wire testing_i,    // a pair is in the first stage
  input wire finishing_i,  // a pixel is in the last stage
  input wire ready_i
);
  integer setup = 0, clocks = 0, pairs = 0, span = 0, stalls = 0, pixels = 0, last_pixel = 0;

  always @(posedge clk_i) begin
    if (setting_up_i === 1) setup <= setup + 1;
    if (clocks > 0 || testing_i === 1) begin
      clocks <= clocks + 1;
      if (!run_i) stalls <= stalls + 1;
      if (run_i && testing_i) {pairs, span} <= {pairs + 32'd1, clocks + 32'd1};
      if (run_i && finishing_i) {pixels, last_pixel} <= {pixels + 32'd1, clocks + 32'd1};
    end
    if (ready_i === 1) begin
      $display("%0d clocks of setup, %0d pairs in %0d clocks, latency %0d, %0d pixels, %0d stalls", setup, pairs, span,
               last_pixel - span, pixels, stalls);
      $finish;
    end
  end
endmodule
