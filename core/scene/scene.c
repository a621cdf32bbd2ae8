#include "core/scene/scene.h"

#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/base/text.h"

const char *const rc_engine_names[] = {"raycast", NULL};

static const char *const PROJECTIONS[] = {"planar", "angular", NULL};
static const char *const LEVEL_ENDINGS[] = {".hex", ".mem", ".csv", ".tsv", ".txt",
                                            ".dat", ".lvl", ".map", NULL};

static const rc_field OVERLAY_FIELDS[] = {
    {"scale", RC_EITHER(RC_LIST_OF(RC_POSITIVE(1e12), 2, 2), RC_POSITIVE(1e12)), NULL,
     "Pixels a world unit, across and down. Without it, the map takes up to a third of the picture's "
     "height."},
    {"offset", RC_EITHER(RC_LIST_OF(RC_INTEGER(-16384, 16384), 2, 2), RC_INTEGER(-16384, 16384)), "[8, 8]",
     "The map's top left corner, in pixels."},
    {"player_size", RC_INTEGER(0, 255), "5", "The width of the player's mark, in pixels."},
    {0},
};

static const rc_field RAYCAST_FIELDS[] = {
    {"trig_samples", RC_INTEGER(2, 32768), "256", "Entries in each quarter-wave table."},
    {"projection", RC_WORD(PROJECTIONS), "\"planar\"", "`angular` puts the columns at equal angles."},
    {0},
};

static const rc_field FIELDS[] = {
    RC_VERSION_FIELD,
    {"engine", RC_WORD(rc_engine_names), NULL, "What draws the scene. Without it, `raycast`."},
    {"size", RC_LIST_OF(RC_INTEGER(1, RC_MAX_IMAGE_SIDE), 2, 2), "[640, 480]", "Width and height in pixels."},
    {"color_bits", RC_INTEGER(1, 8), "8", "Keeps each channel's top bits, and repeats them to fill 8."},
    {"background", RC_COLOR, "\"#000000\"", "Shows where a ray meets nothing."},
    {"materials", RC_MAP_OF(&rc_material_type), "{}", "Materials by name."},
    {"level", &rc_level_type, NULL, "A grid of walls."},
    {"overlay", RC_RECORD("overlay", OVERLAY_FIELDS), NULL, "Draws a map of the level over the picture."},
    {"raycast", RC_RECORD("raycast", RAYCAST_FIELDS), "{}", "Settings of the raycaster."},
    {"camera", RC_EITHER(&rc_camera_type, RC_PATH), "{}", "A camera script, or the path of one."},
    {0},
};

const rc_type rc_scene_type = {RC_KIND_RECORD, .name = "scene", .fields = FIELDS};

rc_status rc_scene_document(rc_arena *arena, const char *path, rc_json *out, rc_error *err)
{
    if (!rc_path_ends_with_any(path, LEVEL_ENDINGS))
        return rc_json_read(arena, path, out, err);
    out->path = path;
    RC_TRY(rc_json_create(arena, &out->root, err));
    cJSON_AddStringToObject(cJSON_AddObjectToObject(out->root, "level"), "file", rc_path_name(path));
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
    return !rc_json_get(file->root, "level") &&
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
    scene->color_bits = rc_json_int(file->root, "color_bits");
    scene->background = rc_json_color(file->root, "background");
    return RC_OK;
}

static rc_status read_contents(rc_loader *loader, const rc_json *file, rc_scene *scene, rc_error *err)
{
    /* A material that nothing uses is still checked. */
    rc_material unused;
    for (const cJSON *item = rc_json_get(file->root, "materials")->child; item; item = item->next)
        RC_TRY(rc_material_read(loader, file, item, &unused, err));

    const cJSON *item = rc_json_get(file->root, "level");
    if (!item)
        return rc_bad_json(err, file, NULL, "there is nothing to draw; add a \"level\"");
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
    scene->overlay = overlay;
    return RC_OK;
}

static rc_status read_engine(rc_arena *arena, const rc_json *file, const char *chosen, rc_scene *scene,
                             rc_error *err)
{
    const int named =
        chosen ? rc_word_index(rc_engine_names, chosen) : rc_json_word(file->root, "engine", rc_engine_names);
    scene->engine = named >= 0 ? (rc_engine_id)named : RC_RAYCAST;
    const cJSON *raycast = rc_json_get(file->root, "raycast");
    scene->raycast.angular = rc_json_word(raycast, "projection", PROJECTIONS) == 1;
    return rc_trig_build(arena, rc_json_int(raycast, "trig_samples"), &scene->trig, err);
}

static rc_keyframe fitted_start(const rc_scene *scene)
{
    const rc_level *level = scene->level;
    const rc_vec3 size = level->cell_size;
    rc_keyframe start = {
        .target = rc_vec(level->grid.width * size.x / 2, size.y / 2, level->grid.depth * size.z / 2)};
    rc_level_fit_pose(level, &start.pose);
    return start;
}

static rc_status read_camera(rc_loader *loader, const rc_json *file, const char *path, rc_scene *scene,
                             rc_error *err)
{
    scene->camera = (rc_camera){.level = scene->level, .trig = &scene->trig, .start = fitted_start(scene)};
    const cJSON *item = rc_json_get(file->root, "camera");
    if (!path && cJSON_IsObject(item))
        return rc_camera_read(loader->arena, file, item, &scene->camera, err);

    rc_json script;
    if (path) {
        RC_TRY(rc_loader_note(loader, path, err));
        RC_TRY(rc_json_read(loader->arena, path, &script, err));
    } else {
        RC_TRY(rc_loader_resolve(loader, file->path, item->valuestring, &path, err));
        RC_TRY_AT(file, item, err, rc_json_read(loader->arena, path, &script, err));
    }
    RC_TRY(rc_json_check(&script, &rc_camera_type, err));
    return rc_camera_read(loader->arena, &script, script.root, &scene->camera, err);
}

rc_status rc_scene_from_json(rc_arena *arena, const rc_json *file, const rc_scene_overrides *overrides,
                             rc_scene *out, rc_error *err)
{
    if (rc_json_is_camera(file))
        return rc_bad_json(err, file, NULL, "this is a camera script; give a scene, and this file with -c");
    RC_TRY(rc_json_check(file, &rc_scene_type, err));
    rc_loader loader = {.arena = arena, .warnings = overrides->warnings};
    *out = (rc_scene){.path = file->path};
    RC_TRY(rc_loader_note(&loader, file->path, err));
    RC_TRY(read_picture(file, overrides, out, err));
    RC_TRY(read_contents(&loader, file, out, err));
    RC_TRY(read_overlay(arena, file, out, err));
    RC_TRY(read_engine(arena, file, overrides->engine, out, err));
    RC_TRY(read_camera(&loader, file, overrides->camera, out, err));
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

rc_status rc_scene_guard_inputs(const rc_scene *scene, const char *path, rc_error *err)
{
    for (size_t i = 0; i < scene->input_count; i++)
        if (rc_path_same_file(path, scene->inputs[i].path))
            return rc_bad_input(err, "%s: this is one of the scene's own files; write somewhere else", path);
    return RC_OK;
}
