/* GHDL 2 compiles `case?`, but runs it as a plain `case`, in which '-' matches nothing. */
#ifndef RC_CAPTURE_VHDL_MATCHING_CASE_H
#define RC_CAPTURE_VHDL_MATCHING_CASE_H

#include "core/capture/vhdl/outline.h"

/* Edits each into an `if` statement whose conditions use the operator ?=. */
rc_status rc_vhdl_rewrite_matching_cases(rc_arena *arena, const rc_vhdl_outline *outline, rc_error *err);

#endif
