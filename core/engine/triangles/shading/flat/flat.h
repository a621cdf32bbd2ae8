/* Flat shading: one normal for the triangle, and the direction to each light found at each pixel. It gives
 * the HDL trace core's colours exactly. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_FLAT_FLAT_H
#define RC_ENGINE_TRIANGLES_SHADING_FLAT_FLAT_H

#include "core/engine/triangles/prepared.h"
#include "core/engine/triangles/shading/flat/lambert.h"
#include "core/engine/triangles/triangle_setup.h"

/* In camera space, step for step as the HDL trace core shades. */
static inline rc_color rc_flat_color(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                                     const rc_compiled_material *material, const rc_triangle_setup *setup,
                                     rc_ivec ray)
{
    const rc_direction normal = rc_direction_of(rc_triangle_normal(setup));
    const rc_ivec point = rc_point_on_ray(&frame->camera, ray, rc_triangle_intersect(setup, ray));
    uint64_t irradiance[3] = {material->coefficients.ambient, material->coefficients.ambient,
                              material->coefficients.ambient};
    for (int i = 0; i < prepared->scene->light_count; i++) {
        const uint32_t cosine =
            rc_lambert(normal, rc_direction_of(rc_ivec_sub(frame->camera_space_lights[i], point)));
        for (int channel = 0; channel < 3; channel++)
            irradiance[channel] += rc_diffuse_term(material->coefficients.gains[i].diffuse[channel], cosine);
    }
    rc_color color = 0;
    for (int channel = 0; channel < 3; channel++)
        color |= rc_lit_channel(rc_color_channel(material->base, channel), irradiance[channel])
                 << 8 * channel;
    return color;
}

#endif
