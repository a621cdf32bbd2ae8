/* A design as init reads it from a dump: the scope that has a picture, whose variables stand for ports. */
#ifndef RC_SIM_INIT_DUMP_DESIGN_H
#define RC_SIM_INIT_DUMP_DESIGN_H

#include "core/sim/init/design.h"

/* Takes the scope that the request names, or else the outermost one with all the signals of a picture. */
rc_status rc_design_read_dump(rc_arena *arena, const rc_init_request *request, rc_design *out, rc_error *err);

#endif
