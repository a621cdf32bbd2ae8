/* The hypothesis that the pictures have the same narrow values, but that one pads them with zeros, as
 * `value << 4` does, or with ones, while the other spreads them over the whole range. */
#include "core/compare/diagnosis/channels.h"

/* One zero at the bottom is more likely a stuck bit, or rounding. */
enum { LEAST_PADDING = 2 };

/* Scaling gives the same as repeating the bits, or one more or less. */
static bool fits(const rc_diagnosis *diagnosis, int bits, int padded, int spread)
{
    const int depth = diagnosis->depth, value = spread >> (depth - bits);
    const int ones = (1 << (depth - bits)) - 1, padding = padded - (value << (depth - bits));
    return (padding == 0 || padding == ones) &&
           abs(spread - (int)rc_repeat_bits((uint32_t)value, bits, depth)) <= 1;
}

static bool mispredicts(const rc_diagnosis *diagnosis, const rc_cause *cause, rc_rgba16 expected,
                        rc_rgba16 actual)
{
    const rc_rgba16 padded = cause->actual_is_padded ? actual : expected,
                    spread = cause->actual_is_padded ? expected : actual;
    for (int i = 0; i < 4; i++)
        if (i < 3 && cause->channels[i]
                ? !fits(diagnosis, cause->bits[i], padded.channels[i], spread.channels[i])
                : abs(padded.channels[i] - spread.channels[i]) > diagnosis->exact_tolerance)
            return true;
    return false;
}

/* The width that most samples fit, or 0 if too many fit none. */
static int find_bits(const rc_diagnosis *diagnosis, int channel, bool actual_is_padded)
{
    int best = 0, fewest = RC_OUTLIERS + 1;
    for (int bits = 1; bits <= diagnosis->depth - LEAST_PADDING; bits++) {
        int misses = 0;
        for (int i = 0; i < RC_SAMPLED_PIXELS && misses < fewest; i++) {
            const int expected = diagnosis->samples[i].exact_expected.channels[channel],
                      actual = diagnosis->samples[i].exact_actual.channels[channel];
            misses += actual_is_padded ? !fits(diagnosis, bits, actual, expected)
                                       : !fits(diagnosis, bits, expected, actual);
        }
        if (misses < fewest) {
            best = bits;
            fewest = misses;
        }
    }
    return best;
}

static int count_wrong(const rc_diagnosis *diagnosis, const rc_cause *cause)
{
    const rc_image *expected = diagnosis->expected, *actual = diagnosis->actual;
    int wrong = 0;
    for (int y = 0; y < actual->height && wrong <= diagnosis->allowed; y++)
        for (int x = 0; x < actual->width; x++)
            wrong += mispredicts(diagnosis, cause, rc_exact_color(diagnosis, expected, x, y),
                                 rc_exact_color(diagnosis, actual, x, y)) &&
                     !rc_is_ignored(diagnosis, x, y);
    return wrong;
}

/* The advice on --bits must hide nothing in a channel that is not padded. */
static void try_padding(rc_diagnosis *diagnosis, rc_cause cause)
{
    int widest = 0;
    for (int channel = 0; channel < 3; channel++) {
        if (cause.channels[channel] &&
            !(cause.bits[channel] = find_bits(diagnosis, channel, cause.actual_is_padded)))
            return;
        widest = RC_MAX(widest, cause.bits[channel]);
    }
    for (int channel = 0; channel < 3; channel++)
        if (!cause.channels[channel]) {
            const int measured = rc_measure_depth(diagnosis, channel, RC_BOTH_SIDES).bits;
            cause.bits[channel] = RC_MAX(widest, measured);
        }
    rc_diagnosis_propose(diagnosis, &cause, count_wrong(diagnosis, &cause));
}

void rc_diagnose_padding(rc_diagnosis *diagnosis)
{
    rc_cause cause = {.kind = RC_CAUSE_PADDING};
    const bool is_most_of_picture =
        2 * diagnosis->pixels > diagnosis->actual->width * diagnosis->actual->height;
    if (diagnosis->pixels < RC_LEAST_EVIDENCE && (diagnosis->pixels == 1 || !is_most_of_picture))
        return;
    if (diagnosis->allowed < 0 || !rc_find_differing_channels(diagnosis, 0, &cause))
        return;
    try_padding(diagnosis, cause);
    cause.actual_is_padded = true;
    try_padding(diagnosis, cause);
}
