#include "core/imageio/ppm_reader.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/imageio/words.h"

#include <ctype.h>

enum { UNKNOWN_SAMPLE = -1 };

typedef struct header {
    bool is_text;
    int width, height, channels, maxval;
    off_t offset; /* of the samples */
    int64_t line;
} header;

typedef struct ppm_file {
    rc_frame_file base;
    RC_LIST(header) headers;
} ppm_file;

static bool is_magic(const char *word)
{
    return toupper((uint8_t)word[0]) == 'P' && word[1] >= '1' && word[1] <= '7' && !word[2];
}

bool rc_ppm_is_at_start(FILE *stream)
{
    rc_word_reader words = {stream, .line = 1};
    rc_skip_byte_order_mark(stream);
    return rc_read_word(&words, &(rc_error){""}) == RC_OK && is_magic(words.word);
}

static int64_t count_samples(const header *h)
{
    return (int64_t)h->width * h->height * h->channels;
}

static int sample_size(const header *h)
{
    return h->maxval > UINT8_MAX ? 2 : 1;
}

static rc_status read_number(rc_word_reader *words, const char *what, int max, int *out, rc_error *err)
{
    RC_TRY(rc_read_word(words, err));
    const char *at = words->word;
    int64_t value;
    if (!words->length)
        return rc_bad_input(err, "the file is cut off in a header, before the %s", what);
    if (!rc_scan_decimal(&at, max, &value) || *at || !value)
        return rc_bad_word(err, words, "the %s is \"%s\"; expected a number from 1 to the limit of %d", what,
                           words->word, max);
    *out = (int)value;
    return RC_OK;
}

static bool take(FILE *stream, int wanted)
{
    const int c = getc(stream);
    if (c != wanted)
        ungetc(c, stream);
    return c == wanted;
}

/* One white space character comes before binary samples, which may start with the value of another. CR LF is
 * one, unless the header's lines end in CR alone. */
static void skip_end_of_header(FILE *stream, bool ends_in_cr)
{
    int c = getc(stream);
    if (c == '#')
        while (c != '\n' && c != EOF)
            c = getc(stream);
    if (c == '\r' && !ends_in_cr)
        take(stream, '\n');
}

/* The magic number is the latest word. */
static rc_status read_header(rc_word_reader *words, header *out, rc_error *err)
{
    const char kind = words->word[1];
    if (!strchr("2356", kind))
        return rc_bad_input(err, "is a %s file (P%c); save it as PPM, PGM or PNG",
                            kind == '7' ? "PAM" : "PBM", kind);
    *out = (header){.is_text = kind < '5', .channels = kind == '3' || kind == '6' ? 3 : 1};
    const bool has_cr = take(words->stream, '\r'), has_lf = take(words->stream, '\n');
    words->line += has_lf;
    RC_TRY(read_number(words, "width", RC_MAX_IMAGE_SIDE, &out->width, err));
    RC_TRY(read_number(words, "height", RC_MAX_IMAGE_SIDE, &out->height, err));
    RC_TRY(rc_image_check_size(out->width, out->height, err));
    RC_TRY(read_number(words, "maxval", UINT16_MAX, &out->maxval, err));
    if (!out->is_text)
        skip_end_of_header(words->stream, has_cr && !has_lf);
    out->offset = ftello(words->stream);
    out->line = words->line;
    return RC_OK;
}

static rc_status cut_off(const header *h, int64_t found, rc_error *err)
{
    return rc_bad_input(err, "the file is cut off: a %dx%d picture has %" PRId64 " of its %" PRId64 " values",
                        h->width, h->height, found, count_samples(h));
}

/* Verilog's %d prints a value that has any unknown bit as one letter. */
static rc_status read_text_sample(rc_word_reader *words, const header *h, int64_t index, int *out,
                                  rc_error *err)
{
    RC_TRY(rc_read_word(words, err));
    const char *at = words->word;
    int64_t value;
    if (rc_scan_decimal(&at, h->maxval, &value) && !*at) {
        *out = (int)value;
        return RC_OK;
    }
    if (!words->length || is_magic(words->word))
        return cut_off(h, index, err);
    *out = UNKNOWN_SAMPLE;
    for (at = words->word; rc_is_unknown_digit(*at);)
        at++;
    return *at ? rc_bad_word(err, words, "\"%s\" is not x, z or a decimal number from 0 to the maxval of %d",
                             words->word, h->maxval)
               : RC_OK;
}

static rc_status skip_samples(const ppm_file *file, rc_word_reader *words, const header *h, rc_error *err)
{
    if (h->is_text) {
        int sample;
        for (int64_t i = 0; i < count_samples(h); i++)
            RC_TRY(read_text_sample(words, h, i, &sample, err));
        return RC_OK;
    }
    const int64_t found = (file->base.size - h->offset) / sample_size(h);
    return found < count_samples(h)
               ? cut_off(h, found, err)
               : rc_frame_file_seek(&file->base, h->offset + count_samples(h) * sample_size(h), err);
}

/* Leaves the next picture's magic number as the latest word, or none at the end of the file. */
static rc_status find_next_picture(const ppm_file *file, rc_word_reader *words, const header *h,
                                   rc_error *err)
{
    const off_t end = ftello(words->stream);
    const rc_status status = rc_read_word(words, err);
    if (status == RC_OK && (!words->length || is_magic(words->word)))
        return RC_OK;
    if (!h->is_text)
        return rc_bad_input(err,
                            "%" PRId64 " bytes follow a %dx%d picture, and are no other picture; check the "
                            "header, and that the file was opened as binary (\"wb\")",
                            (int64_t)(file->base.size - end), h->width, h->height);
    RC_TRY(status);
    return rc_bad_word(err, words, "there are more values than the %" PRId64 " of a %dx%d picture",
                       count_samples(h), h->width, h->height);
}

/* Whole bits are repeated, as those of a design's pins are, so that the two agree. */
static uint32_t widen(uint32_t sample, uint32_t maxval, int depth)
{
    return maxval & (maxval + 1) ? (sample * ((1U << depth) - 1) + maxval / 2) / maxval
                                 : rc_repeat_bits(sample, rc_bit_length(maxval), depth);
}

static rc_status read_line(rc_word_reader *words, const header *h, int y, int *samples, rc_error *err)
{
    const int count = h->width * h->channels;
    if (h->is_text) {
        for (int i = 0; i < count; i++)
            RC_TRY(read_text_sample(words, h, (int64_t)y * count + i, &samples[i], err));
        return RC_OK;
    }
    uint8_t bytes[2 * 3 * RC_MAX_IMAGE_SIDE];
    if (!fread(bytes, (size_t)count * (size_t)sample_size(h), 1, words->stream))
        return rc_file_changed(err);
    for (int i = 0; i < count; i++) {
        samples[i] = sample_size(h) == 2 ? bytes[2 * i] << 8 | bytes[2 * i + 1] : bytes[i];
        if (samples[i] > h->maxval)
            return rc_bad_input(err, "pixel (%d, %d) has the value %d, which is above the maxval of %d",
                                i / h->channels, y, samples[i], h->maxval);
    }
    return RC_OK;
}

static rc_status store_line(rc_arena *arena, const header *h, int y, const int *samples, rc_image *image,
                            rc_error *err)
{
    const int step = h->channels == 3;
    for (int x = 0; x < h->width; x++, samples += h->channels) {
        if (samples[0] < 0 || samples[step] < 0 || samples[2 * step] < 0) {
            RC_TRY(rc_image_set_unknown(arena, image, x, y, err));
            continue;
        }
        for (int channel = 0; channel < 3; channel++) {
            const uint32_t sample = (uint32_t)samples[channel * step];
            if (image->pixels16)
                rc_image_at16(image, x, y)[channel] = (uint16_t)widen(sample, (uint32_t)h->maxval, 16);
            else
                rc_image_at(image, x, y)[channel] = (uint8_t)widen(sample, (uint32_t)h->maxval, 8);
        }
    }
    return RC_OK;
}

static rc_status read_frame(const rc_frame_file *file, int frame, rc_arena *arena, rc_image *out,
                            rc_error *err)
{
    const header *h = &((const ppm_file *)file)->headers.items[frame];
    RC_TRY(
        (sample_size(h) == 2 ? rc_image_create16 : rc_image_create)(arena, h->width, h->height, 3, out, err));
    RC_TRY(rc_frame_file_seek(file, h->offset, err));
    if (!h->is_text && h->channels == 3 && h->maxval == UINT8_MAX)
        return fread(out->pixels, (size_t)count_samples(h), 1, file->stream) ? RC_OK : rc_file_changed(err);
    rc_word_reader words = {file->stream, .line = h->line};
    int *samples;
    RC_NEW(arena, samples, h->width * h->channels, err);
    for (int y = 0; y < h->height; y++) {
        RC_TRY(read_line(&words, h, y, samples, err));
        RC_TRY(store_line(arena, h, y, samples, out, err));
    }
    if (out->pixels16)
        rc_image_round_to_8_bits(out);
    return RC_OK;
}

static rc_status add_picture(rc_arena *arena, ppm_file *file, rc_word_reader *words, rc_error *err)
{
    header h;
    RC_TRY(read_header(words, &h, err));
    RC_TRY(skip_samples(file, words, &h, err));
    RC_PUSH(arena, file->headers, h, err);
    return find_next_picture(file, words, &h, err);
}

rc_status rc_ppm_open(rc_arena *arena, rc_frame_file file, const rc_frame_file **out, rc_error *err)
{
    ppm_file *ppm;
    RC_NEW(arena, ppm, 1, err);
    ppm->base = file;
    ppm->base.read = read_frame;
    *out = &ppm->base;
    rc_word_reader words = {file.stream, .line = 1};
    rc_skip_byte_order_mark(file.stream);
    RC_TRY(rc_read_word(&words, err));
    if (!is_magic(words.word))
        return rc_bad_input(err, "not a PPM or PGM picture, which starts with P2, P3, P5 or P6");
    for (; words.length; ppm->base.frames++) {
        if (ppm->base.frames == RC_MAX_FRAMES_OF_FILE)
            return rc_too_many_frames(err);
        const rc_status status = add_picture(arena, ppm, &words, err);
        if (status != RC_OK && ppm->base.frames)
            rc_error_prepend(err, "frame %d: ", ppm->base.frames);
        RC_TRY(status);
    }
    return RC_OK;
}
