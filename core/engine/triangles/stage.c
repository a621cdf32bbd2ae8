#include "core/engine/triangles/stage.h"

#include "core/engine/triangles/canvas.h"
#include "core/engine/triangles/shading/chip.h"
#include "core/scene/level/level_mesh.h"

static rc_status out_of_reach(const rc_geometry *plan, const char *engine, rc_error *err)
{
    rc_error_append(
        err, " is too far from the geometry; the limit of %s here is %g units from (%g, %g, %g) on each axis",
        engine, rc_geometry_reach(plan), plan->origin.x, plan->origin.y, plan->origin.z);
    return RC_BAD_INPUT;
}

rc_status rc_stage_accepts(const rc_scene *scene, const rc_stage_rules *rules, rc_error *err)
{
    if (scene->level && scene->level->wrap)
        return rc_bad_input(err, "level.wrap: %s cannot repeat a level without end", rules->engine);
    if (scene->overlay)
        return rc_bad_input(err, "overlay: %s draws no map", rules->engine);
    if (scene->level)
        RC_TRY(rc_level_check_triangles(scene->level, scene->objects.triangles.count, err));
    const rc_geometry plan = rc_geometry_plan(scene, rules->word_bits);
    for (int i = 0; scene->shading && i < scene->light_count; i++) {
        rc_ivec stored;
        if (!scene->lights[i].at_eye && !rc_geometry_place(&plan, scene->lights[i].position, &stored)) {
            rc_error_set(err, "lights[%d].position: the light", i);
            return out_of_reach(&plan, rules->engine, err);
        }
    }
    return RC_OK;
}

rc_status rc_stage_accepts_pose(const rc_scene *scene, const rc_stage_rules *rules, const rc_pose *pose,
                                rc_error *err)
{
    const rc_geometry plan = rc_geometry_plan(scene, rules->word_bits);
    rc_ivec eye;
    if (rc_lens_eye(&plan, pose, &eye))
        return RC_OK;
    rc_error_set(err, "position: the eye");
    return out_of_reach(&plan, rules->engine, err);
}

static rc_ivec in_stage_units(const rc_stage *stage, rc_ivec stored)
{
    const int spare = RC_BVH_BITS - stage->geometry.word_bits;
    return spare >= 0 ? rc_ivec_times(stored, 1 << spare) : rc_ivec_shift_down(stored, -spare);
}

static int64_t fixed_coordinate(double value)
{
    return rc_round(RC_CLAMP(value, -0x1p30, 0x1p30) * RC_Q24_ONE);
}

static rc_status convert_attributes(rc_arena *arena, rc_stage *stage, rc_error *err)
{
    const rc_mesh *mesh = &stage->geometry.mesh;
    RC_NEW(arena, stage->points, mesh->positions.count, err);
    RC_NEW(arena, stage->normals, mesh->normals.count, err);
    RC_NEW(arena, stage->uvs, mesh->uvs.count, err);
    for (size_t i = 0; i < mesh->positions.count; i++)
        stage->points[i] = rc_ivec_store(in_stage_units(stage, rc_ivec_load(stage->geometry.vertices[i])));
    for (size_t i = 0; i < mesh->normals.count; i++) {
        const rc_vec3 normal = mesh->normals.items[i];
        stage->normals[i] = rc_ivec_store(
            rc_ivec_of(fixed_coordinate(normal.x), fixed_coordinate(normal.y), fixed_coordinate(normal.z)));
    }
    for (size_t i = 0; i < mesh->uvs.count; i++)
        stage->uvs[i] =
            (rc_fixed_uv){fixed_coordinate(mesh->uvs.items[i].u), fixed_coordinate(mesh->uvs.items[i].v)};
    return RC_OK;
}

static rc_chip_look chip_look_of(const rc_look *look, int lights)
{
    const rc_response *response = &look->response;
    rc_chip_look chip = {.allowed =
                             lights <= RC_MAX_CHIP_LIGHTS && !(response->phong && response->highlight)};
    for (int channel = 0; chip.allowed && channel < 3; channel++) {
        const uint32_t base = rc_color_channel(look->base, channel);
        chip.ambient[channel] = (int32_t)(base * response->ambient + RC_LEVEL_ONE / 2)
                                << (RC_CHIP_SUM_BITS - 12);
        for (int light = 0; light < lights; light++) {
            const rc_gains *gains = &response->gains[light];
            const uint64_t wide[2] = {base * gains->diffuse[channel] + 64,
                                      255 * gains->specular[channel] + 64};
            for (int i = 0; i < 2; i++) {
                chip.allowed &= wide[i] >> 7 <= INT16_MAX;
                chip.gains[light][channel][i] = (int16_t)(wide[i] >> 7);
            }
        }
    }
    return chip;
}

static rc_status shorten_normals(rc_arena *arena, rc_stage *stage, rc_error *err)
{
    const size_t count = stage->geometry.mesh.normals.count;
    RC_NEW(arena, stage->short_normals, count, err);
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            stage->short_normals[i][axis] =
                (int16_t)((rc_ivec_load(stage->normals[i]).axis[axis] + 512) >> 10);
    return RC_OK;
}

static rc_status build_looks(rc_arena *arena, rc_stage *stage, rc_error *err)
{
    const rc_scene *scene = stage->scene;
    bool simple_lights = scene->shading && !stage->rules.shadows;
    for (int i = 0; i < scene->light_count; i++)
        simple_lights &= !scene->lights[i].inverse_square;

    const rc_mesh *mesh = &stage->geometry.mesh;
    const rc_look *by_shininess[1024] = {0};
    RC_NEW(arena, stage->looks, mesh->material_instances.count, err);
    for (size_t i = 0; i < mesh->material_instances.count; i++) {
        rc_look *look = &stage->looks[i];
        const rc_material_instance *finish = look->finish = &mesh->material_instances.items[i];
        /* A table of highlights is 8 kB, and thousands of objects may wear the same few. */
        const double shininess = finish->material.shininess;
        const rc_look **shiny = &by_shininess[(size_t)shininess % RC_COUNT(by_shininess)];
        const bool same = *shiny && (*shiny)->finish->material.shininess == shininess;
        RC_TRY(rc_response_build(arena, scene, &finish->material, same ? &(*shiny)->response : NULL,
                                 &look->response, err));
        if (look->response.highlight)
            *shiny = look;
        look->reflect = stage->rules.bounces > 0 ? rc_fixed_from(finish->material.reflect, 12) : 0;
        look->one_color = !finish->material.texture && !finish->vertex_colors;
        look->base = rc_color_cut(finish->material.color, stage->rules.base_bits);
        const bool simple = look->one_color && simple_lights && look->reflect == 0;
        look->as_core = simple && stage->rules.as_core && !look->response.highlight;
        if (simple && (!look->as_core || mesh->normals.count > 0))
            look->chip = chip_look_of(look, scene->light_count);
        if (look->chip.allowed && !stage->short_normals)
            RC_TRY(shorten_normals(arena, stage, err));
    }
    return RC_OK;
}

rc_status rc_stage_prepare(rc_arena *arena, const rc_stage_rules *rules, rc_world *world, rc_error *err)
{
    rc_stage *stage;
    RC_NEW(arena, stage, 1, err);
    const rc_scene *scene = stage->scene = world->scene;
    stage->rules = *rules;
    RC_TRY(rc_geometry_build(arena, scene, rules->word_bits, &stage->geometry, err));
    RC_TRY(convert_attributes(arena, stage, err));
    RC_TRY(build_looks(arena, stage, err));
    if (rules->shadows || rules->bounces > 0)
        RC_TRY(rc_bvh_build(arena, &stage->geometry.mesh, stage->points, &stage->bvh, err));
    for (rc_color value = 0; value < 256; value++) {
        stage->base_cut[value] = (uint8_t)rc_color_cut(value, rules->base_bits);
        stage->final_cut[value] = (uint8_t)rc_color_cut(value, scene->color_bits);
    }
    world->data = stage;
    world->scratch_size = rc_canvas_size(&stage->geometry.mesh);
    world->parts = rc_tile_count(scene->width, scene->height);
    return RC_OK;
}

rc_status rc_stage_setup(rc_arena *arena, const rc_world *world, const rc_pose *pose, void *memory,
                         rc_error *err)
{
    const rc_stage *stage = world->data;
    const rc_scene *scene = stage->scene;
    const rc_geometry *geometry = &stage->geometry;
    rc_stage_frame *frame = memory;
    frame->lens = rc_lens_from(geometry, pose, scene->width, scene->height);
    frame->eye = in_stage_units(stage, frame->lens.eye);
    for (int i = 0; scene->shading && i < scene->light_count; i++) {
        rc_ivec stored = frame->lens.eye;
        if (!scene->lights[i].at_eye)
            rc_geometry_place(geometry, scene->lights[i].position, &stored);
        frame->lights_seen[i] = rc_lens_transform(&frame->lens, stored);
        frame->lamps[i] =
            rc_lamp_from(&scene->lights[i], geometry->exponent + RC_BVH_BITS - geometry->word_bits);
        frame->lamps[i].position = in_stage_units(stage, stored);
    }
    if (stage->short_normals) {
        for (int i = 0; i < scene->light_count; i++)
            if (!frame->aims[i])
                RC_NEW(arena, frame->aims[i], geometry->mesh.positions.count, err);
        RC_VARIANT(scene->cpu, rc_chip_aim)(stage, frame, 0);
    }
    return rc_tiles_sort(arena, scene->cpu, geometry, &frame->lens, &frame->tiles, err);
}

rc_ivec rc_stage_front(const rc_stage *stage, const rc_triangle *triangle)
{
    const rc_ivec first = rc_ivec_load(stage->points[triangle->positions[0]]);
    return rc_ivec_cross(rc_ivec_sub(rc_ivec_load(stage->points[triangle->positions[1]]), first),
                         rc_ivec_sub(rc_ivec_load(stage->points[triangle->positions[2]]), first));
}
