/* Flat shading in SIMD, with the HDL trace core's exact result. Doubles serve as integers of 53 bits. A root
 * or a quotient is estimated in floating point, and then corrected, or left to the scalar fallback. */
#include "core/engine/triangles/shading/flat/flat_simd.h"

#include "core/engine/triangles/shading/flat/flat.h"

enum { MAX_SHIFT = 44, FEW_PIXELS = 6, MAX_WHOLE_BITS = 44, MAX_GAIN = 1 << 19 };

/* rc_triangle_depth()'s divisor at a pixel is whole + floor(rest). Both are linear, and exact in doubles. */
typedef struct divisor {
    double whole[3], rest[3]; /* at the area's top left corner, and per pixel in x and y */
} divisor;

/* `sum` is the sum of the triangle's edge vectors. */
RC_INLINE bool find_divisor(const rc_pinhole_camera *camera, rc_ivec sum, int shift, rc_rect area,
                            divisor *out)
{
    if (shift > MAX_SHIFT)
        return false;
    const rc_edge_function edge_sum = rc_edge_function_at(camera, sum, area.left, area.top);
    const rc_int128 terms[3] = {edge_sum.value, edge_sum.across, edge_sum.down};
    const double unit = 1 / (double)((int64_t)1 << shift);
    rc_int128 bits = 0;
    for (int i = 0; i < 3; i++) {
        const rc_int128 whole = terms[i] >> (shift & 63);
        bits |= whole + ((int64_t)1 << MAX_WHOLE_BITS);
        out->whole[i] = (double)(int64_t)whole;
        out->rest[i] = (double)((int64_t)terms[i] & (((int64_t)1 << shift) - 1)) * unit;
    }
    return bits >> (MAX_WHOLE_BITS + 1) == 0;
}

/* A triangle's plane: its setup without the edges. */
typedef struct plane {
    rc_triangle_setup setup;
    rc_ivec sum;
    int32_t normal_xy, normal_z;
} plane;

RC_INLINE void add_one_by_one(rc_batch *batch, const rc_fragments *fragments, const plane *p)
{
    for (const int32_t *at = fragments->pixels; at < fragments->pixels + fragments->count; at++) {
        const int x = RC_VISIBILITY_X(*at), y = RC_VISIBILITY_Y(*at), i = batch->count;
        const rc_ivec ray = rc_primary_ray(&batch->frame->camera, batch->tile.left + x, batch->tile.top + y);
        batch->offsets[i] = y * RC_TILE_WIDTH + x;
        batch->depths[i] = (int32_t)rc_triangle_depth(&p->setup, rc_ivec_wide_dot(p->sum, ray));
        batch->normals_xy[i] = p->normal_xy;
        batch->normals_z[i] = p->normal_z;
        if (++batch->count >= RC_FULL_BATCH)
            RC_WITH_ISA(rc_flat_flush)(batch);
    }
}

RC_INLINE void add_by_vectors(rc_batch *batch, const rc_fragments *fragments, const plane *p, divisor d)
{
    const double dividend = (double)(int64_t)p->setup.dividend;
    const int left = fragments->area.left - batch->tile.left, top = fragments->area.top - batch->tile.top;
    for (int done = 0; done < fragments->count; done += RC_LANES) {
        const rc_ints pixels = *(const rc_ints *)&fragments->pixels[done];
        const rc_ints x = RC_VISIBILITY_X(pixels), y = RC_VISIBILITY_Y(pixels);
        rc_doubles quotients[2];
        for (int half = 0; half < 2; half++) {
            const rc_doubles across = rc_to_doubles(x - left, half), down = rc_to_doubles(y - top, half);
            quotients[half] =
                dividend / (d.whole[0] + across * d.whole[1] + down * d.whole[2] +
                            rc_doubles_floor(d.rest[0] + across * d.rest[1] + down * d.rest[2]));
        }
        /* A quotient is below 2^27, and within 2^-25 of the true one. */
        const rc_ints depths = rc_truncate_doubles(quotients[0] - 0x1p-23, quotients[1] - 0x1p-23),
                      deepest = rc_truncate_doubles(quotients[0] + 0x1p-23, quotients[1] + 0x1p-23);
        const int i = batch->count;
        RC_INTS(batch->offsets, i) = y * RC_TILE_WIDTH + x;
        RC_INTS(batch->depths, i) = rc_select(rc_greater(deepest, depths), rc_broadcast(0), depths);
        RC_INTS(batch->normals_xy, i) = rc_broadcast(p->normal_xy);
        RC_INTS(batch->normals_z, i) = rc_broadcast(p->normal_z);
        batch->count += RC_MIN(fragments->count - done, RC_LANES);
        if (batch->count >= RC_FULL_BATCH)
            RC_WITH_ISA(rc_flat_flush)(batch);
    }
}

RC_INLINE void find_plane(const rc_prepared_frame *frame, const rc_primitive *primitive, plane *out)
{
    rc_ivec corners[3];
    rc_tiles_corners_at(&frame->tiles, primitive->positions, corners);
    const rc_ivec area =
        rc_ivec_cross(rc_ivec_sub(corners[1], corners[0]), rc_ivec_sub(corners[2], corners[0]));
    rc_set_up_depth(&frame->camera, rc_ivec_wide_dot(corners[0], area), &out->setup);
    out->sum = rc_ivec_times(area, out->setup.front ? 1 : -1);
    const rc_direction normal = rc_direction_of(rc_ivec_times(out->sum, -1));
    out->normal_xy = (normal.x & UINT16_MAX) | normal.y * 65536;
    out->normal_z = (int32_t)(((uint32_t)normal.z & UINT16_MAX) | normal.squared << 16);
}

/* The planes come first, in a loop whose branches can be predicted. */
void RC_WITH_ISA(rc_flat_add)(rc_batch *batch, const rc_fragments lists[], size_t count)
{
    plane planes[RC_FRAGMENTS_GROUP];
    for (size_t i = 0; i < count; i++)
        find_plane(batch->frame, lists[i].primitive, &planes[i]);
    const bool too_bright = batch->material->coefficients.max_gain >= MAX_GAIN;
    for (size_t i = 0; i < count; i++) {
        const rc_fragments *fragments = &lists[i];
        const plane *p = &planes[i];
        divisor d;
        if (too_bright)
            RC_WITH_ISA(rc_fragments_fall_back)(batch, fragments);
        else if (fragments->count > FEW_PIXELS &&
                 find_divisor(&batch->frame->camera, p->sum, p->setup.divisor_shift, fragments->area, &d))
            add_by_vectors(batch, fragments, p, d);
        else
            add_one_by_one(batch, fragments, p);
    }
}

/* rc_point_on_ray(). A depth of 0 marks an uncertain pixel, which goes to the scalar fallback. */
static void find_points(rc_batch *batch, rc_vectors *points)
{
    const rc_pinhole_camera *camera = &batch->frame->camera;
    const double scale = 1 / (double)((int64_t)1 << camera->point_shift);
    const double pixel = (double)((int64_t)2 << camera->spread) * scale;
    const rc_ivec corner = rc_primary_ray(camera, batch->tile.left, batch->tile.top);
    for (int i = 0; i < batch->count; i += RC_LANES) {
        const rc_ints offsets = RC_INTS(batch->offsets, i), depths = RC_INTS(batch->depths, i);
        rc_doubles found[3][2];
        for (int half = 0; half < 2; half++) {
            const rc_doubles depth = rc_to_doubles(depths, half);
            const rc_doubles x = rc_to_doubles(offsets & (RC_TILE_WIDTH - 1), half),
                             y = rc_to_doubles(offsets >> RC_TILE_WIDTH_BITS, half);
            found[0][half] = rc_doubles_floor(((double)corner.x * scale + x * pixel) * depth);
            found[1][half] = rc_doubles_floor(((double)corner.y * scale - y * pixel) * depth);
            found[2][half] = (double)corner.z * scale * depth;
        }
        for (int axis = 0; axis < 3; axis++)
            RC_INTS(points->axis[axis], i) = rc_truncate_doubles(found[axis][0], found[axis][1]);
        const uint32_t uncertain =
            rc_mask_bits(rc_equal(depths, rc_broadcast(0))) & rc_first_lanes(batch->count - i);
        if (uncertain)
            RC_WITH_ISA(rc_batch_fall_back)(batch, i, uncertain);
    }
}

/* rc_ivec_scale_to_bits() to RC_DIRECTION_BITS. Returns the top 16 bits of the squared length. */
RC_INLINE rc_ints scale_direction(rc_ints v[3])
{
    const rc_ints bits = (v[0] ^ v[0] >> 31) | (v[1] ^ v[1] >> 31) | (v[2] ^ v[2] >> 31);
    const rc_uints spare = (rc_uints)(rc_leading_zeros(bits | 1) - rc_min(bits, rc_broadcast(1)));
    rc_uints squared = {0};
    for (int i = 0; i < 3; i++) {
        v[i] = (rc_ints)((rc_uints)v[i] << spare) >> 16;
        squared += (rc_uints)(v[i] * v[i]);
    }
    return (rc_ints)(squared >> 16);
}

/* rc_lambert(). Short loops let the processor overlap their iterations. */
static void find_cosines(const rc_batch *batch, const rc_vectors *points, rc_ivec light, int32_t *cosines)
{
    /* A light past 31 bits is far from every point, so these bits would be dropped from the difference
     * anyway. */
    const int dropped = RC_MAX(rc_ivec_bit_length(light) - 30, 0);
    const rc_ivec coarse = rc_ivec_shift_down(light, dropped),
                  fine = rc_ivec_sub(light, rc_ivec_times(coarse, 1 << dropped));
    _Alignas(64) uint32_t squares[RC_BATCH_CAPACITY];
    for (int i = 0; i < batch->count; i += RC_LANES) {
        rc_ints to_light[3];
        for (int axis = 0; axis < 3; axis++)
            to_light[axis] = (int32_t)coarse.axis[axis] +
                             (((int32_t)fine.axis[axis] - RC_INTS(points->axis[axis], i)) >> dropped);
        const rc_uints squared = (rc_uints)scale_direction(to_light);
        /* The dot product has 33 bits, so its terms are shifted down by four first, and the carry is added
         * back. */
        const rc_ints terms[3] = {rc_dot_pairs(RC_INTS(batch->normals_xy, i), to_light[0] & UINT16_MAX),
                                  (RC_INTS(batch->normals_xy, i) >> 16) * to_light[1],
                                  rc_dot_pairs(RC_INTS(batch->normals_z, i), to_light[2] & UINT16_MAX)};
        const rc_ints carry = ((terms[0] & 15) + (terms[1] & 15) + (terms[2] & 15)) >> 4;
        RC_INTS(cosines, i) =
            rc_max((terms[0] >> 4) + (terms[1] >> 4) + (terms[2] >> 4) + carry, rc_broadcast(0));
        RC_UINTS(squares, i) = (RC_UINTS(batch->normals_z, i) >> 16) * squared;
    }
    /* Each estimate is biased so that it is exact or 1 too large, and then corrected by the sign of its
     * remainder. */
    for (int i = 0; i < batch->count; i += RC_LANES) {
        const rc_uints square = RC_UINTS(squares, i);
        const rc_uints root =
            (rc_uints)rc_truncate(rc_floats_sqrt(rc_to_floats((rc_ints)(square >> 1)) * 2) + 0.03f);
        RC_INTS(squares, i) =
            rc_max((rc_ints)root + ((rc_ints)(square - root * root) >> 31), rc_broadcast(1));
    }
    for (int i = 0; i < batch->count; i += RC_LANES) {
        const rc_ints dot = RC_INTS(cosines, i), root = RC_INTS(squares, i);
        const rc_ints cosine = rc_truncate(rc_to_floats(dot) / rc_to_floats(root) + 0.01f);
        RC_INTS(cosines, i) = rc_min(cosine + ((dot - cosine * root) >> 31), rc_broadcast(RC_Q12_ONE - 1));
    }
}

RC_INLINE void find_colors(const rc_batch *batch, int32_t cosines[][RC_BATCH_CAPACITY], int lights,
                           rc_color *restrict colors)
{
    const rc_lighting_coefficients *coefficients = &batch->material->coefficients;
    const uint32_t ambient = coefficients->ambient, base = batch->material->base;
    uint32_t gains[RC_MAX_LIGHTS][3];
    for (int light = 0; light < lights; light++)
        for (int channel = 0; channel < 3; channel++)
            gains[light][channel] = (uint32_t)coefficients->gains[light].diffuse[channel];
    for (int i = 0, count = batch->count; i < count; i += RC_LANES) {
        rc_uints color = {0};
        for (int channel = 0; channel < 3; channel++) {
            rc_uints irradiance = ambient + (rc_uints){0};
            for (int light = 0; light < lights; light++)
                irradiance += RC_UINTS(cosines[light], i) * gains[light][channel] >> 12;
            const rc_uints value = (irradiance * rc_color_channel(base, channel) + RC_Q12_ONE / 2) >> 12;
            color |= rc_uints_min(value, (rc_uints)rc_broadcast(255)) << 8 * channel;
        }
        RC_UINTS(colors, i) = color;
    }
}

void RC_WITH_ISA(rc_flat_flush)(rc_batch *batch)
{
    const int count = batch->count, lights = batch->prepared->scene->light_count;
    rc_vectors points;
    _Alignas(64) int32_t cosines[RC_MAX_LIGHTS][RC_BATCH_CAPACITY];
    /* The last vector's spare lanes repeat a pixel, so that they are in range. */
    RC_INTS(batch->offsets, count) = rc_broadcast(batch->offsets[0]);
    RC_INTS(batch->depths, count) = rc_broadcast(batch->depths[0]);
    RC_INTS(batch->normals_xy, count) = rc_broadcast(batch->normals_xy[0]);
    RC_INTS(batch->normals_z, count) = rc_broadcast(batch->normals_z[0]);
    find_points(batch, &points);
    for (int light = 0; light < lights; light++)
        find_cosines(batch, &points, batch->frame->camera_space_lights[light], cosines[light]);

    _Alignas(64) rc_color colors[RC_BATCH_CAPACITY];
    if (lights == 1)
        find_colors(batch, cosines, 1, colors);
    else
        find_colors(batch, cosines, lights, colors);
    rc_batch_scatter(batch, colors);
}
