/* The layers of a tile, which is one SIMD vector wide and a band of rows high: floor or ceiling, then each
 * wall. A layer first computes its texel indices, and then gathers the texels. */
#ifndef RC_ENGINE_COLUMNS_LAYERS_SIMD_H
#define RC_ENGINE_COLUMNS_LAYERS_SIMD_H

#include "core/engine/columns/texels_simd.h"
#include "core/engine/columns/texturing.h"
#include "core/image/colors_simd.h"

enum { BAND = 16 };

/* The columns of a group that show one surface. */
typedef struct face {
    const rc_surface *surface;
    int top, bottom; /* the rows that any of them covers */
} face;

/* RC_LANES neighbouring columns. Past the strip's edge, the last repeats. */
typedef struct column_group {
    rc_uints first_v, v_step, u, along;
    rc_ints tops, bottoms, rays[2], face_numbers;
    face faces[RC_LANES];
    int face_count;
    int lowest_top, highest_bottom; /* between these rows there is only wall */
    int least_u, most_u;
} column_group;

typedef struct band {
    int top, rows;
    bool near; /* its floor depths are below 2^24 */
} band;

/* A vector for each row of a tile: Q0.32 texture coordinates, texel indices or colours. */
typedef rc_uints tile[BAND];

static void load_group(const rc_texture_job *job, int left, column_group *group)
{
    const rc_strip *strip = job->strip;
    int count = 0, lowest_top = 0, highest_bottom = INT32_MAX, least_u = UINT16_MAX, most_u = 0;
    for (int i = 0; i < RC_LANES; i++) {
        const int x = RC_MIN(left + i, strip->width - 1), top = strip->tops[x], bottom = strip->bottoms[x];
        const rc_column *column = &strip->columns[x];
        const rc_surface *surface = &job->surfaces->walls[column->x_face][column->type];
        if (count == 0 || group->faces[count - 1].surface != surface)
            group->faces[count++] = (face){surface, top, bottom};
        face *f = &group->faces[count - 1];
        f->top = RC_MIN(f->top, top);
        f->bottom = RC_MAX(f->bottom, bottom);
        lowest_top = RC_MAX(lowest_top, top);
        highest_bottom = RC_MIN(highest_bottom, bottom);
        least_u = RC_MIN(least_u, column->u);
        most_u = RC_MAX(most_u, column->u);
        group->face_numbers[i] = count - 1;
        group->first_v[i] = (uint32_t)rc_column_first_v(column, job->view);
        group->v_step[i] = column->step * RC_ROW_ONE;
        group->u[i] = column->u;
        group->along[i] = (uint32_t)column->along << 16;
        group->tops[i] = top;
        group->bottoms[i] = bottom;
        group->rays[0][i] = column->ray_x;
        group->rays[1][i] = column->ray_z;
    }
    group->face_count = count;
    group->lowest_top = lowest_top;
    group->highest_bottom = highest_bottom;
    group->least_u = least_u;
    group->most_u = most_u;
}

RC_INLINE rc_uints look_up(const uint32_t *table, const rc_uints *indices)
{
    return rc_look_up(table, (const uint32_t *)indices);
}

/* Bilinear filtering. Replaces the v in `coordinates` with colours; `across` has the u. */
static void filter(const rc_surface *surface, const tile across, tile coordinates, int rows, bool clamped,
                   int color_bits)
{
    rc_uints indices[BAND][4], weights[BAND][2];
    for (int y = 0; y < rows; y++) {
        const rc_texel_pairs u = rc_texel_pairs_at(across[y], surface->width, clamped),
                             v = rc_texel_pairs_at(coordinates[y], surface->height, clamped);
        const rc_uints left = u.first * surface->stride, right = u.second * surface->stride;
        indices[y][0] = left + v.first;
        indices[y][1] = right + v.first;
        indices[y][2] = left + v.second;
        indices[y][3] = right + v.second;
        weights[y][0] = u.weight;
        weights[y][1] = v.weight;
    }
    for (int y = 0; y < rows; y++) {
        rc_uints corners[4];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            corners[i] = look_up(surface->colors, &indices[y][i]);
        rc_uints color = rc_blend_bilinear(corners, weights[y][0], weights[y][1]);
        if (surface->side_shaded)
            color = color >> 1 & 0x7f7f7f;
        coordinates[y] = rc_colors_quantize(color, color_bits);
    }
}

/* eye + (depth * ray >> 8), wrapped to a cell, from products that fit 32 bits. For a depth below 2^24. */
RC_INLINE rc_uints near_floor_coordinate(uint32_t eye, uint32_t depth, rc_ints ray)
{
    return eye + (rc_uints)(ray >> 8) * depth + (((rc_uints)ray & 0xff) * depth >> 8);
}

RC_INLINE rc_uints floor_coordinate(uint32_t eye, uint32_t depth, rc_ints ray)
{
    const uint32_t near = depth % RC_Q24_ONE;
    return near_floor_coordinate(eye, near, ray) + (rc_uints)ray * ((depth - near) >> 8);
}

/* These two fill a tile with indices and return their table, or with finished pixels and return NULL. */

RC_INLINE const uint32_t *plane_layer(const rc_texture_job *job, const rc_surface *plane,
                                      const column_group *group, band rows, tile out)
{
    if (rc_surface_is_flat(plane)) {
        for (int y = 0; y < rows.rows; y++)
            out[y] = (rc_uints)rc_broadcast((int32_t)plane->texels[0]);
        return NULL;
    }
    const uint32_t eye_x = (uint32_t)job->view->eye.x << 8, eye_z = (uint32_t)job->view->eye.z << 8;
    const uint32_t *depths = job->floor_depths + rows.top;
    const uint32_t width = plane->width, height = plane->height, stride = plane->stride;
    const rc_ints ray_x = group->rays[0], ray_z = group->rays[1];
    if (plane->filtered) {
        tile across;
        for (int y = 0; y < rows.rows; y++) {
            across[y] = floor_coordinate(eye_x, depths[y], ray_x);
            out[y] = floor_coordinate(eye_z, depths[y], ray_z);
        }
        filter(plane, across, out, rows.rows, false, job->surfaces->color_bits);
        return NULL;
    }
    const uint32_t u_shift = rc_texel_shift(width), v_shift = rc_texel_shift(height);
    if (u_shift && v_shift && rows.near) {
        for (int y = 0; y < rows.rows; y++)
            out[y] = (near_floor_coordinate(eye_x, depths[y], ray_x) >> u_shift) * stride +
                     (near_floor_coordinate(eye_z, depths[y], ray_z) >> v_shift);
        return plane->texels;
    }
    for (int y = 0; y < rows.rows; y++)
        out[y] = rc_texels_at(floor_coordinate(eye_x, depths[y], ray_x), width) * stride +
                 rc_texels_at(floor_coordinate(eye_z, depths[y], ray_z), height);
    return plane->texels;
}

/* Lanes of other faces, and rows off the wall, stay within the texture too. */
RC_INLINE const uint32_t *wall_layer(const rc_texture_job *job, const rc_surface *wall,
                                     const column_group *group, band rows, tile out)
{
    const rc_uints v_step = group->v_step;
    rc_uints v = group->first_v + v_step * (uint32_t)rows.top;
    if (wall->filtered) {
        tile across;
        for (int y = 0; y < rows.rows; y++, v += v_step) {
            across[y] = group->along;
            out[y] = v;
        }
        filter(wall, across, out, rows.rows, true, job->surfaces->color_bits);
        return NULL;
    }
    const rc_uints column =
        rc_uints_min(group->u, (rc_uints)rc_broadcast((int32_t)wall->width - 1)) * wall->stride;
    const uint32_t height = wall->height, shift = rc_texel_shift(height);
    if (shift)
        for (int y = 0; y < rows.rows; y++, v += v_step)
            out[y] = column + (v >> shift);
    else
        for (int y = 0; y < rows.rows; y++, v += v_step)
            out[y] = column + rc_texels_at(v, height);
    return wall->texels;
}

_Static_assert(RC_LANES <= RC_TEXEL_PADDING, "a vector must fit the padding");

/* For a tile that one unfiltered wall fills. If the wall is magnified, a row shows a few texture columns, at
 * about the v of its first lane. One load and one shuffle for each such column then replace the gather. As v
 * is linear in the row, lanes that are near the first in the top and bottom rows are so in between. */
static bool draw_magnified_wall(const column_group *group, band rows, rc_uints *restrict pixels)
{
    enum { MIDDLE = RC_LANES / 2 };
    const rc_surface *wall = group->faces[0].surface;
    const int columns = group->most_u - group->least_u + 1;
    if (columns > RC_LANES / 2)
        return false;
    const uint32_t height = wall->height, stride = wall->stride, shift = rc_texel_shift(height);
    const rc_uints v_step = group->v_step;
    rc_uints v = group->first_v + v_step * (uint32_t)rows.top;
    const rc_ints top = (rc_ints)rc_texels_at(v, height),
                  bottom = (rc_ints)rc_texels_at(v + v_step * (uint32_t)(rows.rows - 1), height);
    const rc_ints spread = rc_max(rc_abs(top - top[0]), rc_abs(bottom - bottom[0]));
    if (rc_mask_bits(rc_greater(spread, rc_broadcast(MIDDLE - 2))))
        return false;
    const rc_ints column = (rc_ints)group->u - group->least_u;
    const uint32_t *texels = wall->texels + (uint32_t)group->least_u * stride - MIDDLE;
    uint32_t first_v = v[0];
    for (int y = 0; y < rows.rows; y++, v += v_step, first_v += v_step[0]) {
        const uint32_t first = (uint32_t)((uint64_t)first_v * height >> 32);
        rc_uints texel_rows = v >> shift;
        if (!shift)
            texel_rows = rc_texels_at(v, height);
        const rc_ints lanes = (rc_ints)(texel_rows + (MIDDLE - first));
        const uint32_t *run = texels + first;
        rc_ints found = rc_shuffle(*(const rc_ints *)run, lanes);
#pragma GCC unroll 8
        for (int i = 1; i < RC_LANES / 2; i++) {
            if (i == columns)
                break;
            run += stride;
            found =
                rc_select(rc_equal(column, rc_broadcast(i)), rc_shuffle(*(const rc_ints *)run, lanes), found);
        }
        pixels[y] = (rc_uints)found;
    }
    return true;
}

/* Draws the group's walls over finished pixels. */
static void draw_walls(const rc_texture_job *job, const column_group *group, band rows, tile pixels)
{
    for (int number = 0; number < group->face_count; number++) {
        const face *f = &group->faces[number];
        const int top = RC_MAX(f->top, rows.top), bottom = RC_MIN(f->bottom, rows.top + rows.rows);
        if (top >= bottom)
            continue;
        tile layer;
        const uint32_t *table =
            wall_layer(job, f->surface, group, (band){.top = top, .rows = bottom - top}, layer);
        const rc_ints tops = group->tops;
        const rc_ints bottoms =
            rc_select(rc_equal(group->face_numbers, rc_broadcast(number)), group->bottoms, rc_broadcast(0));
        for (int y = top; y < bottom; y++) {
            const rc_uints wall = table ? look_up(table, &layer[y - top]) : layer[y - top];
            const rc_mask shown =
                rc_greater(rc_broadcast(y + 1), tops) & rc_greater(bottoms, rc_broadcast(y));
            pixels[y - rows.top] = (rc_uints)rc_select(shown, (rc_ints)wall, (rc_ints)pixels[y - rows.top]);
        }
    }
}

#endif
