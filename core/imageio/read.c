#include "core/imageio/read.h"

#include "core/base/file.h"
#include "core/base/numbers.h"
#include "core/imageio/png/inflate.h"

#include <png.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_FILE_SIZE = 300 << 20 };
enum { MOST_PIXELS_A_BYTE = 1024 }; /* JPEG packs best, with a bit for 64 pixels. */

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

static void png_take(png_structp png, png_bytep out, size_t wanted)
{
    if (take(png_get_io_ptr(png), out, wanted) < wanted)
        png_error(png, CUT_OFF);
}

static void png_failed(png_structp png, png_const_charp message)
{
    rc_error_set(png_get_error_ptr(png), "not a whole PNG picture: %s", message);
    png_longjmp(png, 1);
}

static void png_warned(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

static rc_status png_pixels(png_structp png, png_infop info, rc_arena *arena, bool alpha, rc_image *out,
                            rc_error *err)
{
    png_read_info(png, info);
    const int width = (int)png_get_image_width(png, info), height = (int)png_get_image_height(png, info);
    RC_TRY(rc_image_check_size(width, height, err));
    const source *from = png_get_io_ptr(png);
    if (png_get_rowbytes(png, info) * (size_t)height / RC_BEST_DEFLATION > from->rest.size)
        png_error(png, CUT_OFF);
    png_set_expand(png);
    const bool exact = alpha && png_get_bit_depth(png, info) == 16;
    (exact ? png_set_swap : png_set_scale_16)(png);
    png_set_gray_to_rgb(png);
    if (!alpha)
        png_set_strip_alpha(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    RC_TRY((exact ? rc_image_create16 : rc_image_create)(arena, width, height, png_get_channels(png, info),
                                                         out, err));
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < height; y++)
            png_read_row(png, exact ? (png_bytep)rc_image_at16(out, 0, y) : rc_image_at(out, 0, y), NULL);
    if (exact)
        rc_image_round_to_8_bits(out);
    png_read_end(png, NULL);
    return RC_OK;
}

rc_status rc_png_decode(rc_arena *arena, rc_bytes file, bool alpha, rc_image *out, rc_error *err)
{
    source from = {.rest = file};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, err, png_failed, png_warned);
    png_infop info = png_create_info_struct(png);
    volatile rc_status status = RC_BAD_INPUT;
    if (!info) {
        status = rc_out_of_memory(err);
    } else if (!setjmp(png_jmpbuf(png))) {
        png_set_read_fn(png, &from, png_take);
        status = png_pixels(png, info, arena, alpha, out, err);
    }
    png_destroy_read_struct(&png, &info, NULL);
    return status;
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

static rc_status decode_other(rc_arena *arena, rc_bytes file, rc_image *out, rc_error *err)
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
    uint8_t *pixels = stbi_load_from_callbacks(&callbacks, &from, &width, &height, &channels, 3);
    RC_TRY(rc_arena_defer(arena, stbi_image_free, pixels, err));
    if (from.overrun)
        return rc_bad_input(err, "not a whole picture: %s", CUT_OFF);
    if (!pixels)
        return rc_bad_input(err, "the picture is damaged or cut off: %s", stbi_failure_reason());
    *out = (rc_image){.width = width, .height = height, .channels = 3, .pixels = pixels};
    return RC_OK;
}

typedef enum purpose { AS_TEXTURE, AS_COLORS, AS_STORED } purpose;

static rc_status make_rgb(rc_arena *arena, rc_image *image, rc_error *err)
{
    const rc_image from = *image;
    RC_TRY(rc_image_create(arena, from.width, from.height, 3, image, err));
    for (int y = 0; y < from.height; y++) {
        uint8_t *row = rc_image_at(image, 0, y);
        for (int x = 0; x < from.width; x++)
            rc_pixel_store(row + 3 * x, rc_image_color(&from, x, y), 3);
    }
    return RC_OK;
}

static rc_status decode(rc_arena *arena, rc_arena *scratch, rc_bytes file, purpose use, rc_image *out,
                        rc_error *err)
{
    if (use == AS_TEXTURE && png_sig_cmp(file.data, 0, file.size) != 0)
        return decode_other(arena, file, out, err);
    if (!rc_png_inflate(arena, scratch, file, out))
        return rc_png_decode(arena, file, use != AS_TEXTURE, out, err);
    const bool fits = use == AS_STORED || out->channels == 3 || (use == AS_COLORS && out->channels == 4);
    return fits ? RC_OK : make_rgb(arena, out, err);
}

static rc_status read_picture(rc_arena *arena, const char *path, purpose use, rc_image *out, rc_error *err)
{
    rc_arena scratch = {0};
    rc_bytes file;
    rc_status status = rc_file_read(&scratch, path, MAX_FILE_SIZE, &file, err);
    if (status == RC_OK) {
        status = decode(arena, &scratch, file, use, out, err);
        if (status != RC_OK)
            rc_error_prepend(err, "%s: ", path);
    }
    rc_arena_free(&scratch);
    return status;
}

int64_t rc_texture_peek(const char *path)
{
    struct stat info;
    FILE *file = stat(path, &info) == 0 && S_ISREG(info.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return 0;
    int width = 0, height = 0, channels;
    const bool known = stbi_info_from_file(file, &width, &height, &channels);
    fclose(file);
    rc_error ignored;
    return known && rc_image_check_size(width, llabs(height), &ignored) == RC_OK ? width * llabs(height) : 0;
}

rc_status rc_texture_read(rc_arena *arena, const char *path, rc_image *out, rc_error *err)
{
    return read_picture(arena, path, AS_TEXTURE, out, err);
}

rc_status rc_png_read(rc_arena *arena, const char *path, rc_image *out, rc_error *err)
{
    return read_picture(arena, path, AS_COLORS, out, err);
}

rc_status rc_png_read_any(rc_arena *arena, const char *path, rc_image *out, rc_error *err)
{
    return read_picture(arena, path, AS_STORED, out, err);
}
