/* Reading the common kinds of PNG by ISA-L: 8-bit RGB, RGBA or indices, not interlaced, without tRNS. */
#ifndef RC_IMAGEIO_PNG_INFLATE_H
#define RC_IMAGEIO_PNG_INFLATE_H

#include "core/base/file.h"
#include "core/image/image.h"

/* The most bytes that deflate makes of one. A file that claims more is refused before they are allocated. */
enum { RC_BEST_DEFLATION = 1032 };

/* The picture with the channels that the file has. False for any other kind, and for anything amiss: libpng
 * then reads the file, or says what is wrong. */
#ifdef RC_HAVE_ISAL
bool rc_png_inflate(rc_arena *arena, rc_arena *scratch, rc_bytes file, rc_image *out);
#else
#define rc_png_inflate(arena, scratch, file, out) ((void)(scratch), false)
#endif

#endif
