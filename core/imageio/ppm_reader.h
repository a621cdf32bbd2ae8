/* Reads PPM and PGM, binary (P6, P5) or text (P3, P2), with any number of pictures one after another. */
#ifndef RC_IMAGEIO_PPM_READER_H
#define RC_IMAGEIO_PPM_READER_H

#include "core/imageio/frame_file.h"

/* Whether the file starts like one of Netpbm's, of any kind. */
bool rc_ppm_is_at_start(FILE *stream);
/* `file` has its stream and size. A maxval above 255 gives 16-bit pictures. */
rc_status rc_ppm_open(rc_arena *arena, rc_frame_file file, const rc_frame_file **out, rc_error *err);

#endif
