/* The levels that the peers draw. "grid" is scenes/level.json; generate.c writes "noise" as a scene. */
#ifndef BENCH_LEVEL_H
#define BENCH_LEVEL_H

#include <stdbool.h>
#include <stdint.h>

enum { MAP = 64, BRICK_SIZE = 64, NOISE_SIZE = 256, WALL_KINDS = 4, HEADINGS = 16 };
enum { FLOOR_KIND = WALL_KINDS, CEILING_KIND, KINDS };
#define EYE_X 28.4
#define EYE_Z 27.3
#define FIRST_HEADING 0.1
#define TAN_HALF_FOV 0.66

/* 0 is air. "grid" has rooms of 8x8 cells with doorways and a pillar; "noise" keeps only the pillars, so its
 * walls are distant. */
static inline int cell_at(bool noise, int x, int z)
{
    const bool border = x <= 0 || z <= 0 || x >= MAP - 1 || z >= MAP - 1;
    const bool wall = (x % 8 == 0 && z % 8 != 4) || (z % 8 == 0 && x % 8 != 4);
    const bool pillar = x % 8 == 2 && z % 8 == 2;
    return border || (wall && !noise) || pillar ? 1 + (x / 3 + z / 5) % WALL_KINDS : 0;
}

static inline uint32_t scramble(int number)
{
    const uint32_t hash = (uint32_t)number * 2654435761u;
    return (hash ^ hash >> 15) * 2246822519u;
}

static const int TINTS[KINDS][3] = {{14, 6, 4}, {6, 8, 14}, {7, 13, 6}, {13, 12, 9}, {10, 8, 6}, {8, 8, 9}};

/* Red is the lowest byte. */
static inline uint32_t brick_texel(int kind, int u, int v)
{
    const bool mortar = v % 16 == 0 || (u + v / 16 * 16) % 32 == 0;
    const int level = (mortar ? 2 : 10) + (int)(scramble(kind * 4096 + v * BRICK_SIZE + u) >> 29);
    return (uint32_t)(level * (TINTS[kind][0] | TINTS[kind][1] << 8 | TINTS[kind][2] << 16));
}

/* Patches of every size and grain in each channel, so that neighbours differ as in a photograph. */
static inline uint32_t noise_texel(int kind, int u, int v)
{
    int light = 64;
    for (int octave = 0; octave < 6; octave++)
        light += (int)(scramble(((kind * 8 + octave) * 256 + (v >> octave)) * 256 + (u >> octave)) >> 27);
    uint32_t rgb = 0;
    for (int channel = 0; channel < 3; channel++) {
        const uint32_t grain = scramble(-(((kind * 3 + channel) * 256 + v) * 256 + u)) >> 27;
        rgb |= ((uint32_t)(light * TINTS[kind][channel] / 16) + grain) << 8 * channel;
    }
    return rgb;
}

static inline uint32_t texel_at(bool noise, int kind, int u, int v)
{
    return noise ? noise_texel(kind, u, v) : brick_texel(kind, u, v);
}

/* "furnished" is "grid" with doors, sprites and fog. */
enum { DOORS = 10, SPRITES = 50, DOOR_KIND = 3 };
#define FOG_START 2.0
#define FOG_END 14.0
#define FOG_COLOR 0x403020u
#define SPRITE_WIDTH 0.5
#define SPRITE_HEIGHT 0.7

/* In the doorways of the eye's room, and then in the next ones. */
static const struct door {
    int x, z;
    double open;
} DOOR_LIST[DOORS] = {{24, 28, 0.3}, {32, 28, 0.6}, {28, 24, 0}, {28, 32, 0.8}, {16, 28, 0.5},
                      {40, 28, 0.2}, {28, 16, 0.4}, {28, 40, 0}, {36, 24, 0.7}, {20, 32, 0.1}};

/* On one axis. Every third sprite stands in the eye's room, and the others in any of the nine nearest. */
static inline double sprite_coordinate(int number, int axis)
{
    const uint32_t bits = scramble(1000 + 2 * number + axis);
    return 25.3 + (bits >> 16) % 640 / 100.0 + (number % 3 ? 8 * ((int)(bits % 3) - 1) : 0);
}

/* A disc of bricks, with alpha in the top byte. */
static inline uint32_t sprite_texel(int u, int v)
{
    return (u - 32) * (u - 32) + (v - 32) * (v - 32) < 30 * 30 ? brick_texel(2, u, v) | 0xff000000 : 0;
}

#endif
