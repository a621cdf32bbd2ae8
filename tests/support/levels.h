/* Seeded random levels, as scene text. */
#ifndef RC_TESTS_LEVELS_H
#define RC_TESTS_LEVELS_H

#include "tests/support/support.h"

typedef enum level_look { FLAT, TEXTURED_WALLS, TEXTURED_FLOORS } level_look;

typedef struct level_recipe {
    int width, depth;
    double density;
    level_look look;
    int texture_limit; /* 0 for 32x32; otherwise any size up to this */
    bool open, wrap;   /* `open` leaves out the border */
    rc_vec3 cell_size; /* zero for 1 */
} level_recipe;

typedef struct random_level {
    const char *json; /* the value of "level" */
    rc_grid grid;
    rc_vec3 cell_size;
} random_level;

/* Every texel is one of `colors` random colours. */
void write_noise_texture(const char *path, int width, int height, int colors);
/* Writes its textures into the current folder. */
random_level make_level(level_recipe recipe);
/* A place in an air cell, as "[x, y, z]": the given fractions into the cell. */
const char *place_in_air(const random_level *level, double x, double y, double z);
const char *random_place(const random_level *level);

#endif
