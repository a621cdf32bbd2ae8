`default_nettype none

// The DDA: follows a ray through the level, one grid line a clock, always the nearer of the next line of constant x
// and the next of constant z. Lengths are Q16.16. The inputs stay from start_i to the last use of the outputs.
// It also stops at the plane of a door, and goes on if told that the ray passed through the opening.
// C twins: dda() and meet_door() in ray.c.
module rc_raycast_dda #(
  parameter integer LEVEL_WIDTH = 16,
  parameter integer LEVEL_DEPTH = 16,
  parameter WRAP = 0,
  parameter HAS_DOORS = 0,
  parameter integer TYPE_BITS = 4
) (
  input  wire                  clk_i,
  input  wire                  rst_i,
  input  wire                  start_x_i,      // first_i is the length to the first line of constant x
  input  wire                  start_i,        // and now to that of constant z
  input  wire                  resume_i,       // after a stop at a door
  input  wire  [31:0]          first_i,
  input  wire  [7:0]           cell_x_i,
  input  wire  [7:0]           cell_z_i,
  input  wire                  negative_x_i,
  input  wire                  negative_z_i,
  input  wire  [31:0]          spacing_x_i,    // from one line to the next
  input  wire  [31:0]          spacing_z_i,
  input  wire  [31:0]          near_i,
  input  wire  [31:0]          far_i,
  output wire                  probing_o,
  output wire  [7:0]           probe_x_o,      // a cell, whose type and door come a clock later
  output wire  [7:0]           probe_z_o,
  input  wire  [TYPE_BITS-1:0] type_i,
  input  wire                  door_i,
  input  wire                  door_x_face_i,
  input  wire  [TYPE_BITS-1:0] door_type_i,
  input  wire  [16:0]          door_opening_i,
  output logic                 done_o,
  output logic [TYPE_BITS-1:0] type_o,         // 0 where the level or far_i ended the ray
  output logic                 x_face_o,
  output wire                  door_o,
  output wire  [16:0]          opening_o,      // 0 for a wall
  output wire  [31:0]          length_o,
  output wire  [21:0]          crossed_o       // the lines of the other family that the ray crossed
);
  localparam [7:0] LAST_X = 8'(LEVEL_WIDTH - 1), LAST_Z = 8'(LEVEL_DEPTH - 1);
  localparam integer CROSSED_BITS = WRAP != 0 ? 22 : 9;

  logic [32:0] next_x_q, next_z_q, length_q;
  logic [7:0] cell_x_q, cell_z_q;
  logic [CROSSED_BITS-1:0] crossed_x_q, crossed_z_q;
  logic busy_q, stepped_q, left_level_q;

  wire x_is_next = next_x_q <= next_z_q;
  wire at_edge_x = cell_x_q == (negative_x_i ? 0 : LAST_X), at_edge_z = cell_z_q == (negative_z_i ? 0 : LAST_Z);
  wire [7:0] beyond_x = negative_x_i ? (at_edge_x ? LAST_X : cell_x_q - 1) : at_edge_x ? 0 : cell_x_q + 1;
  wire [7:0] beyond_z = negative_z_i ? (at_edge_z ? LAST_Z : cell_z_q - 1) : at_edge_z ? 0 : cell_z_q + 1;
  wire too_far = length_q > 33'(far_i);
  wire ends = stepped_q && (too_far || left_level_q || (type_i != 0 && length_o >= near_i));
  wire resumes = HAS_DOORS != 0 && resume_i;
  wire active = start_x_i || start_i || resumes || busy_q || done_o || rst_i;

  // A door's plane is half a spacing before the next grid line.
  wire meets_door;
  wire [32:0] door_length;
  if (HAS_DOORS != 0) begin : with_doors
    logic resumed_q, door_q;
    logic [16:0] opening_q;
    wire [33:0] to_plane =
      door_x_face_i ? 34'(next_x_q) - 34'(spacing_x_i[31:1]) : 34'(next_z_q) - 34'(spacing_z_i[31:1]);
    wire in_cell = !to_plane[33] && (!stepped_q || door_length >= length_q)
                && door_length <= (door_x_face_i ? next_z_q : next_x_q);
    wire in_range = door_length >= 33'(near_i) && door_length <= 33'(far_i);
    assign door_length = to_plane[32:0];
    assign meets_door = door_i && !resumed_q && !ends && in_cell && in_range;
    assign {door_o, opening_o} = {door_q, opening_q};
    always_ff @(posedge clk_i) begin
      resumed_q <= resume_i;
      if (busy_q) {door_q, opening_q} <= meets_door ? {1'b1, door_opening_i} : 18'd0;
    end
  end else begin : without_doors
    wire unused = ^{door_i, door_opening_i};
    assign {meets_door, door_length, door_o, opening_o} = 0;
  end

  // The eye's own cell may hold a door.
  wire probes_eye = HAS_DOORS != 0 && start_i;
  assign probing_o = busy_q || probes_eye;
  assign probe_x_o = probes_eye ? cell_x_i : x_is_next ? beyond_x : cell_x_q;
  assign probe_z_o = probes_eye ? cell_z_i : x_is_next ? cell_z_q : beyond_z;
  assign length_o = length_q[31:0];
  assign crossed_o = x_face_o ? 22'(crossed_z_q) : 22'(crossed_x_q);

  always_ff @(posedge clk_i)
    if (active) begin
      if (!busy_q) begin
        if (start_x_i) next_x_q <= 33'(first_i);
        if (start_i) begin
          next_z_q <= 33'(first_i);
          cell_x_q <= cell_x_i;
          cell_z_q <= cell_z_i;
          {crossed_x_q, crossed_z_q, stepped_q} <= 0;
        end
        if (resumes) stepped_q <= 0;
        busy_q <= start_i || resumes;
        done_o <= 0;
      end else if (meets_door) begin
        type_o <= door_type_i;
        x_face_o <= door_x_face_i;
        length_q <= door_length;
        busy_q <= 0;
        done_o <= 1;
      end else begin
        // These take a step too many, as `ends` comes too late in the clock to stop so many registers.
        stepped_q <= 1;
        cell_x_q <= probe_x_o;
        cell_z_q <= probe_z_o;
        left_level_q <= WRAP == 0 && (x_is_next ? at_edge_x : at_edge_z);
        if (x_is_next) next_x_q <= next_x_q + 33'(spacing_x_i);
        else next_z_q <= next_z_q + 33'(spacing_z_i);

        if (ends) begin
          type_o <= too_far || left_level_q ? 0 : type_i;
          if (too_far) length_q <= 33'(far_i);
          busy_q <= 0;
          done_o <= 1;
        end else begin
          x_face_o <= x_is_next;
          length_q <= x_is_next ? next_x_q : next_z_q;
          if (x_is_next) crossed_x_q <= crossed_x_q + 1'b1;
          else crossed_z_q <= crossed_z_q + 1'b1;
        end
      end
      if (rst_i) {busy_q, done_o} <= 0;
    end

`ifndef SYNTHESIS
  wire starts = (start_x_i || start_i || resumes) && !rst_i;
  always @(posedge clk_i)
    if (starts) begin
      assert (!busy_q) else $error("%m: a start while busy");
      assert (32'(cell_x_i) < LEVEL_WIDTH && 32'(cell_z_i) < LEVEL_DEPTH)
      else $error("%m: the eye is outside the level");
    end
`endif
endmodule

`default_nettype wire
