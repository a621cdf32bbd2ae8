#include "core/imageio/ppm.h"

#include "core/base/file.h"

bool rc_ppm_write(const rc_image *image, FILE *stream)
{
    rc_file_heed_alarm(true);
    fprintf(stream, "P6\n%d %d\n255\n", image->width, image->height);
    if (!image->palette)
        fwrite(image->pixels, rc_image_stride(image), (size_t)image->height, stream);
    for (int y = 0; image->palette && y < image->height && !ferror(stream); y++) {
        uint8_t row[3 * RC_MAX_IMAGE_SIDE];
        const uint8_t *indices = rc_image_at(image, 0, y);
        for (int x = 0; x < image->width; x++)
            rc_pixel_store(row + 3 * x, image->palette->colors[indices[x]], 3);
        fwrite(row, 3, (size_t)image->width, stream);
    }
    const bool whole = !ferror(stream) && fflush(stream) == 0;
    rc_file_heed_alarm(false);
    return whole;
}
