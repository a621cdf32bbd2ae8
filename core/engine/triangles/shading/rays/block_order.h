/* The order in which a tile's triangles are shaded. Rays are traced quickest when those of a batch start
 * close together. So with shadows or mirrors, large triangles are cut into blocks of pixels, and each
 * material's parts are taken along a path that winds through the tile. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_RAYS_BLOCK_ORDER_H
#define RC_ENGINE_TRIANGLES_SHADING_RAYS_BLOCK_ORDER_H

#include "core/engine/triangles/prepared.h"
#include "core/engine/triangles/visibility.h"

enum { RC_MAX_VISIBLE_PARTS = 2048 };

typedef struct rc_visible_part {
    uint32_t primitive;
    rc_rect area;
} rc_visible_part;

/* Lists the parts of as many of the visible primitives from `*next` on as fit, and advances `*next`. Returns
 * how many parts there are. */
int rc_list_visible_parts(const rc_prepared_frame *frame, const rc_visibility_buffer *visibility,
                          rc_rect tile, size_t *next, rc_visible_part parts[RC_MAX_VISIBLE_PARTS]);

#endif
