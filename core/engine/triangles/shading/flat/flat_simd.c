/* Flat shading in SIMD, with the HDL trace core's exact result. A triangle comes down to a few numbers, so
 * pixels are taken row by row, and each looks up those of its own. No step then depends on a triangle's size.
 * A root or a quotient is estimated in floating point, and then corrected, or left to the scalar fallback. */
#include "core/engine/triangles/shading/flat/flat_simd.h"

#include "core/engine/triangles/shading/flat/flat.h"
#include "core/engine/triangles/shading/shade.h"

enum { MAX_PLANES = 4096, RUNS = 16, MAX_GAIN = 1 << 19 };

/* A triangle's plane, as three rows of 16 bytes. rc_triangle_depth()'s divisor at a pixel is value + across *
 * x + down * y, to within `error`, rounded down. */
typedef struct plane {
    double value, across, down, dividend;
    int32_t normal_xy, normal_z; /* the second has the squared length in its top half */
    uint32_t material;           /* RC_NO_INDEX if the triangle is not shaded here */
    float error;
} plane;

/* A run is RC_LANES pixels of a row. Each step takes several in a short loop, so that the processor can
 * overlap them. */
typedef struct runs {
    _Alignas(64) uint32_t planes[RUNS][RC_LANES];
    rc_ints normals_xy[RUNS], normals_z[RUNS], materials[RUNS], depths[RUNS], points[3][RUNS],
        cosines[RC_MAX_LIGHTS][RUNS];
    uint32_t lanes[RUNS]; /* a bit for each pixel that is still to be coloured */
    int x[RUNS], y[RUNS]; /* within the tile */
    int count;
} runs;

typedef struct shader {
    const rc_prepared_scene *prepared;
    const rc_prepared_frame *frame;
    const rc_visibility_buffer *visibility;
    rc_rect tile;
    rc_color *colors;
    _Alignas(16) plane planes[MAX_PLANES]; /* of a range of labels */
} shader;

RC_INLINE double power_of_two(int exponent)
{
    const uint64_t bits = (uint64_t)(1023 + exponent) << 52;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* `ray` is that of the tile's corner. */
RC_INLINE plane plane_of(const rc_prepared_frame *frame, const rc_primitive *primitive, rc_vec3 ray,
                         double pixel)
{
    rc_ivec corners[3];
    rc_triangle_setup setup;
    rc_tiles_corners_at(&frame->tiles, primitive->positions, corners);
    const rc_ivec area =
        rc_ivec_cross(rc_ivec_sub(corners[1], corners[0]), rc_ivec_sub(corners[2], corners[0]));
    rc_set_up_depth(&frame->camera, rc_ivec_wide_dot(corners[0], area), &setup);
    const rc_ivec sum = rc_ivec_times(area, setup.front ? 1 : -1); /* of the edge vectors */
    const rc_direction normal = rc_direction_of(rc_ivec_times(sum, -1));
    const double unit = power_of_two(-setup.divisor_shift), x = (double)sum.x * unit,
                 y = (double)sum.y * unit, z = (double)sum.z * unit;
    const double largest = fabs(x) * (fabs(ray.x) + RC_TILE_WIDTH * pixel) +
                           fabs(y) * (fabs(ray.y) + RC_TILE_HEIGHT * pixel) + fabs(z) * ray.z;
    /* Half a unit more changes no divisor, and keeps those that are whole numbers from being in doubt. */
    return (plane){x * ray.x + y * ray.y + z * ray.z + unit / 2,
                   x * pixel,
                   -y * pixel,
                   (double)(int64_t)setup.dividend * (1 - 0x1p-50),
                   (normal.x & UINT16_MAX) | normal.y * 65536,
                   (int32_t)(((uint32_t)normal.z & UINT16_MAX) | normal.squared << 16),
                   primitive->material_instance,
                   (float)(largest * 0x1p-49)};
}

/* The depth of a half of a run's pixels, or 0 where it is in doubt. */
RC_INLINE rc_doubles depths_at(const rc_doubles p[4], rc_doubles x, double y, rc_doubles error)
{
    const rc_doubles divisor =
        rc_doubles_multiply_add(p[1], x, rc_doubles_multiply_add(p[2], y - (rc_doubles){0}, p[0]));
    const rc_doubles depth = rc_doubles_floor(p[3] / rc_doubles_floor(divisor + error));
    const rc_longs certain =
        (rc_longs)((depth + 1) * rc_doubles_floor(divisor - error) > p[3] * (1 + 0x1p-48));
    return (rc_doubles)((rc_longs)depth & certain);
}

RC_INLINE bool is_one_plane(const uint32_t planes[RC_LANES])
{
    return rc_mask_bits(rc_equal(*(const rc_ints *)planes, rc_broadcast((int32_t)planes[0]))) ==
           (1u << RC_LANES) - 1;
}

static void find_depths(const plane *planes, runs *r)
{
    for (int i = 0; i < r->count; i++) {
        rc_ints words[4];
        rc_doubles reals[2][4], depths[2];
        if (is_one_plane(r->planes[i])) {
            const plane *p = &planes[r->planes[i][0]];
            const rc_doubles zero = {0};
            words[0] = rc_broadcast(p->normal_xy);
            words[1] = rc_broadcast(p->normal_z);
            words[2] = rc_broadcast((int32_t)p->material);
            words[3] = (rc_ints)rc_broadcast_float(p->error);
            reals[0][0] = reals[1][0] = p->value - zero;
            reals[0][1] = reals[1][1] = p->across - zero;
            reals[0][2] = reals[1][2] = p->down - zero;
            reals[0][3] = reals[1][3] = p->dividend - zero;
        } else {
            rc_load_word_rows(rc_rows_of(&planes->normal_xy, sizeof *planes, r->planes[i]), words);
#pragma GCC unroll 2
            for (int half = 0; half < 2; half++) {
                rc_load_double_rows(rc_rows_of(&planes->value, sizeof *planes, r->planes[i]), half,
                                    reals[half]);
                rc_load_double_rows(rc_rows_of(&planes->down, sizeof *planes, r->planes[i]), half,
                                    reals[half] + 2);
            }
        }
#pragma GCC unroll 2
        for (int half = 0; half < 2; half++)
            depths[half] = depths_at(reals[half], rc_to_doubles(rc_lane_numbers(), half) + r->x[i], r->y[i],
                                     rc_widen_floats((rc_floats)words[3], half));
        r->normals_xy[i] = words[0];
        r->normals_z[i] = words[1];
        r->materials[i] = words[2];
        r->lanes[i] &= rc_mask_bits(rc_greater(words[2], rc_broadcast(-1)));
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
static void find_points(const rc_pinhole_camera *camera, rc_rect tile, runs *r)
{
    const int shift = camera->point_shift, aside = camera->spread - shift;
    const rc_ints left = 2 * (rc_lane_numbers() + tile.left) + 1 - camera->width,
                  top = rc_broadcast(camera->height - 2 * tile.top - 1),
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
static void find_cosines(const runs *r, rc_ivec light, rc_ints *restrict cosines)
{
    /* A light past 31 bits is far from every point, so these bits would be dropped from the difference
     * anyway. */
    const int dropped = RC_MAX(rc_ivec_bit_length(light) - 30, 0);
    const rc_ivec coarse = rc_ivec_shift_down(light, dropped),
                  fine = rc_ivec_sub(light, rc_ivec_times(coarse, 1 << dropped));
    rc_uints squares[RUNS];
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

RC_INLINE rc_ints colors_of(const rc_compiled_material *material, const runs *r, int run, int lights)
{
    const rc_lighting_coefficients *coefficients = &material->coefficients;
    rc_uints color = {0};
#pragma GCC unroll 3
    for (int channel = 0; channel < 3; channel++) {
        rc_uints irradiance = coefficients->ambient + (rc_uints){0};
        for (int light = 0; light < lights; light++)
            irradiance +=
                (rc_uints)r->cosines[light][run] * (uint32_t)coefficients->gains[light].diffuse[channel] >>
                12;
        const rc_uints value =
            (irradiance * rc_color_channel(material->base, channel) + RC_Q12_ONE / 2) >> 12;
        color |= rc_uints_min(value, (rc_uints)rc_broadcast(255)) << 8 * channel;
    }
    return (rc_ints)color;
}

static __attribute__((noinline)) void fall_back(const shader *s, int x, int y, uint32_t lanes)
{
    for (; lanes; lanes &= lanes - 1) {
        const int column = x + __builtin_ctz(lanes);
        const uint32_t triangle = s->visibility->triangles[rc_visibility_index(column, y)];
        rc_shade_pixels(s->prepared, s->frame, &s->prepared->geometry.mesh.triangles.items[triangle],
                        &(rc_shaded_pixel){s->tile.left + column, s->tile.top + y}, 1,
                        &s->colors[y * RC_TILE_WIDTH + column]);
    }
}

RC_INLINE void store_colors(const shader *s, const runs *r, int lights)
{
    const rc_compiled_material *materials = s->prepared->materials;
    for (int i = 0; i < r->count; i++) {
        uint32_t in_doubt = r->lanes[i] & rc_mask_bits(rc_equal(r->depths[i], rc_broadcast(0)));
        /* Mostly a run has one material. */
        for (uint32_t left = r->lanes[i]; left;) {
            const int32_t index = r->materials[i][__builtin_ctz(left)];
            const uint32_t lanes = left & rc_mask_bits(rc_equal(r->materials[i], rc_broadcast(index)));
            rc_store_where(&s->colors[r->y[i] * RC_TILE_WIDTH + r->x[i]], rc_mask_of(lanes),
                           colors_of(&materials[index], r, i, lights));
            in_doubt |= materials[index].coefficients.max_gain >= MAX_GAIN ? lanes : 0;
            left &= ~lanes;
        }
        if (in_doubt)
            fall_back(s, r->x[i], r->y[i], in_doubt);
    }
}

static void shade_runs(const shader *s, runs *r)
{
    const int lights = s->prepared->scene->light_count;
    find_depths(s->planes, r);
    find_points(&s->frame->camera, s->tile, r);
    for (int light = 0; light < lights; light++)
        find_cosines(r, s->frame->camera_space_lights[light], r->cosines[light]);
    if (lights == 1)
        store_colors(s, r, 1);
    else
        store_colors(s, r, lights);
    r->count = 0;
}

/* A run's values from a visibility buffer, where each four are in another column of stamps. */
RC_INLINE rc_ints run_at(const uint32_t *values, int x, int y)
{
    return rc_join_rows(
        rc_rows_of(&values[rc_visibility_index(x, y)], RC_STAMP_COLUMN_PIXELS * sizeof *values, NULL), 0, 1);
}

/* Those whose planes are there: of the labels from `first` on. */
static void shade_pixels(const shader *s, uint32_t first)
{
    const int width = s->tile.right - s->tile.left + 1, height = s->tile.bottom - s->tile.top + 1;
    runs r;
    r.count = 0;
    for (int y = 0; y < height; y++) {
        int count = r.count;
        for (int x = 0; x < width; x += RC_LANES) {
            const rc_ints planes = (rc_ints)((rc_uints)run_at(s->visibility->labels, x, y) - first);
            const rc_mask chosen = rc_greater(run_at(s->visibility->triangles, x, y), rc_broadcast(-1)) &
                                   rc_equal(planes & -MAX_PLANES, rc_broadcast(0));
            *(rc_ints *)r.planes[count] = rc_select(chosen, planes, rc_broadcast(0));
            r.x[count] = x;
            r.y[count] = y;
            count += (r.lanes[count] = rc_mask_bits(chosen)) != 0;
            if (count == RUNS) {
                r.count = count;
                shade_runs(s, &r);
                count = 0;
            }
        }
        r.count = count;
    }
    shade_runs(s, &r);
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
    const rc_ivec corner = rc_primary_ray(&frame->camera, tile.left, tile.top);
    const rc_vec3 ray = rc_vec((double)corner.x, (double)corner.y, (double)corner.z);
    const double pixel = (double)((int64_t)2 << frame->camera.spread);
    size_t flat = 0;
    for (size_t i = 0; i < visibility->visible_count;) {
        const uint32_t first = visibility->visible[i];
        const size_t earlier = flat;
        for (; i < visibility->visible_count && visibility->visible[i] - first < MAX_PLANES; i++) {
            const rc_primitive *primitive =
                &prepared->geometry.primitives[rc_visible_primitive(visibility, i)];
            const bool is_flat = rc_is_shaded_flat(prepared, primitive);
            s.planes[visibility->visible[i] - first] =
                is_flat ? plane_of(frame, primitive, ray, pixel) : (plane){.material = RC_NO_INDEX};
            flat += is_flat;
        }
        if (flat > earlier)
            shade_pixels(&s, first);
    }
    return flat == visibility->visible_count;
}
