/* Seeded random doors, sprites, fog and skies for a random level, as scene text. */
#ifndef RC_TESTS_FURNISHINGS_H
#define RC_TESTS_FURNISHINGS_H

#include "tests/support/levels.h"

/* An RGBA picture whose texels are of `colors` random colours, with any alpha. */
void write_sprite_texture(const char *path, int width, int height, int colors);
/* The value of "level" with up to `count` doors, and more keys that each end in a comma. With `frames` above
 * 1, the doors move until then. `*inside` may be NULL; it gets a place in one door's cell, or NULL. */
const char *level_with_doors(const random_level *level, int count, int frames, const char *keys,
                             const char **inside);
/* The value of "sprites": some in the air, some through the floor, the ceiling or a wall. */
const char *random_sprites(const random_level *level, int count, int frames);
const char *random_fog(const random_level *level);
const char *random_sky(void);

#endif
