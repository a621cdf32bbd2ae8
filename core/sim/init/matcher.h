/* Hands out a design's signals by their names (names.h), each only once, to the code that fills in a bench.
 */
#ifndef RC_SIM_INIT_MATCHER_H
#define RC_SIM_INIT_MATCHER_H

#include "core/capture/signal/net.h"
#include "core/sim/init/names.h"
#include "core/sim/init/notes.h"

typedef enum rc_port_direction { RC_OUTPUT, RC_INPUT } rc_port_direction;

typedef struct rc_candidate {
    const rc_net *net;
    rc_name name;
    int taken; /* 0, or the matcher's `depth` at the time */
} rc_candidate;

typedef struct rc_matcher {
    RC_LIST(rc_candidate) signals;
    char prefix[2 * RC_NAME_SIZE]; /* the words of the signal in focus */
    int depth;                     /* 1, and more within rc_matcher_fits() */
    cJSON *bench;
    const rc_init_notes *notes;
} rc_matcher;

/* Writes a part of the bench. False if the design has no such part. */
typedef bool rc_recogniser(rc_matcher *m);

/* Every net that is not an input of the top module counts as an output. Arrays are left out. */
rc_status rc_matcher_create(rc_arena *arena, const rc_nets *nets, cJSON *bench, const rc_init_notes *notes,
                            rc_matcher *out, rc_error *err);
/* What the recogniser would return, and whether it would leave nothing open. Neither changes anything. */
bool rc_matcher_fits(rc_matcher *m, rc_recogniser *recognise);
bool rc_matcher_fits_fully(rc_matcher *m, rc_recogniser *recognise);
/* From now on stems lack the words of `net`, so that beside cam_valid, cam_data is "data". NULL ends that. */
void rc_matcher_focus(rc_matcher *m, const rc_net *net);

static inline bool rc_candidate_is_free(const rc_candidate *signal, rc_port_direction direction)
{
    return !signal->taken && signal->net->input == (direction == RC_INPUT);
}

const rc_net *rc_take(rc_matcher *m, rc_candidate *signal);
/* These give NULL if no free signal matches. This one takes the earliest of `stems`. */
const rc_net *rc_take_stem(rc_matcher *m, rc_port_direction direction, int max_width, const char *stems);
/* One bit, with the earliest of `words` among its own. */
const rc_net *rc_take_word(rc_matcher *m, rc_port_direction direction, const char *words);
/* One bit, whose stem holds `part`. */
const rc_net *rc_take_part(rc_matcher *m, rc_port_direction direction, const char *part);

/* Names a net, if there is one, and says whether there is. */
bool rc_add_signal(cJSON *object, const char *key, const rc_net *net);
/* The same for its lowest bit, inverted if its name says that it is active low. */
bool rc_add_control(cJSON *object, const char *key, const rc_net *net);
bool rc_add_inverted(cJSON *object, const char *key, const rc_net *net);
/* `low` counts from the least significant bit. */
cJSON *rc_create_slice(const rc_net *net, int low, int width);
/* Writes RC_OPEN_VALUE, and asks which port is `what`. */
void rc_leave_open(const rc_matcher *m, cJSON *object, const char *key, const char *what);

#endif
