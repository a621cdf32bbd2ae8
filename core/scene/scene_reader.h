/* Reads a scene from its document. */
#ifndef RC_SCENE_SCENE_READER_H
#define RC_SCENE_SCENE_READER_H

#include "core/scene/overrides.h"
#include "core/scene/scene.h"

/* Checks the document, and reads it and every file that it names. */
rc_status rc_scene_from_json(rc_arena *arena, const rc_json *file, const rc_scene_overrides *overrides,
                             rc_scene *out, rc_error *err);
/* rc_scene_document(), then rc_scene_from_json(). */
rc_status rc_scene_load(rc_arena *arena, const char *path, const rc_scene_overrides *overrides, rc_scene *out,
                        rc_error *err);

#endif
