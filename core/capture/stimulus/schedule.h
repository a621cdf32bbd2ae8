/* The held values of a run as time passes: `inputs`, then resets and `changes`. */
#ifndef RC_CAPTURE_STIMULUS_SCHEDULE_H
#define RC_CAPTURE_STIMULUS_SCHEDULE_H

#include "core/capture/stimulus/input_map.h"

typedef struct rc_schedule {
    const rc_input_map *map;
    const rc_json *file;
    const rc_stimulus *stimulus;
    uint64_t *held;
    const cJSON *by_frame, *by_cycle; /* the next change of each kind, or NULL */
    int64_t cycle;                    /* that `held` is for; -1 before reset */
} rc_schedule;

/* With the values from before reset. */
rc_status rc_schedule_start(rc_arena *arena, const rc_input_map *map, const rc_json *file,
                            const rc_stimulus *stimulus, rc_schedule *out, rc_error *err);
/* `cycle` is no later than rc_schedule_next_cycle(), and `frame` is the one that is to come. */
rc_status rc_schedule_advance(rc_schedule *schedule, int frame, int64_t cycle, rc_error *err);
/* The next clock for which a value changes by cycle, or INT64_MAX. */
int64_t rc_schedule_next_cycle(const rc_schedule *schedule);

#endif
