/* The tiles of a layer, or of a chunk of an infinite map's layer: a list of numbers, or base64 text that may
 * be compressed. */
#ifndef RC_SCENE_TILED_CHUNK_H
#define RC_SCENE_TILED_CHUNK_H

#include "core/json/json.h"

typedef struct rc_chunk {
    int x, y, width, height; /* in cells */
    const uint32_t *gids;
} rc_chunk;

/* `item` is the checked layer or one of its chunks. `cells` counts those of the map so far, for their limit.
 */
rc_status rc_chunk_read(rc_arena *arena, const rc_json *file, const cJSON *layer, const cJSON *item,
                        int64_t *cells, rc_chunk *out, rc_error *err);

#endif
