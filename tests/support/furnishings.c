#include "tests/support/furnishings.h"

#include <png.h>

void write_sprite_texture(const char *path, int width, int height, int colors)
{
    static const uint32_t ALPHAS[] = {0, 127, 128, 255, 255, 255};
    uint32_t *texels = rc_arena_alloc(&arena, (size_t)width * height, sizeof *texels);
    const uint32_t first = random_bits();
    for (int i = 0; i < width * height; i++) {
        const uint32_t color = (first + random_int(0, colors - 1) * 2654435761u) >> 8;
        texels[i] = color | ALPHAS[random_int(0, RC_COUNT(ALPHAS) - 1)] << 24;
    }
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};
    assert_true(png_image_write_to_file(&image, path, 0, texels, 0, NULL));
}

static bool is_wall(const rc_grid *grid, int x, int z)
{
    return rc_grid_holds(grid, x, z) && rc_grid_at(grid, x, z);
}

static double random_opening(void)
{
    return random_int(0, 3) ? random_real(0, 1) : random_int(0, 1);
}

const char *level_with_doors(const random_level *level, int count, int frames, const char *keys,
                             const char **inside)
{
    const rc_grid *grid = &level->grid;
    const char *doors = "", *place = NULL;
    write_noise_texture("door.png", random_int(1, 24), 16, 8);
    for (int i = 0; i < grid->width * grid->depth && count > 0; i++) {
        const int x = i % grid->width, z = i / grid->width;
        const bool held = (is_wall(grid, x - 1, z) && is_wall(grid, x + 1, z)) ||
                          (is_wall(grid, x, z - 1) && is_wall(grid, x, z + 1));
        if (is_wall(grid, x, z) || !held || random_int(0, 5) == 0)
            continue;
        const char *material = random_int(0, 3) ? "{'texture': 'door.png'}" : "'#c08040'";
        const char *moves = frames > 1 ? text_of(", 'keyframes': [{'frame': 0}, {'frame': %d, 'open': %g}]",
                                                 frames - 1, random_opening())
                                       : "";
        doors = text_of("%s%s{'cell': [%d, %d], 'material': %s, 'open': %g%s}", doors, *doors ? ", " : "", x,
                        z, material, random_opening(), moves);
        const double across = random_real(0.05, 0.95), along = random_real(0.05, 0.95);
        place = text_of("[%.9g, %.9g, %.9g]", (x + across) * level->cell_size.x, level->cell_size.y / 2,
                        (z + along) * level->cell_size.z);
        count--;
    }
    if (inside)
        *inside = place;
    return text_of("{%s 'doors': [%s], %s", keys, doors, level->json + 1);
}

static const char *sprite_place(const random_level *level)
{
    const double x = random_real(0.1, 0.9), y = random_int(0, 1) ? 0 : random_real(-0.3, 0.9);
    return place_in_air(level, x, y, random_real(0.1, 0.9));
}

const char *random_sprites(const random_level *level, int count, int frames)
{
    const char *sprites = "";
    write_sprite_texture("sprite0.png", 16, 16, 8);
    write_sprite_texture("sprite1.png", random_int(4, 21), 27, 8);
    for (int i = 0; i < count; i++) {
        const double width = random_real(0.1, 1.3) * level->cell_size.x,
                     height = random_real(0.1, 1.3) * level->cell_size.y;
        const char *moves = frames > 1
                                ? text_of(", 'keyframes': [{'frame': 0}, {'frame': %d, 'position': %s}]",
                                          frames - 1, sprite_place(level))
                                : "";
        sprites = text_of("%s%s{'texture': 'sprite%d.png', %s 'position': %s, 'size': [%g, %g]%s}", sprites,
                          i ? ", " : "", i % 2, i % 3 ? "" : "'region': [1, 2, 3, 9],", sprite_place(level),
                          width, height, moves);
    }
    return text_of("[%s]", sprites);
}

const char *random_fog(const random_level *level)
{
    const double start = random_int(0, 2) * random_real(0, 1) * level->cell_size.x;
    const double end = start + random_real(2, 12) * level->cell_size.x;
    return text_of("{'color': '#%06x', 'start': %g, 'end': %g}", random_bits() >> 8, start, end);
}

const char *random_sky(void)
{
    const int width = random_int(20, 200);
    write_noise_texture("sky.png", width, random_int(2, 60), 16);
    return "'sky.png'";
}
