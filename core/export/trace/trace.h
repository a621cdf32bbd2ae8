/* The export of the trace core, whose RTL is in hdl/trace. */
#ifndef RC_EXPORT_TRACE_TRACE_H
#define RC_EXPORT_TRACE_TRACE_H

#include "core/export/core_interface.h"

extern const rc_hdl_core rc_trace_core;

#endif
