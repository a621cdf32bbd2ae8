/* What a design's signals are for, going by their names. This picks the kind of design; the files named
 * *_pins.h each know one kind of signal. */
#ifndef RC_SIM_INIT_PINOUT_H
#define RC_SIM_INIT_PINOUT_H

#include "core/sim/init/design.h"

/* Adds to a bench how the design is driven and how its signals make a picture, with a note for each doubt.
 * Sizes and the pictures of feeds are left open, with no note. */
rc_status rc_pinout_guess(rc_arena *arena, const rc_design *design, cJSON *bench, const rc_init_notes *notes,
                          rc_error *err);

#endif
