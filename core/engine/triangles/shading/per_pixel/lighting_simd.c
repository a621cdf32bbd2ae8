/* lighting.c in SIMD, step for step. Short loops let the processor overlap their iterations. */
#include "core/engine/triangles/shading/per_pixel/lighting_simd.h"

#include "core/engine/triangles/shading/per_pixel/attenuation_simd.h"

typedef struct channel_sums {
    _Alignas(64) uint32_t channels[3][RC_BATCH_CAPACITY];
} channel_sums;

RC_INLINE rc_packed pack_scaled(rc_ints x, rc_ints y, rc_ints z)
{
    const rc_uints spare = (rc_uints)rc_leading_zeros(rc_abs(x) | rc_abs(y) | rc_abs(z) | 1) - 1;
    return rc_pack((rc_uints)x << spare, (rc_uints)y << spare, (rc_uints)z << spare);
}

/* Each inverse square root is estimated, biased so that it is exact or 1 too large, and then corrected by the
 * sign of its remainder. */
static void normalize(rc_unit_vectors *v, int count)
{
    _Alignas(64) int32_t roots[RC_BATCH_CAPACITY];
    for (int i = 0; i < count; i += RC_LANES) {
        const rc_packed a = rc_unit_vectors_at(v, i);
        const rc_ints square =
            rc_max((rc_ints)((rc_uints)rc_packed_dot(a, a) >> 16), rc_broadcast(RC_MIN_SQUARED_LENGTH));
        const rc_uints root =
            (rc_uints)rc_truncate(rc_approximate_rsqrt(rc_to_floats(square)) * 0x1p21f + 0.25f);
        RC_INTS(roots, i) = (rc_ints)root + ((rc_ints)(-(root * root * (rc_uints)square)) >> 31);
    }
    for (int i = 0; i < count; i += RC_LANES)
        rc_unit_vectors_set(v, i, rc_packed_times(rc_unit_vectors_at(v, i), RC_INTS(roots, i)));
}

void RC_WITH_ISA(rc_directions_to)(rc_ivec point, const rc_vectors *from, int count, rc_unit_vectors *out)
{
    const int dropped = RC_MAX(rc_ivec_bit_length(point) - 30, 0);
    const rc_ivec32 to = rc_ivec_store(rc_ivec_shift_down(point, dropped));
    for (int i = 0; i < count; i += RC_LANES)
        rc_unit_vectors_set(out, i,
                            pack_scaled(to.x - (RC_INTS(from->axis[0], i) >> dropped),
                                        to.y - (RC_INTS(from->axis[1], i) >> dropped),
                                        to.z - (RC_INTS(from->axis[2], i) >> dropped)));
    normalize(out, count);
}

void RC_WITH_ISA(rc_half_vectors)(const rc_unit_vectors *a, const rc_unit_vectors *b, int count,
                                  rc_unit_vectors *out)
{
    const rc_ints low = rc_broadcast(1), high = rc_broadcast(1 << 16);
    for (int i = 0; i < count; i += RC_LANES) {
        const rc_packed p = rc_unit_vectors_at(a, i), q = rc_unit_vectors_at(b, i);
        rc_unit_vectors_set(out, i,
                            pack_scaled(rc_dot_pairs(p.xy, low) + rc_dot_pairs(q.xy, low),
                                        rc_dot_pairs(p.xy, high) + rc_dot_pairs(q.xy, high),
                                        rc_dot_pairs(p.z, low) + rc_dot_pairs(q.z, low)));
    }
    normalize(out, count);
}

static void find_view_vectors(const rc_batch *batch, rc_unit_vectors *out)
{
    const rc_vectors *from = &batch->positions, *to = &batch->viewers;
    if (batch->bounce == 0) {
        RC_WITH_ISA(rc_directions_to)(batch->frame->eye, from, batch->count, out);
        return;
    }
    for (int i = 0; i < batch->count; i += RC_LANES)
        rc_unit_vectors_set(out, i,
                            pack_scaled(RC_INTS(to->axis[0], i) - RC_INTS(from->axis[0], i),
                                        RC_INTS(to->axis[1], i) - RC_INTS(from->axis[1], i),
                                        RC_INTS(to->axis[2], i) - RC_INTS(from->axis[2], i)));
    normalize(out, batch->count);
}

static void find_speculars(const rc_batch *batch, const rc_unit_vectors *normals,
                           const rc_unit_vectors *to_light, const rc_unit_vectors *to_viewer,
                           uint32_t *restrict speculars)
{
    const rc_lighting_coefficients *coefficients = &batch->material->coefficients;
    const int count = batch->count, shift = coefficients->highlight_shift;
    rc_unit_vectors half_or_reflected;
    if (!coefficients->phong)
        RC_WITH_ISA(rc_half_vectors)(to_light, to_viewer, count, &half_or_reflected);
    for (int i = 0; coefficients->phong && i < count; i += RC_LANES) {
        const rc_packed normal = rc_unit_vectors_at(normals, i), light = rc_unit_vectors_at(to_light, i);
        const rc_packed along =
            rc_packed_times(normal, rc_min(rc_max(rc_packed_dot(normal, light) >> 13, rc_broadcast(0)),
                                           rc_broadcast(INT16_MAX)));
        rc_unit_vectors_set(&half_or_reflected, i, rc_packed_sub(rc_packed_add(along, along), light));
    }
    const rc_unit_vectors *compared = coefficients->phong ? to_viewer : normals;
    for (int i = 0; i < count; i += RC_LANES)
        RC_UINTS(speculars, i) =
            rc_highlight_steps(rc_unit_vectors_at(&half_or_reflected, i), rc_unit_vectors_at(compared, i),
                               shift, RC_HIGHLIGHT_STEPS);
    const uint16_t *table = coefficients->highlight;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++)
        speculars[i] = table[speculars[i]];
}

RC_INLINE void add_light(channel_sums *sums, const uint32_t *amounts, const uint64_t gains[3], int count)
{
    const rc_clamped_gain factors[3] = {rc_clamped_gain_of(gains[0]), rc_clamped_gain_of(gains[1]),
                                        rc_clamped_gain_of(gains[2])};
    for (int i = 0; i < count; i += RC_LANES)
        for (int channel = 0; channel < 3; channel++)
            RC_UINTS(sums->channels[channel], i) +=
                rc_uints_min(RC_UINTS(amounts, i), factors[channel].limit + (rc_uints){0}) *
                    factors[channel].value >>
                12;
}

static void add_point_light(const rc_batch *batch, int index, const rc_unit_vectors *normals,
                            const rc_unit_vectors *to_viewer, channel_sums *diffuse, channel_sums *highlights)
{
    const rc_lighting_coefficients *coefficients = &batch->material->coefficients;
    const rc_point_light *light = &batch->frame->lights[index];
    const int count = batch->count;
    rc_unit_vectors to_light;
    _Alignas(64) uint32_t cosines[RC_BATCH_CAPACITY], speculars[RC_BATCH_CAPACITY] = {0};
    RC_WITH_ISA(rc_directions_to)(light->position, &batch->positions, count, &to_light);
    if (coefficients->highlight)
        find_speculars(batch, normals, &to_light, to_viewer, speculars);
    for (int i = 0; i < count; i += RC_LANES) {
        const rc_ints cosine =
            rc_packed_dot(rc_unit_vectors_at(normals, i), rc_unit_vectors_at(&to_light, i));
        const rc_mask lit =
            rc_greater(cosine, rc_broadcast(0)) &
            rc_greater(RC_INTS(batch->light_masks, i) & rc_broadcast(1 << index), rc_broadcast(0));
        RC_INTS(cosines, i) = rc_select(lit, (cosine + (1 << 15)) >> 16, rc_broadcast(0));
        RC_INTS(speculars, i) = rc_select(lit, RC_INTS(speculars, i), rc_broadcast(0));
    }
    for (int i = 0; light->inverse_square && i < count; i += RC_LANES) {
        const rc_uints attenuations = rc_attenuations(light, &batch->positions, i);
        RC_UINTS(cosines, i) = rc_scale_lanes(RC_UINTS(cosines, i), attenuations, 16);
        if (coefficients->highlight)
            RC_UINTS(speculars, i) = rc_scale_lanes(RC_UINTS(speculars, i), attenuations, 16);
    }
    add_light(diffuse, cosines, coefficients->gains[index].diffuse, count);
    if (coefficients->highlight)
        add_light(highlights, speculars, coefficients->gains[index].specular, count);
}

RC_INLINE bool reaches_any(const rc_batch *batch, int light)
{
    rc_ints masks = {0};
    for (int i = 0; i < batch->count; i += RC_LANES)
        masks |= RC_INTS(batch->light_masks, i);
    return rc_mask_bits(rc_greater(masks & rc_broadcast(1 << light), rc_broadcast(0))) != 0;
}

void RC_WITH_ISA(rc_light_batch)(rc_batch *batch)
{
    const rc_lighting_coefficients *coefficients = &batch->material->coefficients;
    const int count = batch->count;
    const rc_ints ambient = rc_broadcast((int32_t)coefficients->ambient);
    rc_unit_vectors normals, to_viewer;
    channel_sums diffuse, highlights;
    for (int i = 0; i < count; i += RC_LANES) {
        for (int channel = 0; channel < 3; channel++) {
            RC_INTS(diffuse.channels[channel], i) = ambient;
            RC_INTS(highlights.channels[channel], i) = rc_broadcast(0);
        }
        rc_unit_vectors_set(&normals, i,
                            pack_scaled(RC_INTS(batch->normals.axis[0], i),
                                        RC_INTS(batch->normals.axis[1], i),
                                        RC_INTS(batch->normals.axis[2], i)));
    }
    normalize(&normals, count);
    if (coefficients->highlight)
        find_view_vectors(batch, &to_viewer);
    for (int light = 0; light < batch->prepared->scene->light_count; light++)
        if (reaches_any(batch, light))
            add_point_light(batch, light, &normals, &to_viewer, &diffuse, &highlights);

    const rc_uints limit = (rc_uints)rc_broadcast(2 * RC_MAX_LIGHT_TERM);
    for (int i = 0; i < count; i += RC_LANES) {
        rc_uints color = {0};
        for (int channel = 0; channel < 3; channel++) {
            const rc_uints sum = (RC_UINTS(batch->bases, i) >> 8 * channel & 0xff) *
                                     rc_uints_min(RC_UINTS(diffuse.channels[channel], i), limit) +
                                 255 * rc_uints_min(RC_UINTS(highlights.channels[channel], i), limit) +
                                 RC_Q12_ONE / 2;
            color |= rc_uints_min(sum >> 12, (rc_uints)rc_broadcast(255)) << 8 * channel;
        }
        RC_UINTS(batch->bases, i) = color;
    }
}
