`default_nettype none

// Triangle setup: once a picture, works out what is the same for every pixel. Each number is a dot product, so one
// multiply-accumulator makes them all. C twins: rc_to_camera_space(), rc_set_up_triangle(), rc_triangle_normal() and
// rc_edge_function_at().
module rc_trace_setup #(
  parameter integer COLUMNS = 320,
  parameter integer ROM_WORDS = 128, parameter integer TRIANGLES = 128, parameter integer INDEX_BITS = 7,
  parameter integer WORD_BITS = 24, parameter integer COLOR_BITS = 4, parameter integer RAY_BITS = 28,
  parameter MEMORY_FOLDER = "./",
  // These follow from the others.
  parameter integer EYE_BITS = WORD_BITS + rc_trace_pkg::EYE_EXTRA_BITS,
  parameter integer VALUE_BITS = rc_trace_pkg::EDGE_BITS + RAY_BITS
) (
  input  wire                                    clk_i,
  input  wire                                    rst_i,
  input  wire                                    start_i,
  output wire                                    done_o,
  // These stay from the clock after start_i. Vectors are {z, y, x}.
  input  wire  [3*EYE_BITS-1:0]                  eye_i,
  input  wire  [9*rc_trace_pkg::BASIS_BITS-1:0]  basis_i,         // {forward, up, right}
  input  wire  [3*EYE_BITS-1:0]                  light_i,
  input  wire                                    light_at_eye_i,
  input  wire  [4:0]                             spread_i,
  input  wire  [3*RAY_BITS-1:0]                  first_ray_i,     // needed only later, for the steps
  output logic [3*rc_trace_pkg::LIGHT_BITS-1:0]  light_o,         // in camera space
  // The results for triangle index_o, which stays for ten clocks or more after the volume and the normal.
  output logic [INDEX_BITS-1:0]                  index_o,
  output wire  [3*COLOR_BITS-1:0]                color_o,
  output logic                                   volume_valid_o,
  output wire  [rc_trace_pkg::VOLUME_BITS-1:0]   volume_o,
  output logic                                   normal_valid_o,
  output wire  [3*rc_trace_pkg::NORMAL_BITS-1:0] normal_o,        // on the eye's side
  output logic                                   steps_valid_o,   // once for each step_t
  output logic [1:0]                             step_kind_o,
  output wire  [3*VALUE_BITS-1:0]                steps_o          // of the three edge functions
);
  localparam integer BASIS_BITS = rc_trace_pkg::BASIS_BITS, CORNER_BITS = rc_trace_pkg::CORNER_BITS;
  localparam integer LIGHT_BITS = rc_trace_pkg::LIGHT_BITS, EDGE_BITS = rc_trace_pkg::EDGE_BITS;
  localparam integer NORMAL_BITS = rc_trace_pkg::NORMAL_BITS, VOLUME_BITS = rc_trace_pkg::VOLUME_BITS;
  localparam integer A_BITS = EDGE_BITS, B_BITS = BASIS_BITS, DOT_BITS = VOLUME_BITS;
  localparam integer ADDRESS_BITS = ROM_WORDS > 1 ? $clog2(ROM_WORDS) : 1;
  localparam [INDEX_BITS-1:0] LAST_INDEX = INDEX_BITS'(TRIANGLES - 1);
  localparam [1:0] X = 0, Y = 1, Z = 2;

  // A state is named for what it makes: up to three vectors, a component at a time. It asks for their terms on
  // consecutive clocks, and ends with its last result.
  typedef enum logic [3:0] {IDLE, LIGHT, FETCH, CORNERS, EDGES, VOLUME, NORMAL, STEPS, FINISH} state_t;
  state_t state_q;

  // ---- The operands. Those of three vectors are indexed by at(). ----

  wire [9*WORD_BITS-1:0] stored;
  rc_rom #(
    .FILE({MEMORY_FOLDER, "scene.hex"}), .WORDS(ROM_WORDS), .BITS(3 * COLOR_BITS + 9 * WORD_BITS),
    .ADDRESS_BITS(ADDRESS_BITS)
  ) scene (.clk_i, .read_i(state_q == FETCH), .address_i(ADDRESS_BITS'(index_o)), .word_o({color_o, stored}));

  wire [EYE_BITS-1:0] eye[0:2], light[0:2];
  wire [RAY_BITS-1:0] first_ray[0:2];
  wire [WORD_BITS-1:0] vertices[0:8];
  wire [BASIS_BITS-1:0] basis[0:8];
  for (genvar i = 0; i < 3; i++) begin : axis
    assign eye[i] = eye_i[i*EYE_BITS+:EYE_BITS];
    assign light[i] = light_i[i*EYE_BITS+:EYE_BITS];
    assign first_ray[i] = first_ray_i[i*RAY_BITS+:RAY_BITS];
  end
  for (genvar i = 0; i < 9; i++) begin : element
    assign vertices[i] = stored[i*WORD_BITS+:WORD_BITS];
    assign basis[i] = basis_i[i*BASIS_BITS+:BASIS_BITS];
  end

  logic [CORNER_BITS-1:0] corners[0:8];
  logic [EDGE_BITS-1:0] edges[0:8];
  logic front_q;

  function automatic [3:0] at(input [1:0] row, input [1:0] column);
    at = {1'b0, row, 1'b0} + 4'(row) + 4'(column);
  endfunction

  // ---- Asking ----

  function automatic [1:0] next(input [1:0] of_three);
    next = of_three == Z ? X : of_three + 2'd1;
  endfunction

  function automatic [3:0] next_component(input [3:0] position);
    next_component = position[1:0] == Z ? {next(position[3:2]), X} : position + 4'd1;
  endfunction

  logic asking_q;
  logic [3:0] asked_q, answered_q;  // {vector, component}
  logic [1:0] term_q;
  wire [1:0] vector = asked_q[3:2], component = asked_q[1:0];

  wire [3:0] last_position = state_q == VOLUME ? {X, X} : state_q == LIGHT || state_q == NORMAL ? {X, Z} : {Z, Z};
  // A cross product has two terms, and the ray's step has no z, nor a y within a row.
  wire [1:0] last_term = state_q == EDGES ? Y : state_q != STEPS || vector == rc_trace_pkg::FIRST ? Z
                       : vector == rc_trace_pkg::NEXT_ROW ? Y : X;

  logic valid_q, last_q, subtract_q;
  logic signed [A_BITS-1:0] a_q;
  logic signed [B_BITS-1:0] b_q;

  function automatic [A_BITS-1:0] from_eye(input [EYE_BITS-1:0] point, input [EYE_BITS-1:0] origin);
    logic signed [EYE_BITS:0] difference;
    difference = {point[EYE_BITS-1], point} - {origin[EYE_BITS-1], origin};
    from_eye = A_BITS'(difference);
  endfunction

  // Offsets change by 2 a pixel, and rows count down.
  wire [B_BITS-1:0] offset_step = vector == rc_trace_pkg::ACROSS ? 2 : term_q == X ? -2 * (COLUMNS - 1) : -2;
  wire [1:0] one_on = next(component), two_on = next(one_on);
  wire [3:0] left = at(next(vector), term_q == X ? one_on : two_on);
  wire [3:0] right = at(next(next(vector)), term_q == X ? two_on : one_on);

  // The edges of a back face are turned to point inward by subtracting their terms.
  task automatic ask;
    case (state_q)
      LIGHT, CORNERS: begin
        a_q <= from_eye(state_q == LIGHT ? light[term_q] : EYE_BITS'($signed(vertices[at(vector, term_q)])),
                        eye[term_q]);
        b_q <= basis[at(component, term_q)];
        subtract_q <= 0;
      end
      EDGES: begin
        a_q <= A_BITS'($signed(corners[left]));
        b_q <= B_BITS'($signed(corners[right]));
        subtract_q <= term_q == Y;
      end
      VOLUME: begin
        a_q <= edges[at(X, term_q)];
        b_q <= B_BITS'($signed(corners[at(X, term_q)]));
        subtract_q <= 0;
      end
      NORMAL: begin
        a_q <= edges[at(term_q, component)];
        b_q <= 1;
        subtract_q <= front_q;
      end
      default: begin  // STEPS: the vector is the step_t, and the component is the edge
        a_q <= edges[at(component, term_q)];
        b_q <= vector == rc_trace_pkg::FIRST ? B_BITS'($signed(first_ray[term_q])) : offset_step << spread_i;
        subtract_q <= !front_q;
      end
    endcase
    last_q <= term_q == last_term;
    term_q <= term_q == last_term ? X : term_q + 2'd1;
    if (term_q == last_term) begin
      asked_q <= next_component(asked_q);
      if (asked_q == last_position) asking_q <= 0;
    end
  endtask

  wire answered;
  wire [DOT_BITS-1:0] dot;
  rc_dot #(.A_BITS(A_BITS), .B_BITS(B_BITS), .DOT_BITS(DOT_BITS)) accumulator (
    .clk_i, .rst_i, .run_i(1'b1), .valid_i(valid_q), .last_i(last_q), .subtract_i(subtract_q), .a_i(a_q), .b_i(b_q),
    .valid_o(answered), .dot_o(dot));

  // ---- Keeping the answers ----

  wire [LIGHT_BITS-1:0] transformed = dot[WORD_BITS+:LIGHT_BITS] + LIGHT_BITS'(dot[WORD_BITS-1]);  // rounded half up
  wire [3:0] answer_index = at(answered_q[3:2], answered_q[1:0]);

  logic [DOT_BITS-1:0] z_q;  // the last three answers
  logic [VALUE_BITS-1:0] y_q, x_q;
  assign volume_o = z_q;
  assign normal_o = {z_q[NORMAL_BITS-1:0], y_q[NORMAL_BITS-1:0], x_q[NORMAL_BITS-1:0]};
  assign steps_o = {z_q[VALUE_BITS-1:0], y_q, x_q};

  task automatic keep;
    case (state_q)
      LIGHT: light_o <= light_at_eye_i ? 0 : {transformed, light_o[3*LIGHT_BITS-1:LIGHT_BITS]};
      CORNERS: corners[answer_index] <= transformed[CORNER_BITS-1:0];
      EDGES: edges[answer_index] <= dot[EDGE_BITS-1:0];
      default: begin
        z_q <= dot;
        y_q <= z_q[VALUE_BITS-1:0];
        x_q <= y_q;
      end
    endcase
    if (state_q == VOLUME) begin
      volume_valid_o <= 1;
      front_q <= !dot[VOLUME_BITS-1];
    end
    normal_valid_o <= state_q == NORMAL && answered_q[1:0] == Z;
    steps_valid_o <= state_q == STEPS && answered_q[1:0] == Z;
    step_kind_o <= answered_q[3:2];
    answered_q <= next_component(answered_q);
  endtask

  // ---- The sequence ----

  task automatic begin_making(input state_t what);
    state_q <= what;
    asking_q <= 1;
    {asked_q, answered_q, term_q} <= 0;
  endtask

  wire made = answered && answered_q == last_position;
  wire active = start_i || state_q != IDLE || rst_i;
  assign done_o = state_q == FINISH && index_o == LAST_INDEX;

  always_ff @(posedge clk_i)
    if (active) begin
      {volume_valid_o, normal_valid_o, steps_valid_o} <= 0;
      valid_q <= asking_q;
      if (asking_q) ask;
      if (answered) keep;
      case (state_q)
        IDLE: begin
          index_o <= 0;
          begin_making(LIGHT);
        end
        LIGHT: if (made) state_q <= FETCH;
        FETCH: begin_making(CORNERS);
        CORNERS: if (made) begin_making(EDGES);
        EDGES: if (made) begin_making(VOLUME);
        VOLUME: if (made) begin_making(NORMAL);
        NORMAL: if (made) begin_making(STEPS);
        STEPS: if (made) state_q <= FINISH;
        default: begin
          index_o <= index_o + 1;
          if (done_o) state_q <= IDLE;
          else state_q <= FETCH;
        end
      endcase
      if (rst_i) begin
        state_q <= IDLE;
        {asking_q, valid_q, volume_valid_o, normal_valid_o, steps_valid_o} <= 0;
      end
    end

`ifndef SYNTHESIS
  initial begin
    assert (TRIANGLES >= 1 && TRIANGLES <= ROM_WORDS) else $fatal(1, "%m: TRIANGLES is not from 1 to ROM_WORDS");
    assert (VALUE_BITS <= DOT_BITS) else $fatal(1, "%m: the picture is larger than 2048x2048");
  end

  wire checks = (start_i || answered) && !rst_i;
  always @(posedge clk_i)
    if (checks) begin
      assert (start_i == (state_q == IDLE)) else $error("%m: a start while busy, or an answer that nothing asked for");
      if (state_q == LIGHT) assert (32'(spread_i) <= rc_trace_pkg::MAX_SPREAD) else $error("%m: spread_i is too large");
      if (state_q == CORNERS)
        assert (transformed == LIGHT_BITS'($signed(transformed[CORNER_BITS-1:0])))
        else $error("%m: a corner of triangle %0d overflows; the basis is too long for this eye", index_o);
    end
`endif
endmodule

`default_nettype wire
