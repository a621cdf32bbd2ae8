/* A bench's `feeds`: pictures that are sent into a design, as an AXI4-Stream or as a camera's raster. */
#ifndef RC_CAPTURE_STIMULUS_FEED_H
#define RC_CAPTURE_STIMULUS_FEED_H

#include "core/capture/signal/signal.h"
#include "core/capture/stimulus/pictures.h"

enum { RC_MAX_FEEDS = 8 };

/* The places of the signals that a feed drives. Gray takes red's. The colours of a beat's further pixels
 * follow. */
typedef enum rc_feed_signal {
    RC_FEED_VALID = 3,
    RC_FEED_FIRST,
    RC_FEED_LAST,
    RC_FEED_HSYNC,
    RC_FEED_VSYNC,
    RC_FEED_SIGNALS
} rc_feed_signal;

typedef struct rc_feed {
    rc_signals signals;
    const cJSON *ready; /* may be NULL */
    /* With no pictures it drives only `valid`, for ever. That is how a stream's `ready` is made. */
    rc_pictures pictures;
    bool gray, repeat;
    const char *bayer; /* the colours of the top left 2x2 pixels, such as "rggb"; may be NULL */
    int pixels_per_beat;
    int blanking[2]; /* clocks and lines */
    int delay;
    double stall;
} rc_feed;

extern const rc_type rc_feed_type;

rc_status rc_feed_read(rc_arena *arena, const rc_json *file, const cJSON *object, rc_input_files *files,
                       const rc_warnings *warnings, rc_feed *out, rc_error *err);
/* A feed that holds `ready` low in a share of the clocks. */
rc_status rc_feed_of_backpressure(rc_arena *arena, const cJSON *ready, double stall, rc_feed *out,
                                  rc_error *err);

#endif
