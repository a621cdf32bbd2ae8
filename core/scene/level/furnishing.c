/* Users' goldens depend on which random numbers are drawn here, and in what order: neither may change. */
#include "core/scene/level/furnishing.h"

#include "core/scene/camera/start_pose.h"
#include "core/scene/keyframes.h"
#include "core/scene/level/doors.h"
#include "core/scene/level/figure_textures.h"
#include "core/scene/level/generator.h"
#include "core/scene/level/wall_textures.h"

/* In cells. */
#define AUTO_OPEN 2.0
#define FIGURE_HEIGHT 0.8

/* Added to the seed, which has 32 bits. */
#define DOOR_STREAM (UINT64_C(1) << 32)
#define FIGURE_STREAM (UINT64_C(2) << 32)

static bool is_room_wall(const rc_grid *grid, int x, int z)
{
    const int type = rc_grid_at(grid, x, z);
    return type > 0 && type <= RC_CELL_DOORPOST;
}

/* A gap of one cell in a wall, with a room on either side. The cell is inside the border. */
static bool is_doorway(const rc_grid *grid, int x, int z)
{
    for (int dx = 0, dz = 1; dx < 2; dx++, dz--) {
        bool gap = !rc_grid_at(grid, x, z);
        for (int side = -1; side <= 1 && gap; side += 2) {
            const int i = x + side * dx, j = z + side * dz;
            gap = is_room_wall(grid, x + side * dz, z + side * dx) && !rc_grid_at(grid, i, j) &&
                  (!rc_grid_at(grid, i + dz, j + dx) || !rc_grid_at(grid, i - dz, j - dx));
        }
        if (gap)
            return true;
    }
    return false;
}

static rc_status place_doors(rc_arena *arena, rc_level *level, uint64_t state, int chance, rc_error *err)
{
    const rc_grid *grid = &level->grid;
    rc_door door = {.auto_open = AUTO_OPEN * fmax(level->cell_size.x, level->cell_size.z)};
    RC_TRY(rc_generated_door_material(arena, &door.material, err));
    RC_TRY(rc_track_still(arena, &(rc_door_keyframe){0}, sizeof(rc_door_keyframe), &door.track, err));
    for (int z = 1; z < grid->depth - 1; z++)
        for (int x = 1; x < grid->width - 1; x++) {
            if (!is_doorway(grid, x, z) || !rc_random_chance(&state, chance) || rc_level_door_at(level, x, z))
                continue;
            door.cell[0] = x;
            door.cell[1] = z;
            RC_TRY(rc_level_add_door(arena, level, door, err));
        }
    return RC_OK;
}

/* In a corner or along a wall, with a way round it, and next to no doorway and nothing that is `taken`. */
static bool suits_figure(const rc_grid *grid, const bool *taken, int x, int z)
{
    if (rc_grid_at(grid, x, z) || !rc_grid_can_fill(grid, x, z))
        return false;
    int air = 0, walls = 0;
    for (int j = z - 1; j <= z + 1; j++)
        for (int i = x - 1; i <= x + 1; i++) {
            if (taken[j * grid->width + i] || (!rc_grid_at(grid, i, j) && is_doorway(grid, i, j)))
                return false;
            air += !rc_grid_at(grid, i, j);
            walls += (i == x || j == z) && is_room_wall(grid, i, j);
        }
    return walls > 0 && air >= 4;
}

static rc_status place_figures(rc_arena *arena, const rc_level *level, uint64_t state, int chance,
                               rc_sprites *sprites, rc_error *err)
{
    const rc_grid *grid = &level->grid;
    const rc_vec3 size = level->cell_size;
    rc_image *pictures;
    RC_NEW(arena, pictures, RC_FIGURE_KINDS, err);
    for (int i = 0; i < RC_FIGURE_KINDS; i++)
        RC_TRY(rc_generated_figure(arena, i, &pictures[i], err));
    bool *taken;
    RC_NEW(arena, taken, grid->width * grid->depth, err);
    rc_pose start;
    rc_level_start_pose(level, &start);
    taken[(int)(start.position.z / size.z) * grid->width + (int)(start.position.x / size.x)] = true;
    const double texel = FIGURE_HEIGHT * fmin(size.y, fmin(size.x, size.z)) / RC_FIGURE_ROWS;
    for (int z = 1; z < grid->depth - 1; z++)
        for (int x = 1; x < grid->width - 1; x++) {
            if (!suits_figure(grid, taken, x, z) || !rc_random_chance(&state, chance))
                continue;
            taken[z * grid->width + x] = true;
            const rc_image *picture = &pictures[rc_random_below(&state, RC_FIGURE_KINDS)];
            const rc_sprite sprite = {.position = rc_vec((x + 0.5) * size.x, 0, (z + 0.5) * size.z),
                                      .width = texel * picture->width,
                                      .height = texel * picture->height};
            RC_TRY(rc_sprites_add_still(arena, sprites, sprite, picture, err));
        }
    return RC_OK;
}

rc_status rc_level_furnish(rc_arena *arena, const rc_json *file, const cJSON *item, rc_level *level,
                           rc_sprites *sprites, rc_error *err)
{
    const uint64_t seed = (uint64_t)rc_json_number(item, "seed");
    const int doors = rc_generator_chance(item, "doors"), figures = rc_generator_chance(item, "sprites");
    if (doors)
        RC_TRY_AT(file, rc_json_get(item, "doors"), err,
                  place_doors(arena, level, seed + DOOR_STREAM, doors, err));
    if (figures)
        RC_TRY_AT(file, rc_json_get(item, "sprites"), err,
                  place_figures(arena, level, seed + FIGURE_STREAM, figures, sprites, err));
    return RC_OK;
}
