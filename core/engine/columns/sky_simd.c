#include "core/engine/columns/masked_row_simd.h"
#include "core/engine/columns/sky.h"
#include "core/engine/columns/texels_simd.h"

RC_INLINE rc_ints at(const void *lanes, int x)
{
    return *(const rc_ints *)((const int32_t *)lanes + x);
}

/* A magnified sky repeats its texels, so a vector is gathered again only where its indices change. */
RC_INLINE void fill(const rc_sky_strip *strip, const rc_image *target, int channels)
{
    rc_masked_row row = {0};
    rc_ints drawn[RC_STRIP_COLUMNS / RC_LANES];
    for (int y = strip->top; y < strip->bottom; y++) {
        const rc_ints rows = rc_broadcast(y);
        for (int x = 0; x < strip->width; x += RC_LANES) {
            const rc_ints holes = ((rows - at(strip->tops, x)) | ~(rows - at(strip->bottoms, x))) >> 31;
            const rc_uints stepped =
                (rc_uints)at(strip->first_v, x) + (rc_uints)at(strip->v_step, x) * (uint32_t)y;
            const rc_ints v = ((rc_ints)stepped & ~((rows - at(strip->upper, x)) >> 31)) |
                              ~(rows - at(strip->lower, x)) >> 31;
            const rc_uints indices =
                (rc_uints)at(strip->first_texel, x) + rc_texels_at((rc_uints)v, strip->sky->height);
            const rc_ints shown = (rc_ints)indices | holes;
            if (y > strip->top && rc_mask_bits(rc_equal(shown, drawn[x / RC_LANES])) == (1u << RC_LANES) - 1)
                continue;
            drawn[x / RC_LANES] = shown;
            rc_masked_row_set(&row, x, rc_look_up(strip->sky->texels, (const uint32_t *)&indices), holes,
                              channels);
        }
        rc_masked_row_draw(&row, (size_t)strip->width * (size_t)channels,
                           rc_image_at(target, strip->left, y));
    }
}

void RC_WITH_ISA(rc_sky_fill)(const rc_sky_strip *strip, const rc_image *target)
{
    if (target->channels == 1)
        fill(strip, target, 1);
    else
        fill(strip, target, 3);
}
