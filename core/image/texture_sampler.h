/* A texture with its filter and wrap modes, ready to be read. */
#ifndef RC_IMAGE_TEXTURE_SAMPLER_H
#define RC_IMAGE_TEXTURE_SAMPLER_H

#include "core/image/mipmaps.h"

typedef enum rc_filter { RC_NEAREST, RC_BILINEAR, RC_TRILINEAR } rc_filter;

/* A level of detail (LOD) is the base 2 logarithm of the texels that a pixel spans, with this many fraction
 * bits. Two levels are blended by the top RC_LEVEL_WEIGHT_BITS of them. */
enum { RC_LOD_BITS = 12, RC_LEVEL_WEIGHT_BITS = 8 };

typedef struct rc_texture_sampler {
    rc_filter filter;
    rc_wrap wrap[2];
    int last_level;
    rc_image levels[RC_MAX_MIP_LEVELS];
    uint32_t starts[RC_MAX_MIP_LEVELS]; /* of the levels, in texels after the first */
} rc_texture_sampler;

/* For an RGB or RGBA texture, which is copied only if it has to be. `holes` is NULL, or of its size. */
rc_status rc_texture_sampler_create(rc_arena *arena, const rc_image *texture, rc_filter filter,
                                    const rc_wrap wrap[2], const rc_holes *holes,
                                    const rc_texture_sampler **out, rc_error *err);
/* The colour at coordinates as in wrap.h. Only RC_TRILINEAR reads `lod`. */
rc_color rc_texture_sample(const rc_texture_sampler *sampler, int64_t u, int64_t v, int32_t lod);

/* Blends two colours, rounded, by the second's weight out of 256. Takes numbers or vectors. */
#define RC_BLEND_BYTES(a, b, weight, mask) \
    ((((a) & (mask)) * (256 - (weight)) + ((b) & (mask)) * (weight) + ((mask) / 255 << 7)) >> 8 & (mask))
#define RC_BLEND_LEVELS(a, b, weight) \
    (RC_BLEND_BYTES(a, b, weight, 0xff00ffu) | RC_BLEND_BYTES(a, b, weight, 0xff00u))

#endif
