#include "core/engine/triangles/compositing/composite.h"

#include "core/engine/triangles/compositing/sprite_drawing.h"

rc_status rc_composite_prepare(rc_arena *arena, rc_prepared_scene *prepared, rc_error *err)
{
    const rc_scene *scene = prepared->scene;
    prepared->composites = scene->sprites.tracks.count > 0 || scene->fog || scene->sky;
    RC_NEW(arena, prepared->sprite_pictures, scene->sprites.pictures.count, err);
    for (size_t i = 0; i < scene->sprites.pictures.count; i++)
        RC_TRY(rc_texels_from(arena, scene->sprites.pictures.items[i], true, &prepared->sprite_pictures[i],
                              err));
    return scene->sky ? rc_panorama_from(arena, scene->sky, &prepared->sky, err) : RC_OK;
}

static rc_view_rays view_rays(const rc_pose *pose, int width, int height)
{
    const rc_basis basis = rc_pose_basis(pose);
    const double pixel = pose->ortho > 0 ? 0 : rc_pose_pixel_size(pose, width);
    rc_view_rays rays;
    for (int i = 0; i < 3; i++) {
        const double across = basis.right.axis[i] * pixel, down = -basis.up.axis[i] * pixel;
        rays.axis[i] = (rc_real_plane){
            basis.forward.axis[i] - (across * (width - 1) + down * (height - 1)) / 2, across, down};
    }
    return rays;
}

rc_status rc_composite_setup(rc_arena *arena, const rc_frame_state *state, rc_prepared_frame *frame,
                             rc_error *err)
{
    const rc_scene *scene = frame->posed->scene;
    const rc_geometry *geometry = &frame->posed->geometry;
    frame->rays = view_rays(&state->pose, scene->width, scene->height);
    if (scene->fog)
        frame->fog = rc_fog_ramp_from(scene->fog, &frame->camera);
    rc_sprite_frame from = {scene,
                            frame->posed->sprite_pictures,
                            state,
                            &frame->rays,
                            geometry->origin,
                            frame->camera.depths_per_unit,
                            ldexp(1, geometry->exponent + RC_BVH_BITS - geometry->word_bits)};
    for (int i = 0; i < 3; i++)
        from.eye.axis[i] += ldexp((double)frame->camera.eye.axis[i], -geometry->exponent);
    RC_TRY(rc_place_sprites(arena, &from, &frame->sprites, err));
    frame->sprites.viewpoint = rc_ivec_sub(frame->eye, rc_in_shading_units(frame->posed, frame->camera.eye));
    return RC_OK;
}

static int32_t unwarped(const rc_parallel_view *view, int32_t depth)
{
    const int32_t linear = view->offset - rc_quotient(view->dividend, depth >> RC_UNWARP_DROPPED_BITS);
    return depth == RC_BACKGROUND_DEPTH ? depth : RC_CLAMP(linear, 0, RC_MAX_DEPTH);
}

void rc_composite_tile(const rc_prepared_frame *frame, rc_tile_buffer *buffer, const rc_image *target)
{
    const rc_scene *scene = frame->posed->scene;
    const rc_rect tile = buffer->tile;
    for (int y = tile.top; y <= tile.bottom; y++)
        for (int x = tile.left; x <= tile.right; x++)
            buffer->colors[rc_tile_index(x, y)] = rc_image_color(target, x, y);
    for (int i = 0; frame->camera.is_parallel && i < RC_TILE_PIXELS; i++)
        buffer->depths[i] = unwarped(&frame->camera.parallel, buffer->depths[i]);
    rc_draw_sprites(scene->cpu, &frame->sprites, buffer);
    rc_fixed_plane rays[3];
    rc_sky_rays(&frame->rays, tile, rays);
    for (int y = 0; y <= tile.bottom - tile.top; y++)
        for (int x = 0; x <= tile.right - tile.left; x++) {
            const int32_t depth = buffer->depths[rc_tile_index(x, y)];
            rc_color color = buffer->colors[rc_tile_index(x, y)];
            if (target->coverage)
                *rc_coverage_at(target, tile.left + x, tile.top + y) = depth != RC_BACKGROUND_DEPTH;
            if (depth != RC_BACKGROUND_DEPTH) {
                const uint32_t weight = rc_fog_ramp_weight(&frame->fog, depth);
                color = RC_FOGGED(color, frame->fog.color, weight);
            } else if (scene->sky) {
                color = rc_sky_color(&frame->posed->sky,
                                     rc_ivec_of(rc_plane_at(rays[0], x, y), rc_plane_at(rays[1], x, y),
                                                rc_plane_at(rays[2], x, y)));
            }
            rc_pixel_store(rc_image_at(target, tile.left + x, tile.top + y),
                           rc_color_quantize(color, scene->color_bits), 3);
        }
}
