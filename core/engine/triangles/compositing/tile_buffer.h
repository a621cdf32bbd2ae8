/* A tile's colours and depths while it is composited, row by row. */
#ifndef RC_ENGINE_TRIANGLES_COMPOSITING_TILE_BUFFER_H
#define RC_ENGINE_TRIANGLES_COMPOSITING_TILE_BUFFER_H

#include "core/engine/triangles/compositing/planes.h"

/* Depths are the pinhole camera's. A finished pixel has 0, so that nothing covers it and it gets no fog. */
enum { RC_MAX_DEPTH = 1 << RC_DEPTH_BITS, RC_BACKGROUND_DEPTH = INT32_MAX };

typedef struct rc_tile_buffer {
    _Alignas(64) int32_t depths[RC_TILE_PIXELS + RC_OVERSHOOT];
    rc_color colors[RC_TILE_PIXELS + RC_OVERSHOOT];
    rc_rect tile;
} rc_tile_buffer;

/* The index of pixel (x, y) of the picture. */
static inline int rc_tile_index(int x, int y)
{
    return (y & (RC_TILE_HEIGHT - 1)) * RC_TILE_WIDTH + (x & (RC_TILE_WIDTH - 1));
}

static inline void rc_tile_buffer_clear(rc_tile_buffer *buffer, rc_rect tile)
{
    buffer->tile = tile;
    for (size_t i = 0; i < RC_COUNT(buffer->depths); i++) {
        buffer->depths[i] = RC_BACKGROUND_DEPTH;
        buffer->colors[i] = 0;
    }
}

#endif
