/* Colours and pictures in memory: indexed, RGB or RGBA, of 8 or 16 bits a channel. sample.h filters them,
 * with bilinear sampling for textures and a box filter for supersampling. File formats are in core/imageio.
 */
#ifndef RC_IMAGE_IMAGE_H
#define RC_IMAGE_IMAGE_H

#include "core/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "colours are stored by copying their low bytes");

enum { RC_MAX_IMAGE_SIDE = 16384, RC_MAX_IMAGE_PIXELS = 1 << 26, RC_PALETTE_SIZE = 256 };

/* Red in the lowest byte, then green and blue: the order of an RGB row. */
typedef uint32_t rc_color;

#define RC_RGB(red, green, blue) ((rc_color)(red) | (rc_color)(green) << 8 | (rc_color)(blue) << 16)

/* What an unknown (X or Z) pixel is drawn as. */
#define RC_MAGENTA RC_RGB(255, 0, 255)

static inline uint32_t rc_color_channel(rc_color color, int channel)
{
    return color >> (8 * channel) & 0xff;
}

/* The colour as the number 0xRRGGBB. */
static inline uint32_t rc_color_hex(rc_color color)
{
    return __builtin_bswap32(color) >> 8;
}

/* What `side_shade` does to a wall. */
static inline rc_color rc_color_halved(rc_color color)
{
    return color >> 1 & 0x7f7f7f;
}

/* Repeats a value of `bits` bits to fill `depth` bits, which is no fewer. */
static inline uint32_t rc_repeat_bits(uint32_t value, int bits, int depth)
{
    for (; bits < depth; bits *= 2)
        value |= value << bits;
    return value >> (bits - depth);
}

/* Repeats or truncates a channel of `bits` bits to make 8. */
uint32_t rc_channel_to_8_bits(uint32_t value, int bits);
/* Keeps each channel's top bits and repeats them to fill 8. */
rc_color rc_color_quantize(rc_color color, int bits);
/* Reads "#rrggbb" or "#rgb". */
bool rc_color_parse(const char *text, rc_color *out);

typedef struct rc_palette {
    int count;
    rc_color colors[RC_PALETTE_SIZE];
} rc_palette;

/* Rows follow each other with no gap. */
typedef struct rc_image {
    int width, height;
    int channels; /* 1: indices into `palette`; 3: RGB; 4: RGBA */
    const rc_palette *palette;
    uint8_t *pixels;
    /* Of a 16-bit picture: the exact channels, laid out as `pixels`, which has them rounded to 8 bits. */
    uint16_t *pixels16;
    /* Of a picture from a text file: a byte a pixel, nonzero where that has X or Z. NULL if it has none. */
    uint8_t *unknown;
    /* Of an RGB picture over a transparent background: a byte a pixel, 1 where something is drawn. The others
     * are 0, and their pixels black. Otherwise NULL. */
    uint8_t *coverage;
} rc_image;

static inline uint8_t rc_round_to_8_bits(uint16_t channel)
{
    return (uint8_t)((channel + 128) / 257);
}

rc_status rc_image_check_size(int64_t width, int64_t height, rc_error *err);
/* A black picture. */
rc_status rc_image_create(rc_arena *arena, int width, int height, int channels, rc_image *out, rc_error *err);
/* The same with 16 bits a channel. After filling `pixels16`, call rc_image_round_to_8_bits(). */
rc_status rc_image_create16(rc_arena *arena, int width, int height, int channels, rc_image *out,
                            rc_error *err);
/* Sets `pixels` from `pixels16`. */
void rc_image_round_to_8_bits(const rc_image *image);
/* Of an RGB picture: makes the pixel magenta, and notes it in `unknown`. */
rc_status rc_image_set_unknown(rc_arena *arena, rc_image *image, int x, int y, rc_error *err);
/* A copy of the part whose top left corner is (x, y). It shares the palette. */
rc_status rc_image_crop(rc_arena *arena, const rc_image *whole, int x, int y, int width, int height,
                        rc_image *out, rc_error *err);

static inline bool rc_image_same_size(const rc_image *a, const rc_image *b)
{
    return a->width == b->width && a->height == b->height;
}

static inline size_t rc_image_stride(const rc_image *image)
{
    return (size_t)image->width * (size_t)image->channels;
}

static inline uint8_t *rc_image_at(const rc_image *image, int x, int y)
{
    return image->pixels + (size_t)y * rc_image_stride(image) + (size_t)x * (size_t)image->channels;
}

static inline uint16_t *rc_image_at16(const rc_image *image, int x, int y)
{
    return image->pixels16 + (size_t)y * rc_image_stride(image) + (size_t)x * (size_t)image->channels;
}

static inline uint8_t *rc_coverage_at(const rc_image *image, int x, int y)
{
    return image->coverage + (size_t)y * (size_t)image->width + (size_t)x;
}

static inline rc_color rc_image_color(const rc_image *image, int x, int y)
{
    const uint8_t *pixel = rc_image_at(image, x, y);
    return image->palette ? image->palette->colors[pixel[0]] : RC_RGB(pixel[0], pixel[1], pixel[2]);
}

/* Stores an index or a colour, whichever a picture of 1 or 3 channels holds. */
static inline void rc_pixel_store(uint8_t *pixel, uint32_t value, int channels)
{
    __builtin_memcpy(pixel, &value, channels == 1 ? 1 : 3);
}

#endif
