/* The ray tracer, and the model of the HDL trace core. It casts one ray for each pixel and finds the nearest
 * triangle with an exact, watertight test by homogeneous edge functions. The triangle pipeline
 * (triangles/pipeline.h) then shades the hits, with Whitted-style shadow and mirror rays through a BVH. */
#ifndef RC_ENGINE_TRACE_TRACE_H
#define RC_ENGINE_TRACE_TRACE_H

#include "core/engine/interface.h"

extern const rc_engine rc_trace_engine;

#endif
