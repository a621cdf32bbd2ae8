#include "core/engine/columns/painter.h"

#include "core/base/numbers.h"
#include "core/engine/columns/floors.h"
#include "core/engine/columns/paint.h"
#include "core/engine/columns/sweep.h"

rc_status rc_painter_prepare(rc_arena *arena, rc_world *world, rc_painter *out, rc_error *err)
{
    const rc_scene *scene = out->scene = world->scene;
    RC_TRY(rc_surfaces_build(arena, scene, &out->surfaces, err));
    if (scene->overlay)
        out->map = rc_map_from(scene);
    world->palette = out->surfaces.palette;
    world->parts = (int)rc_ceil_div(scene->width, RC_STRIP_COLUMNS);
    world->scratch_size = rc_changes_stride(world->palette ? 1 : 3) * (size_t)scene->height;
    return RC_OK;
}

rc_status rc_painter_setup(rc_arena *arena, const rc_painter *painter, const rc_pose *pose,
                           rc_painter_frame *frame, rc_error *err)
{
    const rc_scene *scene = painter->scene;
    frame->view = rc_view_from(scene, pose);
    if (scene->overlay)
        frame->marks = rc_map_place_marks(&painter->map, &scene->trig, frame->view.eye);
    if (scene->level->floor.texture || scene->level->ceiling.texture) {
        if (!frame->floor_depths)
            RC_NEW(arena, frame->floor_depths, scene->height, err);
        rc_floor_depths(&frame->view, scene->height, frame->floor_depths);
    }
    return RC_OK;
}

void rc_painter_begin(const rc_painter *painter, int part, rc_strip *strip)
{
    strip->left = part * RC_STRIP_COLUMNS;
    strip->width = RC_MIN(RC_STRIP_COLUMNS, painter->scene->width - strip->left);
}

void rc_painter_draw(const rc_painter *painter, const rc_painter_frame *frame, rc_strip *strip, void *scratch,
                     const rc_image *target)
{
    rc_strip_measure(strip, &frame->view, target->height);
    const rc_paint_job job = {strip, &painter->surfaces, &frame->view, frame->floor_depths, scratch, target};
    RC_VARIANT(painter->scene->cpu, rc_paint)(&job);
    if (painter->scene->overlay)
        rc_map_draw(&painter->map, &frame->marks, &painter->scene->level->grid, &painter->surfaces,
                    strip->left, strip->left + strip->width, target);
}
