#include "core/capture/video/tmds.h"

#include "core/base/numbers.h"

#include <inttypes.h>

enum {
    ALIGNING_RUN = 4, /* of control symbols, which no other symbols imitate at any offset */
    SETTLED_EDGES = 2,
    PREAMBLE_LENGTH = 8,
    GUARD_LENGTH = 2,
    PACKET_LENGTH = 32,
    VIDEO_PREAMBLE = 0x1,
    ISLAND_PREAMBLE = 0x5,
    ISLAND_GUARD = 0x133,    /* on channels 1 and 2 */
    ISLAND_GUARD_TERC4 = 0xc /* on channel 0, with the syncs */
};

static const uint32_t VIDEO_GUARD[RC_TMDS_CHANNELS] = {0x2cc, 0x133, 0x2cc};

rc_status rc_tmds_create(rc_arena *arena, rc_decoder *decoder, rc_unknown_controls *unknowns,
                         const int *widths, rc_tmds **out, rc_error *err)
{
    if (widths[1] != widths[0] || widths[2] != widths[0] || RC_TMDS_BITS % widths[0] != 0)
        return rc_bad_input(
            err,
            "video.tmds: the channels have %d, %d and %d bits; all need 10, or 1 with the bit "
            "clock, or 2 or 5 with a clock between",
            widths[0], widths[1], widths[2]);
    rc_tmds *t;
    RC_NEW(arena, t, 1, err);
    *t = (rc_tmds){decoder,
                   unknowns,
                   .bits_per_clock = widths[0],
                   .symbol_end = -1,
                   .short_preamble = -1,
                   .broken_packet = -1};
    rc_tmds_tabulate(t->meanings);
    *out = t;
    return RC_OK;
}

/* Reset may end in any period, and leave anything in an encoder's pipeline. No frame starts this early. */
static bool is_starting_up(const rc_tmds *t)
{
    return t->sync_edges < SETTLED_EDGES;
}

/* NULL if the symbol is unknown. */
static const rc_tmds_meaning *meaning_of(const rc_tmds *t, int channel)
{
    return t->symbols[channel].unknown ? NULL : &t->meanings[t->symbols[channel].value];
}

static int count_control_symbols(const rc_tmds *t)
{
    int count = 0;
    for (int channel = 0; channel < RC_TMDS_CHANNELS; channel++)
        count += meaning_of(t, channel) && meaning_of(t, channel)->control >= 0;
    return count;
}

static unsigned unknown_channels(const rc_tmds *t)
{
    unsigned unknown = 0;
    for (int channel = 0; channel < RC_TMDS_CHANNELS; channel++)
        unknown |= (unsigned)!meaning_of(t, channel) << channel;
    return unknown;
}

static void refuse_symbol(rc_tmds *t, int channel, const char *why)
{
    static const char *const COLORS[] = {"blue", "green", "red"};
    if (is_starting_up(t))
        return;
    char bits[RC_TMDS_BITS + 1] = "";
    for (int i = 0; i < RC_TMDS_BITS; i++)
        bits[i] = t->symbols[channel].value >> (RC_TMDS_BITS - 1 - i) & 1 ? '1' : '0';
    rc_decoder_note_violation(t->decoder, t->decoder->cycle, "TMDS channel %d (%s, %s) sends 10'b%s, %s",
                              channel, COLORS[channel], t->unknowns->signals[channel].expression->valuestring,
                              bits, why);
}

static void set_syncs(rc_tmds *t, int bits)
{
    t->sync_edges += is_starting_up(t) && t->syncs != ((unsigned)bits & 3);
    t->syncs = (unsigned)bits & 3;
}

static bool fits_video_guard(const rc_tmds *t, int channel)
{
    return t->symbols[channel].value == VIDEO_GUARD[channel];
}

static bool fits_island_guard(const rc_tmds *t, int channel)
{
    return channel == 0 ? meaning_of(t, 0)->terc4 >= ISLAND_GUARD_TERC4
                        : t->symbols[channel].value == ISLAND_GUARD;
}

static int count_fitting(const rc_tmds *t, bool (*fits)(const rc_tmds *, int))
{
    int count = 0;
    for (int channel = 0; channel < RC_TMDS_CHANNELS; channel++)
        count += meaning_of(t, channel) && fits(t, channel);
    return count;
}

/* DVI may send any CTL bits, so a preamble counts only with its guard band. Once the link has shown itself to
 * be HDMI, either is enough. */
static rc_tmds_period period_after_control(rc_tmds *t)
{
    const int video_guards = count_fitting(t, fits_video_guard);
    const bool video = t->preamble == VIDEO_PREAMBLE && video_guards >= (t->has_video_guards ? 0 : 2);
    const bool island = t->preamble == ISLAND_PREAMBLE &&
                        count_fitting(t, fits_island_guard) >= (t->has_video_guards ? 0 : 2);
    if (!video && !island && !t->has_video_guards)
        return RC_TMDS_VIDEO;
    if (!video && !island) {
        refuse_symbol(t, 1, "which ends a control period of HDMI with no preamble");
        return video_guards >= 2                          ? RC_TMDS_VIDEO_GUARD
               : count_fitting(t, fits_island_guard) == 3 ? RC_TMDS_LEADING_GUARD
                                                          : RC_TMDS_VIDEO;
    }
    if (t->preamble_length < PREAMBLE_LENGTH && t->short_preamble < 0 && !is_starting_up(t))
        t->short_preamble = t->decoder->cycle;
    t->has_video_guards |= video;
    t->islands += island;
    return video ? RC_TMDS_VIDEO_GUARD : RC_TMDS_LEADING_GUARD;
}

/* The channels vote, so that one bad symbol moves no pixel. Unknown symbols are usually unknown colours. */
static bool is_control(const rc_tmds *t)
{
    const int controls = count_control_symbols(t);
    const int others = RC_TMDS_CHANNELS - controls - __builtin_popcount(unknown_channels(t));
    return controls > others || (controls == others && controls > 0 && t->period == RC_TMDS_CONTROL);
}

static rc_tmds_period period_after_island(rc_tmds *t)
{
    const bool guard = t->symbols[1].value == ISLAND_GUARD && t->symbols[2].value == ISLAND_GUARD;
    if (guard && t->length % PACKET_LENGTH != 0 && t->broken_packet < 0)
        t->broken_packet = t->decoder->cycle;
    return guard ? RC_TMDS_TRAILING_GUARD : RC_TMDS_ISLAND;
}

static rc_tmds_period next_period(rc_tmds *t)
{
    const bool control = is_control(t), whole = t->length >= GUARD_LENGTH;
    switch (t->period) {
    case RC_TMDS_SEARCHING:
        return count_control_symbols(t) == RC_TMDS_CHANNELS ? RC_TMDS_CONTROL : RC_TMDS_SEARCHING;
    case RC_TMDS_CONTROL:
        return control ? RC_TMDS_CONTROL : period_after_control(t);
    case RC_TMDS_VIDEO_GUARD:
        return !whole ? RC_TMDS_VIDEO_GUARD : control ? RC_TMDS_CONTROL : RC_TMDS_VIDEO;
    case RC_TMDS_VIDEO:
        return control ? RC_TMDS_CONTROL : RC_TMDS_VIDEO;
    case RC_TMDS_LEADING_GUARD:
        return whole ? RC_TMDS_ISLAND : RC_TMDS_LEADING_GUARD;
    case RC_TMDS_ISLAND:
        if (control)
            refuse_symbol(t, 1, "which ends a data island with no guard band");
        return control ? RC_TMDS_CONTROL : period_after_island(t);
    default:
        return whole ? RC_TMDS_CONTROL : RC_TMDS_TRAILING_GUARD;
    }
}

static void take_control(rc_tmds *t)
{
    int preamble = 0;
    for (int channel = 0; channel < RC_TMDS_CHANNELS; channel++) {
        const rc_tmds_meaning *meaning = meaning_of(t, channel);
        if (meaning && meaning->control < 0)
            refuse_symbol(t, channel, "which is no control symbol, in a control period");
        else if (meaning && channel == 0)
            set_syncs(t, meaning->control);
        else if (meaning)
            preamble |= meaning->control << 2 * (channel - 1);
    }
    t->preamble_length =
        t->length > 1 && preamble == t->preamble ? RC_MIN(t->preamble_length + 1, PREAMBLE_LENGTH) : 1;
    t->preamble = preamble;
}

/* Guard bands and data islands. */
static void take_hdmi_symbols(rc_tmds *t)
{
    for (int channel = 0; channel < RC_TMDS_CHANNELS; channel++) {
        const rc_tmds_meaning *meaning = meaning_of(t, channel);
        if (!meaning)
            continue;
        if (t->period == RC_TMDS_VIDEO_GUARD) {
            if (!fits_video_guard(t, channel))
                refuse_symbol(t, channel, "which is not the guard band that video starts with");
        } else if (t->period != RC_TMDS_ISLAND && !fits_island_guard(t, channel)) {
            refuse_symbol(t, channel, "which is not the guard band of a data island");
        } else if (t->period == RC_TMDS_ISLAND && meaning->terc4 < 0) {
            refuse_symbol(t, channel, "which is no TERC4 symbol, in a data island");
        } else if (channel == 0) {
            set_syncs(t, meaning->terc4);
        }
    }
}

/* An encoder's running disparity starts from zero with each line. */
static rc_color_bits take_video(rc_tmds *t)
{
    rc_color_bits color = {0};
    for (int channel = 0; channel < RC_TMDS_CHANNELS; channel++) {
        const rc_tmds_meaning *meaning = meaning_of(t, channel);
        if (t->length == 1) {
            t->disparity[channel] = 0;
            t->disparity_is_known[channel] = true;
        }
        if (!meaning) {
            color.unknown = 1;
            t->disparity_is_known[channel] = false;
            continue;
        }
        color.value |= (uint64_t)meaning->byte << 16 * (2 - channel);
        const bool fits = rc_tmds_fits_disparity(meaning, t->disparity[channel]);
        if (!rc_tmds_is_data(meaning))
            refuse_symbol(t, channel, "which encodes no byte, among the pixels of a line");
        else if (!fits && t->disparity_is_known[channel])
            refuse_symbol(t, channel, "which is its byte's symbol for another running disparity");
        t->disparity_is_known[channel] &= fits;
        t->disparity[channel] += t->disparity_is_known[channel] ? meaning->disparity : 0;
    }
    return color;
}

static void take_symbols(rc_tmds *t, rc_color_bits *color, rc_logic *controls)
{
    const rc_tmds_period period = next_period(t);
    t->length = period == t->period ? t->length + 1 : 1;
    if (t->period == RC_TMDS_SEARCHING && period == RC_TMDS_CONTROL)
        t->syncs = (unsigned)meaning_of(t, 0)->control;
    t->period = period;
    *color = period == RC_TMDS_VIDEO ? take_video(t) : (rc_color_bits){0};
    if (period == RC_TMDS_SEARCHING) {
        *controls =
            (rc_logic){0, RC_PIN_BIT(RC_PIN_HSYNC) | RC_PIN_BIT(RC_PIN_VSYNC) | RC_PIN_BIT(RC_PIN_ENABLE)};
        return;
    }
    if (period == RC_TMDS_CONTROL)
        take_control(t);
    else if (period != RC_TMDS_VIDEO)
        take_hdmi_symbols(t);
    if (period != RC_TMDS_VIDEO && unknown_channels(t) && !is_starting_up(t))
        rc_unknown_controls_note(t->unknowns, t->decoder, unknown_channels(t));
    *controls =
        (rc_logic){t->syncs << RC_PIN_HSYNC | (unsigned)(period == RC_TMDS_VIDEO) << RC_PIN_ENABLE, 0};
}

/* A serializer may slip as it starts, so the alignment is followed until start-up is over. */
static void align(rc_tmds *t)
{
    int *run = &t->control_runs[t->phase];
    *run = count_control_symbols(t) == RC_TMDS_CHANNELS ? RC_MIN(*run + 1, ALIGNING_RUN) : 0;
    if (*run < ALIGNING_RUN || t->symbol_end == t->phase)
        return;
    t->symbol_end = t->phase;
    t->period = RC_TMDS_SEARCHING;
    t->sync_edges = 0;
}

/* Takes bit `bit` of each channel. True if it is a symbol's last. */
static bool shift_in(rc_tmds *t, const rc_samples *samples, size_t i, int bit)
{
    for (int channel = 0; channel < RC_TMDS_CHANNELS; channel++) {
        const rc_logic word = samples->values[channel][i], before = t->symbols[channel];
        t->symbols[channel] =
            (rc_logic){before.value >> 1 | (word.value >> bit & 1) << (RC_TMDS_BITS - 1),
                       before.unknown >> 1 | (word.unknown >> bit & 1) << (RC_TMDS_BITS - 1)};
    }
    t->phase = t->phase + 1 == RC_TMDS_BITS ? 0 : t->phase + 1;
    if (is_starting_up(t))
        align(t);
    return t->phase == t->symbol_end;
}

bool rc_tmds_take(rc_tmds *t, const rc_samples *samples, size_t i, rc_color_bits *color, rc_logic *controls)
{
    if (t->bits_per_clock == RC_TMDS_BITS) {
        for (int channel = 0; channel < RC_TMDS_CHANNELS; channel++)
            t->symbols[channel] = samples->values[channel][i];
        take_symbols(t, color, controls);
        return true;
    }
    bool ended = false;
    for (int bit = 0; bit < t->bits_per_clock; bit++)
        if (shift_in(t, samples, i, bit)) {
            take_symbols(t, color, controls);
            ended = true;
        }
    return ended;
}

void rc_tmds_conclude(const rc_tmds *t, const rc_warnings *warnings, rc_decoder_report *out)
{
    if (t->short_preamble >= 0)
        rc_warn(warnings, "an HDMI preamble has fewer than %d symbols, before clock %" PRId64,
                PREAMBLE_LENGTH, t->short_preamble);
    if (t->broken_packet >= 0)
        rc_warn(warnings, "an HDMI data island ends within a packet of %d symbols, at clock %" PRId64,
                PACKET_LENGTH, t->broken_packet);
    const bool hdmi = t->has_video_guards || t->islands;
    rc_text_append(&out->summary, hdmi ? "; HDMI, with %" PRId64 " data islands" : "; DVI", t->islands);
    cJSON *details = cJSON_AddObjectToObject(out->details, "tmds");
    cJSON_AddBoolToObject(details, "hdmi", hdmi);
    cJSON_AddNumberToObject(details, "data_islands", (double)t->islands);
}
