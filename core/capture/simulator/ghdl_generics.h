/* A bench's `parameters` as the values of a VHDL entity's generics. */
#ifndef RC_CAPTURE_SIMULATOR_GHDL_GENERICS_H
#define RC_CAPTURE_SIMULATOR_GHDL_GENERICS_H

#include "core/capture/simulator/compiler.h"

/* Each parameter must be a generic, and each generic must get a value. */
rc_status rc_ghdl_check_generics(const rc_build *build, rc_error *err);
/* Declares a constant for each generic, by its name. Each takes two lines, from line 5 of the harness on. */
rc_status rc_ghdl_write_generics(FILE *file, const rc_build *build, rc_error *err);
/* If the first of GHDL's `errors` is about one of those constants, appends its name. */
void rc_ghdl_name_bad_generic(const rc_build *build, const char *errors, rc_error *err);
/* Whether it is a vector of one of the standard types, with no range. */
bool rc_ghdl_is_unconstrained(const rc_vhdl_interface *item);

#endif
