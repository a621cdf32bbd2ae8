/* Colours combined channel by channel. colors_simd.h has the same for vectors. */
#ifndef RC_IMAGE_COLOR_MATH_H
#define RC_IMAGE_COLOR_MATH_H

#include "core/base/numbers.h"
#include "core/image/image.h"

/* Rounded, with 255 for 1. */
static inline rc_color rc_color_product(rc_color a, rc_color b)
{
    rc_color color = 0;
    for (int i = 0; i < 3; i++)
        color |= (rc_color_channel(a, i) * rc_color_channel(b, i) + 127) / 255 << 8 * i;
    return color;
}

/* Saturated. */
static inline rc_color rc_color_sum(rc_color a, rc_color b)
{
    rc_color color = 0;
    for (int i = 0; b && i < 3; i++)
        color |= RC_MIN(rc_color_channel(a, i) + rc_color_channel(b, i), 255) << 8 * i;
    return b ? color : a;
}

#endif
