/* chip.c, with two 16-bit numbers in each lane. */
#include "core/engine/solid/batch_lanes.h"
#include "core/engine/solid/chip.h"

typedef int32_t four_ints __attribute__((vector_size(16)));

/* A vector's x and y, and its z and 0. */
typedef struct packed {
    rc_ints xy, z;
} packed;

/* One vector of an rc_spread, scaled so that each result lands in the top half of a lane. */
typedef struct stepper {
    four_ints first, changes;
} stepper;

RC_INLINE rc_ints pair(rc_ints low, rc_ints high)
{
    return (rc_ints)(((rc_uints)low & UINT16_MAX) | (rc_uints)high << 16);
}

RC_INLINE stepper stepper_of(const rc_spread *spread, bool halfway)
{
    const rc_aim none = {0}, b = spread->to_second * 4, c = spread->to_third * 4;
    if (halfway)
        return (stepper){(four_ints)__builtin_shufflevector(none, spread->first, 4, 12, 5, 13, 6, 14, 7, 15),
                         (four_ints)__builtin_shufflevector(b, c, 4, 12, 5, 13, 6, 14, 7, 15)};
    return (stepper){(four_ints)__builtin_shufflevector(none, spread->first, 0, 8, 1, 9, 2, 10, 3, 11),
                     (four_ints)__builtin_shufflevector(b, c, 0, 8, 1, 9, 2, 10, 3, 11)};
}

RC_INLINE packed step(const stepper *s, rc_ints shares)
{
    rc_uints v[3];
    for (int axis = 0; axis < 3; axis++)
        v[axis] = (rc_uints)rc_dot_pairs(shares, rc_each(s->changes[axis])) + (uint32_t)s->first[axis];
    return (packed){(rc_ints)(v[0] >> 16 | (v[1] & ~(uint32_t)UINT16_MAX)), (rc_ints)(v[2] >> 16)};
}

RC_INLINE rc_ints dot(packed a, packed b)
{
    return (rc_ints)((rc_uints)rc_dot_pairs(a.xy, b.xy) + (rc_uints)rc_dot_pairs(a.z, b.z));
}

RC_INLINE rc_ints stretched(rc_ints pairs, rc_ints stretch)
{
    return (rc_ints)((rc_u16s)pairs + (rc_u16s)rc_multiply_q15(pairs, stretch));
}

RC_INLINE void add_pixels(rc_batch *batch, const rc_patch *patch, const rc_chip *chip, int lights)
{
    const int shift = batch->look->response.highlight_shift;
    const stepper normals = stepper_of(&chip->normal, false);
    stepper to_lights[RC_MAX_CHIP_LIGHTS], halfways[RC_MAX_CHIP_LIGHTS];
    for (int light = 0; light < lights; light++) {
        to_lights[light] = stepper_of(&chip->aims[light], false);
        halfways[light] = stepper_of(&chip->aims[light], true);
    }
    uint32_t origin[2];
    for (int i = 0; i < 2; i++)
        origin[i] = chip->origin[i] + (uint32_t)batch->tile.left * chip->across[i] +
                    (uint32_t)batch->tile.top * chip->down[i];

    const int first = batch->count, count = patch->count;
    const int32_t *indices = patch->pixels;
    for (int done = 0; done < count; done += RC_LANES) {
        const rc_uints pixels = *(const rc_uints *)&indices[done], x = RC_CANVAS_X(pixels),
                       y = RC_CANVAS_Y(pixels);
        const rc_uints second = origin[0] + x * chip->across[0] + y * chip->down[0],
                       third = origin[1] + x * chip->across[1] + y * chip->down[1];
        const rc_ints shares = (rc_ints)((second >> 8 & UINT16_MAX) | (third << 8 & ~(uint32_t)UINT16_MAX));
        packed normal = step(&normals, shares);
        /* The clamp is for lanes past the patch, whose numbers mean nothing. */
        const rc_ints square =
            (rc_ints)rc_uints_min((rc_uints)dot(normal, normal), (rc_uints)rc_each(1 << 29));
        const rc_ints stretch = RC_CHIP_STRETCH(square);
        normal = (packed){stretched(normal.xy, pair(stretch, stretch)), stretched(normal.z, stretch)};

        RC_UINTS(batch->places, first + done) = y * RC_TILE_WIDTH + x;
        for (int light = 0; light < lights; light++) {
            const rc_ints cosine = dot(normal, step(&to_lights[light], shares)) >> 16;
            const packed halfway = step(&halfways[light], shares);
            const packed apart = {(rc_ints)((rc_u16s)normal.xy - (rc_u16s)halfway.xy),
                                  (rc_ints)((rc_u16s)normal.z - (rc_u16s)halfway.z)};
            const rc_uints gap =
                rc_uints_min((rc_uints)dot(apart, apart) * 2 >> shift, (rc_uints)rc_each(RC_HIGHLIGHT_STEPS));
            RC_INTS(batch->angles[light], first + done) = rc_select(
                rc_greater(cosine, rc_each(-1)), cosine | (rc_ints)gap << 16, rc_each(RC_NO_HIGHLIGHT << 16));
        }
    }
    batch->count += count;
}

bool RC_AT_LEVEL(rc_chip_add)(rc_batch *batch, const rc_patch *patch)
{
    rc_chip chip;
    if (!rc_chip_from(batch->stage, batch->frame, patch->triangle, &chip))
        return false;
    const int lights = batch->stage->scene->light_count;
    for (rc_patch part = *patch; part.pixels < patch->pixels + patch->count; part.pixels += part.count) {
        part.count = RC_MIN((int)(patch->pixels + patch->count - part.pixels), RC_FULL_BATCH);
        if (batch->count + part.count > RC_FULL_BATCH)
            RC_AT_LEVEL(rc_chip_finish)(batch);
        if (lights == 1)
            add_pixels(batch, &part, &chip, 1);
        else
            add_pixels(batch, &part, &chip, lights);
    }
    return true;
}

void RC_AT_LEVEL(rc_chip_finish)(rc_batch *batch)
{
    const rc_look *look = batch->look;
    const int count = batch->count, lights = batch->stage->scene->light_count;
    const uint16_t *highlight = look->response.highlight;
    const int shining = highlight ? count : 0;
    for (int light = 0; light < lights; light++) {
        RC_INTS(batch->angles[light], count) = rc_each(0);
#pragma GCC unroll 8
        for (int i = 0; i < shining; i++)
            batch->angles[light][i][1] = highlight[batch->angles[light][i][1]];
    }
    _Alignas(64) rc_color colors[RC_BATCH_ROOM];
    for (int i = 0; i < count; i += RC_LANES) {
        rc_ints sums[3];
        for (int channel = 0; channel < 3; channel++)
            sums[channel] = rc_each(look->chip.ambient[channel]);
        for (int light = 0; light < lights; light++)
            for (int channel = 0; channel < 3; channel++) {
                int32_t gains;
                memcpy(&gains, look->chip.gains[light][channel], sizeof gains);
                sums[channel] += rc_dot_pairs(RC_INTS(batch->angles[light], i), rc_each(gains));
            }
        rc_ints color = {0};
        for (int channel = 0; channel < 3; channel++)
            color |= rc_min(sums[channel] >> RC_CHIP_SUM_BITS, rc_each(255)) << 8 * channel;
        RC_INTS(colors, i) = color;
    }
    rc_batch_deliver(batch, colors);
}

void RC_AT_LEVEL(rc_chip_aim)(const rc_stage *stage, const rc_stage_frame *frame, size_t first)
{
    for (; first + RC_FULL_BATCH <= stage->geometry.mesh.positions.count; first += RC_FULL_BATCH) {
        rc_vectors points, to_eye, to_light, halfway;
        for (int i = 0; i < RC_FULL_BATCH; i++) {
            const rc_ivec32 point = stage->points[first + (size_t)i];
            points.axis[0][i] = point.x;
            points.axis[1][i] = point.y;
            points.axis[2][i] = point.z;
        }
        RC_AT_LEVEL(rc_directions_to)(frame->eye, &points, RC_FULL_BATCH, &to_eye);
        for (int light = 0; light < stage->scene->light_count; light++) {
            RC_AT_LEVEL(rc_directions_to)(frame->lamps[light].position, &points, RC_FULL_BATCH, &to_light);
            for (int axis = 0; axis < 3; axis++)
                for (int i = 0; i < RC_FULL_BATCH; i += RC_LANES)
                    RC_INTS(halfway.axis[axis], i) =
                        RC_INTS(to_light.axis[axis], i) + RC_INTS(to_eye.axis[axis], i);
            RC_AT_LEVEL(rc_normalise)(&halfway, RC_FULL_BATCH);
            rc_aim *aims = frame->aims[light] + first;
            for (int i = 0; i < RC_FULL_BATCH; i++) {
                const rc_vectors *l = &to_light, *h = &halfway;
                const four_ints words = {(l->axis[0][i] >> 1 & UINT16_MAX) | (l->axis[1][i] >> 1) * 65536,
                                         l->axis[2][i] >> 1 & UINT16_MAX,
                                         (h->axis[0][i] >> 1 & UINT16_MAX) | (h->axis[1][i] >> 1) * 65536,
                                         h->axis[2][i] >> 1 & UINT16_MAX};
                aims[i] = (rc_aim)words;
            }
        }
    }
    rc_chip_aim(stage, frame, first);
}
