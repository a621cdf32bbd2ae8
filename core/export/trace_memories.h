/* The trace core's ROMs: the scene, also as a MIF, and the pixel offsets. */
#ifndef RC_EXPORT_TRACE_MEMORIES_H
#define RC_EXPORT_TRACE_MEMORIES_H

#include "core/engine/triangles/geometry.h"
#include "core/export/kit.h"

/* A colour as the core holds it: the top `bits` of each channel, red highest. */
uint32_t rc_trace_color(rc_color color, int bits);
/* Also gives the parameters that size them. */
rc_status rc_trace_memories_write(rc_kit *kit, const rc_geometry *geometry, rc_error *err);

#endif
