// Casts a frame's rays, one column after another, through rc_math and rc_raycast_walk. A state is named for
// the result that it waits for. The pose stays while busy_o is high. C twin: rc_cast_strip().
module rc_raycast_unit #(
  parameter integer WIDTH = 640,
  parameter integer LEVEL_WIDTH = 16,
  parameter integer LEVEL_DEPTH = 16,
  parameter WRAP = 0,
  parameter ANGULAR = 0,
  parameter [31:0] CELLS_A_UNIT_X = 1 << 30, parameter [31:0] CELLS_A_UNIT_Z = 1 << 30,
  parameter [31:0] UNITS_A_CELL_X = 1 << 16, parameter [31:0] UNITS_A_CELL_Z = 1 << 16,
  parameter integer TYPE_BITS = 4,
  parameter integer U_BITS = 5
) (
  input  wire                    clk_i,
  input  wire                    rst_i,
  input  wire                    start_i,
  output wire                    busy_o,
  // The pose; rc_raycast gives the formats.
  input  wire  [31:0]            x_i,
  input  wire  [31:0]            z_i,
  input  wire  [31:0]            yaw_i,
  input  wire  [31:0]            half_view_i,
  input  wire  [31:0]            row_scale_i,
  input  wire  [5:0]             row_shift_i,
  input  wire  [31:0]            near_i,
  input  wire  [31:0]            far_i,
  // rc_math
  output logic [rc_op::BITS-1:0] command_o,
  input  wire                    done_i,
  input  wire  [31:0]            result_i,
  input  wire                    negative_i,
  // The level, and the width of type_o's texture.
  output wire                    probing_o,
  output wire  [15:0]            probe_o,
  input  wire  [TYPE_BITS-1:0]   type_i,
  input  wire  [U_BITS:0]        texture_width_i,
  // A finished column.
  output wire                    write_o,
  output logic [15:0]            column_o,
  output wire  [31:0]            step_o,     // Q8.24 wall heights a row
  output logic [U_BITS-1:0]      u_o,
  output wire  [TYPE_BITS-1:0]   type_o,
  output wire                    x_face_o
);
  localparam [31:0] HALF_COLUMN = ((1 << 30) + WIDTH / 2) / WIDTH;  // Q2.30
  localparam [31:0] FIRST_PLACE = 32'(1 - WIDTH) * HALF_COLUMN;
  localparam IS_ANGULAR = ANGULAR != 0;

  localparam [5:0] IDLE = 0, COSINE = 1, SINE = 2, AHEAD_X = 3, AHEAD_Z = 4, SPACING_X = 5, SPACING_Z = 6;
  localparam [5:0] FIRST_X = 7, FIRST_Z = 8, WALK = 9, LATERAL = 10, TEXEL = 11, STEP = 12;
  // Planar: the picture's half width as a vector, once a frame; then a column's share of it.
  localparam [5:0] WIDE_X = 13, ACROSS_X = 14, WIDE_Z = 15, ACROSS_Z = 16, ASIDE_X = 17, ASIDE_Z = 18;
  // Angular: a column's own angle before the walk, and its wall's height after.
  localparam [5:0] ANGLE = 19, FISHEYE = 20, SECANT = 21, COSECANT = 22, NEAR = 23, FAR = 24;
  localparam [5:0] OFFSET = 25, SQUARE = 26, INVERSE = 27, HEIGHT = 28, DEPTH = 29;
  // These wait for nothing.
  localparam [5:0] COLUMN = 32, AIM_X = 33, AIM_Z = 34, ALONG = 35;

  logic [5:0] state_q;
  logic [31:0] place_q;                  // Q2.30, signed: from -1 at the left edge to 1 at the right
  logic [24:0] cosine_q, sine_q;         // of the yaw if planar, of the ray if angular
  logic cosine_negative_q, sine_negative_q;
  logic [24:0] ahead_x_q, ahead_z_q;     // those two in cells
  logic [31:0] across_x_q, across_z_q;
  logic [31:0] sum_q;                    // forward + right * offset on one axis, positive the way of forward
  logic [31:0] planar_x_q, planar_z_q;   // Q8.24: its magnitudes
  logic planar_x_negative_q, planar_z_negative_q;
  logic [32:0] lateral_q;                // Q17.16 cells along the wall, from the start of the eye's cell
  logic [31:0] spacing_x_q, spacing_z_q;
  logic [31:0] angle_q, fisheye_q, near_q, far_q, square_q;
  logic [5:0] length_bits_q;
  logic second_square_q, mirrored_q;

  function automatic [31:0] plus_or_minus(input [31:0] a, input [31:0] b, input minus);
    plus_or_minus = a + (b ^ {32{minus}}) + 32'(minus);
  endfunction

  function automatic [31:0] magnitude_of(input [31:0] number);
    magnitude_of = plus_or_minus(0, number, number[31]);
  endfunction

  function automatic [5:0] bit_length_from_8(input [31:0] number);
    bit_length_from_8 = 8;
    for (int i = 8; i < 32; i++) if (number[i]) bit_length_from_8 = 6'(i + 1);
  endfunction

  // The clamp keeps a ray that grazes a corner on this cell.
  function automatic [15:0] place_along(input [32:0] lateral, input [21:0] lines, input mirror);
    logic [22:0] cells;
    cells = 23'(lateral[32:16]) - 23'(lines);
    if (cells != 0) place_along = {16{cells[22] == mirror}};
    else if (!mirror) place_along = lateral[15:0];
    else place_along = lateral[15:0] == 0 ? 16'hffff : -lateral[15:0];
  endfunction

  wire negative_x = IS_ANGULAR ? cosine_negative_q : planar_x_negative_q;
  wire negative_z = IS_ANGULAR ? sine_negative_q : planar_z_negative_q;
  wire [31:0] direction_x = IS_ANGULAR ? 32'(ahead_x_q) : planar_x_q;
  wire [31:0] direction_z = IS_ANGULAR ? 32'(ahead_z_q) : planar_z_q;
  // Q8.24: the eye's way to the grid line before it and to the one behind it.
  wire [24:0] to_low_x = 25'(x_i[23:0]), to_high_x = 25'h100_0000 - to_low_x;
  wire [24:0] to_low_z = 25'(z_i[23:0]), to_high_z = 25'h100_0000 - to_low_z;
  wire [16:0] behind_x = negative_x ? to_high_x[24:8] : to_low_x[24:8];
  wire [16:0] behind_z = negative_z ? to_high_z[24:8] : to_low_z[24:8];

  wire walked, walk_x_face;
  wire [31:0] length;
  wire [21:0] crossed;
  rc_raycast_walk #(.LEVEL_WIDTH(LEVEL_WIDTH), .LEVEL_DEPTH(LEVEL_DEPTH), .WRAP(WRAP), .TYPE_BITS(TYPE_BITS)) walk (
    .clk_i, .rst_i,
    .start_x_i(done_i && state_q == FIRST_X), .start_i(done_i && state_q == FIRST_Z), .first_i(result_i),
    .cell_x_i(x_i[31:24]), .cell_z_i(z_i[31:24]), .negative_x_i(negative_x), .negative_z_i(negative_z),
    .spacing_x_i(spacing_x_q), .spacing_z_i(spacing_z_q),
    .near_i(IS_ANGULAR ? near_q : near_i), .far_i(IS_ANGULAR ? far_q : far_i),
    .probe_o, .type_i, .busy_o(probing_o), .done_o(walked),
    .type_o, .x_face_o(walk_x_face), .length_o(length), .crossed_o(crossed));

  assign busy_o = state_q != IDLE;
  assign write_o = done_i && state_q == STEP;
  assign step_o = result_i;
  assign x_face_o = walk_x_face && type_o != 0;

  wire advances = busy_o ? done_i || walked || state_q[5] : start_i;
  wire active = advances || command_o[72:70] != 0 || rst_i;

  task automatic ask(input [rc_op::BITS-1:0] command, input [5:0] next_state);
    {command_o, state_q} <= {command, next_state};
  endtask

  task automatic ask_first_x;
    ask(rc_op::scale({7'd0, negative_x ? to_low_x : to_high_x}, spacing_x_q, 24), FIRST_X);
  endtask

  task automatic planar_steps;
    case (state_q)
      AHEAD_Z: ask(rc_op::scale(32'(sine_q), half_view_i, 24), WIDE_X);
      WIDE_X: ask(rc_op::scale(result_i, CELLS_A_UNIT_X, 30), ACROSS_X);
      ACROSS_X: begin across_x_q <= result_i; ask(rc_op::scale(32'(cosine_q), half_view_i, 24), WIDE_Z); end
      WIDE_Z: ask(rc_op::scale(result_i, CELLS_A_UNIT_Z, 30), ACROSS_Z);
      ACROSS_Z: begin across_z_q <= result_i; ask(0, COLUMN); end
      COLUMN: ask(rc_op::scale(magnitude_of(place_q), across_x_q, 30), ASIDE_X);
      ASIDE_X, ASIDE_Z: begin
        sum_q <= plus_or_minus({7'd0, state_q == ASIDE_X ? ahead_x_q : ahead_z_q}, result_i,
                               place_q[31] ^ cosine_negative_q ^ sine_negative_q ^ (state_q == ASIDE_X));
        ask(0, state_q == ASIDE_X ? AIM_X : AIM_Z);
      end
      AIM_X: begin
        {planar_x_negative_q, planar_x_q} <= {sum_q != 0 && sum_q[31] != cosine_negative_q, magnitude_of(sum_q)};
        ask(rc_op::reciprocal(magnitude_of(sum_q), 40), SPACING_X);
      end
      SPACING_X: ask(rc_op::scale(magnitude_of(place_q), across_z_q, 30), ASIDE_Z);
      AIM_Z: begin
        {planar_z_negative_q, planar_z_q} <= {sum_q != 0 && sum_q[31] != sine_negative_q, magnitude_of(sum_q)};
        ask(rc_op::reciprocal(magnitude_of(sum_q), 40), SPACING_Z);
      end
      SPACING_Z: ask_first_x;
      TEXEL: ask(rc_op::scale(length, row_scale_i, row_shift_i), STEP);
      default: ;
    endcase
  endtask

  task automatic angular_steps;
    case (state_q)
      COLUMN: ask(rc_op::scale(magnitude_of(place_q), half_view_i, 30), ANGLE);
      ANGLE: begin angle_q <= plus_or_minus(yaw_i, result_i, place_q[31]); ask(rc_op::secant(result_i), FISHEYE); end
      FISHEYE: begin fisheye_q <= result_i; ask(rc_op::cosine(angle_q), COSINE); end
      AHEAD_Z: ask(rc_op::secant(angle_q), SECANT);
      SECANT: ask(rc_op::scale(result_i, UNITS_A_CELL_X, 16), SPACING_X);
      SPACING_X: ask(rc_op::cosecant(angle_q), COSECANT);
      COSECANT: ask(rc_op::scale(result_i, UNITS_A_CELL_Z, 16), SPACING_Z);
      SPACING_Z: ask(rc_op::scale(near_i, fisheye_q, 16), NEAR);
      NEAR: begin near_q <= result_i; ask(rc_op::scale(far_i, fisheye_q, 16), FAR); end
      FAR: begin far_q <= result_i; ask_first_x; end
      ALONG: {length_bits_q, second_square_q} <= {bit_length_from_8(length), 1'b0};
      // The shift scales the squared distance by an even power of two, so that it fits.
      TEXEL: ask(rc_op::scale(length, {cosine_q, 7'd0}, length_bits_q), OFFSET);
      OFFSET: ask(rc_op::scale(result_i, result_i, 32), SQUARE);
      SQUARE: begin
        {square_q, second_square_q} <= {result_i, 1'b1};
        if (second_square_q) ask(rc_op::inverse_sqrt(square_q + result_i, 38), INVERSE);
        else ask(rc_op::scale(length, {sine_q, 7'd0}, length_bits_q), OFFSET);
      end
      INVERSE: ask(rc_op::scale(result_i, fisheye_q, 16), HEIGHT);
      HEIGHT: ask(rc_op::reciprocal(result_i, 23 + length_bits_q), DEPTH);
      DEPTH: ask(rc_op::scale(result_i, row_scale_i, row_shift_i), STEP);
      default: ;
    endcase
  endtask

  task automatic common_steps;
    case (state_q)
      IDLE: begin
        {column_o, place_q} <= {16'd0, FIRST_PLACE};
        if (IS_ANGULAR) ask(0, COLUMN);
        else ask(rc_op::cosine(yaw_i), COSINE);
      end
      COSINE: begin
        {cosine_negative_q, cosine_q} <= {negative_i, result_i[24:0]};
        ask(rc_op::sine(IS_ANGULAR ? angle_q : yaw_i), SINE);
      end
      SINE: begin
        {sine_negative_q, sine_q} <= {negative_i, result_i[24:0]};
        ask(rc_op::scale(32'(cosine_q), CELLS_A_UNIT_X, 30), AHEAD_X);
      end
      AHEAD_X: begin ahead_x_q <= result_i[24:0]; ask(rc_op::scale(32'(sine_q), CELLS_A_UNIT_Z, 30), AHEAD_Z); end
      AHEAD_Z: ahead_z_q <= result_i[24:0];
      SPACING_X: spacing_x_q <= result_i;
      SPACING_Z: spacing_z_q <= result_i;
      FIRST_X: ask(rc_op::scale({7'd0, negative_z ? to_low_z : to_high_z}, spacing_z_q, 24), FIRST_Z);
      FIRST_Z: ask(0, WALK);
      WALK: ask(rc_op::scale(length, walk_x_face ? direction_z : direction_x, 24), LATERAL);
      LATERAL: begin
        lateral_q <= {16'd0, walk_x_face ? behind_z : behind_x} + 33'(result_i);
        mirrored_q <= (negative_x != negative_z) == walk_x_face;
        ask(0, ALONG);
      end
      // Twice the product, over 2, is not rounded: a texel is found by flooring.
      ALONG: ask(rc_op::scale(32'(place_along(lateral_q, crossed, mirrored_q)), 32'({texture_width_i, 1'b0}), 1), TEXEL);
      TEXEL: u_o <= result_i[16+:U_BITS];
      STEP: begin
        {column_o, place_q} <= {column_o + 16'd1, place_q + (HALF_COLUMN << 1)};
        ask(0, column_o == 16'(WIDTH - 1) ? IDLE : COLUMN);
      end
      default: ;
    endcase
  endtask

  always_ff @(posedge clk_i)
    if (active) begin
      command_o <= 0;
      if (advances) begin
        common_steps;
        if (IS_ANGULAR) angular_steps;
        else planar_steps;
      end
      if (rst_i) ask(0, IDLE);
    end
endmodule
