#include "core/engine/columns/sprite_projection.h"

#include "core/base/numbers.h"

#include <stdlib.h>

enum { MAX_WALL_HEIGHTS = 8192 };

rc_status rc_sprites_fit(const char *engine, const rc_scene *scene, rc_error *err)
{
    const rc_level *level = scene->level;
    if (level->wrap && scene->sprites.tracks.count > RC_MAX_WRAPPED_SPRITES)
        return rc_bad_input(err, "sprites: a level that wraps has a limit of %d", RC_MAX_WRAPPED_SPRITES);
    const double across = RC_MAX_LEVEL_UNITS * rc_level_unit(level),
                 up = MAX_WALL_HEIGHTS * level->cell_size.y;
    for (size_t i = 0; i < scene->sprites.tracks.count; i++) {
        const rc_track *track = &scene->sprites.tracks.items[i];
        const rc_sprite *first = track->keyframes;
        for (const rc_sprite *s = first; s < first + track->count; s++)
            if (fmax(fmax(fabs(s->position.x), fabs(s->position.z)), s->width) > across ||
                fmax(fabs(s->position.y), s->height) > up)
                return rc_bad_input(
                    err, "sprites[%zu]: for %s, its position and size have a limit of %g across and %g up", i,
                    engine, across, up);
    }
    return RC_OK;
}

rc_fixed_sprite rc_fixed_sprite_from(const rc_level *level, const rc_sprite *sprite)
{
    const rc_vec3 cell = level->cell_size;
    const uint32_t width =
        sprite->height * RC_Q16_ONE >= cell.y ? rc_fixed_from(sprite->width / rc_level_unit(level), 16) : 0;
    if (width == 0)
        return (rc_fixed_sprite){.per_width.shift = 1, .per_height.shift = 1};
    return (rc_fixed_sprite){
        {(int32_t)lround(sprite->position.x / cell.x * RC_Q16_ONE),
         (int32_t)lround(sprite->position.z / cell.z * RC_Q16_ONE)},
        (int32_t)lround((1 - (sprite->position.y + sprite->height) / cell.y) * RC_Q16_ONE),
        width,
        rc_ratio_from((double)RC_Q16_ONE / width),
        rc_ratio_from(cell.y / sprite->height),
        sprite->picture};
}

typedef struct projector {
    const rc_scene *scene;
    const rc_sprite_view *from;
    rc_signed cosine, sine;
    uint32_t units_per_cell[2]; /* Q16.16 */
} projector;

static int64_t product(rc_signed a, rc_signed b)
{
    return rc_signed_value((rc_signed){rc_scale(a.magnitude, b.magnitude, 24), a.negative != b.negative});
}

/* The first column whose ray passes at least that far right of the sprite's left edge. */
static int column_reaching(const projector *p, const rc_projected_sprite *sprite, int64_t offset)
{
    int low = 0, high = p->scene->width;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (rc_sprite_offset(sprite, p->from->tangents[middle]) < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The v of a level that is `drop` below the ceiling, in Q16.16. */
static int64_t sprite_v(const rc_fixed_sprite *sprite, int64_t drop)
{
    const rc_signed below_top = rc_signed_from(drop - sprite->top);
    return rc_signed_value(
        (rc_signed){rc_times_ratio(below_top.magnitude, sprite->per_height), below_top.negative});
}

static void find_rows(const projector *p, rc_projected_sprite *out)
{
    const rc_view *view = p->from->view;
    const rc_fixed_sprite *sprite = &out->sprite;
    const uint32_t step = rc_times_ratio(rc_times_ratio(out->depth, view->row_scale), sprite->per_height);
    const int64_t ceiling = p->scene->level->roof ? RC_MAX(sprite_v(sprite, 0), 0) : 0,
                  floor = RC_MIN(sprite_v(sprite, RC_Q16_ONE), RC_Q16_ONE);
    out->first_v = sprite_v(sprite, view->eye_drop) * RC_Q16_ONE + (int64_t)view->first_row * step;
    out->v_step = (int64_t)step * RC_ROW_ONE;
    out->top = rc_row_reaching(ceiling * RC_Q16_ONE, out->first_v, out->v_step, p->scene->height);
    out->bottom = rc_row_reaching(floor * RC_Q16_ONE, out->first_v, out->v_step, p->scene->height);
}

/* `offset` is from the eye, in Q16.16 cells. False if the sprite is out of view. */
static bool project(const projector *p, const int64_t offset[2], rc_projected_sprite *out)
{
    rc_signed units[2];
    for (int i = 0; i < 2; i++) {
        if (llabs(offset[i]) > UINT32_MAX)
            return false;
        units[i] = (rc_signed){rc_scale((uint32_t)llabs(offset[i]), p->units_per_cell[i], 16), offset[i] < 0};
    }
    const int64_t depth = product(units[0], p->cosine) + product(units[1], p->sine);
    if (depth <= 0 || depth < p->from->view->near || depth > p->from->view->far)
        return false;
    out->depth = (uint32_t)depth;
    out->left_edge = product(units[1], p->cosine) - product(units[0], p->sine) - out->sprite.width / 2;
    out->left = column_reaching(p, out, 0);
    out->right = column_reaching(p, out, out->sprite.width);
    if (out->left >= out->right)
        return false;
    find_rows(p, out);
    return out->top < out->bottom;
}

static rc_status add_copies(rc_arena *arena, const projector *p, rc_fixed_sprite sprite,
                            rc_projected_sprites *out, rc_error *err)
{
    const rc_level *level = p->scene->level;
    const rc_player eye = p->from->view->eye;
    const int64_t period[2] = {(int64_t)level->grid.width << 16, (int64_t)level->grid.depth << 16};
    int64_t nearest[2] = {sprite.position[0] - (eye.x >> 8), sprite.position[1] - (eye.z >> 8)};
    for (int i = 0; i < 2 && level->wrap; i++)
        nearest[i] = rc_floor_mod(nearest[i] + period[i] / 2, period[i]) - period[i] / 2;
    const int copies = level->wrap ? RC_SPRITE_COPIES : 0;
    for (int z = -copies; z <= copies; z++)
        for (int x = -copies; x <= copies; x++) {
            rc_projected_sprite projected = {sprite, .order = out->count};
            if (project(p, (const int64_t[]){nearest[0] + x * period[0], nearest[1] + z * period[1]},
                        &projected))
                RC_PUSH(arena, *out, projected, err);
        }
    return RC_OK;
}

static int farthest_first(const void *a, const void *b)
{
    const rc_projected_sprite *first = a, *second = b;
    if (first->depth != second->depth)
        return first->depth > second->depth ? -1 : 1;
    return (first->order < second->order) - (first->order > second->order);
}

rc_status rc_project_sprites(rc_arena *arena, const rc_scene *scene, const rc_sprite_view *from,
                             rc_projected_sprites *out, rc_error *err)
{
    const rc_level *level = scene->level;
    const rc_angle yaw = from->view->eye.yaw;
    const projector p = {scene,
                         from,
                         rc_cosine(&scene->trig, yaw),
                         rc_sine(&scene->trig, yaw),
                         {rc_fixed_from(level->cell_size.x / rc_level_unit(level), 16),
                          rc_fixed_from(level->cell_size.z / rc_level_unit(level), 16)}};
    out->count = 0;
    for (size_t i = 0; i < scene->sprites.tracks.count; i++) {
        const rc_sprite sprite = rc_sprite_at(&scene->sprites, i, from->frame);
        if (!from->filter || from->filter(from->context, &sprite))
            RC_TRY(add_copies(arena, &p, rc_fixed_sprite_from(level, &sprite), out, err));
    }
    if (out->count)
        qsort(out->items, out->count, sizeof *out->items, farthest_first);
    return RC_OK;
}
