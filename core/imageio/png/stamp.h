/* What a PNG file says of itself: a fingerprint of its inputs as text, and last a seal over all its bytes.
 * The seal also shows an edit that kept the text and mended the CRCs, as picture editors do. */
#ifndef RC_IMAGEIO_PNG_STAMP_H
#define RC_IMAGEIO_PNG_STAMP_H

#include "core/base/checksum.h"
#include "core/base/file.h"

#include <stdbool.h>

#define RC_STAMP_KEYWORD "rendercli inputs"
/* Ancillary, private, and not to be copied by editors. */
#define RC_SEAL_CHUNK "rcSL"

/* The data of a tEXt chunk, and a NUL. */
typedef struct rc_png_stamp {
    char text[sizeof RC_STAMP_KEYWORD + 32 + 1];
} rc_png_stamp;

rc_png_stamp rc_png_stamp_of(rc_checksum inputs);
/* The data of the seal that follows these bytes. */
rc_checksum rc_seal_of(rc_bytes before);

/* Whether the file is byte for byte what was written for these inputs. */
bool rc_png_is_current(const char *path, rc_checksum inputs);
/* Whether it has any stamp, and so is a frame of ours. */
bool rc_png_is_stamped(const char *path);
/* Whether it was written with this comment. */
bool rc_png_has_comment(const char *path, const char *comment);

#endif
