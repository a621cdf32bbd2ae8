#include "core/engine/solid/surface.h"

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
    const rc_wide sum = RC_MAX(weights[0], 0) + second + third;
    const int dropped = RC_MAX(rc_wide_bit_length(sum) - 33, 0);
    const uint64_t divisor = RC_MAX((uint64_t)(sum >> dropped), 1);
    return (place){triangle, (int64_t)(((uint64_t)(second >> dropped) << 30) / divisor),
                   (int64_t)(((uint64_t)(third >> dropped) << 30) / divisor)};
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

static int texel_index(int64_t coordinate, int texels)
{
    return (int)((coordinate & (RC_Q24_ONE - 1)) * texels >> 24);
}

static rc_color texture_color(const rc_stage *stage, const rc_finish *finish, const place *at)
{
    const rc_image *texture = finish->material.texture;
    const uint32_t *corners = at->triangle->uvs;
    rc_fixed_uv uv = {0, 0};
    if (corners[0] != RC_NO_INDEX) {
        const rc_fixed_uv a = stage->uvs[corners[0]], b = stage->uvs[corners[1]], c = stage->uvs[corners[2]];
        uv = (rc_fixed_uv){blend(at, a.u, b.u, c.u), blend(at, a.v, b.v, c.v)};
    }
    const rc_color color =
        rc_image_color(texture, texel_index(uv.u, texture->width), texel_index(-uv.v, texture->height));
    return finish->halved ? rc_color_halved(color) : color;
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

/* Sets the spot's normal, reversed where the viewer sees the triangle's back. Returns the triangle's own. */
static rc_ivec find_normals(const rc_stage *stage, const place *at, rc_spot *spot)
{
    const uint32_t *corners = at->triangle->positions;
    const rc_ivec first = rc_ivec_load(stage->points[corners[0]]);
    const rc_ivec front = rc_ivec_cross(rc_ivec_sub(rc_ivec_load(stage->points[corners[1]]), first),
                                        rc_ivec_sub(rc_ivec_load(stage->points[corners[2]]), first));
    const int side =
        rc_ivec_wide_dot(front, rc_ivec_add(spot->to_viewer, rc_ivec_sub(spot->position, first))) < 0 ? -1
                                                                                                      : 1;
    rc_ivec normal = {{0}};
    if (at->triangle->normals[0] != RC_NO_INDEX)
        normal = blend_vectors(at, stage->normals, at->triangle->normals);
    spot->normal = rc_ivec_times(normal.x | normal.y | normal.z ? normal : front, side);
    return front;
}

/* Just off the triangle, on the side that a ray in that direction leaves by. */
static rc_ivec departure(const rc_spot *spot, rc_ivec front, rc_ivec direction)
{
    const int64_t lift = rc_ivec_wide_dot(front, direction) < 0 ? -CLEARANCE : CLEARANCE;
    return rc_ivec_add(spot->position, rc_ivec_shift_down(rc_ivec_times(rc_ivec_fill(front, 16), lift), 15));
}

static unsigned unshadowed_lamps(const rc_stage *stage, const rc_stage_frame *frame, const rc_spot *spot,
                                 rc_ivec front)
{
    unsigned lamps = (1u << stage->scene->light_count) - 1;
    for (int i = 0; stage->rules.shadows && i < stage->scene->light_count; i++) {
        const rc_ivec lamp = frame->lamps[i].position,
                      from = departure(spot, front, rc_ivec_sub(lamp, spot->position));
        const rc_segment segment = {from, rc_ivec_sub(lamp, from)};
        if (rc_ivec_wide_dot(spot->normal, segment.span) <= 0 || rc_bvh_blocked(&stage->bvh, &segment))
            lamps &= ~(1u << i);
    }
    return lamps;
}

/* Longer than the stage is wide. */
static rc_ivec mirrored_span(const rc_spot *spot)
{
    const rc_ivec normal = rc_ivec_unit(spot->normal), to_viewer = rc_ivec_unit(spot->to_viewer);
    const rc_ivec along_normal =
        rc_ivec_shift_down(rc_ivec_times(normal, rc_ivec_dot(normal, to_viewer) >> 30), 29);
    return rc_ivec_times(rc_ivec_sub(along_normal, to_viewer), 2);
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

static rc_color color_seen_from(const rc_stage *stage, const rc_stage_frame *frame, rc_ivec viewer,
                                uint32_t triangle, const rc_wide weights[3], int bounces)
{
    const place at = place_from(&stage->geometry.mesh.triangles.items[triangle], weights);
    const rc_look *look = &stage->looks[at.triangle->finish];
    const bool mirrors = look->reflect > 0 && bounces > 0;
    rc_spot spot = {.base = rc_color_mapped(stage->base_cut, base_color(stage, look->finish, &at))};
    if (!stage->scene->shading && !mirrors)
        return spot.base;

    spot.position = blend_vectors(&at, stage->points, at.triangle->positions);
    spot.to_viewer = rc_ivec_sub(viewer, spot.position);
    const rc_ivec front = find_normals(stage, &at, &spot);
    const rc_color own = stage->scene->shading
                             ? rc_light_spot(&look->response, frame->lamps,
                                             unshadowed_lamps(stage, frame, &spot, front), &spot)
                             : spot.base;
    if (!mirrors)
        return own;
    const rc_ivec span = mirrored_span(&spot), lifted = departure(&spot, front, span);
    rc_crossing next;
    const bool meets = rc_bvh_nearest(&stage->bvh, &(rc_segment){lifted, span}, &next);
    return mixed(own,
                 meets ? color_seen_from(stage, frame, lifted, next.triangle, next.weights, bounces - 1)
                       : stage->scene->background,
                 look->reflect);
}

rc_color rc_surface_color(const rc_stage *stage, const rc_stage_frame *frame, uint32_t triangle,
                          const rc_wide weights[3])
{
    return color_seen_from(stage, frame, frame->eye, triangle, weights, stage->rules.bounces);
}
