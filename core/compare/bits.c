#include "core/compare/bits.h"

#include "core/base/numbers.h"

#include <string.h>

rc_status rc_compared_bits_parse(const char *text, rc_compared_bits *out, rc_error *err)
{
    const int count = strchr(text, ',') ? 3 : 1;
    for (int i = 0; i < count; i++) {
        int64_t bits;
        text += strspn(text, " ");
        if (!rc_scan_decimal(&text, 16, &bits) || !bits || *text++ != (i + 1 < count ? ',' : 0))
            return rc_bad_input(err,
                                "expected a number from 1 to 16, or one for each channel, such as 5,6,5");
        for (int channel = i; channel < 3; channel++)
            out->channels[channel] = (int)bits;
    }
    return RC_OK;
}

rc_text rc_compared_bits_text(rc_compared_bits bits)
{
    const int *each = bits.channels;
    rc_text text = {""};
    rc_text_append(&text, "%d", each[0]);
    if (each[1] != each[0] || each[2] != each[0])
        rc_text_append(&text, ",%d,%d", each[1], each[2]);
    return text;
}

static int widest(rc_compared_bits bits)
{
    return RC_MAX(bits.channels[0], RC_MAX(bits.channels[1], bits.channels[2]));
}

static uint32_t keep_top(uint32_t value, int depth, int bits, int filled)
{
    bits = RC_MIN(bits, depth);
    return rc_repeat_bits(value >> (depth - bits), bits, filled);
}

/* By look-up tables, which is quicker. */
static void convert_8_bits(const rc_image *from, const int *bits, const rc_image *to)
{
    uint8_t kept[4][256];
    for (int channel = 0; channel < 4; channel++)
        for (uint32_t value = 0; value < 256; value++)
            kept[channel][value] = (uint8_t)keep_top(value, 8, bits[channel], 8);
    const int channels = to->channels;
    const uint8_t *in = from->pixels;
    uint8_t *out = to->pixels;
    for (int left = to->width * to->height; left > 0; left--, in += from->channels, out += channels) {
        const uint8_t *color = from->palette ? (const uint8_t *)&from->palette->colors[*in] : in;
        for (int channel = 0; channel < channels; channel++)
            out[channel] = kept[channel][color[channel]];
    }
}

static void convert_16_bits(const rc_image *from, const int *bits, const rc_image *to)
{
    const size_t count = rc_image_stride(to) * (size_t)to->height;
    for (size_t i = 0; i < count;)
        for (int channel = 0; channel < to->channels; channel++, i++)
            if (to->pixels16)
                to->pixels16[i] = (uint16_t)keep_top(from->pixels16[i], 16, bits[channel], 16);
            else
                to->pixels[i] = (uint8_t)keep_top(from->pixels16[i], 16, bits[channel], 8);
    if (to->pixels16)
        rc_image_round_to_8_bits(to);
}

rc_status rc_keep_top_bits(rc_arena *arena, rc_compared_bits bits, const rc_image **image, rc_error *err)
{
    const rc_image *from = *image;
    if (!from || !bits.channels[0])
        return RC_OK;
    rc_image *copy;
    RC_NEW(arena, copy, 1, err);
    RC_TRY((from->pixels16 && widest(bits) > 8 ? rc_image_create16 : rc_image_create)(
        arena, from->width, from->height, RC_MAX(from->channels, 3), copy, err));
    copy->unknown = from->unknown;
    const int each[] = {bits.channels[0], bits.channels[1], bits.channels[2], widest(bits)};
    (from->pixels16 ? convert_16_bits : convert_8_bits)(from, each, copy);
    *image = copy;
    return RC_OK;
}
