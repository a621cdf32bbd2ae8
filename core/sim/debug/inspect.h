/* One pixel of one of our own cores, step by step beside the C model. */
#ifndef RC_SIM_DEBUG_INSPECT_H
#define RC_SIM_DEBUG_INSPECT_H

#include "core/base/progress.h"
#include "core/export/probe.h"

typedef struct rc_inspection {
    rc_pixel_probe probe;
    /* The core's values in decimal; "x" if unknown, "-" if the step never came. */
    char found[RC_MAX_PROBE_STEPS][24];
    int first_difference; /* -1 for none */
} rc_inspection;

/* Simulates that frame by itself, under Icarus. The scene must be one that its HDL core accepts. */
rc_status rc_inspect(rc_arena *arena, const rc_world *world, int frame, const int pixel[2],
                     const rc_progress *progress, rc_inspection *out, rc_error *err);

#endif
