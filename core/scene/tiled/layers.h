/* Picks the layers of a map that make the level, and lists them from the bottom up, without their groups. */
#ifndef RC_SCENE_TILED_LAYERS_H
#define RC_SCENE_TILED_LAYERS_H

#include "core/scene/tiled/chunk.h"

typedef struct rc_layer {
    const cJSON *item;
    const char *name;
    double offset[2]; /* in the map's pixels, with those of its groups */
    RC_LIST(rc_chunk) chunks;
} rc_layer;

typedef RC_LIST(rc_layer) rc_layers;

/* The visible tile and object layers, or those that `names`, a list in `scene`, picks if it is not NULL.
 * Warns of what they have that is not drawn. */
rc_status rc_layers_read(rc_arena *arena, const rc_json *map, const rc_json *scene, const cJSON *names,
                         const rc_warnings *warnings, rc_layers *out, rc_error *err);

#endif
