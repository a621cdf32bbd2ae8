/* The rasterizer. It clips triangles (Sutherland-Hodgman, with a guard band) and fills them into a Z-buffer
 * with the top-left rule: by scanlines in the scalar code, and by edge functions (Pineda) in SIMD. Lines use
 * Bresenham's algorithm. The triangle pipeline (triangles/pipeline.h) shades the result. */
#ifndef RC_ENGINE_RASTER_RASTER_H
#define RC_ENGINE_RASTER_RASTER_H

#include "core/engine/interface.h"

extern const rc_engine rc_raster_engine;

#endif
