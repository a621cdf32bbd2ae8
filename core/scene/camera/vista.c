#include "core/scene/camera/vista.h"

#include "core/base/numbers.h"
#include "core/scene/level/generator.h"

#include <stdlib.h>

/* Rays advance by a quarter of a cell, in 1/CELL of a cell, and fan out over 60 degrees. */
enum { SEARCHED_SIDE = 32, CELL = 64, STRIDE = CELL / 4, FAN = 9, MAX_STRIDES = 48 };

/* A good view is deep in the middle, has no wall close by, and shows unlike walls, pillars and rings. */
static int score(const rc_grid *grid, rc_vista view)
{
    const bool diagonal = view.step_x && view.step_z;
    unsigned seen = 0;
    int sum = 0, nearest = MAX_STRIDES;
    for (int aside = -FAN; aside <= FAN; aside++) {
        const int dx = STRIDE * view.step_x - aside * view.step_z,
                  dz = STRIDE * view.step_z + aside * view.step_x;
        int strides = 0, type = 0;
        while (!type && ++strides < MAX_STRIDES)
            type = rc_grid_at(grid, (view.x * CELL + CELL / 2 + strides * dx) / CELL,
                              (view.z * CELL + CELL / 2 + strides * dz) / CELL);
        const int depth = diagonal ? strides * 7 / 5 : strides;
        sum += abs(aside) <= FAN / 3 ? RC_MIN(depth, 28) : RC_MIN(depth, 16) / 2;
        sum += type >= RC_CELL_PILLAR && depth < 20 ? 8 : 0;
        nearest = RC_MIN(nearest, depth);
        seen |= depth < 28 ? 1u << type : 0;
    }
    const unsigned landmarks = seen & (1u << RC_CELL_PILLAR | 1u << RC_CELL_RING);
    return sum + 30 * RC_MIN(nearest, 9) + 12 * __builtin_popcount(seen) + 40 * __builtin_popcount(landmarks);
}

rc_vista rc_vista_find(const rc_grid *generated)
{
    rc_vista best = {1, 1, 1, 0};
    int best_score = score(generated, best);
    for (int z = 1; z < RC_MIN(generated->depth, SEARCHED_SIDE); z++)
        for (int x = 1; x < RC_MIN(generated->width, SEARCHED_SIDE); x++)
            for (int way = 0; way < 9; way++) {
                const rc_vista view = {x, z, way % 3 - 1, way / 3 - 1};
                if (rc_grid_at(generated, x, z) || (!view.step_x && !view.step_z))
                    continue;
                const int points = score(generated, view);
                if (points > best_score) {
                    best_score = points;
                    best = view;
                }
            }
    return best;
}
