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
RC_INLINE rc_ints pairs_min(rc_ints a, rc_ints b)
{
    return (rc_ints)RC_NATIVE(_mm512_min_epi16((__m512i)a, (__m512i)b),
                              _mm256_min_epi16((__m256i)a, (__m256i)b),
                              vminq_s16((int16x8_t)a, (int16x8_t)b));
}

/* surely_misses_its_pixels(). The sums wrap unless the triangle is tiny and has pixels. */
RC_INLINE rc_mask misses_pixels(rc_ints c[3][4], rc_uints width, rc_uints height, const rc_footprints *bounds)
{
    const rc_mask tiny = rc_equal((rc_ints)((width | height) / RC_TINY_TRIANGLE), rc_broadcast(0));
    if (!rc_mask_bits(tiny))
        return tiny;
    rc_uints x[3], y[3], edges[4][3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        x[i] = (rc_uints)c[i][X] - (rc_uints)(bounds->left << RC_SUBPIXEL_BITS);
        y[i] = (rc_uints)c[i][Y] - (rc_uints)(bounds->top << RC_SUBPIXEL_BITS);
    }
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3;
        const rc_uints across = (y[i] - y[next]) << RC_SUBPIXEL_BITS, down = (x[next] - x[i])
                                                                             << RC_SUBPIXEL_BITS;
        edges[0][i] = x[i] * y[next] - x[next] * y[i];
        edges[1][i] = edges[0][i] + across;
        edges[2][i] = edges[0][i] + down;
        edges[3][i] = edges[1][i] + down;
    }
    rc_ints least_of_most = rc_broadcast(INT32_MAX), most_of_least = rc_broadcast(INT32_MIN);
#pragma GCC unroll 4
    for (int pixel = 0; pixel < 4; pixel++) {
        const rc_ints first = (rc_ints)edges[pixel][0], second = (rc_ints)edges[pixel][1],
                      third = (rc_ints)edges[pixel][2];
        least_of_most = rc_min(least_of_most, rc_max(first, rc_max(second, third)));
        most_of_least = rc_max(most_of_least, rc_min(first, rc_min(second, third)));
    }
    const rc_uints margin = RC_TINY_MARGIN(width, height);
    return tiny & rc_greater(least_of_most, (rc_ints)margin) & rc_greater((rc_ints)-margin, most_of_least);
}

/* What is known of a vector of triangles, if they are ahead of the eye. */
typedef struct findings {
    rc_footprints footprints;
    rc_ints max_z;
    rc_mask back, misses;
} findings;

RC_INLINE findings examine(const rc_pinhole_camera *camera, const rc_projected_vertex *vertices,
                           const rc_primitive *primitives)
{
    rc_ints positions[4], c[3][4];
    rc_load_word_rows(rc_spaced_rows(primitives, sizeof *primitives), positions);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        rc_gather_word_rows(&vertices->at.z, sizeof *vertices, positions[i], c[i]);
    rc_ints least[3], most[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        least[i] = rc_min(c[0][i], rc_min(c[1][i], c[2][i]));
        most[i] = rc_max(c[0][i], rc_max(c[1][i], c[2][i]));
    }
    enum { UP = (1 << RC_SUBPIXEL_BITS) - 1 };
    const rc_footprints bounds = {clamped((least[X] + UP) >> RC_SUBPIXEL_BITS, 0, camera->width),
                                  clamped((least[Y] + UP) >> RC_SUBPIXEL_BITS, 0, camera->height),
                                  clamped(most[X] >> RC_SUBPIXEL_BITS, -1, camera->width - 1),
                                  clamped(most[Y] >> RC_SUBPIXEL_BITS, -1, camera->height - 1), least[Z]};
    const rc_floats x = rc_to_floats(c[0][X]), y = rc_to_floats(c[0][Y]);
    const rc_mask back = rc_floats_greater((rc_to_floats(c[1][X]) - x) * (rc_to_floats(c[2][Y]) - y),
                                           (rc_to_floats(c[2][X]) - x) * (rc_to_floats(c[1][Y]) - y));
    const rc_mask misses = misses_pixels(c, (rc_uints)most[X] - (rc_uints)least[X],
                                         (rc_uints)most[Y] - (rc_uints)least[Y], &bounds);
    const rc_mask ahead = rc_greater(least[Z], rc_broadcast(0));
    return (findings){bounds, most[Z], back & ahead, misses & ahead};
}

/* The least of each half of the lanes, in every lane. */
RC_INLINE rc_ints least_pair(rc_ints pairs)
{
#pragma GCC unroll 4
    for (int step = RC_LANES / 2; step > 0; step /= 2)
        pairs = pairs_min(pairs, rc_shuffle(pairs, rc_lane_numbers() ^ step));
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
            const findings seen = examine(&own, vertices, &geometry->primitives[i]);
            rc_footprints found = seen.footprints;
            const rc_mask ahead = rc_greater(seen.max_z, rc_broadcast(0));
            found.left = rc_select(ahead, found.left, rc_broadcast(own.width));
            rc_store_word_rows(&footprints[i], sizeof *footprints, paired(found.left, found.top),
                               paired(found.right, found.bottom), found.min_z, seen.max_z);
            /* Those that cross the eye's plane. */
            for (uint32_t left = rc_mask_bits(exists & ahead & rc_greater(rc_broadcast(1), found.min_z));
                 left; left &= left - 1) {
                const size_t at = i + (size_t)__builtin_ctz(left);
                footprints[at] = rc_footprint_of(camera, vertices, &geometry->primitives[at]);
                found = rc_load_footprints(&footprints[i]);
            }
            const rc_mask has_pixels = exists & rc_footprints_have_pixels(found) & (rc_mask)~seen.misses;
            first = rc_select(has_pixels, pairs_min(first, paired(found.left, found.top)), first);
            last = rc_select(has_pixels, pairs_min(last, ~paired(found.right, found.bottom)), last);
            shows |= rc_mask_bits(has_pixels) << lane;
            backs |= rc_mask_bits(seen.back) << lane;
        }
        const int32_t low = least_pair(first)[0], high = ~least_pair(last)[0];
        *clusters++ =
            (rc_cluster){{(uint16_t)(shows & ~backs), (uint16_t)(shows & backs)},
                         {(int16_t)low, (int16_t)(low >> 16), (int16_t)high, (int16_t)(high >> 16)}};
    }
}
