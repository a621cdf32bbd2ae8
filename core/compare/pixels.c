#include "core/compare/pixels.h"

#include "core/compare/inquiry.h"

#include <string.h>

enum { DIFFERING = RC_RGB(255, 32, 32), UNKNOWN = RC_RGB(0, 255, 255) };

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
        const rc_rgba expected = rc_rgba_at(pair->expected, x, y), actual = rc_rgba_at(pair->actual, x, y);
        const bool unknown = unknowns && unknowns[x];
        const int apart = unknown ? 0 : rc_rgba_distance(expected, actual);
        if (apart <= tolerance && !unknown)
            continue;
        result->largest = RC_MAX(result->largest, apart);
        if (result->pixels++ == 0) {
            result->box = (rc_pixel_box){x, y, x, y};
            result->first = (rc_bad_pixel){x, y, expected, actual, unknown, cycle_at(pair->facts, x, y)};
        }
        result->box.left = RC_MIN(result->box.left, x);
        result->box.right = RC_MAX(result->box.right, x);
        result->box.bottom = y;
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
    rc_result result = {.name = pair->name, .alone = pair->alone};
    result.verdict = judge(pair, tolerance, max_pixels, &result);
    const int known = result.pixels - result.unknown;
    if (result.unknown && known <= RC_MAX(max_pixels, result.unknown / RC_NEARLY_ALL))
        result.cause.kind = RC_CAUSE_UNKNOWN_PIXELS;
    else if (!result.unknown && result.verdict == RC_FRAME_MISMATCH)
        result.cause = rc_find_cause(pair, tolerance, &result);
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
            const rc_rgba expected = rc_rgba_at(pair->expected, x, y);
            const bool differs = rc_rgba_distance(expected, rc_rgba_at(pair->actual, x, y)) > tolerance;
            const rc_color color = unknowns && unknowns[x] ? UNKNOWN : differs ? DIFFERING : dimmed(expected);
            rc_pixel_store(rc_image_at(out, x, y), color, 3);
        }
    }
    return RC_OK;
}

rc_status rc_draw_unknown_mask(rc_arena *arena, const rc_image *frame, const uint8_t *unknown, rc_image *out,
                               rc_error *err)
{
    static const rc_palette BLACK_AND_WHITE = {2, {0, RC_RGB(255, 255, 255)}};
    RC_TRY(rc_image_create(arena, frame->width, frame->height, 1, out, err));
    out->palette = &BLACK_AND_WHITE;
    for (int i = 0; i < out->width * out->height; i++)
        out->pixels[i] = unknown[i] != 0;
    return RC_OK;
}
