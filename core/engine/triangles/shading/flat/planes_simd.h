/* What flat shading needs of each visible triangle. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_FLAT_PLANES_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_FLAT_PLANES_SIMD_H

#include "core/base/simd.h"
#include "core/engine/triangles/prepared.h"

/* The true dividend is above a plane's, by less than twice this share. */
#define RC_DIVIDEND_ERROR 0x1p-41

/* Three rows of 16 bytes. rc_triangle_depth()'s divisor at a pixel of the tile is value + across * x + down *
 * y, to within `error`, rounded down. */
typedef struct rc_flat_plane {
    double value, across, down, dividend;
    int32_t normal_xy, normal_z; /* the second has the squared length in its top half */
    uint32_t material;           /* RC_NO_INDEX if the triangle is not shaded flat */
    float error;
} rc_flat_plane;

static inline bool rc_is_shaded_flat(const rc_prepared_scene *prepared, const rc_primitive *primitive)
{
    return primitive->flat && prepared->materials[primitive->material_instance].like_hdl_core;
}

/* Fills planes[label - labels[0]] for each label, which is an index in `primitives`. Returns how many are
 * shaded flat. */
size_t RC_WITH_ISA(rc_find_flat_planes)(const rc_prepared_frame *frame, rc_rect tile,
                                        const uint32_t *primitives, const uint32_t *labels, size_t count,
                                        rc_flat_plane *planes);

#endif
