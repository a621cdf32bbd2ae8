/* Guesses that each pixel is in its place, but that its colour went wrong on the way to the pins. */
#include "core/compare/inquiry.h"

enum {
    STRAYS = RC_PROBES / 2 / RC_NEARLY_ALL, /* probes that may belong to some other, small fault */
    ROUNDING_NEARLY_ALL = 100,              /* stricter, as a smooth picture makes any fault look slight */
    TELLING_LEVELS = 8,                     /* fewer levels than this fit 5 to 7 bits by chance */
    LOCAL = 32                              /* a box of less than this part of the picture is a blemish */
};

enum { EXPECTED = 1, ACTUAL = 2, BOTH = EXPECTED | ACTUAL };

typedef struct depth {
    int bits, levels;
} depth;

/* The fewest bits that, repeated, give the channel's values in those pictures, and how many values occur. */
static depth measure_depth(const rc_inquiry *inquiry, int channel, int sides)
{
    int counts[256] = {0};
    for (const rc_probe *probe = inquiry->probes; probe < inquiry->probes + RC_PROBES; probe++) {
        counts[rc_color_channel(probe->expected, channel)] += (sides & EXPECTED) != 0;
        counts[rc_color_channel(probe->actual, channel)] += (sides & ACTUAL) != 0;
    }
    for (int bits = 1;; bits++) {
        int fitting = 0, levels = 0;
        for (uint32_t value = 0; value < 1U << bits; value++) {
            const int count = counts[rc_channel_to_8_bits(value, bits)];
            fitting += count;
            levels += count > 0;
        }
        if (fitting >= (sides == BOTH ? 2 : 1) * RC_PROBES - STRAYS)
            return (depth){bits, levels};
    }
}

/* Marks the channels that differ at more than `strays` probes, and counts them. */
static int mark_channels(const rc_inquiry *inquiry, int strays, rc_cause *cause)
{
    int count = 0;
    for (int channel = 0; channel < 3; channel++) {
        int differing = 0;
        for (int i = 0; i < RC_PROBES; i += 2)
            differing += rc_channel_distance(inquiry->probes[i].expected, inquiry->probes[i].actual,
                                             channel) > inquiry->tolerance;
        cause->channels[channel] = differing > strays;
        count += cause->channels[channel];
    }
    return count;
}

/* What the cause makes of a channel's value. Pictures hold only the top 8 bits of a wider one. */
static uint32_t miswire(const rc_cause *cause, int channel, uint32_t level)
{
    if (!cause->channels[channel])
        return level;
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

static bool survives_probes(const rc_inquiry *inquiry, const rc_cause *cause)
{
    for (int i = 0, misses = 0; i < RC_PROBES; i++) {
        const rc_probe *probe = &inquiry->probes[i];
        rc_rgba color = probe->expected & 0xff000000;
        for (int channel = 0; channel < 3; channel++)
            color |= miswire(cause, channel, rc_color_channel(probe->expected, cause->order[channel]))
                     << 8 * channel;
        misses += rc_rgba_differ(color, probe->actual, inquiry->tolerance);
        if (rc_probes_refute(misses, i))
            return false;
    }
    return true;
}

static void try_wiring(rc_inquiry *inquiry, const rc_cause *cause)
{
    if (inquiry->allowed < 0 || !survives_probes(inquiry, cause))
        return;
    rc_rgba gives[3][256]; /* what each level of an expected channel adds to the actual colour */
    for (int channel = 0; channel < 3; channel++)
        for (uint32_t level = 0; level < 256; level++)
            gives[cause->order[channel]][level] = miswire(cause, channel, level) << 8 * channel;
    const rc_image expected = *inquiry->expected, actual = *inquiry->actual;
    const int tolerance = inquiry->tolerance;
    int wrong = 0;
    for (int y = 0; y < actual.height && wrong <= inquiry->allowed; y++)
        for (int x = 0; x < actual.width; x++) {
            const rc_rgba from = rc_rgba_at(&expected, x, y);
            const rc_rgba color = (from & 0xff000000) | gives[0][rc_color_channel(from, 0)] |
                                  gives[1][rc_color_channel(from, 1)] | gives[2][rc_color_channel(from, 2)];
            wrong += rc_rgba_differ(color, rc_rgba_at(&actual, x, y), tolerance);
        }
    rc_inquiry_offer(inquiry, cause, wrong);
}

static void try_pins(rc_inquiry *inquiry, const int *bits, int strays)
{
    rc_cause cause = {RC_CAUSE_STUCK_BIT, .order = {0, 1, 2}, .bits = {bits[0], bits[1], bits[2]}};
    const int count = mark_channels(inquiry, strays, &cause);
    int widest = 0;
    for (int channel = 0; channel < 3; channel++)
        widest = RC_MAX(widest, cause.channels[channel] ? bits[channel] : 0);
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

static void try_depths(rc_inquiry *inquiry, const int *bits)
{
    /* A channel that seldom differs may have the same fault as the others, or some other. */
    try_pins(inquiry, bits, STRAYS);
    try_pins(inquiry, bits, 0);
    /* One bus of all three channels, back to front. */
    try_wiring(inquiry, &(rc_cause){RC_CAUSE_BIT_ORDER, .order = {2, 1, 0}, .channels = {true, true, true},
                                    .bits = {bits[0], bits[1], bits[2]}});
}

/* A lone object that is not drawn fits a stuck bit too, if its colour has a single bit set. */
static bool is_lost_object(const rc_inquiry *inquiry)
{
    for (int i = 1; i < RC_PROBES; i++)
        if (inquiry->probes[i].actual != inquiry->probes[0].actual)
            return false;
    return inquiry->pixels < inquiry->actual->width * inquiry->actual->height / LOCAL;
}

void rc_inquire_wiring(rc_inquiry *inquiry, const int *declared_bits)
{
    static const int ORDERS[][3] = {{2, 1, 0}, {1, 0, 2}, {0, 2, 1}, {1, 2, 0}, {2, 0, 1}};
    if (is_lost_object(inquiry))
        return;
    for (size_t i = 0; i < RC_COUNT(ORDERS); i++)
        try_wiring(inquiry,
                   &(rc_cause){RC_CAUSE_CHANNEL_SWAP, .order = {ORDERS[i][0], ORDERS[i][1], ORDERS[i][2]}});
    /* A design may also work with fewer bits than its pins have. */
    if (declared_bits[0])
        try_depths(inquiry, declared_bits);
    int measured[3], likely[3];
    for (int channel = 0; channel < 3; channel++) {
        const depth found = measure_depth(inquiry, channel, BOTH);
        measured[channel] = found.bits;
        likely[channel] = found.bits > 4 && found.levels < TELLING_LEVELS ? 8 : found.bits;
    }
    try_depths(inquiry, likely);
    try_depths(inquiry, measured);
    try_depths(inquiry, (int[]){8, 8, 8});
}

/* A picture may have been cut to fewer bits than the other has. One level alone shows no depth. */
static int coarser_depth(const rc_inquiry *inquiry, int channel)
{
    int bits = measure_depth(inquiry, channel, BOTH).bits;
    for (int side = EXPECTED; side <= ACTUAL; side++) {
        const depth found = measure_depth(inquiry, channel, side);
        if (found.bits > 1 && found.levels > 2)
            bits = RC_MIN(bits, found.bits);
    }
    return bits;
}

/* A step of a few bits is large, and a wrong object may well be one step off. Rounding touches all that is
 * drawn: its box is most of the picture, or is an irregular shape with only background round it. */
static bool is_widespread(const rc_inquiry *inquiry, const rc_pixel_box *box)
{
    const int area = (box->right - box->left + 1) * (box->bottom - box->top + 1);
    const int whole = inquiry->actual->width * inquiry->actual->height;
    if (inquiry->pixels < RC_LEAST_EVIDENCE || area < whole / LOCAL)
        return false;
    if (area > whole / 2)
        return true;
    const rc_rgba background = rc_rgba_at(inquiry->expected, 0, 0);
    int outside = 0, inside = 0;
    for (const rc_probe *probe = inquiry->probes + 1; probe < inquiry->probes + RC_PROBES; probe += 2) {
        const bool within = probe->x >= box->left && probe->x <= box->right && probe->y >= box->top &&
                            probe->y <= box->bottom;
        *(within ? &inside : &outside) += probe->expected != background;
    }
    return inquiry->pixels < area && outside < inside / 4;
}

static inline bool beyond(const int *steps, rc_rgba expected, rc_rgba actual)
{
    bool far = false;
    for (int channel = 0; expected != actual && channel < 4; channel++)
        far |= rc_channel_distance(expected, actual, channel) > steps[channel];
    return far;
}

/* Gives up once they are more than `limit`. */
static int count_beyond(const rc_inquiry *inquiry, const int *steps, int limit)
{
    for (int i = 0, misses = 0; i < RC_PROBES; i += 2) {
        misses += beyond(steps, inquiry->probes[i].expected, inquiry->probes[i].actual);
        if (misses > STRAYS)
            return limit + 1;
    }
    const rc_image expected = *inquiry->expected, actual = *inquiry->actual;
    int wrong = 0;
    for (int y = 0; y < actual.height && wrong <= limit; y++)
        for (int x = 0; x < actual.width; x++)
            wrong += beyond(steps, rc_rgba_at(&expected, x, y), rc_rgba_at(&actual, x, y));
    return wrong;
}

void rc_inquire_rounding(rc_inquiry *inquiry, const int *declared_bits, const rc_frame_result *result)
{
    const int allowed = RC_MIN(inquiry->allowed, inquiry->pixels / ROUNDING_NEARLY_ALL);
    rc_cause cause = {.kind = RC_CAUSE_ROUNDING, .bits = {8, 8, 8}};
    if (allowed < 0 || !mark_channels(inquiry, 0, &cause))
        return;
    if (result->largest == 1) {
        rc_inquiry_offer(inquiry, &cause, 0);
        return;
    }
    if (!is_widespread(inquiry, &result->box))
        return;
    int steps[4] = {[3] = inquiry->tolerance};
    for (int channel = 0; channel < 3; channel++) {
        const bool narrow = declared_bits[channel] && declared_bits[channel] < 8;
        const int bits = narrow ? declared_bits[channel] : coarser_depth(inquiry, channel);
        cause.bits[channel] = bits;
        /* With one bit, any fault at all is one step. */
        steps[channel] = RC_MAX(inquiry->tolerance, bits > 1 ? (int)rc_ceil_div(255, (1 << bits) - 1) : 0);
    }
    const int wrong = count_beyond(inquiry, steps, allowed);
    if (wrong <= allowed)
        rc_inquiry_offer(inquiry, &cause, wrong);
}
