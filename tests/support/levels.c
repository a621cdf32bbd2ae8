#include "tests/support/levels.h"

#include "core/imageio/png/encode.h"

void write_noise_texture(const char *path, int width, int height, int colors)
{
    rc_image texture;
    MUST(rc_image_create(&arena, width, height, 3, &texture, &err));
    const uint32_t salt = random_bits();
    for (int i = 0; i < width * height; i++)
        rc_pixel_store(texture.pixels + 3 * i, (salt + (uint32_t)random_int(1, colors)) * 2654435761u >> 8,
                       3);
    MUST(rc_png_save(&texture, path, &err));
}

static const char *material(const level_recipe *recipe, level_look textured_from, const char *name,
                            int colors)
{
    if (recipe->look < textured_from)
        return text_of("'#%06x'", random_bits() >> 8);
    const int width = recipe->texture_limit ? random_int(1, recipe->texture_limit) : 32;
    const int height = recipe->texture_limit ? random_int(1, recipe->texture_limit) : 32;
    write_noise_texture(name, width, height, colors);
    return text_of("{'texture': '%s'}", name);
}

static const char *make_rows(const level_recipe *recipe, rc_grid *grid)
{
    *grid = (rc_grid){recipe->width, recipe->depth, rc_arena_alloc(&arena, recipe->width, recipe->depth)};
    char *rows = rc_arena_alloc(&arena, recipe->width + 4, recipe->depth), *end = rows;
    for (int z = 0; z < grid->depth; z++) {
        end = stpcpy(end, z ? ",'" : "'");
        for (int x = 0; x < grid->width; x++) {
            const bool border = x == 0 || z == 0 || x == grid->width - 1 || z == grid->depth - 1;
            const bool middle = x == grid->width / 2 && z == grid->depth / 2;
            const bool solid = !middle && ((border && !recipe->open) || random_real(0, 1) < recipe->density);
            *end++ = ".123"[grid->cells[z * grid->width + x] = solid ? random_int(1, 3) : 0];
        }
        *end++ = '\'';
    }
    return rows;
}

random_level make_level(level_recipe recipe)
{
    random_level level = {.cell_size = recipe.cell_size.x > 0 ? recipe.cell_size : rc_vec(1, 1, 1)};
    const char *rows = make_rows(&recipe, &level.grid);
    /* Few colours are drawn as palette indices, and many as RGB. */
    const int colors = random_int(0, 1) ? 24 : 5000;
    const char *looks[5];
    for (int i = 0; i < 5; i++)
        looks[i] = material(&recipe, i < 3 ? TEXTURED_WALLS : TEXTURED_FLOORS, text_of("%d.png", i), colors);
    level.json =
        text_of("{'rows': [%s], 'wrap': %s, 'cell_size': [%.17g, %.17g, %.17g], 'side_shade': %s,"
                "'walls': {'1': %s, '2': %s, '3': %s}, 'floor': %s, 'ceiling': %s}",
                rows, recipe.wrap ? "true" : "false", level.cell_size.x, level.cell_size.y, level.cell_size.z,
                random_int(0, 3) ? "true" : "false", looks[0], looks[1], looks[2], looks[3], looks[4]);
    return level;
}

const char *place_in_air(const random_level *level, double x, double y, double z)
{
    for (;;) {
        const int column = random_int(0, level->grid.width - 1), row = random_int(0, level->grid.depth - 1);
        if (rc_grid_is_air(&level->grid, column, row))
            return text_of("[%.17g, %.17g, %.17g]", (column + x) * level->cell_size.x, y * level->cell_size.y,
                           (row + z) * level->cell_size.z);
    }
}

const char *random_place(const random_level *level)
{
    const double x = random_real(0.02, 0.98), y = random_real(0.1, 0.9), z = random_real(0.02, 0.98);
    return place_in_air(level, x, y, z);
}
