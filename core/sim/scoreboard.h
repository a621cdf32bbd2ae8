/* The scoreboard takes each captured frame, writes it with the mask of its unknown pixels, and compares it
 * with its golden or with the C model, and with the other simulator's. */
#ifndef RC_SIM_SCOREBOARD_H
#define RC_SIM_SCOREBOARD_H

#include "core/imageio/png/encode.h"
#include "core/render/renderer.h"
#include "core/sim/debug/pixel_cycle.h"
#include "core/sim/request.h"

/* For one thread, and frames that ascend. Starts with the members before `prepared`. */
typedef struct rc_scoreboard {
    rc_arena *arena;
    const rc_sim *sim;
    rc_unknown_rule unknown_rule;
    const int *channel_bits; /* of the red, green and blue pins */
    /* The same frame from a second run of the design with no stalls, or NULL. Called only for a frame that
     * fails against an expected picture. May be NULL. */
    const rc_image *(*without_stalls)(void *context, int frame);
    void *stall_context;
    bool prepared;
    /* The first pixel so far that fails for being unknown, which an ignored one does not. */
    rc_pixel_cycle first_unknown;
    rc_png_writer writer;
    rc_renderer renderer;
    rc_playback playback;
    int frame;             /* the one being compared */
    int shown_early;       /* the latest frame whose picture came a frame too soon; 0 for none */
    rc_renderer neighbour; /* made at the first mismatch, as `renderer` holds the expected frame */
} rc_scoreboard;

/* `second` is the same frame from Verilator if both simulators run, and otherwise NULL. */
rc_status rc_scoreboard_add(rc_scoreboard *scoreboard, int frame, const rc_captured *first,
                            const rc_captured *second, rc_error *err);
/* Records the goldens that are no frame of the script. */
rc_status rc_scoreboard_add_missing(const rc_sim *sim, rc_error *err);

#endif
