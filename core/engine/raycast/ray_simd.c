/* Planar rays and their DDA in SIMD, one ray in each lane. The names are those of ray.c. A sign is 0, or -1
 * for negative. */
#include "core/engine/raycast/ray.h"
#include "core/fixed/fixed_simd.h"

typedef struct rays {
    rc_ints direction[2];
    rc_uints spacing[2];
} rays;

typedef struct hits {
    rc_uints length;
    rc_ints type, x_face, crossed; /* `crossed` counts the lines of the other axis */
    rc_ints door_u;
} hits;

RC_INLINE rc_ints with_sign(rc_ints value, rc_ints sign)
{
    return (value ^ sign) - sign;
}

RC_INLINE rc_uints magnitude_of(rc_ints value)
{
    return (rc_uints)with_sign(value, value >> 31);
}

RC_INLINE rc_mask is_above(rc_uints a, rc_uints b)
{
    return rc_greater((rc_ints)(a ^ 1u << 31), (rc_ints)(b ^ 1u << 31));
}

RC_INLINE rays planar_rays(const rc_caster *caster, const rc_camera_plane *plane, rc_ints columns)
{
    const rc_ints position = (2 * columns + 1 - caster->scene->width) * (int32_t)caster->half_column;
    rays r;
    for (int i = 0; i < 2; i++) {
        const rc_uints aside =
            rc_simd_scale(magnitude_of(position), rc_broadcast_uint(plane->across[i].magnitude), 30);
        r.direction[i] = (int32_t)rc_signed_value(plane->ahead[i]) +
                         with_sign((rc_ints)aside, position >> 31 ^ -(int32_t)plane->across[i].negative);
        r.spacing[i] = rc_simd_reciprocal(magnitude_of(r.direction[i]), 24 + 16);
    }
    return r;
}

RC_INLINE rc_ints behind_of(int64_t eye, rc_ints direction)
{
    const rc_ints sign = direction >> 31;
    return (sign & RC_Q24_ONE) + with_sign(rc_broadcast((int32_t)(eye & (RC_Q24_ONE - 1))), sign);
}

/* Neighbouring rays are mostly in one cell. */
RC_INLINE rc_ints cells_at(const uint8_t *cells, rc_ints indices)
{
    if (rc_mask_bits(rc_equal(indices, rc_broadcast(indices[0]))) == (1u << RC_LANES) - 1)
        return rc_broadcast(cells[indices[0]]);
    rc_ints types = {0};
#pragma GCC unroll 16
    for (int i = 0; i < RC_LANES; i++)
        types[i] = cells[indices[i]];
    return types;
}

/* How far along the face a hit is, in Q0.16 and in the ray's own heading. */
RC_INLINE rc_ints within_cell(const rc_view *view, const rays *r, const hits *h)
{
    const rc_mask x_face = rc_greater(rc_broadcast(0), h->x_face);
    const rc_ints behind =
        rc_select(x_face, behind_of(view->eye.z, r->direction[1]), behind_of(view->eye.x, r->direction[0]));
    const rc_uints gone =
        rc_simd_scale(h->length, magnitude_of(rc_select(x_face, r->direction[1], r->direction[0])), 24);
    /* The terms may wrap, but their sum is about a cell at most. */
    return (rc_ints)((rc_uints)(behind >> 8) + gone - ((rc_uints)h->crossed << 16));
}

RC_INLINE rc_ints along_face(rc_ints within, rc_mask mirrored)
{
    const rc_ints along = rc_select(mirrored, (rc_ints)(RC_Q16_ONE - (rc_uints)within), within);
    return rc_min(rc_max(along, rc_broadcast(0)), rc_broadcast(RC_Q16_ONE - 1));
}

RC_INLINE rc_ints wall_u(const rc_view *view, const rays *r, const hits *h)
{
    const rc_mask mirrored = rc_equal((r->direction[0] ^ r->direction[1]) >> 31, h->x_face);
    return rc_select(rc_equal(h->type, rc_broadcast(0)), rc_broadcast(0),
                     along_face(within_cell(view, r, h), mirrored));
}

/* The DDA's state on both axes. */
typedef struct dda_state {
    rc_ints cell[2], crossed[2];
    rc_uints next[2];
    rc_uints entered;
    rc_ints ended;
} dda_state;

/* Ends the rays that meet a door's sheet in the cells that they are in. */
RC_INLINE void meet_doors(const rc_level *level, const rc_view *view, const rays *r, dda_state *s, hits *h)
{
    const rc_ints none = {0}, indices = s->cell[1] * level->grid.width + s->cell[0];
    const bool in_one_cell =
        rc_mask_bits(rc_equal(indices, rc_broadcast(indices[0]))) == (1u << RC_LANES) - 1;
    if (in_one_cell && !level->door_numbers[indices[0]])
        return;
    int32_t numbers[RC_LANES], any = 0;
    for (int i = 0; i < RC_LANES; i++)
        any |= numbers[i] = level->door_numbers[indices[i]];
    if (!any)
        return;
    hits sheet = {.type = *(const rc_ints *)numbers + (RC_FIRST_DOOR_TYPE - 1)};
    rc_ints openings = rc_broadcast(RC_Q16_ONE);
    for (int i = 0; i < RC_LANES; i++)
        if (numbers[i]) {
            sheet.x_face[i] = -level->doors.items[numbers[i] - 1].x_face;
            openings[i] = (int32_t)view->openings[numbers[i] - 1];
        }
    const rc_mask x_face = rc_greater(none, sheet.x_face);
    const rc_uints line = (rc_uints)rc_select(x_face, (rc_ints)s->next[0], (rc_ints)s->next[1]),
                   side = (rc_uints)rc_select(x_face, (rc_ints)s->next[1], (rc_ints)s->next[0]),
                   half = (rc_uints)rc_select(x_face, (rc_ints)r->spacing[0], (rc_ints)r->spacing[1]) >> 1;
    sheet.length = line - half;
    sheet.crossed = rc_select(x_face, s->crossed[1], s->crossed[0]);
    const rc_mask backwards = rc_greater(none, rc_select(x_face, r->direction[1], r->direction[0]));
    const rc_ints along = along_face(within_cell(view, r, &sheet), backwards) - openings;
    const rc_mask out_of_reach = is_above(half, line) | is_above(s->entered, sheet.length) |
                                 is_above(rc_broadcast_uint(view->near), sheet.length) |
                                 is_above(sheet.length, rc_uints_min(side, rc_broadcast_uint(view->far)));
    const rc_mask met = rc_equal(rc_select(out_of_reach, ~none, s->ended | along >> 31), none);
    h->length = (rc_uints)rc_select(met, (rc_ints)sheet.length, (rc_ints)h->length);
    h->type = rc_select(met, sheet.type, h->type);
    h->x_face = rc_select(met, sheet.x_face, h->x_face);
    h->door_u = rc_select(met, along, h->door_u);
    s->ended = rc_select(met, ~none, s->ended);
}

/* A ray that has ended keeps stepping, wrapped into the grid, until all have. `next` saturates instead of
 * having 33 bits: a planar ray leaves any level, or passes a wrapped one's `far`, before 2^31. */
RC_INLINE hits dda(const rc_level *level, const rc_view *view, const rays *r, bool with_doors)
{
    const int64_t eye[2] = {view->eye.x, view->eye.z};
    const int32_t counts[2] = {level->grid.width, level->grid.depth};
    const rc_uints near = rc_broadcast_uint(view->near), far = rc_broadcast_uint(view->far);
    const rc_ints none = {0}, all = ~none, edge_ends = level->wrap ? rc_broadcast(0) : rc_broadcast(-1);
    dda_state s = {0};
    for (int i = 0; i < 2; i++) {
        s.cell[i] = rc_broadcast((int32_t)(eye[i] >> 24));
        s.next[i] =
            rc_simd_scale((rc_uints)(RC_Q24_ONE - behind_of(eye[i], r->direction[i])), r->spacing[i], 24);
    }
    hits h = {0};
    for (;;) {
        if (with_doors)
            meet_doors(level, view, r, &s, &h);
        const rc_mask active = rc_equal(s.ended, none);
        if (!rc_mask_bits(active))
            return h;
        const rc_uints length = rc_uints_min(s.next[0], s.next[1]);
        const rc_ints x_face = rc_select(rc_equal((rc_ints)length, (rc_ints)s.next[0]), all, none);
        rc_ints outside = none;
#pragma GCC unroll 2
        for (int i = 0; i < 2; i++) {
            const rc_ints crosses = x_face ^ -i;
            s.next[i] += rc_uints_min(r->spacing[i], ~s.next[i]) & (rc_uints)crosses;
            s.crossed[i] -= crosses;
            s.cell[i] += (r->direction[i] >> 31 | 1) & crosses;
            const rc_ints under = s.cell[i] >> 31, over = (counts[i] - 1 - s.cell[i]) >> 31;
            s.cell[i] += (under & counts[i]) - (over & counts[i]);
            outside |= under | over;
        }
        const rc_ints missed = rc_select(is_above(length, far), all, outside & edge_ends);
        const rc_ints cells = cells_at(level->grid.cells, s.cell[1] * counts[0] + s.cell[0]);
        const rc_ints type = rc_select(is_above(near, length), none, cells) & ~missed;
        h.length = (rc_uints)rc_select(active, (rc_ints)rc_uints_min(length, far), (rc_ints)h.length);
        h.type = rc_select(active, type, h.type);
        h.x_face = rc_select(active, x_face & ~missed, h.x_face);
        h.crossed = rc_select(active, (s.crossed[1] & x_face) | (s.crossed[0] & ~x_face), h.crossed);
        s.entered = length;
        s.ended |= type | missed;
    }
}

void RC_WITH_ISA(rc_cast_planar)(const rc_caster *caster, const rc_surfaces *surfaces, const rc_view *view,
                                 const rc_camera_plane *plane, rc_strip *strip)
{
    rays all_rays[RC_STRIP_COLUMNS / RC_LANES];
    const int width = strip->width;
    for (int x = 0; x < width; x += RC_LANES)
        all_rays[x / RC_LANES] =
            planar_rays(caster, plane, strip->left + rc_min(x + rc_lane_numbers(), rc_broadcast(width - 1)));
    for (int x = 0; x < width; x += RC_LANES) {
        const rays *r = &all_rays[x / RC_LANES];
        const rc_level *level = caster->scene->level;
        const hits h = level->door_numbers ? dda(level, view, r, true) : dda(level, view, r, false);
        const rc_ints along =
            rc_select(rc_greater(rc_broadcast(RC_FIRST_DOOR_TYPE), h.type), wall_u(view, r, &h), h.door_u);
        const rc_uints steps =
            rc_simd_scale(h.length, rc_broadcast_uint(view->row_scale.mantissa), view->row_scale.shift);
        for (int i = 0; i < RC_LANES; i++)
            strip->columns[x + i] =
                (rc_column){steps[i],
                            (uint16_t)((uint32_t)along[i] * surfaces->walls[0][h.type[i]].width >> 16),
                            (uint16_t)h.type[i],
                            h.x_face[i] != 0,
                            (uint16_t)along[i],
                            r->direction[0][i],
                            r->direction[1][i],
                            h.length[i]};
    }
}
