/* A looping animated PNG, written a frame at a time. It appears whole or not at all. */
#ifndef RC_IMAGEIO_PNG_APNG_H
#define RC_IMAGEIO_PNG_APNG_H

#include "core/base/file.h"

typedef struct rc_apng rc_apng;

/* Touches no file yet. `fps` is from 0.01 to 1000. An unfinished file goes with the arena. */
rc_status rc_apng_create(rc_arena *arena, const char *path, int frames, double fps, rc_apng **out,
                         rc_error *err);
/* Takes what rc_png_writer_encode() gave, with no stamp. The frames share a size and a palette. */
rc_status rc_apng_add(rc_apng *apng, rc_bytes png, rc_error *err);
/* After the last frame. */
rc_status rc_apng_finish(rc_apng *apng, rc_error *err);

#endif
