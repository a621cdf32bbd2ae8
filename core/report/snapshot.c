#include "core/report/snapshot.h"

#include "core/compare/pixels.h"
#include "core/json/json.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

static const char PREFIX[] = "data:image/png;base64,";
static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";

enum { COMPRESSION_LEVEL = 4 };

static const rc_palette MARKS = {RC_MARK_IGNORED + 1,
                                 {[RC_MARK_DIFFERING] = RC_RGB(255, 32, 32),
                                  [RC_MARK_UNKNOWN] = RC_RGB(0, 255, 255),
                                  [RC_MARK_IGNORED] = RC_RGB(48, 64, 224)}};

/* The page reads the values with a decoder of its own, which knows only 8 bits and the filter "up". */
static void write_png(png_structp png, png_infop info, const rc_image *image)
{
    const rc_palette *palette = image->palette;
    const int direct = image->channels == 4 ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB;
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8,
                 palette ? PNG_COLOR_TYPE_PALETTE : direct, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    if (palette) {
        png_color entries[RC_PALETTE_SIZE];
        for (int i = 0; i < palette->count; i++)
            rc_pixel_store((uint8_t *)&entries[i], palette->colors[i], 3);
        png_set_PLTE(png, info, entries, palette->count);
    }
    if (palette == &MARKS)
        png_set_tRNS(png, info, (png_byte[]){[RC_MARK_SAME] = 0}, 1, NULL);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_write_info(png, info);
    for (int y = 0; y < image->height; y++)
        png_write_row(png, rc_image_at(image, 0, y));
    png_write_end(png, NULL);
}

static bool encode(const rc_image *image, FILE *stream)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    volatile bool done = false;
    if (info) {
        if (!setjmp(png_jmpbuf(png))) {
            png_init_io(png, stream);
            write_png(png, info, image);
            done = true;
        }
    }
    png_destroy_write_struct(&png, &info);
    return done;
}

static void write_base64(const uint8_t *bytes, size_t size, char *out)
{
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            *out++ = DIGITS[at + i <= size ? group >> (18 - 6 * i) & 63 : 64];
    }
}

static rc_status add_picture(rc_arena *arena, cJSON *object, const char *key, const rc_image *image,
                             rc_error *err)
{
    char *bytes = NULL, *address;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    if (!stream)
        return rc_out_of_memory(err);
    const bool encoded = encode(image, stream), closed = fclose(stream) == 0;
    RC_TRY(rc_arena_defer(arena, free, bytes, err));
    if (!encoded || !closed)
        return rc_out_of_memory(err);
    RC_NEW(arena, address, sizeof PREFIX + (size + 2) / 3 * 4, err);
    write_base64((const uint8_t *)bytes, size, stpcpy(address, PREFIX));
    return cJSON_AddStringToObject(object, key, address) ? RC_OK : rc_out_of_memory(err);
}

static rc_status draw_marks(rc_arena *arena, const rc_pair *pair, int tolerance, const int size[2],
                            rc_image *out, rc_error *err)
{
    RC_TRY(rc_image_create(arena, size[0], size[1], 1, out, err));
    out->palette = &MARKS;
    rc_pair_marks(pair, tolerance, out->pixels);
    return RC_OK;
}

rc_status rc_snapshot_take(rc_arena *arena, const rc_pair *pair, int tolerance, const char **out,
                           rc_error *err)
{
    const rc_image *expected = pair->expected, *actual = pair->actual;
    cJSON *object;
    RC_TRY(rc_json_create(arena, &object, err));
    if (expected && !pair->alone)
        RC_TRY(add_picture(arena, object, "expected", expected, err));
    if (actual)
        RC_TRY(add_picture(arena, object, "actual", actual, err));
    int size[2];
    if (rc_pair_difference_size(pair, size)) {
        rc_image marks;
        RC_TRY(draw_marks(arena, pair, tolerance, size, &marks, err));
        RC_TRY(add_picture(arena, object, "marks", &marks, err));
    }
    char *text = cJSON_PrintUnformatted(object);
    if (!text)
        return rc_out_of_memory(err);
    *out = text;
    return rc_arena_defer(arena, free, text, err);
}

bool rc_snapshot_is_sound(const cJSON *pictures)
{
    if (!cJSON_IsObject(pictures))
        return false;
    for (const cJSON *item = pictures->child; item; item = item->next) {
        const char *text = cJSON_GetStringValue(item);
        if (!text || strncmp(text, PREFIX, strlen(PREFIX)) != 0)
            return false;
        text += strlen(PREFIX);
        if (text[strspn(text, DIGITS)])
            return false;
    }
    return true;
}
