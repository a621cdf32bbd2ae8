#include "core/engine/triangles/materials.h"

static rc_per_vertex_material per_vertex_material_of(const rc_compiled_material *material, int lights)
{
    const rc_lighting_coefficients *coefficients = &material->coefficients;
    rc_per_vertex_material constants = {.allowed = lights <= RC_MAX_PER_VERTEX_LIGHTS &&
                                                   !(coefficients->phong && coefficients->highlight)};
    for (int channel = 0; constants.allowed && channel < 3; channel++) {
        const uint32_t base = rc_color_channel(material->base, channel),
                       emission = rc_color_channel(material->emission, channel);
        constants.ambient[channel] =
            (int32_t)(base * coefficients->ambient + emission * RC_Q12_ONE + RC_Q12_ONE / 2)
            << (RC_PER_VERTEX_SUM_BITS - 12);
        for (int light = 0; light < lights; light++) {
            const rc_gains *gains = &coefficients->gains[light];
            const uint64_t wide[2] = {base * gains->diffuse[channel] + 64,
                                      255 * gains->specular[channel] + 64};
            for (int i = 0; i < 2; i++) {
                constants.allowed &= wide[i] >> 7 <= INT16_MAX;
                constants.gains[light][channel][i] = (int16_t)(wide[i] >> 7);
            }
        }
    }
    return constants;
}

rc_status rc_compile_materials(rc_arena *arena, rc_prepared_scene *prepared, rc_error *err)
{
    const rc_scene *scene = prepared->scene;
    bool simple_lights = scene->shading && !prepared->options.shadows;
    bool like_hdl_core = prepared->options.like_hdl_core;
    for (int i = 0; i < scene->light_count; i++) {
        simple_lights &= !scene->lights[i].inverse_square;
        like_hdl_core &= !scene->lights[i].directional;
    }

    const rc_mesh *mesh = &prepared->geometry.mesh;
    const rc_compiled_material *earlier = prepared->materials, *by_shininess[1024] = {0};
    if (!earlier)
        RC_TRY(rc_prepare_textures(arena, mesh, &prepared->textures, &prepared->cutouts, err));
    RC_NEW(arena, prepared->materials, mesh->material_instances.count, err);
    for (size_t i = 0; i < mesh->material_instances.count; i++) {
        rc_compiled_material *material = &prepared->materials[i];
        const rc_material_instance *instance = material->instance = &mesh->material_instances.items[i];
        /* A specular table is 8 kB, and thousands of objects may share the same few. */
        const double shininess = instance->material.shininess;
        const rc_compiled_material **shiny = &by_shininess[(size_t)shininess % RC_COUNT(by_shininess)];
        const bool same = *shiny && (*shiny)->instance->material.shininess == shininess;
        const rc_compiled_material *like = earlier ? &earlier[i] : same ? *shiny : NULL;
        RC_TRY(rc_lighting_coefficients_build(arena, scene, &instance->material,
                                              like ? &like->coefficients : NULL, &material->coefficients,
                                              err));
        if (material->coefficients.highlight)
            *shiny = material;
        material->reflect = prepared->options.bounces > 0 ? rc_fixed_from(instance->material.reflect, 12) : 0;
        const bool replaced = instance->material.texture || instance->vertex_colors;
        material->textures = &prepared->textures[i];
        material->tint = replaced && !instance->material.tinted ? RC_WHITE : instance->material.color;
        material->emission = instance->material.emission;
        material->one_color = !replaced && !material->textures->emission;
        material->base = rc_color_quantize(instance->material.color, prepared->options.base_bits);
        const bool simple = material->one_color && simple_lights && material->reflect == 0;
        material->like_hdl_core =
            simple && like_hdl_core && !material->coefficients.highlight && !material->emission;
        if (!simple || (material->like_hdl_core && mesh->normals.count == 0))
            continue;
        material->per_vertex = per_vertex_material_of(material, scene->light_count);
        /* A light that is too bright for it now may dim. */
        prepared->shades_per_vertex |= material->per_vertex.allowed || prepared->lights_move;
    }
    return RC_OK;
}
