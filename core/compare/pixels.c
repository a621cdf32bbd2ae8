#include "core/compare/pixels.h"

#include "core/compare/inquiry.h"

#include <string.h>

/* The palette of a difference picture. The rest is grey, so that nothing in it looks like a mark. */
enum { GREYS = 255 / 3 + 1, DIFFERING = GREYS, UNKNOWN };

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

static int64_t cycle_at(const rc_capture_facts *facts, int x, int y)
{
    return facts && facts->line_cycles ? facts->line_cycles[y] + (int64_t)x * facts->clocks_per_pixel : -1;
}

static void compare_row(const rc_pair *pair, int y, int tolerance, rc_frame_result *result)
{
    const int width = pair->actual->width;
    const uint8_t *unknowns = unknown_row(pair, y);
    uint8_t distances[RC_MAX_IMAGE_SIDE], largest = 0;
    if (!rc_line_distances(pair->expected, 0, y, pair->actual, 0, y, width, distances)) {
        if (!unknowns)
            return;
        memset(distances, 0, (size_t)width);
    }
    int count = 0;
    for (int x = 0; unknowns && x < width; x++)
        if (unknowns[x]) {
            distances[x] = 0;
            count++;
        }
    count += rc_count_above(distances, width, tolerance);
    if (!count)
        return;
    for (int x = 0; x < width; x++)
        largest = RC_MAX(largest, distances[x]);
    if (largest > tolerance)
        result->largest = RC_MAX(result->largest, largest);

    rc_pixel_box *box = &result->box;
    if (!result->pixels)
        *box = (rc_pixel_box){width, y, -1, y};
    for (int x = 0; x < box->left; x++)
        if (distances[x] > tolerance || (unknowns && unknowns[x]))
            box->left = x;
    for (int x = width - 1; x > box->right; x--)
        if (distances[x] > tolerance || (unknowns && unknowns[x]))
            box->right = x;
    box->bottom = y;
    if (!result->pixels) {
        const int x = box->left;
        result->first = (rc_bad_pixel){x,
                                       y,
                                       rc_rgba_at(pair->expected, x, y),
                                       rc_rgba_at(pair->actual, x, y),
                                       unknowns && unknowns[x],
                                       cycle_at(pair->facts, x, y)};
    }
    result->pixels += count;
}

static rc_frame_status judge(const rc_pair *pair, int tolerance, int max_pixels, rc_frame_result *result)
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

    for (int y = 0; y < actual->height; y++)
        compare_row(pair, y, tolerance, result);
    return result->unknown || result->pixels > max_pixels ? RC_FRAME_MISMATCH : RC_FRAME_MATCH;
}

rc_frame_result rc_pair_compare(const rc_pair *pair, int tolerance, int max_pixels)
{
    rc_frame_result result = {.name = pair->name, .alone = pair->alone};
    result.status = judge(pair, tolerance, max_pixels, &result);
    const int known = result.pixels - result.unknown;
    if (result.unknown && known <= RC_MAX(max_pixels, result.unknown / RC_NEARLY_ALL))
        result.cause.kind = RC_CAUSE_UNKNOWN_PIXELS;
    else if (!result.unknown && result.status == RC_FRAME_MISMATCH)
        result.cause = rc_find_cause(pair, tolerance, &result);
    return result;
}

static void draw_difference_row(const rc_pair *pair, int y, uint8_t tolerance, uint8_t *restrict out)
{
    const int width = pair->actual->width;
    const uint8_t *unknowns = unknown_row(pair, y);
    const rc_cpu cpu = rc_cpu_resolve(RC_CPU_AUTO);
    uint8_t distances[RC_MAX_IMAGE_SIDE];
    RC_VARIANT(cpu, rc_dim_to_greys)(rc_pixels_at(pair->expected, 0, y), width, out);
    if (rc_line_distances(pair->expected, 0, y, pair->actual, 0, y, width, distances))
        for (int x = 0; x < width; x++)
            out[x] = distances[x] > tolerance ? DIFFERING : out[x];
    for (int x = 0; unknowns && x < width; x++)
        out[x] = unknowns[x] ? UNKNOWN : out[x];
}

rc_status rc_pair_draw_difference(rc_arena *arena, const rc_pair *pair, int tolerance, rc_image *out,
                                  rc_error *err)
{
    rc_palette *palette;
    RC_NEW(arena, palette, 1, err);
    *palette =
        (rc_palette){UNKNOWN + 1, {[DIFFERING] = RC_RGB(255, 32, 32), [UNKNOWN] = RC_RGB(0, 255, 255)}};
    for (int grey = 0; grey < GREYS; grey++)
        palette->colors[grey] = RC_RGB(grey, grey, grey);
    RC_TRY(rc_image_create(arena, pair->actual->width, pair->actual->height, 1, out, err));
    out->palette = palette;
    for (int y = 0; y < out->height; y++)
        draw_difference_row(pair, y, (uint8_t)tolerance, rc_image_at(out, 0, y));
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
