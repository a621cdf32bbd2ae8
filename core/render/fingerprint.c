#include "core/render/fingerprint.h"

#include "core/base/version.h"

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

static void add_material(const hasher *p, const rc_material *material)
{
    ADD_NUMBERS(p->out, material->color, material->texture != NULL, material->ambient, material->diffuse,
                material->specular, material->shininess, material->reflect, material->model,
                material->filter);
    if (!material->texture)
        return;
    size_t input = 0;
    while (input < p->scene->input_count && p->scene->inputs[input].texture != material->texture)
        input++;
    const rc_checksum texture =
        input < p->scene->input_count ? p->textures[input] : texture_checksum(material->texture);
    rc_checksum_add(p->out, &texture, sizeof texture);
}

static void add_level(const hasher *p, const rc_level *level)
{
    ADD_NUMBERS(p->out, level->grid.width, level->grid.depth, level->cell_size.x, level->cell_size.y,
                level->cell_size.z, level->wrap, level->side_shade);
    rc_checksum_add(p->out, level->grid.cells, (size_t)level->grid.width * (size_t)level->grid.depth);
    for (int type = 0; type < RC_CELL_TYPES; type++)
        if (level->used[type])
            add_material(p, &level->walls[type]);
    add_material(p, &level->floor);
    add_material(p, &level->ceiling);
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

static void add_settings(rc_checksum *out, const rc_scene *scene)
{
    ADD_NUMBERS(out, scene->engine, scene->width, scene->height, scene->color_bits, scene->samples,
                scene->background, scene->shading, scene->light_count, scene->level != NULL,
                scene->overlay != NULL, scene->trig.samples, scene->raycast.angular, scene->trace.word_bits,
                scene->trace.fraction_bits, scene->trace.bounces, scene->trace.shadows,
                scene->portal.max_depth, scene->raster.mode, scene->raster.has_wire_color,
                scene->raster.wire_color);
    for (const rc_light *light = scene->lights; light < scene->lights + scene->light_count; light++)
        ADD_NUMBERS(out, light->position.x, light->position.y, light->position.z, light->at_eye, light->color,
                    light->intensity, light->inverse_square);
    const rc_overlay *overlay = scene->overlay;
    if (overlay)
        ADD_NUMBERS(out, overlay->scale[0], overlay->scale[1], overlay->offset[0], overlay->offset[1],
                    overlay->player_size, overlay->rooms);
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
    add_settings(out, scene);
    if (scene->level)
        add_level(&p, scene->level);
    add_mesh(&p, &scene->objects);
    return RC_OK;
}

rc_checksum rc_frame_fingerprint(rc_checksum scene, const rc_pose *pose)
{
    rc_checksum_add(&scene, pose, sizeof *pose); /* all doubles */
    return scene;
}
