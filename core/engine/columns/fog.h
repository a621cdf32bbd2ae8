/* Depth fog for the column engines. A wall has one depth in each column, and a floor one in each row, so fog
 * is a pass over the finished strip with a weight for each. It also applies `color_bits`, which comes last.
 */
#ifndef RC_ENGINE_COLUMNS_FOG_H
#define RC_ENGINE_COLUMNS_FOG_H

#include "core/base/numbers.h"
#include "core/engine/columns/strip.h"

enum { RC_FULL_FOG = 256 };

typedef struct rc_column_fog {
    rc_color color;
    uint32_t start;     /* a Q16.16 depth */
    rc_ratio per_depth; /* turns a depth past `start` into a weight */
    int color_bits;
} rc_column_fog;

/* For a scene that has fog. */
rc_column_fog rc_column_fog_from(const rc_scene *scene);

static inline uint32_t rc_fog_weight(const rc_column_fog *fog, uint32_t depth)
{
    return depth > fog->start ? RC_MIN(rc_times_ratio(depth - fog->start, fog->per_depth), RC_FULL_FOG) : 0;
}

/* The finished colour. */
rc_color rc_fog_apply(const rc_column_fog *fog, rc_color color, uint32_t weight);

/* The background has no fog. */
static inline uint32_t rc_wall_fog_weight(const rc_column_fog *fog, const rc_column *column)
{
    return column->type ? rc_fog_weight(fog, column->depth) : 0;
}

/* `row_weights` are for the floor and the ceiling. */
void rc_fog_strip(const rc_column_fog *fog, const rc_strip *strip, const uint16_t *row_weights,
                  const rc_image *target);
RC_HAS_VARIANTS(rc_fog_strip);

#endif
