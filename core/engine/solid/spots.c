#include "core/engine/solid/spots.h"

#include "core/fixed/newton.h"

#include <string.h>

/* A level is Q.12, and no one light adds more than this: 128 times the base colour. */
enum { MOST_LEVEL = 1 << 19 };

/* How far a number that is not negative can be shifted up. Vector units count leading zeros only by
 * converting to floating point; the mask keeps rounding from reaching the top bit, so the answer is exact. */
RC_INLINE int32_t spare_bits(int32_t value)
{
    const float converted = (float)((value & ~(value >> 1)) | 1);
    int32_t bits;
    memcpy(&bits, &converted, sizeof bits);
    return 30 + 127 - (bits >> 23);
}

RC_INLINE int32_t newton_step(int32_t square, int32_t root)
{
    return root * ((3 << 14) - (square * (root * root >> 14) >> 14)) >> 15;
}

/* Makes each of length 1 in Q.15, to within 1 part in 4000. Short loops let the processor overlap their
 * rounds. */
RC_INLINE void normalise(rc_vectors *v, int count)
{
    _Alignas(32) int32_t squares[RC_SPOT_ROOM], roots[RC_SPOT_ROOM];
    for (int i = 0; i < count; i++) {
        const int32_t spare =
            spare_bits((v->x[i] ^ v->x[i] >> 31) | (v->y[i] ^ v->y[i] >> 31) | (v->z[i] ^ v->z[i] >> 31));
        const int32_t x = v->x[i] = (int32_t)((uint32_t)v->x[i] << spare) >> 16;
        const int32_t y = v->y[i] = (int32_t)((uint32_t)v->y[i] << spare) >> 16;
        const int32_t z = v->z[i] = (int32_t)((uint32_t)v->z[i] << spare) >> 16;
        squares[i] = (int32_t)(((uint32_t)(x * x) + (uint32_t)(y * y) + (uint32_t)(z * z)) >> 16);
    }
    /* A square is Q.14, from 1/4 to 3. Three lines follow 1/sqrt to within 5%; two Newton steps do the rest.
     */
    for (int i = 0; i < count; i++) {
        const int32_t square = squares[i], middle = 26500 - (square * 5 >> 3),
                      high = 17000 - (square * 5 >> 5);
        const int32_t flatter = RC_MAX(middle, high), low = 40500 - 2 * square;
        roots[i] = newton_step(square, RC_MAX(low, flatter));
    }
    for (int i = 0; i < count; i++) {
        const int32_t root = newton_step(squares[i], roots[i]);
        v->x[i] = v->x[i] * root >> 14;
        v->y[i] = v->y[i] * root >> 14;
        v->z[i] = v->z[i] * root >> 14;
    }
}

/* A point far outside the stage gives up its last bits. */
RC_INLINE void directions_to(rc_ivec point, const rc_vectors *from, int count, rc_vectors *out)
{
    const int dropped = RC_MAX(rc_ivec_bit_length(point) - 30, 0);
    const rc_ivec32 to = rc_ivec_store(rc_ivec_shift_down(point, dropped));
    for (int i = 0; i < count; i++) {
        out->x[i] = to.x - (from->x[i] >> dropped);
        out->y[i] = to.y - (from->y[i] >> dropped);
        out->z[i] = to.z - (from->z[i] >> dropped);
    }
    normalise(out, count);
}

/* Q.16 */
RC_INLINE int32_t dot(const rc_vectors *a, const rc_vectors *b, int i)
{
    return (a->x[i] * b->x[i] + a->y[i] * b->y[i] + a->z[i] * b->z[i]) >> 14;
}

RC_INLINE uint32_t half_square(int32_t difference)
{
    const int32_t held = RC_CLAMP(difference, -46340, 46340);
    return (uint32_t)(held * held) >> 1;
}

/* Q.12. Half the squared distance between two units is 1 - cosine, and far more precise than their product.
 */
RC_INLINE void find_shines(const rc_response *response, const rc_vectors *normals, const rc_vectors *to_light,
                           const rc_vectors *to_viewer, int count, uint32_t *restrict shines)
{
    rc_vectors turned;
    if (response->phong) {
        for (int i = 0; i < count; i++) {
            const int32_t cosine = dot(normals, to_light, i) >> 1;
            turned.x[i] = (cosine * normals->x[i] >> 14) - to_light->x[i];
            turned.y[i] = (cosine * normals->y[i] >> 14) - to_light->y[i];
            turned.z[i] = (cosine * normals->z[i] >> 14) - to_light->z[i];
        }
    } else {
        for (int i = 0; i < count; i++) {
            turned.x[i] = to_light->x[i] + to_viewer->x[i];
            turned.y[i] = to_light->y[i] + to_viewer->y[i];
            turned.z[i] = to_light->z[i] + to_viewer->z[i];
        }
        normalise(&turned, count);
    }
    const rc_vectors *aim = response->phong ? to_viewer : normals;
    const int shift = response->highlight_shift;
    for (int i = 0; i < count; i++) {
        const uint32_t gap = half_square(turned.x[i] - aim->x[i]) + half_square(turned.y[i] - aim->y[i]) +
                             half_square(turned.z[i] - aim->z[i]);
        shines[i] = RC_MIN(gap >> shift, RC_HIGHLIGHT_STEPS);
    }
    for (int i = 0; i < count; i++)
        shines[i] = response->highlight[shines[i]];
}

/* Q16.16, saturated. */
static uint32_t falloff(const rc_lamp *lamp, rc_ivec position)
{
    const rc_ivec to_light = rc_ivec_sub(lamp->position, position);
    const rc_wide squared = rc_ivec_wide_dot(to_light, to_light) + 1;
    const int dropped = rc_wide_bit_length(squared) - 32;
    const uint32_t top = (uint32_t)(dropped > 0 ? squared >> dropped : squared << -dropped);
    const int shift = 61 + dropped - lamp->power_exponent - 16;
    return shift > 63 ? 0 : rc_scale(lamp->power, rc_reciprocal(top, 61), RC_MAX(shift, 1));
}

RC_INLINE void add_light(uint32_t levels[3][RC_SPOT_ROOM], const uint32_t *restrict amounts,
                         const uint64_t gains[3], int count)
{
    uint32_t factors[3], most[3];
    for (int channel = 0; channel < 3; channel++) {
        factors[channel] = (uint32_t)RC_MIN(gains[channel], INT32_MAX);
        most[channel] = ((uint32_t)MOST_LEVEL << 12) / RC_MAX(factors[channel], 1);
    }
    for (int i = 0; i < count; i++)
#pragma GCC unroll 3
        for (int channel = 0; channel < 3; channel++)
            levels[channel][i] += RC_MIN(amounts[i], most[channel]) * factors[channel] >> 12;
}

RC_VECTORIZED
void rc_light_spots(const rc_lighting *lighting, rc_spots *restrict spots, rc_color *restrict out)
{
    const rc_response *response = lighting->response;
    const int count = spots->count;
    const rc_vectors *positions = &spots->positions;
    rc_vectors to_viewer, to_light, *normals = &spots->normals;
    _Alignas(32) uint32_t levels[3][RC_SPOT_ROOM], glints[3][RC_SPOT_ROOM];
    for (int i = 0; i < count; i++) {
        levels[0][i] = levels[1][i] = levels[2][i] = response->ambient;
        glints[0][i] = glints[1][i] = glints[2][i] = 0;
    }
    normalise(normals, count);
    if (response->highlight)
        directions_to(lighting->viewer, positions, count, &to_viewer);

    for (int index = 0; index < lighting->lamp_count; index++) {
        const rc_lamp *lamp = &lighting->lamps[index];
        _Alignas(32) uint32_t cosines[RC_SPOT_ROOM], shines[RC_SPOT_ROOM];
        directions_to(lamp->position, positions, count, &to_light);
        if (response->highlight)
            find_shines(response, normals, &to_light, &to_viewer, count, shines);
        for (int i = 0; i < count; i++) {
            const int32_t cosine = dot(normals, &to_light, i);
            const uint32_t lit = -((uint32_t)(cosine > 0) & spots->lamps[i] >> index);
            cosines[i] = (uint32_t)(cosine + 8) >> 4 & lit;
            shines[i] = response->highlight ? shines[i] & lit : 0;
        }
        for (int i = 0; lamp->inverse_square && i < count; i++) {
            const uint32_t reach =
                falloff(lamp, rc_ivec_of(positions->x[i], positions->y[i], positions->z[i]));
            cosines[i] = rc_scale(cosines[i], reach, 16);
            shines[i] = rc_scale(shines[i], reach, 16);
        }
        add_light(levels, cosines, response->gains[index].diffuse, count);
        if (response->highlight)
            add_light(glints, shines, response->gains[index].specular, count);
    }
    for (int i = 0; i < count; i++) {
        rc_color color = 0;
#pragma GCC unroll 3
        for (int channel = 0; channel < 3; channel++) {
            const uint32_t sum =
                rc_color_channel(spots->bases[i], channel) * RC_MIN(levels[channel][i], 2 * MOST_LEVEL) +
                255 * RC_MIN(glints[channel][i], 2 * MOST_LEVEL) + RC_LEVEL_ONE / 2;
            color |= RC_MIN(sum >> 12, 255) << 8 * channel;
        }
        out[i] = color;
    }
}
