/* Puts a frame of an animated PNG on what the frames before it have left. */
#ifndef RC_IMAGEIO_PNG_APNG_COMPOSE_H
#define RC_IMAGEIO_PNG_APNG_COMPOSE_H

#include "core/image/image.h"

/* Both as numbered in a file. */
typedef enum rc_apng_dispose { RC_DISPOSE_NONE, RC_DISPOSE_BACKGROUND, RC_DISPOSE_PREVIOUS } rc_apng_dispose;
typedef enum rc_apng_blend { RC_BLEND_SOURCE, RC_BLEND_OVER } rc_apng_blend;

typedef struct rc_apng_frame {
    int x, y, width, height;
    rc_apng_dispose dispose;
    rc_apng_blend blend;
} rc_apng_frame;

/* `out` gets the whole picture, and `canvas` is left ready for the next frame. `region` has the frame's own
 * pixels, with the canvas's channels and depth. The background is black, and transparent if there is alpha.
 */
rc_status rc_apng_compose(rc_arena *arena, const rc_image *canvas, const rc_apng_frame *frame,
                          const rc_image *region, rc_image *out, rc_error *err);

#endif
