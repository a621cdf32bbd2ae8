// A triangle tracer that tests one pixel against one triangle every clock, in 42 stages, and shows the result
// from an SRAM. Its pixels equal those of rendercli's C model. README.md describes the ports.
//
// It reads its inputs and traces a picture into one bank of the SRAM while the display shows the other. The next
// display frame to start shows the new bank, with ready_o high. As that frame ends, the inputs are read again.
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
  // The lens.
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
  localparam integer EYE_BITS = WORD_BITS + 8, RGB_BITS = 3 * COLOR_BITS;
  localparam integer OFFSET_BITS = $clog2(PICTURE_WIDTH > PICTURE_HEIGHT ? PICTURE_WIDTH : PICTURE_HEIGHT) + 1;
  localparam integer RAY_BITS = OFFSET_BITS > 8 ? OFFSET_BITS + 18 : 26;  // the most spread, or the longest focal
  localparam [PLACE_BITS-1:0] LAST_PLACE = PLACE_BITS'((COLUMNS - 1) << Y_BITS | (ROWS - 1));

  // ---- The schedule ----

  wire opens, closes, taken, full;
  wire [PLACE_BITS-1:0] write_place;
  logic started_q;  // the first picture has been begun
  logic traced_q;   // a whole picture waits in the hidden bank
  logic shown_q;    // the bank on show holds a picture
  logic bank_q;
  wire start = !started_q || (closes && ready_o);
  wire run = !full;  // the whole pipeline's clock enable

  always_ff @(posedge clk_i) begin
    if (start) {started_q, ready_o} <= 2'b10;
    if (taken && write_place == LAST_PLACE) traced_q <= 1;
    if (opens && traced_q) {traced_q, shown_q, ready_o, bank_q} <= {3'b011, !bank_q};
    if (rst_i) {started_q, traced_q, shown_q, ready_o, bank_q} <= 0;
  end

  // ---- The inputs, held for a picture ----

  logic [9*32-1:0] basis_q;
  logic [4:0] spread_q, point_shift_q;
  logic [24:0] focal_q;
  logic [27:0] near_q, far_q;
  logic [RGB_BITS-1:0] background_q;
  logic shading_q, light_at_eye_q;
  logic [3*EYE_BITS-1:0] light_q;
  logic [14:0] ambient_q;
  logic [3*20-1:0] gains_q;

  always_ff @(posedge clk_i)
    if (start) begin
      basis_q <= {forward_z_i, forward_y_i, forward_x_i, up_z_i, up_y_i, up_x_i, right_z_i, right_y_i, right_x_i};
      {spread_q, focal_q, point_shift_q, near_q, far_q} <= {spread_i, focal_i, point_shift_i, near_i, far_i};
      {background_q, shading_q, light_at_eye_q, ambient_q} <= {background_i, shading_i, light_at_eye_i, ambient_i};
      light_q <= {light_z_i, light_y_i, light_x_i};
      gains_q <= {gain_red_i, gain_green_i, gain_blue_i};
    end

  wire [3*EYE_BITS-1:0] eye;
  rc_trace_eye #(.BITS(EYE_BITS), .FRACTION_BITS(FRACTION_BITS)) origin (
    .clk_i, .step_i(start), .load_i(load_i || !started_q), .eye_i({eye_z_i, eye_y_i, eye_x_i}), .switches_i, .stride_i,
    .eye_o(eye));

  // ---- The pipeline. A name ends with the stage that it comes out of. ----

  wire valid1, last1;
  wire [PLACE_BITS-1:0] place1;
  wire [2*OFFSET_BITS-1:0] offsets1;
  wire [RGB_BITS-1:0] color1;
  wire [9*WORD_BITS-1:0] vertices1;
  rc_trace_scan #(
    .PICTURE_WIDTH(PICTURE_WIDTH), .PICTURE_HEIGHT(PICTURE_HEIGHT), .WINDOW_X(WINDOW_X), .WINDOW_Y(WINDOW_Y),
    .COLUMNS(COLUMNS), .ROWS(ROWS), .X_BITS(X_BITS), .Y_BITS(Y_BITS), .OFFSET_BITS(OFFSET_BITS), .TRIANGLES(TRIANGLES),
    .ROM_WORDS(ROM_WORDS), .ROM_BITS(RGB_BITS + 9 * WORD_BITS), .MEMORY_FOLDER(MEMORY_FOLDER)
  ) scan (
    .clk_i, .rst_i, .run_i(run), .start_i(start), .valid_o(valid1), .last_o(last1), .place_o(place1),
    .offsets_o(offsets1), .triangle_o({color1, vertices1}));

  wire valid4;
  wire [3*31-1:0] first4, second4, third4;
  wire [3*40-1:0] seen_light;
  rc_trace_corners #(.WORD_BITS(WORD_BITS)) corners (
    .clk_i, .rst_i, .run_i(run), .start_i(start), .eye_i(eye), .basis_i(basis_q), .light_i(light_q),
    .light_at_eye_i(light_at_eye_q), .valid_i(valid1), .vertices_i(vertices1),
    .valid_o(valid4), .first_o(first4), .second_o(second4), .third_o(third4), .light_o(seen_light));

  wire last20;
  wire [2*OFFSET_BITS-1:0] offsets5, offsets20;
  wire [RGB_BITS-1:0] color20;
  wire [PLACE_BITS-1:0] place21;
  rc_delay #(.BITS(1), .STAGES(19)) lasts (.clk_i, .clear_i(rst_i), .run_i(run), .value_i(last1), .value_o(last20));
  rc_delay #(.BITS(2 * OFFSET_BITS), .STAGES(4)) early_offsets (
    .clk_i, .clear_i(1'b0), .run_i(run), .value_i(offsets1), .value_o(offsets5));
  rc_delay #(.BITS(2 * OFFSET_BITS), .STAGES(15)) late_offsets (
    .clk_i, .clear_i(1'b0), .run_i(run), .value_i(offsets5), .value_o(offsets20));
  rc_delay #(.BITS(RGB_BITS), .STAGES(19)) colors (
    .clk_i, .clear_i(1'b0), .run_i(run), .value_i(color1), .value_o(color20));
  rc_delay #(.BITS(PLACE_BITS), .STAGES(20)) places (
    .clk_i, .clear_i(1'b0), .run_i(run), .value_i(place1), .value_o(place21));

  // A ray is made twice, which costs less than carrying it.
  wire [3*RAY_BITS-1:0] ray6, ray21;
  rc_trace_ray #(.OFFSET_BITS(OFFSET_BITS), .RAY_BITS(RAY_BITS)) early_ray (
    .clk_i, .step_i(run && !ready_o), .offsets_i(offsets5), .spread_i(spread_q), .focal_i(focal_q), .ray_o(ray6));
  rc_trace_ray #(.OFFSET_BITS(OFFSET_BITS), .RAY_BITS(RAY_BITS)) late_ray (
    .clk_i, .step_i(run && last20), .offsets_i(offsets20), .spread_i(spread_q), .focal_i(focal_q), .ray_o(ray21));

  wire hit20;
  wire [26:0] depth20;
  wire [47:0] normal20;
  rc_trace_intersect #(.RAY_BITS(RAY_BITS), .QUICK(QUICK)) meet (
    .clk_i, .rst_i, .run_i(run), .point_shift_i(point_shift_q), .valid_i(valid4),
    .first_i(first4), .second_i(second4), .third_i(third4), .ray_i(ray6),
    .hit_o(hit20), .depth_o(depth20), .normal_o(normal20));

  wire valid21, hit21;
  wire [26:0] depth21;
  wire [47:0] normal21;
  wire [RGB_BITS-1:0] color21;
  rc_trace_nearest #(.COLOR_BITS(COLOR_BITS)) nearest (
    .clk_i, .rst_i, .run_i(run), .near_i(near_q), .far_i(far_q), .background_i(background_q),
    .last_i(last20), .hit_i(hit20), .depth_i(depth20), .normal_i(normal20), .color_i(color20),
    .valid_o(valid21), .hit_o(hit21), .depth_o(depth21), .normal_o(normal21), .color_o(color21));

  wire valid42;
  wire [PLACE_BITS-1:0] place42;
  wire [RGB_BITS-1:0] color42;
  rc_trace_shade #(.RAY_BITS(RAY_BITS), .COLOR_BITS(COLOR_BITS), .PLACE_BITS(PLACE_BITS), .QUICK(QUICK)) shade (
    .clk_i, .rst_i, .run_i(run), .shading_i(shading_q), .point_shift_i(point_shift_q), .light_i(seen_light),
    .ambient_i(ambient_q), .gains_i(gains_q), .valid_i(valid21), .place_i(place21), .hit_i(hit21), .ray_i(ray21),
    .depth_i(depth21), .normal_i(normal21), .color_i(color21), .valid_o(valid42), .place_o(place42), .color_o(color42));

  // ---- Storing and showing ----

  wire empty, read;
  wire [PLACE_BITS-1:0] read_place;
  wire [RGB_BITS-1:0] write_color, read_color;
  rc_ring #(.BITS(PLACE_BITS + RGB_BITS), .INDEX_BITS(7)) ring (
    .clk_i, .rst_i, .push_i(valid42 && run), .entry_i({place42, color42}), .full_o(full),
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
endmodule
