#include "core/engine/triangles/vertices.h"

/* aside / ahead is in half pixels from the picture's middle. */
static int32_t project(int64_t aside, int64_t ahead, int pixels)
{
    enum { HALF = 1 << (RC_SUBPIXEL_BITS - 1) };
    const int64_t place = rc_floor_div(aside * HALF, ahead) + (pixels - 1) * HALF;
    return (int32_t)RC_CLAMP(place, -RC_Q30_ONE, RC_Q30_ONE);
}

static inline int16_t first_pixel(int32_t place, int pixels)
{
    const int32_t first = (place + (1 << RC_SUBPIXEL_BITS) - 1) >> RC_SUBPIXEL_BITS;
    return (int16_t)RC_CLAMP(first, 0, pixels);
}

static inline int16_t minus_last_pixel(int32_t place, int pixels)
{
    const int32_t last = place >> RC_SUBPIXEL_BITS;
    return (int16_t)-RC_CLAMP(last, -1, pixels - 1);
}

static inline rc_seen_vertex see(const rc_lens *lens, rc_ivec32 stored)
{
    const rc_ivec at = rc_lens_transform(lens, rc_ivec_load(stored));
    if (at.z <= 0)
        return (rc_seen_vertex){.at = rc_ivec_store(at)};
    const int64_t ahead = at.z << lens->spread;
    const int32_t x = project(at.x * lens->focal, ahead, lens->width),
                  y = project(-at.y * lens->focal, ahead, lens->height);
    return (rc_seen_vertex){rc_ivec_store(at),
                            x,
                            y,
                            0,
                            {first_pixel(x, lens->width), first_pixel(y, lens->height),
                             minus_last_pixel(x, lens->width), minus_last_pixel(y, lens->height)}};
}

void rc_see_vertices(const rc_lens *lens, const rc_ivec32 *stored, size_t count, rc_seen_vertex *out)
{
    for (size_t i = 0; i < count; i++)
        out[i] = see(lens, stored[i]);
}
