/* A bench's stimulus, matched to a design's nets: what drives each bit of each input, and of each inner net
 * that the bench takes over. */
#ifndef RC_CAPTURE_STIMULUS_INPUT_MAP_H
#define RC_CAPTURE_STIMULUS_INPUT_MAP_H

#include "core/capture/signal/expression.h"
#include "core/capture/stimulus/sequencer.h"
#include "core/capture/stimulus/stimulus.h"

typedef enum rc_bit_source {
    RC_BIT_OF_DESIGN, /* a bit of an inner net that is left alone */
    RC_BIT_HELD,      /* one of the held values, which `inputs`, `changes` and resets set */
    RC_BIT_OF_CLOCK,
    RC_BIT_OF_FEED
} rc_bit_source;

typedef struct rc_driven_bit {
    rc_bit_source source;
    int index;     /* of the clock or feed */
    int place;     /* among the held bits, or in the feed's word */
    bool moves;    /* it has more than one value in a run */
    bool is_named; /* by the bench; any other is held at 0 */
} rc_driven_bit;

typedef struct rc_driven_net {
    const rc_net *net;
    rc_driven_bit *bits;
} rc_driven_net;

typedef struct rc_mapped_feed {
    const rc_feed *feed;
    rc_word_layout layout;
} rc_mapped_feed;

typedef struct rc_input_map {
    const rc_nets *all_nets;
    RC_LIST(rc_driven_net) nets;
    int held_bits; /* a multiple of 64 */
    int64_t clock_hz[RC_MAX_CLOCKS + 1];
    int clock_count;
    int sampling_clock; /* the index of `clock`, or -1 if the design makes it */
    rc_mapped_feed feeds[RC_MAX_FEEDS + 1];
    int feed_count;
    const cJSON *always_ready; /* a decoder's `ready` that is held high, as it has no stalls; may be NULL */
} rc_input_map;

/* `ready` and `stall` are the decoder's. That signal is driven if it is an input, and otherwise only watched.
 */
rc_status rc_input_map_create(rc_arena *arena, const rc_json *file, const rc_stimulus *stimulus,
                              const cJSON *ready, double stall, const rc_nets *nets, rc_input_map *out,
                              rc_error *err);
/* NULL if it is no input, and the bench drives no bit of it. */
const rc_driven_net *rc_input_map_find(const rc_input_map *map, const char *name);
/* Stores the value of a signal among the held bits. `held` may be NULL, to check it only. */
rc_status rc_input_map_set(const rc_input_map *map, const char *signal, int64_t value, uint64_t *held,
                           rc_error *err);
/* The same for a map of `file`, from signal to value. */
rc_status rc_input_map_set_all(const rc_input_map *map, const rc_json *file, const cJSON *values,
                               uint64_t *held, rc_error *err);
int64_t rc_input_map_slowest_hz(const rc_input_map *map);

#endif
