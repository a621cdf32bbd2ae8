#include "core/engine/columns/renderer.h"

#include "core/base/numbers.h"
#include "core/engine/columns/deltas.h"
#include "core/engine/columns/floors.h"
#include "core/engine/columns/texturing.h"

rc_status rc_column_renderer_prepare(rc_arena *arena, rc_world *world, rc_column_renderer *out, rc_error *err)
{
    const rc_scene *scene = out->scene = world->scene;
    RC_TRY(rc_surfaces_build(arena, scene, &out->surfaces, err));
    if (scene->overlay)
        out->map = rc_map_from(scene);
    world->palette = out->surfaces.palette;
    world->parts = (int)rc_ceil_div(scene->width, RC_STRIP_COLUMNS);
    world->scratch_size = rc_row_deltas_stride(world->palette ? 1 : 3) * (size_t)scene->height;
    return RC_OK;
}

rc_status rc_column_renderer_setup(rc_arena *arena, const rc_column_renderer *renderer, const rc_pose *pose,
                                   rc_column_frame *frame, rc_error *err)
{
    const rc_scene *scene = renderer->scene;
    frame->view = rc_view_from(scene, pose);
    if (scene->overlay)
        frame->markers = rc_map_place_markers(&renderer->map, &scene->trig, frame->view.eye);
    if (scene->level->floor.texture || scene->level->ceiling.texture) {
        if (!frame->floor_depths)
            RC_NEW(arena, frame->floor_depths, scene->height, err);
        rc_floor_depths(&frame->view, scene->height, frame->floor_depths);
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
    rc_strip_find_walls(strip, &frame->view, target->height);
    const rc_texture_job job = {strip, &renderer->surfaces, &frame->view, frame->floor_depths, scratch,
                                target};
    RC_VARIANT(renderer->scene->cpu, rc_texture_strip)(&job);
    if (renderer->scene->overlay)
        rc_map_draw(&renderer->map, &frame->markers, &renderer->scene->level->grid, &renderer->surfaces,
                    strip->left, strip->left + strip->width, target);
}
