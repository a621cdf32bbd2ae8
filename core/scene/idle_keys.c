#include "core/scene/idle_keys.h"

#include "core/base/numbers.h"
#include "core/scene/level/doors.h"
#include "core/scene/level/level_reader.h"
#include "core/scene/model/format.h"
#include "core/scene/objects.h"

#include <string.h>

enum { MAX_FINDINGS = 64 };

typedef struct finding {
    const cJSON *first;
    const char *reason;
    int more;
} finding;

typedef struct audit {
    const rc_json *file;
    const rc_scene *scene;
    finding findings[MAX_FINDINGS];
    int count;
} audit;

/* An object of the document, with its table of keys. */
typedef struct record {
    const cJSON *item;
    const rc_type *type;
} record;

static void note(audit *a, const cJSON *item, const char *reason)
{
    if (!item || rc_json_is_default(item))
        return;
    for (finding *known = a->findings; known < a->findings + a->count; known++)
        if (known->reason == reason && strcmp(known->first->string, item->string) == 0) {
            known->more++;
            return;
        }
    if (a->count < MAX_FINDINGS)
        a->findings[a->count++] = (finding){item, reason, 0};
}

/* Notes the key if there is a reason, and the key asks for more than its default. */
static void idle_if(audit *a, record owner, const char *key, const char *reason)
{
    const cJSON *item = rc_json_get(owner.item, key);
    if (!reason || !item || rc_json_is_default(item))
        return;
    cJSON *usual = cJSON_Parse(rc_field_default(owner.type, rc_type_find_field(owner.type, key)));
    if (!cJSON_Compare(item, usual, true))
        note(a, item, reason);
    cJSON_Delete(usual);
}

static record member(record owner, const char *key)
{
    return (record){rc_json_get(owner.item, key), rc_type_find_field(owner.type, key)->type};
}

static void report(const audit *a, const rc_warnings *warnings)
{
    for (const finding *found = a->findings; found < a->findings + a->count; found++) {
        rc_error message;
        rc_error_set(&message, "has no effect, as %s", found->reason);
        if (found->more)
            rc_error_append(&message, " (and in %d more place%s)", found->more, found->more > 1 ? "s" : "");
        rc_json_locate(&message, a->file, found->first);
        rc_warn(warnings, "%s", message.message);
    }
}

static void audit_track(audit *a, record owner)
{
    const cJSON *keyframes = rc_json_get(owner.item, "keyframes");
    idle_if(a, owner, "interpolation", keyframes ? NULL : "there are no \"keyframes\"");
    for (const cJSON *value = keyframes ? keyframes->child->child : NULL; value; value = value->next) {
        const cJSON *own = rc_json_get(owner.item, value->string);
        if (own && !cJSON_Compare(own, value, true))
            idle_if(a, owner, value->string, "the first keyframe replaces it");
    }
}

/* Each of these gives the reason, or NULL if it is not so. */
static const char *why_unshaded(const rc_scene *scene)
{
    if (scene->shading)
        return NULL;
    return rc_json_get(scene->document, "shading") ? "\"shading\" is false"
                                                   : "a level with no \"lights\" is not shaded";
}

static const char *why_unlit(const rc_scene *scene)
{
    return why_unshaded(scene) ? why_unshaded(scene) : scene->light_count ? NULL : "there are no lights";
}

static const char *why_not(const rc_scene *scene, rc_engine_id engine)
{
    static const char *const REASONS[] = {"the engine is raycast", "the engine is trace",
                                          "the engine is portal", "the engine is raster"};
    return scene->engine == engine ? NULL : REASONS[scene->engine];
}

static const char *why_unmirrored(const rc_scene *scene)
{
    return why_not(scene, RC_TRACE) ? why_not(scene, RC_TRACE)
           : scene->trace.bounces   ? NULL
                                    : "\"trace.bounces\" is 0";
}

static void audit_material(audit *a, const cJSON *item)
{
    if (!cJSON_IsObject(item))
        return;
    const rc_scene *scene = a->scene;
    const record material = {item, rc_material_type.other};
    const bool textured = rc_json_get(item, "texture") != NULL;
    /* Wireframes and lines have the colour, and never the texture. */
    if (textured && scene->engine != RC_RASTER)
        idle_if(a, material, "color", "\"texture\" replaces it");
    idle_if(a, material, "filter", textured ? NULL : "there is no \"texture\"");
    idle_if(a, material, "ambient", why_unshaded(scene));
    idle_if(a, material, "diffuse", why_unlit(scene));
    idle_if(a, material, "specular", why_unlit(scene));
    const char *dull = rc_json_number(item, "specular") > 0 ? why_unlit(scene) : "\"specular\" is 0";
    idle_if(a, material, "shininess", dull);
    idle_if(a, material, "model", dull);
    idle_if(a, material, "reflect", why_unmirrored(scene));
}

static void audit_level(audit *a, record level)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, rc_json_get(level.item, "walls"))
        audit_material(a, item);
    audit_material(a, rc_json_get(level.item, "floor"));
    if (a->scene->level->roof)
        audit_material(a, rc_json_get(level.item, "ceiling"));
    else
        idle_if(a, level, "ceiling", "\"roof\" is false");
    cJSON_ArrayForEach (item, rc_json_get(level.item, "doors")) {
        audit_material(a, rc_json_get(item, "material"));
        audit_track(a, (record){item, &rc_door_type});
    }
}

static bool has_mirror(const rc_scene *scene)
{
    bool found = false;
    for (size_t i = 0; i < scene->objects.material_instances.count; i++)
        found |= scene->objects.material_instances.items[i].material.reflect > 0;
    const rc_level *level = scene->level;
    for (int type = 0; level && type < RC_CELL_TYPES; type++)
        found |= level->used[type] && level->walls[type].reflect > 0;
    for (size_t i = 0; level && i < level->doors.count; i++)
        found |= level->doors.items[i].material.reflect > 0;
    return found || (level && (level->floor.reflect > 0 || level->ceiling.reflect > 0));
}

/* Passes the material instances of one object, and says whether any has a texture. */
static bool skip_object(const rc_mesh *mesh, size_t *next)
{
    const rc_material_instance *instances = mesh->material_instances.items;
    bool textured = false;
    for (const size_t first = *next;
         *next < mesh->material_instances.count && instances[*next].place == instances[first].place; ++*next)
        textured |= rc_material_has_textures(&instances[*next].material);
    return textured;
}

/* Returns whether some object is a scene ROM. */
static bool audit_objects(audit *a, const cJSON *objects)
{
    const char *no_normals = why_unmirrored(a->scene) ? why_unlit(a->scene) : NULL;
    bool has_rom = false;
    size_t instance = 0;
    for (const cJSON *item = objects->child; item; item = item->next) {
        const record object = {item, &rc_object_type};
        const char *file = rc_json_text(item, "file");
        const rc_model_format format = file ? rc_model_format_of(file) : RC_NO_MODEL;
        has_rom |= format == RC_MIF;
        idle_if(a, object, "mtl",
                rc_json_get(item, "material")                          ? "\"material\" replaces the file's"
                : !file || (format != RC_OBJ && format != RC_NO_MODEL) ? "this is no OBJ file"
                                                                       : NULL);
        idle_if(a, object, "filter",
                skip_object(&a->scene->objects, &instance) ? NULL : "the object has no texture");
        audit_material(a, rc_json_get(item, "material"));
        audit_track(a, object);
        idle_if(a, object, "normals", no_normals);
    }
    return has_rom;
}

static void audit_engines(audit *a, record root, bool has_rom)
{
    const rc_scene *scene = a->scene;
    const record trace = member(root, "trace"), raster = member(root, "raster"),
                 raycast = member(root, "raycast");
    const char *not_traced = why_not(scene, RC_TRACE), *not_rasterized = why_not(scene, RC_RASTER);
    idle_if(a, trace, "word_bits", has_rom ? NULL : not_traced);
    idle_if(a, trace, "fraction_bits", has_rom ? NULL : not_traced);
    /* raster refuses mirrors, and shadows in a shaded scene. */
    idle_if(a, trace, "shadows", scene->engine == RC_RASTER && scene->shading ? NULL : why_unlit(scene));
    if (not_rasterized)
        idle_if(a, trace, "bounces",
                not_traced || has_mirror(scene) ? not_traced : "no material has \"reflect\"");
    idle_if(a, raster, "mode", not_rasterized);
    idle_if(a, raster, "wire_color",
            not_rasterized || scene->raster.mode != RC_FILL ? not_rasterized : "\"mode\" is \"fill\"");
    idle_if(a, member(root, "portal"), "max_depth", why_not(scene, RC_PORTAL));
    idle_if(a, raycast, "projection", why_not(scene, RC_RAYCAST));
    /* The player walks by these tables under any engine. */
    if (scene->engine != RC_PORTAL && !(scene->level && scene->camera.motion == RC_INPUTS))
        idle_if(a, raycast, "trig_samples", why_not(scene, RC_RAYCAST));
}

void rc_warn_of_idle_keys(const rc_json *file, const rc_scene *scene, const rc_warnings *warnings)
{
    audit a = {.file = file, .scene = scene};
    const record root = {file->root, &rc_scene_type};
    idle_if(&a, root, "background", scene->sky ? "\"sky\" shows in its place" : NULL);
    audit_engines(&a, root, audit_objects(&a, rc_json_get(root.item, "objects")));
    if (scene->level)
        audit_level(&a, member(root, "level"));
    const cJSON *item, *lights = rc_json_get(root.item, "lights");
    cJSON_ArrayForEach (item, rc_json_get(root.item, "materials"))
        audit_material(&a, item);
    cJSON_ArrayForEach (item, rc_json_get(root.item, "sprites"))
        audit_track(&a, (record){item, &rc_sprite_type});
    cJSON_ArrayForEach (item, lights)
        audit_track(&a, (record){item, &rc_light_type});
    if (lights && lights->child)
        idle_if(&a, root, "lights", why_unshaded(scene));
    report(&a, warnings);
}

/* `up` counts from where it is given until the next, in any pose that has a target. */
static void audit_up(audit *a, const cJSON *script)
{
    static const char REASON[] = "there is no \"look_at\" with it; \"roll\" tilts a pose of angles";
    const cJSON *keyframes = rc_json_get(script, "keyframes"), *waiting = NULL;
    bool has_target = rc_json_get(script, "orbit") != NULL;
    for (const cJSON *pose = script; pose; pose = pose != script ? pose->next
                                                  : keyframes    ? keyframes->child
                                                                 : NULL) {
        if (rc_json_get(pose, "up")) {
            note(a, waiting, REASON);
            waiting = rc_json_get(pose, "up");
        }
        has_target &= !rc_json_get(pose, "yaw") && !rc_json_get(pose, "pitch") && !rc_json_get(pose, "roll");
        has_target |= rc_json_get(pose, "look_at") != NULL;
        waiting = has_target ? NULL : waiting;
    }
    note(a, waiting, REASON);
}

void rc_warn_of_idle_camera_keys(const rc_json *file, const cJSON *script, const rc_warnings *warnings)
{
    audit a = {.file = file};
    const record camera = {script, &rc_camera_type};
    const bool walks = rc_json_get(script, "inputs") != NULL;
    audit_track(&a, camera);
    audit_up(&a, script);
    idle_if(&a, camera, "speed",
            walks || rc_json_get(script, "tour") ? NULL : "there are no \"inputs\" and no \"tour\"");
    idle_if(&a, camera, "turn_speed", walks ? NULL : "there are no \"inputs\"");
    report(&a, warnings);
}
