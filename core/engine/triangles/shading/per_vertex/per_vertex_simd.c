/* per_vertex.c in SIMD, with two 16-bit numbers in each lane. */
#include "core/engine/triangles/shading/per_vertex/per_vertex_simd.h"

#include "core/engine/triangles/shading/per_pixel/lighting_simd.h"

typedef int32_t four_ints __attribute__((vector_size(16)));

/* One vector of an rc_varying, scaled so that each result lands in the top half of a lane. */
typedef struct interpolator {
    four_ints first, changes;
} interpolator;

RC_INLINE interpolator interpolator_of(const rc_varying *varying, bool half_vector)
{
    const rc_vector_pair none = {0}, b = varying->to_second * 4, c = varying->to_third * 4;
    if (half_vector)
        return (interpolator){
            (four_ints)__builtin_shufflevector(none, varying->first, 4, 12, 5, 13, 6, 14, 7, 15),
            (four_ints)__builtin_shufflevector(b, c, 4, 12, 5, 13, 6, 14, 7, 15)};
    return (interpolator){(four_ints)__builtin_shufflevector(none, varying->first, 0, 8, 1, 9, 2, 10, 3, 11),
                          (four_ints)__builtin_shufflevector(b, c, 0, 8, 1, 9, 2, 10, 3, 11)};
}

RC_INLINE rc_packed interpolate(const interpolator *s, rc_ints barycentrics)
{
    rc_uints v[3];
    for (int axis = 0; axis < 3; axis++)
        v[axis] =
            (rc_uints)rc_dot_pairs(barycentrics, rc_broadcast(s->changes[axis])) + (uint32_t)s->first[axis];
    return rc_pack(v[0], v[1], v[2]);
}

RC_INLINE void add_pixels(rc_batch *batch, const rc_fragments *fragments, const rc_varyings *varyings,
                          int lights)
{
    const int shift = batch->material->coefficients.highlight_shift;
    const interpolator normals = interpolator_of(&varyings->normal, false);
    interpolator to_lights[RC_MAX_PER_VERTEX_LIGHTS], half_vectors[RC_MAX_PER_VERTEX_LIGHTS];
    for (int light = 0; light < lights; light++) {
        to_lights[light] = interpolator_of(&varyings->light_vectors[light], false);
        half_vectors[light] = interpolator_of(&varyings->light_vectors[light], true);
    }
    uint32_t origin[2];
    for (int i = 0; i < 2; i++)
        origin[i] = varyings->origin[i] + (uint32_t)batch->tile.left * varyings->across[i] +
                    (uint32_t)batch->tile.top * varyings->down[i];

    const int first = batch->count, count = fragments->count;
    const int32_t *indices = fragments->pixels;
    for (int done = 0; done < count; done += RC_LANES) {
        const rc_uints pixels = *(const rc_uints *)&indices[done], x = RC_VISIBILITY_X(pixels),
                       y = RC_VISIBILITY_Y(pixels);
        const rc_uints second = origin[0] + x * varyings->across[0] + y * varyings->down[0],
                       third = origin[1] + x * varyings->across[1] + y * varyings->down[1];
        const rc_ints barycentrics =
            (rc_ints)((second >> 8 & UINT16_MAX) | (third << 8 & ~(uint32_t)UINT16_MAX));
        rc_packed normal = interpolate(&normals, barycentrics);
        /* The clamp is for lanes past the last fragment, whose numbers mean nothing. */
        const rc_ints square =
            (rc_ints)rc_uints_min((rc_uints)rc_packed_dot(normal, normal), (rc_uints)rc_broadcast(1 << 29));
        normal = rc_packed_add(normal, rc_packed_times(normal, RC_RENORMALIZE(square)));

        RC_UINTS(batch->offsets, first + done) = y * RC_TILE_WIDTH + x;
        for (int light = 0; light < lights; light++) {
            const rc_ints cosine = rc_packed_dot(normal, interpolate(&to_lights[light], barycentrics)) >> 16;
            const rc_uints gap = rc_highlight_steps(normal, interpolate(&half_vectors[light], barycentrics),
                                                    shift, RC_HIGHLIGHT_STEPS);
            RC_INTS(batch->angles[light], first + done) =
                rc_select(rc_greater(cosine, rc_broadcast(-1)), cosine | (rc_ints)gap << 16,
                          rc_broadcast(RC_NO_HIGHLIGHT << 16));
        }
    }
    batch->count += count;
}

RC_INLINE void add_fragments(rc_batch *batch, const rc_fragments *fragments, const rc_varyings *varyings)
{
    const int lights = batch->prepared->scene->light_count;
    for (rc_fragments part = *fragments; part.pixels < fragments->pixels + fragments->count;
         part.pixels += part.count) {
        part.count = RC_MIN((int)(fragments->pixels + fragments->count - part.pixels), RC_FULL_BATCH);
        if (batch->count + part.count > RC_FULL_BATCH)
            RC_WITH_ISA(rc_varyings_flush)(batch);
        if (lights == 1)
            add_pixels(batch, &part, varyings, 1);
        else
            add_pixels(batch, &part, varyings, lights);
    }
}

void RC_WITH_ISA(rc_varyings_add)(rc_batch *batch, const rc_fragments *fragments, const rc_varyings *varyings)
{
    add_fragments(batch, fragments, varyings);
}

bool RC_WITH_ISA(rc_per_vertex_add)(rc_batch *batch, const rc_fragments *fragments)
{
    rc_varyings varyings;
    const rc_primitive *primitive = fragments->primitive;
    if (!rc_varyings_from_vertices(
            batch->prepared, batch->frame, fragments->triangle, primitive->positions,
            primitive->normals_as_positions ? primitive->positions : fragments->triangle->normals, &varyings))
        return false;
    add_fragments(batch, fragments, &varyings);
    return true;
}

RC_INLINE void find_colors(const rc_batch *batch, int lights, rc_color *colors)
{
    const rc_per_vertex_material constants = batch->material->per_vertex;
    const int count = batch->count;
    for (int i = 0; i < count; i += RC_LANES) {
        rc_ints sums[3];
        for (int channel = 0; channel < 3; channel++)
            sums[channel] = rc_broadcast(constants.ambient[channel]);
        for (int light = 0; light < lights; light++)
            for (int channel = 0; channel < 3; channel++) {
                int32_t gains;
                memcpy(&gains, constants.gains[light][channel], sizeof gains);
                sums[channel] += rc_dot_pairs(RC_INTS(batch->angles[light], i), rc_broadcast(gains));
            }
        rc_ints color = {0};
        for (int channel = 0; channel < 3; channel++)
            color |= rc_min(sums[channel] >> RC_PER_VERTEX_SUM_BITS, rc_broadcast(255)) << 8 * channel;
        RC_INTS(colors, i) = color;
    }
}

void RC_WITH_ISA(rc_varyings_flush)(rc_batch *batch)
{
    const rc_compiled_material *material = batch->material;
    const int count = batch->count, lights = batch->prepared->scene->light_count;
    const uint16_t *highlight = material->coefficients.highlight;
    const int shining = highlight ? count : 0;
    for (int light = 0; light < lights; light++) {
        RC_INTS(batch->angles[light], count) = rc_broadcast(0);
#pragma GCC unroll 8
        for (int i = 0; i < shining; i++)
            batch->angles[light][i][1] = highlight[batch->angles[light][i][1]];
    }
    _Alignas(64) rc_color colors[RC_BATCH_CAPACITY];
    if (lights == 1)
        find_colors(batch, 1, colors);
    else
        find_colors(batch, lights, colors);
    rc_batch_scatter(batch, colors);
}

void RC_WITH_ISA(rc_find_light_vectors)(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                                        size_t first)
{
    for (; first + RC_FULL_BATCH <= prepared->geometry.mesh.positions.count; first += RC_FULL_BATCH) {
        rc_vectors points;
        rc_unit_vectors to_eye, to_light, half_vector;
        for (int i = 0; i < RC_FULL_BATCH; i++) {
            const rc_ivec32 point = prepared->points[first + (size_t)i];
            points.axis[0][i] = point.x;
            points.axis[1][i] = point.y;
            points.axis[2][i] = point.z;
        }
        RC_WITH_ISA(rc_directions_to)(frame->eye, &points, RC_FULL_BATCH, &to_eye);
        for (int light = 0; light < prepared->scene->light_count; light++) {
            RC_WITH_ISA(rc_directions_to)(frame->lights[light].position, &points, RC_FULL_BATCH, &to_light);
            RC_WITH_ISA(rc_half_vectors)(&to_light, &to_eye, RC_FULL_BATCH, &half_vector);
            rc_vector_pair *light_vectors = frame->light_vectors[light] + first;
            for (int i = 0; i < RC_FULL_BATCH; i++)
                light_vectors[i] = (rc_vector_pair)(four_ints){to_light.xy[i], to_light.z[i],
                                                               half_vector.xy[i], half_vector.z[i]};
        }
    }
    rc_find_light_vectors(prepared, frame, first);
}
