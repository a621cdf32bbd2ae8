/* Files with no header, whose size and pixel format the user gives. This reads those that hold bytes, and
 * hex.h those that hold text. */
#ifndef RC_IMAGEIO_RAW_H
#define RC_IMAGEIO_RAW_H

#include "core/base/text.h"
#include "core/imageio/frame_file.h"

/* A pixel is one word, with the channels from its top bits down in the order of the format's name. */
typedef struct rc_raw_format {
    const char *name;
    int word_bits;
    bool low_byte_first;
    int bits[3], shifts[3]; /* of red, green and blue */
} rc_raw_format;

/* All zeros if none is given. */
typedef struct rc_raw_layout {
    int width, height;
    const rc_raw_format *format;
} rc_raw_layout;

/* The type of a JSON key. */
#define RC_RAW_LAYOUT_TYPE RC_TEXT("a layout, such as \"640x480:rgb565\"")

/* Reads "WxH:FORMAT". */
rc_status rc_raw_layout_parse(const char *text, rc_raw_layout *out, rc_error *err);
/* The same form; empty if none is given. */
rc_text rc_raw_layout_text(rc_raw_layout layout);

static inline rc_color rc_raw_color(const rc_raw_format *format, uint32_t word)
{
    rc_color color = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int bits = format->bits[channel];
        color |= rc_repeat_bits(word >> format->shifts[channel] & ((1U << bits) - 1), bits, 8) << 8 * channel;
    }
    return color;
}

/* Fails unless `count`, of bytes or words as `unit` says, makes whole frames of `per_frame` each. */
rc_status rc_raw_count_frames(rc_raw_layout layout, int64_t count, int64_t per_frame, const char *unit,
                              int *out, rc_error *err);
/* `file` has its stream and size. */
rc_status rc_raw_open(rc_arena *arena, rc_frame_file file, rc_raw_layout layout, const rc_frame_file **out,
                      rc_error *err);

#endif
