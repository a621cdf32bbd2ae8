#include "core/compare/pixels.h"

#include "core/compare/diagnosis/diagnosis.h"

#include <string.h>

/* The palette of a difference picture: greys, so that nothing else looks like a mark, and then the marks. */
enum { LAST_GREY = 255 / 3 };

typedef struct row {
    uint8_t marks[RC_MAX_IMAGE_SIDE];
    uint8_t distances[RC_MAX_IMAGE_SIDE]; /* 0 where no two colours were compared */
} row;

static bool is_set(const uint8_t *flags, const rc_image *image, int x, int y)
{
    return flags && flags[y * image->width + x];
}

int rc_count_set(const uint8_t *flags, const rc_image *image)
{
    int count = 0;
    for (int y = 0; flags && y < image->height; y++)
        count += rc_count_above(flags + y * image->width, image->width, 0);
    return count;
}

int rc_first_set_outside(const uint8_t *flags, const uint8_t *except, const rc_image *image)
{
    for (int i = 0; i < image->width * image->height; i++)
        if (flags[i] && !(except && except[i]))
            return i;
    return -1;
}

/* The flags of line y, or NULL if none is set. */
static const uint8_t *flags_in_row(const uint8_t *flags, const rc_image *image, int y)
{
    const int width = image->width;
    return flags && rc_count_above(flags + y * width, width, 0) ? flags + y * width : NULL;
}

static int overlap_width(const rc_pair *pair)
{
    return RC_MIN(pair->expected->width, pair->actual->width);
}

static int overlap_height(const rc_pair *pair)
{
    return RC_MIN(pair->expected->height, pair->actual->height);
}

/* The pixels of a line that both pictures have. False, with nothing written, if memcmp() shows that every one
 * is the same. */
static bool mark_row(const rc_pair *pair, int y, uint8_t tolerance, row *out)
{
    /* A later one overrides an earlier one. */
    static const uint8_t MARKS[] = {RC_MARK_DIFFERING, RC_MARK_UNKNOWN, RC_MARK_IGNORED};
    const int width = overlap_width(pair);
    const uint8_t *const flags[] = {flags_in_row(rc_pair_expected_unknown(pair), pair->expected, y),
                                    flags_in_row(rc_pair_actual_unknown(pair), pair->actual, y),
                                    flags_in_row(pair->ignored, pair->actual, y)};
    if (!rc_line_distances(pair->expected, 0, y, pair->actual, 0, y, width, out->distances)) {
        if (!flags[0] && !flags[1] && !flags[2])
            return false;
        memset(out->distances, 0, (size_t)width);
    }
    for (int x = 0; x < width; x++)
        out->marks[x] = out->distances[x] > tolerance ? RC_MARK_DIFFERING : RC_MARK_SAME;
    for (size_t i = 0; i < RC_COUNT(MARKS); i++)
        for (int x = 0; flags[i] && x < width; x++)
            if (flags[i][x]) {
                out->marks[x] = MARKS[i];
                out->distances[x] = 0;
            }
    return true;
}

static bool fails(uint8_t mark)
{
    return mark == RC_MARK_DIFFERING || mark == RC_MARK_UNKNOWN;
}

static rc_bad_pixel bad_pixel_at(const rc_pair *pair, int x, int y)
{
    const rc_capture_facts *facts = pair->facts;
    rc_bad_pixel pixel = {
        .x = x,
        .y = y,
        .expected = rc_rgba_at(pair->expected, x, y),
        .actual = rc_rgba_at(pair->actual, x, y),
        .unknown = is_set(rc_pair_actual_unknown(pair), pair->actual, x, y),
        .expected_unknown = is_set(rc_pair_expected_unknown(pair), pair->expected, x, y),
        .cycle = facts ? rc_capture_facts_cycle(facts, pair->actual->width, x, y) : -1,
    };
    if (rc_both_16_bit(pair->expected, pair->actual)) {
        pixel.expected16 = rc_rgba16_at(pair->expected, x, y);
        pixel.actual16 = rc_rgba16_at(pair->actual, x, y);
    }
    return pixel;
}

static void note_largest(const rc_pair *pair, int y, int tolerance, const row *line, rc_frame_result *result)
{
    const int width = pair->actual->width;
    uint8_t largest = 0;
    for (int x = 0; x < width; x++)
        largest = RC_MAX(largest, line->distances[x]);
    if (largest <= tolerance)
        return;
    result->largest = RC_MAX(result->largest, largest);
    for (int x = 0; result->in_16_bits && x < width; x++)
        if (line->distances[x] == largest) {
            const int exact =
                rc_rgba16_distance(rc_rgba16_at(pair->expected, x, y), rc_rgba16_at(pair->actual, x, y));
            result->largest16 = RC_MAX(result->largest16, exact);
        }
}

static void compare_row(const rc_pair *pair, int y, int tolerance, rc_frame_result *result)
{
    const int width = pair->actual->width;
    row line;
    if (!mark_row(pair, y, (uint8_t)tolerance, &line))
        return;
    const int ignored = rc_count_above(line.marks, width, RC_MARK_UNKNOWN);
    const int failing = rc_count_above(line.marks, width, RC_MARK_SAME) - ignored;
    if (!failing)
        return;
    result->failing_unknown += rc_count_above(line.marks, width, RC_MARK_DIFFERING) - ignored;
    note_largest(pair, y, tolerance, &line, result);

    rc_pixel_box *box = &result->box;
    if (!result->pixels)
        *box = (rc_pixel_box){width, y, -1, y};
    for (int x = 0; x < box->left; x++)
        if (fails(line.marks[x]))
            box->left = x;
    for (int x = width - 1; x > box->right; x--)
        if (fails(line.marks[x]))
            box->right = x;
    box->bottom = y;
    if (!result->pixels)
        result->first = bad_pixel_at(pair, box->left, y);
    result->pixels += failing;
}

/* The pixels of the actual frame that are known and wanted, but have no expected colour. */
static int count_without_expected(const rc_pair *pair)
{
    const uint8_t *unknown = rc_pair_actual_unknown(pair), *ignored = pair->ignored;
    const uint8_t *lacking = rc_pair_expected_unknown(pair);
    int count = 0;
    for (int i = 0; lacking && i < pair->actual->width * pair->actual->height; i++)
        count += lacking[i] && !(unknown && unknown[i]) && !(ignored && ignored[i]);
    return count;
}

static bool loses_bits_in_rounding(const rc_image *image)
{
    const size_t count = image->pixels16 ? rc_image_stride(image) * (size_t)image->height : 0;
    for (size_t i = 0; i < count; i++)
        if (image->pixels16[i] % 257)
            return true;
    return false;
}

/* For two pictures of one size. */
static rc_frame_status compare_pixels(const rc_pair *pair, int tolerance, int max_pixels,
                                      rc_frame_result *result)
{
    const rc_image *expected = pair->expected, *actual = pair->actual;
    const int area = actual->width * actual->height, without_expected = count_without_expected(pair);
    result->in_16_bits = !pair->alone && rc_both_16_bit(expected, actual);
    result->ignored = rc_count_set(pair->ignored, actual);
    if (result->ignored == area) {
        result->box = (rc_pixel_box){0, 0, actual->width - 1, actual->height - 1};
        result->first = bad_pixel_at(pair, 0, 0);
        return RC_FRAME_MISMATCH;
    }
    for (int y = 0; y < actual->height; y++)
        compare_row(pair, y, tolerance, result);
    if (!pair->alone) {
        result->compared = area - result->ignored - result->failing_unknown - without_expected;
        result->caveats[RC_CAVEAT_UNKNOWN_EXPECTED] = without_expected > 0;
        result->caveats[RC_CAVEAT_CANNOT_FAIL] =
            result->compared && (tolerance >= UINT8_MAX || max_pixels >= area - result->ignored);
        result->caveats[RC_CAVEAT_ROUNDED] =
            !result->in_16_bits && (loses_bits_in_rounding(expected) || loses_bits_in_rounding(actual));
    }
    return result->failing_unknown || without_expected || result->pixels > max_pixels ? RC_FRAME_MISMATCH
                                                                                      : RC_FRAME_MATCH;
}

static int count_failing_in_overlap(const rc_pair *pair, int tolerance)
{
    int count = 0;
    row line;
    for (int y = 0; y < overlap_height(pair); y++)
        if (mark_row(pair, y, (uint8_t)tolerance, &line))
            for (int x = 0; x < overlap_width(pair); x++)
                count += fails(line.marks[x]);
    return count;
}

static rc_frame_status compare(const rc_pair *pair, int tolerance, int max_pixels, rc_frame_result *result)
{
    const rc_image *expected = pair->expected, *actual = pair->actual;
    if (!actual)
        return RC_FRAME_MISSING;
    result->unknown = rc_count_set(rc_pair_actual_unknown(pair), actual);
    if (!expected)
        return RC_FRAME_EXTRA;
    memcpy(result->expected_size, (int[]){expected->width, expected->height}, sizeof result->expected_size);
    memcpy(result->actual_size, (int[]){actual->width, actual->height}, sizeof result->actual_size);
    if (rc_image_same_size(expected, actual))
        return compare_pixels(pair, tolerance, max_pixels, result);
    result->pixels_in_overlap = count_failing_in_overlap(pair, tolerance);
    return RC_FRAME_SIZE;
}

static rc_cause cause_of_mismatch(const rc_pair *pair, int tolerance, int max_pixels,
                                  const rc_frame_result *result)
{
    const int unknown = result->pixels ? result->failing_unknown : result->unknown;
    if (unknown && result->pixels - unknown <= RC_MAX(max_pixels, unknown / RC_NEARLY_ALL))
        return (rc_cause){.kind = RC_CAUSE_UNKNOWN_PIXELS};
    if (!result->pixels || result->caveats[RC_CAVEAT_UNKNOWN_EXPECTED])
        return (rc_cause){.kind = RC_CAUSE_NONE};
    return rc_diagnose(pair, tolerance, result);
}

rc_frame_result rc_pair_compare(const rc_pair *pair, int tolerance, int max_pixels)
{
    rc_frame_result result = {.name = pair->name, .alone = pair->alone};
    memcpy(result.caveats, pair->caveats, sizeof result.caveats);
    result.status = compare(pair, tolerance, max_pixels, &result);
    if (result.status == RC_FRAME_MISMATCH)
        result.cause = cause_of_mismatch(pair, tolerance, max_pixels, &result);
    return result;
}

bool rc_pair_difference_size(const rc_pair *pair, int size[2])
{
    if (!pair->expected || !pair->actual)
        return false;
    size[0] = RC_MAX(pair->expected->width, pair->actual->width);
    size[1] = RC_MAX(pair->expected->height, pair->actual->height);
    return size[0] * size[1] <= RC_MAX_IMAGE_PIXELS;
}

static int width_of_line(const rc_image *image, int y)
{
    return y < image->height ? image->width : 0;
}

/* A line of a difference picture that is `width` wide. */
static void mark_whole_row(const rc_pair *pair, int y, int tolerance, int width, uint8_t *out)
{
    const int expected = width_of_line(pair->expected, y), actual = width_of_line(pair->actual, y);
    const int both = RC_MIN(expected, actual);
    row line;
    memset(out, RC_MARK_SAME, (size_t)width);
    if (both && mark_row(pair, y, (uint8_t)tolerance, &line))
        memcpy(out, line.marks, (size_t)both);
    memset(out + both, RC_MARK_DIFFERING, (size_t)abs(expected - actual));
}

void rc_pair_marks(const rc_pair *pair, int tolerance, uint8_t *out)
{
    int size[2] = {0};
    rc_pair_difference_size(pair, size);
    for (int y = 0; y < size[1]; y++, out += size[0])
        mark_whole_row(pair, y, tolerance, size[0], out);
}

static void draw_difference_row(const rc_pair *pair, int y, int tolerance, int width, uint8_t *restrict out)
{
    const rc_cpu cpu = rc_cpu_resolve(RC_CPU_AUTO);
    uint8_t marks[RC_MAX_IMAGE_SIDE];
    if (y < pair->expected->height)
        RC_VARIANT(cpu, rc_dim_to_greys)(rc_pixel_run_at(pair->expected, 0, y), pair->expected->width, out);
    mark_whole_row(pair, y, tolerance, width, marks);
    for (int x = 0; x < width; x++)
        out[x] = marks[x] == RC_MARK_SAME ? out[x] : (uint8_t)(LAST_GREY + marks[x]);
}

rc_status rc_pair_draw_difference(rc_arena *arena, const rc_pair *pair, int tolerance, rc_image *out,
                                  rc_error *err)
{
    rc_palette *palette;
    RC_NEW(arena, palette, 1, err);
    *palette = (rc_palette){LAST_GREY + RC_MARK_IGNORED + 1,
                            {[LAST_GREY + RC_MARK_DIFFERING] = RC_RGB(255, 32, 32),
                             [LAST_GREY + RC_MARK_UNKNOWN] = RC_RGB(0, 255, 255),
                             [LAST_GREY + RC_MARK_IGNORED] = RC_RGB(32, 64, 160)}};
    for (int grey = 0; grey <= LAST_GREY; grey++)
        palette->colors[grey] = RC_RGB(grey, grey, grey);
    int size[2] = {0};
    rc_pair_difference_size(pair, size);
    RC_TRY(rc_image_create(arena, size[0], size[1], 1, out, err));
    out->palette = palette;
    for (int y = 0; y < out->height; y++)
        draw_difference_row(pair, y, tolerance, out->width, rc_image_at(out, 0, y));
    return RC_OK;
}
