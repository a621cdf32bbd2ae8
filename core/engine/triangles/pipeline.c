#include "core/engine/triangles/pipeline.h"

#include "core/engine/triangles/compositing/composite.h"
#include "core/engine/triangles/materials.h"
#include "core/engine/triangles/motion.h"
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

/* A light stays between its keyframes on each axis, so they stand for all frames. */
static rc_status check_light(const rc_geometry *format, const char *engine, const rc_light *light, int index,
                             rc_error *err)
{
    const rc_light_keyframe *keyframes = light->track.keyframes;
    for (size_t i = 0; !light->at_eye && !light->directional && i < RC_MAX(light->track.count, 1); i++) {
        rc_ivec stored;
        if (rc_geometry_quantize(format, keyframes ? keyframes[i].position : light->position, &stored))
            continue;
        if (light->track.count > 1)
            rc_error_set(err, "lights[%d].keyframes[%zu]: the light", index, i);
        else
            rc_error_set(err, "lights[%d].position: the light", index);
        return out_of_range(format, engine, err);
    }
    return RC_OK;
}

rc_status rc_pipeline_accepts(const rc_scene *scene, const rc_pipeline_options *options, rc_error *err)
{
    if (scene->level && scene->level->wrap)
        return rc_bad_input(err, "level.wrap: %s cannot repeat a level without end", options->engine);
    if (scene->overlay)
        return rc_bad_input(err, "overlay: %s draws no map", options->engine);
    if (scene->level)
        RC_TRY(rc_level_check_triangles(scene->level, scene->objects.triangles.count, err));
    const rc_geometry format = rc_geometry_format(scene->bounds, options->word_bits);
    for (int i = 0; scene->shading && i < scene->light_count; i++)
        RC_TRY(check_light(&format, options->engine, &scene->lights[i], i, err));
    return RC_OK;
}

rc_status rc_pipeline_accepts_pose(const rc_scene *scene, const rc_pipeline_options *options,
                                   const rc_pose *pose, rc_error *err)
{
    const rc_geometry format = rc_geometry_format(scene->bounds, options->word_bits);
    rc_ivec eye;
    if (!rc_pinhole_eye(&format, pose, &eye)) {
        rc_error_set(err, "position: the eye");
        return out_of_range(&format, options->engine, err);
    }
    const double narrowest = pose->ortho > 0 ? rc_pinhole_narrowest(&format, pose, scene->width) : 0;
    if (pose->ortho < narrowest)
        return rc_bad_input(err,
                            "ortho: %g is too narrow for a scene of this extent; the limit of %s here is %g",
                            pose->ortho, options->engine, narrowest);
    return RC_OK;
}

/* Where surfaces are seen from. A parallel view's eye is so far back that it is in one direction from all. */
static rc_ivec viewpoint(const rc_prepared_scene *prepared, const rc_pinhole_camera *camera,
                         const rc_pose *pose)
{
    if (!camera->is_parallel)
        return rc_in_shading_units(prepared, camera->eye);
    const rc_vec3 back = rc_vec_scale(rc_pose_basis(pose).forward, -0x1p48);
    return rc_ivec_of(rc_round(back.x), rc_round(back.y), rc_round(back.z));
}

rc_status rc_pipeline_prepare(rc_arena *arena, const rc_pipeline_options *options, rc_world *world,
                              rc_error *err)
{
    rc_prepared_scene *prepared;
    RC_NEW(arena, prepared, 1, err);
    const rc_scene *scene = prepared->scene = world->scene;
    prepared->options = *options;
    prepared->geometry_moves = rc_geometry_moves(scene);
    prepared->lights_move = rc_lights_move(scene);
    prepared->geometry = rc_geometry_format(scene->bounds, options->word_bits);
    RC_TRY(rc_scene_mesh(arena, scene, &prepared->geometry.mesh, err));
    RC_TRY(rc_compile_materials(arena, prepared, err));
    if (!prepared->geometry_moves)
        RC_TRY(rc_prepare_geometry(arena, prepared, err));
    RC_TRY(rc_composite_prepare(arena, prepared, err));
    prepared->output_bits = prepared->composites ? 8 : scene->color_bits;
    for (rc_color value = 0; value < 256; value++) {
        prepared->quantize_base[value] = (uint8_t)rc_color_quantize(value, options->base_bits);
        prepared->quantize_output[value] = (uint8_t)rc_color_quantize(value, prepared->output_bits);
    }
    world->data = prepared;
    world->scratch_size = rc_visibility_size(&prepared->geometry.mesh);
    world->parts = rc_tile_count(scene->width, scene->height);
    return RC_OK;
}

rc_status rc_pipeline_setup(rc_arena *arena, const rc_world *world, const rc_frame_state *state, void *memory,
                            rc_error *err)
{
    rc_prepared_frame *frame = memory;
    RC_TRY(rc_pose_scene(arena, world->data, state, frame, err));
    const rc_prepared_scene *prepared = frame->posed;
    const rc_scene *scene = prepared->scene;
    const rc_geometry *geometry = &prepared->geometry;
    frame->camera = rc_pinhole_from(geometry, &state->pose, scene->width, scene->height);
    frame->eye = viewpoint(prepared, &frame->camera, &state->pose);
    const int shading_exponent = geometry->exponent + RC_BVH_BITS - geometry->word_bits;
    const double pixel = rc_pose_pixel_size(&state->pose, scene->width);
    frame->cone =
        rc_ray_cone_of(frame->camera.is_parallel,
                       frame->camera.is_parallel ? ldexp(pixel, shading_exponent) : pixel, frame->eye);
    for (int i = 0; scene->shading && i < scene->light_count; i++) {
        frame->lights[i] = rc_point_light_from(&scene->lights[i], shading_exponent);
        if (scene->lights[i].directional)
            continue;
        rc_ivec stored = frame->camera.eye;
        if (!scene->lights[i].at_eye)
            rc_geometry_quantize(geometry, scene->lights[i].position, &stored);
        frame->camera_space_lights[i] = rc_to_camera_space(&frame->camera, stored);
        frame->lights[i].position = rc_in_shading_units(prepared, stored);
    }
    if (prepared->unit_normals) {
        for (int i = 0; i < scene->light_count; i++)
            if (!frame->light_vectors[i])
                RC_NEW(arena, frame->light_vectors[i], geometry->mesh.positions.count, err);
        RC_VARIANT(scene->cpu, rc_find_light_vectors)(prepared, frame, 0);
    }
    if (prepared->composites)
        RC_TRY(rc_composite_setup(arena, state, frame, err));
    return rc_bin_triangles(arena, scene->cpu, geometry, &frame->camera, &frame->tiles, err);
}
