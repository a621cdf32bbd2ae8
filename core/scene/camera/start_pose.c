#include "core/scene/camera/start_pose.h"

#include "core/base/numbers.h"
#include "core/fixed/degrees.h"
#include "core/scene/level/generator.h"

#include <stdlib.h>

/* An air cell, and the step to one of its eight neighbours, along which the camera looks. */
typedef struct grid_view {
    int x, z, step_x, step_z;
} grid_view;

/* A view is scored by marching a fan of rays, 60 degrees wide, a quarter of a cell at a time. Positions are
 * in units of 1/CELL of a cell. */
enum { SEARCHED_SIDE = 32, CELL = 64, STEP = CELL / 4, RAYS_PER_SIDE = 9, MAX_STEPS = 48 };

/* A good view is deep in the middle, has no wall close by, and shows different walls, pillars and rings. */
static int score_generated_view(const rc_grid *grid, grid_view view)
{
    const bool diagonal = view.step_x && view.step_z;
    unsigned seen = 0;
    int sum = 0, nearest = MAX_STEPS;
    for (int ray = -RAYS_PER_SIDE; ray <= RAYS_PER_SIDE; ray++) {
        const int dx = STEP * view.step_x - ray * view.step_z, dz = STEP * view.step_z + ray * view.step_x;
        int steps = 0, type = 0;
        while (!type && ++steps < MAX_STEPS)
            type = rc_grid_at(grid, (view.x * CELL + CELL / 2 + steps * dx) / CELL,
                              (view.z * CELL + CELL / 2 + steps * dz) / CELL);
        const int depth = diagonal ? steps * 7 / 5 : steps;
        sum += abs(ray) <= RAYS_PER_SIDE / 3 ? RC_MIN(depth, 28) : RC_MIN(depth, 16) / 2;
        sum += type >= RC_CELL_PILLAR && depth < 20 ? 8 : 0;
        nearest = RC_MIN(nearest, depth);
        seen |= depth < 28 ? 1u << type : 0;
    }
    const unsigned landmarks = seen & (1u << RC_CELL_PILLAR | 1u << RC_CELL_RING);
    return sum + 30 * RC_MIN(nearest, 9) + 12 * __builtin_popcount(seen) + 40 * __builtin_popcount(landmarks);
}

/* Only the corner at the origin is searched, so a large level takes no longer. */
static grid_view best_generated_view(const rc_grid *generated)
{
    grid_view best = {1, 1, 1, 0};
    int best_score = score_generated_view(generated, best);
    for (int z = 1; z < RC_MIN(generated->depth, SEARCHED_SIDE); z++)
        for (int x = 1; x < RC_MIN(generated->width, SEARCHED_SIDE); x++)
            for (int direction = 0; direction < 9; direction++) {
                const grid_view view = {x, z, direction % 3 - 1, direction / 3 - 1};
                if (rc_grid_at(generated, x, z) || (!view.step_x && !view.step_z))
                    continue;
                const int points = score_generated_view(generated, view);
                if (points > best_score) {
                    best_score = points;
                    best = view;
                }
            }
    return best;
}

/* Counts the air cells straight ahead. Those with air beside them count for more, as they show more. */
static int score_axis_view(const rc_grid *grid, int x, int z, int along_z)
{
    enum { LOOK_AHEAD = 12 };
    const int along_x = !along_z;
    int score = 0;
    for (int i = 0; i < LOOK_AHEAD && rc_grid_is_air(grid, x, z); i++, x += along_x, z += along_z)
        score += 2 + rc_grid_is_air(grid, x + along_z, z + along_x) +
                 rc_grid_is_air(grid, x - along_z, z - along_x);
    return score;
}

void rc_level_start_pose(const rc_level *level, rc_pose *pose)
{
    const rc_grid *grid = &level->grid;
    const rc_vec3 size = level->cell_size;
    if (level->generated) {
        const grid_view view = best_generated_view(grid);
        pose->position = rc_vec((view.x + 0.5) * size.x, size.y / 2, (view.z + 0.5) * size.z);
        pose->yaw = rc_atan2_degrees(view.step_z * size.z, view.step_x * size.x);
        return;
    }
    int best = -1;
    for (int z = 0; z < grid->depth; z++)
        for (int x = 0; x < grid->width; x++)
            for (int along_z = 0; along_z < 2; along_z++) {
                /* Only views with a wall behind them are tried, which also keeps the search short. */
                if (rc_grid_is_air(grid, x - !along_z, z - along_z))
                    continue;
                const int score = score_axis_view(grid, x, z, along_z);
                if (score <= best)
                    continue;
                best = score;
                pose->position = rc_vec((x + 0.5) * size.x, size.y / 2, (z + 0.5) * size.z);
                pose->yaw = 90 * along_z;
            }
}
