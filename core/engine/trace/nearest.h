/* The nearest triangle along each ray: exactly what rc_facet_hit() on every pair would give. */
#ifndef RC_ENGINE_TRACE_NEAREST_H
#define RC_ENGINE_TRACE_NEAREST_H

#include "core/engine/triangles/canvas.h"
#include "core/engine/triangles/stage.h"

void rc_trace_nearest(const rc_stage *stage, const rc_stage_frame *frame, int tile, rc_canvas *canvas);
RC_HAS_VARIANTS(rc_trace_nearest);
/* The entry that one pixel of that tile shows, or RC_NO_INDEX. */
uint32_t rc_trace_pixel(const rc_stage *stage, const rc_stage_frame *frame, int tile, int x, int y);

#endif
