#include "core/imageio/endings.h"

#include "core/base/text.h"

#include <string.h>

#define ENDINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *const *const ENDINGS_OF[RC_PICTURE_FORMATS] = {
    [RC_FORMAT_PNG] = ENDINGS("png"),
    [RC_FORMAT_APNG] = ENDINGS("apng"),
    [RC_FORMAT_PPM] = ENDINGS("ppm", "pgm", "pnm"),
    [RC_FORMAT_BMP] = ENDINGS("bmp"),
    [RC_FORMAT_RAW] =
        ENDINGS("raw", "bin", "rgb", "bgr", "gray", "rgb888", "bgr888", "rgb565", "rgb444", "gray8"),
    [RC_FORMAT_HEX] = ENDINGS("hex", "mem", "txt", "memh", "vmem"),
    [RC_FORMAT_DATA] = ENDINGS("dat", "data"),
    [RC_FORMAT_UNSUPPORTED] =
        ENDINGS("pbm", "pam", "jpg", "jpeg", "gif", "tga", "tif", "tiff", "webp", "exr", "qoi"),
};

rc_picture_format rc_picture_format_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (rc_picture_format format = RC_FORMAT_PNG; dot && format < RC_PICTURE_FORMATS; format++)
        if (rc_word_index(ENDINGS_OF[format], dot + 1) >= 0)
            return format;
    return RC_FORMAT_NONE;
}
