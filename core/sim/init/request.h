/* What the user asks of init. */
#ifndef RC_SIM_INIT_REQUEST_H
#define RC_SIM_INIT_REQUEST_H

#include "core/capture/simulator/build.h"
#include "core/sim/init/notes.h"

typedef struct rc_init_request {
    const char *folder, *top;
    const char *dump;       /* in place of `paths`, and `top` may then be NULL */
    rc_strings paths;       /* sources, and include folders */
    rc_strings defines;     /* NAME or NAME=VALUE */
    rc_strings parameters;  /* NAME=VALUE */
    rc_strings stubs;       /* modules to leave empty, beside those that no source has */
    rc_simulator simulator; /* RC_BOTH_SIMULATORS: the first that takes the design */
    rc_progress progress;
    rc_warnings steps; /* is told each step as it starts */
    rc_init_notes notes;
} rc_init_request;

#endif
