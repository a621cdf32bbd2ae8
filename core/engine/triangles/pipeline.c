#include "core/engine/triangles/pipeline.h"

#include "core/engine/triangles/shading/per_vertex/per_vertex.h"
#include "core/engine/triangles/visibility.h"
#include "core/scene/level/level_mesh.h"

static rc_status out_of_range(const rc_geometry *format, const char *engine, rc_error *err)
{
    rc_error_append(
        err, " is too far from the geometry; the limit of %s here is %g units from (%g, %g, %g) on each axis",
        engine, rc_geometry_range(format), format->origin.x, format->origin.y, format->origin.z);
    return RC_BAD_INPUT;
}

rc_status rc_pipeline_accepts(const rc_scene *scene, const rc_pipeline_options *options, rc_error *err)
{
    if (scene->level && scene->level->wrap)
        return rc_bad_input(err, "level.wrap: %s cannot repeat a level without end", options->engine);
    if (scene->sprites.tracks.count || scene->fog || scene->sky ||
        (scene->level && (scene->level->doors.count || !scene->level->roof)))
        return rc_bad_input(err, "engine: %s draws no sprites, doors, fog, sky or open roof",
                            options->engine);
    if (scene->overlay)
        return rc_bad_input(err, "overlay: %s draws no map", options->engine);
    if (scene->level)
        RC_TRY(rc_level_check_triangles(scene->level, scene->objects.triangles.count, err));
    const rc_geometry format = rc_geometry_format(scene, options->word_bits);
    for (int i = 0; scene->shading && i < scene->light_count; i++) {
        rc_ivec stored;
        if (!scene->lights[i].at_eye && !rc_geometry_quantize(&format, scene->lights[i].position, &stored)) {
            rc_error_set(err, "lights[%d].position: the light", i);
            return out_of_range(&format, options->engine, err);
        }
    }
    return RC_OK;
}

rc_status rc_pipeline_accepts_pose(const rc_scene *scene, const rc_pipeline_options *options,
                                   const rc_pose *pose, rc_error *err)
{
    const rc_geometry format = rc_geometry_format(scene, options->word_bits);
    rc_ivec eye;
    if (rc_pinhole_eye(&format, pose, &eye))
        return RC_OK;
    rc_error_set(err, "position: the eye");
    return out_of_range(&format, options->engine, err);
}

static rc_ivec in_shading_units(const rc_prepared_scene *prepared, rc_ivec stored)
{
    const int spare = RC_BVH_BITS - prepared->geometry.word_bits;
    return spare >= 0 ? rc_ivec_times(stored, 1 << spare) : rc_ivec_shift_down(stored, -spare);
}

static int64_t fixed_coordinate(double value)
{
    return rc_round(RC_CLAMP(value, -0x1p30, 0x1p30) * RC_Q24_ONE);
}

static rc_status convert_attributes(rc_arena *arena, rc_prepared_scene *prepared, rc_error *err)
{
    const rc_mesh *mesh = &prepared->geometry.mesh;
    RC_NEW(arena, prepared->points, mesh->positions.count, err);
    RC_NEW(arena, prepared->normals, mesh->normals.count, err);
    RC_NEW(arena, prepared->uvs, mesh->uvs.count, err);
    for (size_t i = 0; i < mesh->positions.count; i++)
        prepared->points[i] =
            rc_ivec_store(in_shading_units(prepared, rc_ivec_load(prepared->geometry.vertices[i])));
    for (size_t i = 0; i < mesh->normals.count; i++) {
        const rc_vec3 normal = mesh->normals.items[i];
        prepared->normals[i] = rc_ivec_store(
            rc_ivec_of(fixed_coordinate(normal.x), fixed_coordinate(normal.y), fixed_coordinate(normal.z)));
    }
    for (size_t i = 0; i < mesh->uvs.count; i++)
        prepared->uvs[i] =
            (rc_fixed_uv){fixed_coordinate(mesh->uvs.items[i].u), fixed_coordinate(mesh->uvs.items[i].v)};
    return RC_OK;
}

static rc_per_vertex_material per_vertex_material_of(const rc_compiled_material *material, int lights)
{
    const rc_lighting_coefficients *coefficients = &material->coefficients;
    rc_per_vertex_material constants = {.allowed = lights <= RC_MAX_PER_VERTEX_LIGHTS &&
                                                   !(coefficients->phong && coefficients->highlight)};
    for (int channel = 0; constants.allowed && channel < 3; channel++) {
        const uint32_t base = rc_color_channel(material->base, channel);
        constants.ambient[channel] = (int32_t)(base * coefficients->ambient + RC_Q12_ONE / 2)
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

static rc_status convert_unit_normals(rc_arena *arena, rc_prepared_scene *prepared, rc_error *err)
{
    const size_t count = prepared->geometry.mesh.normals.count;
    RC_NEW(arena, prepared->unit_normals, count, err);
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            prepared->unit_normals[i][axis] =
                (int16_t)((rc_ivec_load(prepared->normals[i]).axis[axis] + 512) >> 10);
    return RC_OK;
}

static rc_status compile_materials(rc_arena *arena, rc_prepared_scene *prepared, rc_error *err)
{
    const rc_scene *scene = prepared->scene;
    bool simple_lights = scene->shading && !prepared->options.shadows;
    for (int i = 0; i < scene->light_count; i++)
        simple_lights &= !scene->lights[i].inverse_square;

    const rc_mesh *mesh = &prepared->geometry.mesh;
    const rc_compiled_material *by_shininess[1024] = {0};
    RC_NEW(arena, prepared->materials, mesh->material_instances.count, err);
    for (size_t i = 0; i < mesh->material_instances.count; i++) {
        rc_compiled_material *material = &prepared->materials[i];
        const rc_material_instance *instance = material->instance = &mesh->material_instances.items[i];
        /* A specular table is 8 kB, and thousands of objects may share the same few. */
        const double shininess = instance->material.shininess;
        const rc_compiled_material **shiny = &by_shininess[(size_t)shininess % RC_COUNT(by_shininess)];
        const bool same = *shiny && (*shiny)->instance->material.shininess == shininess;
        RC_TRY(rc_lighting_coefficients_build(arena, scene, &instance->material,
                                              same ? &(*shiny)->coefficients : NULL, &material->coefficients,
                                              err));
        if (material->coefficients.highlight)
            *shiny = material;
        material->reflect = prepared->options.bounces > 0 ? rc_fixed_from(instance->material.reflect, 12) : 0;
        material->one_color = !instance->material.texture && !instance->vertex_colors;
        material->base = rc_color_quantize(instance->material.color, prepared->options.base_bits);
        const bool simple = material->one_color && simple_lights && material->reflect == 0;
        material->like_hdl_core =
            simple && prepared->options.like_hdl_core && !material->coefficients.highlight;
        if (simple && (!material->like_hdl_core || mesh->normals.count > 0))
            material->per_vertex = per_vertex_material_of(material, scene->light_count);
        if (material->per_vertex.allowed && !prepared->unit_normals)
            RC_TRY(convert_unit_normals(arena, prepared, err));
    }
    return RC_OK;
}

rc_status rc_pipeline_prepare(rc_arena *arena, const rc_pipeline_options *options, rc_world *world,
                              rc_error *err)
{
    rc_prepared_scene *prepared;
    RC_NEW(arena, prepared, 1, err);
    const rc_scene *scene = prepared->scene = world->scene;
    prepared->options = *options;
    RC_TRY(rc_geometry_build(arena, scene, options->word_bits, &prepared->geometry, err));
    RC_TRY(convert_attributes(arena, prepared, err));
    RC_TRY(compile_materials(arena, prepared, err));
    if (options->shadows || options->bounces > 0)
        RC_TRY(rc_bvh_build(arena, &prepared->geometry.mesh, prepared->points, &prepared->bvh, err));
    for (rc_color value = 0; value < 256; value++) {
        prepared->quantize_base[value] = (uint8_t)rc_color_quantize(value, options->base_bits);
        prepared->quantize_output[value] = (uint8_t)rc_color_quantize(value, scene->color_bits);
    }
    world->data = prepared;
    world->scratch_size = rc_visibility_size(&prepared->geometry.mesh);
    world->parts = rc_tile_count(scene->width, scene->height);
    return RC_OK;
}

rc_status rc_pipeline_setup(rc_arena *arena, const rc_world *world, const rc_frame_state *state, void *memory,
                            rc_error *err)
{
    const rc_prepared_scene *prepared = world->data;
    const rc_scene *scene = prepared->scene;
    const rc_geometry *geometry = &prepared->geometry;
    rc_prepared_frame *frame = memory;
    frame->camera = rc_pinhole_from(geometry, &state->pose, scene->width, scene->height);
    frame->eye = in_shading_units(prepared, frame->camera.eye);
    for (int i = 0; scene->shading && i < scene->light_count; i++) {
        rc_ivec stored = frame->camera.eye;
        if (!scene->lights[i].at_eye)
            rc_geometry_quantize(geometry, scene->lights[i].position, &stored);
        frame->camera_space_lights[i] = rc_to_camera_space(&frame->camera, stored);
        frame->lights[i] =
            rc_point_light_from(&scene->lights[i], geometry->exponent + RC_BVH_BITS - geometry->word_bits);
        frame->lights[i].position = in_shading_units(prepared, stored);
    }
    if (prepared->unit_normals) {
        for (int i = 0; i < scene->light_count; i++)
            if (!frame->light_vectors[i])
                RC_NEW(arena, frame->light_vectors[i], geometry->mesh.positions.count, err);
        RC_VARIANT(scene->cpu, rc_find_light_vectors)(prepared, frame, 0);
    }
    return rc_bin_triangles(arena, scene->cpu, geometry, &frame->camera, &frame->tiles, err);
}
