#include "core/image/colors_simd.h"
#include "core/image/sample.h"

/* The last pixel is read as the end of a word, so as to stay within the picture. */
RC_INLINE rc_uints colors_at(const rc_image *large, rc_uints places, int channels)
{
    if (channels == 1) {
        rc_uints colors = {0};
#pragma GCC unroll 16
        for (int i = 0; i < RC_LANES; i++)
            colors[i] = large->palette->colors[large->pixels[places[i]]];
        return colors;
    }
    const rc_uints offsets = places * (uint32_t)channels;
    const rc_uints words =
        rc_uints_min(offsets, (rc_uints)rc_broadcast(large->width * large->height * channels - 4));
    return rc_gather(large->pixels, words) >> (offsets - words) * 8;
}

RC_INLINE void average(rc_image large, int y, int color_bits, const rc_image *target, int channels)
{
    const int width = target->width, side = large.width / width;
    /* Sums of up to 256 samples fit 16 bits, and this reciprocal divides them exactly. */
    const uint32_t count = (uint32_t)(side * side), reciprocal = ((1u << 24) + count - 1) / count;
    for (int x = 0; x < width; x += RC_LANES) {
        const rc_ints corners =
            (y * large.width + rc_min(x + rc_lane_numbers(), rc_broadcast(width - 1))) * side;
        rc_uints green = (rc_uints)rc_broadcast((int32_t)count / 2), red_blue = green * 0x10001;
        for (int row = 0; row < side; row++)
            for (int column = 0; column < side; column++) {
                const rc_uints colors =
                    colors_at(&large, (rc_uints)(corners + (row * large.width + column)), channels);
                red_blue += colors & 0xff00ff;
                green += colors >> 8 & 0xff;
            }
        const rc_uints mean = (red_blue & 0xffff) * reciprocal >> 24 | green * reciprocal >> 24 << 8 |
                              (red_blue >> 16) * reciprocal >> 24 << 16;
        rc_pixels_store(rc_image_at(target, x, y), rc_colors_quantize(mean, color_bits),
                        RC_MIN(RC_LANES, width - x), 3);
    }
}

void RC_WITH_ISA(rc_average_row)(const rc_image *large, int y, int color_bits, const rc_image *target)
{
    if (large->palette)
        average(*large, y, color_bits, target, 1);
    else
        average(*large, y, color_bits, target, 3);
}
