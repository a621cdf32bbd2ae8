/* Texture coordinates in fixed point. */
#ifndef RC_ENGINE_TRIANGLES_TEXTURING_UV_H
#define RC_ENGINE_TRIANGLES_TEXTURING_UV_H

#include "core/engine/triangles/barycentrics.h"

typedef struct rc_fixed_uv {
    int64_t u, v; /* 24 fraction bits */
} rc_fixed_uv;

/* Those of a triangle's corners. */
typedef struct rc_triangle_uvs {
    int64_t u[3], v[3];
} rc_triangle_uvs;

/* A triangle with none has 0, 0 all over. */
static inline rc_triangle_uvs rc_triangle_uvs_of(const rc_fixed_uv *uvs, const rc_triangle *triangle)
{
    const uint32_t *at = triangle->uvs;
    if (at[0] == RC_NO_INDEX)
        return (rc_triangle_uvs){{0}, {0}};
    return (rc_triangle_uvs){{uvs[at[0]].u, uvs[at[1]].u, uvs[at[2]].u},
                             {uvs[at[0]].v, uvs[at[1]].v, uvs[at[2]].v}};
}

/* With v turned to grow downward, as a sampler takes it. */
static inline rc_fixed_uv rc_uv_at(const rc_triangle_uvs *corners, const rc_surface_point *at)
{
    return (rc_fixed_uv){rc_interpolate(at, corners->u[0], corners->u[1], corners->u[2]),
                         RC_Q24_ONE - rc_interpolate(at, corners->v[0], corners->v[1], corners->v[2])};
}

#endif
