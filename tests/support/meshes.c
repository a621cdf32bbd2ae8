#include "tests/support/meshes.h"

#include "core/scene/scene_reader.h"

char warned[4096];

static void keep_warning(void *context, const char *message)
{
    const size_t length = strlen(warned);
    snprintf(warned + length, sizeof warned - length, "%s\n", message);
}

const rc_scene *load(const char *text)
{
    static const rc_warnings KEEP = {keep_warning};
    rc_scene *scene = rc_arena_alloc(&arena, 1, sizeof *scene);
    warned[0] = 0;
    write_text("scene.json", text);
    MUST(rc_scene_load(&arena, "scene.json", &(rc_scene_overrides){.warnings = &KEEP}, scene, &err));
    return scene;
}

void assert_refused(const char *path, const char *text, const char *wanted)
{
    rc_scene scene;
    write_text(path, text);
    if (rc_scene_load(&arena, path, &(rc_scene_overrides){0}, &scene, &err) != RC_BAD_INPUT)
        give_up("not refused: %s", text);
    if (!strstr(err.message, wanted))
        give_up("expected \"%s\" in: %s", wanted, err.message);
}

void assert_point(rc_vec3 point, double x, double y, double z)
{
    if (!(rc_vec_length(rc_vec_sub(point, rc_vec(x, y, z))) < 1e-12))
        give_up("expected (%g, %g, %g), found (%g, %g, %g)", x, y, z, point.x, point.y, point.z);
}

void assert_indices(const uint32_t found[3], uint32_t a, uint32_t b, uint32_t c)
{
    if (found[0] != a || found[1] != b || found[2] != c)
        give_up("expected %u %u %u, found %u %u %u", a, b, c, found[0], found[1], found[2]);
}

rc_vec3 corner_of(const rc_mesh *mesh, size_t triangle, int corner)
{
    return mesh->positions.items[mesh->triangles.items[triangle].positions[corner]];
}

rc_vec3 area_of(const rc_mesh *mesh, size_t triangle)
{
    const rc_vec3 first = corner_of(mesh, triangle, 0);
    return rc_vec_scale(rc_vec_cross(rc_vec_sub(corner_of(mesh, triangle, 1), first),
                                     rc_vec_sub(corner_of(mesh, triangle, 2), first)),
                        0.5);
}

const rc_material_instance *instance_of(const rc_mesh *mesh, size_t triangle)
{
    return &mesh->material_instances.items[mesh->triangles.items[triangle].material_instance];
}
