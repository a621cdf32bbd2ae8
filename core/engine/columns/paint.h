/* All of a strip's pixels: walls, floor and ceiling, filtered or not. */
#ifndef RC_ENGINE_COLUMNS_PAINT_H
#define RC_ENGINE_COLUMNS_PAINT_H

#include "core/engine/columns/strip.h"

typedef struct rc_paint_job {
    const rc_strip *strip; /* measured */
    const rc_surfaces *surfaces;
    const rc_view *view;
    const uint32_t *floor_depths; /* NULL if floor and ceiling are flat */
    uint8_t *changes;             /* for rc_strip_draw() */
    const rc_image *target;
} rc_paint_job;

void rc_paint(const rc_paint_job *job);
RC_HAS_VARIANTS(rc_paint);

#endif
