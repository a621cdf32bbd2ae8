#include "core/engine/triangles/footprints_simd.h"

enum { Z, X, Y };

RC_INLINE rc_ints clamped(rc_ints values, int low, int high)
{
    return rc_min(rc_max(values, rc_broadcast(low)), rc_broadcast(high));
}

/* Two numbers of 16 bits in each lane, as an rc_rect has them. */
RC_INLINE rc_ints paired(rc_ints x, rc_ints y)
{
    return (x & UINT16_MAX) | y * 65536;
}

/* The lesser of each. */
RC_INLINE rc_ints rc_pairs_min(rc_ints a, rc_ints b)
{
    return (rc_ints)RC_NATIVE(_mm512_min_epi16((__m512i)a, (__m512i)b),
                              _mm256_min_epi16((__m256i)a, (__m256i)b),
                              vminq_s16((int16x8_t)a, (int16x8_t)b));
}

/* Returns which seem to face away. */
RC_INLINE rc_mask find_ahead(const rc_pinhole_camera *camera, const rc_projected_vertex *vertices,
                             const rc_primitive *primitives, rc_footprints *out, rc_ints *max_z)
{
    rc_ints c[3][4];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        rc_load_word_rows((rc_rows){&vertices->at.z, sizeof *vertices, &primitives->positions[i],
                                    sizeof *primitives / sizeof(uint32_t) - 1},
                          c[i]);
    }
    rc_ints least[3], most[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        least[i] = rc_min(c[0][i], rc_min(c[1][i], c[2][i]));
        most[i] = rc_max(c[0][i], rc_max(c[1][i], c[2][i]));
    }
    enum { UP = (1 << RC_SUBPIXEL_BITS) - 1 };
    *out = (rc_footprints){clamped((least[X] + UP) >> RC_SUBPIXEL_BITS, 0, camera->width),
                           clamped((least[Y] + UP) >> RC_SUBPIXEL_BITS, 0, camera->height),
                           clamped(most[X] >> RC_SUBPIXEL_BITS, -1, camera->width - 1),
                           clamped(most[Y] >> RC_SUBPIXEL_BITS, -1, camera->height - 1), least[Z]};
    *max_z = most[Z];
    const rc_floats x = rc_to_floats(c[0][X]), y = rc_to_floats(c[0][Y]);
    return rc_floats_greater((rc_to_floats(c[1][X]) - x) * (rc_to_floats(c[2][Y]) - y),
                             (rc_to_floats(c[2][X]) - x) * (rc_to_floats(c[1][Y]) - y));
}

/* The least of each half of the lanes, in every lane. */
RC_INLINE rc_ints least_pair(rc_ints pairs)
{
#pragma GCC unroll 4
    for (int step = RC_LANES / 2; step > 0; step /= 2)
        pairs = rc_pairs_min(pairs, rc_shuffle(pairs, rc_lane_numbers() ^ step));
    return pairs;
}

void RC_WITH_ISA(rc_find_footprints)(const rc_geometry *geometry, const rc_pinhole_camera *camera,
                                     const rc_projected_vertex *vertices, rc_footprint *footprints,
                                     rc_cluster *clusters)
{
    const size_t count = geometry->mesh.triangles.count;
    const rc_pinhole_camera own = *camera; /* which the stores cannot alias */
    for (size_t start = 0; start < count; start += RC_CLUSTER_SIZE) {
        rc_ints first = rc_broadcast(INT16_MAX * 0x10001), last = rc_broadcast(0); /* `last` is inverted */
        uint32_t shows = 0, backs = 0;
        for (int lane = 0; lane < RC_CLUSTER_SIZE; lane += RC_LANES) {
            const size_t i = start + (size_t)lane;
            const rc_mask exists = rc_greater(rc_broadcast((int32_t)count - (int32_t)i), rc_lane_numbers());
            rc_footprints found;
            rc_ints max_z;
            const rc_mask back = find_ahead(&own, vertices, &geometry->primitives[i], &found, &max_z) &
                                 rc_greater(found.min_z, rc_broadcast(0));
            const rc_mask ahead = rc_greater(max_z, rc_broadcast(0));
            found.left = rc_select(ahead, found.left, rc_broadcast(own.width));
            rc_store_word_rows(&footprints[i], sizeof *footprints, paired(found.left, found.top),
                               paired(found.right, found.bottom), found.min_z, max_z);
            /* Those that cross the eye's plane. */
            for (uint32_t left = rc_mask_bits(exists & ahead & rc_greater(rc_broadcast(1), found.min_z));
                 left; left &= left - 1) {
                const size_t at = i + (size_t)__builtin_ctz(left);
                footprints[at] = rc_footprint_of(camera, vertices, &geometry->primitives[at]);
                found = rc_load_footprints(&footprints[i], NULL);
            }
            const rc_mask has_pixels = exists & rc_footprints_have_pixels(found);
            first = rc_select(has_pixels, rc_pairs_min(first, paired(found.left, found.top)), first);
            last = rc_select(has_pixels, rc_pairs_min(last, ~paired(found.right, found.bottom)), last);
            shows |= rc_mask_bits(has_pixels) << lane;
            backs |= rc_mask_bits(back) << lane;
        }
        const int32_t low = least_pair(first)[0], high = ~least_pair(last)[0];
        *clusters++ =
            (rc_cluster){{(uint16_t)(shows & ~backs), (uint16_t)(shows & backs)},
                         {(int16_t)low, (int16_t)(low >> 16), (int16_t)high, (int16_t)(high >> 16)}};
    }
}
