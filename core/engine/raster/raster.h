#ifndef RC_ENGINE_RASTER_RASTER_H
#define RC_ENGINE_RASTER_RASTER_H

#include "core/engine/engine.h"

extern const rc_engine rc_raster_engine;

#endif
