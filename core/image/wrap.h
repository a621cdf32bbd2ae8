/* Texture addressing. A coordinate is in Q.24 textures from the top left corner. */
#ifndef RC_IMAGE_WRAP_H
#define RC_IMAGE_WRAP_H

#include "core/base/numbers.h"
#include "core/fixed/fixed.h"

typedef enum rc_wrap { RC_REPEAT, RC_CLAMP_TO_EDGE, RC_MIRRORED_REPEAT } rc_wrap;

/* From 0 to just below 1. */
static inline int64_t rc_wrapped(int64_t coordinate, rc_wrap wrap)
{
    if (wrap == RC_CLAMP_TO_EDGE)
        return RC_CLAMP(coordinate, 0, RC_Q24_ONE - 1);
    return (wrap == RC_MIRRORED_REPEAT && coordinate & RC_Q24_ONE ? ~coordinate : coordinate) &
           (RC_Q24_ONE - 1);
}

static inline int rc_nearest_texel(int64_t coordinate, int count, rc_wrap wrap)
{
    return (int)(rc_wrapped(coordinate, wrap) * count >> 24);
}

/* For a texel that is at most one past either edge. */
static inline int rc_neighbor_texel(int texel, int count, rc_wrap wrap)
{
    if (wrap != RC_REPEAT)
        return RC_CLAMP(texel, 0, count - 1);
    return texel < 0 ? count - 1 : texel < count ? texel : 0;
}

#endif
