/* What the ending of a file's name says that it holds. */
#ifndef RC_IMAGEIO_ENDINGS_H
#define RC_IMAGEIO_ENDINGS_H

#include <stdbool.h>

typedef enum rc_picture_format {
    RC_FORMAT_NONE, /* no ending that is known */
    RC_FORMAT_PNG,
    RC_FORMAT_APNG,
    RC_FORMAT_PPM, /* or PGM */
    RC_FORMAT_BMP,
    RC_FORMAT_RAW,
    RC_FORMAT_HEX,
    RC_FORMAT_DATA,        /* usual both for raw bytes and for hex words */
    RC_FORMAT_UNSUPPORTED, /* a picture that cannot be compared, such as JPEG */
    RC_PICTURE_FORMATS
} rc_picture_format;

rc_picture_format rc_picture_format_of(const char *path);

static inline bool rc_format_needs_layout(rc_picture_format format)
{
    return format == RC_FORMAT_RAW || format == RC_FORMAT_HEX || format == RC_FORMAT_DATA;
}

/* Whether it is one of the formats that testbenches write in place of PNG. */
static inline bool rc_format_replaces_png(rc_picture_format format)
{
    return format == RC_FORMAT_PPM || format == RC_FORMAT_BMP || rc_format_needs_layout(format);
}

#endif
