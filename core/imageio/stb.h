/* BMP, TGA and JPEG by stb_image, with the checks for a damaged file that it lacks. */
#ifndef RC_IMAGEIO_STB_H
#define RC_IMAGEIO_STB_H

#include "core/base/file.h"
#include "core/image/image.h"

/* Any of the three as RGB; or `with_alpha`, as RGBA if it has any. */
rc_status rc_stb_decode(rc_arena *arena, rc_bytes file, bool with_alpha, rc_image *out, rc_error *err);
/* For comparing: with its alpha, and refused if anything follows the picture. */
rc_status rc_bmp_decode(rc_arena *arena, rc_bytes file, rc_image *out, rc_error *err);

#endif
