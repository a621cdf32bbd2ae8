#include "core/engine/solid/surface.h"

#include "core/fixed/newton.h"

/* How far a shadow or mirror ray starts off its surface, in stage units: two stored units at 24 bits, which
 * also clears a neighbour that rounding has lifted. */
enum { CLEARANCE = 64 };

/* A point of a triangle: the Q.30 shares of its second and third corner. */
typedef struct place {
    const rc_triangle *triangle;
    int64_t second, third;
} place;

static place place_from(const rc_triangle *triangle, const rc_wide weights[3])
{
    const rc_wide second = RC_MAX(weights[1], 0), third = RC_MAX(weights[2], 0);
    const rc_wide sum = RC_MAX(RC_MAX(weights[0], 0) + second + third, 1);
    return (place){triangle, (int64_t)((second << RC_SHARE_BITS) / sum),
                   (int64_t)((third << RC_SHARE_BITS) / sum)};
}

static inline int64_t blend(const place *at, int64_t first, int64_t second, int64_t third)
{
    const rc_wide change = (rc_wide)(second - first) * at->second + (rc_wide)(third - first) * at->third;
    return first + (int64_t)((change + RC_Q30_ONE / 2) >> 30);
}

static inline rc_ivec blend_vectors(const place *at, const rc_ivec32 *table, const uint32_t corners[3])
{
    const rc_ivec32 a = table[corners[0]], b = table[corners[1]], c = table[corners[2]];
    return rc_ivec_of(blend(at, a.x, b.x, c.x), blend(at, a.y, b.y, c.y), blend(at, a.z, b.z, c.z));
}

static rc_color texture_color(const rc_stage *stage, const rc_finish *finish, const place *at)
{
    const uint32_t *corners = at->triangle->uvs;
    if (corners[0] == RC_NO_INDEX)
        return rc_texture_color(finish, 0, 0);
    const rc_fixed_uv a = stage->uvs[corners[0]], b = stage->uvs[corners[1]], c = stage->uvs[corners[2]];
    return rc_texture_color(finish, (uint32_t)blend(at, a.u, b.u, c.u), (uint32_t)blend(at, a.v, b.v, c.v));
}

static rc_color base_color(const rc_stage *stage, const rc_finish *finish, const place *at)
{
    if (finish->material.texture)
        return texture_color(stage, finish, at);
    if (!finish->vertex_colors)
        return finish->material.color;
    const rc_color *colors = stage->geometry.mesh.colors.items;
    const uint32_t *corners = at->triangle->positions;
    rc_color color = 0;
    for (int i = 0; i < 3; i++)
        color |=
            (rc_color)blend(at, rc_color_channel(colors[corners[0]], i),
                            rc_color_channel(colors[corners[1]], i), rc_color_channel(colors[corners[2]], i))
            << 8 * i;
    return color;
}

/* Just off the triangle, on the side that a ray in that direction leaves by. */
static rc_ivec departure(rc_ivec position, rc_ivec front, rc_ivec direction)
{
    const int64_t lift = rc_ivec_wide_dot(front, direction) < 0 ? -CLEARANCE : CLEARANCE;
    return rc_ivec_add(position, rc_ivec_shift_down(rc_ivec_times(rc_ivec_fill(front, 16), lift), 15));
}

uint32_t rc_surface_lamps(const rc_stage *stage, const rc_stage_frame *frame, const rc_spot *spot,
                          rc_ivec front)
{
    const rc_ivec position = rc_ivec_load(spot->position);
    uint32_t lamps = 0;
    for (int i = 0; i < stage->scene->light_count; i++) {
        const rc_ivec lamp = frame->lamps[i].position, to_lamp = rc_ivec_sub(lamp, position);
        const rc_ivec from = departure(position, front, to_lamp);
        if (rc_ivec_wide_dot(rc_ivec_load(spot->normal), to_lamp) > 0 &&
            !rc_bvh_blocked(&stage->bvh, &(rc_segment){from, rc_ivec_sub(lamp, from)}))
            lamps |= 1u << i;
    }
    return lamps;
}

static rc_color cut_base_color(const rc_stage *stage, const place *at)
{
    return rc_color_mapped(stage->base_cut, base_color(stage, stage->looks[at->triangle->finish].finish, at));
}

static rc_ivec normal_at(const rc_stage *stage, const place *at, bool front)
{
    const rc_normal_plane plane = rc_normal_plane_of(stage, at->triangle, front);
    const int dropped = RC_SHARE_BITS - RC_NORMAL_SHARE_BITS;
    const rc_ivec normal =
        rc_ivec_add(plane.first, rc_ivec_add(rc_ivec_times(plane.to_second, at->second >> dropped),
                                             rc_ivec_times(plane.to_third, at->third >> dropped)));
    return normal.x | normal.y | normal.z ? normal : rc_flat_normal(stage, at->triangle, front);
}

static rc_spot spot_at(const rc_stage *stage, const rc_stage_frame *frame, const place *at, bool front)
{
    rc_spot spot = {rc_ivec_store(blend_vectors(at, stage->points, at->triangle->positions)),
                    rc_ivec_store(normal_at(stage, at, front)), cut_base_color(stage, at), UINT32_MAX};
    if (stage->rules.shadows)
        spot.lamps = rc_surface_lamps(stage, frame, &spot, rc_stage_front(stage, at->triangle));
    return spot;
}

/* Length 1 in Q.30. */
static rc_ivec unit(rc_ivec vector)
{
    const rc_ivec full = rc_ivec_fill(vector, 30);
    return rc_ivec_shift_down(
        rc_ivec_times(full, rc_inverse_sqrt((uint32_t)(rc_ivec_dot(full, full) >> 30), 45)), 30);
}

/* Longer than the stage is wide. */
static rc_segment mirrored_ray(const rc_spot *spot, rc_ivec front, rc_ivec viewer)
{
    const rc_ivec position = rc_ivec_load(spot->position);
    const rc_ivec normal = unit(rc_ivec_load(spot->normal)), to_viewer = unit(rc_ivec_sub(viewer, position));
    const rc_ivec along_normal =
        rc_ivec_shift_down(rc_ivec_times(normal, rc_ivec_dot(normal, to_viewer) >> 30), 29);
    const rc_ivec span = rc_ivec_times(rc_ivec_sub(along_normal, to_viewer), 2);
    return (rc_segment){departure(position, front, span), span};
}

static rc_color mixed(rc_color own, rc_color mirrored, uint32_t reflect)
{
    rc_color color = 0;
    for (int i = 0; i < 3; i++)
        color |= (rc_color_channel(own, i) * (RC_LEVEL_ONE - reflect) +
                  rc_color_channel(mirrored, i) * reflect + RC_LEVEL_ONE / 2) >>
                 12 << 8 * i;
    return color;
}

static rc_color color_seen_from(const rc_stage *stage, const rc_stage_frame *frame, rc_ivec viewer, place at,
                                bool front, int bounces)
{
    const rc_look *look = &stage->looks[at.triangle->finish];
    const bool mirrors = look->reflect > 0 && bounces > 0;
    if (!stage->scene->shading && !mirrors)
        return cut_base_color(stage, &at);

    const rc_spot spot = spot_at(stage, frame, &at, front);
    const rc_lighting lighting = {&look->response, frame->lamps, stage->scene->light_count, viewer};
    const rc_color own = stage->scene->shading ? rc_light_spot(&lighting, &spot) : spot.base;
    if (!mirrors)
        return own;
    const rc_segment ray = mirrored_ray(&spot, rc_stage_front(stage, at.triangle), viewer);
    rc_crossing next;
    rc_color mirrored = stage->scene->background;
    if (rc_bvh_nearest(&stage->bvh, &ray, &next))
        mirrored =
            color_seen_from(stage, frame, ray.from,
                            place_from(&stage->geometry.mesh.triangles.items[next.triangle], next.weights),
                            next.front, bounces - 1);
    return mixed(own, mirrored, look->reflect);
}

rc_color rc_surface_color(const rc_stage *stage, const rc_stage_frame *frame, const rc_triangle *triangle,
                          const rc_wide weights[3], bool front)
{
    return color_seen_from(stage, frame, frame->eye, place_from(triangle, weights), front,
                           stage->rules.bounces);
}
