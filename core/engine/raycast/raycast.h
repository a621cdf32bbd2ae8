#ifndef RC_ENGINE_RAYCAST_RAYCAST_H
#define RC_ENGINE_RAYCAST_RAYCAST_H

#include "core/engine/engine.h"

extern const rc_engine rc_raycast_engine;

#endif
