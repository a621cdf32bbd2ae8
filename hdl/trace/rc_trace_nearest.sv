// Stage 21: keeps a pixel's nearest hit between the limits; on a tie, the earlier triangle.
module rc_trace_nearest #(
  parameter integer COLOR_BITS = 4
) (
  input  wire                     clk_i,
  input  wire                     rst_i,
  input  wire                     run_i,
  input  wire  [27:0]             near_i,
  input  wire  [27:0]             far_i,
  input  wire  [3*COLOR_BITS-1:0] background_i,
  input  wire                     last_i,   // the pixel's last pair, hit or not
  input  wire                     hit_i,
  input  wire  [26:0]             depth_i,
  input  wire  [47:0]             normal_i,
  input  wire  [3*COLOR_BITS-1:0] color_i,
  output logic                    valid_o,  // the rest is a finished pixel's
  output logic                    hit_o,
  output logic [26:0]             depth_o,
  output logic [47:0]             normal_o,
  output logic [3*COLOR_BITS-1:0] color_o
);
  wire found = hit_o && !valid_o;
  wire [27:0] depth = {1'b0, depth_i};
  wire wins = hit_i && depth > near_i && (found ? depth_i < depth_o : depth < far_i);

  always_ff @(posedge clk_i)
    if (rst_i) begin
      {valid_o, hit_o} <= 0;
    end else if (run_i) begin
      {valid_o, hit_o} <= {last_i, found || wins};
      if (wins) {depth_o, normal_o, color_o} <= {depth_i, normal_i, color_i};
      else if (!found) color_o <= background_i;
    end
endmodule
