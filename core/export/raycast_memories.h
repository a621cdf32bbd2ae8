/* The raycast core's ROMs: tables, level, materials, textures and palette. */
#ifndef RC_EXPORT_RAYCAST_MEMORIES_H
#define RC_EXPORT_RAYCAST_MEMORIES_H

#include "core/export/kit.h"

rc_status rc_raycast_memories_fit(const rc_scene *scene, rc_error *err);
/* Also gives the parameters that size them. */
rc_status rc_raycast_memories_write(rc_kit *kit, rc_error *err);

#endif
