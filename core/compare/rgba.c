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

static rc_rgba color_of(rc_pixel_run from, int x)
{
    return rc_rgba_at(
        &(rc_image){.channels = from.channels, .palette = from.palette, .pixels = (uint8_t *)from.bytes}, x,
        0);
}

void rc_measure_distances(rc_pixel_run a, rc_pixel_run b, int count, uint8_t *out)
{
    for (int x = 0; x < count; x++)
        out[x] = (uint8_t)rc_rgba_distance(color_of(a, x), color_of(b, x));
}

void rc_dim_to_greys(rc_pixel_run from, int count, uint8_t *out)
{
    for (int x = 0; x < count; x++) {
        const rc_rgba color = color_of(from, x);
        out[x] = (uint8_t)((rc_color_channel(color, 0) + 2 * rc_color_channel(color, 1) +
                            rc_color_channel(color, 2)) /
                           12);
    }
}

bool rc_line_distances(const rc_image *a, int ax, int ay, const rc_image *b, int bx, int by, int count,
                       uint8_t *out)
{
    if (rc_both_16_bit(a, b)) {
        const size_t size = (size_t)count * (size_t)a->channels * sizeof(uint16_t);
        if (a->channels == b->channels &&
            memcmp(rc_image_at16(a, ax, ay), rc_image_at16(b, bx, by), size) == 0)
            return false;
        for (int x = 0; x < count; x++)
            out[x] = (uint8_t)rc_pixel_distance(a, ax + x, ay, b, bx + x, by);
        return true;
    }
    const rc_pixel_run first = rc_pixel_run_at(a, ax, ay), second = rc_pixel_run_at(b, bx, by);
    if (stored_alike(a, b) && memcmp(first.bytes, second.bytes, (size_t)count * (size_t)a->channels) == 0)
        return false;
    const rc_cpu cpu = rc_cpu_resolve(RC_CPU_AUTO);
    RC_VARIANT(cpu, rc_measure_distances)(first, second, count, out);
    return true;
}

int rc_count_above(const uint8_t *distances, int count, int tolerance)
{
    uint16_t above = 0; /* holds RC_MAX_IMAGE_SIDE, and lets the compiler use more SIMD lanes */
    for (int x = 0; x < count; x++)
        above = (uint16_t)(above + (distances[x] > (uint8_t)tolerance));
    return above;
}
