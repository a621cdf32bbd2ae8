#ifndef RC_ENGINE_PORTAL_PORTAL_H
#define RC_ENGINE_PORTAL_PORTAL_H

#include "core/engine/engine.h"

extern const rc_engine rc_portal_engine;

#endif
