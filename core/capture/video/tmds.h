/* Makes colours, syncs and enable of the three channels of DVI or HDMI, and checks each symbol against its
 * period, as HDMI 1.4, section 5.2, lays those out. The packets in data islands are not read. */
#ifndef RC_CAPTURE_VIDEO_TMDS_H
#define RC_CAPTURE_VIDEO_TMDS_H

#include "core/capture/unknown_controls.h"
#include "core/capture/video/settings.h"
#include "core/capture/video/tmds_code.h"

typedef enum rc_tmds_period {
    RC_TMDS_SEARCHING, /* no control symbol has come */
    RC_TMDS_CONTROL,
    RC_TMDS_VIDEO_GUARD,
    RC_TMDS_VIDEO,
    RC_TMDS_LEADING_GUARD,
    RC_TMDS_ISLAND,
    RC_TMDS_TRAILING_GUARD,
} rc_tmds_period;

typedef struct rc_tmds {
    rc_decoder *decoder;
    rc_unknown_controls *unknowns; /* whose first signals are the channels */
    rc_tmds_meaning meanings[RC_TMDS_SYMBOLS];
    rc_logic symbols[RC_TMDS_CHANNELS];

    int bits_per_clock;
    int phase, symbol_end;          /* the latest bit's place among ten, and that of a symbol's last, or -1 */
    int control_runs[RC_TMDS_BITS]; /* for each place, the control symbols in a row that ended there */

    rc_tmds_period period;
    int64_t length;      /* the symbols of it so far */
    int preamble;        /* CTL3 to CTL0 in the latest control symbols */
    int preamble_length; /* for how many they have been that, up to what a preamble needs */
    unsigned syncs;      /* hsync is bit 0 */
    int sync_edges;      /* counted until start-up is over */
    bool has_video_guards;
    int disparity[RC_TMDS_CHANNELS];
    bool disparity_is_known[RC_TMDS_CHANNELS];
    int64_t islands;
    int64_t short_preamble, broken_packet; /* the first clock with each, or -1 */
} rc_tmds;

/* `widths` are those of the channels. */
rc_status rc_tmds_create(rc_arena *arena, rc_decoder *decoder, rc_unknown_controls *unknowns,
                         const int *widths, rc_tmds **out, rc_error *err);
/* Takes sample `i`, at the decoder's clock. True if it ends a symbol, which gives the colour and the
 * RC_PIN_BIT() of hsync, vsync and enable. */
bool rc_tmds_take(rc_tmds *tmds, const rc_samples *samples, size_t i, rc_color_bits *color,
                  rc_logic *controls);
/* Warns of what a sink may put up with, and adds "tmds" to the details. */
void rc_tmds_conclude(const rc_tmds *tmds, const rc_warnings *warnings, rc_decoder_report *out);

#endif
