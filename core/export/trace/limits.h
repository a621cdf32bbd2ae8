/* What the trace core can draw: flat colours and flat normals under one light. */
#ifndef RC_EXPORT_TRACE_LIMITS_H
#define RC_EXPORT_TRACE_LIMITS_H

#include "core/scene/scene.h"

/* The values of the core's lighting inputs, in Q.12. All are 0 without shading. */
typedef struct rc_trace_lighting {
    int64_t ambient, gains[3];
} rc_trace_lighting;

rc_trace_lighting rc_trace_lighting_of(const rc_scene *scene, const rc_material *material);
rc_status rc_trace_core_accepts(const rc_scene *scene, rc_error *err);

#endif
