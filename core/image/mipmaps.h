/* Mipmaps: copies of a texture, each half as wide and high as the one before, rounded down. A texel is the
 * mean of the area that it covers. Holes count for nothing in a mean, and take the colour of the texels next
 * to them, so that no filter shows the colour that they hide. */
#ifndef RC_IMAGE_MIPMAPS_H
#define RC_IMAGE_MIPMAPS_H

#include "core/image/holes.h"

enum { RC_MAX_MIP_LEVELS = 15 };

/* Makes the first `count` levels of an RGB or RGBA texture, as RGBA pictures that follow each other in one
 * block. `holes` is NULL, or of the texture's size. */
rc_status rc_mipmaps_build(rc_arena *arena, const rc_image *texture, const rc_holes *holes, int count,
                           rc_image *levels, rc_error *err);

#endif
