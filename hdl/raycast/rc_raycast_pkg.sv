// What the blocks of the raycast core agree on.
package rc_raycast_pkg;
  // What a pixel shows. Walls are textured, and the last four are the map's own colours.
  localparam integer SURFACE_BITS = 3;
  typedef enum logic [SURFACE_BITS-1:0] {
    WALL, SHADED_WALL, CEILING, FLOOR, MAP_AIR, MAP_GRID, MAP_PLAYER, MAP_HEADING
  } surface_t;

  localparam integer STORE_LATENCY = 1;
  localparam integer PIXELS_LATENCY = 6;  // reach, surface, texel address, palette index, colour, shade
  localparam integer LATENCY = STORE_LATENCY + PIXELS_LATENCY;  // from the counters to the pins
endpackage
