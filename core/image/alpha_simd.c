#include "core/image/alpha.h"
#include "core/image/colors_simd.h"

/* Pixels are done in runs, whose samples' sums fit the stack. */
enum { RUN = 128, MAX_SIDE = 16, ROOM = RUN * MAX_SIDE + sizeof(rc_u8s) };

/* Adds up `rows` rows of `size` bytes, column by column. Up to 256 bytes fit 16 bits. */
RC_INLINE void add_rows(const uint8_t *bytes, size_t stride, int rows, int size, uint16_t *sums)
{
    enum { STEP = sizeof(rc_u16s) / sizeof(uint16_t) };
    memset(sums, 0, (size_t)size * sizeof *sums + sizeof(rc_u16s));
    for (int row = 0; row < rows; row++, bytes += stride) {
        int i = 0;
        for (; i + STEP <= size; i += STEP)
            *(rc_u16s *)(sums + i) += rc_widen_bytes(bytes + i);
        for (; i < size; i++)
            sums[i] += bytes[i];
    }
}

/* Floats divide numbers of 16 bits exactly enough to truncate. */
RC_INLINE rc_uints rounded_quotients(rc_uints dividends, rc_uints divisors)
{
    return (rc_uints)rc_truncate(rc_to_floats((rc_ints)(dividends + divisors / 2)) /
                                 rc_to_floats((rc_ints)divisors));
}

void RC_WITH_ISA(rc_resolve_alpha_row)(const rc_image *large, int y, int color_bits, const rc_image *target)
{
    const int side = large->width / target->width;
    uint16_t channels[3 * ROOM], coverage[ROOM];
    for (int left = 0; left < target->width; left += RUN) {
        const int width = RC_MIN(RUN, target->width - left);
        add_rows(rc_image_at(large, left * side, y * side), rc_image_stride(large), side, 3 * width * side,
                 channels);
        add_rows(rc_coverage_at(large, left * side, y * side), (size_t)large->width, side, width * side,
                 coverage);
        uint32_t run[RUN] = {0};
        for (int x = 0; x < width; x += RC_LANES) {
            const rc_uints first = (rc_uints)(rc_min(x + rc_lane_numbers(), rc_broadcast(width - 1)) * side);
            rc_uints red_green = {0}, blue = {0}, covered = {0};
            for (uint32_t i = 0; i < (uint32_t)side; i++)
                covered += rc_gather(coverage, (first + i) * 2) & UINT16_MAX;
            if (!rc_mask_bits(rc_greater((rc_ints)covered, rc_broadcast(0))))
                continue;
            for (uint32_t i = 0; i < (uint32_t)side; i++) {
                red_green += rc_gather(channels, (first + i) * 6);
                blue += rc_gather(channels + 2, (first + i) * 6) & UINT16_MAX;
            }
            const rc_uints divisors = (rc_uints)rc_max((rc_ints)covered, rc_broadcast(1));
            const rc_uints mean = rounded_quotients(red_green & UINT16_MAX, divisors) |
                                  rounded_quotients(red_green >> 16, divisors) << 8 |
                                  rounded_quotients(blue, divisors) << 16;
            *(rc_uints *)&run[x] = rc_colors_quantize(mean, color_bits) |
                                   rounded_quotients(covered * 255, (rc_uints)rc_broadcast(side * side))
                                       << 24;
        }
        memcpy(rc_image_at(target, left, y), run, (size_t)width * sizeof *run);
    }
}
