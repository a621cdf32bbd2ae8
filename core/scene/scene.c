#include "core/scene/scene.h"

#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/image/sample.h"
#include "core/scene/camera/framing.h"
#include "core/scene/level/level_mesh.h"
#include "core/scene/lights.h"
#include "core/scene/objects.h"

#include <limits.h>
#include <string.h>

const char *const rc_engine_names[] = {"raycast", "trace", "portal", "raster", NULL};

static const char *const RASTER_MODES[] = {"fill", "wire", "fill+wire", "points", NULL};
static const char *const PROJECTIONS[] = {"planar", "angular", NULL};
static const char *const LEVEL_ENDINGS[] = {".hex", ".mem", ".csv", ".tsv", ".txt",
                                            ".dat", ".lvl", ".map", NULL};
static const char *const MODEL_ENDINGS[] = {".obj", ".mif", NULL};

static const rc_field OVERLAY_FIELDS[] = {
    {"scale", RC_EITHER(RC_LIST_OF(RC_POSITIVE(1e12), 2, 2), RC_POSITIVE(1e12)), NULL,
     "Pixels a world unit, across and down. Without it, the map takes up to a third of the picture's "
     "height."},
    {"offset", RC_EITHER(RC_LIST_OF(RC_INTEGER(-16384, 16384), 2, 2), RC_INTEGER(-16384, 16384)), "[8, 8]",
     "The map's top left corner, in pixels."},
    {"player_size", RC_INTEGER(0, 255), "5", "The width of the player's mark, in pixels."},
    {"rooms", RC_FLAG, "false",
     "For `portal`: shows portals in place of the grid, and marks the rooms visited."},
    {0},
};

static const rc_field RASTER_FIELDS[] = {
    {"mode", RC_WORD(RASTER_MODES), "\"fill\"",
     "How triangles are drawn. A model's own lines and points show in every mode."},
    {"wire_color", RC_COLOR, NULL,
     "Of edges and corners. Without it, black over a fill, and otherwise the material's colour."},
    {0},
};

static const rc_field PORTAL_FIELDS[] = {
    {"max_depth", RC_INTEGER(0, INT_MAX), NULL,
     "The most portals that the view passes through; the next shows as background. Without it, no limit."},
    {0},
};

static const rc_field RAYCAST_FIELDS[] = {
    {"trig_samples", RC_INTEGER(2, 32768), "256", "Entries in each quarter-wave table."},
    {"projection", RC_WORD(PROJECTIONS), "\"planar\"", "`angular` puts the columns at equal angles."},
    {0},
};

static const rc_field TRACE_FIELDS[] = {
    {"word_bits", RC_INTEGER(8, 32), "24", "The width of a stored coordinate."},
    {"fraction_bits", RC_INTEGER(0, 32), "12", "How many bits of a stored coordinate follow the point."},
    {"shadows", RC_FLAG, "false", "Triangles cast hard shadows."},
    {"bounces", RC_INTEGER(0, RC_MAX_BOUNCES), "0",
     "How many mirrors a ray may pass; see a material's `reflect`."},
    {0},
};

static const rc_field FIELDS[] = {
    RC_VERSION_FIELD,
    {"engine", RC_WORD(rc_engine_names), NULL,
     "What draws the scene. Without it, `raycast` for an unlit level alone, `raster` for lines or points, "
     "else `trace`."},
    {"size", RC_LIST_OF(RC_INTEGER(1, RC_MAX_IMAGE_SIDE), 2, 2), "[640, 480]", "Width and height in pixels."},
    {"color_bits", RC_INTEGER(1, 8), "8", "Keeps each channel's top bits, and repeats them to fill 8."},
    {"samples", RC_INTEGER(1, RC_MAX_SAMPLES), "1",
     "Samples along each side of a pixel, averaged to smooth edges. Not for the HDL cores."},
    {"background", RC_COLOR, "\"#000000\"", "Shows where a ray meets nothing."},
    {"materials", RC_MAP_OF(&rc_material_type), "{}", "Materials by name."},
    {"level", &rc_level_type, NULL, "A grid of walls."},
    {"objects", RC_LIST_OF(&rc_object_type, 0, RC_MAX_OBJECTS), "[]", "Meshes of triangles."},
    {"lights", RC_LIST_OF(&rc_light_type, 0, RC_MAX_LIGHTS), NULL,
     "Point lights. Without it, one white light at the camera."},
    {"shading", RC_FLAG, NULL, "False shows base colours. Without it, true if there are objects or lights."},
    {"overlay", RC_RECORD("overlay", OVERLAY_FIELDS), NULL, "Draws a map of the level over the picture."},
    {"raycast", RC_RECORD("raycast", RAYCAST_FIELDS), "{}", "Settings of the raycaster."},
    {"trace", RC_RECORD("trace", TRACE_FIELDS), "{}", "Settings of the triangle tracer."},
    {"portal", RC_RECORD("portal", PORTAL_FIELDS), "{}", "Settings of the portal renderer."},
    {"raster", RC_RECORD("raster", RASTER_FIELDS), "{}", "Settings of the rasterizer."},
    {"camera", RC_EITHER(&rc_camera_type, RC_PATH), "{}", "A camera script, or the path of one."},
    {0},
};

const rc_type rc_scene_type = {RC_KIND_RECORD, .name = "scene", .fields = FIELDS};

rc_status rc_scene_document(rc_arena *arena, const char *path, rc_json *out, rc_error *err)
{
    const bool model = rc_path_ends_with_any(path, MODEL_ENDINGS);
    if (!model && !rc_path_ends_with_any(path, LEVEL_ENDINGS))
        return rc_json_read(arena, path, out, err);
    out->path = path;
    RC_TRY(rc_json_create(arena, &out->root, err));
    cJSON *content = model ? rc_json_add_object(cJSON_AddArrayToObject(out->root, "objects"))
                           : cJSON_AddObjectToObject(out->root, "level");
    cJSON_AddStringToObject(content, "file", rc_path_name(path));
    if (model)
        cJSON_AddStringToObject(out->root, "background", "#4a566c");
    return RC_OK;
}

static int count_known_keys(const cJSON *object, const rc_type *record)
{
    int count = 0;
    for (int i = 0; rc_type_field(record, i); i++)
        count += rc_json_get(object, rc_type_field(record, i)->key) != NULL;
    return count;
}

bool rc_json_is_camera(const rc_json *file)
{
    return !rc_json_get(file->root, "level") && !rc_json_get(file->root, "objects") &&
           !rc_json_get(file->root, "sources") &&
           count_known_keys(file->root, &rc_camera_type) > count_known_keys(file->root, &rc_scene_type);
}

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

static rc_status read_contents(rc_loader *loader, const rc_json *file, rc_scene *scene, rc_error *err)
{
    /* A material that nothing uses is still checked. */
    rc_material unused;
    for (const cJSON *item = rc_json_get(file->root, "materials")->child; item; item = item->next)
        RC_TRY(rc_material_read(loader, file, item, &unused, err));

    const cJSON *item = rc_json_get(file->root, "level");
    const cJSON *objects = rc_json_get(file->root, "objects");
    if (!item && !objects->child)
        return rc_bad_json(err, file, NULL, "there is nothing to draw; add a \"level\" or \"objects\"");
    const rc_word_format format = {scene->trace.word_bits, scene->trace.fraction_bits};
    RC_TRY(rc_objects_read(loader, file, objects, format, &scene->objects, err));
    if (!item)
        return RC_OK;
    rc_level *level;
    RC_NEW(loader->arena, level, 1, err);
    scene->level = level;
    return rc_level_read(loader, file, item, rc_path_ends_with_any(file->path, LEVEL_ENDINGS), level, err);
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
    scene->raster.mode = (rc_raster_mode)rc_json_word(item, "mode", RASTER_MODES);
    scene->raster.has_wire_color = colored || scene->raster.mode == RC_FILL_AND_WIRE;
    scene->raster.wire_color = colored ? rc_json_color(item, "wire_color") : 0;
}

static rc_status read_engine(rc_arena *arena, const rc_json *file, const char *chosen, rc_scene *scene,
                             rc_error *err)
{
    const int named =
        chosen ? rc_word_index(rc_engine_names, chosen) : rc_json_word(file->root, "engine", rc_engine_names);
    const bool level_alone = scene->objects.positions.count == 0 && !scene->shading;
    const rc_engine_id fitting = level_alone                        ? RC_RAYCAST
                                 : scene->objects.strokes.count > 0 ? RC_RASTER
                                                                    : RC_TRACE;
    scene->engine = named >= 0 ? (rc_engine_id)named : fitting;
    read_raster(rc_json_get(file->root, "raster"), scene);
    scene->portal.max_depth = INT_MAX;
    rc_json_ints(rc_json_get(rc_json_get(file->root, "portal"), "max_depth"), 1, &scene->portal.max_depth);
    const cJSON *raycast = rc_json_get(file->root, "raycast");
    scene->raycast.angular = rc_json_word(raycast, "projection", PROJECTIONS) == 1;
    return rc_trig_build(arena, rc_json_int(raycast, "trig_samples"), &scene->trig, err);
}

static rc_status read_script(rc_loader *loader, const rc_json *file, const cJSON *item, rc_scene *scene,
                             rc_error *err)
{
    scene->camera =
        (rc_camera){.level = scene->level, .trig = &scene->trig, .start = rc_framing_start(scene, item)};
    RC_TRY(rc_camera_read(loader->arena, file, item, &scene->camera, err));
    if (scene->camera.tour.frames > RC_MAX_FRAMES && !rc_json_get(item, "frames"))
        rc_warn(loader->warnings,
                "%s: the tour takes %g frames, so it ends early, at the limit of %d; raise \"speed\"",
                scene->camera.place, scene->camera.tour.frames, RC_MAX_FRAMES);
    return RC_OK;
}

static rc_status read_camera(rc_loader *loader, const rc_json *file, const char *path, rc_scene *scene,
                             rc_error *err)
{
    const cJSON *item = rc_json_get(file->root, "camera");
    if (!path && cJSON_IsObject(item))
        return read_script(loader, file, item, scene, err);

    rc_json script;
    if (path) {
        RC_TRY(rc_loader_note(loader, path, err));
        RC_TRY(rc_json_read(loader->arena, path, &script, err));
    } else {
        RC_TRY(rc_loader_resolve(loader, file->path, item->valuestring, &path, err));
        RC_TRY_AT(file, item, err, rc_json_read(loader->arena, path, &script, err));
    }
    RC_TRY(rc_json_check(&script, &rc_camera_type, err));
    return read_script(loader, &script, script.root, scene, err);
}

static rc_status find_bounds(rc_scene *scene, rc_error *err)
{
    rc_box *box = &scene->bounds;
    RC_TRY(rc_mesh_bounds(&scene->objects, box, err));
    if (!scene->level)
        return RC_OK;
    const rc_vec3 extent = rc_level_extent(scene->level);
    for (int axis = 0; axis < 3; axis++) {
        box->low.axis[axis] = RC_MIN(box->low.axis[axis], 0);
        box->high.axis[axis] = RC_MAX(box->high.axis[axis], extent.axis[axis]);
    }
    return RC_OK;
}

rc_status rc_scene_from_json(rc_arena *arena, const rc_json *file, const rc_scene_overrides *overrides,
                             rc_scene *out, rc_error *err)
{
    if (rc_json_is_camera(file))
        return rc_bad_json(err, file, NULL, "this is a camera script; give a scene, and this file with -c");
    if (rc_json_get(file->root, "sources") && !rc_json_get(file->root, "top"))
        return rc_bad_json(err, file, NULL, "\"top\" is missing; a bench names its design's top module");
    RC_TRY(rc_json_check(file, &rc_scene_type, err));
    rc_loader loader = {.arena = arena, .warnings = overrides->warnings, .files = overrides->files};
    if (!loader.files)
        RC_TRY(rc_input_files_create(arena, &loader.files, err));
    *out = (rc_scene){.path = file->path, .rtl = overrides->rtl, .cpu = rc_cpu_resolve(overrides->cpu)};
    RC_TRY(rc_loader_note(&loader, file->path, err));
    RC_TRY(read_picture(file, overrides, out, err));
    read_trace(rc_json_get(file->root, "trace"), out);
    RC_TRY(read_contents(&loader, file, out, err));
    RC_TRY(find_bounds(out, err));
    rc_lights_read(file->root, out);
    if (rc_path_ends_with_any(file->path, MODEL_ENDINGS))
        out->lights[0] = rc_framing_light(out);
    RC_TRY(read_overlay(arena, file, out, err));
    RC_TRY(read_engine(arena, file, overrides->engine, out, err));
    RC_TRY(read_camera(&loader, file, overrides->camera, out, err));
    RC_TRY(rc_loader_finish(&loader, err));
    rc_mesh_drop_empty_textures(&out->objects);
    out->files = loader.files;
    out->inputs = loader.inputs.items;
    out->input_count = loader.inputs.count;
    return RC_OK;
}

rc_status rc_scene_load(rc_arena *arena, const char *path, const rc_scene_overrides *overrides, rc_scene *out,
                        rc_error *err)
{
    rc_json file;
    RC_TRY(rc_scene_document(arena, path, &file, err));
    return rc_scene_from_json(arena, &file, overrides, out, err);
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
