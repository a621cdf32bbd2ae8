/* Reads text with a hex word for each pixel, as $writememh writes and $readmemh reads. An @ address counts
 * pixels from the start of the first frame. Every address up to the last must be given once, in any order. */
#ifndef RC_IMAGEIO_HEX_H
#define RC_IMAGEIO_HEX_H

#include "core/imageio/raw.h"

/* Whether the file starts with lines of hex words, as bytes of pixels are most unlikely to. */
bool rc_hex_is_at_start(FILE *stream);
/* `file` has its stream and size. */
rc_status rc_hex_open(rc_arena *arena, rc_frame_file file, rc_raw_layout layout, const rc_frame_file **out,
                      rc_error *err);

#endif
