// Draws dark outlines into a picture, by a 3x3 Sobel filter. AXI4-Stream video goes in and comes out, a pixel a clock.
// A pixel leaves when the one below and to its right has come, so the picture moves by one pixel each way. The top two
// lines and the left two columns have no whole window, and pass through.
module outline #(
  parameter WIDTH = 320  // the longest line
) (
  input  logic        clk,
  input  logic        rst,
  input  logic [23:0] s_tdata,   // red on top
  input  logic        s_tvalid,
  output logic        s_tready,
  input  logic        s_tuser,   // a picture's first pixel
  input  logic        s_tlast,   // a line's last pixel
  output logic [23:0] m_tdata,
  output logic        m_tvalid,
  input  logic        m_tready,
  output logic        m_tuser,
  output logic        m_tlast
);
  localparam X_BITS = $clog2(WIDTH);

  // Red, twice green and blue.
  function automatic logic [11:0] brightness(input logic [23:0] color);
    brightness = 12'(color[23:16]) + 12'({color[15:8], 1'b0}) + 12'(color[7:0]);
  endfunction

  function automatic logic [12:0] distance(input logic [11:0] a, input logic [11:0] b);
    distance = a > b ? 13'(a) - 13'(b) : 13'(b) - 13'(a);
  endfunction

  logic [23:0] line_above[0:WIDTH-1], middle_color;
  logic [11:0] two_above[0:WIDTH-1];
  logic [X_BITS-1:0] x;
  logic [1:0] lines;  // of this picture that are stored, up to 2
  logic [11:0] top_left, top_middle, left, middle, bottom_left, bottom_middle;

  wire [23:0] color_above = line_above[x];
  wire [11:0] top_right = two_above[x], right = brightness(color_above), bottom_right = brightness(s_tdata);
  wire [12:0] gradient =
      distance(top_left + 2 * left + bottom_left, top_right + 2 * right + bottom_right) +
      distance(top_left + 2 * top_middle + top_right, bottom_left + 2 * bottom_middle + bottom_right);
  wire has_window = !s_tuser && lines == 2 && x >= 2;

  assign s_tready = m_tready || !m_tvalid;

  always_ff @(posedge clk) begin
    if (s_tready) m_tvalid <= s_tvalid;
    if (s_tready && s_tvalid) begin
      m_tdata <= !has_window ? s_tdata : gradient > 420 ? 24'h101018 : middle_color;
      {m_tuser, m_tlast} <= {s_tuser, s_tlast};
      {top_left, left, bottom_left} <= {top_middle, middle, bottom_middle};
      {top_middle, middle, bottom_middle} <= {top_right, right, bottom_right};
      middle_color <= color_above;
      line_above[x] <= s_tdata;
      two_above[x] <= right;
      x <= s_tlast ? 0 : x + 1;
      if (s_tuser) lines <= 0;
      else if (s_tlast && lines < 2) lines <= lines + 1;
    end
    if (rst) {m_tvalid, x, lines} <= 0;
  end
endmodule
