/* Textures: PNG by our decoder, and BMP, TGA and JPEG by stb_image. */
#include "core/imageio/read.h"
#include "core/imageio/stb.h"

#include <png.h>
#include <stb_image.h>
#include <stdlib.h>
#include <sys/stat.h>

rc_status rc_texture_decode(rc_arena *arena, rc_bytes file, bool alpha, rc_image *out, rc_error *err)
{
    return png_sig_cmp(file.data, 0, file.size) == 0
               ? rc_png_decode_as(arena, file, alpha ? RC_PNG_EXACT : RC_PNG_RGB, out, err)
               : rc_stb_decode(arena, file, alpha, out, err);
}

rc_status rc_texture_read(rc_arena *arena, const char *path, bool alpha, rc_image *out, rc_error *err)
{
    rc_arena scratch = {0};
    rc_bytes file;
    rc_status status = rc_file_read(&scratch, path, RC_MAX_PICTURE_FILE, &file, err);
    if (status == RC_OK) {
        status = rc_texture_decode(arena, file, alpha, out, err);
        if (status != RC_OK)
            rc_error_prepend(err, "%s: ", path);
    }
    rc_arena_free(&scratch);
    return status;
}

static int64_t pixels_of(int width, int height)
{
    rc_error ignored;
    return rc_image_check_size(width, llabs(height), &ignored) == RC_OK ? width * llabs(height) : 0;
}

int64_t rc_texture_peek_in_memory(rc_bytes file)
{
    int width, height, channels;
    const bool known = stbi_info_from_memory(file.data, (int)file.size, &width, &height, &channels);
    return known ? pixels_of(width, height) : 0;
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
    return known ? pixels_of(width, height) : 0;
}
