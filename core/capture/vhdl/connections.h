/* What feeds and what clocks what in a design, going by patterns in its text. It errs towards too many links,
 * and serves only guesses and hints. */
#ifndef RC_CAPTURE_VHDL_CONNECTIONS_H
#define RC_CAPTURE_VHDL_CONNECTIONS_H

#include "core/capture/vhdl/design.h"

/* Fills in the `connections` of each signal. */
rc_status rc_vhdl_connect(rc_arena *arena, const rc_vhdl_design *design, rc_error *err);
/* After that, lists the top's inputs that clock something, and the inner signals that do and have no driver.
 */
rc_status rc_vhdl_find_clocks(rc_arena *arena, const rc_vhdl_design *design, rc_strings *inputs,
                              rc_strings *undriven, rc_error *err);

#endif
