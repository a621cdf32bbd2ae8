#include "core/engine/triangles/shading/rays/secondary_rays.h"

#include "core/engine/triangles/compositing/mirrored_sprites.h"
#include "core/engine/triangles/shading/per_pixel/colors.h"
#include "core/fixed/newton.h"
#include "core/image/color_math.h"

/* The ray's origin: just off the triangle, on the side that `direction` points to. */
static rc_ivec offset_origin(const rc_prepared_scene *prepared, uint32_t triangle, rc_ivec position,
                             rc_ivec direction)
{
    const rc_ivec face_normal = rc_face_normal(prepared, &prepared->geometry.mesh.triangles.items[triangle]);
    const rc_ivec outward = rc_ivec_times(rc_ivec_scale_to_bits(face_normal, RC_RAY_NORMAL_BITS),
                                          rc_leaves_by_back(prepared, triangle, direction) ? -1 : 1);
    return rc_ivec_add(position, rc_ivec_shift_down(outward, RC_RAY_NORMAL_BITS - RC_RAY_OFFSET_BITS));
}

static bool is_lit(const rc_prepared_scene *prepared, const rc_point_light *light, uint32_t triangle,
                   const rc_shading_point *point)
{
    const rc_ivec position = rc_ivec_load(point->position), to_light = rc_span_to_light(light, position);
    if (rc_ivec_wide_dot(rc_ivec_load(point->normal), to_light) <= 0)
        return false;
    const rc_ivec from = offset_origin(prepared, triangle, position, to_light);
    return !rc_bvh_intersect(&prepared->bvh, &(rc_segment){from, rc_span_to_light(light, from), triangle},
                             NULL);
}

/* Length 1 in Q.30. */
static rc_ivec unit(rc_ivec vector)
{
    const rc_ivec full = rc_ivec_scale_to_bits(vector, 30);
    return rc_ivec_shift_down(
        rc_ivec_times(full, rc_inverse_sqrt((uint32_t)(rc_ivec_dot(full, full) >> 30), 45)), 30);
}

/* The reflected ray, as a segment longer than the scene is wide. */
static rc_segment reflected_ray(const rc_prepared_scene *prepared, uint32_t triangle,
                                const rc_shading_point *point, rc_ivec viewer)
{
    const rc_ivec position = rc_ivec_load(point->position);
    const rc_ivec normal = unit(rc_ivec_load(point->normal)), to_viewer = unit(rc_ivec_sub(viewer, position));
    const rc_ivec along_normal =
        rc_ivec_shift_down(rc_ivec_times(normal, rc_ivec_dot(normal, to_viewer) >> 30), 29);
    const rc_ivec span = rc_ivec_times(rc_ivec_sub(along_normal, to_viewer), 2);
    return (rc_segment){offset_origin(prepared, triangle, position, span), span, triangle};
}

static rc_color color_along(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                            const rc_segment *ray, int bounces)
{
    rc_ray_hit hit;
    rc_color color = prepared->scene->background;
    const bool hits = rc_bvh_intersect(&prepared->bvh, ray, &hit);
    if (hits) {
        rc_surface_point surface = rc_surface_point_from(
            &prepared->geometry.mesh.triangles.items[hit.triangle], hit.edge_values, hit.front);
        if (prepared->textures[surface.triangle->material_instance].mipmapped) {
            const rc_texel_density density = rc_triangle_density(prepared, surface.triangle);
            surface.lod =
                rc_lod_in_mirror(&frame->cone, &density, ray->from, rc_surface_position(prepared, &surface));
        }
        color = rc_shade_surface_point(prepared, frame, &surface, ray->from, bounces);
    } else if (prepared->scene->sky) {
        color = rc_sky_color(&prepared->sky, rc_ivec_scale_to_bits(ray->span, RC_SKY_RAY_BITS));
    }
    if (frame->sprites.list.count > 0)
        rc_find_mirrored_sprite(&frame->sprites, rc_ivec_sub(ray->from, frame->eye), ray->span,
                                hits ? &hit.fraction : NULL, &color);
    return color;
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

rc_color rc_shade_surface_point(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                                const rc_surface_point *surface, rc_ivec viewer, int bounces)
{
    const rc_scene *scene = prepared->scene;
    const uint32_t triangle = (uint32_t)(surface->triangle - prepared->geometry.mesh.triangles.items);
    const rc_compiled_material *material = &prepared->materials[surface->triangle->material_instance];
    rc_shading_point point = rc_shading_point_at(prepared, surface);
    for (int i = 0; prepared->options.shadows && i < scene->light_count; i++)
        if (!is_lit(prepared, &frame->lights[i], triangle, &point))
            point.light_mask &= ~(1u << i);
    const rc_lighting lighting = {&material->coefficients, frame->lights, scene->light_count, viewer};
    const rc_color own =
        rc_color_sum(scene->shading ? rc_evaluate_lighting(&lighting, &point) : point.base, point.emission);
    if (material->reflect == 0 || bounces == 0)
        return own;
    const rc_segment ray = reflected_ray(prepared, triangle, &point, viewer);
    return mixed(own, color_along(prepared, frame, &ray, bounces - 1), material->reflect);
}
