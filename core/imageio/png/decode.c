#include "core/imageio/png/decode.h"

#include "core/imageio/png/inflate.h"

#include <png.h>
#include <string.h>

static const char CUT_OFF[] = "the file is cut off";

static void png_take(png_structp png, png_bytep out, size_t wanted)
{
    rc_bytes *rest = png_get_io_ptr(png);
    if (rest->size < wanted)
        png_error(png, CUT_OFF);
    memcpy(out, rest->data, wanted);
    *rest = (rc_bytes){rest->data + wanted, rest->size - wanted};
}

static void png_failed(png_structp png, png_const_charp message)
{
    rc_error_set(png_get_error_ptr(png), "not a whole PNG picture: %s", message);
    png_longjmp(png, 1);
}

static void png_warned(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

static rc_status png_pixels(png_structp png, png_infop info, rc_arena *arena, bool exact, rc_image *out,
                            rc_error *err)
{
    /* Skips text, profiles and the like. libpng would first clear as much memory as their lengths claim. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    const int width = (int)png_get_image_width(png, info), height = (int)png_get_image_height(png, info);
    RC_TRY(rc_image_check_size(width, height, err));
    const rc_bytes *rest = png_get_io_ptr(png);
    if (png_get_rowbytes(png, info) * (size_t)height / RC_BEST_DEFLATION > rest->size)
        png_error(png, CUT_OFF);
    png_set_expand(png);
    const bool in_16_bits = exact && png_get_bit_depth(png, info) == 16;
    (in_16_bits ? png_set_swap : png_set_scale_16)(png);
    png_set_gray_to_rgb(png);
    if (!exact)
        png_set_strip_alpha(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    RC_TRY((in_16_bits ? rc_image_create16 : rc_image_create)(arena, width, height,
                                                              png_get_channels(png, info), out, err));
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < height; y++)
            png_read_row(png, in_16_bits ? (png_bytep)rc_image_at16(out, 0, y) : rc_image_at(out, 0, y),
                         NULL);
    if (in_16_bits)
        rc_image_round_to_8_bits(out);
    png_read_end(png, NULL);
    return RC_OK;
}

rc_status rc_png_decode(rc_arena *arena, rc_bytes file, bool exact, rc_image *out, rc_error *err)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, err, png_failed, png_warned);
    png_infop info = png_create_info_struct(png);
    volatile rc_status status = RC_BAD_INPUT;
    if (!info) {
        status = rc_out_of_memory(err);
    } else if (!setjmp(png_jmpbuf(png))) {
        png_set_read_fn(png, &file, png_take);
        status = png_pixels(png, info, arena, exact, out, err);
    }
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}

static rc_status make_rgb(rc_arena *arena, rc_image *image, rc_error *err)
{
    const rc_image from = *image;
    RC_TRY(rc_image_create(arena, from.width, from.height, 3, image, err));
    for (int y = 0; y < from.height; y++) {
        uint8_t *row = rc_image_at(image, 0, y);
        for (int x = 0; x < from.width; x++)
            rc_pixel_store(row + 3 * x, rc_image_color(&from, x, y), 3);
    }
    return RC_OK;
}

rc_status rc_png_decode_as(rc_arena *arena, rc_bytes file, rc_png_form form, rc_image *out, rc_error *err)
{
    rc_arena scratch = {0};
    const bool decoded = rc_png_inflate(arena, &scratch, file, out);
    rc_arena_free(&scratch);
    if (!decoded)
        return rc_png_decode(arena, file, form != RC_PNG_RGB, out, err);
    const bool fits =
        form == RC_PNG_AS_STORED || out->channels == 3 || (form == RC_PNG_EXACT && out->channels == 4);
    return fits ? RC_OK : make_rgb(arena, out, err);
}
