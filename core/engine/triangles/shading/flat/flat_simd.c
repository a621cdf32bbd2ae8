/* Flat shading in SIMD, with the HDL trace core's exact result. A triangle comes down to a few numbers, so
 * pixels are taken stamp by stamp, and each looks up those of its own. No step then depends on a triangle's
 * size. A root or a quotient is estimated in floating point, and then corrected, or left to the scalar
 * fallback. */
#include "core/engine/triangles/shading/flat/flat_simd.h"

#include "core/engine/triangles/shading/shade.h"
#include "core/engine/triangles/visibility_simd.h"

enum { MAX_PLANES = 4096, STAMPS = 16, MAX_GAIN = 1 << 19 };

/* Each step takes several stamps in a short loop, so that the processor can overlap them. */
typedef struct stamps {
    _Alignas(64) uint32_t planes[STAMPS][RC_LANES]; /* their offsets in bytes */
    rc_doubles divisors[STAMPS][2], dividends[STAMPS][2];
    rc_ints normals_xy[STAMPS], normals_z[STAMPS], materials[STAMPS], errors[STAMPS], depths[STAMPS],
        points[3][STAMPS], cosines[RC_MAX_LIGHTS][STAMPS];
    uint32_t lanes[STAMPS];   /* a bit for each pixel that is to be coloured */
    int x[STAMPS], y[STAMPS]; /* within the tile */
    int count;
} stamps;

typedef struct shader {
    const rc_prepared_scene *prepared;
    const rc_prepared_frame *frame;
    const rc_visibility_buffer *visibility;
    rc_rect tile;
    rc_color *colors;
    _Alignas(16) rc_flat_plane planes[MAX_PLANES]; /* of a range of labels */
} shader;

RC_INLINE bool is_one_plane(const uint32_t planes[RC_LANES])
{
    return rc_mask_bits(rc_equal(*(const rc_ints *)planes, rc_broadcast((int32_t)planes[0]))) ==
           (1u << RC_LANES) - 1;
}

/* `reals` are those of a plane, for a half of the lanes. */
RC_INLINE void set_quotient(stamps *r, int i, int half, const rc_doubles reals[4])
{
    const rc_doubles x = rc_to_doubles(RC_VISIBILITY_X(rc_lane_numbers()), half) + r->x[i],
                     y = rc_to_doubles(RC_VISIBILITY_Y(rc_lane_numbers()), half) + r->y[i];
    r->divisors[i][half] =
        rc_doubles_multiply_add(reals[1], x, rc_doubles_multiply_add(reals[2], y, reals[0]));
    r->dividends[i][half] = reals[3];
}

static void look_up_planes(const rc_flat_plane *planes, stamps *r)
{
    for (int i = 0; i < r->count; i++) {
        rc_ints words[4];
        if (is_one_plane(r->planes[i])) {
            const rc_flat_plane *p = &planes[r->planes[i][0] / sizeof *planes];
            const rc_doubles zero = {0}, reals[4] = {p->value - zero, p->across - zero, p->down - zero,
                                                     p->dividend - zero};
            words[0] = rc_broadcast(p->normal_xy);
            words[1] = rc_broadcast(p->normal_z);
            words[2] = rc_broadcast((int32_t)p->material);
            words[3] = (rc_ints)rc_broadcast_float(p->error);
            set_quotient(r, i, 0, reals);
            set_quotient(r, i, 1, reals);
        } else {
            rc_load_word_rows(rc_scattered_rows(&planes->normal_xy, r->planes[i]), words);
#pragma GCC unroll 2
            for (int half = 0; half < 2; half++) {
                rc_doubles reals[4];
                rc_load_double_rows(rc_scattered_rows(&planes->value, r->planes[i]), half, reals);
                rc_load_double_rows(rc_scattered_rows(&planes->down, r->planes[i]), half, reals + 2);
                set_quotient(r, i, half, reals);
            }
        }
        r->normals_xy[i] = words[0];
        r->normals_z[i] = words[1];
        r->materials[i] = words[2];
        r->errors[i] = words[3];
        r->lanes[i] &= rc_mask_bits(rc_greater(words[2], rc_broadcast(-1)));
    }
}

/* rc_triangle_depth(), or 0 where it is in doubt. */
static void find_depths(stamps *r)
{
    for (int i = 0; i < r->count; i++) {
        rc_doubles depths[2];
#pragma GCC unroll 2
        for (int half = 0; half < 2; half++) {
            const rc_doubles error = rc_widen_floats((rc_floats)r->errors[i], half),
                             divisor = r->divisors[i][half], dividend = r->dividends[i][half];
            const rc_doubles depth = rc_doubles_floor(dividend / rc_doubles_floor(divisor + error));
            const rc_longs certain = (rc_longs)((depth + 1) * rc_doubles_floor(divisor - error) >
                                                dividend * (1 + 2 * RC_DIVIDEND_ERROR));
            depths[half] = (rc_doubles)((rc_longs)depth & certain);
        }
        r->depths[i] =
            rc_select(rc_mask_of(r->lanes[i]), rc_truncate_doubles(depths[0], depths[1]), rc_broadcast(0));
    }
}

/* The low 32 bits of a * b * 2^exponent, rounded down. */
RC_INLINE rc_ints scaled_products(rc_ints a, rc_ints b, int exponent)
{
    return (rc_ints)((rc_ulongs)rc_products(a, b, 0) << (32 + exponent) >> 32 |
                     ((rc_ulongs)rc_products(a, b, 1) << (32 + exponent) & ~(uint64_t)UINT32_MAX));
}

/* rc_point_on_ray() */
static void find_points(const rc_pinhole_camera *camera, rc_rect tile, stamps *r)
{
    const int shift = camera->point_shift, aside = camera->spread - shift;
    const rc_ints left = 2 * (RC_VISIBILITY_X(rc_lane_numbers()) + tile.left) + 1 - camera->width,
                  top = camera->height - 2 * (RC_VISIBILITY_Y(rc_lane_numbers()) + tile.top) - 1,
                  focal = rc_broadcast((int32_t)camera->focal);
    for (int i = 0; i < r->count; i++) {
        r->points[0][i] = scaled_products(left + 2 * r->x[i], r->depths[i], aside);
        r->points[1][i] = scaled_products(top - 2 * r->y[i], r->depths[i], aside);
        r->points[2][i] = scaled_products(focal, r->depths[i], -shift);
    }
}

/* rc_ivec_scale_to_bits() to RC_DIRECTION_BITS. Returns the top 16 bits of the squared length, and leaves
 * each component in the top half of its lane. */
RC_INLINE rc_uints scale_direction(rc_ints v[3])
{
    const rc_ints bits = (v[0] ^ v[0] >> 31) | (v[1] ^ v[1] >> 31) | (v[2] ^ v[2] >> 31);
    const rc_uints spare = (rc_uints)(rc_leading_zeros(bits | 1) - rc_min(bits, rc_broadcast(1)));
    rc_uints squared = {0};
    for (int i = 0; i < 3; i++) {
        v[i] = (rc_ints)((rc_uints)v[i] << spare) & -65536;
        squared += (rc_uints)rc_dot_pairs(v[i], v[i]);
    }
    return squared >> 16;
}

/* rc_lambert() */
static void find_cosines(const stamps *r, rc_ivec light, rc_ints *restrict cosines)
{
    /* A light past 31 bits is far from every point, so these bits would be dropped from the difference
     * anyway. */
    const int dropped = RC_MAX(rc_ivec_bit_length(light) - 30, 0);
    const rc_ivec coarse = rc_ivec_shift_down(light, dropped),
                  fine = rc_ivec_sub(light, rc_ivec_times(coarse, 1 << dropped));
    rc_uints squares[STAMPS];
    for (int i = 0; i < r->count; i++) {
        rc_ints to_light[3];
        for (int axis = 0; axis < 3; axis++)
            to_light[axis] =
                (int32_t)coarse.axis[axis] + (((int32_t)fine.axis[axis] - r->points[axis][i]) >> dropped);
        const rc_uints squared = scale_direction(to_light);
        /* The dot product has 33 bits, so its terms are shifted down by four first, and the carry is added
         * back. */
        const rc_ints terms[3] = {rc_dot_pairs(r->normals_xy[i], (rc_ints)((rc_uints)to_light[0] >> 16)),
                                  rc_dot_pairs(r->normals_xy[i], to_light[1]),
                                  rc_dot_pairs(r->normals_z[i], (rc_ints)((rc_uints)to_light[2] >> 16))};
        const rc_ints carry = ((terms[0] & 15) + (terms[1] & 15) + (terms[2] & 15)) >> 4;
        cosines[i] = rc_max((terms[0] >> 4) + (terms[1] >> 4) + (terms[2] >> 4) + carry, rc_broadcast(0));
        squares[i] = ((rc_uints)r->normals_z[i] >> 16) * squared;
    }
    /* Each estimate is biased so that it is exact or 1 too large, and then corrected by the sign of its
     * remainder. */
    for (int i = 0; i < r->count; i++) {
        const rc_uints root =
            (rc_uints)rc_truncate(rc_floats_sqrt(rc_to_floats((rc_ints)(squares[i] >> 1)) * 2) + 0.03f);
        squares[i] =
            (rc_uints)rc_max((rc_ints)root + ((rc_ints)(squares[i] - root * root) >> 31), rc_broadcast(1));
    }
    for (int i = 0; i < r->count; i++) {
        const rc_ints dot = cosines[i], root = (rc_ints)squares[i];
        const rc_ints cosine = rc_truncate(rc_to_floats(dot) / rc_to_floats(root) + 0.01f);
        cosines[i] = rc_min(cosine + ((dot - cosine * root) >> 31), rc_broadcast(RC_Q12_ONE - 1));
    }
}

typedef struct material_factors {
    int32_t index;
    uint32_t too_bright; /* all ones if the sums would not fit */
    uint32_t ambient, base[3], gains[RC_MAX_LIGHTS][3];
} material_factors;

RC_INLINE void find_factors(const rc_compiled_material *materials, int32_t index, int lights,
                            material_factors *out)
{
    const rc_lighting_coefficients *coefficients = &materials[index].coefficients;
    out->index = index;
    out->too_bright = coefficients->max_gain >= MAX_GAIN ? UINT32_MAX : 0;
    out->ambient = coefficients->ambient;
    for (int channel = 0; channel < 3; channel++) {
        out->base[channel] = rc_color_channel(materials[index].base, channel);
        for (int light = 0; light < lights; light++)
            out->gains[light][channel] = (uint32_t)coefficients->gains[light].diffuse[channel];
    }
}

RC_INLINE rc_ints colors_of(const material_factors *factors, const stamps *r, int stamp, int lights)
{
    rc_uints color = {0};
#pragma GCC unroll 3
    for (int channel = 0; channel < 3; channel++) {
        rc_uints irradiance = factors->ambient + (rc_uints){0};
        for (int light = 0; light < lights; light++)
            irradiance += (rc_uints)r->cosines[light][stamp] * factors->gains[light][channel] >> 12;
        const rc_uints value = (irradiance * factors->base[channel] + RC_Q12_ONE / 2) >> 12;
        color |= rc_uints_min(value, (rc_uints)rc_broadcast(255)) << 8 * channel;
    }
    return (rc_ints)color;
}

static __attribute__((noinline)) void fall_back(const shader *s, int first, uint32_t lanes)
{
    for (; lanes; lanes &= lanes - 1) {
        const int i = first + __builtin_ctz(lanes), x = RC_VISIBILITY_X(i), y = RC_VISIBILITY_Y(i);
        rc_shade_pixels(
            s->prepared, s->frame, &s->prepared->geometry.mesh.triangles.items[s->visibility->triangles[i]],
            &(rc_shaded_pixel){s->tile.left + x, s->tile.top + y}, 1, &s->colors[y * RC_TILE_WIDTH + x]);
    }
}

RC_INLINE void store_colors(const shader *s, const stamps *r, int lights)
{
    const rc_compiled_material *materials = s->prepared->materials;
    material_factors factors;
    find_factors(materials, 0, lights, &factors);
    for (int i = 0; i < r->count; i++) {
        rc_color *out = &s->colors[r->y[i] * RC_TILE_WIDTH + r->x[i]];
        rc_ints colors = rc_join_rows(rc_spaced_rows(out, RC_TILE_WIDTH * sizeof *out), 0, 1);
        uint32_t in_doubt = r->lanes[i] & rc_mask_bits(rc_equal(r->depths[i], rc_broadcast(0)));
        for (uint32_t left = r->lanes[i]; left;) {
            const uint32_t lanes =
                left & rc_mask_bits(rc_equal(r->materials[i], rc_broadcast(factors.index)));
            if (!lanes) {
                find_factors(materials, r->materials[i][__builtin_ctz(left)], lights, &factors);
                continue;
            }
            colors = rc_select(rc_mask_of(lanes), colors_of(&factors, r, i, lights), colors);
            in_doubt |= factors.too_bright & lanes;
            left &= ~lanes;
        }
#pragma GCC unroll 4
        for (int row = 0; row < RC_STAMP_HEIGHT; row++)
            rc_store_row(out + row * RC_TILE_WIDTH, colors, row);
        if (in_doubt)
            fall_back(s, rc_visibility_index(r->x[i], r->y[i]), in_doubt);
    }
}

static void shade_stamps(const shader *s, stamps *r, int count)
{
    r->count = count;
    const int lights = s->prepared->scene->light_count;
    look_up_planes(s->planes, r);
    find_depths(r);
    find_points(&s->frame->camera, s->tile, r);
    for (int light = 0; light < lights; light++)
        find_cosines(r, s->frame->camera_space_lights[light], r->cosines[light]);
    if (lights == 1)
        store_colors(s, r, 1);
    else
        store_colors(s, r, lights);
}

/* Those whose planes are there: of the labels from `first` on. */
static void shade_pixels(const shader *s, uint32_t first)
{
    const int width = s->tile.right - s->tile.left + 1, height = s->tile.bottom - s->tile.top + 1;
    stamps r;
    int count = 0;
    for (int x = 0; x < width; x += RC_STAMP_WIDTH)
        for (int y = 0, i = rc_visibility_index(x, 0); y < height; y += RC_STAMP_HEIGHT, i += RC_LANES) {
            const rc_uints planes = *(const rc_uints *)&s->visibility->labels[i] - first;
            const rc_mask chosen =
                rc_greater(*(const rc_ints *)&s->visibility->triangles[i], rc_broadcast(-1)) &
                rc_equal((rc_ints)(planes / MAX_PLANES), rc_broadcast(0));
            *(rc_ints *)r.planes[count] =
                rc_select(chosen, (rc_ints)(planes * (uint32_t)sizeof *s->planes), rc_broadcast(0));
            r.x[count] = x;
            r.y[count] = y;
            count += (r.lanes[count] = rc_mask_bits(chosen)) != 0;
            if (count == STAMPS) {
                shade_stamps(s, &r, count);
                count = 0;
            }
        }
    shade_stamps(s, &r, count);
}

bool RC_WITH_ISA(rc_shade_flat)(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                                rc_rect tile, const rc_visibility_buffer *visibility, rc_color *colors)
{
    shader s; /* too large to clear */
    s.prepared = prepared;
    s.frame = frame;
    s.visibility = visibility;
    s.tile = tile;
    s.colors = colors;
    size_t flat = 0;
    for (size_t first = 0, end = 0; first < visibility->visible_count; first = end) {
        const uint32_t *labels = visibility->visible;
        while (end < visibility->visible_count && labels[end] - labels[first] < MAX_PLANES)
            end++;
        const size_t found = RC_WITH_ISA(rc_find_flat_planes)(frame, tile, visibility->bin.items,
                                                              labels + first, end - first, s.planes);
        if (found > 0)
            shade_pixels(&s, labels[first]);
        flat += found;
    }
    return flat == visibility->visible_count;
}
