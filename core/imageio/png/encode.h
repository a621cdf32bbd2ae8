/* Writes indexed, RGB and RGBA pictures as PNG, with 16 bits a channel if the picture has them. */
#ifndef RC_IMAGEIO_PNG_ENCODE_H
#define RC_IMAGEIO_PNG_ENCODE_H

#include "core/base/checksum.h"
#include "core/base/cpu.h"
#include "core/base/file.h"
#include "core/image/image.h"

#include <stdio.h>

/* Keeps its buffers from one picture to the next. */
typedef struct rc_png_writer {
    rc_arena *arena;
    struct rc_deflater *deflater;
    RC_LIST(uint8_t) bytes;
    const rc_checksum *inputs; /* if set, pictures are stamped with it, and sealed */
    const char *comment;       /* if set, goes into a text chunk */
    rc_cpu cpu;                /* changes no byte */
    double helpers_ms;         /* CPU time spent on other threads than the caller's */
} rc_png_writer;

/* For pictures of the same size and channels as `like`. `arena` is used again when encoding. */
rc_status rc_png_writer_init(rc_arena *arena, const rc_image *like, int threads, rc_png_writer *out,
                             rc_error *err);
/* A PNG file in memory, which lasts until the next call. */
rc_status rc_png_writer_encode(rc_png_writer *writer, const rc_image *image, rc_bytes *out, rc_error *err);
/* The file appears whole or not at all. */
rc_status rc_png_writer_save(rc_png_writer *writer, const rc_image *image, const char *path, rc_error *err);
/* With a writer of its own, for one picture. */
rc_status rc_png_save(const rc_image *image, const char *path, rc_error *err);

#endif
