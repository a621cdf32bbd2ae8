/* One pixel's steps in the raycast core, beside the C model's. */
#ifndef RC_EXPORT_RAYCAST_PROBE_H
#define RC_EXPORT_RAYCAST_PROBE_H

#include "core/export/probe.h"

rc_status rc_raycast_probe(rc_arena *arena, const rc_probe_request *request, rc_pixel_probe *out,
                           rc_error *err);

#endif
