/* An indexed mesh of triangles, lines and points, in world coordinates. */
#ifndef RC_SCENE_MESH_H
#define RC_SCENE_MESH_H

#include "core/scene/material.h"
#include "core/scene/vector.h"

enum { RC_MAX_TRIANGLES = 1 << 23, RC_MAX_VERTICES = 1 << 24 };
enum { RC_MAX_CORNERS = 3 * RC_MAX_TRIANGLES }; /* the limit on normals, and on texture coordinates */
#define RC_NO_INDEX UINT32_MAX
#define RC_NO_INDICES                         \
    {                                         \
        RC_NO_INDEX, RC_NO_INDEX, RC_NO_INDEX \
    }

/* Texture coordinates. v grows upward. */
typedef struct rc_uv {
    double u, v;
} rc_uv;

/* Either all three corners have a normal or none has, which means flat shading; the same for texture
 * coordinates. */
typedef struct rc_triangle {
    uint32_t positions[3], normals[3], uvs[3];
    uint32_t material_instance;
} rc_triangle;

/* A line segment, or a point if both ends are the same vertex. */
typedef struct rc_mesh_line {
    uint32_t positions[2];
    uint32_t material_instance;
} rc_mesh_line;

/* A material, with the settings of one use of it by an object or a wall. */
typedef struct rc_material_instance {
    rc_material material;
    const char *place;  /* such as "objects[2]" or "level", for messages */
    bool side_shaded;   /* `side_shade` halves each texel; a flat colour is darkened at load */
    bool vertex_colors; /* they replace the material's colour unless it is `tinted`, and multiply a texture */
    bool cull;          /* back faces */
    bool clamped;       /* clamp to edge when filtering, as on walls, whatever the wrap modes */
} rc_material_instance;

typedef struct rc_mesh {
    RC_LIST(rc_vec3) positions;
    RC_LIST(rc_color) colors; /* vertex colours: one for each position, or none at all */
    RC_LIST(rc_vec3) normals; /* of length 1, or 0 where no direction could be found */
    RC_LIST(rc_uv) uvs;
    RC_LIST(rc_triangle) triangles; /* counter-clockwise from the front */
    RC_LIST(rc_mesh_line) lines;
    RC_LIST(rc_material_instance) material_instances;
} rc_mesh;

/* An axis-aligned bounding box (AABB). */
typedef struct rc_box {
    rc_vec3 low, high;
} rc_box;

/* The cross product of two sides: it points to the front, and is as long as twice the area. */
static inline rc_vec3 rc_triangle_cross(const rc_mesh *mesh, const rc_triangle *triangle)
{
    const rc_vec3 *points = mesh->positions.items;
    const uint32_t *at = triangle->positions;
    return rc_vec_cross(rc_vec_sub(points[at[1]], points[at[0]]), rc_vec_sub(points[at[2]], points[at[0]]));
}

void rc_box_include(rc_box *box, rc_vec3 point);
/* The bounds of the positions that a triangle, line or point uses. All zero if there are none. */
rc_status rc_mesh_bounds(const rc_mesh *mesh, rc_box *out, rc_error *err);
/* Copies `part` to the end of `mesh`, which is allocated from `arena`. The caller keeps the totals within the
 * limits. */
rc_status rc_mesh_append(rc_arena *arena, rc_mesh *mesh, const rc_mesh *part, rc_error *err);
/* Gives white to the positions that have no colour yet. */
rc_status rc_mesh_pad_colors(rc_arena *arena, rc_mesh *mesh, rc_error *err);
/* Materials whose texture could not be read fall back to their colour. */
void rc_mesh_drop_unread_textures(rc_mesh *mesh);
/* Adds a flat triangle with three positions of its own. */
rc_status rc_mesh_add_triangle(rc_arena *arena, rc_mesh *mesh, const rc_vec3 corners[3],
                               uint32_t material_instance, rc_error *err);
/* Merges equal positions. Only for a mesh that rc_mesh_add_triangle() alone has built. */
rc_status rc_mesh_weld(rc_mesh *mesh, rc_error *err);
/* Removes the vertex normals, for flat shading. */
void rc_mesh_flatten(rc_mesh *mesh);
/* Replaces the vertex normals by the area-weighted mean of the face normals at each position. */
rc_status rc_mesh_smooth(rc_arena *arena, rc_mesh *mesh, rc_error *err);
/* Removes the vertex normals of each triangle where they equal its face normal, as exporters write flat
 * faces. */
void rc_mesh_drop_flat_normals(rc_mesh *mesh);

#endif
