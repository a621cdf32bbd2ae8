#include "core/engine/triangles/shading/paths.h"

#include "core/fixed/newton.h"

/* How far a shadow or mirror ray starts off its surface, in stage units: two stored units at 24 bits, which
 * also clears a neighbour that rounding has lifted. */
enum { CLEARANCE = 64 };

/* Just off the triangle, on the side that a ray in that direction leaves by. */
static rc_ivec departure(rc_ivec position, rc_ivec front, rc_ivec direction)
{
    const int64_t lift = rc_ivec_wide_dot(front, direction) < 0 ? -CLEARANCE : CLEARANCE;
    return rc_ivec_add(position, rc_ivec_shift_down(rc_ivec_times(rc_ivec_fill(front, 16), lift), 15));
}

static uint32_t index_of(const rc_stage *stage, const rc_triangle *triangle)
{
    return (uint32_t)(triangle - stage->geometry.mesh.triangles.items);
}

void rc_cast_shadows(const rc_stage *stage, const rc_stage_frame *frame, rc_spot spots[],
                     const rc_triangle *const triangles[], uint32_t chosen)
{
    for (int lamp = 0; lamp < stage->scene->light_count; lamp++) {
        const rc_ivec light = frame->lamps[lamp].position;
        rc_segment segments[RC_PACKET];
        const rc_triangle *known = NULL;
        rc_ivec front = {{0}};
        uint32_t facing = 0;
        for (uint32_t left = chosen; left; left &= left - 1) {
            const int i = __builtin_ctz(left);
            const rc_ivec position = rc_ivec_load(spots[i].position), to_light = rc_ivec_sub(light, position);
            if (rc_ivec_wide_dot(rc_ivec_load(spots[i].normal), to_light) <= 0)
                continue;
            if (known != triangles[i])
                front = rc_stage_front(stage, known = triangles[i]);
            const rc_ivec from = departure(position, front, to_light);
            segments[i] = (rc_segment){from, rc_ivec_sub(light, from), index_of(stage, known)};
            facing |= 1u << i;
        }
        const uint32_t lit =
            facing & ~RC_VARIANT(stage->scene->cpu, rc_bvh_search)(&stage->bvh, segments, facing, NULL);
        for (uint32_t dark = chosen & ~lit; dark; dark &= dark - 1)
            spots[__builtin_ctz(dark)].lamps &= ~(1u << lamp);
    }
}

/* Length 1 in Q.30. */
static rc_ivec unit(rc_ivec vector)
{
    const rc_ivec full = rc_ivec_fill(vector, 30);
    return rc_ivec_shift_down(
        rc_ivec_times(full, rc_inverse_sqrt((uint32_t)(rc_ivec_dot(full, full) >> 30), 45)), 30);
}

/* Longer than the stage is wide. */
static rc_segment mirrored_ray(const rc_stage *stage, const rc_triangle *triangle, const rc_spot *spot,
                               rc_ivec viewer)
{
    const rc_ivec position = rc_ivec_load(spot->position);
    const rc_ivec normal = unit(rc_ivec_load(spot->normal)), to_viewer = unit(rc_ivec_sub(viewer, position));
    const rc_ivec along_normal =
        rc_ivec_shift_down(rc_ivec_times(normal, rc_ivec_dot(normal, to_viewer) >> 30), 29);
    const rc_ivec span = rc_ivec_times(rc_ivec_sub(along_normal, to_viewer), 2);
    return (rc_segment){departure(position, rc_stage_front(stage, triangle), span), span,
                        index_of(stage, triangle)};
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

/* The paths with a bit in `chosen` come from `viewers` and have reached `places`. */
static void follow(const rc_stage *stage, const rc_stage_frame *frame, rc_ivec viewers[], rc_place places[],
                   uint32_t chosen, int bounces, rc_color colors[])
{
    const rc_scene *scene = stage->scene;
    rc_spot spots[RC_PACKET];
    const rc_triangle *triangles[RC_PACKET] = {0};
    for (uint32_t left = chosen; left; left &= left - 1) {
        const int i = __builtin_ctz(left);
        spots[i] = rc_surface_spot(stage, &places[i]);
        triangles[i] = places[i].triangle;
    }
    if (stage->rules.shadows)
        rc_cast_shadows(stage, frame, spots, triangles, chosen);

    rc_segment rays[RC_PACKET];
    uint32_t mirrors = 0;
    for (uint32_t left = chosen; left; left &= left - 1) {
        const int i = __builtin_ctz(left);
        const rc_look *look = &stage->looks[triangles[i]->material_instance];
        const rc_lighting lighting = {&look->response, frame->lamps, scene->light_count, viewers[i]};
        colors[i] = scene->shading ? rc_light_spot(&lighting, &spots[i]) : spots[i].base;
        if (look->reflect > 0 && bounces > 0) {
            rays[i] = mirrored_ray(stage, triangles[i], &spots[i], viewers[i]);
            mirrors |= 1u << i;
        }
    }
    if (!mirrors)
        return;

    rc_crossing next[RC_PACKET];
    rc_color mirrored[RC_PACKET];
    const uint32_t hits = RC_VARIANT(scene->cpu, rc_bvh_search)(&stage->bvh, rays, mirrors, next);
    for (uint32_t left = hits; left; left &= left - 1) {
        const int i = __builtin_ctz(left);
        viewers[i] = rays[i].from;
        places[i] = rc_place_from(&stage->geometry.mesh.triangles.items[next[i].triangle], next[i].weights,
                                  next[i].front);
    }
    follow(stage, frame, viewers, places, hits, bounces - 1, mirrored);
    for (uint32_t left = mirrors; left; left &= left - 1) {
        const int i = __builtin_ctz(left);
        colors[i] = mixed(colors[i], hits >> i & 1 ? mirrored[i] : scene->background,
                          stage->looks[triangles[i]->material_instance].reflect);
    }
}

void rc_follow_paths(const rc_stage *stage, const rc_stage_frame *frame, rc_place places[], int count,
                     rc_color colors[])
{
    rc_ivec viewers[RC_PACKET];
    for (int i = 0; i < count; i++)
        viewers[i] = frame->eye;
    follow(stage, frame, viewers, places, (1u << count) - 1, stage->rules.bounces, colors);
}
