/* What a bench says of how its design is driven: clocks, resets, held inputs and their changes, and feeds. */
#ifndef RC_CAPTURE_STIMULUS_STIMULUS_H
#define RC_CAPTURE_STIMULUS_STIMULUS_H

#include "core/capture/stimulus/feed.h"

enum { RC_MAX_CLOCKS = 16, RC_DEFAULT_CLOCK_HZ = 25000000 };

typedef struct rc_reset {
    const cJSON *signal;
    bool active;
    bool optional; /* it is a preset's guess, which the design may lack */
    int cycles;
} rc_reset;

typedef struct rc_stimulus {
    const cJSON *clock;  /* at which signals are read and cycles are counted */
    const cJSON *clocks; /* signal to MHz */
    const cJSON *inputs, *changes;
    RC_LIST(rc_reset) resets;
    int reset_cycles; /* of the longest */
    RC_LIST(rc_feed) feeds;
    uint64_t seed;
} rc_stimulus;

extern const rc_type rc_clocks_type, rc_resets_type, rc_changes_type, rc_values_type;

/* Reads those keys of a bench that has been checked against its type. */
rc_status rc_stimulus_read(rc_arena *arena, const rc_json *file, bool reset_is_optional,
                           rc_input_files *files, const rc_warnings *warnings, rc_stimulus *out,
                           rc_error *err);
/* How many pictures the longest feed has; -1 if there is none, or one repeats. */
int rc_stimulus_picture_count(const rc_stimulus *stimulus);

#endif
