/* Tiled saves tilesets (.tsx) and templates (.tx) as XML, even for a map in JSON. Expat reads them into the
 * tree that their JSON form has, so that one reader serves both. */
#ifndef RC_SCENE_TILED_XML_H
#define RC_SCENE_TILED_XML_H

#include "core/json/json.h"

/* Reads and checks a file in either form. `type` is one of format.h, and its name is that of the root
 * element. */
rc_status rc_tiled_read_xml_or_json(rc_arena *arena, const char *path, const rc_type *type, rc_json *out,
                                    rc_error *err);

#endif
