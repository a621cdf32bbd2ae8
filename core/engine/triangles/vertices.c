#include "core/engine/triangles/vertices.h"

/* aside / ahead is in half pixels from the picture's centre. */
static int32_t project(int64_t aside, int64_t ahead, int pixels)
{
    enum { HALF = 1 << (RC_SUBPIXEL_BITS - 1) };
    const int64_t position = rc_floor_div(aside * HALF, ahead) + (pixels - 1) * HALF;
    return (int32_t)RC_CLAMP(position, -RC_Q30_ONE, RC_Q30_ONE);
}

static inline int16_t first_pixel(int32_t position, int pixels)
{
    const int32_t first = (position + (1 << RC_SUBPIXEL_BITS) - 1) >> RC_SUBPIXEL_BITS;
    return (int16_t)RC_CLAMP(first, 0, pixels);
}

static inline int16_t minus_last_pixel(int32_t position, int pixels)
{
    const int32_t last = position >> RC_SUBPIXEL_BITS;
    return (int16_t)-RC_CLAMP(last, -1, pixels - 1);
}

static inline rc_projected_vertex project_vertex(const rc_pinhole_camera *camera, rc_ivec32 stored)
{
    rc_ivec at = rc_to_camera_space(camera, rc_ivec_load(stored));
    if (camera->is_parallel)
        at = rc_warped(&camera->parallel, at);
    if (at.z <= 0)
        return (rc_projected_vertex){.at = rc_ivec_store(at)};
    const int64_t ahead = at.z << camera->spread;
    const int32_t x = project(at.x * camera->focal, ahead, camera->width),
                  y = project(-at.y * camera->focal, ahead, camera->height);
    return (rc_projected_vertex){rc_ivec_store(at),
                                 x,
                                 y,
                                 0,
                                 {first_pixel(x, camera->width), first_pixel(y, camera->height),
                                  minus_last_pixel(x, camera->width), minus_last_pixel(y, camera->height)}};
}

void rc_project_vertices(const rc_pinhole_camera *camera, const rc_ivec32 *stored, size_t count,
                         rc_projected_vertex *out)
{
    for (size_t i = 0; i < count; i++)
        out[i] = project_vertex(camera, stored[i]);
}
