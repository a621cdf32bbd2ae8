/* Reading picture files. The values in a file are taken as they stand: gamma and profiles are ignored. */
#ifndef RC_IMAGEIO_READ_H
#define RC_IMAGEIO_READ_H

#include "core/base/file.h"
#include "core/image/image.h"

/* The pixels that a file's header claims, or 0 if only reading all of it can tell. */
int64_t rc_texture_peek(const char *path);
/* A PNG, BMP, TGA or JPEG file as RGB. */
rc_status rc_texture_read(rc_arena *arena, const char *path, rc_image *out, rc_error *err);
/* A PNG file as RGB, or as RGBA if it can hold transparency. */
rc_status rc_png_read(rc_arena *arena, const char *path, rc_image *out, rc_error *err);
/* The same, but the picture may also be one of indices, which is quicker. */
rc_status rc_png_read_any(rc_arena *arena, const char *path, rc_image *out, rc_error *err);

/* By libpng alone: the reference for the quick reader. */
rc_status rc_png_decode(rc_arena *arena, rc_bytes file, bool alpha, rc_image *out, rc_error *err);

#endif
