#include "core/engine/columns/painter.h"

#include "core/base/numbers.h"
#include "core/engine/columns/filtered.h"
#include "core/engine/columns/floors.h"

rc_status rc_painter_prepare(rc_arena *arena, rc_world *world, rc_painter *out, rc_error *err)
{
    const rc_scene *scene = out->scene = world->scene;
    RC_TRY(rc_surfaces_build(arena, scene, &out->surfaces, err));
    if (scene->overlay)
        out->map = rc_map_from(scene);
    world->palette = out->surfaces.palette;
    out->strip_width = world->palette ? RC_STRIP_BYTES : RC_STRIP_BYTES / 3;
    world->parts = (int)rc_ceil_div(scene->width, out->strip_width);
    world->scratch_size = RC_STRIP_BYTES * (size_t)scene->height;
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
    strip->left = part * painter->strip_width;
    strip->width = RC_MIN(painter->strip_width, painter->scene->width - strip->left);
}

void rc_painter_draw(const rc_painter *painter, const rc_painter_frame *frame, rc_strip *strip, void *scratch,
                     const rc_image *target)
{
    rc_strip_draw(strip, &painter->surfaces, &frame->view, scratch, target);
    if (painter->surfaces.any_filtered)
        rc_filtered_walls_draw(strip, &painter->surfaces, &frame->view, target);
    if (frame->floor_depths)
        rc_floors_draw(strip, &painter->surfaces, &frame->view, frame->floor_depths, target);
    if (painter->scene->overlay)
        rc_map_draw(&painter->map, &frame->marks, &painter->scene->level->grid, &painter->surfaces,
                    strip->left, strip->left + strip->width, target);
}
