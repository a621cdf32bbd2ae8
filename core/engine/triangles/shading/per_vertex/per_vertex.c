#include "core/engine/triangles/shading/per_vertex/per_vertex.h"

#include "core/engine/triangles/shading/per_pixel/lighting.h"

rc_vector_pair rc_vector_pair_of(rc_ivec first, rc_ivec second)
{
    rc_vector_pair pair = {0};
    for (int axis = 0; axis < 3; axis++) {
        pair[axis] = (int16_t)first.axis[axis];
        pair[RC_HALF_VECTOR + axis] = (int16_t)second.axis[axis];
    }
    return pair;
}

void rc_light_vectors_at(const rc_prepared_scene *prepared, const rc_prepared_frame *frame, rc_ivec point,
                         rc_vector_pair light_vectors[])
{
    const rc_ivec to_eye = rc_direction_to(frame->eye, point);
    for (int light = 0; light < prepared->scene->light_count; light++) {
        const rc_ivec to_light = rc_direction_to(frame->lights[light].position, point);
        light_vectors[light] = rc_vector_pair_of(to_light, rc_normalized(rc_ivec_add(to_light, to_eye)));
    }
}

void rc_find_light_vectors(const rc_prepared_scene *prepared, const rc_prepared_frame *frame, size_t first)
{
    for (size_t i = first; i < prepared->geometry.mesh.positions.count; i++) {
        rc_vector_pair light_vectors[RC_MAX_PER_VERTEX_LIGHTS];
        rc_light_vectors_at(prepared, frame, rc_ivec_load(prepared->points[i]), light_vectors);
        for (int light = 0; light < prepared->scene->light_count; light++)
            frame->light_vectors[light][i] = light_vectors[light];
    }
}

rc_vector_pair rc_unit_face_normal(const rc_prepared_scene *prepared, const rc_triangle *triangle)
{
    return rc_vector_pair_of(rc_normalized(rc_face_normal(prepared, triangle)), rc_ivec_of(0, 0, 0));
}

static rc_ivec interpolate(const rc_varying *varying, int first, const int32_t barycentrics[2])
{
    rc_ivec value;
    for (int axis = 0, i = first; axis < 3; axis++, i++)
        value.axis[axis] =
            varying->first[i] +
            ((varying->to_second[i] * barycentrics[0] + varying->to_third[i] * barycentrics[1]) >> 14);
    return value;
}

rc_color rc_varyings_color(const rc_varyings *varyings, const rc_compiled_material *material, int lights,
                           int x, int y)
{
    int32_t barycentrics[2], sums[3];
    for (int i = 0; i < 2; i++)
        barycentrics[i] = (int16_t)((varyings->origin[i] + (uint32_t)x * varyings->across[i] +
                                     (uint32_t)y * varyings->down[i]) >>
                                    8);
    rc_ivec normal = interpolate(&varyings->normal, 0, barycentrics);
    const int64_t stretch = RC_RENORMALIZE(rc_ivec_dot(normal, normal));
    normal = rc_ivec_add(normal, rc_times_q15(normal, stretch));

    const rc_lighting_coefficients *coefficients = &material->coefficients;
    for (int channel = 0; channel < 3; channel++)
        sums[channel] = material->per_vertex.ambient[channel];
    for (int light = 0; light < lights; light++) {
        const int32_t cosine =
            (int32_t)(rc_ivec_dot(normal, interpolate(&varyings->light_vectors[light], 0, barycentrics)) >>
                      16);
        if (cosine < 0)
            continue;
        const rc_ivec half_vector =
            interpolate(&varyings->light_vectors[light], RC_HALF_VECTOR, barycentrics);
        const int32_t specular =
            coefficients->highlight
                ? coefficients->highlight[rc_highlight_step(coefficients, normal, half_vector)]
                : 0;
        for (int channel = 0; channel < 3; channel++)
            sums[channel] += cosine * material->per_vertex.gains[light][channel][0] +
                             specular * material->per_vertex.gains[light][channel][1];
    }
    rc_color color = 0;
    for (int channel = 0; channel < 3; channel++)
        color |= (rc_color)RC_MIN(sums[channel] >> RC_PER_VERTEX_SUM_BITS, 255) << 8 * channel;
    return color;
}
