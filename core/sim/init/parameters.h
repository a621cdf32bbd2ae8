/* The macros and parameters that the user gives, and the size that a design's parameters state. */
#ifndef RC_SIM_INIT_PARAMETERS_H
#define RC_SIM_INIT_PARAMETERS_H

#include "core/sim/init/design.h"
#include "core/sim/init/names.h"

typedef struct rc_stated_size {
    int size[2]; /* 0 if none is stated */
    char names[2][RC_NAME_SIZE];
} rc_stated_size;

/* Each makes a bench's object of NAME=VALUE texts. A parameter that is no number is text. */
rc_status rc_read_defines(rc_arena *arena, const rc_strings *given, cJSON **out, rc_error *err);
rc_status rc_read_parameters(rc_arena *arena, const rc_strings *given, cJSON **out, rc_error *err);
/* From a pair of the top module's, such as IMG_WIDTH and IMG_HEIGHT, that are plain numbers. */
rc_stated_size rc_size_from_parameters(const rc_design *design);

#endif
