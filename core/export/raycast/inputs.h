/* What the raycast core is given for each frame: keys or a pose, the doors' openings and the sprites. */
#ifndef RC_EXPORT_RAYCAST_INPUTS_H
#define RC_EXPORT_RAYCAST_INPUTS_H

#include "core/export/writer.h"

enum { RC_MAX_CORE_SPRITES = 32 };

/* Whether a door or a sprite moves, which takes the ports of rc_raycast_core. */
bool rc_raycast_is_animated(const rc_scene *scene);
/* The first frame goes into memory files, and the others into the bench. */
rc_status rc_raycast_inputs_write(rc_core_writer *writer, int stores, rc_error *err);

#endif
