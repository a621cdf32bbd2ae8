#include "core/engine/triangles/shading/per_block/per_block.h"

#include "core/engine/triangles/shading/per_pixel/surface.h"

enum { MAX_NORMAL_CHANGE = 1 << 11, MAX_TWIST = 64, DEPTH_CHANGE_BITS = 3 };

void rc_block_corner_at(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                        const rc_triangle *triangle, const rc_triangle_setup *setup, int x, int y,
                        rc_block_corner *out)
{
    const rc_ivec ray = rc_primary_ray(&frame->camera, x, y);
    rc_int128 edge_values[3], sum = 0;
    for (int i = 0; i < 3; i++)
        sum += edge_values[i] = rc_ivec_wide_dot(setup->edges[i], ray);
    out->inverse_depth =
        RC_MIN(edge_values[0], RC_MIN(edge_values[1], edge_values[2])) > -sum / 2 ? RC_MAX(sum, 0) : 0;
    if (out->inverse_depth == 0)
        return;
    /* Unlike a pixel's, these barycentric coordinates may be negative. */
    const int dropped = RC_MAX(rc_wide_bit_length(sum) - 31, 0);
    const int64_t divisor = (int64_t)(sum >> dropped);
    const rc_surface_point point = {triangle, (int64_t)(edge_values[1] >> dropped) * RC_Q30_ONE / divisor,
                                    (int64_t)(edge_values[2] >> dropped) * RC_Q30_ONE / divisor,
                                    .front = setup->front};
    out->normal = rc_vector_pair_of(rc_normalized(rc_surface_normal(prepared, &point)), rc_ivec_of(0, 0, 0));
    rc_light_vectors_at(prepared, frame, rc_surface_position(prepared, &point), out->light_vectors);
}

/* The least-squares plane through the four corners. False if they change by `most` or more, or are far from
 * planar. */
static bool fit(const rc_vector_pair at[4], int16_t most, rc_varying *out)
{
    rc_varying opposite;
    if (!rc_varying_from(at[0], at[1], at[2], most, out) ||
        !rc_varying_from(at[3], at[2], at[1], most, &opposite))
        return false;
    const rc_vector_pair twist = -opposite.to_second - out->to_second;
    *out =
        (rc_varying){out->first - (twist >> 2), out->to_second + (twist >> 1), out->to_third + (twist >> 1)};
    return rc_varying_from((rc_vector_pair){0}, twist, twist, MAX_TWIST, &opposite);
}

bool rc_varyings_from_block(const rc_block_corner *const corners[4], int lights, int x, int y,
                            rc_varyings *out)
{
    const rc_int128 inverse_depth = corners[0]->inverse_depth, most = inverse_depth >> DEPTH_CHANGE_BITS;
    for (int i = 0; i < 4; i++)
        if (corners[i]->inverse_depth <= inverse_depth - most ||
            corners[i]->inverse_depth >= inverse_depth + most)
            return false;
    const uint32_t step = 1 << (22 - RC_BLOCK_BITS);
    out->origin[0] = -(uint32_t)x * step;
    out->origin[1] = -(uint32_t)y * step;
    out->across[0] = out->down[1] = step;
    out->across[1] = out->down[0] = 0;
    bool smooth = fit(
        (rc_vector_pair[]){corners[0]->normal, corners[1]->normal, corners[2]->normal, corners[3]->normal},
        MAX_NORMAL_CHANGE, &out->normal);
    for (int i = 0; smooth && i < lights; i++)
        smooth = fit((rc_vector_pair[]){corners[0]->light_vectors[i], corners[1]->light_vectors[i],
                                        corners[2]->light_vectors[i], corners[3]->light_vectors[i]},
                     RC_MAX_LIGHT_VECTOR_CHANGE, &out->light_vectors[i]);
    return smooth;
}
