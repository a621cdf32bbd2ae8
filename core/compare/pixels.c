#include "core/compare/pixels.h"

#include "core/base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { DIFFERING = RC_RGB(255, 32, 32), UNKNOWN = RC_RGB(0, 255, 255) };

static inline rc_rgba rgba_at(const rc_image *image, int x, int y)
{
    const uint32_t alpha = image->channels == 4 ? rc_image_at(image, x, y)[3] : 0xff;
    return rc_image_color(image, x, y) | alpha << 24;
}

/* The largest difference in a channel. */
static inline int distance(rc_rgba a, rc_rgba b)
{
    int largest = 0;
    for (int channel = 0; a != b && channel < 4; channel++) {
        const int apart = abs((int)rc_color_channel(a, channel) - (int)rc_color_channel(b, channel));
        largest = RC_MAX(largest, apart);
    }
    return largest;
}

static const uint8_t *unknown_row(const rc_pair *pair, int y)
{
    return pair->facts && pair->facts->unknown ? pair->facts->unknown + y * pair->actual->width : NULL;
}

static int count_unknown(const rc_pair *pair)
{
    const uint8_t *unknown = unknown_row(pair, 0);
    int count = 0;
    for (int i = 0; unknown && i < pair->actual->width * pair->actual->height; i++)
        count += unknown[i] != 0;
    return count;
}

/* Whether equal bytes are equal colours. */
static bool stored_alike(const rc_image *a, const rc_image *b)
{
    if (!a->palette || !b->palette)
        return a->channels == b->channels;
    return a->palette->count == b->palette->count &&
           memcmp(a->palette->colors, b->palette->colors, (size_t)a->palette->count * sizeof(rc_color)) == 0;
}

static int64_t cycle_at(const rc_capture_facts *facts, int x, int y)
{
    return facts && facts->line_cycles ? facts->line_cycles[y] + (int64_t)x * facts->clocks_per_pixel : -1;
}

static void compare_row(const rc_pair *pair, int y, int tolerance, rc_result *result)
{
    const uint8_t *unknowns = unknown_row(pair, y);
    for (int x = 0; x < pair->actual->width; x++) {
        const rc_rgba expected = rgba_at(pair->expected, x, y), actual = rgba_at(pair->actual, x, y);
        const bool unknown = unknowns && unknowns[x];
        const int apart = unknown ? 0 : distance(expected, actual);
        if (apart <= tolerance && !unknown)
            continue;
        result->largest = RC_MAX(result->largest, apart);
        if (result->pixels++ == 0)
            result->first = (rc_bad_pixel){x, y, expected, actual, unknown, cycle_at(pair->facts, x, y)};
    }
}

static rc_verdict judge(const rc_pair *pair, int tolerance, int max_pixels, rc_result *result)
{
    const rc_image *expected = pair->expected, *actual = pair->actual;
    if (!actual)
        return RC_FRAME_MISSING;
    result->unknown = count_unknown(pair);
    if (!expected)
        return RC_FRAME_EXTRA;
    memcpy(result->expected_size, (int[]){expected->width, expected->height}, sizeof result->expected_size);
    memcpy(result->actual_size, (int[]){actual->width, actual->height}, sizeof result->actual_size);
    if (expected->width != actual->width || expected->height != actual->height)
        return RC_FRAME_SIZE;

    const bool bytes_tell = !result->unknown && stored_alike(expected, actual);
    for (int y = 0; y < actual->height; y++)
        if (!bytes_tell ||
            memcmp(rc_image_at(expected, 0, y), rc_image_at(actual, 0, y), rc_image_stride(actual)) != 0)
            compare_row(pair, y, tolerance, result);
    return result->unknown || result->pixels > max_pixels ? RC_FRAME_MISMATCH : RC_FRAME_MATCH;
}

rc_result rc_pair_compare(const rc_pair *pair, int tolerance, int max_pixels)
{
    rc_result result = {.name = pair->name};
    result.verdict = judge(pair, tolerance, max_pixels, &result);
    result.cause.kind = result.unknown ? RC_CAUSE_UNKNOWN_PIXELS : RC_CAUSE_NONE;
    return result;
}

/* Grey, so that nothing in the picture itself looks like a mark. */
static rc_color dimmed(rc_rgba color)
{
    const uint32_t grey =
        (rc_color_channel(color, 0) + 2 * rc_color_channel(color, 1) + rc_color_channel(color, 2)) / 12;
    return RC_RGB(grey, grey, grey);
}

rc_status rc_pair_draw_difference(rc_arena *arena, const rc_pair *pair, int tolerance, rc_image *out,
                                  rc_error *err)
{
    RC_TRY(rc_image_create(arena, pair->actual->width, pair->actual->height, 3, out, err));
    for (int y = 0; y < out->height; y++) {
        const uint8_t *unknowns = unknown_row(pair, y);
        for (int x = 0; x < out->width; x++) {
            const rc_rgba expected = rgba_at(pair->expected, x, y);
            const bool differs = distance(expected, rgba_at(pair->actual, x, y)) > tolerance;
            const rc_color color = unknowns && unknowns[x] ? UNKNOWN : differs ? DIFFERING : dimmed(expected);
            rc_pixel_store(rc_image_at(out, x, y), color, 3);
        }
    }
    return RC_OK;
}
