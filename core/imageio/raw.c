#include "core/imageio/raw.h"

#include "core/base/numbers.h"

#include <inttypes.h>

/* The byte orders are those of FFmpeg's rgb24, bgr24, rgb565le, rgb565be and rgb444le. */
static const rc_raw_format FORMATS[] = {
    {"rgb888", 24, false, {8, 8, 8}, {16, 8, 0}}, {"bgr888", 24, false, {8, 8, 8}, {0, 8, 16}},
    {"rgb565", 16, true, {5, 6, 5}, {11, 5, 0}},  {"rgb565be", 16, false, {5, 6, 5}, {11, 5, 0}},
    {"rgb444", 12, true, {4, 4, 4}, {8, 4, 0}},   {"gray8", 8, false, {8, 8, 8}, {0, 0, 0}},
};

typedef struct raw_file {
    rc_frame_file base;
    rc_raw_layout layout;
} raw_file;

rc_status rc_raw_layout_parse(const char *text, rc_raw_layout *out, rc_error *err)
{
    const char *names[RC_COUNT(FORMATS) + 1] = {0};
    for (size_t i = 0; i < RC_COUNT(FORMATS); i++)
        names[i] = FORMATS[i].name;
    int64_t width, height;
    if (!rc_scan_decimal(&text, INT32_MAX, &width) || (*text++ | 32) != 'x' ||
        !rc_scan_decimal(&text, INT32_MAX, &height) || *text++ != ':' || rc_word_index(names, text) < 0) {
        rc_error_set(err, "expected WxH:FORMAT, such as 640x480:rgb565; the format is ");
        rc_error_append_words(err, names);
        return RC_BAD_INPUT;
    }
    *out = (rc_raw_layout){(int)width, (int)height, &FORMATS[rc_word_index(names, text)]};
    return rc_image_check_size(width, height, err);
}

rc_text rc_raw_layout_text(rc_raw_layout layout)
{
    rc_text text = {""};
    if (layout.format)
        rc_text_append(&text, "%dx%d:%s", layout.width, layout.height, layout.format->name);
    return text;
}

rc_status rc_raw_count_frames(rc_raw_layout layout, int64_t count, int64_t per_frame, const char *unit,
                              int *out, rc_error *err)
{
    const int64_t frames = count / per_frame, rest = count % per_frame;
    if (frames > RC_MAX_FRAMES_OF_FILE)
        return rc_too_many_frames(err);
    *out = (int)frames;
    if (frames && !rest)
        return RC_OK;
    const rc_text text = rc_raw_layout_text(layout);
    rc_error_set(err, "has %" PRId64 " %s, but a frame of %s has %" PRId64, count, unit, text.text,
                 per_frame);
    if (frames)
        rc_error_append(err, ", which leaves %" PRId64 " over", rest);
    rc_error_append(err, "; the file is cut off%s, or has another layout", frames ? " or too long" : "");
    return RC_BAD_INPUT;
}

static int pixel_size(const rc_raw_format *format)
{
    return (format->word_bits + 7) / 8;
}

static int64_t frame_size(rc_raw_layout layout)
{
    return (int64_t)layout.width * layout.height * pixel_size(layout.format);
}

static rc_status store_line(const rc_raw_format *format, const uint8_t *bytes, int y, const rc_image *image,
                            rc_error *err)
{
    const int size = pixel_size(format);
    for (int x = 0; x < image->width; x++, bytes += size) {
        uint32_t word = 0;
        for (int i = 0; i < size; i++)
            word = word << 8 | bytes[format->low_byte_first ? size - 1 - i : i];
        if (word >> format->word_bits)
            return rc_bad_input(err,
                                "pixel (%d, %d) is 0x%04x, which is wider than the %d bits of %s; its low "
                                "byte must come first",
                                x, y, word, format->word_bits, format->name);
        rc_pixel_store(rc_image_at(image, x, y), rc_raw_color(format, word), 3);
    }
    return RC_OK;
}

static rc_status read_frame(const rc_frame_file *file, int frame, rc_arena *arena, rc_image *out,
                            rc_error *err)
{
    const rc_raw_layout layout = ((const raw_file *)file)->layout;
    RC_TRY(rc_image_create(arena, layout.width, layout.height, 3, out, err));
    RC_TRY(rc_frame_file_seek(file, frame * frame_size(layout), err));
    for (int y = 0; y < layout.height; y++) {
        uint8_t bytes[3 * RC_MAX_IMAGE_SIDE];
        if (!fread(bytes, (size_t)layout.width * (size_t)pixel_size(layout.format), 1, file->stream))
            return rc_file_changed(err);
        RC_TRY(store_line(layout.format, bytes, y, out, err));
    }
    return RC_OK;
}

rc_status rc_raw_open(rc_arena *arena, rc_frame_file file, rc_raw_layout layout, const rc_frame_file **out,
                      rc_error *err)
{
    raw_file *raw;
    RC_NEW(arena, raw, 1, err);
    *raw = (raw_file){file, layout};
    raw->base.read = read_frame;
    *out = &raw->base;
    return rc_raw_count_frames(layout, file.size, frame_size(layout), "bytes", &raw->base.frames, err);
}
