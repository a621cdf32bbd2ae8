/* The PLY reader's fast path: faces that are three indices and nothing else, as exporters write them. */
#ifndef RC_SCENE_MODEL_PLY_FAST_H
#define RC_SCENE_MODEL_PLY_FAST_H

#include "core/scene/mesh.h"
#include "core/scene/model/ply_header.h"

/* Reads up to `most` records of a face element, and returns how many. They get no normals or texture
 * coordinates. It stops before anything unusual or wrong, and so leaves every message to the full reader. */
size_t rc_ply_read_fast(rc_window *window, rc_ply_format format, const rc_ply_element *element,
                        uint64_t vertices, uint32_t material_instance, rc_triangle *out, size_t most);

#endif
