/* The alpha test of a cut-out, done once: a bit for each texel that is a hole. */
#ifndef RC_IMAGE_HOLES_H
#define RC_IMAGE_HOLES_H

#include "core/image/image.h"
#include "core/image/wrap.h"

/* Cutoffs: no alpha is below the first, and every one is below the last. */
enum { RC_NO_HOLES = 0, RC_CUTOUT_ALPHA = 128, RC_ALL_HOLES = 256 };

typedef struct rc_holes {
    int width, height;
    rc_wrap wrap[2];
    const uint32_t *bits; /* row after row, with no gap */
} rc_holes;

/* The texels whose alpha is below `cutoff`. With `or_grey`, a picture that is opaque throughout has its grey
 * for alpha. *out is NULL if there are none. */
rc_status rc_holes_find(rc_arena *arena, const rc_image *picture, int cutoff, bool or_grey,
                        const rc_wrap wrap[2], const rc_holes **out, rc_error *err);
/* Whether any texel's alpha is below `cutoff`. */
bool rc_has_alpha_below(const rc_image *picture, int cutoff);

static inline bool rc_holes_has(const rc_holes *holes, int index)
{
    return holes->bits[index >> 5] >> (index & 31) & 1;
}

/* The nearest texel decides, whatever the filter. */
static inline bool rc_holes_at(const rc_holes *holes, int64_t u, int64_t v)
{
    return rc_holes_has(holes, rc_nearest_texel(v, holes->height, holes->wrap[1]) * holes->width +
                                   rc_nearest_texel(u, holes->width, holes->wrap[0]));
}

#endif
