#include "core/engine/raster/raster.h"

#include "core/engine/raster/rasterize.h"
#include "core/engine/triangles/compositing/composite.h"
#include "core/engine/triangles/coverage.h"
#include "core/engine/triangles/pipeline.h"
#include "core/engine/triangles/shading/per_pixel/surface.h"
#include "core/engine/triangles/shading/shade.h"

static const rc_pipeline_options OPTIONS = {.engine = "raster", .word_bits = RC_BVH_BITS, .base_bits = 8};

static rc_status accepts(const rc_scene *scene, rc_error *err)
{
    if ((scene->trace.shadows && scene->shading) || scene->trace.bounces > 0)
        return rc_bad_input(err, scene->trace.bounces > 0 ? "trace.bounces: raster cannot draw mirrors"
                                                          : "trace.shadows: raster cannot draw shadows");
    return rc_pipeline_accepts(scene, &OPTIONS, err);
}

static rc_status accepts_frame(const rc_scene *scene, const rc_frame_state *state, rc_error *err)
{
    return rc_pipeline_accepts_pose(scene, &OPTIONS, &state->pose, err);
}

static rc_status prepare(rc_arena *arena, rc_world *world, rc_error *err)
{
    world->frame_size = sizeof(rc_raster_frame);
    return rc_pipeline_prepare(arena, &OPTIONS, world, err);
}

/* Undoes rc_inverse_depth(), and gives the pinhole camera's depth. */
static int32_t depth_of(const rc_raster_frame *frame, int32_t inverse_depth)
{
    const rc_pinhole_camera *camera = &frame->prepared.camera;
    const int64_t z =
        (frame->nearest << (30 - RC_Z_FRACTION_BITS)) / RC_MAX(inverse_depth - RC_INVERSE_DEPTH_OFFSET, 1);
    return (int32_t)RC_MIN((RC_MIN(z, INT32_MAX) << camera->point_shift) / camera->focal, RC_MAX_DEPTH);
}

/* Draws the lines and points over the shaded tile. `visibility` is NULL where no triangle can hide them.
 * `buffer` gets their depths, and may be NULL. */
static void draw_lines(const rc_prepared_scene *prepared, const rc_raster_frame *frame, rc_rect tile,
                       const rc_visibility_buffer *visibility, rc_tile_buffer *buffer, const rc_image *target)
{
    for (int y = tile.top; y <= tile.bottom; y++)
        for (int x = tile.left; x <= tile.right; x++) {
            const rc_line_fragment fragment = frame->lines.pixels[y * frame->lines.width + x];
            if (fragment.inverse_depth <= (visibility ? visibility->inverse_depth[rc_visibility_index(x, y)]
                                                      : frame->far_inverse_depth))
                continue;
            rc_pixel_store(rc_image_at(target, x, y),
                           rc_color_mapped(prepared->quantize_output, fragment.color), 3);
            if (target->coverage)
                *rc_coverage_at(target, x, y) = 1;
            if (buffer)
                buffer->depths[rc_tile_index(x, y)] = depth_of(frame, fragment.inverse_depth);
        }
}

static void draw(const rc_world *world, const void *memory, int part, void *scratch, const rc_image *target)
{
    const rc_raster_frame *frame = memory;
    const rc_prepared_scene *prepared = frame->prepared.posed;
    const rc_scene *scene = world->scene;
    const bool filled = rc_tile_bin(&frame->prepared.tiles, part).count > 0 &&
                        scene->raster.mode != RC_WIRE && scene->raster.mode != RC_POINTS;
    rc_visibility_buffer *visibility = filled ? scratch : NULL;
    const rc_rect tile = rc_tile_rect(&frame->prepared.camera, part);
    if (visibility)
        RC_VARIANT(scene->cpu, rc_rasterize_tile)(prepared, frame, part, 0, visibility);
    RC_VARIANT(scene->cpu, rc_shade_tile)(prepared, &frame->prepared, tile, visibility, target);
    rc_tile_buffer storage, *buffer = prepared->composites ? &storage : NULL;
    if (buffer)
        RC_VARIANT(scene->cpu, rc_find_depths)(&frame->prepared, tile, visibility, buffer);
    else if (target->coverage)
        RC_VARIANT(scene->cpu, rc_cover_triangles)(tile, visibility, target);
    if (frame->lines.pixels && visibility)
        RC_VARIANT(scene->cpu, rc_rasterize_tile)(prepared, frame, part, frame->lines.thickness, visibility);
    if (frame->lines.pixels)
        draw_lines(prepared, frame, tile, visibility, buffer, target);
    if (buffer)
        RC_VARIANT(scene->cpu, rc_composite_tile)(&frame->prepared, buffer, target);
}

const rc_engine rc_raster_engine = {accepts, accepts_frame, prepare, rc_raster_setup, draw, NULL};
