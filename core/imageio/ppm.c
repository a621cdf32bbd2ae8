#include "core/imageio/ppm.h"

#include "core/base/file.h"

#include <endian.h>

static void write_16_bits(const rc_image *image, FILE *stream)
{
    for (int y = 0; y < image->height && !ferror(stream); y++) {
        uint16_t row[3 * RC_MAX_IMAGE_SIDE];
        const uint16_t *channels = rc_image_at16(image, 0, y);
        for (int i = 0; i < 3 * image->width; i++)
            row[i] = htobe16(channels[i]);
        fwrite(row, 3 * sizeof *row, (size_t)image->width, stream);
    }
}

static void write_indexed(const rc_image *image, FILE *stream)
{
    for (int y = 0; y < image->height && !ferror(stream); y++) {
        uint8_t row[3 * RC_MAX_IMAGE_SIDE];
        const uint8_t *indices = rc_image_at(image, 0, y);
        for (int x = 0; x < image->width; x++)
            rc_pixel_store(row + 3 * x, image->palette->colors[indices[x]], 3);
        fwrite(row, 3, (size_t)image->width, stream);
    }
}

bool rc_ppm_write(const rc_image *image, FILE *stream)
{
    rc_file_heed_alarm(true);
    fprintf(stream,
            image->channels == 4 ? "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL %d\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
                                 : "P6\n%d %d\n%d\n",
            image->width, image->height, image->pixels16 ? UINT16_MAX : UINT8_MAX);
    if (image->pixels16)
        write_16_bits(image, stream);
    else if (image->palette)
        write_indexed(image, stream);
    else
        fwrite(image->pixels, rc_image_stride(image), (size_t)image->height, stream);
    const bool whole = !ferror(stream) && fflush(stream) == 0;
    rc_file_heed_alarm(false);
    return whole;
}
