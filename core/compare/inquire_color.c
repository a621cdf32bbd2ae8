/* Guesses that each pixel is in its place, but that its colour went wrong on the way to the pins. */
#include "core/compare/inquiry.h"

enum {
    STRAYS = RC_PROBES / 2 / RC_NEARLY_ALL, /* probes that may belong to some other, small fault */
    ROUNDING_NEARLY_ALL = 100               /* stricter, as a smooth picture makes any fault look slight */
};

/* Actual channel c is levels[c] of the expected channel order[c]. */
typedef struct wiring {
    int order[3];
    uint8_t levels[3][256];
} wiring;

static bool fits(rc_rgba color, int channel, int bits)
{
    const uint32_t value = rc_color_channel(color, channel);
    return rc_channel_to_8_bits(value >> (8 - bits), bits) == value;
}

/* The fewest bits that, repeated, give the channel's values in both pictures. */
static int measure_depth(const rc_inquiry *inquiry, int channel)
{
    for (int bits = 1;; bits++) {
        int misfits = 0;
        for (const rc_probe *probe = inquiry->probes; probe < inquiry->probes + RC_PROBES; probe++)
            misfits += !fits(probe->expected, channel, bits) || !fits(probe->actual, channel, bits);
        if (misfits <= STRAYS)
            return bits;
    }
}

/* A cause with the depths filled in, and with the channels that differ at more than `strays` probes. */
static rc_cause survey(const rc_inquiry *inquiry, rc_cause_kind kind, const int *declared_bits, int strays)
{
    rc_cause cause = {.kind = kind};
    for (int channel = 0; channel < 3; channel++) {
        int differing = 0;
        for (int i = 0; i < RC_PROBES; i += 2)
            differing += rc_channel_distance(inquiry->probes[i].expected, inquiry->probes[i].actual,
                                             channel) > inquiry->tolerance;
        cause.channels[channel] = differing > strays;
        cause.bits[channel] =
            declared_bits[channel] ? declared_bits[channel] : measure_depth(inquiry, channel);
    }
    return cause;
}

/* What the cause makes of a channel's value. Pictures hold only the top 8 bits of a wider one. */
static uint32_t miswire(const rc_cause *cause, int channel, uint32_t level)
{
    const int bits = RC_MIN(cause->bits[channel], 8), bit = cause->bit - (cause->bits[channel] - bits);
    const uint32_t value = level >> (8 - bits);
    uint32_t changed = 0;
    if (cause->kind == RC_CAUSE_BIT_ORDER)
        for (int i = 0; i < bits; i++)
            changed = changed << 1 | (value >> i & 1);
    else if (bit < 0 || bit >= bits)
        return level;
    else
        changed = (value & ~(1U << bit)) | (uint32_t)cause->value << bit;
    return rc_channel_to_8_bits(changed, bits);
}

static inline rc_rgba rewire(const wiring *wires, rc_rgba color)
{
    rc_rgba result = color & 0xff000000;
    for (int channel = 0; channel < 3; channel++)
        result |= (rc_rgba)wires->levels[channel][rc_color_channel(color, wires->order[channel])]
                  << 8 * channel;
    return result;
}

static void try_wiring(rc_inquiry *inquiry, const rc_cause *cause)
{
    if (inquiry->allowed < 0)
        return;
    wiring wires;
    for (int channel = 0; channel < 3; channel++) {
        wires.order[channel] = cause->kind == RC_CAUSE_CHANNEL_SWAP ? cause->order[channel] : channel;
        for (uint32_t level = 0; level < 256; level++)
            wires.levels[channel][level] =
                (uint8_t)(cause->channels[channel] ? miswire(cause, channel, level) : level);
    }
    const int tolerance = inquiry->tolerance;
    for (int i = 0, misses = 0; i < RC_PROBES; i++) {
        misses +=
            rc_rgba_differ(rewire(&wires, inquiry->probes[i].expected), inquiry->probes[i].actual, tolerance);
        if (rc_probes_refute(misses, i))
            return;
    }
    const rc_image expected = *inquiry->expected, actual = *inquiry->actual;
    int wrong = 0;
    for (int y = 0; y < actual.height && wrong <= inquiry->allowed; y++)
        for (int x = 0; x < actual.width; x++)
            wrong += rc_rgba_differ(rewire(&wires, rc_rgba_at(&expected, x, y)), rc_rgba_at(&actual, x, y),
                                    tolerance);
    rc_inquiry_offer(inquiry, cause, wrong);
}

static void inquire_bits(rc_inquiry *inquiry, rc_cause cause)
{
    int count = 0, widest = 0;
    for (int channel = 0; channel < 3; channel++) {
        count += cause.channels[channel];
        widest = RC_MAX(widest, cause.channels[channel] ? cause.bits[channel] : 0);
    }
    /* Several channels of one bit that never move are a blank screen, whatever made it so. */
    if (widest == 1 && count > 1)
        return;
    for (cause.bit = 0; cause.bit < widest; cause.bit++)
        for (cause.value = 0; cause.value < 2; cause.value++)
            try_wiring(inquiry, &cause);
    cause.kind = RC_CAUSE_BIT_ORDER;
    if (widest > 1)
        try_wiring(inquiry, &cause);
}

void rc_inquire_wiring(rc_inquiry *inquiry, const int *declared_bits)
{
    static const int ORDERS[][3] = {{2, 1, 0}, {1, 0, 2}, {0, 2, 1}, {1, 2, 0}, {2, 0, 1}};
    for (size_t i = 0; i < RC_COUNT(ORDERS); i++)
        try_wiring(inquiry,
                   &(rc_cause){RC_CAUSE_CHANNEL_SWAP, .order = {ORDERS[i][0], ORDERS[i][1], ORDERS[i][2]}});
    /* A channel that seldom differs may have the same fault as the others, or some other. */
    inquire_bits(inquiry, survey(inquiry, RC_CAUSE_STUCK_BIT, declared_bits, STRAYS));
    if (inquiry->allowed >= 0)
        inquire_bits(inquiry, survey(inquiry, RC_CAUSE_STUCK_BIT, declared_bits, 0));
}

static inline bool beyond(const int *steps, rc_rgba expected, rc_rgba actual)
{
    bool far = false;
    for (int channel = 0; channel < 4; channel++)
        far |= rc_channel_distance(expected, actual, channel) > steps[channel];
    return far;
}

void rc_inquire_rounding(rc_inquiry *inquiry, const int *declared_bits)
{
    const int allowed = RC_MIN(inquiry->allowed, inquiry->pixels / ROUNDING_NEARLY_ALL);
    if (allowed < 0)
        return;
    const rc_cause cause = survey(inquiry, RC_CAUSE_ROUNDING, declared_bits, 0);
    int steps[4] = {[3] = inquiry->tolerance}, wrong = 0;
    for (int channel = 0; channel < 3; channel++) {
        /* With one bit, any fault at all is one step. */
        const int bits = RC_MIN(cause.bits[channel], 8);
        steps[channel] = RC_MAX(inquiry->tolerance, bits > 1 ? (int)rc_ceil_div(255, (1 << bits) - 1) : 0);
    }
    const rc_image expected = *inquiry->expected, actual = *inquiry->actual;
    for (int y = 0; y < actual.height && wrong <= allowed; y++)
        for (int x = 0; x < actual.width; x++)
            wrong += beyond(steps, rc_rgba_at(&expected, x, y), rc_rgba_at(&actual, x, y));
    if (wrong <= allowed)
        rc_inquiry_offer(inquiry, &cause, wrong);
}
