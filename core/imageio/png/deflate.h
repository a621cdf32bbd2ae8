/* A picture's rows as the IDAT chunks of a PNG: many times quicker than libpng's own compressor.
 * Bands of rows are compressed apart, so they stay in the cache and can go to different threads. The bands
 * depend only on the picture's size, so the bytes never depend on the number of threads. */
#ifndef RC_IMAGEIO_PNG_DEFLATE_H
#define RC_IMAGEIO_PNG_DEFLATE_H

#include "core/base/cpu.h"
#include "core/base/file.h"
#include "core/image/image.h"

typedef struct rc_deflater rc_deflater;

/* For pictures of the same size and channels as `like`. */
rc_status rc_deflater_create(rc_arena *arena, const rc_image *like, int threads, rc_deflater **out,
                             rc_error *err);
/* Returns the number of chunks, and adds the CPU time of other threads to *helpers_ms. */
int rc_deflater_run(rc_deflater *deflater, const rc_image *image, rc_cpu cpu, double *helpers_ms);
rc_bytes rc_deflater_chunk(const rc_deflater *deflater, int index);

#endif
