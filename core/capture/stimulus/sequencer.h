/* Turns a feed into a word for each clock: a beat of pixels, or an idle word for a stall or for blanking. A
 * driver then has one rule, which keeps those of AXI4-Stream: it goes on to the next word at each clock,
 * unless the word has RC_WORD_WAITS and the design is not ready. */
#ifndef RC_CAPTURE_STIMULUS_SEQUENCER_H
#define RC_CAPTURE_STIMULUS_SEQUENCER_H

#include "core/capture/stimulus/feed.h"

enum { RC_WORD_WAITS = 1 }; /* its lowest bit */

/* Some bits of a signal, and their place in a word. They cross no multiple of 32 there. */
typedef struct rc_word_field {
    int signal, shift, width, place;
    bool inverted;
} rc_word_field;

typedef struct rc_word_layout {
    RC_LIST(rc_word_field) fields;
    const int *widths; /* of the feed's signals */
    int bits;          /* a multiple of 32 */
    bool has_valid;    /* otherwise the design cannot tell an idle word, so the first pixel is there as reset
                          ends */
} rc_word_layout;

typedef struct rc_sequencer_setup {
    const rc_feed *feed;
    const rc_word_layout *layout;
    int64_t reset_cycles;
    uint64_t seed;
    bool stalls; /* false sets the feed's `stall` aside */
} rc_sequencer_setup;

typedef struct rc_sequencer rc_sequencer;

rc_status rc_sequencer_create(rc_arena *arena, const rc_sequencer_setup *setup, rc_sequencer **out,
                              rc_error *err);
/* Gives the next `count` words, from that of clock 0 on. They never run out. */
rc_status rc_sequencer_next(rc_sequencer *sequencer, uint32_t *words, size_t count, rc_error *err);

#endif
