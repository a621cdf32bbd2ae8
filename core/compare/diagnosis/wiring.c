/* The hypothesis that each pixel is in its place, but that its colour is miswired: channels are swapped, bits
 * are reversed, or a bit is stuck. */
#include "core/compare/diagnosis/channels.h"

/* Fewer values than this fit a depth of 5 bits or more by chance. */
enum { TELLING_LEVELS = 8 };

/* What the cause makes of a channel's value. Pictures hold only the top `depth` bits of a wider one. */
static uint32_t miswire(const rc_cause *cause, int depth, int channel, uint32_t level)
{
    if (!cause->channels[channel])
        return level;
    const int bits = RC_MIN(cause->bits[channel], depth), bit = cause->bit - (cause->bits[channel] - bits);
    const uint32_t value = level >> (depth - bits);
    uint32_t changed = 0;
    if (cause->kind == RC_CAUSE_BIT_ORDER)
        for (int i = 0; i < bits; i++)
            changed = changed << 1 | (value >> i & 1);
    else if (bit < 0 || bit >= bits)
        return level;
    else
        changed = (value & ~(1U << bit)) | (uint32_t)cause->value << bit;
    return rc_repeat_bits(changed, bits, depth);
}

static bool mispredicts(const rc_diagnosis *diagnosis, const rc_cause *cause, rc_rgba16 expected,
                        rc_rgba16 actual)
{
    rc_rgba16 predicted = expected;
    for (int channel = 0; channel < 3; channel++)
        predicted.channels[channel] =
            (uint16_t)miswire(cause, diagnosis->depth, channel, expected.channels[cause->order[channel]]);
    return rc_rgba16_distance(predicted, actual) > diagnosis->exact_tolerance;
}

static bool survives_samples(const rc_diagnosis *diagnosis, const rc_cause *cause)
{
    for (int i = 0, misses = 0; i < RC_SAMPLED_PIXELS; i++) {
        misses += mispredicts(diagnosis, cause, diagnosis->samples[i].exact_expected,
                              diagnosis->samples[i].exact_actual);
        if (rc_samples_refute(misses, i))
            return false;
    }
    return true;
}

static int count_wrong_in_16_bits(const rc_diagnosis *diagnosis, const rc_cause *cause)
{
    const rc_image *expected = diagnosis->expected, *actual = diagnosis->actual;
    int wrong = 0;
    for (int y = 0; y < actual->height && wrong <= diagnosis->allowed; y++)
        for (int x = 0; x < actual->width; x++)
            wrong +=
                mispredicts(diagnosis, cause, rc_rgba16_at(expected, x, y), rc_rgba16_at(actual, x, y)) &&
                !rc_is_ignored(diagnosis, x, y);
    return wrong;
}

/* The same by look-up tables, which is quicker. */
static int count_wrong_in_8_bits(const rc_diagnosis *diagnosis, const rc_cause *cause)
{
    rc_rgba gives[3][256]; /* what each level of an expected channel adds to the actual colour */
    for (int channel = 0; channel < 3; channel++)
        for (uint32_t level = 0; level < 256; level++)
            gives[cause->order[channel]][level] = miswire(cause, 8, channel, level) << 8 * channel;
    const rc_image expected = *diagnosis->expected, actual = *diagnosis->actual;
    const int tolerance = diagnosis->tolerance;
    int wrong = 0;
    for (int y = 0; y < actual.height && wrong <= diagnosis->allowed; y++)
        for (int x = 0; x < actual.width; x++) {
            const rc_rgba from = rc_rgba_at(&expected, x, y);
            const rc_rgba color = (from & 0xff000000) | gives[0][rc_color_channel(from, 0)] |
                                  gives[1][rc_color_channel(from, 1)] | gives[2][rc_color_channel(from, 2)];
            wrong += rc_rgba_differ(color, rc_rgba_at(&actual, x, y), tolerance) &&
                     !rc_is_ignored(diagnosis, x, y);
        }
    return wrong;
}

static void try_wiring(rc_diagnosis *diagnosis, const rc_cause *cause)
{
    if (diagnosis->allowed >= 0 && survives_samples(diagnosis, cause))
        rc_diagnosis_propose(
            diagnosis, cause,
            (diagnosis->depth == 16 ? count_wrong_in_16_bits : count_wrong_in_8_bits)(diagnosis, cause));
}

static void try_pins(rc_diagnosis *diagnosis, const int *bits, int outliers)
{
    rc_cause cause = {RC_CAUSE_STUCK_BIT, .order = {0, 1, 2}, .bits = {bits[0], bits[1], bits[2]}};
    const int count = rc_find_differing_channels(diagnosis, outliers, &cause);
    int widest = 0;
    for (int channel = 0; channel < 3; channel++)
        widest = RC_MAX(widest, cause.channels[channel] ? bits[channel] : 0);
    /* Several channels of one bit that never move are a blank screen, whatever made it so. */
    if (widest == 1 && count > 1)
        return;
    for (cause.bit = 0; cause.bit < widest; cause.bit++)
        for (cause.value = 0; cause.value < 2; cause.value++)
            try_wiring(diagnosis, &cause);
    cause.kind = RC_CAUSE_BIT_ORDER;
    if (widest > 1)
        try_wiring(diagnosis, &cause);
}

static void try_depths(rc_diagnosis *diagnosis, const int *bits)
{
    /* A channel that seldom differs may have the same fault as the others, or some other. */
    try_pins(diagnosis, bits, RC_OUTLIERS);
    try_pins(diagnosis, bits, 0);
    /* One bus of all three channels, back to front. */
    try_wiring(diagnosis, &(rc_cause){RC_CAUSE_BIT_ORDER, .order = {2, 1, 0}, .channels = {true, true, true},
                                      .bits = {bits[0], bits[1], bits[2]}});
}

/* A lone object that is not drawn fits a stuck bit too, if its colour has a single bit set. */
static bool is_lost_object(const rc_diagnosis *diagnosis)
{
    for (int i = 1; i < RC_SAMPLED_PIXELS; i++)
        if (diagnosis->samples[i].actual != diagnosis->samples[0].actual)
            return false;
    return rc_is_local(diagnosis, diagnosis->pixels);
}

void rc_diagnose_wiring(rc_diagnosis *diagnosis)
{
    static const int ORDERS[][3] = {{2, 1, 0}, {1, 0, 2}, {0, 2, 1}, {1, 2, 0}, {2, 0, 1}};
    if (is_lost_object(diagnosis))
        return;
    for (size_t i = 0; i < RC_COUNT(ORDERS); i++)
        try_wiring(diagnosis,
                   &(rc_cause){RC_CAUSE_CHANNEL_SWAP, .order = {ORDERS[i][0], ORDERS[i][1], ORDERS[i][2]}});
    /* A design may also work with fewer bits than its pins have. */
    if (diagnosis->declared_bits[0])
        try_depths(diagnosis, diagnosis->declared_bits);
    int measured[3], likely[3];
    for (int channel = 0; channel < 3; channel++) {
        const rc_channel_depth found = rc_measure_depth(diagnosis, channel, RC_BOTH_SIDES);
        measured[channel] = found.bits;
        likely[channel] = found.bits > 4 && found.levels < TELLING_LEVELS ? diagnosis->depth : found.bits;
    }
    try_depths(diagnosis, likely);
    try_depths(diagnosis, measured);
    try_depths(diagnosis, (int[]){diagnosis->depth, diagnosis->depth, diagnosis->depth});
}
