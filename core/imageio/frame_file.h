/* What the readers of PPM, raw and hex files have in common. Each checks its whole file when it opens it, and
 * then reads any frame on demand, so memory does not grow with their number. */
#ifndef RC_IMAGEIO_FRAME_FILE_H
#define RC_IMAGEIO_FRAME_FILE_H

#include "core/image/image.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { RC_MAX_FRAMES_OF_FILE = 1000000 };

/* The first member of each reader's own state. */
typedef struct rc_frame_file {
    FILE *stream;
    off_t size;
    int frames;
    rc_status (*read)(const struct rc_frame_file *file, int frame, rc_arena *arena, rc_image *out,
                      rc_error *err);
} rc_frame_file;

#define rc_too_many_frames(err) \
    rc_bad_input(err, "has more frames than the limit of %d", RC_MAX_FRAMES_OF_FILE)
#define rc_file_changed(err) rc_bad_input(err, "the file changed while it was read")

static inline rc_status rc_frame_file_seek(const rc_frame_file *file, off_t offset, rc_error *err)
{
    return fseeko(file->stream, offset, SEEK_SET) == 0
               ? RC_OK
               : rc_bad_input(err, "cannot read: %s", strerror(errno));
}

#endif
