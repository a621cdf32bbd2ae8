#include "core/engine/triangles/shading/panel.h"

#include "core/engine/triangles/shading/surface.h"

enum { NORMAL_CHANGE = 1 << 11, MOST_TWIST = 64, NEARNESS_CHANGE_BITS = 3 };

void rc_post_at(const rc_stage *stage, const rc_stage_frame *frame, const rc_triangle *triangle,
                const rc_facet *facet, int x, int y, rc_post *out)
{
    const rc_ivec ray = rc_lens_ray(&frame->lens, x, y);
    rc_wide weights[3], sum = 0;
    for (int i = 0; i < 3; i++)
        sum += weights[i] = rc_ivec_wide_dot(facet->edges[i], ray);
    out->nearness = RC_MIN(weights[0], RC_MIN(weights[1], weights[2])) > -sum / 2 ? RC_MAX(sum, 0) : 0;
    if (out->nearness == 0)
        return;
    /* Unlike a pixel's, these shares may be negative. */
    const int dropped = RC_MAX(rc_wide_bit_length(sum) - 31, 0);
    const int64_t divisor = (int64_t)(sum >> dropped);
    const rc_place place = {triangle, (int64_t)(weights[1] >> dropped) * RC_Q30_ONE / divisor,
                            (int64_t)(weights[2] >> dropped) * RC_Q30_ONE / divisor, facet->front};
    out->normal = rc_aim_of(rc_normalised(rc_surface_normal(stage, &place)), rc_ivec_of(0, 0, 0));
    rc_chip_aims_at(stage, frame, rc_surface_position(stage, &place), out->aims);
}

/* The plane that fits the four best. */
static bool fit(const rc_aim at[4], int16_t most, rc_spread *out)
{
    rc_spread opposite;
    if (!rc_spread_from(at[0], at[1], at[2], most, out) ||
        !rc_spread_from(at[3], at[2], at[1], most, &opposite))
        return false;
    const rc_aim twist = -opposite.to_second - out->to_second;
    *out =
        (rc_spread){out->first - (twist >> 2), out->to_second + (twist >> 1), out->to_third + (twist >> 1)};
    return rc_spread_from((rc_aim){0}, twist, twist, MOST_TWIST, &opposite);
}

bool rc_panel_from(const rc_post *const posts[4], int lights, int x, int y, rc_chip *out)
{
    const rc_wide nearness = posts[0]->nearness, most = nearness >> NEARNESS_CHANGE_BITS;
    for (int i = 0; i < 4; i++)
        if (posts[i]->nearness <= nearness - most || posts[i]->nearness >= nearness + most)
            return false;
    const uint32_t step = 1 << (22 - RC_PANEL_BITS);
    out->origin[0] = -(uint32_t)x * step;
    out->origin[1] = -(uint32_t)y * step;
    out->across[0] = out->down[1] = step;
    out->across[1] = out->down[0] = 0;
    bool even = fit((rc_aim[]){posts[0]->normal, posts[1]->normal, posts[2]->normal, posts[3]->normal},
                    NORMAL_CHANGE, &out->normal);
    for (int i = 0; even && i < lights; i++)
        even = fit((rc_aim[]){posts[0]->aims[i], posts[1]->aims[i], posts[2]->aims[i], posts[3]->aims[i]},
                   RC_CHIP_AIM_CHANGE, &out->aims[i]);
    return even;
}
