#include "core/render/fingerprint.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/version.h"

#include <string.h>

/* Members are listed one by one, as padding and pointers differ between runs. */
#define ADD_NUMBERS(checksum, ...) \
    rc_checksum_add(checksum, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))
#define ADD_LIST(checksum, list) rc_checksum_add(checksum, (list).items, (list).count * sizeof *(list).items)

typedef struct hasher {
    const rc_scene *scene;
    rc_checksum *textures; /* one for each input, so that materials which share a texture hash it once */
    rc_checksum *out;
} hasher;

static rc_checksum texture_checksum(const rc_image *texture)
{
    rc_checksum checksum = {0};
    ADD_NUMBERS(&checksum, texture->width, texture->height, texture->channels);
    rc_checksum_add(&checksum, texture->pixels, rc_image_stride(texture) * (size_t)texture->height);
    if (texture->palette)
        rc_checksum_add(&checksum, texture->palette->colors,
                        (size_t)texture->palette->count * sizeof(rc_color));
    return checksum;
}

static void add_texture(const hasher *p, const rc_image *texture)
{
    size_t input = 0;
    while (input < p->scene->input_count && p->scene->inputs[input].texture != texture)
        input++;
    const rc_checksum checksum =
        input < p->scene->input_count ? p->textures[input] : texture_checksum(texture);
    rc_checksum_add(p->out, &checksum, sizeof checksum);
}

static void add_material(const hasher *p, const rc_material *material)
{
    ADD_NUMBERS(p->out, material->color, material->tinted, material->alpha_cutoff, material->emission,
                material->ambient, material->diffuse, material->specular, material->shininess,
                material->reflect, material->model, material->filter, material->wrap[0], material->wrap[1]);
    const rc_image *const textures[] = {material->texture, material->opacity_texture,
                                        material->emission_texture};
    for (size_t i = 0; i < RC_COUNT(textures); i++) {
        ADD_NUMBERS(p->out, textures[i] != NULL);
        if (textures[i])
            add_texture(p, textures[i]);
    }
}

/* The walls and sprites of a Tiled map are in no document. */
static void add_level(const hasher *p, const rc_level *level)
{
    rc_checksum *out = p->out;
    for (int type = 1; type < RC_CELL_TYPES; type++)
        if (level->used[type])
            add_material(p, &level->walls[type]);
    ADD_NUMBERS(out, level->grid.width, level->grid.depth);
    rc_checksum_add(out, level->grid.cells, (size_t)level->grid.width * (size_t)level->grid.depth);
    for (size_t i = 0; i < level->doors.count; i++) {
        const rc_door *door = &level->doors.items[i];
        ADD_NUMBERS(out, door->cell[0], door->cell[1], door->auto_open, door->material.color);
        rc_checksum_add(out, door->track.keyframes, door->track.size);
    }
}

static void add_mesh(const hasher *p, const rc_mesh *mesh)
{
    ADD_LIST(p->out, mesh->positions);
    ADD_LIST(p->out, mesh->colors);
    ADD_LIST(p->out, mesh->normals);
    ADD_LIST(p->out, mesh->uvs);
    ADD_LIST(p->out, mesh->triangles);
    ADD_LIST(p->out, mesh->lines);
    for (size_t i = 0; i < mesh->material_instances.count; i++) {
        const rc_material_instance *instance = &mesh->material_instances.items[i];
        ADD_NUMBERS(p->out, instance->side_shaded, instance->vertex_colors, instance->cull,
                    instance->clamped);
        add_material(p, &instance->material);
    }
}

/* A path counts by what its file holds. Cells and meshes count as loaded, wherever they were written, and the
 * camera and keyframes in each frame's state. */
static void add_keys(rc_checksum *out, const cJSON *item, const rc_type *type)
{
    static const char *const ELSEWHERE[] = {"file", "rows", "triangles", "camera", "keyframes", NULL};
    if (type->kind == RC_KIND_EITHER) {
        add_keys(out, item, rc_json_has_kind(item, type->item) ? type->item : type->other);
        return;
    }
    ADD_NUMBERS(out, item->type & 0xff, item->valuedouble, type->item ? cJSON_GetArraySize(item) : 0);
    if (item->valuestring && type->kind != RC_KIND_PATH)
        rc_checksum_add(out, item->valuestring, strlen(item->valuestring));
    for (const cJSON *child = item->child; child && type->item; child = child->next) {
        if (child->string)
            rc_checksum_add(out, child->string, strlen(child->string));
        add_keys(out, child, type->item);
    }
    const rc_field *field;
    for (int i = 0; type->kind == RC_KIND_RECORD && (field = rc_type_field(type, i)); i++) {
        const cJSON *child = rc_word_index(ELSEWHERE, field->key) < 0 ? rc_json_get(item, field->key) : NULL;
        ADD_NUMBERS(out, child != NULL);
        if (child)
            add_keys(out, child, field->type);
    }
}

rc_status rc_scene_fingerprint(rc_arena *arena, const rc_scene *scene, rc_checksum *out, rc_error *err)
{
    hasher p = {.scene = scene, .out = out};
    RC_NEW(arena, p.textures, scene->input_count, err);
    for (size_t i = 0; i < scene->input_count; i++)
        if (scene->inputs[i].texture)
            p.textures[i] = texture_checksum(scene->inputs[i].texture);
    *out = (rc_checksum){0};
    rc_checksum_add(out, RC_VERSION, sizeof RC_VERSION);
    ADD_NUMBERS(out, scene->engine, scene->width, scene->height, scene->camera.has_ortho);
    add_keys(out, scene->document, &rc_scene_type);
    for (size_t i = 0; i < scene->texture_uses.count; i++) {
        const rc_texture_use *use = &scene->texture_uses.items[i];
        rc_checksum_add(out, &p.textures[use->input], sizeof *p.textures);
        rc_checksum_add(out, &use->region, sizeof use->region);
    }
    if (scene->level)
        add_level(&p, scene->level);
    for (size_t i = 0; i < scene->sprites.tracks.count; i++)
        rc_checksum_add(out, scene->sprites.tracks.items[i].keyframes, sizeof(rc_sprite));
    for (size_t i = 0; i < scene->sprites.pictures.count; i++)
        add_texture(&p, scene->sprites.pictures.items[i]);
    add_mesh(&p, &scene->objects);
    /* The mesh has frame 0, in which an instance may have no size. */
    for (size_t i = 0; i < scene->instances.list.count; i++) {
        ADD_LIST(out, scene->instances.list.items[i].positions);
        ADD_LIST(out, scene->instances.list.items[i].normals);
    }
    /* A light may have its position or direction in keyframes alone. */
    for (int i = 0; i < scene->light_count; i++)
        ADD_NUMBERS(out, scene->lights[i].at_eye, scene->lights[i].directional);
    /* A bare model's light and a bare level's colours are in no document. */
    ADD_NUMBERS(out, rc_is_model_file(scene->path), rc_is_level_file(scene->path));
    return RC_OK;
}

rc_checksum rc_frame_fingerprint(rc_checksum shared, const rc_scene *scene, const rc_frame_state *state)
{
    rc_checksum_add(&shared, &state->pose, sizeof state->pose); /* all doubles */
    for (size_t i = 0; i < scene->tracks.count; i++) {
        char values[RC_MAX_KEYFRAME_SIZE];
        rc_track_at(&scene->tracks.items[i], state->frame, values);
        rc_checksum_add(&shared, values, scene->tracks.items[i].size);
    }
    return shared;
}
