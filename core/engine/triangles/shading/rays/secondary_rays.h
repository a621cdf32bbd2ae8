/* Shadow rays and mirror reflections (Whitted ray tracing), one ray at a time. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_RAYS_SECONDARY_RAYS_H
#define RC_ENGINE_TRIANGLES_SHADING_RAYS_SECONDARY_RAYS_H

#include "core/engine/triangles/shading/per_pixel/surface.h"

/* To avoid self-intersection, a ray starts off its surface by the face normal, scaled to this many bits. In
 * shading units that is two to four stored units at 24 bits, which also clears a neighbouring triangle that
 * rounding has lifted. */
enum { RC_RAY_OFFSET_BITS = 7, RC_RAY_NORMAL_BITS = 16 };

/* Whether a ray in that direction leaves by the triangle's back. */
static inline bool rc_leaves_by_back(const rc_prepared_scene *prepared, uint32_t triangle, rc_ivec direction)
{
    return rc_ivec_wide_dot(rc_face_normal(prepared, &prepared->geometry.mesh.triangles.items[triangle]),
                            direction) < 0;
}

/* The colour of a surface point that is seen from `viewer`, with up to `bounces` reflections. */
rc_color rc_shade_surface_point(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                                const rc_surface_point *surface, rc_ivec viewer, int bounces);

#endif
