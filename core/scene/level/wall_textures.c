#include "core/scene/level/wall_textures.h"

#include "core/base/numbers.h"
#include "core/scene/level/generator.h"

#include <stdlib.h>

/* A style's `texel` function returns an index into a colour ramp. The first SHADES entries run from its dark
 * colour to its light one, and the next TRIM entries are shades of its trim colour. */
enum { SIDE = 32, SHADES = RC_WALL_SHADES, TRIM = RC_TRIM_SHADES, MIDDLE = 6 };

typedef struct wall_style {
    int (*texel)(const struct wall_style *wall, int u, int v);
    rc_color dark, light, trim;
    int block_width, block_height, stagger;
} wall_style;

static int noise(int a, int b, int count)
{
    uint32_t bits = (uint32_t)a * 0x9e3779b1u + (uint32_t)b * 0x85ebca77u + 1;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return (int)((bits >> 16) % (uint32_t)count);
}

static int grain(int u, int v)
{
    const int speck = noise(u, v, 8);
    return (speck == 0) - (speck == 1);
}

/* Rows of bricks, each brick with its own tone, lit from the top left. */
static int blocks(const wall_style *wall, int u, int v)
{
    const int course = v / wall->block_height, shifted = (u + course % 2 * wall->stagger) % SIDE;
    const int x = shifted % wall->block_width, y = v % wall->block_height;
    if (x == wall->block_width - 1 || y == wall->block_height - 1)
        return 1;
    const int bevel = (x == 0 || y == 0) - (y == wall->block_height - 2);
    return MIDDLE - 1 + noise(shifted / wall->block_width, course + SIDE, 3) + bevel + grain(u, v);
}

/* Every style has the same cornice and skirting, so that different walls match where they meet. */
static int trimmed_wall(const wall_style *wall, int u, int v)
{
    static const int CORNICE[] = {2, 3, 0}, SKIRTING[] = {3, 1, 1, 0};
    if (v < (int)RC_COUNT(CORNICE))
        return SHADES + CORNICE[v];
    if (v >= SIDE - (int)RC_COUNT(SKIRTING))
        return SHADES + SKIRTING[v - (SIDE - (int)RC_COUNT(SKIRTING))];
    return blocks(wall, u, v - 3);
}

/* Planks, in a frame and under two riveted bands. */
static int doorpost(const wall_style *wall, int u, int v)
{
    const int x = RC_MIN(u, SIDE - 1 - u), y = RC_MIN(v, SIDE - 1 - v);
    if (x < 2 || y < 2)
        return SHADES + 1 + (RC_MIN(x, y) == 0);
    if (y >= 6 && y <= 8)
        return SHADES + (y == 7 && x % 7 == 5 ? 3 : y == 7);
    if ((u - 2) % wall->block_width == wall->block_width - 1)
        return 2;
    return MIDDLE - 1 + noise((u - 2) / wall->block_width, 0, 3) + noise(u, (v + 3 * u) / 7, 2);
}

/* Iron plate round a barred hatch and a wooden panel, with a handle on the edge that leads. */
static int door(const wall_style *wall, int u, int v)
{
    (void)wall;
    const int x = RC_MIN(u, SIDE - 1 - u), y = RC_MIN(v, SIDE - 1 - v);
    const bool lit = u + v < SIDE - 1;
    if (x == 0 || y == 0)
        return SHADES + (lit ? 3 : 0);
    if (u >= 2 && u <= 3 && v >= 13 && v <= 19)
        return u == 2 ? SHADES - 1 : SHADES - 4;
    if (x >= 10 && v >= 4 && v <= 10)
        return u % 3 == 0 || v == 7 ? SHADES + 1 + (u % 3 == 0) : 0;
    if (x >= 6 && v >= 14 && v <= 27)
        return x == 6 || v == 14 || v == 27 ? 1 + 2 * (u + v > SIDE + 4)
                                            : MIDDLE + ((x + v) % 4 ? 2 : -2) + grain(u, v);
    if ((x == 3 && v % 5 == 3) || (y == 2 && x % 5 == 3))
        return SHADES + 3;
    return SHADES + 2 - (noise(u, v / 3, 7) == 0);
}

/* A fluted shaft between a capital and a base. */
static int pillar(const wall_style *wall, int u, int v)
{
    static const int FLUTE[] = {9, 5, 7, 9}, END[] = {8, 10, 6, SHADES + 3, SHADES + 1};
    const int y = RC_MIN(v, SIDE - 1 - v);
    return y < (int)RC_COUNT(END) ? END[y] : FLUTE[u % wall->block_width] - (y == (int)RC_COUNT(END)) * 2;
}

/* A gold diamond in a frame. */
static int ring_center(const wall_style *wall, int u, int v)
{
    const int x = abs(2 * u - (SIDE - 1)) / 2, y = abs(2 * v - (SIDE - 1)) / 2;
    if (RC_MAX(x, y) == 14 || x + y == 9 || x + y == 10 || x + y < 3)
        return SHADES + 2 + (u + v < SIDE);
    if (RC_MAX(x, y) == 13 || x + y == 11)
        return 2;
    return MIDDLE + (x + y < 9 ? 3 : (u / wall->block_width + v / wall->block_height) % 2);
}

#define STONE RC_RGB(0xd8, 0xd0, 0xc0)
#define GOLD RC_RGB(0xf8, 0xcc, 0x68)

static const wall_style STYLES[RC_GENERATED_TYPES] = {
    [1] = {trimmed_wall, RC_RGB(0x70, 0x54, 0x38), RC_RGB(0xff, 0xe4, 0xac), STONE, 16, 5, 8},
    [2] = {trimmed_wall, RC_RGB(0x50, 0x28, 0x24), RC_RGB(0xfc, 0x88, 0x60), STONE, 8, 5, 4},
    [3] = {trimmed_wall, RC_RGB(0x28, 0x38, 0x58), RC_RGB(0x98, 0xc4, 0xf8), STONE, 16, 5, 5},
    [4] = {trimmed_wall, RC_RGB(0x30, 0x44, 0x2c), RC_RGB(0xb4, 0xdc, 0x90), STONE, 16, 13, 8},
    [5] = {trimmed_wall, RC_RGB(0x1c, 0x48, 0x50), RC_RGB(0x80, 0xe4, 0xd8), STONE, 8, 5, 0},
    [RC_CELL_DOORPOST] = {doorpost, RC_RGB(0x38, 0x20, 0x14), RC_RGB(0xd8, 0x98, 0x58),
                          RC_RGB(0x98, 0x94, 0x98), 7, 0, 0},
    [RC_CELL_PILLAR] = {pillar, RC_RGB(0x68, 0x60, 0x5c), RC_RGB(0xfc, 0xf4, 0xe4), GOLD, 4, 0, 0},
    [RC_CELL_RING] = {ring_center, RC_RGB(0x28, 0x10, 0x34), RC_RGB(0xb0, 0x4c, 0x88), GOLD, 2, 2, 0},
};

static rc_color blend(rc_color from, rc_color to, uint32_t step, uint32_t steps)
{
    rc_color color = 0;
    for (int i = 0; i < 3; i++)
        color |= (rc_color_channel(from, i) * (steps - step) + rc_color_channel(to, i) * step) / steps
                 << 8 * i;
    return color;
}

rc_color rc_generated_wall_color(int type, int shade)
{
    const wall_style *wall = &STYLES[type];
    return shade < SHADES ? blend(wall->dark, wall->light, (uint32_t)shade, SHADES - 1)
                          : blend(0, wall->trim, (uint32_t)(shade - SHADES + 2), TRIM + 1);
}

/* Draws `texel` in the colours of a type. */
static rc_status draw(rc_arena *arena, int (*texel)(const wall_style *, int, int), int type, rc_material *out,
                      rc_error *err)
{
    rc_image *texture;
    RC_NEW(arena, texture, 1, err);
    RC_TRY(rc_image_create(arena, SIDE, SIDE, 3, texture, err));
    for (int v = 0; v < SIDE; v++)
        for (int u = 0; u < SIDE; u++)
            rc_pixel_store(rc_image_at(texture, u, v),
                           rc_generated_wall_color(type, texel(&STYLES[type], u, v)), 3);
    *out = rc_material_plain(RC_WHITE);
    out->texture = texture;
    return RC_OK;
}

rc_status rc_generated_wall_material(rc_arena *arena, int type, rc_material *out, rc_error *err)
{
    return draw(arena, STYLES[type].texel, type, out, err);
}

rc_status rc_generated_door_material(rc_arena *arena, rc_material *out, rc_error *err)
{
    return draw(arena, door, RC_CELL_DOORPOST, out, err);
}

rc_material rc_default_wall_material(int type)
{
    static const rc_color COLORS[] = {
        RC_RGB(0xc8, 0xb0, 0x8a), RC_RGB(0xb8, 0x5a, 0x44), RC_RGB(0x5a, 0x8a, 0xb0),
        RC_RGB(0x74, 0xa0, 0x62), RC_RGB(0xd8, 0xa8, 0x48), RC_RGB(0x90, 0x6c, 0xa8),
        RC_RGB(0x4c, 0xa4, 0x9c),
    };
    return rc_material_plain(COLORS[(size_t)(type - 1) % RC_COUNT(COLORS)]);
}
