#include "core/image/sample.h"

#include "core/base/numbers.h"

/* Two weights and a channel just fit 32 bits. */
enum { PLACE_BITS = 24, PLACE_ONE = 1 << PLACE_BITS, WEIGHT_BITS = 12, WEIGHT_ONE = 1 << WEIGHT_BITS };

/* Two neighbouring texels along one axis. */
typedef struct pair {
    int texels[2];
    uint32_t weights[2];
} pair;

static inline pair pair_at(int64_t place, int count, rc_wrap wrap)
{
    const int64_t from_middle =
        (rc_wrapped(place, wrap) * count - PLACE_ONE / 2) >> (PLACE_BITS - WEIGHT_BITS);
    const int first = (int)(from_middle >> WEIGHT_BITS);
    const uint32_t weight = (uint32_t)(from_middle & (WEIGHT_ONE - 1));
    return (pair){{rc_neighbor_texel(first, count, wrap), rc_neighbor_texel(first + 1, count, wrap)},
                  {WEIGHT_ONE - weight, weight}};
}

rc_color rc_sample_wrapped(const rc_image *texture, int64_t u, int64_t v, const rc_wrap wrap[2])
{
    const pair across = pair_at(u, texture->width, wrap[0]), down = pair_at(v, texture->height, wrap[1]);
    uint32_t sums[3] = {0};
    for (int row = 0; row < 2; row++)
        for (int column = 0; column < 2; column++) {
            const rc_color texel = rc_image_color(texture, across.texels[column], down.texels[row]);
            for (int i = 0; i < 3; i++)
                sums[i] += rc_color_channel(texel, i) * across.weights[column] * down.weights[row];
        }
    rc_color color = 0;
    for (int i = 0; i < 3; i++)
        color |= (sums[i] + WEIGHT_ONE * WEIGHT_ONE / 2) >> 2 * WEIGHT_BITS << 8 * i;
    return color;
}

rc_color rc_sample_bilinear(const rc_image *texture, int64_t u, int64_t v, bool clamped)
{
    const rc_wrap wrap = clamped ? RC_CLAMP_TO_EDGE : RC_REPEAT;
    return rc_sample_wrapped(texture, u, v, (const rc_wrap[]){wrap, wrap});
}

rc_status rc_samples_check(int width, int height, int samples, rc_error *err)
{
    int most = samples;
    while (most > 1 && rc_image_check_size((int64_t)width * most, (int64_t)height * most, err) != RC_OK)
        most--;
    if (most == samples)
        return RC_OK;
    return rc_bad_input(
        err,
        "%d a side make %dx%d samples, past the limit of %d a side and %d in all; at %dx%d, use at most %d",
        samples, width * samples, height * samples, RC_MAX_IMAGE_SIDE, RC_MAX_IMAGE_PIXELS, width, height,
        most);
}

void rc_average_row(const rc_image *large, int y, int color_bits, const rc_image *target)
{
    const int side = large->width / target->width;
    const uint32_t count = (uint32_t)(side * side);
    for (int x = 0; x < target->width; x++) {
        uint32_t sums[3] = {0};
        for (int row = y * side; row < (y + 1) * side; row++)
            for (int column = x * side; column < (x + 1) * side; column++) {
                const rc_color sample = rc_image_color(large, column, row);
                for (int i = 0; i < 3; i++)
                    sums[i] += rc_color_channel(sample, i);
            }
        rc_color mean = 0;
        for (int i = 0; i < 3; i++)
            mean |= (sums[i] + count / 2) / count << 8 * i;
        rc_pixel_store(rc_image_at(target, x, y), rc_color_quantize(mean, color_bits), 3);
    }
}
