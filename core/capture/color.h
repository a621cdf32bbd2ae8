/* How the colour signals of any decoder make a pixel: red, green and blue; gray; or an index into a palette.
 */
#ifndef RC_CAPTURE_COLOR_H
#define RC_CAPTURE_COLOR_H

#include "core/capture/palette.h"
#include "core/capture/signal/signal.h"

/* Red, green and blue are the first signals of every decoder. Gray or an index takes the place of red, and
 * the other two are then left out. */
enum { RC_COLOR_SIGNALS = 3 };

/* What becomes of a pixel with an X or Z bit. In the order of rc_unknown_rule_names. */
typedef enum rc_unknown_rule { RC_UNKNOWN_FAIL, RC_UNKNOWN_IGNORE, RC_UNKNOWN_ZERO } rc_unknown_rule;
extern const char *const rc_unknown_rule_names[];

typedef enum rc_color_form { RC_COLOR_RGB, RC_COLOR_GRAY, RC_COLOR_INDEXED } rc_color_form;

/* What a bench says of colours, beside their signals. */
typedef struct rc_color_format {
    rc_color_form form;
    int depth;
    rc_capture_palette palette;
} rc_color_format;

/* 16 bits for each channel, red lowest. In a frame of depth 8, a channel is below 256. */
typedef struct rc_pixel {
    uint16_t channels[3];
    bool unknown;
} rc_pixel;

typedef struct rc_color_decoder {
    int depth;
    bool unknown_is_zero;
    int channel_bits[3]; /* of red, green and blue, before they are widened */
    int dropped_bits[3]; /* the low ones of each signal that do not fit the depth */
    int shifts[3];       /* where rc_color_bits has the bits that decide each channel */
    uint16_t *levels[3]; /* for each value of those */
    bool *in_palette;    /* for each index; NULL without a palette */
} rc_color_decoder;

/* The keys, for a decoder's type to share. */
extern const rc_field rc_color_fields[];

/* Reads those keys of a decoder's object in a bench. A palette's file goes on `files`. */
rc_status rc_color_read_keys(rc_arena *arena, const rc_json *file, const cJSON *object, rc_input_files *files,
                             rc_signal signals[RC_COLOR_SIGNALS], rc_color_format *out, rc_error *err);
/* For an object whose colours come from elsewhere, which `instead` names. Refuses every key but `depth`. */
rc_status rc_color_read_depth_only(const rc_json *file, const cJSON *object, const char *instead,
                                   rc_color_format *out, rc_error *err);
/* `widths` are those of the signals. Warns if bits will be dropped. */
rc_status rc_color_decoder_init(rc_arena *arena, const int *widths, const rc_color_format *format,
                                rc_unknown_rule rule, const rc_warnings *warnings, rc_color_decoder *out,
                                rc_error *err);
/* Bit replication: the value's bits are repeated until they fill the depth. A wider one keeps its top bits.
 */
uint16_t rc_color_widen(uint32_t value, int bits, int depth);

/* Whether each of three signals is looked up whole, to give a byte. */
static inline bool rc_color_is_plain(const rc_color_decoder *decoder)
{
    return decoder->depth == 8 && decoder->shifts[1] != 0 &&
           !(decoder->dropped_bits[0] | decoder->dropped_bits[1] | decoder->dropped_bits[2]);
}

/* The bits of one sample that fit the depth: 16 for each signal, red lowest. */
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

static inline bool rc_color_is_unknown(const rc_color_decoder *decoder, rc_color_bits bits)
{
    return bits.unknown && !decoder->unknown_is_zero;
}

/* It is magenta. */
static inline rc_pixel rc_unknown_pixel(int depth)
{
    const uint16_t full = depth == 16 ? UINT16_MAX : UINT8_MAX;
    return (rc_pixel){{full, 0, full}, true};
}

/* An index that the palette lacks is magenta too, and rc_decoder_pixel() reports it. */
static inline rc_pixel rc_color_decode(const rc_color_decoder *decoder, rc_color_bits bits)
{
    if (rc_color_is_unknown(decoder, bits))
        return rc_unknown_pixel(decoder->depth);
    return (rc_pixel){.channels = {decoder->levels[0][bits.value & 0xffff],
                                   decoder->levels[1][bits.value >> decoder->shifts[1] & 0xffff],
                                   decoder->levels[2][bits.value >> decoder->shifts[2] & 0xffff]}};
}

#endif
