/* Follows the syncs and enable of a design, and works out its timing. */
#ifndef RC_SIM_METER_H
#define RC_SIM_METER_H

#include "core/sim/bench.h"
#include "core/sim/timing.h"

typedef struct rc_meter {
    rc_wave hsync, vsync, enable;
    int hsync_pulse, vsync_pulse; /* the level of each pulse; -1 until a picture has shown it */
    int64_t line_start, line_clocks, picture_start, picture_clocks;
    int64_t back_porch[2]; /* clocks from the end of each pulse to the picture */
} rc_meter;

rc_meter rc_meter_start(void);
/* Notes that a line of a picture starts at `cycle`. */
void rc_meter_note_line(rc_meter *meter, bool first, int64_t cycle);
/* The level of the hsync pulse, or -1 if it cannot be told yet. */
int rc_meter_hsync_pulse(const rc_meter *meter);
/* In clocks and lines, as a monitor sees them. `video` has the size, if that is known. */
rc_video_timing rc_meter_read(const rc_meter *meter, const rc_video *video);
/* In pixels and lines, as a bench and the standard modes count. */
rc_video_timing rc_meter_read_pixels(const rc_meter *meter, const rc_video *video);

#endif
