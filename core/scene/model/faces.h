/* Builds a mesh from the faces of an STL or PLY file: polygons, each perhaps with a colour of its own. */
#ifndef RC_SCENE_MODEL_FACES_H
#define RC_SCENE_MODEL_FACES_H

#include "core/scene/mesh.h"
#include "core/scene/model/window.h"

enum { RC_MAX_FACE_CORNERS = 1 << 20 };

/* The triangles of one polygon of more than three corners, while they are a fan round its first. */
typedef struct rc_fan {
    uint32_t first, count;
} rc_fan;

/* Starts as {arena, scratch, warnings}, and then `window` is opened. */
typedef struct rc_faces {
    rc_arena *arena, *scratch; /* the first has the mesh */
    const rc_warnings *warnings;
    rc_window window;
    rc_mesh mesh;
    RC_LIST(uint32_t) corners; /* the positions of the face being read */
    RC_LIST(rc_fan) fans;
    uint32_t *by_color; /* a hash table of material instances: index + 1 */
    size_t short_faces;
    bool colors_rounded;
} rc_faces;

/* Fails if the file has more than `limit` of `what`. */
RC_INLINE rc_status rc_faces_check_limit(rc_faces *faces, uint64_t count, int limit, const char *what)
{
    return count <= (uint64_t)limit
               ? RC_OK
               : rc_bad_window(&faces->window, "the file is past the limit of %d %s", limit, what);
}

/* The material instance of that colour, which is added if it is new. */
rc_status rc_faces_color(rc_faces *faces, rc_color color, uint32_t *instance);
/* Adds `corners` as a face, with no normals. Its texture coordinates follow one another from `first_uv`,
 * unless that is RC_NO_INDEX. The positions need not have been read yet. */
rc_status rc_faces_add(rc_faces *faces, uint32_t first_uv, uint32_t instance);
/* Triangulates the concave faces, drops what is not finite, and warns of what was left out. */
rc_status rc_faces_finish(rc_faces *faces);

#endif
