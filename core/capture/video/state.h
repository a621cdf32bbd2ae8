/* The state of the video decoder, which its parts share. */
#ifndef RC_CAPTURE_VIDEO_STATE_H
#define RC_CAPTURE_VIDEO_STATE_H

#include "core/capture/decoder.h"
#include "core/capture/video/full_raster.h"
#include "core/capture/video/tmds.h"

/* One tick. `controls` has the RC_PIN_BIT() of hsync, vsync, enable and ready. */
typedef struct rc_video_sample {
    rc_color_bits color;
    int64_t cycle; /* the clock of the colour */
    rc_logic controls;
} rc_video_sample;

/* Times are seconds. */
typedef struct rc_watchdog {
    int64_t edges[3]; /* of hsync, vsync and enable */
    double moved[3];  /* when each was last seen to move */
    int64_t tick;     /* the latest that was seen */
    double ticked;    /* when it was first seen */
    double ready;     /* when no picture had last been skipped */
} rc_watchdog;

typedef struct rc_video_decoder {
    rc_decoder base;
    rc_arena *arena;
    rc_decoder_setup setup;
    rc_video video; /* completed by the standard mode, once that is recognised */
    const rc_video_timing *mode;
    rc_color_decoder colors;
    rc_tmds *tmds; /* NULL without */
    rc_unknown_controls unknowns;
    int64_t tick;                /* of the next sample that counts; tick_log.h says what that is */
    int64_t disabled_clocks;     /* since `pixel_enable` was last high */
    rc_video_sample *delay_line; /* for `color_delay` */
    rc_logic controls;           /* at the latest tick */
    rc_meter meter;
    rc_watchdog watchdog;

    bool in_picture, in_line;
    bool counts;          /* the picture is a frame: `ready` was high at its first pixel */
    bool in_blanking;     /* a frame has had its last pixel, and no picture has started since */
    int64_t blanking_end; /* the tick by which one should have */
    int64_t pulses;       /* of hsync, since vsync last moved */
    int64_t line_due;     /* the tick at which the back porch ends */
    int64_t line;         /* of the picture, before `lines_per_pixel`; -1 before the first */
    int x, phase;
    int64_t most_lines; /* in a picture that was cut short */
    int64_t skipped;    /* pictures that were not ready */

    int64_t pixels; /* of the frame so far */
    rc_frame_buffer frame;
    rc_full_raster raster;
} rc_video_decoder;

#endif
