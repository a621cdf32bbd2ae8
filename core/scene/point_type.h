/* A point as scene files write it: [x, y, z]. */
#ifndef RC_SCENE_POINT_TYPE_H
#define RC_SCENE_POINT_TYPE_H

#include "core/json/type.h"

#define RC_MAX_COORDINATE 1e12
#define RC_COORDINATE RC_NUMBER(-RC_MAX_COORDINATE, RC_MAX_COORDINATE)

extern const rc_type rc_point_type;

#endif
