/* Follows the syncs and enable of a design, and works out its timing. A length in clocks counts only
 * those that are ticks (tick_log.h). */
#ifndef RC_CAPTURE_VIDEO_METER_H
#define RC_CAPTURE_VIDEO_METER_H

#include "core/capture/video/histogram.h"
#include "core/capture/video/settings.h"
#include "core/capture/video/tick_log.h"

/* The first and last clock or line, counted from the picture's first. Empty if `first` > `last`. */
typedef struct rc_extent {
    int64_t first, last;
} rc_extent;

enum { RC_EARLY_VSYNC_EDGES = 16 };

typedef struct rc_meter {
    rc_tick_log *ticks; /* NULL where every clock is a tick */
    rc_edges hsync, vsync, enable;
    int hsync_pulse, vsync_pulse; /* the level of each pulse; -1 until a picture has shown it */
    int64_t line_start, line_clocks, picture_start, picture_clocks;
    int64_t previous_picture_start;
    int64_t back_porch[2];    /* clocks from the end of each pulse to the picture */
    int64_t lit_since;        /* the tick at which colour came, or -1 while it is black */
    rc_extent lit;            /* the ticks that had colour since the last picture was closed */
    rc_extent color[RC_AXES]; /* where the pins are not black */
    int frame;                /* the number of the latest picture */
    int64_t porch_pulses;     /* of hsync, from the end of vsync to that picture */

    int64_t settled;                              /* the clock from which lines and frames are recorded */
    rc_histogram histograms[RC_AXES][RC_FIGURES]; /* in clocks and lines */
    rc_edges early_vsync[RC_EARLY_VSYNC_EDGES];   /* at each edge before the pulse's level was known */
    int early_vsync_count;
    int64_t went_unknown[3]; /* the first clock at which hsync, vsync or enable did; or -1 */
    int64_t stray_line;      /* the first clock at which enable rose during vsync; or -1 */
} rc_meter;

/* All that a run has shown of a design's timing. */
typedef struct rc_measured {
    rc_video_timing timing; /* the usual value of each figure, in clocks and lines */
    int mode;               /* among rc_modes, or -1 */
    const rc_meter *meter;
    const rc_video *video; /* with the size that was found */
} rc_measured;

rc_meter rc_meter_start(rc_tick_log *ticks);
/* Takes the pins at a clock in which one has changed. Returns the RC_PIN_BIT() of each that has an edge. */
unsigned rc_meter_take_controls(rc_meter *meter, const rc_video *video, rc_logic controls, int64_t tick);
/* Notes that a picture starts at `tick`, after so many hsync pulses. Its first line is noted next. */
void rc_meter_note_picture(rc_meter *meter, const rc_video *video, int frame, int64_t pulses, int64_t tick);
void rc_meter_note_line(rc_meter *meter, const rc_video *video, bool first, int64_t tick);
/* Notes that a whole picture has come since vsync last moved, which shows the level of its pulse. */
void rc_meter_confirm_vsync(rc_meter *meter, const rc_video *video);
/* Notes that colour comes or goes at `tick`. */
void rc_meter_note_color(rc_meter *meter, const rc_video *video, bool lit, int64_t tick);
/* Ends the stretch whose colour belongs to the latest picture. */
void rc_meter_close_picture(rc_meter *meter, const rc_video *video, int64_t tick);
/* The clocks of a line, or 0 if none has been seen. */
int64_t rc_meter_line(const rc_meter *meter);
/* The level of the hsync pulse, or -1 if it cannot be told yet. */
int rc_meter_hsync_pulse(const rc_meter *meter);
/* The latest line and picture, in clocks and lines, as a monitor sees them. `video` has the size, if that is
 * known. */
rc_video_timing rc_meter_read(const rc_meter *meter, const rc_video *video);
/* In pixels and lines, as a bench and the standard modes count. */
rc_video_timing rc_meter_read_pixels(const rc_meter *meter, const rc_video *video);
/* The standard mode, or NULL, at the start of the second line. Reset may have added `held` to its `pixels`.
 */
const rc_video_timing *rc_meter_mode_by_enable(const rc_meter *meter, const rc_video *video, int pixels,
                                               int held);
/* The same at a vsync edge, supposing that it ends the pulse. */
const rc_video_timing *rc_meter_mode_by_syncs(const rc_meter *meter, const rc_video *video);
/* At the end of a run, at `tick`. */
rc_measured rc_meter_conclude(rc_meter *meter, const rc_video *video, int64_t tick);

#endif
