#include "core/scene/scene.h"

#include "core/scene/level/level_mesh.h"

rc_status rc_scene_bounds(const rc_scene *scene, const rc_mesh *mesh, rc_box *out, rc_error *err)
{
    rc_mesh objects = *mesh;
    objects.triangles.count = scene->objects.triangles.count;
    RC_TRY(rc_mesh_bounds(&objects, out, err));
    if (scene->level) {
        rc_box_include(out, rc_vec(0, 0, 0));
        rc_box_include(out, rc_level_extent(scene->level));
    }
    return RC_OK;
}

rc_status rc_scene_mesh(rc_arena *arena, const rc_scene *scene, rc_mesh *out, rc_error *err)
{
    *out = scene->objects;
    if (!scene->level)
        return RC_OK;
    if (rc_level_check_triangles(scene->level, out->triangles.count, err) != RC_OK) {
        rc_error_prepend(err, "%s: ", scene->path);
        return RC_BAD_INPUT;
    }
    *out = (rc_mesh){0};
    RC_TRY(rc_mesh_append(arena, out, &scene->objects, err));
    return rc_level_add_triangles(arena, scene->level, out, err);
}
