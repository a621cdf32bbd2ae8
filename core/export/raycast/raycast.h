/* The export of the raycast core, whose RTL is in hdl/raycast. */
#ifndef RC_EXPORT_RAYCAST_RAYCAST_H
#define RC_EXPORT_RAYCAST_RAYCAST_H

#include "core/export/core_interface.h"

extern const rc_hdl_core rc_raycast_core;

#endif
