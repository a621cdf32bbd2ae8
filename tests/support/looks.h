/* Seeded random scenes with cut-outs, emission, mipmaps, wrap modes, tints and directional lights. */
#ifndef RC_TESTS_LOOKS_H
#define RC_TESTS_LOOKS_H

#include "tests/support/support.h"

/* RGBA noise, whose alpha is alike over blocks of a few texels. */
rc_image random_rgba(int width, int height);
/* Gives the material random textures, filter, wrap modes, holes, tint and emission. */
void randomize_looks(rc_material *material);
/* A glossy random_triangle_scene() with those scene keys, whose materials and lights are then changed. */
rc_scene *random_scene_with_looks(int seed, double unit, const char *extra);

#endif
