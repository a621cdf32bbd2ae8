#include "core/engine/raster/planes_simd.h"

#define INTS(array) (*(rc_ints *)&(array)[first])
#define UINTS(array) (*(rc_uints *)&(array)[first])

enum { X, Y, INVERSE_Z };

RC_INLINE rc_ints extent(rc_ints a, rc_ints b, rc_ints c)
{
    return (rc_ints)rc_uints_min((rc_uints)rc_max(a, rc_max(b, c)) - (rc_uints)rc_min(a, rc_min(b, c)),
                                 (rc_uints)rc_broadcast(INT32_MAX));
}

/* (a * b - c * d) * RC_SUBPIXELS / area, towards 0. A dividend below 2^53 makes that exact in doubles. */
RC_INLINE rc_ints slope(rc_uints a, rc_uints b, rc_uints c, rc_uints d, rc_ints area)
{
    rc_doubles quotients[2];
    for (int half = 0; half < 2; half++)
        quotients[half] = (rc_to_doubles((rc_ints)a, half) * rc_to_doubles((rc_ints)b, half) -
                           rc_to_doubles((rc_ints)c, half) * rc_to_doubles((rc_ints)d, half)) *
                          RC_SUBPIXELS / rc_to_doubles(area, half);
    return rc_truncate_doubles(quotients[0], quotients[1]);
}

/* rc_fill_orient() and rc_fill_find_plane(). Lanes that are not small wrap, and are dropped. */
uint32_t RC_WITH_ISA(rc_find_small_fills)(rc_fills *fills, int first)
{
    rc_ints given[3][3];
    for (int i = 0; i < 3; i++)
        for (int part = 0; part < 3; part++)
            given[i][part] = INTS(fills->corners[i][part]);
    const rc_ints size =
        rc_max(extent(given[0][X], given[1][X], given[2][X]), extent(given[0][Y], given[1][Y], given[2][Y]));
    rc_mask done = rc_greater(rc_broadcast(RC_SMALL_TRIANGLE * RC_SUBPIXELS + 1), size) &
                   rc_greater(rc_min(given[0][INVERSE_Z], rc_min(given[1][INVERSE_Z], given[2][INVERSE_Z])),
                              rc_broadcast(0));

    rc_uints to[3][3] = {0}; /* from the first corner */
    for (int i = 1; i < 3; i++)
        for (int part = 0; part < 3; part++)
            to[i][part] = (rc_uints)given[i][part] - (rc_uints)given[0][part];
    const rc_ints area = INTS(fills->area) = (rc_ints)(to[1][X] * to[2][Y] - to[2][X] * to[1][Y]);
    const rc_ints divisor = rc_select(rc_equal(area, rc_broadcast(0)), rc_broadcast(1), area);
    const rc_ints across = slope(to[1][INVERSE_Z], to[2][Y], to[2][INVERSE_Z], to[1][Y], divisor),
                  down = slope(to[2][INVERSE_Z], to[1][X], to[1][INVERSE_Z], to[2][X], divisor);
    done &= rc_greater(rc_broadcast(INT32_MAX), rc_max(across, down)) &
            rc_greater(rc_min(across, down), rc_broadcast(INT32_MIN));

    const rc_uints x = UINTS(fills->left) * RC_SUBPIXELS - (rc_uints)given[0][X],
                   y = UINTS(fills->top) * RC_SUBPIXELS - (rc_uints)given[0][Y];
    const rc_uints rest_x = -x & (RC_SUBPIXELS - 1), rest_y = -y & (RC_SUBPIXELS - 1);
    UINTS(fills->across[RC_INVERSE_DEPTH]) = (rc_uints)across;
    UINTS(fills->down[RC_INVERSE_DEPTH]) = (rc_uints)down;
    UINTS(fills->value[RC_INVERSE_DEPTH]) =
        (rc_uints)given[0][INVERSE_Z] +
        (rc_uints)across * (rc_uints)((rc_ints)(x + rest_x) >> RC_SUBPIXEL_BITS) +
        (rc_uints)down * (rc_uints)((rc_ints)(y + rest_y) >> RC_SUBPIXEL_BITS) -
        (rc_uints)(across >> RC_SUBPIXEL_BITS) * rest_x - (rc_uints)(down >> RC_SUBPIXEL_BITS) * rest_y -
        (((rc_uints)(across & (RC_SUBPIXELS - 1)) * rest_x +
          (rc_uints)(down & (RC_SUBPIXELS - 1)) * rest_y) >>
         RC_SUBPIXEL_BITS);

    /* A front face's edges run the other way. */
    const rc_uints flip = (rc_uints)(area >> 31);
    for (int i = 0; i < 3; i++) {
        const rc_uints run = ((to[(i + 1) % 3][X] - to[i][X]) ^ flip) - flip,
                       rise = ((to[(i + 1) % 3][Y] - to[i][Y]) ^ flip) - flip;
        const rc_ints right_or_bottom = (rc_ints)(run - 1 - rise * (1 << 16)) >> 31;
        INTS(fills->value[i]) =
            (rc_ints)(run * (y - to[i][Y]) - rise * (x - to[i][X]) + (rc_uints)right_or_bottom) >>
            RC_SUBPIXEL_BITS;
        UINTS(fills->across[i]) = -rise;
        UINTS(fills->down[i]) = run;
    }
    return rc_mask_bits(done);
}

static void split_inverse_depth(uint64_t wide, int fraction_bits, uint32_t out[RC_PLANES][RC_SETUP_GROUP],
                                int slot)
{
    out[RC_INVERSE_DEPTH][slot] = (uint32_t)(wide >> fraction_bits);
    out[RC_FRACTION][slot] = (uint32_t)wide & ((1u << fraction_bits) - 1);
}

bool RC_WITH_ISA(rc_find_fill)(rc_fill *fill, rc_stamps stamps, int depth_bias, rc_fills *fills, int slot)
{
    for (int i = 0; i < 3; i++) {
        const rc_fill_corner from = fill->corners[i], to = fill->corners[(i + 1) % 3];
        const int64_t run = to.x - from.x, rise = to.y - from.y;
        const bool top_or_left = rise < 0 || (rise == 0 && run > 0);
        const int64_t value = (run * (stamps.top * RC_SUBPIXELS - from.y) -
                               rise * (stamps.left * RC_SUBPIXELS - from.x) - !top_or_left) >>
                              RC_SUBPIXEL_BITS;
        const int64_t width = -rise * (stamps.columns * RC_STAMP_WIDTH - 1),
                      height = run * (stamps.rows * RC_STAMP_HEIGHT - 1);
        if (value + RC_MAX(width, 0) + RC_MAX(height, 0) < 0)
            return false;
        /* Only an edge that crosses the stamps is sure to fit 32 bits. Any other has them all inside. */
        const bool crosses = value + RC_MIN(width, 0) + RC_MIN(height, 0) < 0;
        fills->value[i][slot] = crosses ? (uint32_t)value : 0;
        fills->across[i][slot] = crosses ? (uint32_t)-rise : 0;
        fills->down[i][slot] = crosses ? (uint32_t)run : 0;
    }
    rc_fill_find_plane(fill, depth_bias);
    split_inverse_depth(fill->base + (uint64_t)stamps.left * fill->across + (uint64_t)stamps.top * fill->down,
                        fill->fraction_bits, fills->value, slot);
    split_inverse_depth(fill->across, fill->fraction_bits, fills->across, slot);
    split_inverse_depth(fill->down, fill->fraction_bits, fills->down, slot);
    return true;
}
