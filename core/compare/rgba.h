/* One pixel of any kind of picture, with its alpha. */
#ifndef RC_COMPARE_RGBA_H
#define RC_COMPARE_RGBA_H

#include "core/base/numbers.h"
#include "core/compare/result.h"
#include "core/image/image.h"

#include <stdlib.h>

static inline rc_rgba rc_rgba_at(const rc_image *image, int x, int y)
{
    const uint32_t alpha = image->channels == 4 ? rc_image_at(image, x, y)[3] : 0xff;
    return rc_image_color(image, x, y) | alpha << 24;
}

static inline int rc_channel_distance(rc_rgba a, rc_rgba b, int channel)
{
    return abs((int)rc_color_channel(a, channel) - (int)rc_color_channel(b, channel));
}

/* The largest difference in a channel. */
static inline int rc_rgba_distance(rc_rgba a, rc_rgba b)
{
    int largest = 0;
    for (int channel = 0; a != b && channel < 4; channel++)
        largest = RC_MAX(largest, rc_channel_distance(a, b, channel));
    return largest;
}

static inline bool rc_rgba_differ(rc_rgba a, rc_rgba b, int tolerance)
{
    return a != b && (!tolerance || rc_rgba_distance(a, b) > tolerance);
}

#endif
