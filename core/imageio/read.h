/* Reads picture files. The values in a file are taken as they stand: gamma and profiles are ignored.
 *
 * This folder has the file formats. PNG is read by libpng, but for its common kinds, which ISA-L inflates
 * (png/inflate.c). It is written with Paeth filtering, run-length matches and dynamic Huffman codes
 * (png/deflate.c). APNG is read and written a frame at a time, and PPM is written for pipes. */
#ifndef RC_IMAGEIO_READ_H
#define RC_IMAGEIO_READ_H

#include "core/imageio/png/decode.h"

/* In bytes, for a file that is read whole. An animation is not. */
enum { RC_MAX_PICTURE_FILE = 300 << 20 };

/* The pixels that a file's header claims, or 0 if only reading all of it can tell. */
int64_t rc_texture_peek(const char *path);
/* A PNG, BMP, TGA or JPEG file as RGB. */
rc_status rc_texture_read(rc_arena *arena, const char *path, rc_image *out, rc_error *err);

/* A PNG file as RC_PNG_EXACT. One that holds several pictures is refused, so that none goes unseen. */
rc_status rc_png_read(rc_arena *arena, const char *path, rc_image *out, rc_error *err);
/* The same as RC_PNG_AS_STORED. */
rc_status rc_png_read_any(rc_arena *arena, const char *path, rc_image *out, rc_error *err);

/* The frames of a PNG or APNG file, one after another. */
typedef struct rc_frame_reader {
    const char *path;
    int frames;
    const rc_image *default_image; /* the one that an APNG has beside its frames, or NULL */
    rc_image still;
    struct rc_apng_reader *animation; /* NULL for a still picture */
} rc_frame_reader;

/* The file is closed with the arena. */
rc_status rc_frame_reader_open(rc_arena *arena, const char *path, rc_frame_reader *out, rc_error *err);
/* To be called up to `frames` times. The picture lasts as long as both this arena and the reader's. */
rc_status rc_frame_reader_next(rc_frame_reader *reader, rc_arena *arena, rc_image *out, rc_error *err);

#endif
