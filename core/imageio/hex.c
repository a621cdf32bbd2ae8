#include "core/imageio/hex.h"

#include "core/base/numbers.h"
#include "core/imageio/words.h"

#include <stdlib.h>

enum { MAX_JUMPS = 1 << 22, TELLING_WORDS = 64 };

/* Words that follow each other both in the file and in one frame. */
typedef struct block {
    int64_t address, count;
    off_t offset;
    int64_t line;
} block;

typedef struct hex_file {
    rc_frame_file base;
    rc_raw_layout layout;
    int64_t area;
    int longest;           /* the digits of its longest word */
    RC_LIST(block) blocks; /* by address, once the file is open */
} hex_file;

typedef struct number {
    uint64_t value; /* unknown digits count as 0, and it stops growing before it would overflow */
    int digits;
    bool unknown;
} number;

static bool parse_number(const char *text, number *out)
{
    *out = (number){0};
    for (; *text; text++) {
        if (*text == '_')
            continue;
        const int digit = rc_hex_digit(*text);
        if (digit < 0 && !rc_is_unknown_digit(*text))
            return false;
        out->unknown |= digit < 0;
        out->value = out->value >> 56 ? out->value : out->value << 4 | (uint64_t)RC_MAX(digit, 0);
        out->digits++;
    }
    return out->digits > 0;
}

bool rc_hex_is_at_start(FILE *stream)
{
    rc_word_reader words = {stream, .line = 1};
    number parsed;
    int count = 0;
    rc_skip_byte_order_mark(stream);
    for (; count < TELLING_WORDS; count++) {
        if (rc_read_word(&words, &(rc_error){""}) != RC_OK)
            return false;
        if (!words.length)
            break;
        if (!parse_number(words.word + (words.word[0] == '@'), &parsed))
            return false;
    }
    return count == TELLING_WORDS || (count && words.line > 1);
}

/* "0x" may be C's prefix or two of Verilog's digits. As a prefix it must never hide an unknown digit, so it
 * is one only before a whole pixel. */
static rc_status parse_pixel(const rc_word_reader *words, const rc_raw_format *format, number *out,
                             rc_error *err)
{
    const char *word = words->word;
    const int digits = format->word_bits / 4;
    if (!parse_number(word, out))
        return rc_bad_word(
            err, words, "\"%s\" is not a hex word; give one for each pixel, with white space between", word);
    if (word[0] == '0' && (word[1] | 32) == 'x' && out->digits != digits) {
        if (out->digits < digits + 2)
            return rc_bad_word(err, words,
                               "in \"%s\", x may be a prefix or an unknown digit; write all %d digits of %s",
                               word, digits, format->name);
        parse_number(word + 2, out);
    }
    if (out->value >> format->word_bits)
        return rc_bad_word(err, words, "\"%s\" is wider than the %d bits of %s", word, format->word_bits,
                           format->name);
    return RC_OK;
}

static rc_status parse_address(const rc_word_reader *words, const hex_file *file, int64_t *out, rc_error *err)
{
    const bool prefixed = strncasecmp(words->word, "@0x", 3) == 0;
    number address;
    if (!parse_number(words->word + (prefixed ? 3 : 1), &address) || address.unknown)
        return rc_bad_word(err, words, "\"%s\" is not an address, such as @1f0", words->word);
    if (address.value > (uint64_t)file->area * RC_MAX_FRAMES_OF_FILE)
        return rc_bad_word(err, words, "the address %s is past the limit of %d frames", words->word,
                           RC_MAX_FRAMES_OF_FILE);
    *out = (int64_t)address.value;
    return RC_OK;
}

static rc_status list_blocks(rc_arena *arena, hex_file *file, rc_error *err)
{
    rc_word_reader words = {file->base.stream, .line = 1};
    rc_skip_byte_order_mark(words.stream);
    int64_t address = 0, left = 0; /* the words that the latest block has room for */
    for (int jumps = 0;;) {
        RC_TRY(rc_read_word(&words, err));
        if (!words.length)
            return RC_OK;
        if (words.word[0] == '@') {
            const int64_t next = address;
            RC_TRY(parse_address(&words, file, &address, err));
            left = address == next ? left : 0;
            if (address != next && ++jumps > MAX_JUMPS)
                return rc_bad_word(err, &words, "more addresses are out of order than the limit of %d",
                                   MAX_JUMPS);
            continue;
        }
        number pixel;
        RC_TRY(parse_pixel(&words, file->layout.format, &pixel, err));
        file->longest = RC_MAX(file->longest, pixel.digits);
        if (!left) {
            if (address / file->area >= RC_MAX_FRAMES_OF_FILE ||
                file->blocks.count > MAX_JUMPS + RC_MAX_FRAMES_OF_FILE)
                return rc_too_many_frames(err);
            const block started = {address, 0, ftello(words.stream) - words.length, words.line};
            RC_PUSH(arena, file->blocks, started, err);
            left = file->area - address % file->area;
        }
        file->blocks.items[file->blocks.count - 1].count++;
        address++;
        left--;
    }
}

static int by_address(const void *a, const void *b)
{
    const block *first = a, *second = b;
    return (first->address > second->address) - (first->address < second->address);
}

/* A word for each byte, or decimal "R G B" lines, would pass for more frames with no red in them. */
static rc_status check_whole_pixels(const hex_file *file, int64_t words, rc_error *err)
{
    const rc_raw_format *format = file->layout.format;
    const int bytes = format->word_bits / 8;
    if (bytes == 1 || !words || words % (bytes * file->area) || file->longest > (bytes == 3 ? 3 : 2))
        return RC_OK;
    return rc_bad_input(
        err,
        "no word has more than %d digits, so it seems to have %d words for each pixel; write "
        "one of %d hex digits for %s%s",
        file->longest, bytes, 2 * bytes, format->name,
        bytes == 3 ? ", or start decimal \"R G B\" lines with a PPM header: P3 WIDTH HEIGHT 255" : "");
}

static rc_status count_frames(hex_file *file, rc_error *err)
{
    int64_t next = 0;
    for (size_t i = 0; i < file->blocks.count; i++) {
        const block *at = &file->blocks.items[i];
        const int64_t pixel = RC_MIN(next, at->address), inside = pixel % file->area;
        if (at->address != next)
            return rc_bad_word(err, at,
                               "the @ addresses %s @%" PRIx64 ", which is pixel (%" PRId64 ", %" PRId64
                               ") of frame %" PRId64,
                               at->address > next ? "leave a gap, with no word for" : "give two words for",
                               pixel, inside % file->layout.width, inside / file->layout.width,
                               pixel / file->area);
        next += at->count;
    }
    RC_TRY(check_whole_pixels(file, next, err));
    return rc_raw_count_frames(file->layout, next, file->area, "words", &file->base.frames, err);
}

static rc_status read_block(const hex_file *file, const block *from, rc_arena *arena, rc_image *image,
                            rc_error *err)
{
    rc_word_reader words = {file->base.stream, .line = from->line};
    RC_TRY(rc_frame_file_seek(&file->base, from->offset, err));
    for (int at = (int)(from->address % file->area), end = at + (int)from->count; at < end;) {
        number pixel;
        RC_TRY(rc_read_word(&words, err));
        if (words.word[0] == '@')
            continue;
        if (parse_pixel(&words, file->layout.format, &pixel, err) != RC_OK)
            return rc_file_changed(err);
        if (pixel.unknown)
            RC_TRY(rc_image_set_unknown(arena, image, at % image->width, at / image->width, err));
        else
            rc_pixel_store(image->pixels + 3 * at, rc_raw_color(file->layout.format, (uint32_t)pixel.value),
                           3);
        at++;
    }
    return RC_OK;
}

static rc_status read_frame(const rc_frame_file *base, int frame, rc_arena *arena, rc_image *out,
                            rc_error *err)
{
    const hex_file *file = (const hex_file *)base;
    RC_TRY(rc_image_create(arena, file->layout.width, file->layout.height, 3, out, err));
    const block *at = bsearch(&(block){.address = frame * file->area}, file->blocks.items, file->blocks.count,
                              sizeof(block), by_address);
    for (int64_t done = 0; done < file->area; done += at++->count)
        RC_TRY(read_block(file, at, arena, out, err));
    return RC_OK;
}

rc_status rc_hex_open(rc_arena *arena, rc_frame_file file, rc_raw_layout layout, const rc_frame_file **out,
                      rc_error *err)
{
    hex_file *hex;
    RC_NEW(arena, hex, 1, err);
    *hex = (hex_file){file, layout, .area = (int64_t)layout.width * layout.height};
    hex->base.read = read_frame;
    *out = &hex->base;
    RC_TRY(list_blocks(arena, hex, err));
    if (hex->blocks.count)
        qsort(hex->blocks.items, hex->blocks.count, sizeof(block), by_address);
    return count_frames(hex, err);
}
