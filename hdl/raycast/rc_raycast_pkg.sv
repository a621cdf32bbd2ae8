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
  localparam integer FOG_LATENCY = 1;                           // and this, with fog
  localparam integer SPRITE_ROWS_LATENCY = 4;                   // slot, v, texel row, mask

  // A depth's weight, from 0 to 256, is fog_weight(depth_in_fog() * the fog's scale). C twin: rc_fog_weight().
  function automatic [31:0] depth_in_fog(input [31:0] depth, input [31:0] start);
    depth_in_fog = depth > start ? depth - start : 0;
  endfunction

  function automatic [8:0] fog_weight(input [31:0] scaled);
    fog_weight = scaled[31:8] != 0 ? 9'd256 : scaled[8:0];
  endfunction
endpackage
