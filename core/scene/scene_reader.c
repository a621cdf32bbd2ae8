#include "core/scene/scene_reader.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/image/sample.h"
#include "core/scene/camera/framing.h"
#include "core/scene/idle_keys.h"
#include "core/scene/level/level_reader.h"
#include "core/scene/objects.h"
#include "core/scene/turntable.h"

#include <limits.h>
#include <string.h>

static rc_status read_picture(const rc_json *file, const rc_scene_overrides *overrides, rc_scene *scene,
                              rc_error *err)
{
    const cJSON *item = rc_json_get(file->root, "size");
    int size[2] = {overrides->width, overrides->height};
    if (!overrides->width)
        rc_json_ints(item, 2, size);
    RC_TRY_AT(file, item, err, rc_image_check_size(size[0], size[1], err));
    scene->width = size[0];
    scene->height = size[1];
    const int whole[4] = {0, 0, size[0], size[1]}, *window = overrides->window[2] ? overrides->window : whole;
    if (window[0] + window[2] > size[0] || window[1] + window[3] > size[1])
        return rc_bad_json(err, file, NULL, "--window reaches past the picture of %dx%d", size[0], size[1]);
    memcpy(scene->window, window, sizeof scene->window);
    scene->color_bits = rc_json_int(file->root, "color_bits");
    scene->background = rc_json_color(file->root, "background");
    scene->transparent =
        rc_json_word(file->root, "background", rc_background_names) >= 0 && !rc_json_get(file->root, "sky");
    scene->samples = rc_json_int(file->root, "samples");
    RC_TRY_AT(file, rc_json_get(file->root, "samples"), err,
              rc_samples_check(size[0], size[1], scene->samples, err));
    return RC_OK;
}

static void read_trace(const cJSON *item, rc_scene *scene)
{
    scene->trace.word_bits = rc_json_int(item, "word_bits");
    scene->trace.fraction_bits = rc_json_int(item, "fraction_bits");
    scene->trace.shadows = rc_json_flag(item, "shadows");
    scene->trace.bounces = rc_json_int(item, "bounces");
}

static rc_status read_geometry(rc_loader *loader, const rc_json *file, rc_scene *scene, rc_error *err)
{
    /* A material that nothing uses is still checked. */
    rc_material unused;
    for (const cJSON *item = rc_json_get(file->root, "materials")->child; item; item = item->next)
        RC_TRY(rc_material_read(loader, file, item, &unused, err));

    const cJSON *item = rc_json_get(file->root, "level");
    const cJSON *objects = rc_json_get(file->root, "objects");
    if (!item && !objects->child)
        return rc_bad_json(err, file, NULL, "there is nothing to draw; add a \"level\" or \"objects\"");
    const rc_mif_format format = {scene->trace.word_bits, scene->trace.fraction_bits};
    RC_TRY(rc_objects_read(loader, file, objects, format, &scene->objects, &scene->instances, err));
    if (!item)
        return RC_OK;
    rc_level *level;
    RC_NEW(loader->arena, level, 1, err);
    scene->level = level;
    return rc_level_read(loader, file, item, rc_is_level_file(file->path), level, &scene->sprites, err);
}

static rc_status read_lighting(rc_loader *loader, const rc_json *file, rc_scene *scene, rc_error *err)
{
    const cJSON *lights = rc_json_get(file->root, "lights");
    RC_TRY(rc_lights_read(loader, file, lights, scene->lights, &scene->light_count, err));
    if (rc_is_model_file(file->path) && !lights)
        scene->lights[0] = rc_framing_light(scene->bounds);
    scene->shading = rc_json_get(file->root, "shading")
                         ? rc_json_flag(file->root, "shading")
                         : (lights && lights->child) || rc_json_get(file->root, "objects")->child;
    return RC_OK;
}

static rc_status read_overlay(rc_arena *arena, const rc_json *file, rc_scene *scene, rc_error *err)
{
    const cJSON *item = rc_json_get(file->root, "overlay");
    if (!item)
        return RC_OK;
    if (!scene->level)
        return rc_bad_json(err, file, item,
                           "is a map of the level, and there is none; add a \"level\" or remove this");
    rc_overlay *overlay;
    RC_NEW(arena, overlay, 1, err);
    const rc_level *level = scene->level;
    const double fitted = scene->height / 3.0 / RC_MAX(level->grid.width, level->grid.depth);
    const double cell_pixels = fitted >= 1 ? floor(fitted) : fmax(fitted, 1.0 / 128);
    const double cell_size[2] = {level->cell_size.x, level->cell_size.z};
    for (int i = 0; i < 2; i++)
        overlay->scale[i] = cell_pixels / cell_size[i];
    rc_json_numbers(rc_json_get(item, "scale"), 2, overlay->scale);
    for (int i = 0; i < 2; i++) {
        const double pixels = overlay->scale[i] * cell_size[i];
        if (pixels < 1.0 / 200 || pixels > 4096)
            return rc_bad_json(err, file, rc_json_get(item, "scale"),
                               "makes a cell %g pixels wide; the limits are 1/200 and 4096", pixels);
    }
    rc_json_ints(rc_json_get(item, "offset"), 2, overlay->offset);
    overlay->player_size = rc_json_int(item, "player_size");
    overlay->rooms = rc_json_flag(item, "rooms");
    scene->overlay = overlay;
    return RC_OK;
}

static void read_raster(const cJSON *item, rc_scene *scene)
{
    const bool colored = rc_json_get(item, "wire_color") != NULL;
    scene->raster.mode = (rc_raster_mode)rc_json_word(item, "mode", rc_raster_mode_names);
    scene->raster.has_wire_color = colored || scene->raster.mode == RC_FILL_AND_WIRE;
    scene->raster.wire_color = colored ? rc_json_color(item, "wire_color") : 0;
}

static void read_engine(const rc_json *file, const rc_scene_overrides *overrides, rc_scene *scene)
{
    const char *chosen = overrides->engine;
    const int named =
        chosen ? rc_word_index(rc_engine_names, chosen) : rc_json_word(file->root, "engine", rc_engine_names);
    const char *place;
    const bool plain_level = scene->objects.positions.count == 0 && !scene->shading && !scene->transparent &&
                             !scene->camera.has_ortho && !overrides->turntable &&
                             !(scene->level && rc_level_triangle_key(scene->level, &place));
    const bool needs_rays = (scene->trace.shadows && scene->shading) || scene->trace.bounces > 0;
    const rc_engine_id by_default = plain_level                                     ? RC_RAYCAST
                                    : scene->objects.lines.count > 0 && !needs_rays ? RC_RASTER
                                                                                    : RC_TRACE;
    scene->engine = named >= 0 ? (rc_engine_id)named : by_default;
    read_raster(rc_json_get(file->root, "raster"), scene);
    scene->portal.max_depth = INT_MAX;
    rc_json_ints(rc_json_get(rc_json_get(file->root, "portal"), "max_depth"), 1, &scene->portal.max_depth);
}

static rc_status read_raycast(rc_arena *arena, const cJSON *raycast, rc_scene *scene, rc_error *err)
{
    scene->raycast.angular =
        rc_json_word(raycast, "projection", rc_projection_names) == RC_ANGULAR_PROJECTION;
    return rc_trig_build(arena, rc_json_int(raycast, "trig_samples"), &scene->trig, err);
}

static rc_status read_camera_script(rc_loader *loader, const rc_json *file, const cJSON *item, int turntable,
                                    rc_scene *scene, rc_error *err)
{
    if (turntable)
        return rc_turntable_apply(loader, item, turntable, scene, err);
    const rc_keyframe start = scene->level
                                  ? rc_framing_of_level(scene->level)
                                  : rc_framing_of_mesh(&scene->objects, &scene->instances.hull, scene->bounds,
                                                       scene->width, scene->height, item);
    scene->camera =
        (rc_camera){.level = scene->level, .sprites = &scene->sprites, .trig = &scene->trig, .start = start};
    RC_TRY(rc_camera_read(loader->arena, file, item, &scene->camera, err));
    rc_warn_of_idle_camera_keys(file, item, loader->warnings);
    if (scene->camera.tour.frames > RC_MAX_FRAMES && !rc_json_get(item, "frames"))
        rc_warn(loader->warnings,
                "%s: the tour takes %g frames, so it ends early, at the limit of %d; raise \"speed\"",
                scene->camera.place, scene->camera.tour.frames, RC_MAX_FRAMES);
    return RC_OK;
}

static rc_status read_camera(rc_loader *loader, const rc_json *file, const rc_scene_overrides *overrides,
                             rc_scene *scene, rc_error *err)
{
    const char *path = overrides->camera;
    const cJSON *item = rc_json_get(file->root, "camera");
    if (!path && cJSON_IsObject(item))
        return read_camera_script(loader, file, item, overrides->turntable, scene, err);

    rc_json script;
    if (path) {
        RC_TRY(rc_loader_add_input(loader, path, err));
        RC_TRY(rc_json_read(loader->arena, path, &script, err));
    } else {
        RC_TRY(rc_loader_resolve(loader, file->path, item->valuestring, &path, err));
        RC_TRY_AT(file, item, err, rc_json_read(loader->arena, path, &script, err));
    }
    RC_TRY(rc_apply_camera_settings(loader->arena, &script, overrides, err));
    RC_TRY(rc_json_check(&script, &rc_camera_type, err));
    return read_camera_script(loader, &script, script.root, overrides->turntable, scene, err);
}

static rc_status find_bounds(rc_scene *scene, rc_error *err)
{
    RC_TRY(rc_scene_bounds(scene, &scene->objects, &scene->bounds, err));
    for (size_t i = 0; i < scene->instances.hull.count; i++)
        rc_box_include(&scene->bounds, scene->instances.hull.items[i]);
    return RC_OK;
}

static void warn_of_lines(const rc_scene *scene, const rc_warnings *warnings)
{
    const rc_mesh *mesh = &scene->objects;
    if (scene->engine == RC_TRACE && mesh->lines.count > 0 && (mesh->triangles.count > 0 || scene->level))
        rc_warn(warnings,
                "%s: %s: trace draws only triangles, so lines and points are left out, %zu in all; raster "
                "draws them",
                scene->path, mesh->material_instances.items[mesh->lines.items[0].material_instance].place,
                mesh->lines.count);
}

static rc_status read_scene(rc_arena *arena, const rc_json *file, const rc_scene_overrides *overrides,
                            rc_scene *out, rc_error *err)
{
    rc_loader loader = {.arena = arena, .warnings = overrides->warnings, .files = overrides->files};
    if (!loader.files)
        RC_TRY(rc_input_files_create(arena, &loader.files, err));
    *out = (rc_scene){.path = file->path,
                      .document = file->root,
                      .rtl = overrides->rtl,
                      .cpu = rc_cpu_resolve(overrides->cpu)};
    RC_TRY(rc_loader_add_input(&loader, file->path, err));
    RC_TRY(read_picture(file, overrides, out, err));
    read_trace(rc_json_get(file->root, "trace"), out);
    RC_TRY(read_geometry(&loader, file, out, err));
    RC_TRY(rc_sprites_read(&loader, file, rc_json_get(file->root, "sprites"), &out->sprites, err));
    RC_TRY(rc_fog_read(arena, file, rc_json_get(file->root, "fog"), &out->fog, err));
    RC_TRY(rc_sky_read(&loader, file, rc_json_get(file->root, "sky"), &out->sky, err));
    RC_TRY(find_bounds(out, err));
    RC_TRY(read_lighting(&loader, file, out, err));
    RC_TRY(read_overlay(arena, file, out, err));
    RC_TRY(read_raycast(arena, rc_json_get(file->root, "raycast"), out, err));
    RC_TRY(read_camera(&loader, file, overrides, out, err));
    read_engine(file, overrides, out);
    RC_TRY(rc_loader_decode_textures(&loader, err));
    rc_mesh_drop_unread_textures(&out->objects);
    out->frames = overrides->turntable ? overrides->turntable : RC_MAX(out->camera.frames, loader.frames);
    out->tracks = loader.tracks;
    out->texture_uses = loader.texture_uses;
    out->files = loader.files;
    out->inputs = loader.inputs.items;
    out->input_count = loader.inputs.count;
    return RC_OK;
}

rc_status rc_scene_from_json(rc_arena *arena, const rc_json *file, const rc_scene_overrides *overrides,
                             rc_scene *out, rc_error *err)
{
    if (rc_json_is_camera(file))
        return rc_bad_json(err, file, NULL, "this is a camera script; give a scene, and this file with -c");
    if (rc_json_get(file->root, "sources") && !rc_json_get(file->root, "top"))
        return rc_bad_json(err, file, NULL, "\"top\" is missing; a bench names its design's top module");
    rc_json changed = *file;
    rc_scene_overrides rest = *overrides;
    RC_TRY(rc_apply_scene_settings(arena, &changed, &rest, err));
    RC_TRY(rc_json_check(&changed, &rc_scene_type, err));
    if (rest.turntable && rc_is_model_file(file->path))
        rc_turntable_dress_model(file->root, &rest);
    RC_TRY(read_scene(arena, &changed, &rest, out, err));
    rc_warn_of_idle_keys(&changed, out, rest.warnings);
    warn_of_lines(out, rest.warnings);
    return RC_OK;
}

rc_status rc_scene_load(rc_arena *arena, const char *path, const rc_scene_overrides *overrides, rc_scene *out,
                        rc_error *err)
{
    rc_json file;
    RC_TRY(rc_scene_document(arena, path, &file, err));
    return rc_scene_from_json(arena, &file, overrides, out, err);
}
