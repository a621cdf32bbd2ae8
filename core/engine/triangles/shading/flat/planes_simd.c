/* Doubles hold a small triangle's normal exactly, and its volume closely enough. The few other triangles take
 * those from the scalar code. */
#include "core/engine/triangles/shading/flat/planes_simd.h"

#include "core/engine/triangles/shading/flat/lambert.h"
#include "core/engine/triangles/triangle_setup.h"

enum { HALF = RC_LANES / 2 };

#define EXPONENT_BITS ((uint64_t)0x7ff << 52)

/* Of half of the lanes. */
typedef struct setups {
    rc_doubles sum[3];         /* of the edge vectors */
    rc_doubles normal[3];      /* rc_direction_of() its negation */
    rc_doubles dividend, unit; /* the second is 2^-divisor_shift */
} setups;

RC_INLINE rc_doubles magnitude(rc_doubles a)
{
    return (rc_doubles)((rc_longs)a & INT64_MAX);
}

/* 2^(bits - n), for positive numbers whose whole part has n bits. */
RC_INLINE rc_doubles scale_to_bits(rc_doubles a, int bits)
{
    return (rc_doubles)(((uint64_t)(2 * 1023 + bits - 1) << 52) - ((rc_ulongs)a & EXPONENT_BITS));
}

/* Returns a bit for each lane that is in doubt. */
RC_INLINE uint32_t estimate(const rc_pinhole_camera *camera, rc_ints corners[3][4], int half, setups *out)
{
    rc_doubles first[3], sides[2][3], longest = {0}, largest = {0}, volume = {0}, terms = {0};
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = rc_to_doubles(corners[0][axis], half);
        for (int i = 0; i < 2; i++) {
            sides[i][axis] = rc_to_doubles(corners[i + 1][axis], half) - first[axis];
            longest = rc_doubles_max(longest, magnitude(sides[i][axis]));
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        out->sum[axis] = sides[0][(axis + 1) % 3] * sides[1][(axis + 2) % 3] -
                         sides[0][(axis + 2) % 3] * sides[1][(axis + 1) % 3];
        const rc_doubles term = out->sum[axis] * first[axis];
        volume += term;
        terms += magnitude(term);
    }
    for (int axis = 0; axis < 3; axis++) {
        out->sum[axis] = (rc_doubles)((rc_longs)out->sum[axis] ^ ((rc_longs)volume & INT64_MIN));
        largest = rc_doubles_max(largest, rc_doubles_max(-out->sum[axis], out->sum[axis] - 1));
    }
    for (int axis = 0; axis < 3; axis++)
        out->normal[axis] = rc_doubles_floor(-out->sum[axis] * scale_to_bits(largest, RC_DIRECTION_BITS));

    /* The volume is within 2^-51 of `terms`. */
    const rc_doubles scaled = magnitude(volume) * (double)((int64_t)1 << camera->point_shift),
                     one = 1 - (rc_doubles){0};
    const rc_doubles low = scale_to_bits(scaled * (1 - RC_DIVIDEND_ERROR), RC_DIVIDEND_BITS),
                     high = scale_to_bits(scaled * (1 + RC_DIVIDEND_ERROR), RC_DIVIDEND_BITS);
    out->unit = -rc_doubles_max(-low, -one);
    out->dividend = scaled * out->unit;
    return rc_nonzero_longs((rc_ulongs)((longest >= 0x1p26) | (largest < 1) |
                                        (terms >= magnitude(volume) * 0x1p9) | (low != high)));
}

static __attribute__((noinline)) void set_up_exactly(const rc_prepared_frame *frame,
                                                     const rc_primitive *primitive, int lane, setups *out)
{
    rc_ivec corners[3];
    rc_triangle_setup setup;
    rc_tiles_corners_at(&frame->tiles, primitive->positions, corners);
    rc_set_up_triangle(&frame->camera, corners, &setup);
    const rc_ivec normal = rc_triangle_normal(&setup),
                  direction = rc_ivec_scale_to_bits(normal, RC_DIRECTION_BITS);
    for (int axis = 0; axis < 3; axis++) {
        out->sum[axis][lane] = (double)-normal.axis[axis];
        out->normal[axis][lane] = (double)direction.axis[axis];
    }
    out->dividend[lane] = (double)setup.dividend;
    out->unit[lane] = 1 / (double)((uint64_t)1 << setup.divisor_shift);
}

/* Fills the first two rows of a half of the planes, and returns their errors. */
RC_INLINE rc_doubles store_reals(const rc_pinhole_camera *camera, rc_rect tile, const setups *s,
                                 rc_flat_plane *const planes[HALF])
{
    const rc_ivec corner = rc_primary_ray(camera, tile.left, tile.top);
    const rc_vec3 ray = rc_vec((double)corner.x, (double)corner.y, (double)corner.z);
    const double pixel = (double)((int64_t)2 << camera->spread);
    const rc_doubles x = s->sum[0] * s->unit, y = s->sum[1] * s->unit, z = s->sum[2] * s->unit;
    /* Half a unit more changes no divisor, and keeps those that are whole numbers from being in doubt. */
    const rc_doubles reals[4] = {x * ray.x + y * ray.y + z * ray.z + s->unit / 2, x * pixel, y * -pixel,
                                 s->dividend * (1 - RC_DIVIDEND_ERROR)};
#pragma GCC unroll 8
    for (int lane = 0; lane < HALF; lane++) {
        rc_store_row(&planes[lane]->value, rc_zip_pairs((rc_ints)reals[0], (rc_ints)reals[1], lane % 2),
                     lane / 2);
        rc_store_row(&planes[lane]->down, rc_zip_pairs((rc_ints)reals[2], (rc_ints)reals[3], lane % 2),
                     lane / 2);
    }
    return (magnitude(x) * (fabs(ray.x) + RC_TILE_WIDTH * pixel) +
            magnitude(y) * (fabs(ray.y) + RC_TILE_HEIGHT * pixel) + magnitude(z) * ray.z) *
           0x1p-49;
}

RC_INLINE void find_planes(const rc_prepared_frame *frame, rc_rect tile, const uint32_t chosen[RC_LANES],
                           rc_ints materials, rc_flat_plane *const planes[RC_LANES])
{
    const rc_primitive *primitives = frame->posed->geometry.primitives;
    rc_ints positions[4], corners[3][4], normal[3], rows[4];
    rc_gather_word_rows(primitives, sizeof *primitives, *(const rc_ints *)chosen, positions);
    for (int i = 0; i < 3; i++)
        rc_gather_word_rows(frame->tiles.vertices, sizeof *frame->tiles.vertices, positions[i], corners[i]);
    setups halves[2];
    rc_doubles errors[2];
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
        for (uint32_t left = estimate(&frame->camera, corners, half, &halves[half]); left; left &= left - 1)
            set_up_exactly(frame, &primitives[chosen[half * HALF + __builtin_ctz(left)]], __builtin_ctz(left),
                           &halves[half]);
        errors[half] = store_reals(&frame->camera, tile, &halves[half], planes + half * HALF);
    }
    rc_uints squared = {0};
    for (int axis = 0; axis < 3; axis++) {
        normal[axis] = rc_truncate_doubles(halves[0].normal[axis], halves[1].normal[axis]);
        squared += (rc_uints)(normal[axis] * normal[axis]);
    }
    rc_transpose_words((normal[0] & UINT16_MAX) | normal[1] * 65536,
                       (normal[2] & UINT16_MAX) | ((rc_ints)squared & -65536), materials,
                       (rc_ints)rc_join_doubles(errors[0], errors[1]), rows);
#pragma GCC unroll 16
    for (int lane = 0; lane < RC_LANES; lane++)
        rc_store_row(&planes[lane]->normal_xy, rows[lane % 4], lane / 4);
}

size_t RC_WITH_ISA(rc_find_flat_planes)(const rc_prepared_frame *frame, rc_rect tile,
                                        const uint32_t *primitives, const uint32_t *labels, size_t count,
                                        rc_flat_plane *planes)
{
    const rc_prepared_scene *prepared = frame->posed;
    size_t flat = 0;
    for (size_t first = 0; first < count; first += RC_LANES) {
        const int size = (int)RC_MIN(count - first, RC_LANES);
        uint32_t chosen[RC_LANES], materials[RC_LANES];
        rc_flat_plane *places[RC_LANES];
        for (int lane = 0; lane < RC_LANES; lane++) {
            const uint32_t label = labels[first + (size_t)RC_MIN(lane, size - 1)];
            const rc_primitive *primitive = &prepared->geometry.primitives[chosen[lane] = primitives[label]];
            materials[lane] =
                rc_is_shaded_flat(prepared, primitive) ? primitive->material_instance : RC_NO_INDEX;
            places[lane] = &planes[label - labels[0]];
        }
        const rc_mask is_flat = rc_greater(*(rc_ints *)materials, rc_broadcast(-1)) &
                                rc_greater(rc_broadcast(size), rc_lane_numbers());
        flat += (size_t)__builtin_popcount(rc_mask_bits(is_flat));
        if (rc_mask_bits(is_flat))
            find_planes(frame, tile, chosen, *(rc_ints *)materials, places);
        else
            for (int lane = 0; lane < size; lane++)
                *places[lane] = (rc_flat_plane){.material = RC_NO_INDEX};
    }
    return flat;
}
