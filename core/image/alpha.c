#include "core/image/alpha.h"

#include <string.h>

void rc_resolve_alpha_row(const rc_image *large, int y, int color_bits, const rc_image *target)
{
    const int side = large->width / target->width;
    const uint32_t count = (uint32_t)(side * side);
    for (int x = 0; x < target->width; x++) {
        uint32_t sums[3] = {0}, covered = 0;
        for (int row = y * side; row < (y + 1) * side; row++)
            for (int column = x * side; column < (x + 1) * side; column++) {
                covered += *rc_coverage_at(large, column, row);
                for (int i = 0; i < 3; i++)
                    sums[i] += rc_image_at(large, column, row)[i];
            }
        rc_color mean = 0;
        for (int i = 0; covered && i < 3; i++)
            mean |= (sums[i] + covered / 2) / covered << 8 * i;
        const uint32_t rgba = rc_color_quantize(mean, color_bits) | (255 * covered + count / 2) / count << 24;
        memcpy(rc_image_at(target, x, y), &rgba, sizeof rgba);
    }
}
