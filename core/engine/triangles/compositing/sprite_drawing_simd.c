#include "core/engine/triangles/compositing/planes_simd.h"
#include "core/engine/triangles/compositing/sprite_drawing.h"

RC_INLINE rc_ints quotients_at(rc_fixed_plane dividend, rc_ints x, int y, rc_ints divisors)
{
    return rc_quotients(rc_dividends_of(rc_plane_at(dividend, 0, y), dividend.across, x), divisors);
}

RC_INLINE void fill_lanes(const rc_sprite_setup *setup, rc_ints x, int y, rc_ints *depths, rc_ints *colors)
{
    const rc_texels *picture = setup->picture;
    const rc_ints divisors =
        rc_plane_at_lanes(setup->divisor, x, rc_broadcast(y)) >> RC_DIVISOR_FRACTION_BITS;
    rc_mask shows = rc_greater(rc_broadcast(setup->area.right - setup->area.left + 1), x) &
                    rc_greater(divisors, rc_broadcast(setup->farthest)) &
                    rc_greater(rc_broadcast(setup->nearest), divisors) &
                    rc_greater(*depths, quotients_at(setup->depth, x, y, divisors));
    if (!rc_mask_bits(shows))
        return;
    rc_ints texel[2];
    for (int i = 0; i < 2; i++) {
        const rc_ints place = quotients_at(setup->texel[i], x, y, divisors),
                      found = place >> setup->texel_shift[i];
        if (i == 1)
            shows &= rc_greater(place, rc_broadcast(setup->top - 1)) &
                     rc_greater(rc_broadcast(setup->bottom), place);
        texel[i] = rc_clamp(found, 0, (i ? picture->height : picture->width) - 1);
        shows &= rc_equal(texel[i], found);
    }
    rc_uints texels = rc_gather(picture->colors, (rc_uints)(texel[1] * picture->width + texel[0]) * 4);
    shows &= rc_greater((rc_ints)texels, rc_broadcast(RC_NO_TEXEL));
    if (setup->fog.value | setup->fog.across | setup->fog.down) {
        const rc_uints weights =
            (rc_uints)rc_clamp(quotients_at(setup->fog, x, y, divisors) - setup->fog_offset, 0, RC_WHOLE_FOG);
        texels = RC_FOGGED(texels, setup->fog_color, weights);
    }
    *colors = rc_select(shows, (rc_ints)texels, *colors);
    *depths = rc_select(shows, rc_broadcast(0), *depths);
}

void RC_WITH_ISA(rc_fill_sprite)(const rc_sprite_setup *setup, rc_tile_buffer *buffer)
{
    const rc_sprite_setup own = *setup; /* which the stores cannot alias */
    for (int y = 0; y <= own.area.bottom - own.area.top; y++) {
        const int first = rc_tile_index(own.area.left, own.area.top + y);
        for (int x = 0; x <= own.area.right - own.area.left; x += RC_LANES)
            fill_lanes(&own, rc_lane_numbers() + x, y, (rc_ints *)&buffer->depths[first + x],
                       (rc_ints *)&buffer->colors[first + x]);
    }
}
