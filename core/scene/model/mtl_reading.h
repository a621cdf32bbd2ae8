/* The two readings of an MTL material. `basic` takes Kd or map_Kd, Ks and Ns, and `full` follows the format.
 */
#ifndef RC_SCENE_MODEL_MTL_READING_H
#define RC_SCENE_MODEL_MTL_READING_H

#include "core/scene/model/mtl.h"

/* Completes the entries' materials, if the reading is the full one. */
void rc_mtl_apply_reading(const rc_mtl_set *set);
/* Warns of what would show in the entries that are used, and is not drawn. */
rc_status rc_mtl_warn_of_omissions(const rc_mtl_set *set, rc_error *err);

#endif
