#include "core/compare/diagnosis/diagnosis.h"

/* An earlier one wins a tie. Shift and rounding come last as they say less: nothing about the border, or
 * about which way a pixel is off. */
static const struct {
    void (*test)(rc_diagnosis *diagnosis);
    int least_pixels; /* that must differ */
} HYPOTHESES[] = {
    {rc_diagnose_hidden_color, 1},
    {rc_diagnose_flip, RC_LEAST_EVIDENCE},
    {rc_diagnose_wiring, RC_LEAST_EVIDENCE},
    {rc_diagnose_frame_offset, 1},
    {rc_diagnose_padding, 1},
    {rc_diagnose_shift, RC_LEAST_EVIDENCE},
    {rc_diagnose_rounding, 1},
    {rc_diagnose_slip, RC_LEAST_EVIDENCE},
    {rc_diagnose_border, 1},
};

static void clear_ignored(const rc_diagnosis *diagnosis, int left, int y, int count, uint8_t *distances)
{
    for (int x = 0; diagnosis->ignored && x < count; x++)
        distances[x] = rc_is_ignored(diagnosis, left + x, y) ? 0 : distances[x];
}

int rc_count_wrong(const rc_diagnosis *diagnosis, const rc_image *expected, const rc_image *actual,
                   rc_pixel_box box, int dx, int dy, int limit)
{
    const int width = box.right - box.left + 1;
    uint8_t distances[RC_MAX_IMAGE_SIDE];
    int wrong = 0;
    for (int y = box.top; y <= box.bottom && wrong <= limit; y++)
        if (rc_line_distances(expected, box.left - dx, y - dy, actual, box.left, y, width, distances)) {
            clear_ignored(diagnosis, box.left, y, width, distances);
            wrong += rc_count_above(distances, width, diagnosis->tolerance);
        }
    return wrong;
}

static rc_sampled_pixel sample_at(const rc_diagnosis *diagnosis, int x, int y)
{
    const rc_image *expected = diagnosis->expected, *actual = diagnosis->actual;
    return (rc_sampled_pixel){x,
                              y,
                              rc_rgba_at(expected, x, y),
                              rc_rgba_at(actual, x, y),
                              rc_exact_color(diagnosis, expected, x, y),
                              rc_exact_color(diagnosis, actual, x, y)};
}

/* Always the same sequence, so that the cause is too. */
static int next_random(uint64_t *state, int limit)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int)((*state >> 32) * (uint64_t)limit >> 32);
}

/* Which differing pixel, in reading order, stands for the `index`-th equal part of them (stratified
 * sampling). */
static int pick(const rc_diagnosis *diagnosis, int index, uint64_t *state)
{
    return (int)(((int64_t)index * diagnosis->pixels + next_random(state, diagnosis->pixels)) /
                 (RC_SAMPLED_PIXELS / 2));
}

static void place_samples(rc_diagnosis *diagnosis)
{
    const rc_pixel_box *box = &diagnosis->box;
    enum { SCATTER = 158 }; /* twice an odd number: any run of samples then spans the picture */
    uint64_t state = 1;
    int placed = 0, seen = 0, wanted = pick(diagnosis, 0, &state);
    const int left = box->left, width = box->right - left + 1, tolerance = diagnosis->tolerance;
    uint8_t distances[RC_MAX_IMAGE_SIDE];
    for (int y = box->top; y <= box->bottom; y++) {
        if (!rc_line_distances(diagnosis->expected, left, y, diagnosis->actual, left, y, width, distances))
            continue;
        clear_ignored(diagnosis, left, y, width, distances);
        const int after = seen + rc_count_above(distances, width, tolerance);
        for (int x = 0; wanted < after; x++)
            for (seen += distances[x] > tolerance; wanted < seen; wanted = pick(diagnosis, ++placed, &state))
                diagnosis->samples[placed * SCATTER % RC_SAMPLED_PIXELS] = sample_at(diagnosis, left + x, y);
        seen = after;
    }
    for (int i = 1; i < RC_SAMPLED_PIXELS; i += 2) {
        const int x = next_random(&state, diagnosis->actual->width);
        const int y = next_random(&state, diagnosis->actual->height);
        diagnosis->samples[i] =
            rc_is_ignored(diagnosis, x, y) ? diagnosis->samples[i - 1] : sample_at(diagnosis, x, y);
    }
}

rc_cause rc_diagnose(const rc_pair *pair, int tolerance, const rc_frame_result *result)
{
    const bool in_16_bits = result->in_16_bits;
    rc_diagnosis diagnosis = {.expected = pair->expected,
                              .actual = pair->actual,
                              .ignored = pair->ignored,
                              .unknown = rc_pair_actual_unknown(pair),
                              .is_window = pair->is_window,
                              .first = &result->first,
                              .neighbours = &pair->neighbours,
                              .declared_bits = pair->channel_bits,
                              .pixels = result->pixels,
                              .box = result->box,
                              .depth = in_16_bits ? 16 : 8,
                              .tolerance = tolerance,
                              .exact_tolerance = in_16_bits ? tolerance * 257 : tolerance,
                              .exact_largest = in_16_bits ? result->largest16 : result->largest,
                              .allowed = result->pixels / RC_NEARLY_ALL};
    if (result->failing_unknown) {
        rc_diagnose_border(&diagnosis);
        return diagnosis.best;
    }
    place_samples(&diagnosis);
    for (size_t i = 0; i < RC_COUNT(HYPOTHESES); i++)
        if (result->pixels >= HYPOTHESES[i].least_pixels)
            HYPOTHESES[i].test(&diagnosis);
    return diagnosis.best;
}
