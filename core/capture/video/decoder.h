/* Makes frames from a design's pins, a clock at a time, as a monitor would. */
#ifndef RC_CAPTURE_VIDEO_DECODER_H
#define RC_CAPTURE_VIDEO_DECODER_H

#include "core/capture/frame.h"
#include "core/capture/video/raster.h"

typedef struct rc_decoder {
    rc_arena *arena;
    rc_video video; /* completed by the standard mode, once that is recognised */
    const rc_video_timing *mode;
    rc_unknown_rule unknown_rule;
    uint8_t levels[3][256]; /* a channel's value as 8 bits */
    rc_sample *delay_line;
    rc_meter meter;
    int64_t cycle, first_cycle;
    rc_sample previous;

    bool in_picture, in_line, counts; /* `counts`: `ready` has not disowned the picture */
    int64_t pulses;                   /* of hsync, since vsync last moved */
    int64_t line_due;                 /* the cycle at which the back porch ends */
    int64_t line;                     /* of the picture, before `lines_per_pixel`; -1 before the first */
    int x, phase;
    int64_t most_lines, skipped; /* in a picture that was cut short; pictures that were not ready */

    /* The frame so far. */
    bool finished;
    int64_t pixels;
    rc_image image;
    uint8_t *unknown;
    int64_t *line_cycles;
    rc_full_raster raster;
} rc_decoder;

/* `first_cycle` is the first after reset. */
rc_status rc_decoder_init(rc_arena *arena, const rc_bench *bench, const int *channel_bits,
                          int64_t first_cycle, rc_decoder *out, rc_error *err);
/* A number of clocks that cannot go past the last pixel of the coming frame. */
int64_t rc_decoder_safe_clocks(const rc_decoder *decoder);
/* Sets `finished` if the last of the samples ends a frame; the caller clears it. */
rc_status rc_decoder_feed(rc_decoder *decoder, const rc_sample *samples, size_t count, rc_error *err);
rc_captured rc_decoder_frame(const rc_decoder *decoder);

#endif
