/* spots.c, step for step. Short loops let the processor overlap their rounds. */
#include "core/engine/triangles/shading/batch_simd.h"

typedef struct levels {
    _Alignas(64) uint32_t channels[3][RC_BATCH_ROOM];
} levels;

RC_INLINE rc_packed cut(rc_ints x, rc_ints y, rc_ints z)
{
    const rc_uints spare =
        (rc_uints)rc_leading_zeros(rc_magnitude(x) | rc_magnitude(y) | rc_magnitude(z) | 1) - 1;
    return rc_pack((rc_uints)x << spare, (rc_uints)y << spare, (rc_uints)z << spare);
}

/* A root is estimated, raised until it is right or 1 too much, and then corrected by its remainder's sign. */
static void scale_to_units(rc_units *v, int count)
{
    _Alignas(64) int32_t roots[RC_BATCH_ROOM];
    for (int i = 0; i < count; i += RC_LANES) {
        const rc_packed a = rc_units_at(v, i);
        const rc_ints square =
            rc_max((rc_ints)((rc_uints)rc_packed_dot(a, a) >> 16), rc_each(RC_LEAST_SQUARE));
        const rc_uints root =
            (rc_uints)rc_truncate(rc_rough_inverse_sqrt(rc_to_floats(square)) * 0x1p21f + 0.25f);
        RC_INTS(roots, i) = (rc_ints)root + ((rc_ints)(-(root * root * (rc_uints)square)) >> 31);
    }
    for (int i = 0; i < count; i += RC_LANES)
        rc_units_set(v, i, rc_packed_times(rc_units_at(v, i), RC_INTS(roots, i)));
}

void RC_AT_LEVEL(rc_directions_to)(rc_ivec point, const rc_vectors *from, int count, rc_units *out)
{
    const int dropped = RC_MAX(rc_ivec_bit_length(point) - 30, 0);
    const rc_ivec32 to = rc_ivec_store(rc_ivec_shift_down(point, dropped));
    for (int i = 0; i < count; i += RC_LANES)
        rc_units_set(out, i,
                     cut(to.x - (RC_INTS(from->axis[0], i) >> dropped),
                         to.y - (RC_INTS(from->axis[1], i) >> dropped),
                         to.z - (RC_INTS(from->axis[2], i) >> dropped)));
    scale_to_units(out, count);
}

void RC_AT_LEVEL(rc_halfways)(const rc_units *a, const rc_units *b, int count, rc_units *out)
{
    const rc_ints low = rc_each(1), high = rc_each(1 << 16);
    for (int i = 0; i < count; i += RC_LANES) {
        const rc_packed p = rc_units_at(a, i), q = rc_units_at(b, i);
        rc_units_set(out, i,
                     cut(rc_dot_pairs(p.xy, low) + rc_dot_pairs(q.xy, low),
                         rc_dot_pairs(p.xy, high) + rc_dot_pairs(q.xy, high),
                         rc_dot_pairs(p.z, low) + rc_dot_pairs(q.z, low)));
    }
    scale_to_units(out, count);
}

static void find_shines(const rc_batch *batch, const rc_units *normals, const rc_units *to_light,
                        const rc_units *to_viewer, uint32_t *restrict shines)
{
    const rc_response *response = &batch->look->response;
    const int count = batch->count, shift = response->highlight_shift;
    rc_units turned;
    if (!response->phong)
        RC_AT_LEVEL(rc_halfways)(to_light, to_viewer, count, &turned);
    for (int i = 0; response->phong && i < count; i += RC_LANES) {
        const rc_packed normal = rc_units_at(normals, i), light = rc_units_at(to_light, i);
        const rc_packed along = rc_packed_times(
            normal, rc_min(rc_max(rc_packed_dot(normal, light) >> 13, rc_each(0)), rc_each(INT16_MAX)));
        rc_units_set(&turned, i, rc_packed_sub(rc_packed_add(along, along), light));
    }
    const rc_units *aim = response->phong ? to_viewer : normals;
    for (int i = 0; i < count; i += RC_LANES)
        RC_UINTS(shines, i) =
            rc_highlight_steps(rc_units_at(&turned, i), rc_units_at(aim, i), shift, RC_HIGHLIGHT_STEPS);
    const uint16_t *table = response->highlight;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++)
        shines[i] = table[shines[i]];
}

RC_INLINE void add_light(levels *sums, const uint32_t *amounts, const uint64_t gains[3], int count)
{
    const rc_factor factors[3] = {rc_factor_of(gains[0]), rc_factor_of(gains[1]), rc_factor_of(gains[2])};
    for (int i = 0; i < count; i += RC_LANES)
        for (int channel = 0; channel < 3; channel++)
            RC_UINTS(sums->channels[channel], i) +=
                rc_uints_min(RC_UINTS(amounts, i), factors[channel].most + (rc_uints){0}) *
                    factors[channel].value >>
                12;
}

static void add_lamp(const rc_batch *batch, int index, const rc_units *normals, const rc_units *to_viewer,
                     levels *diffuse, levels *glints)
{
    const rc_response *response = &batch->look->response;
    const rc_lamp *lamp = &batch->frame->lamps[index];
    const int count = batch->count;
    rc_units to_light;
    _Alignas(64) uint32_t cosines[RC_BATCH_ROOM], shines[RC_BATCH_ROOM] = {0};
    RC_AT_LEVEL(rc_directions_to)(lamp->position, &batch->positions, count, &to_light);
    if (response->highlight)
        find_shines(batch, normals, &to_light, to_viewer, shines);
    for (int i = 0; i < count; i += RC_LANES) {
        const rc_ints cosine = rc_packed_dot(rc_units_at(normals, i), rc_units_at(&to_light, i));
        const rc_mask lit = rc_greater(cosine, rc_each(0)) &
                            rc_greater(RC_INTS(batch->lamps, i) & rc_each(1 << index), rc_each(0));
        RC_INTS(cosines, i) = rc_select(lit, (cosine + (1 << 15)) >> 16, rc_each(0));
        RC_INTS(shines, i) = rc_select(lit, RC_INTS(shines, i), rc_each(0));
    }
    for (int i = 0; lamp->inverse_square && i < count; i++) {
        if (!(cosines[i] | shines[i]))
            continue;
        const uint32_t reach =
            rc_lamp_falloff(lamp, rc_ivec_of(batch->positions.axis[0][i], batch->positions.axis[1][i],
                                             batch->positions.axis[2][i]));
        cosines[i] = rc_scale(cosines[i], reach, 16);
        shines[i] = rc_scale(shines[i], reach, 16);
    }
    add_light(diffuse, cosines, response->gains[index].diffuse, count);
    if (response->highlight)
        add_light(glints, shines, response->gains[index].specular, count);
}

void RC_AT_LEVEL(rc_light_batch)(rc_batch *batch)
{
    const rc_response *response = &batch->look->response;
    const int count = batch->count;
    const rc_ints ambient = rc_each((int32_t)response->ambient);
    rc_units normals, to_viewer;
    levels diffuse, glints;
    for (int i = 0; i < count; i += RC_LANES) {
        for (int channel = 0; channel < 3; channel++) {
            RC_INTS(diffuse.channels[channel], i) = ambient;
            RC_INTS(glints.channels[channel], i) = rc_each(0);
        }
        rc_units_set(&normals, i,
                     cut(RC_INTS(batch->normals.axis[0], i), RC_INTS(batch->normals.axis[1], i),
                         RC_INTS(batch->normals.axis[2], i)));
    }
    scale_to_units(&normals, count);
    if (response->highlight)
        RC_AT_LEVEL(rc_directions_to)(batch->frame->eye, &batch->positions, count, &to_viewer);
    for (int lamp = 0; lamp < batch->stage->scene->light_count; lamp++)
        add_lamp(batch, lamp, &normals, &to_viewer, &diffuse, &glints);

    const rc_uints most = (rc_uints)rc_each(2 * RC_MOST_LEVEL);
    for (int i = 0; i < count; i += RC_LANES) {
        rc_uints color = {0};
        for (int channel = 0; channel < 3; channel++) {
            const rc_uints sum = (RC_UINTS(batch->bases, i) >> 8 * channel & 0xff) *
                                     rc_uints_min(RC_UINTS(diffuse.channels[channel], i), most) +
                                 255 * rc_uints_min(RC_UINTS(glints.channels[channel], i), most) +
                                 RC_LEVEL_ONE / 2;
            color |= rc_uints_min(sum >> 12, (rc_uints)rc_each(255)) << 8 * channel;
        }
        RC_UINTS(batch->bases, i) = color;
    }
}
