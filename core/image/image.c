#include "core/image/image.h"

#include "core/base/text.h"

#include <inttypes.h>
#include <string.h>

uint32_t rc_channel_to_8_bits(uint32_t value, int bits)
{
    for (; bits < 8; bits *= 2)
        value |= value << bits;
    return value >> (bits - 8);
}

rc_color rc_color_quantize(rc_color color, int bits)
{
    if (bits == 8)
        return color;
    rc_color quantized = 0;
    for (int channel = 0; channel < 3; channel++)
        quantized |= rc_channel_to_8_bits(rc_color_channel(color, channel) >> (8 - bits), bits)
                     << (8 * channel);
    return quantized;
}

bool rc_color_parse(const char *text, rc_color *out)
{
    const size_t length = strlen(text);
    if (text[0] != '#' || (length != 4 && length != 7))
        return false;
    rc_color color = 0;
    for (int i = 0; i < 6; i++) {
        const int digit = rc_hex_digit(text[1 + (length == 4 ? i / 2 : i)]);
        if (digit < 0)
            return false;
        color |= (rc_color)digit << (4 * (i ^ 1));
    }
    *out = color;
    return true;
}

rc_status rc_image_check_size(int64_t width, int64_t height, rc_error *err)
{
    if (width < 1 || height < 1)
        return rc_bad_input(err, "a picture of %" PRId64 "x%" PRId64 " has no pixels", width, height);
    if (width > RC_MAX_IMAGE_SIDE || height > RC_MAX_IMAGE_SIDE || width * height > RC_MAX_IMAGE_PIXELS)
        return rc_bad_input(err,
                            "%" PRId64 "x%" PRId64 " is past the limit of %d pixels a side and %d in all",
                            width, height, RC_MAX_IMAGE_SIDE, RC_MAX_IMAGE_PIXELS);
    return RC_OK;
}

rc_status rc_image_create(rc_arena *arena, int width, int height, int channels, rc_image *out, rc_error *err)
{
    RC_TRY(rc_image_check_size(width, height, err));
    *out = (rc_image){.width = width, .height = height, .channels = channels};
    RC_NEW(arena, out->pixels, rc_image_stride(out) * (size_t)height, err);
    return RC_OK;
}

rc_status rc_image_create16(rc_arena *arena, int width, int height, int channels, rc_image *out,
                            rc_error *err)
{
    RC_TRY(rc_image_create(arena, width, height, channels, out, err));
    RC_NEW(arena, out->pixels16, rc_image_stride(out) * (size_t)height, err);
    return RC_OK;
}

void rc_image_round_to_8_bits(const rc_image *image)
{
    const size_t count = rc_image_stride(image) * (size_t)image->height;
    for (size_t i = 0; i < count; i++)
        image->pixels[i] = rc_round_to_8_bits(image->pixels16[i]);
}

rc_status rc_image_set_unknown(rc_arena *arena, rc_image *image, int x, int y, rc_error *err)
{
    if (!image->unknown)
        RC_NEW(arena, image->unknown, image->width * image->height, err);
    image->unknown[y * image->width + x] = 1;
    rc_pixel_store(rc_image_at(image, x, y), RC_MAGENTA, 3);
    for (int channel = 0; image->pixels16 && channel < 3; channel++)
        rc_image_at16(image, x, y)[channel] = (uint16_t)(257 * rc_color_channel(RC_MAGENTA, channel));
    return RC_OK;
}

rc_status rc_image_crop(rc_arena *arena, const rc_image *whole, int x, int y, int width, int height,
                        rc_image *out, rc_error *err)
{
    RC_TRY((whole->pixels16 ? rc_image_create16 : rc_image_create)(arena, width, height, whole->channels, out,
                                                                   err));
    out->palette = whole->palette;
    if (whole->unknown)
        RC_NEW(arena, out->unknown, width * height, err);
    const size_t stride = rc_image_stride(out);
    for (int row = 0; row < height; row++) {
        memcpy(rc_image_at(out, 0, row), rc_image_at(whole, x, y + row), stride);
        if (whole->pixels16)
            memcpy(rc_image_at16(out, 0, row), rc_image_at16(whole, x, y + row), stride * sizeof(uint16_t));
        if (whole->unknown)
            memcpy(out->unknown + row * width, whole->unknown + (y + row) * whole->width + x, (size_t)width);
    }
    return RC_OK;
}
