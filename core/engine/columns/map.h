/* The map overlay: textured cells, grid lines, and markers for the player and the heading. HDL twin:
 * rc_raycast_map. */
#ifndef RC_ENGINE_COLUMNS_MAP_H
#define RC_ENGINE_COLUMNS_MAP_H

#include "core/engine/columns/surfaces.h"

/* Across (0) or down (1). */
typedef struct rc_map_axis {
    int offset;
    uint32_t cells_per_pixel; /* Q8.24 */
    uint32_t pixels_per_cell; /* Q16.16 */
    bool ruled;               /* cells are wide enough for grid lines */
} rc_map_axis;

typedef struct rc_map {
    rc_map_axis axes[2];
    int player_size, heading_size;
    int late_bits; /* the `color_bits` that the walls' texels still need, or 8 */
    int samples;   /* the side of a map pixel in samples, so that supersampling leaves it as it is */
} rc_map;

/* Shown in place of the grid, unless `of_cell` is NULL. */
typedef struct rc_map_rooms {
    const uint32_t *of_cell;
    const uint32_t *last_visited; /* a room that this frame visited has `frame_number` */
    uint32_t frame_number;
} rc_map_rooms;

/* What changes with the frame. */
typedef struct rc_map_markers {
    int player[2], heading[2]; /* the top left pixels of two squares */
    rc_map_rooms rooms;
} rc_map_markers;

rc_map rc_map_from(const rc_scene *scene);
rc_map_markers rc_map_place_markers(const rc_map *map, const rc_trig *trig, rc_player player);
/* Draws the columns of samples from `left` up to `right`. */
void rc_map_draw(const rc_map *map, const rc_map_markers *markers, const rc_grid *grid,
                 const rc_surfaces *surfaces, int left, int right, const rc_image *target);

#endif
