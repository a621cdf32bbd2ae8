/* The raycast core's texture atlas. The textures are stacked in rows of one length, so that an address is a
 * row and a column concatenated. The sprites' pictures come first, so a row's number is also its mask's. */
#ifndef RC_EXPORT_RAYCAST_ATLAS_H
#define RC_EXPORT_RAYCAST_ATLAS_H

#include "core/export/rom.h"

enum { RC_MAX_CORE_DOORS = 255 };

typedef struct rc_atlas {
    int count;
    rc_material materials[RC_CELL_TYPES + RC_MAX_CORE_DOORS]; /* 0 is the background */
    uint32_t of_type[RC_CELL_TYPES], of_door[RC_MAX_CORE_DOORS];
    int64_t rows, sprite_rows;
    int u_bits, v_bits, sprite_u_bits;
} rc_atlas;

/* For a level with at most RC_MAX_CORE_DOORS doors. */
void rc_atlas_lay_out(const rc_scene *scene, rc_atlas *out);
/* Writes the textures, their palette, the masks and the tables that find them, and sets their parameters. */
rc_status rc_atlas_write(rc_core_writer *writer, const rc_atlas *atlas, rc_error *err);

#endif
