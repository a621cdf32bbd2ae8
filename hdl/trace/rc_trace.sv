`default_nettype none

// A triangle tracer that tests one pixel against one triangle every clock, and shows the result from an SRAM.
// Its pixels equal those of rendercli's C model. README.md describes the ports.
//
// It reads its inputs, sets up each triangle, and traces a picture into one bank of the SRAM while the display shows
// the other. The next display frame to start shows the new bank, with ready_o high. As that frame ends, the inputs are
// read again.
module rc_trace #(
  // The display, which shows the window ZOOM (1 or 2) times as large. Horizontal blanking lasts 8 clocks or more.
  parameter integer WIDTH = 640, parameter integer H_FRONT = 16,
  parameter integer H_SYNC = 96, parameter integer H_BACK = 48,
  parameter integer HEIGHT = 480, parameter integer V_FRONT = 10,
  parameter integer V_SYNC = 2, parameter integer V_BACK = 33,
  parameter integer SYNC_LEVEL = 0,  // of both syncs, in their pulses
  parameter integer ZOOM = 2,
  // The whole picture, and the top left corner of the window, which is the part that is traced.
  parameter integer PICTURE_WIDTH = 320, parameter integer PICTURE_HEIGHT = 240,
  parameter integer WINDOW_X = 0, parameter integer WINDOW_Y = 0,
  // The scene ROM, of which the first TRIANGLES words are drawn.
  parameter integer ROM_WORDS = 128, parameter integer TRIANGLES = 128,
  parameter integer WORD_BITS = 24, parameter integer FRACTION_BITS = 12,
  parameter integer COLOR_BITS = 4,
  parameter MEMORY_FOLDER = "./",
  parameter integer QUICK = 0,  // dividers and a root that simulate faster; not for synthesis
  // These follow from the others.
  parameter integer X_BITS = WIDTH > ZOOM ? $clog2(WIDTH / ZOOM) : 1,
  parameter integer Y_BITS = HEIGHT > ZOOM ? $clog2(HEIGHT / ZOOM) : 1
) (
  input  wire                     clk_i,
  input  wire                     rst_i,           // synchronous, active high, for 3 clocks or more
  // The eye, in the ROM's units.
  input  wire  [5:0]              switches_i,
  input  wire  [WORD_BITS+7:0]    stride_i,
  input  wire                     load_i,          // take the eye below, and ignore the switches
  input  wire  [WORD_BITS+7:0]    eye_x_i, eye_y_i, eye_z_i,
  // The camera.
  input  wire  [31:0]             right_x_i, right_y_i, right_z_i,
  input  wire  [31:0]             up_x_i, up_y_i, up_z_i,
  input  wire  [31:0]             forward_x_i, forward_y_i, forward_z_i,
  input  wire  [4:0]              spread_i,
  input  wire  [24:0]             focal_i,
  input  wire  [4:0]              point_shift_i,
  input  wire  [27:0]             near_i, far_i,
  // Colour and light.
  input  wire  [3*COLOR_BITS-1:0] background_i,
  input  wire                     shading_i,
  input  wire                     light_at_eye_i,
  input  wire  [WORD_BITS+7:0]    light_x_i, light_y_i, light_z_i,
  input  wire  [14:0]             ambient_i,
  input  wire  [19:0]             gain_red_i, gain_green_i, gain_blue_i,
  // The SRAM.
  output wire  [X_BITS+Y_BITS:0]  sram_address_o,
  output wire                     sram_write_o,
  output wire  [3*COLOR_BITS-1:0] sram_data_o,
  input  wire  [3*COLOR_BITS-1:0] sram_data_i,
  // Video.
  output wire                     hsync_o, vsync_o, enable_o,
  output wire  [9:0]              red_o, green_o, blue_o,
  output logic                    ready_o          // this display frame is the first to show a new picture
);
  localparam integer COLUMNS = WIDTH / ZOOM, ROWS = HEIGHT / ZOOM, PLACE_BITS = X_BITS + Y_BITS;
  localparam integer EYE_BITS = WORD_BITS + rc_trace_pkg::EYE_EXTRA_BITS, RGB_BITS = 3 * COLOR_BITS;
  localparam integer OFFSET_BITS = $clog2(PICTURE_WIDTH > PICTURE_HEIGHT ? PICTURE_WIDTH : PICTURE_HEIGHT) + 1;
  localparam integer SPREAD_BITS = OFFSET_BITS + rc_trace_pkg::MAX_SPREAD, FOCAL_BITS = 25;
  localparam integer RAY_BITS = SPREAD_BITS > FOCAL_BITS ? SPREAD_BITS : FOCAL_BITS + 1;
  localparam integer VALUE_BITS = rc_trace_pkg::EDGE_BITS + RAY_BITS;  // of an edge function
  localparam integer INDEX_BITS = $clog2(TRIANGLES > rc_trace_pkg::AXES ? TRIANGLES : rc_trace_pkg::AXES);
  localparam [PLACE_BITS-1:0] LAST_PLACE = PLACE_BITS'((COLUMNS - 1) << Y_BITS | (ROWS - 1));

  // ---- The schedule ----

  wire opens, closes, taken, full;
  wire [PLACE_BITS-1:0] write_place;

  typedef enum logic [1:0] {STARTING, TRACING, WAITING, SHOWING} state_t;  // WAITING is for the next display frame
  state_t state_q;
  logic shown_q;  // the bank on show holds a picture
  logic bank_q;
  wire start = state_q == STARTING || (state_q == SHOWING && closes);
  wire traced = taken && write_place == LAST_PLACE;
  wire swaps = state_q == WAITING && opens;
  wire run = !full;  // the whole pipeline's clock enable
  wire scheduling = start || traced || swaps || rst_i;

  always_ff @(posedge clk_i)
    if (scheduling) begin
      ready_o <= swaps;
      if (start) state_q <= TRACING;
      if (traced) state_q <= WAITING;
      if (swaps) begin
        state_q <= SHOWING;
        shown_q <= 1;
        bank_q <= !bank_q;
      end
      if (rst_i) begin
        state_q <= STARTING;
        {shown_q, ready_o, bank_q} <= 0;
      end
    end

  // ---- The inputs, held for a picture ----

  logic [9*rc_trace_pkg::BASIS_BITS-1:0] basis_q;
  logic [4:0] spread_q, point_shift_q;
  logic [FOCAL_BITS-1:0] focal_q;
  logic [rc_trace_pkg::DEPTH_BITS:0] near_q, far_q;
  logic [RGB_BITS-1:0] background_q;
  logic shading_q, light_at_eye_q;
  logic [3*EYE_BITS-1:0] light_q;
  logic [14:0] ambient_q;
  logic [3*rc_trace_pkg::GAIN_BITS-1:0] gains_q;

  always_ff @(posedge clk_i)
    if (start) begin
      basis_q <= {forward_z_i, forward_y_i, forward_x_i, up_z_i, up_y_i, up_x_i, right_z_i, right_y_i, right_x_i};
      spread_q <= spread_i;
      focal_q <= focal_i;
      point_shift_q <= point_shift_i;
      near_q <= near_i;
      far_q <= far_i;
      background_q <= background_i;
      shading_q <= shading_i;
      light_at_eye_q <= light_at_eye_i;
      ambient_q <= ambient_i;
      light_q <= {light_z_i, light_y_i, light_x_i};
      gains_q <= {gain_red_i, gain_green_i, gain_blue_i};
    end

  wire [3*EYE_BITS-1:0] eye;
  rc_trace_eye #(.BITS(EYE_BITS), .FRACTION_BITS(FRACTION_BITS)) origin (
    .clk_i, .step_i(start), .load_i(load_i || state_q == STARTING), .eye_i({eye_z_i, eye_y_i, eye_x_i}),
    .switches_i, .stride_i, .eye_o(eye));

  // ---- Setup, once a picture ----

  wire pixel_valid;
  wire [3*RAY_BITS-1:0] ray;  // the first pixel's during setup, and then that of the next pixel to be shaded
  rc_trace_ray #(
    .PICTURE_WIDTH(PICTURE_WIDTH), .PICTURE_HEIGHT(PICTURE_HEIGHT), .WINDOW_X(WINDOW_X), .WINDOW_Y(WINDOW_Y),
    .COLUMNS(COLUMNS), .ROWS(ROWS), .X_BITS(X_BITS), .Y_BITS(Y_BITS), .OFFSET_BITS(OFFSET_BITS), .RAY_BITS(RAY_BITS),
    .MEMORY_FOLDER(MEMORY_FOLDER)
  ) rays (.clk_i, .start_i(start), .step_i(run && pixel_valid), .spread_i(spread_q), .focal_i(focal_q), .ray_o(ray));

  wire set_up, volume_valid, normal_valid, steps_valid;
  wire [3*rc_trace_pkg::LIGHT_BITS-1:0] camera_space_light;
  wire [INDEX_BITS-1:0] setup_index;
  wire [RGB_BITS-1:0] setup_color;
  wire [rc_trace_pkg::VOLUME_BITS-1:0] volume;
  wire [3*rc_trace_pkg::NORMAL_BITS-1:0] normal;
  wire [1:0] setup_step_kind;
  wire [3*VALUE_BITS-1:0] steps;
  rc_trace_setup #(
    .COLUMNS(COLUMNS), .ROM_WORDS(ROM_WORDS), .TRIANGLES(TRIANGLES), .INDEX_BITS(INDEX_BITS), .WORD_BITS(WORD_BITS),
    .COLOR_BITS(COLOR_BITS), .RAY_BITS(RAY_BITS), .MEMORY_FOLDER(MEMORY_FOLDER)
  ) setup (
    .clk_i, .rst_i, .start_i(start), .done_o(set_up), .eye_i(eye), .basis_i(basis_q), .light_i(light_q),
    .light_at_eye_i(light_at_eye_q), .spread_i(spread_q), .first_ray_i(ray), .light_o(camera_space_light),
    .index_o(setup_index), .color_o(setup_color), .volume_valid_o(volume_valid), .volume_o(volume),
    .normal_valid_o(normal_valid), .normal_o(normal),
    .steps_valid_o(steps_valid), .step_kind_o(setup_step_kind), .steps_o(steps));

  // ---- Intersection, a pair of a pixel and a triangle every clock ----

  wire pair_valid, pair_last;
  wire [INDEX_BITS-1:0] pair_index;
  wire [1:0] step_kind;
  rc_trace_scan #(
    .COLUMNS(COLUMNS), .ROWS(ROWS), .X_BITS(X_BITS), .Y_BITS(Y_BITS), .TRIANGLES(TRIANGLES), .INDEX_BITS(INDEX_BITS)
  ) scan (
    .clk_i, .rst_i, .run_i(run), .start_i(set_up),
    .valid_o(pair_valid), .index_o(pair_index), .step_kind_o(step_kind), .last_o(pair_last));

  wire is_inside;
  wire [INDEX_BITS-1:0] inside_index;
  wire [3*VALUE_BITS-1:0] edge_values;
  rc_trace_edges #(.INDEX_BITS(INDEX_BITS), .VALUE_BITS(VALUE_BITS)) edges (
    .clk_i, .rst_i, .run_i(run),
    .steps_valid_i(steps_valid), .setup_index_i(setup_index), .setup_step_kind_i(setup_step_kind), .steps_i(steps),
    .valid_i(pair_valid), .index_i(pair_index), .step_kind_i(step_kind),
    .inside_o(is_inside), .index_o(inside_index), .values_o(edge_values));

  wire tested_hit, tested_last;
  wire [INDEX_BITS-1:0] tested_index;
  wire [rc_trace_pkg::DEPTH_BITS-1:0] tested_depth;
  rc_trace_depth #(.INDEX_BITS(INDEX_BITS), .VALUE_BITS(VALUE_BITS), .QUICK(QUICK)) depth (
    .clk_i, .rst_i, .run_i(run), .point_shift_i(point_shift_q),
    .volume_valid_i(volume_valid), .setup_index_i(setup_index), .volume_i(volume),
    .inside_i(is_inside), .index_i(inside_index), .values_i(edge_values), .hit_o(tested_hit), .depth_o(tested_depth));
  rc_delay #(.BITS(1 + INDEX_BITS), .STAGES(rc_trace_pkg::EDGES_LATENCY + rc_trace_pkg::DEPTH_LATENCY)) beside_test (
    .clk_i, .rst_i, .run_i(run), .value_i({pair_last, pair_index}), .value_o({tested_last, tested_index}));

  wire pixel_hit;
  wire [INDEX_BITS-1:0] pixel_index;
  wire [rc_trace_pkg::DEPTH_BITS-1:0] pixel_depth;
  rc_trace_nearest #(.INDEX_BITS(INDEX_BITS)) nearest (
    .clk_i, .rst_i, .run_i(run), .near_i(near_q), .far_i(far_q),
    .last_i(tested_last), .hit_i(tested_hit), .depth_i(tested_depth), .index_i(tested_index),
    .valid_o(pixel_valid), .hit_o(pixel_hit), .depth_o(pixel_depth), .index_o(pixel_index));

  // ---- Shading, once a pixel ----

  wire shaded;
  wire [RGB_BITS-1:0] shaded_color;
  rc_trace_shade #(.INDEX_BITS(INDEX_BITS), .RAY_BITS(RAY_BITS), .COLOR_BITS(COLOR_BITS), .QUICK(QUICK)) shade (
    .clk_i, .rst_i, .run_i(run), .shading_i(shading_q), .background_i(background_q), .point_shift_i(point_shift_q),
    .light_i(camera_space_light), .ambient_i(ambient_q), .gains_i(gains_q),
    .normal_valid_i(normal_valid), .setup_index_i(setup_index), .normal_i(normal), .setup_color_i(setup_color),
    .valid_i(pixel_valid), .hit_i(pixel_hit), .index_i(pixel_index), .ray_i(ray), .depth_i(pixel_depth),
    .valid_o(shaded), .color_o(shaded_color));

  // ---- Storing and showing ----

  wire push = shaded && run;
  wire [X_BITS-1:0] shaded_x;
  wire [Y_BITS-1:0] shaded_y;
  rc_trace_raster #(.COLUMNS(COLUMNS), .ROWS(ROWS), .X_BITS(X_BITS), .Y_BITS(Y_BITS)) raster (
    .clk_i, .start_i(start), .step_i(push), .x_o(shaded_x), .y_o(shaded_y));

  wire empty, read;
  wire [PLACE_BITS-1:0] read_place;
  wire [RGB_BITS-1:0] write_color, read_color;
  rc_ring #(.BITS(PLACE_BITS + RGB_BITS), .INDEX_BITS(7)) ring (
    .clk_i, .rst_i, .push_i(push), .entry_i({shaded_x, shaded_y, shaded_color}), .full_o(full),
    .pop_i(taken), .entry_o({write_place, write_color}), .empty_o(empty));

  rc_trace_sram_port #(.PLACE_BITS(PLACE_BITS), .BITS(RGB_BITS)) port (
    .clk_i, .rst_i, .bank_i(bank_q), .read_i(read), .read_place_i(read_place), .read_color_o(read_color),
    .waiting_i(!empty), .write_place_i(write_place), .write_color_i(write_color), .taken_o(taken),
    .sram_address_o, .sram_write_o, .sram_data_o, .sram_data_i);

  rc_trace_vga #(
    .WIDTH(WIDTH), .H_FRONT(H_FRONT), .H_SYNC(H_SYNC), .H_BACK(H_BACK),
    .HEIGHT(HEIGHT), .V_FRONT(V_FRONT), .V_SYNC(V_SYNC), .V_BACK(V_BACK),
    .SYNC_LEVEL(SYNC_LEVEL), .ZOOM(ZOOM), .X_BITS(X_BITS), .Y_BITS(Y_BITS), .COLOR_BITS(COLOR_BITS)
  ) vga (
    .clk_i, .rst_i, .black_i(!shown_q), .opens_o(opens), .closes_o(closes), .read_o(read), .place_o(read_place),
    .color_i(read_color), .hsync_o, .vsync_o, .enable_o, .red_o, .green_o, .blue_o);

`ifndef SYNTHESIS
  initial begin
    assert (ZOOM == 1 || ZOOM == 2) else $fatal(1, "%m: ZOOM is not 1 or 2");
    assert (WINDOW_X + COLUMNS <= PICTURE_WIDTH && WINDOW_Y + ROWS <= PICTURE_HEIGHT)
    else $fatal(1, "%m: the window is past the picture");
  end

  wire strays = state_q != TRACING && (pair_valid || shaded || !empty);
  wire overlaps = (steps_valid || set_up) && (pair_valid || !run);
  wire fails = (strays || overlaps) && !rst_i;
  always @(posedge clk_i)
    if (fails) begin
      assert (!strays) else $error("%m: a pixel is under way after its picture has ended");
      assert (!overlaps) else $error("%m: setup runs while the pipeline does");
    end
`endif
endmodule

`default_nettype wire
