#include "core/engine/columns/renderer.h"

#include "core/engine/columns/deltas.h"
#include "core/engine/columns/floors.h"
#include "core/engine/columns/sprite_drawing.h"
#include "core/engine/columns/texturing.h"
#include "core/scene/level/doors.h"

rc_status rc_column_renderer_accepts(const char *engine, const rc_scene *scene, rc_error *err)
{
    RC_TRY(rc_view_accepts(engine, scene, err));
    return rc_sprites_fit(engine, scene, err);
}

rc_status rc_column_renderer_prepare(rc_arena *arena, rc_world *world, rc_column_renderer *out, rc_error *err)
{
    const rc_scene *scene = out->scene = world->scene;
    RC_TRY(rc_surfaces_build(arena, scene, &out->surfaces, err));
    if (scene->overlay)
        out->map = rc_map_from(scene);
    if (scene->fog)
        out->fog = rc_column_fog_from(scene);
    world->palette = out->surfaces.palette;
    world->parts = (int)rc_ceil_div(scene->width, RC_STRIP_COLUMNS);
    world->scratch_size = rc_row_deltas_stride(world->palette ? 1 : 3) * (size_t)scene->height;
    return RC_OK;
}

static bool has_textured_floors(const rc_level *level)
{
    return level->floor.texture || (level->ceiling.texture && level->roof);
}

static rc_status allocate(rc_arena *arena, const rc_scene *scene, rc_column_frame *frame, rc_error *err)
{
    RC_NEW(arena, frame->floor_depths, scene->height, err);
    RC_NEW(arena, frame->row_fog, scene->height, err);
    RC_NEW(arena, frame->tangents, scene->width, err);
    RC_NEW(arena, frame->sky, scene->width, err);
    RC_NEW(arena, frame->openings, scene->level->doors.count, err);
    return RC_OK;
}

static bool have_same_rows(const rc_view *a, const rc_view *b)
{
    return a->first_row == b->first_row && a->eye_drop == b->eye_drop &&
           a->row_scale.mantissa == b->row_scale.mantissa && a->row_scale.shift == b->row_scale.shift;
}

static void set_up_rows(const rc_column_renderer *renderer, rc_column_frame *frame)
{
    const rc_scene *scene = renderer->scene;
    rc_floor_depths(&frame->view, scene->height, frame->floor_depths);
    for (int y = 0; y < scene->height && scene->fog; y++) {
        const bool is_open = !scene->level->roof && frame->view.first_row + y * RC_ROW_ONE < 0;
        frame->row_fog[y] = (uint16_t)(is_open ? 0 : rc_fog_weight(&renderer->fog, frame->floor_depths[y]));
    }
}

rc_status rc_column_renderer_setup(rc_arena *arena, const rc_column_renderer *renderer,
                                   const rc_frame_state *state, rc_column_frame *frame, rc_error *err)
{
    const rc_scene *scene = renderer->scene;
    const rc_level *level = scene->level;
    const bool is_first = !frame->floor_depths;
    if (is_first)
        RC_TRY(allocate(arena, scene, frame, err));
    const rc_view before = frame->view;
    frame->view = rc_view_from(scene, &state->pose);
    frame->view.openings = frame->openings;
    for (size_t i = 0; i < level->doors.count; i++)
        if (is_first || rc_door_moves(&level->doors.items[i]))
            frame->openings[i] = rc_fixed_opening(level, &level->doors.items[i], state);
    if (scene->overlay)
        frame->markers = rc_map_place_markers(&renderer->map, &scene->trig, frame->view.eye);
    if ((has_textured_floors(level) || scene->fog) && (is_first || !have_same_rows(&before, &frame->view)))
        set_up_rows(renderer, frame);
    if (frame->fov != state->pose.fov && (scene->sky || scene->sprites.tracks.count)) {
        frame->fov = state->pose.fov;
        rc_column_tangents(scene, frame->fov, frame->tangents);
        if (scene->sky)
            rc_sky_columns(scene, &state->pose, frame->tangents, frame->sky);
    }
    return RC_OK;
}

void rc_column_renderer_begin(const rc_column_renderer *renderer, int part, rc_strip *strip)
{
    strip->left = part * RC_STRIP_COLUMNS;
    strip->width = RC_MIN(RC_STRIP_COLUMNS, renderer->scene->width - strip->left);
}

void rc_column_renderer_draw(const rc_column_renderer *renderer, const rc_column_frame *frame,
                             rc_strip *strip, void *scratch, const rc_image *target)
{
    const rc_scene *scene = renderer->scene;
    const rc_surfaces *surfaces = &renderer->surfaces;
    const rc_column_fog *fog = scene->fog ? &renderer->fog : NULL;
    rc_strip_find_walls(strip, &frame->view, target->height);
    const rc_texture_job job = {strip,        surfaces,
                                &frame->view, has_textured_floors(scene->level) ? frame->floor_depths : NULL,
                                scratch,      target};
    RC_VARIANT(scene->cpu, rc_texture_strip)(&job);
    if (fog)
        RC_VARIANT(scene->cpu, rc_fog_strip)(fog, strip, frame->row_fog, target);
    if (scene->sky)
        rc_sky_draw(scene, &surfaces->sky, frame->sky, &frame->view, strip, target);
    if (frame->sprites.count)
        rc_sprites_draw(&(rc_sprite_job){scene, &frame->sprites, surfaces->sprites, fog, frame->tangents},
                        strip, target);
    if (scene->overlay)
        rc_map_draw(&renderer->map, &frame->markers, &scene->level->grid, surfaces, strip->left,
                    strip->left + strip->width, target);
}
