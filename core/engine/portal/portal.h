/* The portal renderer. It splits a level into convex rooms (sectors), and traverses them breadth first from
 * the eye's room, narrowing a window of screen columns at each portal. Walls go into a w-buffer of one entry
 * for each column. The column renderer (columns/renderer.h) then textures them. */
#ifndef RC_ENGINE_PORTAL_PORTAL_H
#define RC_ENGINE_PORTAL_PORTAL_H

#include "core/engine/interface.h"

extern const rc_engine rc_portal_engine;

#endif
