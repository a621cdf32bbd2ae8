/* Primary visibility: the nearest triangle along each pixel's ray. The result is exactly what
 * rc_triangle_intersect() on every ray and triangle would give. */
#ifndef RC_ENGINE_TRACE_NEAREST_H
#define RC_ENGINE_TRACE_NEAREST_H

#include "core/engine/triangles/prepared.h"
#include "core/engine/triangles/visibility.h"

void rc_trace_nearest(const rc_prepared_scene *prepared, const rc_prepared_frame *frame, int tile,
                      rc_visibility_buffer *visibility);
RC_HAS_VARIANTS(rc_trace_nearest);
/* The label of the triangle that one pixel of that tile shows, or RC_NO_INDEX. */
uint32_t rc_trace_pixel(const rc_prepared_scene *prepared, const rc_prepared_frame *frame, int tile, int x,
                        int y);

#endif
