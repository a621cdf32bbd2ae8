`default_nettype none

// Casts a frame's rays, one column after another, through rc_math and rc_raycast_dda. A state is named for
// the result that it waits for. The pose stays while busy_o is high. C twin: rc_cast_strip().
module rc_raycast_unit #(
  parameter integer WIDTH = 640,
  parameter integer LEVEL_WIDTH = 16,
  parameter integer LEVEL_DEPTH = 16,
  parameter WRAP = 0,
  parameter ANGULAR = 0,
  parameter HAS_DOORS = 0,
  parameter LENDS = 0,  // after each column, others have rc_math until next_i
  parameter [31:0] CELLS_PER_UNIT_X = 1 << 30, parameter [31:0] CELLS_PER_UNIT_Z = 1 << 30,
  parameter [31:0] UNITS_PER_CELL_X = 1 << 16, parameter [31:0] UNITS_PER_CELL_Z = 1 << 16,
  parameter integer TYPE_BITS = 4,
  parameter integer U_BITS = 5
) (
  input  wire                    clk_i,
  input  wire                    rst_i,
  input  wire                    start_i,
  output wire                    busy_o,
  // The pose; rc_raycast_core gives the formats.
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
  output wire  [7:0]             probe_x_o, probe_z_o,
  input  wire  [TYPE_BITS-1:0]   type_i,
  input  wire  [U_BITS:0]        texture_width_i,
  // From rc_raycast_doors, for the same cell.
  input  wire                    door_i,
  input  wire                    door_x_face_i,
  input  wire  [TYPE_BITS-1:0]   door_type_i,
  input  wire  [16:0]            door_opening_i,
  // A finished column. All but step_o stay until next_i.
  output wire                    write_o,
  input  wire                    next_i,
  output logic [15:0]            column_o,
  output wire  [31:0]            screen_x_o,
  output wire  [31:0]            fisheye_o,
  output wire  [31:0]            depth_o,    // Q16.16
  output wire  [31:0]            step_o,     // Q8.24 wall heights a row
  output logic [U_BITS-1:0]      u_o,
  output wire  [TYPE_BITS-1:0]   type_o,
  output wire                    x_face_o
);
  localparam [31:0] HALF_COLUMN = ((1 << 30) + WIDTH / 2) / WIDTH;  // Q2.30
  localparam [31:0] FIRST_SCREEN_X = 32'(1 - WIDTH) * HALF_COLUMN;
  localparam IS_ANGULAR = ANGULAR != 0;

  typedef enum logic [5:0] {
    IDLE, COSINE, SINE, AHEAD_X, AHEAD_Z, SPACING_X, SPACING_Z, FIRST_X, FIRST_Z, DDA, WITHIN, TEXEL, STEP,
    // Planar: the camera plane, once a frame; then a column's part of it.
    WIDE_X, ACROSS_X, WIDE_Z, ACROSS_Z, ASIDE_X, ASIDE_Z,
    // Angular: a column's own angle before the DDA, and its wall's height after.
    ANGLE, FISHEYE, SECANT, COSECANT, NEAR, FAR, OFFSET, SQUARE, INVERSE, HEIGHT, DEPTH,
    // These wait for nothing.
    COLUMN, DIRECTION_X, DIRECTION_Z, ALONG, OPENING,
    // This waits for next_i.
    LENT
  } state_t;

  state_t state_q;
  logic [31:0] screen_x_q;               // Q2.30, signed: from -1 at the left edge to 1 at the right
  logic [24:0] cosine_q, sine_q;         // of the yaw if planar, of the ray if angular
  logic cosine_negative_q, sine_negative_q;
  logic [24:0] ahead_x_q, ahead_z_q;     // those two in cells
  logic [31:0] across_x_q, across_z_q;
  logic [31:0] sum_q;                    // ahead + aside on one axis, positive the way of ahead
  logic [31:0] planar_x_q, planar_z_q;   // Q8.24: its magnitudes
  logic planar_x_negative_q, planar_z_negative_q;
  logic [32:0] within_q;                 // Q17.16 cells along the wall, from the start of the eye's cell
  logic [31:0] spacing_x_q, spacing_z_q;
  logic [31:0] angle_q, fisheye_q, near_q, far_q, squared_q, depth_q;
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
  function automatic [15:0] wall_u(input [32:0] in_cells, input [21:0] lines, input mirror);
    logic [22:0] cells;
    cells = 23'(in_cells[32:16]) - 23'(lines);
    if (cells != 0) wall_u = {16{cells[22] == mirror}};
    else if (!mirror) wall_u = in_cells[15:0];
    else wall_u = in_cells[15:0] == 0 ? 16'hffff : -in_cells[15:0];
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

  wire dda_done, dda_x_face, at_door;
  wire [16:0] opening;
  wire [31:0] length;
  wire [21:0] crossed;
  rc_raycast_dda #(
    .LEVEL_WIDTH(LEVEL_WIDTH), .LEVEL_DEPTH(LEVEL_DEPTH), .WRAP(WRAP), .HAS_DOORS(HAS_DOORS), .TYPE_BITS(TYPE_BITS)
  ) dda (
    .clk_i, .rst_i, .resume_i(state_q == OPENING),
    .start_x_i(done_i && state_q == FIRST_X), .start_i(done_i && state_q == FIRST_Z), .first_i(result_i),
    .cell_x_i(x_i[31:24]), .cell_z_i(z_i[31:24]), .negative_x_i(negative_x), .negative_z_i(negative_z),
    .spacing_x_i(spacing_x_q), .spacing_z_i(spacing_z_q),
    .near_i(IS_ANGULAR ? near_q : near_i), .far_i(IS_ANGULAR ? far_q : far_i),
    .probing_o, .probe_x_o, .probe_z_o, .type_i, .door_i, .door_x_face_i, .door_type_i, .door_opening_i,
    .done_o(dda_done), .type_o, .x_face_o(dda_x_face), .door_o(at_door), .opening_o(opening),
    .length_o(length), .crossed_o(crossed));

  assign busy_o = state_q != IDLE;
  assign write_o = done_i && state_q == STEP;
  assign screen_x_o = screen_x_q;
  assign fisheye_o = IS_ANGULAR ? fisheye_q : 32'h1_0000;
  assign depth_o = IS_ANGULAR ? depth_q : length;
  assign step_o = result_i;
  assign x_face_o = dda_x_face && type_o != 0;

  wire waits_for_nothing = state_q == COLUMN || state_q == DIRECTION_X || state_q == DIRECTION_Z || state_q == ALONG
                        || (HAS_DOORS != 0 && state_q == OPENING);
  wire lent = LENDS != 0 && state_q == LENT;
  wire advances = lent ? next_i : busy_o ? done_i || dda_done || waits_for_nothing : start_i;
  wire active = advances || command_o[rc_op::OPERATION+:3] != 0 || rst_i;

  task automatic ask(input [rc_op::BITS-1:0] command, input state_t next_state);
    command_o <= command;
    state_q <= next_state;
  endtask

  task automatic ask_first_x;
    ask(rc_op::scale({7'd0, negative_x ? to_low_x : to_high_x}, spacing_x_q, 24), FIRST_X);
  endtask

  // Twice the product, over 2, is not rounded: a texel is found by flooring.
  task automatic ask_texel(input [16:0] along);
    if (HAS_DOORS != 0 && along[16]) ask(0, OPENING);
    else ask(rc_op::scale(32'(along[15:0]), 32'({texture_width_i, 1'b0}), 1), TEXEL);
  endtask

  task automatic next_column;
    column_o <= column_o + 16'd1;
    screen_x_q <= screen_x_q + (HALF_COLUMN << 1);
    if (column_o == 16'(WIDTH - 1)) ask(0, IDLE);
    else ask(0, COLUMN);
  endtask

  task automatic planar_steps;
    case (state_q)
      AHEAD_Z: ask(rc_op::scale(32'(sine_q), half_view_i, 24), WIDE_X);
      WIDE_X: ask(rc_op::scale(result_i, CELLS_PER_UNIT_X, 30), ACROSS_X);
      ACROSS_X: begin
        across_x_q <= result_i;
        ask(rc_op::scale(32'(cosine_q), half_view_i, 24), WIDE_Z);
      end
      WIDE_Z: ask(rc_op::scale(result_i, CELLS_PER_UNIT_Z, 30), ACROSS_Z);
      ACROSS_Z: begin
        across_z_q <= result_i;
        ask(0, COLUMN);
      end
      COLUMN: ask(rc_op::scale(magnitude_of(screen_x_q), across_x_q, 30), ASIDE_X);
      ASIDE_X, ASIDE_Z: begin
        sum_q <= plus_or_minus({7'd0, state_q == ASIDE_X ? ahead_x_q : ahead_z_q}, result_i,
                               screen_x_q[31] ^ cosine_negative_q ^ sine_negative_q ^ (state_q == ASIDE_X));
        if (state_q == ASIDE_X) ask(0, DIRECTION_X);
        else ask(0, DIRECTION_Z);
      end
      DIRECTION_X: begin
        planar_x_negative_q <= sum_q != 0 && sum_q[31] != cosine_negative_q;
        planar_x_q <= magnitude_of(sum_q);
        ask(rc_op::reciprocal(magnitude_of(sum_q), 40), SPACING_X);
      end
      SPACING_X: ask(rc_op::scale(magnitude_of(screen_x_q), across_z_q, 30), ASIDE_Z);
      DIRECTION_Z: begin
        planar_z_negative_q <= sum_q != 0 && sum_q[31] != sine_negative_q;
        planar_z_q <= magnitude_of(sum_q);
        ask(rc_op::reciprocal(magnitude_of(sum_q), 40), SPACING_Z);
      end
      SPACING_Z: ask_first_x;
      TEXEL: ask(rc_op::scale(length, row_scale_i, row_shift_i), STEP);
      default: ;
    endcase
  endtask

  task automatic angular_steps;
    case (state_q)
      COLUMN: ask(rc_op::scale(magnitude_of(screen_x_q), half_view_i, 30), ANGLE);
      ANGLE: begin
        angle_q <= plus_or_minus(yaw_i, result_i, screen_x_q[31]);
        ask(rc_op::secant(result_i), FISHEYE);
      end
      FISHEYE: begin
        fisheye_q <= result_i;
        ask(rc_op::cosine(angle_q), COSINE);
      end
      AHEAD_Z: ask(rc_op::secant(angle_q), SECANT);
      SECANT: ask(rc_op::scale(result_i, UNITS_PER_CELL_X, 16), SPACING_X);
      SPACING_X: ask(rc_op::cosecant(angle_q), COSECANT);
      COSECANT: ask(rc_op::scale(result_i, UNITS_PER_CELL_Z, 16), SPACING_Z);
      SPACING_Z: ask(rc_op::scale(near_i, fisheye_q, 16), NEAR);
      NEAR: begin
        near_q <= result_i;
        ask(rc_op::scale(far_i, fisheye_q, 16), FAR);
      end
      FAR: begin
        far_q <= result_i;
        ask_first_x;
      end
      ALONG: begin
        length_bits_q <= bit_length_from_8(length);
        second_square_q <= 0;
      end
      // The shift scales the squared distance by an even power of two, so that it fits.
      TEXEL: ask(rc_op::scale(length, {cosine_q, 7'd0}, length_bits_q), OFFSET);
      OFFSET: ask(rc_op::scale(result_i, result_i, 32), SQUARE);
      SQUARE: begin
        squared_q <= result_i;
        second_square_q <= 1;
        if (second_square_q) ask(rc_op::inverse_sqrt(squared_q + result_i, 38), INVERSE);
        else ask(rc_op::scale(length, {sine_q, 7'd0}, length_bits_q), OFFSET);
      end
      INVERSE: ask(rc_op::scale(result_i, fisheye_q, 16), HEIGHT);
      HEIGHT: ask(rc_op::reciprocal(result_i, 23 + length_bits_q), DEPTH);
      DEPTH: begin
        depth_q <= result_i;
        ask(rc_op::scale(result_i, row_scale_i, row_shift_i), STEP);
      end
      default: ;
    endcase
  endtask

  task automatic common_steps;
    case (state_q)
      IDLE: begin
        column_o <= 0;
        screen_x_q <= FIRST_SCREEN_X;
        if (IS_ANGULAR) ask(0, COLUMN);
        else ask(rc_op::cosine(yaw_i), COSINE);
      end
      COSINE: begin
        cosine_negative_q <= negative_i;
        cosine_q <= result_i[24:0];
        ask(rc_op::sine(IS_ANGULAR ? angle_q : yaw_i), SINE);
      end
      SINE: begin
        sine_negative_q <= negative_i;
        sine_q <= result_i[24:0];
        ask(rc_op::scale(32'(cosine_q), CELLS_PER_UNIT_X, 30), AHEAD_X);
      end
      AHEAD_X: begin
        ahead_x_q <= result_i[24:0];
        ask(rc_op::scale(32'(sine_q), CELLS_PER_UNIT_Z, 30), AHEAD_Z);
      end
      AHEAD_Z: ahead_z_q <= result_i[24:0];
      SPACING_X: spacing_x_q <= result_i;
      SPACING_Z: spacing_z_q <= result_i;
      FIRST_X: ask(rc_op::scale({7'd0, negative_z ? to_low_z : to_high_z}, spacing_z_q, 24), FIRST_Z);
      FIRST_Z: ask(0, DDA);
      DDA: ask(rc_op::scale(length, dda_x_face ? direction_z : direction_x, 24), WITHIN);
      WITHIN: begin
        within_q <= {16'd0, dda_x_face ? behind_z : behind_x} + 33'(result_i);
        if (at_door) mirrored_q <= dda_x_face ? negative_z : negative_x;
        else mirrored_q <= (negative_x != negative_z) == dda_x_face;
        ask(0, ALONG);
      end
      // A door takes its texture along as it slides.
      ALONG: ask_texel({1'b0, wall_u(within_q, crossed, mirrored_q)} - opening);
      OPENING: if (HAS_DOORS != 0) ask(0, DDA);
      TEXEL: u_o <= result_i[16+:U_BITS];
      STEP:
        if (LENDS != 0) ask(0, LENT);
        else next_column;
      LENT: if (lent) next_column;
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

`ifndef SYNTHESIS
  wire checks = (start_i || dda_done || write_o) && !rst_i;
  always @(posedge clk_i)
    if (checks) begin
      assert (!(start_i && busy_o)) else $error("%m: a start while busy");
      assert (!dda_done || state_q == DDA) else $error("%m: a hit that nothing waits for");
      if (write_o) assert ({1'b0, u_o} < texture_width_i) else $error("%m: a texel column is past its texture");
    end
`endif
endmodule

`default_nettype wire
