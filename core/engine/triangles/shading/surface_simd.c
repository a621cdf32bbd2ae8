/* surface.c for a patch of pixels. The shares are estimated in doubles, with a bound on their error; a pixel
 * at which the bound allows two answers goes to the reference. */
#include "core/engine/triangles/facet.h"
#include "core/engine/triangles/shading/batch_simd.h"
#include "core/engine/triangles/shading/paths.h"

typedef struct weights {
    double value[3], across[3], down[3], error;
} weights;

typedef struct shares {
    rc_ints second, third;
    uint32_t doubts;
} shares;

RC_INLINE weights weights_over(const rc_lens *lens, const rc_facet *facet, rc_rect area)
{
    const rc_ivec ray = rc_lens_ray(lens, area.left, area.top);
    const double pixel = (double)((int64_t)2 << lens->spread);
    weights w;
    double reach = 1;
    for (int i = 0; i < 3; i++) {
        w.value[i] = rc_wide_to_double(rc_ivec_wide_dot(facet->edges[i], ray));
        w.across[i] = (double)facet->edges[i].x * pixel;
        w.down[i] = (double)facet->edges[i].y * -pixel;
        reach +=
            fabs(w.value[i]) + (fabs(w.across[i]) + fabs(w.down[i])) * RC_MAX(RC_TILE_WIDTH, RC_TILE_HEIGHT);
    }
    w.error = reach * 0x1p-49;
    return w;
}

RC_INLINE shares shares_at(const weights *w, rc_ints x, rc_ints y)
{
    const rc_doubles zero = {0};
    rc_doubles found[2][2], errors[2];
    for (int half = 0; half < 2; half++) {
        const rc_doubles across = rc_to_doubles(x, half), down = rc_to_doubles(y, half);
        rc_doubles each[3];
        for (int i = 0; i < 3; i++)
            each[i] = rc_doubles_max(w->value[i] + across * w->across[i] + down * w->down[i], zero);
        const rc_doubles scale =
            (1 << RC_SHARE_BITS) / rc_doubles_max(each[0] + each[1] + each[2], 4 * w->error - zero);
        found[0][half] = each[1] * scale;
        found[1][half] = each[2] * scale;
        errors[half] = w->error * scale;
    }
    rc_ints least[2], apart = {0};
    for (int i = 0; i < 2; i++) {
        least[i] = rc_truncate_doubles(found[i][0] - errors[0], found[i][1] - errors[1]);
        apart |= rc_truncate_doubles(found[i][0] + errors[0], found[i][1] + errors[1]) - least[i];
    }
    const rc_mask doubts = rc_greater(apart, rc_each(0));
    return (shares){rc_select(doubts, rc_each(0), least[0]), rc_select(doubts, rc_each(0), least[1]),
                    rc_mask_bits(doubts)};
}

/* The low 32 bits of the reference's blend(), for changes that fit 32 bits. */
RC_INLINE rc_uints blend(const shares *at, int64_t first, int64_t to_second, int64_t to_third)
{
    const rc_ints a = rc_each((int32_t)to_second), b = rc_each((int32_t)to_third);
    const int64_t start = (int64_t)((uint64_t)first << RC_SHARE_BITS | 1u << (RC_SHARE_BITS - 1));
    const rc_ulongs even =
        (rc_ulongs)(rc_multiply_even(a, at->second) + rc_multiply_even(b, at->third)) + (uint64_t)start;
    const rc_ulongs odd = (rc_ulongs)(rc_multiply_even(a, (rc_ints)((rc_ulongs)at->second >> 32)) +
                                      rc_multiply_even(b, (rc_ints)((rc_ulongs)at->third >> 32))) +
                          (uint64_t)start;
    return (rc_uints)((even >> RC_SHARE_BITS & UINT32_MAX) |
                      (odd << (32 - RC_SHARE_BITS) & ~(uint64_t)UINT32_MAX));
}

/* For changes of any size: their top bits need no rounding. */
RC_INLINE rc_uints blend_wide(const shares *at, int64_t first, int64_t second, int64_t third)
{
    const int64_t a = second - first, b = third - first, low = (1 << RC_SHARE_BITS) - 1;
    return blend(at, first, a & low, b & low) + (rc_uints)at->second * (uint32_t)(a >> RC_SHARE_BITS) +
           (rc_uints)at->third * (uint32_t)(b >> RC_SHARE_BITS);
}

static rc_uints texture_colors(const rc_stage *stage, const rc_material_instance *finish,
                               const rc_triangle *triangle, const shares *at)
{
    const uint32_t *corners = triangle->uvs;
    if (corners[0] == RC_NO_INDEX)
        return rc_texture_color(finish, 0, 0) + (rc_uints){0};
    const rc_fixed_uv a = stage->uvs[corners[0]], b = stage->uvs[corners[1]], c = stage->uvs[corners[2]];
    const rc_uints u = blend_wide(at, a.u, b.u, c.u), v = blend_wide(at, a.v, b.v, c.v);
    const rc_material_instance own = *finish;
    rc_color colors[RC_LANES];
    for (int i = 0; i < RC_LANES; i++)
        colors[i] = rc_texture_color(&own, u[i], v[i]);
    return RC_UINTS(colors, 0);
}

static rc_uints base_colors(const rc_stage *stage, const rc_material_instance *finish,
                            const rc_triangle *triangle, const shares *at)
{
    rc_uints colors = {0};
    if (finish->material.texture)
        colors = texture_colors(stage, finish, triangle, at);
    for (int channel = 0; !finish->material.texture && channel < 3; channel++) {
        int64_t corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = rc_color_channel(stage->geometry.mesh.colors.items[triangle->positions[i]], channel);
        colors |= blend(at, corners[0], corners[1] - corners[0], corners[2] - corners[0]) << 8 * channel;
    }
    return rc_colors_cut(colors, stage->rules.base_bits);
}

static void cast_shadows(rc_batch *batch, int first)
{
    rc_spot spots[RC_PACKET];
    const rc_triangle *triangles[RC_PACKET] = {0};
    uint32_t chosen = 0;
    for (int lane = 0, i = first; lane < RC_PACKET && i < batch->count; lane++, i++) {
        const int place = batch->places[i];
        if (place == RC_TILE_PIXELS)
            continue;
        const uint32_t triangle =
            batch->canvas->triangles[rc_canvas_index(place, place >> RC_TILE_WIDTH_BITS)];
        triangles[lane] = &batch->stage->geometry.mesh.triangles.items[triangle];
        spots[lane] =
            (rc_spot){{batch->positions.axis[0][i], batch->positions.axis[1][i], batch->positions.axis[2][i]},
                      {batch->normals.axis[0][i], batch->normals.axis[1][i], batch->normals.axis[2][i]},
                      0,
                      UINT32_MAX};
        chosen |= 1u << lane;
    }
    rc_cast_shadows(batch->stage, batch->frame, spots, triangles, chosen);
    for (; chosen; chosen &= chosen - 1)
        batch->lamps[first + __builtin_ctz(chosen)] = spots[__builtin_ctz(chosen)].lamps;
}

void RC_AT_LEVEL(rc_surface_add)(rc_batch *batch, const rc_patch *patch)
{
    const rc_stage *stage = batch->stage;
    const rc_triangle *triangle = patch->triangle;
    const rc_look *look = batch->look;
    rc_ivec corners[3];
    rc_facet facet;
    rc_tiles_corners(&batch->frame->tiles, triangle, corners);
    rc_facet_from(&batch->frame->lens, corners, &facet);
    const weights w = weights_over(&batch->frame->lens, &facet, patch->area);
    const rc_normal_plane normals = rc_normal_plane_of(stage, triangle, facet.front);
    const rc_ivec first = rc_ivec_load(stage->points[triangle->positions[0]]),
                  to_second = rc_ivec_sub(rc_ivec_load(stage->points[triangle->positions[1]]), first),
                  to_third = rc_ivec_sub(rc_ivec_load(stage->points[triangle->positions[2]]), first);
    const int left = patch->area.left - batch->tile.left, top = patch->area.top - batch->tile.top;

    for (int done = 0; done < patch->count; done += RC_LANES) {
        const rc_ints pixels = *(const rc_ints *)&patch->pixels[done];
        const rc_ints x = RC_CANVAS_X(pixels), y = RC_CANVAS_Y(pixels);
        const shares at = shares_at(&w, x - left, y - top);
        const int i = batch->count;
        rc_ints any_normal = {0};
        for (int axis = 0; axis < 3; axis++) {
            RC_UINTS(batch->positions.axis[axis], i) =
                blend(&at, first.axis[axis], to_second.axis[axis], to_third.axis[axis]);
            any_normal |= RC_INTS(batch->normals.axis[axis], i) =
                (int32_t)normals.first.axis[axis] +
                (int32_t)normals.to_second.axis[axis] *
                    (at.second >> (RC_SHARE_BITS - RC_NORMAL_SHARE_BITS)) +
                (int32_t)normals.to_third.axis[axis] * (at.third >> (RC_SHARE_BITS - RC_NORMAL_SHARE_BITS));
        }
        RC_INTS(batch->places, i) = y * RC_TILE_WIDTH + x;
        RC_INTS(batch->lamps, i) = rc_each(-1);
        RC_INTS(batch->bases, i) = rc_each((int32_t)look->base);
        if (!look->one_color)
            RC_UINTS(batch->bases, i) = base_colors(stage, look->finish, triangle, &at);

        const uint32_t used = rc_first_lanes(patch->count - done);
        const uint32_t doubts = (at.doubts | rc_mask_bits(rc_equal(any_normal, rc_each(0)))) & used;
        if (doubts)
            RC_AT_LEVEL(rc_batch_refer)(batch, i, doubts);
        batch->count += RC_MIN(patch->count - done, RC_LANES);
        if (batch->count >= RC_FULL_BATCH)
            RC_AT_LEVEL(rc_surface_finish)(batch);
    }
}

void RC_AT_LEVEL(rc_surface_finish)(rc_batch *batch)
{
    const int count = batch->count;
    /* The last vector's spare lanes must be in range too. */
    for (int axis = 0; axis < 3; axis++)
        RC_INTS(batch->positions.axis[axis], count) = RC_INTS(batch->normals.axis[axis], count) = rc_each(0);
    RC_INTS(batch->bases, count) = RC_INTS(batch->lamps, count) = rc_each(0);
    for (int first = 0; batch->stage->rules.shadows && first < count; first += RC_PACKET)
        cast_shadows(batch, first);
    if (batch->stage->scene->shading)
        RC_AT_LEVEL(rc_light_batch)(batch);
    rc_batch_deliver(batch, batch->bases);
}
