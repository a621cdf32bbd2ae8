`default_nettype none

// The door in a cell, and how far it is open. Latency 1. C twin: rc_level_door_at().
module rc_raycast_doors #(
  parameter integer DOORS = 1,
  parameter integer LEVEL_WIDTH = 16,
  parameter integer LEVEL_DEPTH = 16,
  parameter integer TYPE_BITS = 4,
  parameter CELL_FILE = "",
  parameter DOOR_FILE = ""
) (
  input  wire                  clk_i,
  input  wire                  take_i,
  input  wire  [17*DOORS-1:0]  openings_i,  // with take_i
  input  wire                  animated_i,  // those hold, and not the file's
  input  wire                  read_i,
  input  wire  [7:0]           x_i,
  input  wire  [7:0]           z_i,
  output wire                  door_o,
  output wire                  x_face_o,
  output wire  [TYPE_BITS-1:0] type_o,
  output wire  [16:0]          opening_o    // Q1.16
);
  localparam integer NUMBER_BITS = $clog2(DOORS + 1);

  // Doors are numbered from 1, and 0 is for no door.
  wire [NUMBER_BITS-1:0] number;
  rc_raycast_level #(
    .LEVEL_WIDTH(LEVEL_WIDTH), .LEVEL_DEPTH(LEVEL_DEPTH), .TYPE_BITS(NUMBER_BITS), .FILE(CELL_FILE)
  ) cells (.clk_i, .read_i, .x_i, .z_i, .type_o(number));

  logic [TYPE_BITS+17:0] doors[0:DOORS];
  initial if (DOOR_FILE != "") $readmemh(DOOR_FILE, doors);

  logic [17*DOORS-1:0] openings_q;
  always_ff @(posedge clk_i) if (take_i) openings_q <= openings_i;

  wire [16:0] openings[0:DOORS];
  assign openings[0] = 0;
  for (genvar i = 0; i < DOORS; i++) begin : each_door
    assign openings[i+1] = openings_q[17*i+:17];
  end

  wire [16:0] first_opening;
  assign {x_face_o, type_o, first_opening} = doors[number];
  assign door_o = number != 0;
  assign opening_o = animated_i ? openings[number] : first_opening;
endmodule

`default_nettype wire
