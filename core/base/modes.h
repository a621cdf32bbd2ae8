/* The standard video modes: VESA DMT and CEA-861, from 640x480 to 1080p. */
#ifndef RC_BASE_MODES_H
#define RC_BASE_MODES_H

#include <stdint.h>

/* Clocks or pixels across, or lines down. -1 is what has not been seen. */
typedef struct rc_axis_timing {
    int64_t visible, front_porch, sync, back_porch, total;
    int polarity; /* the level of the pulse */
} rc_axis_timing;

typedef struct rc_video_timing {
    rc_axis_timing across, down;
} rc_video_timing;

/* In the same order; NULL ends the names. The first mode of each size is its usual one. */
extern const char *const rc_mode_names[];
extern const rc_video_timing rc_modes[];

#endif
