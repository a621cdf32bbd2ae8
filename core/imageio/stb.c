#include "core/imageio/stb.h"

#include "core/base/numbers.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PIXELS_A_BYTE = 1024 }; /* JPEG packs best, with a bit for 64 pixels. */

/* Places in a BMP file. */
enum { PIXELS_OFFSET = 10, HEADER = 14, BITS = 28, PROFILE_SIZE = 130 };
enum { OS2_HEADER_SIZE = 12, V5_HEADER_SIZE = 124, MOST_PADDING = 3 };

static const char CUT_OFF[] = "the file is cut off";

typedef struct source {
    rc_bytes rest;
    const char *read_ahead; /* stb_image's own buffer, which it fills first */
    bool overrun;
} source;

static size_t take(source *from, void *out, size_t wanted)
{
    const size_t taken = RC_MIN(wanted, from->rest.size);
    if (out)
        memcpy(out, from->rest.data, taken);
    from->rest.data += taken;
    from->rest.size -= taken;
    return taken;
}

/* stb_image pads a cut-off BMP or TGA in silence, so watch for it asking past the end. It reads ahead only
 * by refilling its own buffer, and that comes back empty only if a missing byte was needed. */
static int stb_take(void *user, char *out, int wanted)
{
    source *from = user;
    if (!from->read_ahead)
        from->read_ahead = out;
    const int taken = (int)take(from, out, (size_t)wanted);
    from->overrun |= out == from->read_ahead ? taken == 0 : taken < wanted;
    return taken;
}

static void stb_skip(void *user, int count)
{
    take(user, NULL, (size_t)count);
}

static int stb_at_end(void *user)
{
    return ((source *)user)->rest.size == 0;
}

rc_status rc_stb_decode(rc_arena *arena, rc_bytes file, bool with_alpha, rc_image *out, rc_error *err)
{
    int width, height, channels;
    if (!stbi_info_from_memory(file.data, (int)file.size, &width, &height, &channels))
        return rc_bad_input(err, "%s; save it as PNG, JPEG, TGA or uncompressed BMP",
                            file.size ? "not a picture that can be read, or cut off" : "the file is empty");
    /* A BMP stored top row first has a negative height. */
    RC_TRY(rc_image_check_size(width, height < 0 ? -(int64_t)height : height, err));
    if ((size_t)width * (size_t)abs(height) / MOST_PIXELS_A_BYTE > file.size)
        return rc_bad_input(err, "not a whole picture: %s", CUT_OFF);

    const stbi_io_callbacks callbacks = {stb_take, stb_skip, stb_at_end};
    source from = {.rest = file};
    const int wanted = with_alpha && channels % 2 == 0 ? 4 : 3;
    uint8_t *pixels = stbi_load_from_callbacks(&callbacks, &from, &width, &height, &channels, wanted);
    RC_TRY(rc_arena_defer(arena, stbi_image_free, pixels, err));
    if (from.overrun)
        return rc_bad_input(err, "not a whole picture: %s", CUT_OFF);
    if (!pixels)
        return rc_bad_input(err, "the picture is damaged or cut off: %s", stbi_failure_reason());
    *out = (rc_image){.width = width, .height = height, .channels = wanted, .pixels = pixels};
    return RC_OK;
}

static size_t field(rc_bytes file, size_t at, size_t size)
{
    uint32_t value = 0;
    if (at + size <= file.size)
        memcpy(&value, file.data + at, size);
    return value;
}

static size_t bmp_stride(rc_bytes file, const rc_image *image)
{
    return ((size_t)image->width * field(file, BITS, 2) + 31) / 32 * 4;
}

/* For an index past the palette, stb_image gives whatever was in its memory. */
static rc_status check_indices(rc_bytes file, const rc_image *image, rc_error *err)
{
    const size_t bits = field(file, BITS, 2), start = field(file, PIXELS_OFFSET, 4),
                 palette = HEADER + field(file, HEADER, 4), stride = bmp_stride(file, image),
                 colors = start > palette ? (start - palette) / 4 : 0;
    for (size_t row = 0; bits <= 8 && row < (size_t)image->height; row++)
        for (size_t at = 0; at < (size_t)image->width * bits; at += bits) {
            const size_t byte = field(file, start + row * stride + at / 8, 1),
                         index = byte >> (8 - bits - at % 8) & ((1U << bits) - 1);
            if (index >= colors)
                return rc_bad_input(err, "a pixel has the index %zu, but the palette has %zu colours", index,
                                    colors);
        }
    return RC_OK;
}

rc_status rc_bmp_decode(rc_arena *arena, rc_bytes file, rc_image *out, rc_error *err)
{
    if (file.size < 2 || memcmp(file.data, "BM", 2) != 0)
        return rc_bad_input(err, "not a BMP picture, which starts with BM");
    const size_t header_size = field(file, HEADER, 4);
    /* stb_image loses the end of such a file's palette. */
    if (header_size == OS2_HEADER_SIZE)
        return rc_bad_input(err, "is an OS/2 BMP; save it as a Windows BMP, or as PNG");
    RC_TRY(rc_stb_decode(arena, file, true, out, err));
    const size_t end = field(file, PIXELS_OFFSET, 4) + bmp_stride(file, out) * (size_t)out->height +
                       (header_size == V5_HEADER_SIZE ? field(file, PROFILE_SIZE, 4) : 0);
    if (file.size > end + MOST_PADDING)
        return rc_bad_input(err, "%zu bytes follow the %dx%d picture; a BMP file holds only one",
                            file.size - end, out->width, out->height);
    return check_indices(file, out, err);
}
