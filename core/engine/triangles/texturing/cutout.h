/* Cut-outs: whether a ray that hits a triangle goes through a hole in it. First hits, shadows and mirrors all
 * ask this, and get the texel that shading would. */
#ifndef RC_ENGINE_TRIANGLES_TEXTURING_CUTOUT_H
#define RC_ENGINE_TRIANGLES_TEXTURING_CUTOUT_H

#include "core/engine/triangles/texturing/uv.h"
#include "core/engine/triangles/triangle_setup.h"
#include "core/image/holes.h"

typedef struct rc_cutouts {
    const rc_holes **holes; /* for each material instance, or NULL if none has any */
    const rc_fixed_uv *uvs;
} rc_cutouts;

/* NULL if it has none. */
static inline const rc_holes *rc_holes_of(const rc_cutouts *cutouts, uint32_t material_instance)
{
    return cutouts->holes ? cutouts->holes[material_instance] : NULL;
}

/* A triangle that may have holes. */
typedef struct rc_cutout {
    const rc_holes *holes;
    rc_triangle_uvs uvs;
} rc_cutout;

static inline rc_cutout rc_cutout_of(const rc_cutouts *cutouts, const rc_triangle *triangle)
{
    return (rc_cutout){rc_holes_of(cutouts, triangle->material_instance),
                       rc_triangle_uvs_of(cutouts->uvs, triangle)};
}

/* For a triangle with holes, and a hit where its three edge functions have those values. */
bool rc_hit_is_hole(const rc_cutout *cutout, const rc_int128 edge_values[3]);

/* A triangle with holes, as the camera sees it. */
typedef struct rc_seen_cutout {
    rc_cutout cutout;
    const rc_pinhole_camera *camera;
    rc_triangle_setup setup;
} rc_seen_cutout;

/* `seen` is NULL for a triangle with none. */
static inline bool rc_pixel_is_hole(const rc_seen_cutout *seen, int x, int y)
{
    if (!seen)
        return false;
    rc_int128 edge_values[3];
    for (int i = 0; i < 3; i++)
        edge_values[i] = rc_ivec_wide_dot(seen->setup.edges[i], rc_primary_ray(seen->camera, x, y));
    return rc_hit_is_hole(&seen->cutout, edge_values);
}

#endif
