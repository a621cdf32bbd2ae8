/* Reads picture files. The values in a file are taken as they stand: gamma and profiles are ignored.
 *
 * This folder has the file formats. PNG is read by libpng, but for its common kinds, which ISA-L inflates
 * (png/inflate.c). It is written with Paeth filtering, run-length matches and dynamic Huffman codes
 * (png/deflate.c). APNG is read and written a frame at a time, and PPM is written for pipes. What testbenches
 * write is read too: PPM, PGM, BMP, raw bytes and hex words. */
#ifndef RC_IMAGEIO_READ_H
#define RC_IMAGEIO_READ_H

#include "core/imageio/png/decode.h"
#include "core/imageio/raw.h"

/* In bytes, for a file that is read whole: a still PNG, a BMP or a texture. */
enum { RC_MAX_PICTURE_FILE = 300 << 20 };

/* The pixels that a file's header claims, or 0 if only reading all of it can tell. */
int64_t rc_texture_peek(const char *path);
int64_t rc_texture_peek_in_memory(rc_bytes file);
/* A PNG, BMP, TGA or JPEG file as RGB; with `alpha`, as RGBA if the file can hold transparency. */
rc_status rc_texture_read(rc_arena *arena, const char *path, bool alpha, rc_image *out, rc_error *err);
/* The same for a file that is in memory. */
rc_status rc_texture_decode(rc_arena *arena, rc_bytes file, bool alpha, rc_image *out, rc_error *err);

/* A file of any format that can be compared. One that holds several pictures is refused, so that none goes
 * unseen. A PNG is RC_PNG_AS_STORED. `raw` is for a file with no header. */
rc_status rc_picture_read(rc_arena *arena, const char *path, rc_raw_layout raw, rc_image *out, rc_error *err);
/* The same with no layout, and a PNG as RC_PNG_EXACT. */
rc_status rc_png_read(rc_arena *arena, const char *path, rc_image *out, rc_error *err);

/* The frames of a file of any format that can be compared. For one thread at a time. */
typedef struct rc_frame_reader {
    const char *path;
    int frames;
    const rc_image *default_image; /* the one that an APNG has beside its frames, or NULL */
    /* One of these three has the pictures. */
    rc_image still;
    struct rc_animation *animation;
    const rc_frame_file *file;
} rc_frame_reader;

/* The file is closed with the arena. */
rc_status rc_frame_reader_open(rc_arena *arena, const char *path, rc_raw_layout raw, rc_frame_reader *out,
                               rc_error *err);
/* The picture lasts as long as both this arena and the reader's. An animation is decoded from its start again
 * for any frame but a later one. */
rc_status rc_frame_reader_get(const rc_frame_reader *reader, int frame, rc_arena *arena, rc_image *out,
                              rc_error *err);

#endif
