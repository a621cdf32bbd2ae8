/* Reads a bench's VHDL sources, checks the bench against them, and plans their copies for GHDL. */
#ifndef RC_CAPTURE_SIMULATOR_GHDL_SOURCES_H
#define RC_CAPTURE_SIMULATOR_GHDL_SOURCES_H

#include "core/capture/simulator/compiler.h"

/* Creates `build->vhdl` with its outline and top, and a link for each source. */
rc_status rc_ghdl_read_sources(rc_build *build, rc_error *err);

#endif
