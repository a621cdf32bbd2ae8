/* The pictures that a feed sends: a picture file, a folder of frames, or a scene. */
#ifndef RC_CAPTURE_STIMULUS_PICTURES_H
#define RC_CAPTURE_STIMULUS_PICTURES_H

#include "core/compare/folder.h"
#include "core/imageio/read.h"
#include "core/render/renderer.h"

typedef struct rc_pictures {
    const char *path;
    int count;
    rc_raw_layout raw;
    const rc_scene *scene; /* if it is one */
    rc_folder folder;      /* if it is one, with a file for each picture */
} rc_pictures;

/* Counts them, and adds their files to `files`. */
rc_status rc_pictures_find(rc_arena *arena, const char *path, rc_raw_layout raw, rc_input_files *files,
                           const rc_warnings *warnings, rc_pictures *out, rc_error *err);

/* Reads or draws one at a time, so that memory does not grow with their number. */
typedef struct rc_picture_reader rc_picture_reader;

rc_status rc_picture_reader_create(rc_arena *arena, const rc_pictures *pictures, rc_picture_reader **out,
                                   rc_error *err);
/* The first follows the last. The picture lasts until the next call. */
rc_status rc_picture_reader_next(rc_picture_reader *reader, rc_image *out, rc_error *err);

#endif
