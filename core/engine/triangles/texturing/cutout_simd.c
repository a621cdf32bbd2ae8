#include "core/engine/triangles/texturing/cutout_simd.h"

#include "core/engine/triangles/visibility.h"

/* The texel along one axis, or -1 if the error allows two. Only the change from the first corner is a
 * float. The range is less than a texel, so it cannot leave one and come back. */
RC_INLINE rc_ints certain_texels(const int64_t corners[3], int count, rc_wrap wrap, rc_floats second,
                                 rc_floats third, rc_floats error)
{
    const float to_second = (float)(corners[1] - corners[0]), to_third = (float)(corners[2] - corners[0]);
    /* The rounding here and in the exact test is far below these terms. */
    const rc_floats reach = (error + 0x1p-20f) * (fabsf(to_second) + fabsf(to_third)) + 4;
    const rc_floats change = second * to_second + third * to_third;
    const rc_mask fits = rc_floats_greater(rc_broadcast_float(0x1p30f), rc_floats_abs(change)) &
                         rc_floats_greater(rc_broadcast_float(0x1p22f / (float)count), reach);
    const int64_t most = (int64_t)3 << 29,
                  first = wrap == RC_CLAMP_TO_EDGE ? RC_CLAMP(corners[0], -most, most) : corners[0];
    rc_uints ends[2];
    for (int i = 0; i < 2; i++) {
        rc_ints offset = rc_truncate(
            (rc_floats)rc_select(fits, (rc_ints)(i ? change + reach : change - reach), rc_broadcast(0)));
        /* The sum must not wrap, and is past the edge all the same. */
        if (wrap == RC_CLAMP_TO_EDGE)
            offset = rc_min(rc_max(offset, rc_broadcast((int32_t)-first)),
                            rc_broadcast((int32_t)(RC_Q24_ONE - first)));
        ends[i] = rc_nearest_texels((rc_uints)offset + (uint32_t)first, count, wrap);
    }
    return rc_select(fits & rc_equal((rc_ints)ends[0], (rc_ints)ends[1]), (rc_ints)ends[0], rc_broadcast(-1));
}

rc_hole_test RC_WITH_ISA(rc_hits_are_holes)(const rc_cutout *cutout, rc_floats second, rc_floats third,
                                            rc_floats error)
{
    const rc_holes *holes = cutout->holes;
    const int64_t *v = cutout->uvs.v, down[3] = {RC_Q24_ONE - v[0], RC_Q24_ONE - v[1], RC_Q24_ONE - v[2]};
    const rc_ints x = certain_texels(cutout->uvs.u, holes->width, holes->wrap[0], second, third, error),
                  y = certain_texels(down, holes->height, holes->wrap[1], second, third, error);
    const rc_mask certain = rc_greater(x | y, rc_broadcast(-1));
    const uint32_t found = rc_mask_bits(
        rc_holes_have(holes, (rc_uints)rc_select(certain, y * holes->width + x, rc_broadcast(0))));
    return (rc_hole_test){rc_mask_bits(certain) & found, rc_mask_bits(certain) & ~found};
}

void RC_WITH_ISA(rc_find_cutout_planes)(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                                        uint32_t triangle, rc_rect area, rc_cutout_planes *out)
{
    rc_see_cutout(prepared, frame, triangle, &out->seen);
    out->edges = rc_edge_planes_over(&frame->camera, &out->seen.setup, area);
    out->area = area;
}

rc_mask RC_WITH_ISA(rc_solid_pixels)(const rc_cutout_planes *planes, int first, rc_mask wanted)
{
    const rc_cutout *cutout = &planes->seen.cutout;
    const rc_holes *holes = cutout->holes;
    const rc_ints pixels = rc_lane_numbers() + first;
    const rc_ints x = RC_VISIBILITY_X(pixels) - (planes->area.left & (RC_TILE_WIDTH - 1)),
                  y = RC_VISIBILITY_Y(pixels) - (planes->area.top & (RC_TILE_HEIGHT - 1));
    const rc_barycentrics at = rc_barycentrics_at(&planes->edges, x, y);
    const rc_uv_lanes uvs = rc_uvs_at(&cutout->uvs, holes->wrap, &at);
    uint32_t solid =
        ~at.uncertain & ~rc_mask_bits(rc_holes_have(holes, rc_nearest_indices(uvs.u, uvs.v, holes->width,
                                                                              holes->height, holes->wrap)));
    for (uint32_t left = at.uncertain & rc_mask_bits(wanted); left; left &= left - 1) {
        const int i = __builtin_ctz(left);
        solid |= (uint32_t)!rc_pixel_is_hole(&planes->seen, planes->area.left + x[i], planes->area.top + y[i])
                 << i;
    }
    return wanted & rc_greater(rc_broadcast((int32_t)solid) & 1 << rc_lane_numbers(), rc_broadcast(0));
}
