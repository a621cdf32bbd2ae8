#include "core/engine/triangles/compositing/sprites.h"

#include "core/fixed/degrees.h"

#include <stdlib.h>

typedef struct projection {
    rc_basis basis;
    rc_vec3 ahead, right; /* level */
    double pixel_size;
    int size[2];
    bool parallel;
} projection;

/* A sprite that crosses the eye's plane may show anywhere. */
static rc_rect bounds_of(const projection *p, const rc_placed_sprite *sprite)
{
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    int behind = 0;
    for (int i = 0; i < 4; i++) {
        rc_vec3 corner = rc_vec_add(rc_vec_scale(p->ahead, sprite->ahead),
                                    rc_vec_scale(p->right, sprite->left + (i & 1) * sprite->width));
        corner.y = sprite->top - (i >> 1) * sprite->height;
        const double pixel = (p->parallel ? 1 : rc_vec_dot(corner, p->basis.forward)) * p->pixel_size;
        const double aside[2] = {rc_vec_dot(corner, p->basis.right), -rc_vec_dot(corner, p->basis.up)};
        behind += pixel <= 0;
        for (int axis = 0; axis < 2 && pixel > 0; axis++) {
            const double at = aside[axis] / pixel + p->size[axis] / 2.0;
            low[axis] = RC_MIN(low[axis], at);
            high[axis] = RC_MAX(high[axis], at);
        }
    }
    int16_t first[2] = {0, 0}, last[2];
    for (int axis = 0; axis < 2; axis++) {
        const int size = p->size[axis];
        if (behind == 0)
            first[axis] = (int16_t)RC_CLAMP(low[axis], 0, size);
        last[axis] = (int16_t)(behind % 4 ? size - 1 : floor(RC_CLAMP(high[axis], -1, size - 1)));
    }
    return (rc_rect){first[0], first[1], last[0], last[1]};
}

static int64_t fixed_length(double length, double scale)
{
    return rc_round(RC_CLAMP(length * scale, -0x1p50, 0x1p50));
}

static rc_placed_sprite placed(const projection *p, const rc_sprite_frame *from, const rc_sprite *sprite)
{
    const rc_vec3 offset = rc_vec_sub(sprite->position, from->eye);
    rc_placed_sprite out = {.ahead = rc_vec_dot(offset, p->ahead),
                            .left = rc_vec_dot(offset, p->right) - sprite->width / 2,
                            .top = offset.y + sprite->height,
                            .width = sprite->width,
                            .height = sprite->height,
                            .picture = &from->pictures[sprite->picture]};
    out.bounds = bounds_of(p, &out);
    out.fixed.ahead = fixed_length(out.ahead, from->shading_units);
    out.fixed.left = fixed_length(out.left, from->shading_units);
    out.fixed.top = fixed_length(out.top, from->shading_units);
    out.fixed.width = fixed_length(out.width, from->shading_units);
    out.fixed.height = fixed_length(out.height, from->shading_units);
    return out;
}

static int by_ahead(const void *a, const void *b)
{
    const rc_placed_sprite *first = a, *second = b;
    if (first->ahead != second->ahead)
        return first->ahead < second->ahead ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

/* How far along `axis` each pixel of a parallel view is from the eye. */
static rc_real_plane start_along(const projection *p, rc_vec3 axis)
{
    const double across = rc_vec_dot(p->basis.right, axis) * p->pixel_size,
                 down = -rc_vec_dot(p->basis.up, axis) * p->pixel_size;
    return (rc_real_plane){-(across * (p->size[0] - 1) + down * (p->size[1] - 1)) / 2, across, down};
}

rc_status rc_place_sprites(rc_arena *arena, const rc_sprite_frame *from, rc_sprite_layer *layer,
                           rc_error *err)
{
    const rc_scene *scene = from->scene;
    const rc_pose *pose = &from->state->pose;
    const double cosine = rc_cos_degrees(pose->yaw), sine = rc_sin_degrees(pose->yaw);
    const projection p = {rc_pose_basis(pose),           rc_vec(cosine, 0, sine),
                          rc_vec(-sine, 0, cosine),      rc_pose_pixel_size(pose, scene->width),
                          {scene->width, scene->height}, pose->ortho > 0};
    const rc_real_plane *rays = from->rays->axis;
    *layer = (rc_sprite_layer){
        .list = layer->list,
        .ahead = rc_plane_sum(cosine, rays[0], sine, rays[2]),
        .right = rc_plane_sum(-sine, rays[0], cosine, rays[2]),
        .up = rays[1],
        .fixed_ahead = rc_ivec_of(rc_round(cosine * RC_Q30_ONE), 0, rc_round(sine * RC_Q30_ONE)),
        .parallel = p.parallel,
        .start = {start_along(&p, p.ahead), start_along(&p, p.right), start_along(&p, rc_vec(0, 1, 0))},
        .near = pose->near,
        .far = pose->far,
        .depths_per_unit = from->depths_per_unit,
        .fog = scene->fog};
    layer->list.count = 0;
    for (size_t i = 0; i < scene->sprites.tracks.count; i++) {
        const rc_sprite sprite = rc_sprite_at(&scene->sprites, i, from->state->frame);
        if (sprite.width < RC_MIN_SCALE || sprite.height < RC_MIN_SCALE)
            continue;
        rc_placed_sprite one = placed(&p, from, &sprite);
        /* Of two in one plane, the first in the scene is nearer to the eye. */
        const bool behind = (p.parallel ? layer->ahead.value : one.ahead) < 0;
        one.order = behind ? SIZE_MAX - i : i;
        /* Only a mirror shows what is out of view. */
        if (rc_rect_is_empty(one.bounds) && scene->trace.bounces == 0)
            continue;
        layer->behind += behind;
        RC_PUSH(arena, layer->list, one, err);
    }
    if (layer->list.count > 0)
        qsort(layer->list.items, layer->list.count, sizeof *layer->list.items, by_ahead);
    return RC_OK;
}
