#include "core/engine/raster/frame.h"

#include "core/engine/triangles/pipeline.h"
#include "core/engine/triangles/triangle_setup.h"
#include "core/image/color_math.h"

#include <string.h>

/* A vertex outside the near plane or the guard band has an inverse depth of 0. */
static bool needs_clipping(const rc_raster_frame *frame, const uint32_t corners[3])
{
    const rc_projected_vertex *vertices = frame->prepared.tiles.vertices;
    return !vertices[corners[0]].inverse_depth || !vertices[corners[1]].inverse_depth ||
           !vertices[corners[2]].inverse_depth;
}

static rc_status clip_triangles(rc_arena *arena, const rc_geometry *geometry, const rc_clipper *clipper,
                                rc_raster_frame *frame, rc_error *err)
{
    const rc_tiles *tiles = &frame->prepared.tiles;
    for (size_t i = 0; i < geometry->mesh.triangles.count; i++) {
        const uint32_t *at = geometry->primitives[i].positions;
        if (rc_rect_is_empty(tiles->footprints[i].bounds) || !needs_clipping(frame, at))
            continue;
        const rc_projected_vertex *const corners[3] = {&tiles->vertices[at[0]], &tiles->vertices[at[1]],
                                                       &tiles->vertices[at[2]]};
        rc_clipped_polygon polygon;
        polygon.count = rc_clip_triangle(clipper, corners, polygon.corners);
        for (int corner = 0; corner < polygon.count; corner++)
            frame->nearest = RC_MIN(frame->nearest, polygon.corners[corner].z);
        frame->clipped_index[geometry->primitives[i].triangle] = (uint32_t)frame->clipped.count;
        RC_PUSH(arena, frame->clipped, polygon, err);
    }
    return RC_OK;
}

typedef struct line_pass {
    const rc_prepared_scene *prepared;
    const rc_clipper *clipper;
    rc_raster_frame *frame;
    bool measuring; /* draws nothing, and only lowers `nearest`, which drawing needs */
} line_pass;

/* Lines are unlit, and have no textures. */
static rc_color line_color(const rc_compiled_material *material, rc_color of_vertices)
{
    const rc_material_instance *instance = material->instance;
    return rc_color_sum(instance->vertex_colors ? rc_color_product(of_vertices, material->tint)
                                                : instance->material.color,
                        material->textures->emission ? 0 : material->emission);
}

static void draw_mesh_line(const line_pass *pass, uint32_t material_instance, bool wire, uint32_t from,
                           uint32_t to)
{
    const rc_projected_vertex *vertices = pass->frame->prepared.tiles.vertices;
    rc_screen_point points[2];
    int32_t fractions[2];
    const rc_compiled_material *material = &pass->prepared->materials[material_instance];
    const rc_material_instance *instance = material->instance;
    if (instance->material.alpha_cutoff == RC_ALL_HOLES ||
        !rc_clip_line(pass->clipper, &vertices[from], &vertices[to], points, fractions))
        return;
    if (pass->measuring) {
        pass->frame->nearest = RC_MIN(pass->frame->nearest, RC_MIN(points[0].z, points[1].z));
        return;
    }
    const rc_scene *scene = pass->prepared->scene;
    const rc_color *colors = pass->prepared->geometry.mesh.colors.items;
    rc_line_end ends[2];
    for (int i = 0; i < 2; i++) {
        if (pass->frame->lines.parallel) /* clipping measured along the warped line */
            fractions[i] = (int32_t)RC_MIN(
                (int64_t)fractions[i] * vertices[to].at.z / (points[i].z >> RC_Z_FRACTION_BITS), 1 << 16);
        const rc_color color =
            wire && scene->raster.has_wire_color
                ? scene->raster.wire_color
                : line_color(material, instance->vertex_colors
                                           ? rc_color_lerp(colors[from], colors[to], fractions[i])
                                           : 0);
        ends[i] = (rc_line_end){{(points[i].x + RC_SUBPIXELS / 2) >> RC_SUBPIXEL_BITS,
                                 (points[i].y + RC_SUBPIXELS / 2) >> RC_SUBPIXEL_BITS},
                                {rc_inverse_depth(points[i].z, pass->frame->nearest), color}};
    }
    rc_line_draw(&pass->frame->lines, ends[0], ends[1]);
}

static bool is_culled(const line_pass *pass, const rc_triangle *triangle)
{
    if (!pass->prepared->materials[triangle->material_instance].instance->cull)
        return false;
    rc_ivec corners[3];
    rc_triangle_setup setup;
    rc_tiles_corners(&pass->frame->prepared.tiles, triangle, corners);
    return rc_set_up_triangle(pass->clipper->camera, corners, &setup) && !setup.front;
}

static void draw_mesh_lines(const line_pass *pass)
{
    const rc_mesh *mesh = &pass->prepared->geometry.mesh;
    const rc_raster_mode mode = pass->prepared->scene->raster.mode;
    for (size_t i = 0; i < mesh->lines.count; i++) {
        const rc_mesh_line *line = &mesh->lines.items[i];
        draw_mesh_line(pass, line->material_instance, false, line->positions[0], line->positions[1]);
    }
    for (size_t i = 0; mode != RC_FILL && i < mesh->triangles.count; i++) {
        const rc_triangle *triangle = &mesh->triangles.items[i];
        for (int corner = is_culled(pass, triangle) ? 3 : 0; corner < 3; corner++)
            draw_mesh_line(pass, triangle->material_instance, true, triangle->positions[corner],
                           triangle->positions[mode == RC_POINTS ? corner : (corner + 1) % 3]);
    }
}

static rc_status allocate(rc_arena *arena, const rc_prepared_scene *prepared, rc_raster_frame *frame,
                          rc_error *err)
{
    const rc_mesh *mesh = &prepared->geometry.mesh;
    RC_NEW(arena, frame->clipped_index, mesh->triangles.count, err);
    frame->lines = (rc_line_buffer){.width = prepared->scene->width,
                                    .height = prepared->scene->height,
                                    .thickness = prepared->scene->samples};
    if (mesh->lines.count > 0 || prepared->scene->raster.mode != RC_FILL)
        RC_NEW(arena, frame->lines.pixels, (size_t)frame->lines.width * (size_t)frame->lines.height, err);
    return RC_OK;
}

rc_status rc_raster_setup(rc_arena *arena, const rc_world *world, const rc_frame_state *state, void *memory,
                          rc_error *err)
{
    rc_raster_frame *frame = memory;
    RC_TRY(rc_pipeline_setup(arena, world, state, &frame->prepared, err));
    const rc_prepared_scene *prepared = frame->prepared.posed;
    const rc_mesh *mesh = &prepared->geometry.mesh;
    if (!frame->clipped_index)
        RC_TRY(allocate(arena, prepared, frame, err));

    frame->lines.parallel = frame->prepared.camera.is_parallel;
    const rc_clipper clipper = rc_clipper_from(&frame->prepared.camera);
    rc_projected_vertex *vertices = frame->prepared.tiles.vertices;
    const int64_t far = RC_MAX(clipper.far, clipper.near);
    int64_t nearest = far;
    bool all_pass = true;
    for (size_t i = 0, count = mesh->positions.count; i < count; i++) {
        const bool passes = rc_clipper_passes(&clipper, &vertices[i]);
        vertices[i].inverse_depth = passes;
        all_pass &= passes;
        nearest = RC_MIN(nearest, passes ? rc_screen_point_of(&vertices[i]).z : far);
    }
    frame->nearest = nearest;
    frame->clipped.count = 0;
    if (!all_pass) {
        RC_TRY(clip_triangles(arena, &prepared->geometry, &clipper, frame, err));
        draw_mesh_lines(&(line_pass){prepared, &clipper, frame, true});
    }

    frame->far_inverse_depth = state->pose.far > 0 ? rc_inverse_depth(far, frame->nearest) : 0;
    for (size_t i = 0; i < mesh->positions.count; i++)
        if (vertices[i].inverse_depth)
            vertices[i].inverse_depth = rc_inverse_depth(rc_screen_point_of(&vertices[i]).z, frame->nearest);
    if (frame->lines.pixels)
        memset(frame->lines.pixels, 0,
               (size_t)frame->lines.width * (size_t)frame->lines.height * sizeof(rc_line_fragment));
    draw_mesh_lines(&(line_pass){prepared, &clipper, frame, false});
    return RC_OK;
}
