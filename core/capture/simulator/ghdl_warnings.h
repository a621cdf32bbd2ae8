/* Tells of the parts of a VHDL design that a run leaves out. */
#ifndef RC_CAPTURE_SIMULATOR_GHDL_WARNINGS_H
#define RC_CAPTURE_SIMULATOR_GHDL_WARNINGS_H

#include "core/capture/simulator/compiler.h"

/* Architectures, configurations, and inputs that have no nets. For an elaborated design. */
void rc_ghdl_warn_of_design(const rc_build *build);
/* The defaults of inputs. Needs the input map. */
void rc_ghdl_warn_of_defaults(const rc_build *build);

#endif
