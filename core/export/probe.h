/* The C model's intermediate values for one pixel, and where to find each in the HDL core. */
#ifndef RC_EXPORT_PROBE_H
#define RC_EXPORT_PROBE_H

#include "core/engine/engine.h"

enum { RC_MAX_PROBE_STEPS = 32 };

typedef struct rc_probe_step {
    char name[48];
    /* Verilog, with the core as `dut`: the value is read on the `occurrence`-th clock, from 0, at which
     * `when` holds. */
    char when[96], value[64];
    int occurrence;
    int64_t expected;
} rc_probe_step;

/* In the order in which they are computed. */
typedef struct rc_pixel_probe {
    int count;
    rc_probe_step steps[RC_MAX_PROBE_STEPS];
} rc_pixel_probe;

typedef struct rc_probe_request {
    const rc_world *world;
    rc_frame_state state;
    int x, y;
    rc_color color; /* what the C model gives the pixel */
} rc_probe_request;

/* Sets `when` and `occurrence` for the steps that are added next. */
void rc_probe_when(rc_pixel_probe *probe, int occurrence, const char *format, ...) RC_PRINTF(3);
void rc_probe_add(rc_pixel_probe *probe, const char *name, const char *value, int64_t expected);

#endif
