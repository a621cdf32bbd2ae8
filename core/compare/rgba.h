/* One pixel of any kind of picture, with its alpha. */
#ifndef RC_COMPARE_RGBA_H
#define RC_COMPARE_RGBA_H

#include "core/base/cpu.h"
#include "core/base/numbers.h"
#include "core/compare/frame_result.h"
#include "core/image/image.h"

#include <stdlib.h>

static inline rc_rgba rc_rgba_at(const rc_image *image, int x, int y)
{
    const uint32_t alpha = image->channels == 4 ? rc_image_at(image, x, y)[3] : 0xff;
    return rc_image_color(image, x, y) | alpha << 24;
}

/* Wholly, in a picture that has alpha. */
static inline bool rc_is_transparent(const rc_image *image, int x, int y)
{
    return !(image->pixels16 ? rc_image_at16(image, x, y)[3] : rc_image_at(image, x, y)[3]);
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

/* Two pictures are compared in 16 bits only if both have them. */
static inline bool rc_both_16_bit(const rc_image *a, const rc_image *b)
{
    return a->pixels16 && b->pixels16;
}

static inline rc_rgba16 rc_rgba16_at(const rc_image *image, int x, int y)
{
    const uint16_t *pixel = rc_image_at16(image, x, y);
    return (rc_rgba16){{pixel[0], pixel[1], pixel[2], image->channels == 4 ? pixel[3] : UINT16_MAX}};
}

static inline int rc_rgba16_distance(rc_rgba16 a, rc_rgba16 b)
{
    int largest = 0;
    for (int channel = 0; channel < 4; channel++)
        largest = RC_MAX(largest, abs(a.channels[channel] - b.channels[channel]));
    return largest;
}

/* A 16-bit distance on the 8-bit scale. It is rounded up, so that it is above N just when the exact one is
 * above N * 257. */
static inline int rc_distance_to_8_bits(int distance)
{
    return (distance + 256) / 257;
}

/* The distance, on the 8-bit scale, from the pixel (ax, ay) of `a` to (bx, by) of `b`. */
static inline int rc_pixel_distance(const rc_image *a, int ax, int ay, const rc_image *b, int bx, int by)
{
    return rc_both_16_bit(a, b)
               ? rc_distance_to_8_bits(rc_rgba16_distance(rc_rgba16_at(a, ax, ay), rc_rgba16_at(b, bx, by)))
               : rc_rgba_distance(rc_rgba_at(a, ax, ay), rc_rgba_at(b, bx, by));
}

static inline bool rc_pixels_differ(const rc_image *a, int ax, int ay, const rc_image *b, int bx, int by,
                                    int tolerance)
{
    return rc_both_16_bit(a, b) ? rc_pixel_distance(a, ax, ay, b, bx, by) > tolerance
                                : rc_rgba_differ(rc_rgba_at(a, ax, ay), rc_rgba_at(b, bx, by), tolerance);
}

/* Pixels of a line, from some place on. */
typedef struct rc_pixel_run {
    const uint8_t *bytes;
    int channels;
    const rc_palette *palette;
} rc_pixel_run;

static inline rc_pixel_run rc_pixel_run_at(const rc_image *image, int x, int y)
{
    return (rc_pixel_run){rc_image_at(image, x, y), image->channels, image->palette};
}

static inline rc_pixel_run rc_pixel_run_after(rc_pixel_run from, int count)
{
    return (rc_pixel_run){from.bytes + count * from.channels, from.channels, from.palette};
}

void rc_measure_distances(rc_pixel_run a, rc_pixel_run b, int count, uint8_t *out);
RC_HAS_VARIANTS(rc_measure_distances);
/* A third of each pixel's brightness. */
void rc_dim_to_greys(rc_pixel_run from, int count, uint8_t *out);
RC_HAS_VARIANTS(rc_dim_to_greys);

/* The rc_pixel_distance() of `count` pixels of a line of `a`, from (ax, ay) on, to as many of `b`. False,
 * with nothing written, if memcmp() shows that they are all the same. */
bool rc_line_distances(const rc_image *a, int ax, int ay, const rc_image *b, int bx, int by, int count,
                       uint8_t *out);
int rc_count_above(const uint8_t *distances, int count, int tolerance);

#endif
