#include "core/compare/inquiry.h"

#include <string.h>

static rc_probe probe_at(const rc_inquiry *inquiry, int x, int y)
{
    return (rc_probe){x, y, rc_rgba_at(inquiry->expected, x, y), rc_rgba_at(inquiry->actual, x, y)};
}

/* Always the same sequence, so that the cause is too. */
static int next_random(uint64_t *state, int limit)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int)((*state >> 32) * (uint64_t)limit >> 32);
}

/* Which differing pixel, in reading order, stands for the `index`-th equal share of them. */
static int pick(const rc_inquiry *inquiry, int index, uint64_t *state)
{
    return (int)(((int64_t)index * inquiry->pixels + next_random(state, inquiry->pixels)) / (RC_PROBES / 2));
}

static void place_probes(rc_inquiry *inquiry, const rc_pixel_box *box)
{
    enum { SCATTER = 158 }; /* twice an odd number: any run of probes then spans the picture */
    uint64_t state = 1;
    int placed = 0, seen = 0, wanted = pick(inquiry, 0, &state);
    const int left = box->left, width = box->right - left + 1, tolerance = inquiry->tolerance;
    uint8_t distances[RC_MAX_IMAGE_SIDE];
    for (int y = box->top; y <= box->bottom; y++) {
        if (!rc_line_distances(inquiry->expected, left, y, inquiry->actual, left, y, width, distances))
            continue;
        const int after = seen + rc_count_above(distances, width, tolerance);
        for (int x = 0; wanted < after; x++)
            for (seen += distances[x] > tolerance; wanted < seen; wanted = pick(inquiry, ++placed, &state))
                inquiry->probes[placed * SCATTER % RC_PROBES] = probe_at(inquiry, left + x, y);
        seen = after;
    }
    for (int i = 1; i < RC_PROBES; i += 2) {
        const int x = next_random(&state, inquiry->actual->width);
        inquiry->probes[i] = probe_at(inquiry, x, next_random(&state, inquiry->actual->height));
    }
}

static void try_flip(rc_inquiry *inquiry, bool flip_x, bool flip_y)
{
    const rc_image expected = *inquiry->expected, actual = *inquiry->actual;
    const int left = flip_x ? actual.width - 1 : 0, top = flip_y ? actual.height - 1 : 0;
    const int tolerance = inquiry->tolerance;
    for (int i = 0, misses = 0; i < RC_PROBES; i++) {
        const rc_probe *probe = &inquiry->probes[i];
        const int x = abs(left - probe->x), y = abs(top - probe->y);
        misses += rc_rgba_differ(rc_rgba_at(&expected, x, y), probe->actual, tolerance) ||
                  rc_rgba_differ(rc_rgba_at(&actual, x, y), probe->expected, tolerance);
        if (rc_probes_refute(misses, i))
            return;
    }
    int wrong = 0;
    for (int y = 0; y < actual.height && wrong <= inquiry->allowed; y++)
        for (int x = 0; x < actual.width; x++)
            wrong += rc_pixel_distance(&expected, abs(left - x), abs(top - y), &actual, x, y) > tolerance;
    rc_inquiry_offer(inquiry, &(rc_cause){RC_CAUSE_FLIP, .flip_x = flip_x, .flip_y = flip_y}, wrong);
}

static rc_cause search(const rc_pair *pair, int tolerance, const rc_frame_result *result)
{
    rc_inquiry inquiry = {pair->expected, pair->actual, tolerance, result->pixels,
                          .allowed = result->pixels / RC_NEARLY_ALL};
    const bool plenty = result->pixels >= RC_LEAST_EVIDENCE;
    place_probes(&inquiry, &result->box);
    if (plenty) {
        for (int axes = 1; axes <= 3; axes++)
            try_flip(&inquiry, axes & 1, axes & 2);
        rc_inquire_wiring(&inquiry, pair->channel_bits);
    }
    rc_inquire_frames(&inquiry, &pair->neighbours);
    /* These two come last as they say less: nothing about the border, or about which way a pixel is off. */
    if (plenty)
        rc_inquire_shift(&inquiry);
    rc_inquire_rounding(&inquiry, pair->channel_bits, result);
    return inquiry.best;
}

/* A copy of the actual picture that has the expected colours at its ignored pixels. */
static rc_status fill_ignored(rc_arena *arena, const rc_pair *pair, rc_image *out, rc_error *err)
{
    const bool in_16_bits = rc_both_16_bit(pair->expected, pair->actual);
    RC_TRY((in_16_bits ? rc_image_create16 : rc_image_create)(arena, pair->actual->width,
                                                              pair->actual->height, 4, out, err));
    for (int y = 0, i = 0; y < out->height; y++)
        for (int x = 0; x < out->width; x++, i++) {
            const rc_image *from = pair->ignored[i] ? pair->expected : pair->actual;
            memcpy(rc_image_at(out, x, y), &(rc_rgba){rc_rgba_at(from, x, y)}, sizeof(rc_rgba));
            if (in_16_bits) {
                const rc_rgba16 color = rc_rgba16_at(from, x, y);
                memcpy(rc_image_at16(out, x, y), &color, sizeof color);
            }
        }
    return RC_OK;
}

rc_cause rc_find_cause(const rc_pair *pair, int tolerance, const rc_frame_result *result)
{
    if (!result->ignored)
        return search(pair, tolerance, result);
    rc_arena scratch = {0};
    rc_error unused;
    rc_image actual;
    rc_pair filled = *pair;
    filled.actual = &actual;
    rc_cause cause = {.kind = RC_CAUSE_NONE};
    if (fill_ignored(&scratch, pair, &actual, &unused) == RC_OK)
        cause = search(&filled, tolerance, result);
    rc_arena_free(&scratch);
    return cause;
}
