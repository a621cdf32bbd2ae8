/* The trace core's ROMs: the scene, also as a MIF, and the pixel offsets. */
#ifndef RC_EXPORT_TRACE_ROMS_H
#define RC_EXPORT_TRACE_ROMS_H

#include "core/engine/triangles/geometry.h"
#include "core/export/rom.h"

/* A colour as the core holds it: the top `bits` of each channel, red highest. */
uint32_t rc_trace_color(rc_color color, int bits);
/* Also sets the parameters that size them. */
rc_status rc_trace_roms_write(rc_core_writer *writer, const rc_geometry *geometry, rc_error *err);

#endif
