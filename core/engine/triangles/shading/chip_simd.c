/* chip.c, with two 16-bit numbers in each lane. */
#include "core/engine/triangles/shading/batch_simd.h"
#include "core/engine/triangles/shading/chip.h"

typedef int32_t four_ints __attribute__((vector_size(16)));

/* One vector of an rc_spread, scaled so that each result lands in the top half of a lane. */
typedef struct stepper {
    four_ints first, changes;
} stepper;

RC_INLINE stepper stepper_of(const rc_spread *spread, bool halfway)
{
    const rc_aim none = {0}, b = spread->to_second * 4, c = spread->to_third * 4;
    if (halfway)
        return (stepper){(four_ints)__builtin_shufflevector(none, spread->first, 4, 12, 5, 13, 6, 14, 7, 15),
                         (four_ints)__builtin_shufflevector(b, c, 4, 12, 5, 13, 6, 14, 7, 15)};
    return (stepper){(four_ints)__builtin_shufflevector(none, spread->first, 0, 8, 1, 9, 2, 10, 3, 11),
                     (four_ints)__builtin_shufflevector(b, c, 0, 8, 1, 9, 2, 10, 3, 11)};
}

RC_INLINE rc_packed step(const stepper *s, rc_ints shares)
{
    rc_uints v[3];
    for (int axis = 0; axis < 3; axis++)
        v[axis] = (rc_uints)rc_dot_pairs(shares, rc_each(s->changes[axis])) + (uint32_t)s->first[axis];
    return rc_pack(v[0], v[1], v[2]);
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
        rc_packed normal = step(&normals, shares);
        /* The clamp is for lanes past the patch, whose numbers mean nothing. */
        const rc_ints square =
            (rc_ints)rc_uints_min((rc_uints)rc_packed_dot(normal, normal), (rc_uints)rc_each(1 << 29));
        normal = rc_packed_add(normal, rc_packed_times(normal, RC_CHIP_STRETCH(square)));

        RC_UINTS(batch->places, first + done) = y * RC_TILE_WIDTH + x;
        for (int light = 0; light < lights; light++) {
            const rc_ints cosine = rc_packed_dot(normal, step(&to_lights[light], shares)) >> 16;
            const rc_uints gap =
                rc_highlight_steps(normal, step(&halfways[light], shares), shift, RC_HIGHLIGHT_STEPS);
            RC_INTS(batch->angles[light], first + done) = rc_select(
                rc_greater(cosine, rc_each(-1)), cosine | (rc_ints)gap << 16, rc_each(RC_NO_HIGHLIGHT << 16));
        }
    }
    batch->count += count;
}

RC_INLINE void add_patch(rc_batch *batch, const rc_patch *patch, const rc_chip *chip)
{
    const int lights = batch->stage->scene->light_count;
    for (rc_patch part = *patch; part.pixels < patch->pixels + patch->count; part.pixels += part.count) {
        part.count = RC_MIN((int)(patch->pixels + patch->count - part.pixels), RC_FULL_BATCH);
        if (batch->count + part.count > RC_FULL_BATCH)
            RC_AT_LEVEL(rc_chip_finish)(batch);
        if (lights == 1)
            add_pixels(batch, &part, chip, 1);
        else
            add_pixels(batch, &part, chip, lights);
    }
}

void RC_AT_LEVEL(rc_chip_add_pixels)(rc_batch *batch, const rc_patch *patch, const rc_chip *chip)
{
    add_patch(batch, patch, chip);
}

bool RC_AT_LEVEL(rc_chip_add)(rc_batch *batch, const rc_patch *patch)
{
    rc_chip chip;
    const rc_entry *entry = patch->entry;
    if (!rc_chip_from(batch->stage, batch->frame, patch->triangle, entry->positions,
                      entry->normals_as_positions ? entry->positions : patch->triangle->normals, &chip))
        return false;
    add_patch(batch, patch, &chip);
    return true;
}

RC_INLINE void find_colors(const rc_batch *batch, int lights, rc_color *colors)
{
    const rc_chip_look look = batch->look->chip;
    const int count = batch->count;
    for (int i = 0; i < count; i += RC_LANES) {
        rc_ints sums[3];
        for (int channel = 0; channel < 3; channel++)
            sums[channel] = rc_each(look.ambient[channel]);
        for (int light = 0; light < lights; light++)
            for (int channel = 0; channel < 3; channel++) {
                int32_t gains;
                memcpy(&gains, look.gains[light][channel], sizeof gains);
                sums[channel] += rc_dot_pairs(RC_INTS(batch->angles[light], i), rc_each(gains));
            }
        rc_ints color = {0};
        for (int channel = 0; channel < 3; channel++)
            color |= rc_min(sums[channel] >> RC_CHIP_SUM_BITS, rc_each(255)) << 8 * channel;
        RC_INTS(colors, i) = color;
    }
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
    if (lights == 1)
        find_colors(batch, 1, colors);
    else
        find_colors(batch, lights, colors);
    rc_batch_deliver(batch, colors);
}

void RC_AT_LEVEL(rc_chip_aim)(const rc_stage *stage, const rc_stage_frame *frame, size_t first)
{
    for (; first + RC_FULL_BATCH <= stage->geometry.mesh.positions.count; first += RC_FULL_BATCH) {
        rc_vectors points;
        rc_units to_eye, to_light, halfway;
        for (int i = 0; i < RC_FULL_BATCH; i++) {
            const rc_ivec32 point = stage->points[first + (size_t)i];
            points.axis[0][i] = point.x;
            points.axis[1][i] = point.y;
            points.axis[2][i] = point.z;
        }
        RC_AT_LEVEL(rc_directions_to)(frame->eye, &points, RC_FULL_BATCH, &to_eye);
        for (int light = 0; light < stage->scene->light_count; light++) {
            RC_AT_LEVEL(rc_directions_to)(frame->lamps[light].position, &points, RC_FULL_BATCH, &to_light);
            RC_AT_LEVEL(rc_halfways)(&to_light, &to_eye, RC_FULL_BATCH, &halfway);
            rc_aim *aims = frame->aims[light] + first;
            for (int i = 0; i < RC_FULL_BATCH; i++)
                aims[i] = (rc_aim)(four_ints){to_light.xy[i], to_light.z[i], halfway.xy[i], halfway.z[i]};
        }
    }
    rc_chip_aim(stage, frame, first);
}
