#include "core/scene/point_type.h"

const rc_type rc_point_type = {RC_KIND_LIST, .min = 3, .max = 3, .item = RC_COORDINATE};
