/* A scene's `objects`, read, transformed to world coordinates and merged into one mesh. Those with keyframes
 * are placed as in frame 0, and also become instances. */
#ifndef RC_SCENE_OBJECTS_H
#define RC_SCENE_OBJECTS_H

#include "core/scene/instances.h"
#include "core/scene/model/mif.h"

enum { RC_MAX_OBJECTS = 1 << 16 };

extern const rc_type rc_object_type;

/* Reads a checked list. `format` is for MIF files. */
rc_status rc_objects_read(rc_loader *loader, const rc_json *file, const cJSON *list, rc_mif_format format,
                          rc_mesh *out, rc_instances *instances, rc_error *err);

#endif
