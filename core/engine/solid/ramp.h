/* Over a small triangle of one colour, a spot changes evenly from pixel to pixel, which spares a division
 * each. */
#ifndef RC_ENGINE_SOLID_RAMP_H
#define RC_ENGINE_SOLID_RAMP_H

#include "core/engine/solid/spots.h"
#include "core/engine/solid/stage.h"

/* The position's three numbers, then the normal's. At pixel (x, y) each is origin + x * across + y * down;
 * the sums may wrap outside the triangle. */
typedef struct rc_ramp {
    uint32_t origin[6], across[6], down[6];
} rc_ramp;

/* False if the triangle is too large, too thin or too deep for that. */
bool rc_ramp_from(const rc_stage *stage, const rc_stage_frame *frame, const rc_triangle *triangle,
                  rc_ramp *out);

/* Writes the spots of RC_LANES pixels from (x, y) on after the last spot, without counting them. */
RC_INLINE void rc_ramp_write(const rc_ramp *ramp, rc_color base, int x, int y, rc_spots *spots)
{
    const int first = spots->count;
    int32_t *const members[6] = {spots->positions.x, spots->positions.y, spots->positions.z,
                                 spots->normals.x,   spots->normals.y,   spots->normals.z};
    const rc_unsigned_lanes columns = (rc_unsigned_lanes)(RC_LANE_NUMBERS + x), none = {0};
#pragma GCC unroll 6
    for (int i = 0; i < 6; i++)
        *(rc_unsigned_lanes *)&members[i][first] =
            columns * ramp->across[i] + (ramp->origin[i] + (uint32_t)y * ramp->down[i]);
    *(rc_unsigned_lanes *)&spots->bases[first] = none + base;
    *(rc_unsigned_lanes *)&spots->lamps[first] = ~none;
}

#endif
