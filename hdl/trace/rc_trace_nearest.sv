`default_nettype none

// Keeps a pixel's nearest hit between the limits; on a tie, the earlier triangle. Latency 1.
// C twin: rc_trace_nearest().
module rc_trace_nearest #(
  parameter integer INDEX_BITS = 7
) (
  input  wire                                 clk_i,
  input  wire                                 rst_i,
  input  wire                                 run_i,
  input  wire  [rc_trace_pkg::DEPTH_BITS:0]   near_i,
  input  wire  [rc_trace_pkg::DEPTH_BITS:0]   far_i,
  input  wire                                 last_i,   // the pixel's last clock, hit or not
  input  wire                                 hit_i,
  input  wire  [rc_trace_pkg::DEPTH_BITS-1:0] depth_i,
  input  wire  [INDEX_BITS-1:0]               index_i,
  output logic                                valid_o,  // the rest is a finished pixel's
  output logic                                hit_o,
  output logic [rc_trace_pkg::DEPTH_BITS-1:0] depth_o,
  output logic [INDEX_BITS-1:0]               index_o
);
  wire found = hit_o && !valid_o;
  wire [rc_trace_pkg::DEPTH_BITS:0] depth = {1'b0, depth_i};
  wire wins = hit_i && depth > near_i && (found ? depth_i < depth_o : depth < far_i);
  wire active = (run_i && (last_i || hit_i || valid_o)) || rst_i;

  always_ff @(posedge clk_i)
    if (active) begin
      valid_o <= last_i;
      hit_o <= found || wins;
      if (wins) begin
        depth_o <= depth_i;
        index_o <= index_i;
      end
      if (rst_i) {valid_o, hit_o} <= 0;
    end
endmodule

`default_nettype wire
