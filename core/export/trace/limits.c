#include "core/export/trace/limits.h"

#include "core/engine/triangles/lights.h"

#include <string.h>

enum { MAX_PICTURE_SIDE = 2048, MAX_TRIANGLES = 4096, GAIN_LIMIT = 256 };

rc_trace_lighting rc_trace_lighting_of(const rc_scene *scene, const rc_material *material)
{
    rc_trace_lighting lighting = {.ambient = scene->shading ? rc_ambient_term(material) : 0};
    for (int channel = 0; channel < 3 && scene->shading && scene->light_count > 0; channel++)
        lighting.gains[channel] = (int64_t)rc_diffuse_gain(material, &scene->lights[0], channel);
    return lighting;
}

static rc_status check_lights(const rc_scene *scene, rc_error *err)
{
    if (!scene->shading || scene->light_count == 0)
        return RC_OK;
    if (scene->light_count > 1)
        return rc_bad_input(err, "lights: the HDL core has one light, not %d", scene->light_count);
    if (scene->lights[0].inverse_square)
        return rc_bad_input(err, "lights[0].falloff: the HDL core's light has no falloff");
    if (scene->lights[0].directional)
        return rc_bad_input(err,
                            "lights[0].direction: the HDL core's light has a position, and no direction");
    if (scene->trace.shadows)
        return rc_bad_input(err, "trace.shadows: the HDL core draws no shadows");
    return RC_OK;
}

static rc_status check_surface(const rc_scene *scene, const rc_material_instance *instance, rc_error *err)
{
    const rc_material *material = &instance->material;
    const bool lit = scene->shading && scene->light_count > 0;
    const char *feature = rc_material_triangle_key(material)  ? rc_material_triangle_key(material)
                          : rc_material_is_filtered(material) ? "texture or bilinear filter"
                          : material->texture                 ? "texture"
                          : instance->vertex_colors           ? "vertex colours"
                          : lit && material->specular > 0     ? "specular light"
                          : material->reflect > 0 && scene->trace.bounces > 0 ? "mirror (reflect)"
                                                                              : NULL;
    if (feature)
        return rc_bad_input(err, "%s: the HDL core draws no %s, only flat colours", instance->place, feature);
    if (instance->cull)
        return rc_bad_input(err, "%s.cull: the HDL core draws both sides of every triangle", instance->place);
    return RC_OK;
}

static rc_status check_lighting(const rc_scene *scene, const rc_material_instance *instance,
                                const rc_material_instance *first, rc_error *err)
{
    const rc_trace_lighting own = rc_trace_lighting_of(scene, &instance->material),
                            common = rc_trace_lighting_of(scene, &first->material);
    if (own.ambient != common.ambient || memcmp(own.gains, common.gains, sizeof own.gains) != 0)
        return rc_bad_input(err, "%s: its %s differs from that of %s; the HDL core has one for all materials",
                            instance->place, own.ambient != common.ambient ? "ambient" : "diffuse",
                            first->place);
    for (int channel = 0; channel < 3; channel++)
        if (own.gains[channel] >= (int64_t)GAIN_LIMIT * RC_Q12_ONE)
            return rc_bad_input(
                err, "lights[0].intensity: the HDL core needs diffuse times intensity below %d", GAIN_LIMIT);
    return RC_OK;
}

static rc_status check_mesh(rc_arena *arena, const rc_scene *scene, rc_error *err)
{
    rc_mesh mesh;
    RC_TRY(rc_scene_mesh(arena, scene, &mesh, err));
    if (mesh.triangles.count > MAX_TRIANGLES)
        return rc_bad_input(err, "%s: %zu triangles are past the HDL core's ROM, whose limit is %d",
                            scene->objects.triangles.count ? "objects" : "level", mesh.triangles.count,
                            MAX_TRIANGLES);
    for (size_t i = 0; i < mesh.triangles.count; i++) {
        const rc_triangle *triangle = &mesh.triangles.items[i];
        const rc_material_instance *instance = &mesh.material_instances.items[triangle->material_instance];
        RC_TRY(check_surface(scene, instance, err));
        RC_TRY(check_lighting(
            scene, instance, &mesh.material_instances.items[mesh.triangles.items[0].material_instance], err));
        if (scene->shading && scene->light_count > 0 && triangle->normals[0] != RC_NO_INDEX)
            return rc_bad_input(err, "%s.normals: the HDL core takes no vertex normals; set them to \"flat\"",
                                instance->place);
    }
    return RC_OK;
}

static rc_status check_features(const rc_scene *scene, rc_error *err)
{
    const rc_level *level = scene->level;
    const char *key = scene->sprites.tracks.count   ? "sprites"
                      : scene->fog                  ? "fog"
                      : scene->sky                  ? "sky"
                      : level && level->doors.count ? "level.doors"
                      : level && !level->roof       ? "level.roof"
                                                    : NULL;
    if (key)
        return rc_bad_input(err, "%s: the trace core draws no sprites, doors, fog, sky or open roof", key);
    if (scene->tracks.count)
        return rc_bad_input(err, "keyframes: the trace core moves only the camera, and no object or light");
    return RC_OK;
}

rc_status rc_trace_core_accepts(const rc_scene *scene, rc_error *err)
{
    RC_TRY(check_features(scene, err));
    if (scene->width > MAX_PICTURE_SIDE || scene->height > MAX_PICTURE_SIDE)
        return rc_bad_input(err, "size: the limit of the HDL core is %dx%d", MAX_PICTURE_SIDE,
                            MAX_PICTURE_SIDE);
    RC_TRY(check_lights(scene, err));
    rc_arena arena = {0};
    const rc_status status = check_mesh(&arena, scene, err);
    rc_arena_free(&arena);
    return status;
}
