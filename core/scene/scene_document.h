/* The JSON document of a scene. A bare level or model file may be given in place of a scene file, and then
 * gets a small document that names it. */
#ifndef RC_SCENE_SCENE_DOCUMENT_H
#define RC_SCENE_SCENE_DOCUMENT_H

#include "core/json/json.h"

/* Both go by the file name's extension, and a model also by its first bytes. */
bool rc_is_level_file(const char *path);
bool rc_is_model_file(const char *path);

/* Reads a JSON file, or makes the document that shows a bare level, Tiled map or model. */
rc_status rc_scene_document(rc_arena *arena, const char *path, rc_json *out, rc_error *err);

#endif
