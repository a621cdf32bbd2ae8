/* Filtering in integers: between a texture's texels, and over a pixel's samples. */
#ifndef RC_IMAGE_SAMPLE_H
#define RC_IMAGE_SAMPLE_H

#include "core/base/cpu.h"
#include "core/image/image.h"
#include "core/image/wrap.h"

/* The blend of the four texels whose middles are nearest. `u` and `v` are Q.24 textures from the top left.
 * Past its edges the texture repeats, or if `clamped` keeps the edge's colour. */
rc_color rc_sample_bilinear(const rc_image *texture, int64_t u, int64_t v, bool clamped);
/* The same with a wrap mode for each axis. */
rc_color rc_sample_wrapped(const rc_image *texture, int64_t u, int64_t v, const rc_wrap wrap[2]);
/* Whether a picture of a valid size stays within the limits when drawn `samples` times as wide and high. */
rc_status rc_samples_check(int width, int height, int samples, rc_error *err);
/* Fills row `y` of an RGB `target` with the rounded means of the squares of `large`, quantized to
 * `color_bits`. `large` is indices or RGB, and 2 to 16 times the size of `target`. */
void rc_average_row(const rc_image *large, int y, int color_bits, const rc_image *target);
RC_HAS_VARIANTS(rc_average_row);

#endif
