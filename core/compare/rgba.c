#include "core/compare/rgba.h"

#include <string.h>

/* Whether equal bytes are equal colours. */
static bool stored_alike(const rc_image *a, const rc_image *b)
{
    if (!a->palette || !b->palette)
        return a->channels == b->channels;
    return a->palette->count == b->palette->count &&
           memcmp(a->palette->colors, b->palette->colors, (size_t)a->palette->count * sizeof(rc_color)) == 0;
}

RC_INLINE uint8_t apart(uint8_t a, uint8_t b)
{
    return (uint8_t)(RC_MAX(a, b) - RC_MIN(a, b));
}

RC_INLINE void measure(const uint8_t *a, int a_channels, const uint8_t *b, int b_channels, int count,
                       uint8_t *restrict out)
{
    for (int x = 0; x < count; x++, a += a_channels, b += b_channels) {
        uint8_t largest = apart(a_channels == 4 ? a[3] : 0xff, b_channels == 4 ? b[3] : 0xff);
        for (int channel = 0; channel < 3; channel++) {
            const uint8_t distance = apart(a[channel], b[channel]);
            largest = RC_MAX(largest, distance);
        }
        out[x] = largest;
    }
}

/* `channels` is the sum of both sides', of which `a` has no fewer. */
static void measure_direct(const uint8_t *a, const uint8_t *b, int channels, int count, uint8_t *restrict out)
{
    if (channels == 3 + 3)
        measure(a, 3, b, 3, count, out);
    else if (channels == 4 + 3)
        measure(a, 4, b, 3, count, out);
    else
        measure(a, 4, b, 4, count, out);
}

bool rc_line_distances(const rc_image *a, int ax, int ay, const rc_image *b, int bx, int by, int count,
                       uint8_t *out)
{
    const uint8_t *first = rc_image_at(a, ax, ay), *second = rc_image_at(b, bx, by);
    if (stored_alike(a, b) && memcmp(first, second, (size_t)count * (size_t)a->channels) == 0)
        return false;
    if (a->palette || b->palette)
        for (int x = 0; x < count; x++)
            out[x] = (uint8_t)rc_rgba_distance(rc_rgba_at(a, ax + x, ay), rc_rgba_at(b, bx + x, by));
    else if (a->channels < b->channels)
        measure_direct(second, first, a->channels + b->channels, count, out);
    else
        measure_direct(first, second, a->channels + b->channels, count, out);
    return true;
}

int rc_count_above(const uint8_t *distances, int count, int tolerance)
{
    uint16_t above = 0; /* holds RC_MAX_IMAGE_SIDE, and makes for more lanes */
    for (int x = 0; x < count; x++)
        above = (uint16_t)(above + (distances[x] > (uint8_t)tolerance));
    return above;
}

int rc_count_differing(const rc_image *a, const rc_image *b, int tolerance, int limit)
{
    uint8_t distances[RC_MAX_IMAGE_SIDE];
    int count = 0;
    for (int y = 0; y < a->height && count <= limit; y++)
        if (rc_line_distances(a, 0, y, b, 0, y, a->width, distances))
            count += rc_count_above(distances, a->width, tolerance);
    return count;
}
