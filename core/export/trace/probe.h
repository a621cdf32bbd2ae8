/* One pixel's steps in the trace core, beside the C model's. */
#ifndef RC_EXPORT_TRACE_PROBE_H
#define RC_EXPORT_TRACE_PROBE_H

#include "core/export/probe.h"

rc_status rc_trace_probe(rc_arena *arena, const rc_probe_request *request, rc_pixel_probe *out,
                         rc_error *err);

#endif
