/* Makes RGBA of a picture and its coverage. */
#ifndef RC_IMAGE_ALPHA_H
#define RC_IMAGE_ALPHA_H

#include "core/base/cpu.h"
#include "core/image/image.h"

/* Fills row `y` of an RGBA `target` from the squares of `large`, which has `coverage` and is 1 to 16 times
 * the size. Alpha is the share that is covered. The colour is the mean of that share alone, so an edge has no
 * fringe, and is quantized to `color_bits`. A pixel with no alpha is black. */
void rc_resolve_alpha_row(const rc_image *large, int y, int color_bits, const rc_image *target);
RC_HAS_VARIANTS(rc_resolve_alpha_row);

#endif
