/* How the colour signals of any decoder make a pixel. */
#ifndef RC_CAPTURE_COLOR_H
#define RC_CAPTURE_COLOR_H

#include "core/capture/signal/signal.h"

/* Red, green and blue are the first signals of every decoder. */
enum { RC_COLOR_SIGNALS = 3, RC_MAX_CHANNEL_BITS = 16 };

/* What becomes of a pixel with an X or Z bit. In the order of rc_unknown_rule_names. */
typedef enum rc_unknown_rule { RC_UNKNOWN_FAIL, RC_UNKNOWN_IGNORE, RC_UNKNOWN_ZERO } rc_unknown_rule;
extern const char *const rc_unknown_rule_names[];

/* 16 bits for each channel, red lowest. In a frame of depth 8, a channel is below 256. */
typedef struct rc_pixel {
    uint16_t channels[3];
    bool unknown;
} rc_pixel;

typedef struct rc_color_decoder {
    int depth;
    bool unknown_is_zero;
    int dropped_bits[3]; /* the low ones that do not fit the depth */
    uint16_t *levels[3]; /* for each value of the bits that do */
} rc_color_decoder;

/* The keys, for a decoder's type to share. */
extern const rc_field rc_color_fields[];

/* Reads those keys of a decoder's object in a bench. */
rc_status rc_color_read_keys(const rc_json *file, const cJSON *object, rc_signal signals[RC_COLOR_SIGNALS],
                             int *depth, rc_error *err);
/* `widths` are those of the signals. Warns if bits will be dropped. */
rc_status rc_color_decoder_init(rc_arena *arena, const int *widths, int depth, rc_unknown_rule rule,
                                const rc_warnings *warnings, rc_color_decoder *out, rc_error *err);

/* The bits of one sample that fit the depth: 16 for each channel, red lowest. */
typedef struct rc_color_bits {
    uint64_t value, unknown;
} rc_color_bits;

static inline rc_color_bits rc_color_bits_at(const rc_color_decoder *decoder, const rc_samples *samples,
                                             size_t i)
{
    rc_color_bits bits = {0};
    for (int channel = 0; channel < 3; channel++) {
        const rc_logic word = samples->values[channel][i];
        bits.value |= (uint64_t)(word.value >> decoder->dropped_bits[channel]) << 16 * channel;
        bits.unknown |= word.unknown >> decoder->dropped_bits[channel];
    }
    return bits;
}

/* An unknown pixel is magenta. */
static inline rc_pixel rc_color_decode(const rc_color_decoder *decoder, rc_color_bits bits)
{
    const uint16_t full = decoder->depth == 16 ? UINT16_MAX : UINT8_MAX;
    if (bits.unknown && !decoder->unknown_is_zero)
        return (rc_pixel){{full, 0, full}, true};
    return (rc_pixel){.channels = {decoder->levels[0][bits.value & 0xffff],
                                   decoder->levels[1][bits.value >> 16 & 0xffff],
                                   decoder->levels[2][bits.value >> 32 & 0xffff]}};
}

#endif
