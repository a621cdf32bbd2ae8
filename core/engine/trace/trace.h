#ifndef RC_ENGINE_TRACE_TRACE_H
#define RC_ENGINE_TRACE_TRACE_H

#include "core/engine/engine.h"

extern const rc_engine rc_trace_engine;

#endif
