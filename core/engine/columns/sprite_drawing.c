#include "core/engine/columns/sprite_drawing.h"

/* With no roof, a tall sprite shows over a wall that is in front of it. */
static int bottom_in_column(const rc_sprite_job *job, const rc_projected_sprite *sprite,
                            const rc_strip *strip, int x)
{
    const rc_column *column = &strip->columns[x - strip->left];
    const int64_t offset = rc_sprite_offset(sprite, job->tangents[x]);
    if (offset < 0 || offset >= sprite->sprite.width)
        return 0;
    if (!column->type || sprite->depth < column->depth)
        return sprite->bottom;
    const int wall = strip->tops[x - strip->left];
    return job->scene->level->roof || wall <= sprite->top ? 0 : RC_MIN(wall, sprite->bottom);
}

static void draw_sprite(const rc_sprite_job *job, const rc_projected_sprite *sprite, const rc_strip *strip,
                        rc_sprite_span *span, const rc_image *target)
{
    const int right = RC_MIN(sprite->right, strip->left + strip->width);
    span->sprite = sprite;
    span->picture = &job->pictures[sprite->sprite.picture];
    span->width = span->bottom = 0;
    span->is_even = true;
    for (int x = RC_MAX(sprite->left, strip->left); x < right; x++) {
        const int bottom = bottom_in_column(job, sprite, strip, x);
        if (!bottom && !span->bottom)
            continue;
        span->left = span->bottom ? span->left : x;
        const uint32_t along =
            rc_times_ratio((uint32_t)rc_sprite_offset(sprite, job->tangents[x]), sprite->sprite.per_width);
        span->us[x - span->left] = RC_MIN(along, RC_Q16_ONE - 1) * span->picture->width >> 16;
        span->bottoms[x - span->left] = bottom;
        span->width = bottom ? x - span->left + 1 : span->width;
        span->is_even &= !bottom || bottom == sprite->bottom;
        span->bottom = RC_MAX(span->bottom, bottom);
    }
    if (span->width)
        RC_VARIANT(job->scene->cpu, rc_sprite_fill)(span, target);
}

void rc_sprites_draw(const rc_sprite_job *job, const rc_strip *strip, const rc_image *target)
{
    rc_sprite_span span = {.fog = job->fog};
    for (size_t i = 0; i < job->sprites->count; i++) {
        const rc_projected_sprite *sprite = &job->sprites->items[i];
        if (sprite->right > strip->left && sprite->left < strip->left + strip->width)
            draw_sprite(job, sprite, strip, &span, target);
    }
}

void rc_sprite_fill(const rc_sprite_span *span, const rc_image *target)
{
    const uint32_t weight = span->fog ? rc_fog_weight(span->fog, span->sprite->depth) : 0;
    for (int y = span->sprite->top; y < span->bottom; y++) {
        const uint32_t *texels = rc_sprite_row(span, y);
        for (int x = 0; x < span->width; x++) {
            const uint32_t texel = texels[span->us[x]];
            if (y < span->bottoms[x] && texel != RC_HOLE)
                rc_pixel_store(rc_image_at(target, span->left + x, y),
                               span->fog ? rc_fog_apply(span->fog, texel, weight) : texel, target->channels);
        }
    }
}
