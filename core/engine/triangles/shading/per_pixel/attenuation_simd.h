/* rc_attenuation() in SIMD. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_ATTENUATION_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_ATTENUATION_SIMD_H

#include "core/engine/triangles/shading/batch_simd.h"
#include "core/fixed/newton_simd.h"

/* The squared distances plus 1, of the even and the odd lanes, in 61 bits. Those to a light outside the scene
 * drop low bits to fit. Returns how many. */
RC_INLINE int rc_squared_distances(rc_ivec light, const rc_vectors *positions, int first, rc_ulongs out[2])
{
    enum { SPLIT = 20, LOW = (1 << SPLIT) - 1 };
    const bool far = rc_ivec_bit_length(light) > RC_BVH_BITS;
    for (int odd = 0; odd < 2; odd++) {
        rc_longs low = (rc_longs){0} + 1, high = {0};
        for (int axis = 0; axis < 3; axis++) {
            const rc_ints rest = (int32_t)(far ? light.axis[axis] & LOW : light.axis[axis]) -
                                 RC_INTS(positions->axis[axis], first);
            low += rc_products(rest, rest, odd);
            if (far) {
                const rc_ints top = rc_broadcast((int32_t)(light.axis[axis] >> SPLIT));
                high += rc_products(top, top, odd) * (1 << SPLIT) + 2 * rc_products(top, rest, odd);
            }
        }
        out[odd] = (rc_ulongs)(high + (low >> (far ? SPLIT : 0)));
    }
    return far ? SPLIT : 0;
}

/* For the positions from `first` on. */
RC_INLINE rc_uints rc_attenuations(const rc_point_light *light, const rc_vectors *positions, int first)
{
    rc_ulongs squares[2], scaled[2];
    const int dropped = rc_squared_distances(light->position, positions, first, squares);
    const rc_ints high = (rc_ints)rc_low_halves(squares[0] >> 31, squares[1] >> 31),
                  low = (rc_ints)rc_low_halves(squares[0], squares[1]);
    const rc_mask large = rc_greater(high, rc_broadcast(0));
    const rc_ints zeros =
        rc_leading_zeros(rc_select(large, high, low)) + rc_select(large, rc_broadcast(1), rc_broadcast(32));
    const rc_uints root = rc_newton_roots(rc_low_halves(squares[0] << rc_widened((rc_uints)zeros, 0) >> 32,
                                                        squares[1] << rc_widened((rc_uints)zeros, 1) >> 32));
    const rc_ints shift = 61 + (32 + dropped) - light->power_exponent - 16 - zeros;
    /* The product is below 2^63, so a shift of 64 gives 0. */
    const rc_uints less_one = (rc_uints)rc_min(rc_max(shift - 1, rc_broadcast(0)), rc_broadcast(63));
    for (int odd = 0; odd < 2; odd++) {
        const rc_ulongs own = rc_widened(root, odd),
                        product = rc_uints_multiply_even(light->power + (rc_uints){0},
                                                         (rc_uints)rc_scale_longs(own, own, 31));
        scaled[odd] = ((product >> rc_widened(less_one, odd)) + 1) >> 1;
    }
    return (rc_uints)rc_select(
        rc_equal((rc_ints)rc_low_halves(scaled[0] >> 32, scaled[1] >> 32), rc_broadcast(0)),
        (rc_ints)rc_low_halves(scaled[0], scaled[1]), rc_broadcast(-1));
}

#endif
