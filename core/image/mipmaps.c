/* The fourth byte of a texel is its coverage: how much of it is no hole. It is 0 only if all of it is. */
#include "core/image/mipmaps.h"

enum { COVERAGE_SHIFT = 24, COVERED = 255 };

static uint32_t *words_of(const rc_image *level)
{
    return (uint32_t *)(void *)level->pixels;
}

static void copy_texture(const rc_image *texture, const rc_holes *holes, const rc_image *level)
{
    uint32_t *out = words_of(level);
    const uint8_t *texel = texture->pixels;
    const int count = texture->width * texture->height, channels = texture->channels;
    for (int i = 0; i < count; i++, texel += channels)
        out[i] = holes && rc_holes_has(holes, i)
                     ? 0
                     : RC_RGB(texel[0], texel[1], texel[2]) | (uint32_t)COVERED << COVERAGE_SHIFT;
}

typedef struct weighted_sum {
    uint64_t channels[3], weight;
} weighted_sum;

static void add(weighted_sum *sum, uint32_t texel, uint64_t weight)
{
    for (int i = 0; i < 3; i++)
        sum->channels[i] += rc_color_channel(texel, i) * weight;
    sum->weight += weight;
}

/* A half is rounded up, unless `ties_down`. */
static rc_color mean_of(const weighted_sum *sum, bool ties_down)
{
    rc_color color = 0;
    for (int i = 0; sum->weight && i < 3; i++)
        color |= (rc_color)((sum->channels[i] + (sum->weight - ties_down) / 2) / sum->weight) << 8 * i;
    return color;
}

/* How much of texel 2 * x + tap, out of `count`, the next level's texel x covers. They add up to `count`. */
static uint64_t overlap(int count, int x, int tap)
{
    const int fewer = RC_MAX(count / 2, 1), texel = 2 * x + tap;
    return (uint64_t)RC_MAX(RC_MIN((x + 1) * count, (texel + 1) * fewer) - RC_MAX(x * count, texel * fewer),
                            0);
}

static uint32_t area_mean(const rc_image *level, int x, int y, bool ties_down)
{
    weighted_sum sum = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            const uint64_t area = overlap(level->width, x, column) * overlap(level->height, y, row);
            const uint32_t texel = area ? words_of(level)[(2 * y + row) * level->width + 2 * x + column] : 0;
            add(&sum, texel, area * (texel >> COVERAGE_SHIFT));
        }
    const uint64_t whole = (uint64_t)level->width * (uint64_t)level->height;
    const uint64_t coverage = RC_MAX((sum.weight + whole / 2) / whole, (uint64_t)(sum.weight > 0));
    return mean_of(&sum, ties_down) | (uint32_t)coverage << COVERAGE_SHIFT;
}

/* Most texels are the plain mean of four that are covered alike. */
static uint32_t shrunk_texel(const rc_image *level, int x, int y, bool ties_down)
{
    if ((level->width | level->height) & 1)
        return area_mean(level, x, y, ties_down);
    const uint32_t *upper = &words_of(level)[2 * y * level->width + 2 * x], *lower = upper + level->width;
    const uint32_t a = upper[0], b = upper[1], c = lower[0], d = lower[1], even = 0xff00ff,
                   half = ties_down ? 0x10001 : 0x20002;
    if (((a ^ b) | (a ^ c) | (a ^ d)) >> COVERAGE_SHIFT)
        return area_mean(level, x, y, ties_down);
    const uint32_t low = (a & even) + (b & even) + (c & even) + (d & even) + half,
                   high = (a >> 8 & even) + (b >> 8 & even) + (c >> 8 & even) + (d >> 8 & even) + half;
    return (low >> 2 & even) | (high >> 2 & even) << 8;
}

/* A filter reaches one texel past the one that is seen. */
static void fill_holes(const rc_image *level, const rc_wrap wrap[2])
{
    for (int y = 0; y < level->height; y++) {
        uint32_t *rows[3];
        for (int i = 0; i < 3; i++)
            rows[i] = &words_of(level)[rc_neighbor_texel(y + i - 1, level->height, wrap[1]) * level->width];
        for (int x = 0; x < level->width; x++) {
            if (rows[1][x] >> COVERAGE_SHIFT)
                continue;
            const int columns[3] = {rc_neighbor_texel(x - 1, level->width, wrap[0]), x,
                                    rc_neighbor_texel(x + 1, level->width, wrap[0])};
            uint32_t any = 0;
            for (int i = 0; i < 3; i++)
                any |= rows[i][columns[0]] | rows[i][x] | rows[i][columns[2]];
            if (!(any >> COVERAGE_SHIFT))
                continue;
            weighted_sum sum = {0};
            for (int i = 0; i < 9; i++)
                add(&sum, rows[i / 3][columns[i % 3]], rows[i / 3][columns[i % 3]] >> COVERAGE_SHIFT);
            rows[1][x] = mean_of(&sum, false);
        }
    }
}

rc_status rc_mipmaps_build(rc_arena *arena, const rc_image *texture, const rc_holes *holes, int count,
                           rc_image *levels, rc_error *err)
{
    int texels = 0;
    for (int i = 0; i < count; i++) {
        levels[i] = (rc_image){.width = RC_MAX(texture->width >> i, 1),
                               .height = RC_MAX(texture->height >> i, 1),
                               .channels = 4};
        texels += levels[i].width * levels[i].height;
    }
    uint32_t *next;
    RC_NEW(arena, next, texels, err);
    for (int i = 0; i < count; i++) {
        const rc_image *level = &levels[i];
        levels[i].pixels = (uint8_t *)next;
        if (i == 0)
            copy_texture(texture, holes, level);
        /* Ties go up and down by turns, or the levels would grow ever brighter. */
        for (int y = 0; i > 0 && y < level->height; y++)
            for (int x = 0; x < level->width; x++)
                next[y * level->width + x] = shrunk_texel(level - 1, x, y, i % 2 == 0);
        if (holes)
            fill_holes(level, holes->wrap);
        next += level->width * level->height;
    }
    return RC_OK;
}
