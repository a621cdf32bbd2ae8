/* Reads an animated PNG a frame at a time, so that memory does not grow with its length. Each frame is
 * composed as a viewer shows it, with the APNG specification's dispose and blend operations. */
#ifndef RC_IMAGEIO_PNG_APNG_READER_H
#define RC_IMAGEIO_PNG_APNG_READER_H

#include "core/base/file.h"
#include "core/image/image.h"

typedef struct rc_apng_reader rc_apng_reader;

/* Whether an acTL chunk comes before the pixels. It rewinds the stream. */
bool rc_apng_is_animation(FILE *stream);
/* For a PNG without that chunk. Fails if it has more pictures all the same, which decoding would not show. */
rc_status rc_apng_check_still(rc_bytes file, rc_error *err);

/* `*default_image` is set if that is not the first frame. The stream must last while frames are read. */
rc_status rc_apng_reader_open(rc_arena *arena, FILE *stream, rc_apng_reader **out, int *frames,
                              const rc_image **default_image, rc_error *err);
/* As RC_PNG_EXACT. Fails if the file has fewer frames than it claims, or at the last one if it has more. */
rc_status rc_apng_reader_next(rc_apng_reader *reader, rc_arena *arena, rc_image *out, rc_error *err);

#endif
