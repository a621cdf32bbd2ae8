#include "core/engine/triangles/shading/per_pixel/secondary_rays.h"

#include "core/engine/triangles/compositing/mirrored_sprites.h"
#include "core/engine/triangles/shading/per_pixel/colors.h"
#include "core/fixed/newton.h"
#include "core/image/color_math.h"

/* How far a shadow or mirror ray starts off its surface, to avoid self-intersection. In shading units: two
 * stored units at 24 bits, which also clears a neighbouring triangle that rounding has lifted. */
enum { RAY_OFFSET = 64 };

/* The ray's origin: just off the triangle, on the side that `direction` points to. */
static rc_ivec offset_origin(rc_ivec position, rc_ivec face_normal, rc_ivec direction)
{
    const int64_t lift = rc_ivec_wide_dot(face_normal, direction) < 0 ? -RAY_OFFSET : RAY_OFFSET;
    return rc_ivec_add(position,
                       rc_ivec_shift_down(rc_ivec_times(rc_ivec_scale_to_bits(face_normal, 16), lift), 15));
}

static uint32_t index_of(const rc_prepared_scene *prepared, const rc_triangle *triangle)
{
    return (uint32_t)(triangle - prepared->geometry.mesh.triangles.items);
}

void rc_cast_shadows(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                     rc_shading_point points[], const rc_triangle *const triangles[], uint32_t active)
{
    for (int index = 0; index < prepared->scene->light_count; index++) {
        const rc_point_light *light = &frame->lights[index];
        rc_segment segments[RC_PACKET_SIZE];
        const rc_triangle *known = NULL;
        rc_ivec face_normal = {{0}};
        uint32_t facing = 0;
        for (uint32_t left = active; left; left &= left - 1) {
            const int i = __builtin_ctz(left);
            const rc_ivec position = rc_ivec_load(points[i].position),
                          to_light = rc_span_to_light(light, position);
            if (rc_ivec_wide_dot(rc_ivec_load(points[i].normal), to_light) <= 0)
                continue;
            if (known != triangles[i])
                face_normal = rc_face_normal(prepared, known = triangles[i]);
            const rc_ivec from = offset_origin(position, face_normal, to_light);
            segments[i] = (rc_segment){from, rc_span_to_light(light, from), index_of(prepared, known)};
            facing |= 1u << i;
        }
        const uint32_t lit = facing & ~RC_VARIANT(prepared->scene->cpu,
                                                  rc_bvh_intersect)(&prepared->bvh, segments, facing, NULL);
        for (uint32_t dark = active & ~lit; dark; dark &= dark - 1)
            points[__builtin_ctz(dark)].light_mask &= ~(1u << index);
    }
}

/* Length 1 in Q.30. */
static rc_ivec unit(rc_ivec vector)
{
    const rc_ivec full = rc_ivec_scale_to_bits(vector, 30);
    return rc_ivec_shift_down(
        rc_ivec_times(full, rc_inverse_sqrt((uint32_t)(rc_ivec_dot(full, full) >> 30), 45)), 30);
}

/* The reflected ray, as a segment longer than the scene is wide. */
static rc_segment reflected_ray(const rc_prepared_scene *prepared, const rc_triangle *triangle,
                                const rc_shading_point *point, rc_ivec viewer)
{
    const rc_ivec position = rc_ivec_load(point->position);
    const rc_ivec normal = unit(rc_ivec_load(point->normal)), to_viewer = unit(rc_ivec_sub(viewer, position));
    const rc_ivec along_normal =
        rc_ivec_shift_down(rc_ivec_times(normal, rc_ivec_dot(normal, to_viewer) >> 30), 29);
    const rc_ivec span = rc_ivec_times(rc_ivec_sub(along_normal, to_viewer), 2);
    return (rc_segment){offset_origin(position, rc_face_normal(prepared, triangle), span), span,
                        index_of(prepared, triangle)};
}

static rc_color mixed(rc_color own, rc_color mirrored, uint32_t reflect)
{
    rc_color color = 0;
    for (int i = 0; i < 3; i++)
        color |= (rc_color_channel(own, i) * (RC_Q12_ONE - reflect) +
                  rc_color_channel(mirrored, i) * reflect + RC_Q12_ONE / 2) >>
                 12 << 8 * i;
    return color;
}

/* Shades the points with a bit in `active`, seen from `viewers`, and recurses along their reflections. */
static void shade_and_reflect(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                              rc_ivec viewers[], rc_surface_point surfaces[], uint32_t active, int bounces,
                              rc_color colors[])
{
    const rc_scene *scene = prepared->scene;
    rc_shading_point points[RC_PACKET_SIZE];
    const rc_triangle *triangles[RC_PACKET_SIZE] = {0};
    for (uint32_t left = active; left; left &= left - 1) {
        const int i = __builtin_ctz(left);
        points[i] = rc_shading_point_at(prepared, &surfaces[i]);
        triangles[i] = surfaces[i].triangle;
    }
    if (prepared->options.shadows)
        rc_cast_shadows(prepared, frame, points, triangles, active);

    rc_segment rays[RC_PACKET_SIZE];
    uint32_t mirrors = 0;
    for (uint32_t left = active; left; left &= left - 1) {
        const int i = __builtin_ctz(left);
        const rc_compiled_material *material = &prepared->materials[triangles[i]->material_instance];
        const rc_lighting lighting = {&material->coefficients, frame->lights, scene->light_count, viewers[i]};
        colors[i] =
            rc_color_sum(scene->shading ? rc_evaluate_lighting(&lighting, &points[i]) : points[i].base,
                         points[i].emission);
        if (material->reflect > 0 && bounces > 0) {
            rays[i] = reflected_ray(prepared, triangles[i], &points[i], viewers[i]);
            mirrors |= 1u << i;
        }
    }
    if (!mirrors)
        return;

    rc_ray_hit next[RC_PACKET_SIZE];
    rc_color mirrored[RC_PACKET_SIZE];
    const uint32_t hits = RC_VARIANT(scene->cpu, rc_bvh_intersect)(&prepared->bvh, rays, mirrors, next);
    for (uint32_t left = hits; left; left &= left - 1) {
        const int i = __builtin_ctz(left);
        viewers[i] = rays[i].from;
        surfaces[i] = rc_surface_point_from(&prepared->geometry.mesh.triangles.items[next[i].triangle],
                                            next[i].edge_values, next[i].front);
        surfaces[i].lod = rc_mirrored_lod(prepared, frame, &surfaces[i], viewers[i]);
    }
    shade_and_reflect(prepared, frame, viewers, surfaces, hits, bounces - 1, mirrored);
    for (uint32_t left = mirrors; left; left &= left - 1) {
        const int i = __builtin_ctz(left);
        const bool hit = hits >> i & 1;
        if (!hit)
            mirrored[i] = scene->sky ? rc_sky_color(&prepared->sky,
                                                    rc_ivec_scale_to_bits(rays[i].span, RC_SKY_RAY_BITS))
                                     : scene->background;
        if (frame->sprites.list.count > 0)
            rc_find_mirrored_sprite(&frame->sprites, rc_ivec_sub(rays[i].from, frame->eye), rays[i].span,
                                    hit ? &next[i].fraction : NULL, &mirrored[i]);
        colors[i] =
            mixed(colors[i], mirrored[i], prepared->materials[triangles[i]->material_instance].reflect);
    }
}

void rc_shade_surface_points(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                             rc_surface_point surfaces[], int count, rc_color colors[])
{
    rc_ivec viewers[RC_PACKET_SIZE];
    for (int i = 0; i < count; i++)
        viewers[i] = frame->eye;
    shade_and_reflect(prepared, frame, viewers, surfaces, (1u << count) - 1, prepared->options.bounces,
                      colors);
}
