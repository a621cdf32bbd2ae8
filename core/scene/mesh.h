/* Triangles, lines and points in world coordinates. */
#ifndef RC_SCENE_MESH_H
#define RC_SCENE_MESH_H

#include "core/scene/material.h"
#include "core/scene/vector.h"

enum { RC_MAX_TRIANGLES = 1 << 23, RC_MAX_VERTICES = 1 << 24 };
enum { RC_MAX_CORNERS = 3 * RC_MAX_TRIANGLES }; /* of normals, and of texture coordinates */
#define RC_NO_INDEX UINT32_MAX
#define RC_NO_INDICES                         \
    {                                         \
        RC_NO_INDEX, RC_NO_INDEX, RC_NO_INDEX \
    }

/* v grows upward, and both repeat. */
typedef struct rc_uv {
    double u, v;
} rc_uv;

/* Either all three corners have a normal or none has, which is flat; the same for texture coordinates. */
typedef struct rc_triangle {
    uint32_t positions[3], normals[3], uvs[3];
    uint32_t material_instance;
} rc_triangle;

/* A line, or a point if both ends are one. */
typedef struct rc_stroke {
    uint32_t positions[2];
    uint32_t material_instance;
} rc_stroke;

/* A material as one object wears it. */
typedef struct rc_material_instance {
    rc_material material;
    const char *place;  /* such as "objects[2]" or "level", for messages */
    bool halved;        /* the texture has `side_shade`; a flat colour is halved already */
    bool vertex_colors; /* they replace the material's colour */
    bool cull;
    bool clamped; /* a wall: filtering stops at the texture's edges */
} rc_material_instance;

typedef struct rc_mesh {
    RC_LIST(rc_vec3) positions;
    RC_LIST(rc_color) colors; /* one a position, or none at all */
    RC_LIST(rc_vec3) normals; /* of length 1, or 0 where no direction could be found */
    RC_LIST(rc_uv) uvs;
    RC_LIST(rc_triangle) triangles; /* counter-clockwise from the front */
    RC_LIST(rc_stroke) strokes;
    RC_LIST(rc_material_instance) material_instances;
} rc_mesh;

typedef struct rc_box {
    rc_vec3 low, high;
} rc_box;

/* Of the positions that a triangle or stroke uses. All zero if there are none. */
rc_status rc_mesh_bounds(const rc_mesh *mesh, rc_box *out, rc_error *err);
/* Copies `part` to the end of `mesh`, whose memory is of `arena`. The caller keeps the sums within the
 * limits. */
rc_status rc_mesh_append(rc_arena *arena, rc_mesh *mesh, const rc_mesh *part, rc_error *err);
/* Gives white to the positions that have no colour yet. */
rc_status rc_mesh_pad_colors(rc_arena *arena, rc_mesh *mesh, rc_error *err);
/* Gives their colour back to the materials whose texture could not be read. */
void rc_mesh_drop_empty_textures(rc_mesh *mesh);
/* Adds a flat triangle with three positions of its own. */
rc_status rc_mesh_add_triangle(rc_arena *arena, rc_mesh *mesh, const rc_vec3 corners[3], uint32_t finish,
                               rc_error *err);
/* Makes equal positions one, in a mesh of nothing but rc_mesh_add_triangle(). */
rc_status rc_mesh_weld(rc_mesh *mesh, rc_error *err);
/* Both replace all normals: by none, or by the area-weighted mean of the triangles at each position. */
void rc_mesh_flatten(rc_mesh *mesh);
rc_status rc_mesh_smooth(rc_arena *arena, rc_mesh *mesh, rc_error *err);
/* Makes flat each triangle whose normals only repeat its own, as exporters write them for flat faces. */
void rc_mesh_drop_flat_normals(rc_mesh *mesh);

#endif
