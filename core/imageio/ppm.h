/* Binary PPM (P6), for streams of frames. It has no alpha, so RGBA is written as PAM (P7). */
#ifndef RC_IMAGEIO_PPM_H
#define RC_IMAGEIO_PPM_H

#include "core/image/image.h"

#include <stdio.h>

/* False if the write failed; errno then says why. */
bool rc_ppm_write(const rc_image *image, FILE *stream);

#endif
