#include "tests/support/looks.h"

#include "tests/support/triangles.h"

rc_image random_rgba(int width, int height)
{
    rc_image picture;
    MUST(rc_image_create(&arena, width, height, 4, &picture, &err));
    const uint32_t salt = random_bits(), block = (uint32_t)random_int(1, 4);
    for (uint32_t i = 0; i < (uint32_t)(width * height); i++) {
        const uint32_t x = i % (uint32_t)width / block, y = i / (uint32_t)width / block;
        const uint32_t hash = (salt + x * 7919 + y * y * 104729) * 2654435761u;
        const uint32_t texel = random_bits() >> 8 | ((hash ^ hash << 13) & 0xff000000);
        memcpy(picture.pixels + 4 * i, &texel, sizeof texel);
    }
    return picture;
}

/* Sides that are odd, even or 1. */
static const rc_image *random_texture(int most, bool opaque)
{
    rc_image *picture = rc_arena_alloc(&arena, 1, sizeof *picture);
    const int width = random_int(0, 2) ? random_int(1, most) : most;
    *picture = random_rgba(width, random_int(0, 1) ? random_int(1, most) : width);
    for (int i = 0; opaque && i < picture->width * picture->height; i++)
        picture->pixels[4 * i + 3] = 255;
    return picture;
}

void randomize_looks(rc_material *material)
{
    material->filter = random_int(0, 1) ? RC_TRILINEAR : (rc_filter)random_int(RC_NEAREST, RC_BILINEAR);
    const int most = material->filter == RC_TRILINEAR ? 96 : 32;
    for (int axis = 0; axis < 2; axis++)
        material->wrap[axis] = (rc_wrap)random_int(RC_REPEAT, RC_MIRRORED_REPEAT);
    if (random_int(0, 3))
        material->texture = random_texture(most, false);
    material->tinted = random_int(0, 1);
    material->color = random_bits() >> 8 | 0x404040;
    if (random_int(0, 2))
        material->alpha_cutoff = random_int(0, 1) ? RC_CUTOUT_ALPHA : random_int(1, 160);
    if (!random_int(0, 3))
        material->opacity_texture = random_texture(32, random_int(0, 1));
    if (random_int(0, 1))
        material->emission = random_bits() & 0x7f7f7f;
    if (!random_int(0, 2))
        material->emission_texture = random_texture(most, true);
}

rc_scene *random_scene_with_looks(int seed, double unit, const char *extra)
{
    rc_scene *scene = rc_arena_alloc(&arena, 1, sizeof *scene);
    *scene = *random_triangle_scene(seed, (triangle_recipe){unit, true, extra});
    /* The last object has no texture coordinates. */
    for (size_t i = 0; i + 1 < scene->objects.material_instances.count; i++)
        randomize_looks(&scene->objects.material_instances.items[i].material);
    scene->objects.material_instances.items[scene->objects.material_instances.count - 1].material.emission =
        random_bits() & 0x3f3f3f;
    for (int i = 0; i < scene->light_count; i++) {
        rc_light *light = &scene->lights[i];
        if (i > 0 && random_int(0, 1))
            continue;
        *light = (rc_light){.directional = true,
                            .direction = rc_vec_scale(light->position, -pow(10, random_real(-3, 3))),
                            .color = light->color,
                            .intensity = 0.45};
    }
    return scene;
}
