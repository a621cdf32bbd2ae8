#include "core/engine/triangles/motion.h"

#include "core/engine/triangles/materials.h"
#include "core/scene/level/doors.h"
#include "core/scene/level/level_mesh.h"

typedef struct rc_moving_scene {
    rc_prepared_scene posed;
    rc_scene scene; /* with the frame's lights */
    /* A copy of the mesh, and the values and bounds that it now has. */
    rc_mesh mesh;
    rc_transform *transforms;
    double *openings;
    rc_box bounds;
    rc_arena geometry_arena, material_arena;
} rc_moving_scene;

static size_t door_count(const rc_scene *scene)
{
    return scene->level ? scene->level->doors.count : 0;
}

bool rc_geometry_moves(const rc_scene *scene)
{
    bool moves = scene->instances.list.count > 0;
    for (size_t i = 0; i < door_count(scene); i++)
        moves |= rc_door_moves(&scene->level->doors.items[i]);
    return moves;
}

bool rc_lights_move(const rc_scene *scene)
{
    bool move = false;
    for (int i = 0; i < scene->light_count; i++)
        move |= scene->lights[i].track.count > 1;
    return move && scene->shading;
}

static void free_arenas(void *resource)
{
    rc_moving_scene *moving = resource;
    rc_arena_free(&moving->geometry_arena);
    rc_arena_free(&moving->material_arena);
}

static rc_status create(rc_arena *arena, const rc_prepared_scene *prepared, rc_moving_scene **out,
                        rc_error *err)
{
    const rc_scene *scene = prepared->scene;
    rc_moving_scene *moving;
    RC_NEW(arena, moving, 1, err);
    RC_TRY(rc_arena_defer(arena, free_arenas, moving, err));
    moving->scene = *scene;
    moving->posed = *prepared;
    moving->posed.scene = &moving->scene;
    RC_NEW(arena, moving->transforms, scene->instances.list.count, err);
    RC_NEW(arena, moving->openings, door_count(scene), err);
    for (size_t i = 0; i < scene->instances.list.count; i++)
        moving->transforms[i] = rc_transform_at(&scene->instances.list.items[i].track, 0);
    for (size_t i = 0; i < door_count(scene); i++)
        moving->openings[i] = -1;
    if (prepared->geometry_moves)
        RC_TRY(rc_mesh_append(arena, &moving->mesh, &prepared->geometry.mesh, err));
    *out = moving;
    return RC_OK;
}

/* False if everything is where it was. */
static bool move_mesh(rc_moving_scene *moving, const rc_frame_state *state)
{
    const rc_scene *scene = &moving->scene;
    bool moved = false;
    for (size_t i = 0; i < scene->instances.list.count; i++) {
        const rc_object_instance *instance = &scene->instances.list.items[i];
        const rc_transform now = rc_transform_at(&instance->track, state->frame),
                           *was = &moving->transforms[i];
        if (rc_vec_equal(now.scale, was->scale) && rc_vec_equal(now.rotate, was->rotate) &&
            rc_vec_equal(now.translate, was->translate))
            continue;
        rc_instance_move(instance, was, &now, &moving->mesh);
        moving->transforms[i] = now;
        moved = true;
    }
    for (size_t i = 0; i < door_count(scene); i++) {
        const double open =
            rc_door_opening(scene->level, &scene->level->doors.items[i], state->frame, state->pose.position);
        if (open == moving->openings[i])
            continue;
        rc_level_slide_door(scene->level, i, open, &moving->mesh);
        moving->openings[i] = open;
        moved = true;
    }
    return moved;
}

static bool holds_eye_and_lights(const rc_geometry *format, const rc_scene *scene, const rc_pose *pose)
{
    rc_ivec stored;
    bool holds = rc_pinhole_eye(format, pose, &stored);
    for (int i = 0; scene->shading && i < scene->light_count; i++)
        holds &= scene->lights[i].at_eye || scene->lights[i].directional ||
                 rc_geometry_quantize(format, scene->lights[i].position, &stored);
    return holds;
}

static rc_status pose_geometry(rc_moving_scene *moving, const rc_frame_state *state, rc_error *err)
{
    rc_geometry *geometry = &moving->posed.geometry;
    const bool changed = move_mesh(moving, state) || !geometry->vertices;
    if (changed)
        RC_TRY(rc_scene_bounds(&moving->scene, &moving->mesh, &moving->bounds, err));
    rc_geometry format = rc_geometry_format(moving->bounds, geometry->word_bits);
    /* Ranges were checked against the bounds of all frames, and objects may now be far smaller. */
    while (!holds_eye_and_lights(&format, &moving->scene, &state->pose))
        format.exponent--;
    if (!changed && format.exponent == geometry->exponent)
        return RC_OK;
    rc_arena_free(&moving->geometry_arena);
    *geometry = format;
    geometry->mesh = moving->mesh;
    return rc_prepare_geometry(&moving->geometry_arena, &moving->posed, err);
}

static rc_status pose_lights(rc_moving_scene *moving, const rc_prepared_scene *prepared, int frame,
                             rc_error *err)
{
    bool recolored = false;
    for (int i = 0; i < moving->scene.light_count; i++) {
        rc_light *light = &moving->scene.lights[i];
        const rc_light now = rc_light_at(light, frame);
        recolored |= now.color != light->color || now.intensity != light->intensity;
        *light = now;
    }
    if (!recolored)
        return RC_OK;
    rc_arena_free(&moving->material_arena);
    moving->posed.materials = prepared->materials;
    return rc_compile_materials(&moving->material_arena, &moving->posed, err);
}

rc_status rc_pose_scene(rc_arena *arena, const rc_prepared_scene *prepared, const rc_frame_state *state,
                        rc_prepared_frame *frame, rc_error *err)
{
    frame->posed = prepared;
    if (!prepared->geometry_moves && !prepared->lights_move)
        return RC_OK;
    if (!frame->moving)
        RC_TRY(create(arena, prepared, &frame->moving, err));
    frame->posed = &frame->moving->posed;
    if (prepared->lights_move)
        RC_TRY(pose_lights(frame->moving, prepared, state->frame, err));
    return prepared->geometry_moves ? pose_geometry(frame->moving, state, err) : RC_OK;
}
