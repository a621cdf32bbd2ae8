/* The targets whose input is a picture file. */
#include "core/base/numbers.h"
#include "core/imageio/hex.h"
#include "core/imageio/png/chunk.h"
#include "core/imageio/png/inflate.h"
#include "core/imageio/ppm.h"
#include "core/imageio/read.h"
#include "tests/fuzz/fuzz.h"

#include <ctype.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

enum { MAX_PIXELS = 1 << 16, MAX_ROWS_SIZE = 5 * MAX_PIXELS, SIZE_AT = RC_PNG_SIGNATURE + RC_CHUNK_HEAD };

enum { MOST_FRAMES_READ = 8 };

typedef struct frames {
    int count, read;
    rc_image images[MOST_FRAMES_READ];
} frames;

/* The first is read once more at the end, as frames may be asked for in any order. */
static rc_status read_frames(const char *path, rc_raw_layout raw, frames *out)
{
    rc_frame_reader reader;
    RC_TRY(rc_frame_reader_open(&arena, path, raw, &reader, &err));
    if (reader.frames < 1)
        finding("a file with no frames is taken");
    *out = (frames){reader.frames, RC_MIN(reader.frames, MOST_FRAMES_READ)};
    for (int i = 0; i < out->read; i++)
        RC_TRY(rc_frame_reader_get(&reader, i, &arena, &out->images[i], &err));
    rc_image again;
    if (rc_frame_reader_get(&reader, 0, &arena, &again, &err) != RC_OK)
        finding("the first frame is refused the second time: %s", err.message);
    expect_same_pixels(out->images, &again, "the first frame, read twice");
    return RC_OK;
}

static void expect_same_frames(const frames *wanted, const char *path, rc_raw_layout raw, const char *what)
{
    frames found;
    if (read_frames(path, raw, &found) != RC_OK)
        finding("%s: refused: %s", what, err.message);
    if (found.read != wanted->read)
        finding("%s: %d frames become %d", what, wanted->read, found.read);
    for (int i = 0; i < found.read; i++)
        expect_same_pixels(&wanted->images[i], &found.images[i], what);
}

/* Makes the sums right, or hardly any change would get past them. */
static void mend_sums(uint8_t *file, size_t size)
{
    static uint8_t rows[MAX_ROWS_SIZE];
    for (size_t at = RC_PNG_SIGNATURE, length; at + RC_CHUNK_FRAMING <= size;
         at += length + RC_CHUNK_FRAMING) {
        length = png_get_uint_32(file + at);
        if (length > size - at - RC_CHUNK_FRAMING)
            return;
        uint8_t *data = file + at + RC_CHUNK_HEAD;
        if (memcmp(data - 4, "IDAT", 4) == 0 && length > 6) {
            z_stream stream = {data + 2, (uInt)length - 6, .next_out = rows, .avail_out = sizeof rows};
            if (inflateInit2(&stream, -MAX_WBITS) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END)
                png_save_uint_32(data + 2 + stream.total_in, (uint32_t)adler32_z(1, rows, stream.total_out));
            inflateEnd(&stream);
        }
        png_save_uint_32(data + length, (uint32_t)crc32_z(0, data - 4, length + 4));
    }
}

/* What the quick reader takes, libpng must read the same. */
rc_status fuzz_png(const char *path, rc_bytes input)
{
    if (input.size < SIZE_AT + 8)
        return RC_OK;
    const uint64_t pixels =
        (uint64_t)png_get_uint_32(input.data + SIZE_AT) * png_get_uint_32(input.data + SIZE_AT + 4);
    if (pixels > MAX_PIXELS && pixels <= RC_MAX_IMAGE_PIXELS)
        return RC_OK;
    uint8_t *file;
    RC_NEW(&arena, file, input.size, &err);
    memcpy(file, input.data, input.size);
    if (choice_of(input) % 16)
        mend_sums(file, input.size);
    rc_image quick, reference;
    const bool taken = rc_png_inflate(&arena, &arena, (rc_bytes){file, input.size}, &quick);
    const rc_status status = rc_png_decode(&arena, (rc_bytes){file, input.size}, true, &reference, &err);
    if (taken && status != RC_OK)
        finding("only libpng refuses: %s", err.message);
    if (taken)
        expect_same_pixels(&quick, &reference, "the quick reader and libpng");
    if (!memmem(file, input.size, "acTL", 4))
        return status;
    save("input.png", file, input.size);
    return read_frames("input.png", (rc_raw_layout){0}, &(frames){0});
}

/* What is read must come back the same from our own writer. */
rc_status fuzz_ppm(const char *path, rc_bytes input)
{
    frames found;
    RC_TRY(read_frames(path, (rc_raw_layout){0}, &found));
    remove("again.ppm");
    FILE *file = fopen("again.ppm", "wb");
    for (int i = 0; i < found.read; i++)
        rc_ppm_write(&found.images[i], file);
    fclose(file);
    expect_same_frames(&found, "again.ppm", (rc_raw_layout){0}, "written again");
    return RC_OK;
}

/* stb_image is not built with the sanitizers, so memory that it leaves unset shows only as a change. */
rc_status fuzz_bmp(const char *path, rc_bytes input)
{
    frames found;
    RC_TRY(read_frames(path, (rc_raw_layout){0}, &found));
    expect_same_frames(&found, path, (rc_raw_layout){0}, "read twice");
    return RC_OK;
}

/* The input's first line is the layout, and the rest goes to the file. */
static rc_status save_without_layout(const char *path, rc_bytes *input, rc_raw_layout *out)
{
    const uint8_t *end = memchr(input->data, '\n', input->size);
    const size_t used = end ? (size_t)(end - input->data) + 1 : input->size;
    const char *text;
    RC_TRY(rc_arena_printf(&arena, &text, &err, "%.*s", (int)(used - (end != NULL)), input->data));
    RC_TRY(rc_raw_layout_parse(text, out, &err));
    *input = (rc_bytes){input->data + used, input->size - used};
    save(path, input->data, input->size);
    return RC_OK;
}

rc_status fuzz_raw(const char *path, rc_bytes input)
{
    rc_raw_layout raw;
    path = choice_of(input) % 4 ? "input.raw" : "input.dat";
    RC_TRY(save_without_layout(path, &input, &raw));
    return read_frames(path, raw, &(frames){0});
}

/* Whatever its name, a file with a header is read as that says. */
static bool is_hex_text(const char *path)
{
    FILE *file = fopen(path, "rb");
    const bool found = rc_hex_is_at_start(file);
    fclose(file);
    return found;
}

/* Neither letter case nor CR LF may change a pixel. */
rc_status fuzz_hex(const char *path, rc_bytes input)
{
    rc_raw_layout raw;
    frames found;
    RC_TRY(save_without_layout("input.hex", &input, &raw));
    RC_TRY(read_frames("input.hex", raw, &found));
    if (!is_hex_text("input.hex"))
        return RC_OK;
    uint8_t *changed;
    size_t size = 0;
    RC_NEW(&arena, changed, 2 * input.size, &err);
    for (size_t i = 0; i < input.size; i++) {
        if (input.data[i] == '\n')
            changed[size++] = '\r';
        changed[size++] = (uint8_t)(isupper(input.data[i]) ? tolower(input.data[i]) : toupper(input.data[i]));
    }
    save("again.hex", changed, size);
    expect_same_frames(&found, "again.hex", raw, "with CR LF, in the other letter case");
    return RC_OK;
}
