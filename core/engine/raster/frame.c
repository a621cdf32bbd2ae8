#include "core/engine/raster/frame.h"

#include "core/engine/triangles/facet.h"

#include <string.h>

/* A vertex that does not pass the clipper has a nearness of 0. */
static bool needs_clipping(const rc_raster_frame *frame, const uint32_t corners[3])
{
    const rc_seen_vertex *vertices = frame->stage.tiles.vertices;
    return !vertices[corners[0]].nearness || !vertices[corners[1]].nearness || !vertices[corners[2]].nearness;
}

static rc_status clip_triangles(rc_arena *arena, const rc_geometry *geometry, const rc_clipper *clipper,
                                rc_raster_frame *frame, rc_error *err)
{
    const rc_tiles *tiles = &frame->stage.tiles;
    for (size_t i = 0; i < geometry->mesh.triangles.count; i++) {
        const uint32_t *at = geometry->entries[i].positions;
        if (rc_rect_is_empty(tiles->footprints[i].bounds) || !needs_clipping(frame, at))
            continue;
        const rc_seen_vertex *const corners[3] = {&tiles->vertices[at[0]], &tiles->vertices[at[1]],
                                                  &tiles->vertices[at[2]]};
        rc_remnant remnant;
        remnant.count = rc_clip_triangle(clipper, corners, remnant.corners);
        for (int corner = 0; corner < remnant.count; corner++)
            frame->nearest = RC_MIN(frame->nearest, remnant.corners[corner].z);
        frame->remnant_of[geometry->entries[i].triangle] = (uint32_t)frame->remnants.count;
        RC_PUSH(arena, frame->remnants, remnant, err);
    }
    return RC_OK;
}

typedef struct pen {
    const rc_stage *stage;
    const rc_clipper *clipper;
    rc_raster_frame *frame;
    bool measuring; /* only lowers `nearest`, which must be known before anything is drawn */
} pen;

static void draw_stroke(const pen *p, const rc_material_instance *finish, bool wire, uint32_t from,
                        uint32_t to)
{
    const rc_seen_vertex *vertices = p->frame->stage.tiles.vertices;
    rc_screen_point points[2];
    int32_t shares[2];
    if (!rc_clip_line(p->clipper, &vertices[from], &vertices[to], points, shares))
        return;
    if (p->measuring) {
        p->frame->nearest = RC_MIN(p->frame->nearest, RC_MIN(points[0].z, points[1].z));
        return;
    }
    const rc_scene *scene = p->stage->scene;
    const rc_color *colors = p->stage->geometry.mesh.colors.items;
    rc_line_end ends[2];
    for (int i = 0; i < 2; i++) {
        const rc_color color = wire && scene->raster.has_wire_color ? scene->raster.wire_color
                               : finish->vertex_colors ? rc_color_between(colors[from], colors[to], shares[i])
                                                       : finish->material.color;
        ends[i] = (rc_line_end){{(points[i].x + RC_SUBPIXELS / 2) >> RC_SUBPIXEL_BITS,
                                 (points[i].y + RC_SUBPIXELS / 2) >> RC_SUBPIXEL_BITS},
                                {rc_nearness(points[i].z, p->frame->nearest), color}};
    }
    rc_line_draw(&p->frame->dots, ends[0], ends[1]);
}

static bool is_culled(const pen *p, const rc_triangle *triangle)
{
    if (!p->stage->looks[triangle->material_instance].finish->cull)
        return false;
    rc_ivec corners[3];
    rc_facet facet;
    rc_tiles_corners(&p->frame->stage.tiles, triangle, corners);
    return rc_facet_from(p->clipper->lens, corners, &facet) && !facet.front;
}

static void draw_strokes(const pen *p)
{
    const rc_mesh *mesh = &p->stage->geometry.mesh;
    const rc_raster_mode mode = p->stage->scene->raster.mode;
    for (size_t i = 0; i < mesh->strokes.count; i++) {
        const rc_stroke *stroke = &mesh->strokes.items[i];
        draw_stroke(p, &mesh->material_instances.items[stroke->material_instance], false,
                    stroke->positions[0], stroke->positions[1]);
    }
    for (size_t i = 0; mode != RC_FILL && i < mesh->triangles.count; i++) {
        const rc_triangle *triangle = &mesh->triangles.items[i];
        for (int corner = is_culled(p, triangle) ? 3 : 0; corner < 3; corner++)
            draw_stroke(p, &mesh->material_instances.items[triangle->material_instance], true,
                        triangle->positions[corner],
                        triangle->positions[mode == RC_POINTS ? corner : (corner + 1) % 3]);
    }
}

static rc_status allocate(rc_arena *arena, const rc_stage *stage, rc_raster_frame *frame, rc_error *err)
{
    const rc_mesh *mesh = &stage->geometry.mesh;
    RC_NEW(arena, frame->remnant_of, mesh->triangles.count, err);
    frame->dots = (rc_dots){stage->scene->width, stage->scene->height, stage->scene->samples, NULL};
    if (mesh->strokes.count > 0 || stage->scene->raster.mode != RC_FILL)
        RC_NEW(arena, frame->dots.pixels, (size_t)frame->dots.width * (size_t)frame->dots.height, err);
    return RC_OK;
}

rc_status rc_raster_setup(rc_arena *arena, const rc_world *world, const rc_pose *pose, void *memory,
                          rc_error *err)
{
    const rc_stage *stage = world->data;
    const rc_mesh *mesh = &stage->geometry.mesh;
    rc_raster_frame *frame = memory;
    RC_TRY(rc_stage_setup(arena, world, pose, &frame->stage, err));
    if (!frame->remnant_of)
        RC_TRY(allocate(arena, stage, frame, err));

    const rc_clipper clipper = rc_clipper_from(&frame->stage.lens);
    rc_seen_vertex *vertices = frame->stage.tiles.vertices;
    const int64_t far = RC_MAX(clipper.far, clipper.near);
    int64_t nearest = far;
    bool all_pass = true;
    for (size_t i = 0, count = mesh->positions.count; i < count; i++) {
        const bool passes = rc_clipper_passes(&clipper, &vertices[i]);
        vertices[i].nearness = passes;
        all_pass &= passes;
        nearest = RC_MIN(nearest, passes ? rc_screen_point_of(&vertices[i]).z : far);
    }
    frame->nearest = nearest;
    frame->remnants.count = 0;
    if (!all_pass) {
        RC_TRY(clip_triangles(arena, &stage->geometry, &clipper, frame, err));
        draw_strokes(&(pen){stage, &clipper, frame, true});
    }

    frame->far_nearness = pose->far > 0 ? rc_nearness(far, frame->nearest) : 0;
    for (size_t i = 0; i < mesh->positions.count; i++)
        if (vertices[i].nearness)
            vertices[i].nearness = rc_nearness(rc_screen_point_of(&vertices[i]).z, frame->nearest);
    if (frame->dots.pixels)
        memset(frame->dots.pixels, 0,
               (size_t)frame->dots.width * (size_t)frame->dots.height * sizeof(rc_dot));
    draw_strokes(&(pen){stage, &clipper, frame, false});
    return RC_OK;
}
