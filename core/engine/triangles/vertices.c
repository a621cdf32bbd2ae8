#include "core/engine/triangles/vertices.h"

/* aside / ahead is in half pixels from the picture's centre. */
static int32_t project(int64_t aside, int64_t ahead, int pixels)
{
    enum { HALF = 1 << (RC_SUBPIXEL_BITS - 1) };
    const int64_t position = rc_floor_div(aside * HALF, ahead) + (pixels - 1) * HALF;
    return (int32_t)RC_CLAMP(position, -RC_Q30_ONE, RC_Q30_ONE);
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
    return (rc_projected_vertex){rc_ivec_store(at), x, y, 0};
}

void rc_project_vertices(const rc_pinhole_camera *camera, const rc_ivec32 *stored, size_t count,
                         rc_projected_vertex *out)
{
    for (size_t i = 0; i < count; i++)
        out[i] = project_vertex(camera, stored[i]);
}
