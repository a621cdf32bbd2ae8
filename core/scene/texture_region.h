/* A part of a texture atlas, perhaps flipped, as a texture of its own. */
#ifndef RC_SCENE_TEXTURE_REGION_H
#define RC_SCENE_TEXTURE_REGION_H

#include "core/image/image.h"
#include "core/json/type.h"

/* As in Tiled: rows and columns are swapped first. */
enum { RC_FLIP_DIAGONAL = 1, RC_FLIP_VERTICAL = 2, RC_FLIP_HORIZONTAL = 4 };

/* A width of 0 stands for the whole texture. */
typedef struct rc_texture_region {
    int x, y, width, height;
    int flips;
} rc_texture_region;

// clang-format off
#define RC_REGION_FIELD {"region", RC_LIST_OF(RC_INTEGER(0, RC_MAX_IMAGE_SIDE), 4, 4), NULL, \
    "The part of `texture` to use: x, y, width and height in texels, from its top left corner."}
// clang-format on

/* Fails for a region that reaches past the texture, and spells out one that stands for all of it. */
rc_status rc_texture_region_fit(const rc_image *texture, rc_texture_region *region, rc_error *err);
/* A copy of a region that fits. */
rc_status rc_texture_region_copy(rc_arena *arena, const rc_image *texture, rc_texture_region region,
                                 rc_image *out, rc_error *err);

#endif
