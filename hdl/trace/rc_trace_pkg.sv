// What the blocks of the trace core agree on.
package rc_trace_pkg;
  // Widths, with the sign. A corner is shorter than 2^30, and the others follow from that.
  localparam integer BASIS_BITS = 32;
  localparam integer CORNER_BITS = 31;
  localparam integer EYE_EXTRA_BITS = 8;  // the eye and the light have this many more than a vertex
  localparam integer LIGHT_BITS = CORNER_BITS + EYE_EXTRA_BITS + 1;
  localparam integer EDGE_BITS = 2 * CORNER_BITS - 1;
  localparam integer NORMAL_BITS = EDGE_BITS + 2;
  localparam integer VOLUME_BITS = EDGE_BITS + CORNER_BITS - 1;
  localparam integer DIRECTION_BITS = 16;
  localparam integer MAX_SPREAD = 18, MAX_POINT_SHIFT = 21;

  // Unsigned widths.
  localparam integer DIVIDEND_BITS = 56;
  localparam integer DEPTH_BITS = 27;
  localparam integer COSINE_BITS = 12;
  localparam integer GAIN_BITS = 20;

  // Shading takes one axis or channel a clock, so pixels are at least this many clocks apart.
  localparam integer AXES = 3;

  // Latencies. The dividers and the root make three bits a stage.
  localparam integer DEPTH_DIVIDER_STAGES = (DEPTH_BITS + 2) / 3;
  localparam integer COSINE_DIVIDER_STAGES = (COSINE_BITS + 1 + 2) / 3;
  localparam integer ROOT_STAGES = (DIRECTION_BITS + 2) / 3;
  localparam integer EDGES_LATENCY = 2;                          // read, add
  localparam integer DEPTH_LATENCY = 2 + DEPTH_DIVIDER_STAGES;   // sum, shift
  localparam integer TO_LIGHT_LATENCY = AXES + 3;                // hold, subtract, scale
  localparam integer LAMBERT_LATENCY = AXES + 2 + ROOT_STAGES + COSINE_DIVIDER_STAGES;  // sum, multiply
  localparam integer SRAM_LATENCY = 2;                           // address, data

  // How an edge function gets from one pixel to the next in raster order. FIRST starts it from 0.
  typedef enum logic [1:0] {ACROSS, NEXT_ROW, FIRST} step_t;
  localparam integer STEP_KINDS = 3;
endpackage
