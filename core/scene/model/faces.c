#include "core/scene/model/faces.h"

#include "core/scene/model/non_finite.h"
#include "core/scene/model/triangulate.h"

/* Later colours are rounded to 5 bits a channel, which gives at most as many again. */
enum { EXACT_COLORS = 1 << 15, TABLE_BITS = 17 };

static uint32_t *slot_of(const rc_faces *faces, rc_color color)
{
    const rc_material_instance *instances = faces->mesh.material_instances.items;
    uint32_t slot = color * 0x9e3779b1 >> (32 - TABLE_BITS);
    while (faces->by_color[slot] && instances[faces->by_color[slot] - 1].material.color != color)
        slot = (slot + 1) % (1 << TABLE_BITS);
    return &faces->by_color[slot];
}

rc_status rc_faces_color(rc_faces *faces, rc_color color, uint32_t *instance)
{
    rc_mesh *mesh = &faces->mesh;
    if (!faces->by_color)
        RC_NEW(faces->scratch, faces->by_color, 1 << TABLE_BITS, faces->window.err);
    if (mesh->material_instances.count >= EXACT_COLORS && !*slot_of(faces, color)) {
        faces->colors_rounded |= color != rc_color_quantize(color, 5);
        color = rc_color_quantize(color, 5);
    }
    uint32_t *slot = slot_of(faces, color);
    if (!*slot) {
        RC_PUSH(faces->arena, mesh->material_instances,
                (rc_material_instance){.material = rc_material_plain(color)}, faces->window.err);
        *slot = (uint32_t)mesh->material_instances.count;
    }
    *instance = *slot - 1;
    return RC_OK;
}

rc_status rc_faces_add(rc_faces *faces, uint32_t first_uv, uint32_t instance)
{
    const uint32_t count = (uint32_t)faces->corners.count, *at = faces->corners.items;
    const uint32_t first = (uint32_t)faces->mesh.triangles.count,
                   no_uv = -(uint32_t)(first_uv == RC_NO_INDEX);
    if (count < 3) {
        faces->short_faces++;
        return RC_OK;
    }
    RC_TRY(rc_faces_check_limit(faces, first + count - 2, RC_MAX_TRIANGLES, "triangles"));
    if (count > 3)
        RC_PUSH(faces->scratch, faces->fans, ((rc_fan){first, count - 2}), faces->window.err);
    for (uint32_t i = 2; i < count; i++)
        RC_PUSH(faces->arena, faces->mesh.triangles,
                ((rc_triangle){{at[0], at[i - 1], at[i]},
                               RC_NO_INDICES,
                               {first_uv, (first_uv + i - 1) | no_uv, (first_uv + i) | no_uv},
                               instance}),
                faces->window.err);
    return RC_OK;
}

/* Room for the polygon of most corners. */
typedef struct polygon {
    rc_vec3 *points;
    struct corner {
        uint32_t position, normal, uv;
    } * corners;
    uint32_t (*picked)[3];
} polygon;

static rc_status triangulate(const rc_mesh *mesh, rc_fan fan, polygon room, rc_error *err)
{
    rc_triangle *triangles = mesh->triangles.items + fan.first;
    for (uint32_t i = 0; i < fan.count + 2; i++) {
        const uint32_t corner = RC_MIN(i, 2);
        const rc_triangle *from = &triangles[i - corner];
        room.corners[i] = (struct corner){from->positions[corner], from->normals[corner], from->uvs[corner]};
        room.points[i] = mesh->positions.items[from->positions[corner]];
        if (!rc_vec_is_finite(room.points[i]))
            return RC_OK;
    }
    RC_TRY(rc_polygon_triangulate(room.points, fan.count + 2, room.picked, err));
    for (uint32_t i = 0; i < fan.count; i++)
        for (int corner = 0; corner < 3; corner++) {
            const struct corner *from = &room.corners[room.picked[i][corner]];
            triangles[i].positions[corner] = from->position;
            triangles[i].normals[corner] = from->normal;
            triangles[i].uvs[corner] = from->uv;
        }
    return RC_OK;
}

static rc_status triangulate_all(const rc_faces *faces, rc_error *err)
{
    size_t most = 0;
    for (size_t i = 0; i < faces->fans.count; i++)
        most = RC_MAX(most, faces->fans.items[i].count + 2);
    polygon room;
    RC_NEW(faces->scratch, room.points, most, err);
    RC_NEW(faces->scratch, room.corners, most, err);
    RC_NEW(faces->scratch, room.picked, most, err);
    for (size_t i = 0; i < faces->fans.count; i++) {
        const rc_status status = triangulate(&faces->mesh, faces->fans.items[i], room, err);
        if (status != RC_OK) {
            rc_error_prepend(err, "%s: ", faces->window.path);
            return status;
        }
    }
    return RC_OK;
}

rc_status rc_faces_finish(rc_faces *faces)
{
    const char *path = faces->window.path;
    rc_error *err = faces->window.err;
    if (faces->mesh.triangles.count + faces->mesh.lines.count == 0)
        return rc_bad_input(err, "%s: has no triangles, so there is nothing to draw", path);
    if (faces->short_faces)
        rc_warn(faces->warnings, "%s: faces of fewer than three corners are left out; it has %zu", path,
                faces->short_faces);
    if (faces->colors_rounded)
        rc_warn(faces->warnings, "%s: the faces have over %d colours, so the rest get 5 bits a channel", path,
                EXACT_COLORS);
    RC_TRY(triangulate_all(faces, err));
    return rc_mesh_drop_non_finite(&faces->mesh, path, faces->warnings, err);
}
