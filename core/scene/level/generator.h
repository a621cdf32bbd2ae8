/* Procedural levels, by binary space partitioning (BSP). The area is split along its longer side until the
 * parts are of room size, and every splitting wall gets an opening, so all rooms are connected. The random
 * numbers are SplitMix64's, and a doorway's place is picked by weighted reservoir sampling. */
#ifndef RC_SCENE_LEVEL_GENERATOR_H
#define RC_SCENE_LEVEL_GENERATOR_H

#include "core/scene/level/grid.h"

/* The cell types of a generated level. Plain walls take 1 to RC_WALL_STYLES. */
enum { RC_WALL_STYLES = 5, RC_CELL_DOORPOST, RC_CELL_PILLAR, RC_CELL_RING, RC_GENERATED_TYPES };

extern const rc_type rc_generator_type;

/* `item` is a checked rc_generator_type. The border is solid and all air is connected. */
rc_status rc_grid_generate(rc_arena *arena, const rc_json *file, const cJSON *item, rc_grid *out,
                           rc_error *err);
/* The next number of SplitMix64, scaled to 0 ... count - 1. */
int rc_random_below(uint64_t *state, int count);
/* `chance` is what rc_generator_chance() makes of a key from 0 to 1. */
bool rc_random_chance(uint64_t *state, int chance);
int rc_generator_chance(const cJSON *item, const char *key);

#endif
