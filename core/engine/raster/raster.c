#include "core/engine/raster/raster.h"

#include "core/engine/raster/cover.h"
#include "core/engine/triangles/shading/shade.h"
#include "core/engine/triangles/shading/surface.h"

static const rc_stage_rules RULES = {.engine = "raster", .word_bits = RC_BVH_BITS, .base_bits = 8};

static rc_status accepts(const rc_scene *scene, rc_error *err)
{
    if ((scene->trace.shadows && scene->shading) || scene->trace.bounces > 0)
        return rc_bad_input(err, scene->trace.bounces > 0 ? "trace.bounces: raster cannot draw mirrors"
                                                          : "trace.shadows: raster cannot draw shadows");
    return rc_stage_accepts(scene, &RULES, err);
}

static rc_status accepts_pose(const rc_scene *scene, const rc_pose *pose, rc_error *err)
{
    return rc_stage_accepts_pose(scene, &RULES, pose, err);
}

static rc_status prepare(rc_arena *arena, rc_world *world, rc_error *err)
{
    world->frame_size = sizeof(rc_raster_frame);
    return rc_stage_prepare(arena, &RULES, world, err);
}

/* `canvas` is NULL where no triangle can hide them. */
static void show_dots(const rc_stage *stage, const rc_raster_frame *frame, rc_rect tile,
                      const rc_canvas *canvas, const rc_image *target)
{
    for (int y = tile.top; y <= tile.bottom; y++)
        for (int x = tile.left; x <= tile.right; x++) {
            const rc_dot dot = frame->dots.pixels[y * frame->dots.width + x];
            if (dot.nearness > (canvas ? canvas->nearness[rc_canvas_index(x, y)] : frame->far_nearness))
                rc_pixel_store(rc_image_at(target, x, y), rc_color_mapped(stage->final_cut, dot.color), 3);
        }
}

static void draw(const rc_world *world, const void *memory, int part, void *scratch, const rc_image *target)
{
    const rc_stage *stage = world->data;
    const rc_raster_frame *frame = memory;
    const rc_scene *scene = stage->scene;
    const bool filled = rc_tiles_members(&frame->stage.tiles, part).count > 0 &&
                        scene->raster.mode != RC_WIRE && scene->raster.mode != RC_POINTS;
    rc_canvas *canvas = filled ? scratch : NULL;
    const rc_rect tile = rc_tile_rect(&frame->stage.lens, part);
    if (canvas)
        RC_VARIANT(scene->cpu, rc_raster_cover)(stage, frame, part, 0, canvas);
    RC_VARIANT(scene->cpu, rc_shade_tile)(stage, &frame->stage, tile, canvas, target);
    if (!frame->dots.pixels)
        return;
    if (canvas)
        RC_VARIANT(scene->cpu, rc_raster_cover)(stage, frame, part, frame->dots.thickness, canvas);
    show_dots(stage, frame, tile, canvas, target);
}

const rc_engine rc_raster_engine = {accepts, accepts_pose, prepare, rc_raster_setup, draw, NULL};
