/* A row of texels is gathered, fogged and packed once, for all the rows of the screen that show it. */
#include "core/engine/columns/fog_simd.h"
#include "core/engine/columns/masked_row_simd.h"
#include "core/engine/columns/sprite_drawing.h"

RC_INLINE void fill(const rc_sprite_span *span, const rc_image *target, int channels)
{
    const rc_column_fog *fog = span->fog;
    const rc_u16s weights = (rc_u16s){0} + (uint16_t)(fog ? rc_fog_weight(fog, span->sprite->depth) : 0);
    const rc_u16s pairs = (rc_u16s)rc_broadcast(fog ? (int32_t)fog->color : 0);
    const rc_fog_terms even = rc_fog_terms_of(pairs & 0xff, weights),
                       odd = rc_fog_terms_of(pairs >> 8, weights);
    /* Lanes past the span hold what an earlier sprite left. */
    rc_uints us[RC_STRIP_COLUMNS / RC_LANES];
    for (int x = 0; x < span->width; x += RC_LANES)
        us[x / RC_LANES] =
            rc_uints_min(*(const rc_uints *)(span->us + x), (rc_uints){0} + (span->picture->width - 1));

    rc_masked_row row;
    const uint32_t *packed = NULL;
    bool any_shown = false;
    for (int y = span->sprite->top; y < span->bottom; y++) {
        const uint32_t *texels = rc_sprite_row(span, y);
        if (texels != packed || !span->is_even) {
            packed = texels;
            any_shown = false;
            for (int x = 0; x < span->width; x += RC_LANES) {
                rc_uints values = rc_look_up(texels, (const uint32_t *)&us[x / RC_LANES]);
                const rc_ints holes = ((rc_ints)values | ~(y - *(const rc_ints *)(span->bottoms + x))) >> 31;
                if (fog)
                    values = (rc_uints)rc_fog_bytes((rc_u8s)values, even, odd, fog->color_bits);
                any_shown |= rc_mask_bits(rc_equal(holes, rc_broadcast(0))) != 0;
                rc_masked_row_set(&row, x, values, holes, channels);
            }
        }
        if (any_shown)
            rc_masked_row_draw(&row, (size_t)span->width * (size_t)channels,
                               rc_image_at(target, span->left, y));
    }
}

void RC_WITH_ISA(rc_sprite_fill)(const rc_sprite_span *span, const rc_image *target)
{
    if (target->channels == 1)
        fill(span, target, 1);
    else
        fill(span, target, 3);
}
