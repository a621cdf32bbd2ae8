/* Paints the example scenes' textures into hall/, castle/, classic/, garden/ and maze/ under the folder
 * given. */
#include "figures.h"
#include "painters.h"
#include "palette.h"

#include <math.h>
#include <stb_image_write.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SIZE = 256, CHANNELS = 3, MAX_FIGURES = 7 };

typedef struct style {
    int size;
    int samples;   /* a texel, along each axis */
    bool grounded; /* darkened towards floor and ceiling, which the renderer does not light */
    bool paletted;
} style;

static const style HALL_WALL = {.size = 128, .samples = 3, .grounded = true};
static const style HALL_PLANE = {.size = 128, .samples = 3};
static const style CASTLE_DOOR = {.size = 256, .samples = 2, .grounded = true};
static const style CLASSIC = {.size = 256, .samples = 2};
/* Four palettes of 16 make the 64 colours that a small FPGA has room for. */
static const style MAZE = {.size = 32, .samples = 1, .paletted = true};

static const struct texture {
    const char *file;
    painter *paint;
    const style *style;
} TEXTURES[] = {
    {"hall/stone.png", paint_stone, &HALL_WALL},
    {"hall/brick.png", paint_brick, &HALL_WALL},
    {"hall/moss.png", paint_mossy_stone, &HALL_WALL},
    {"hall/bookshelf.png", paint_bookshelf, &HALL_WALL},
    {"hall/banner.png", paint_banner, &HALL_WALL},
    {"hall/window.png", paint_window, &HALL_WALL},
    {"hall/torch.png", paint_torch, &HALL_WALL},
    {"hall/door.png", paint_door, &HALL_WALL},
    {"hall/flagstones.png", paint_flagstones, &HALL_PLANE},
    {"hall/beams.png", paint_beams, &HALL_PLANE},
    {"castle/door.png", paint_sliding_door, &CASTLE_DOOR},
    {"castle/doorpost.png", paint_doorpost, &HALL_WALL},
    {"classic/brick.bmp", paint_large_brick, &CLASSIC},
    {"classic/slate.bmp", paint_large_slate, &CLASSIC},
    {"classic/rubble.bmp", paint_large_rubble, &CLASSIC},
    {"garden/grass.png", paint_grass, &CLASSIC},
    {"garden/bark.png", paint_bark, &HALL_PLANE},
    {"maze/brick.png", paint_small_brick, &MAZE},
    {"maze/slate.png", paint_small_slate, &MAZE},
    {"maze/moss.png", paint_small_mossy_stone, &MAZE},
    {"maze/crate.png", paint_small_crate, &MAZE},
};

/* Pictures with holes, side by side. */
static const struct atlas {
    const char *file;
    int count;
    const solid *figures[MAX_FIGURES];
} ATLASES[] = {
    {"castle/figures.png", 7, {KNIGHT, WIZARD, GHOST, BARREL, BRAZIER, TREE, CHANDELIER}},
    {"garden/sprig.png", 1, {NULL}},
};

static color paint_texel(const struct texture *texture, int x, int y)
{
    const int size = texture->style->size, samples = texture->style->samples;
    color mean = {0};
    int taken = 0;
    for (int j = 0; j < samples; j++) {
        for (int i = 0; i < samples; i++) {
            const point at = {(x + (i + 0.5) / samples) / size, (y + (j + 0.5) / samples) / size};
            mean = mix(mean, texture->paint(at), 1.0 / ++taken);
        }
    }
    if (!texture->style->grounded)
        return mean;
    const double down = (y + 0.5) / size;
    return shade(mean, 1 - 0.45 * ramp(0.2, -0.06, down) - 0.35 * ramp(0.84, 1.05, down));
}

static uint8_t to_byte(double channel)
{
    return (uint8_t)lround(fmin(fmax(channel, 0), 255));
}

static bool write_texture(const struct texture *texture, const char *path)
{
    static color texels[MAX_SIZE * MAX_SIZE];
    static uint8_t bytes[MAX_SIZE * MAX_SIZE][CHANNELS];
    const int size = texture->style->size, count = size * size;

    for (int i = 0; i < count; i++)
        texels[i] = paint_texel(texture, i % size, i / size);
    if (texture->style->paletted)
        reduce_to_palette(texels, count);
    for (int i = 0; i < count; i++) {
        bytes[i][0] = to_byte(texels[i].red);
        bytes[i][1] = to_byte(texels[i].green);
        bytes[i][2] = to_byte(texels[i].blue);
    }
    if (strstr(texture->file, ".bmp"))
        return stbi_write_bmp(path, size, size, CHANNELS, bytes);
    return stbi_write_png(path, size, size, CHANNELS, bytes, size * CHANNELS);
}

static bool paint_shape(const solid *figure, point at, color *out)
{
    return figure ? paint_relief(figure, at, out) : paint_sprig(at, out);
}

/* A texel is a hole unless the figure covers half of it. With no figure, it is of the sprig. */
static void paint_figure_texel(const solid *figure, int x, int y, uint8_t *rgba)
{
    color mean = {0}, sample;
    int covered = 0;
    for (int j = 0; j < 2; j++)
        for (int i = 0; i < 2; i++)
            if (paint_shape(figure, (point){(x + 0.25 + 0.5 * i) / MAX_SIZE, (y + 0.25 + 0.5 * j) / MAX_SIZE},
                            &sample))
                mean = mix(mean, sample, 1.0 / ++covered);
    if (covered >= 2)
        memcpy(rgba, (uint8_t[]){to_byte(mean.red), to_byte(mean.green), to_byte(mean.blue), 255}, 4);
}

static bool write_atlas(const struct atlas *atlas, const char *path)
{
    static uint8_t bytes[MAX_SIZE][MAX_SIZE * MAX_FIGURES][4];
    const int width = MAX_SIZE * atlas->count;
    memset(bytes, 0, sizeof bytes);
    for (int y = 0; y < MAX_SIZE; y++)
        for (int x = 0; x < width; x++)
            paint_figure_texel(atlas->figures[x / MAX_SIZE], x % MAX_SIZE, y, bytes[y][x]);
    return stbi_write_png(path, width, MAX_SIZE, 4, bytes, sizeof *bytes);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: generate TEXTURE_FOLDER\n", stderr);
        return 2;
    }
    const size_t count = sizeof TEXTURES / sizeof *TEXTURES;
    for (size_t i = 0; i < count + sizeof ATLASES / sizeof *ATLASES; i++) {
        char path[4096];
        const int length = snprintf(path, sizeof path, "%s/%s", argv[1],
                                    i < count ? TEXTURES[i].file : ATLASES[i - count].file);
        if (length >= (int)sizeof path ||
            !(i < count ? write_texture(&TEXTURES[i], path) : write_atlas(&ATLASES[i - count], path))) {
            fprintf(stderr, "%s: cannot write; its folder must exist\n", path);
            return 3;
        }
    }
    return 0;
}
