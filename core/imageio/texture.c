/* Textures: PNG by our decoder, and BMP, TGA and JPEG by stb_image. */
#include "core/base/numbers.h"
#include "core/imageio/read.h"

#include <png.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

rc_status rc_texture_read(rc_arena *arena, const char *path, rc_image *out, rc_error *err)
{
    rc_arena scratch = {0};
    rc_bytes file;
    rc_status status = rc_file_read(&scratch, path, RC_MAX_PICTURE_FILE, &file, err);
    if (status == RC_OK) {
        status = png_sig_cmp(file.data, 0, file.size) == 0
                     ? rc_png_decode_as(arena, file, RC_PNG_RGB, out, err)
                     : decode_other(arena, file, out, err);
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
