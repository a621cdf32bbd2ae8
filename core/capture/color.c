#include "core/capture/color.h"

#include "core/base/numbers.h"

const char *const rc_unknown_rule_names[] = {"fail", "ignore", "zero", NULL};

/* The channels come first, in order. */
const rc_field rc_color_fields[] = {
    {"red", RC_SIGNAL_TYPE, NULL, "1 to 16 bits, which are repeated, or cut, to `depth`."},
    {"green", RC_SIGNAL_TYPE, NULL, "As `red`."},
    {"blue", RC_SIGNAL_TYPE, NULL, "As `red`."},
    {"depth", RC_INTEGER(8, 16), "8", "The bits of a channel in the frames: 8 or 16."},
    {0},
};

rc_status rc_color_read_keys(const rc_json *file, const cJSON *object, rc_signal signals[RC_COLOR_SIGNALS],
                             int *depth, rc_error *err)
{
    for (int channel = 0; channel < RC_COLOR_SIGNALS; channel++) {
        const char *key = rc_color_fields[channel].key;
        RC_TRY(rc_signal_read(file, object, key, RC_MAX_CHANNEL_BITS, &signals[channel], err));
        if (!signals[channel].expression)
            return rc_bad_json(err, file, object, "\"%s\" is missing", key);
        signals[channel].is_color = true;
    }
    *depth = rc_json_int(object, "depth");
    if (*depth != 8 && *depth != 16)
        return rc_bad_json(err, file, rc_json_get(object, "depth"),
                           "expected 8 or 16; 16 holds channels of %d bits", *depth);
    return RC_OK;
}

/* Bit replication: the value's bits are repeated until they fill the depth. */
static uint16_t widen(uint32_t value, int bits, int depth)
{
    for (; bits < depth; bits *= 2)
        value |= value << bits;
    return (uint16_t)(value >> (bits - depth));
}

rc_status rc_color_decoder_init(rc_arena *arena, const int *widths, int depth, rc_unknown_rule rule,
                                const rc_warnings *warnings, rc_color_decoder *out, rc_error *err)
{
    *out = (rc_color_decoder){.depth = depth, .unknown_is_zero = rule == RC_UNKNOWN_ZERO};
    int widest = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int bits = RC_MIN(widths[channel], depth);
        out->dropped_bits[channel] = widths[channel] - bits;
        RC_NEW(arena, out->levels[channel], 1 << bits, err);
        for (uint32_t value = 0; value < 1u << bits; value++)
            out->levels[channel][value] = widen(value, bits, depth);
        widest = widths[channel] > widths[widest] ? channel : widest;
    }
    if (widths[widest] > depth)
        rc_warn(
            warnings,
            "%s has %d bits, of which only the top 8 are in the frames; \"depth\": 16 beside the channels "
            "keeps all, and a slice of 8 bits says that the rest do not matter",
            rc_color_fields[widest].key, widths[widest]);
    return RC_OK;
}
