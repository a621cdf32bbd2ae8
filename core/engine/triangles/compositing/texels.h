/* A picture with a word for each texel, which SIMD code can gather. */
#ifndef RC_ENGINE_TRIANGLES_COMPOSITING_TEXELS_H
#define RC_ENGINE_TRIANGLES_COMPOSITING_TEXELS_H

#include "core/image/image.h"

/* No colour is negative. */
enum { RC_NO_TEXEL = -1 };

typedef struct rc_texels {
    int width, height;
    int32_t *colors;
} rc_texels;

/* With `holes`, a texel whose alpha is below 128 becomes RC_NO_TEXEL. */
rc_status rc_texels_from(rc_arena *arena, const rc_image *picture, bool holes, rc_texels *out, rc_error *err);

#endif
