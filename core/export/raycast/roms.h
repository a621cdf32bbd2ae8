/* The raycast core's ROMs: tables, level, doors and texture atlas. */
#ifndef RC_EXPORT_RAYCAST_ROMS_H
#define RC_EXPORT_RAYCAST_ROMS_H

#include "core/export/rom.h"

enum { RC_OPENING_BITS = 17 };

rc_status rc_raycast_roms_fit(const rc_scene *scene, rc_error *err);
/* Also sets the parameters that size them. */
rc_status rc_raycast_roms_write(rc_core_writer *writer, rc_error *err);

#endif
