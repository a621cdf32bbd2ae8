/* Seeded random objects, as scene text. */
#ifndef RC_TESTS_TRIANGLES_H
#define RC_TESTS_TRIANGLES_H

#include "tests/support/support.h"

/* "[x, y, z]" within `reach` of the origin on each axis. */
const char *random_point(double reach);
/* The value of "triangles": each within `size` of a point within `reach`. */
const char *random_triangles(int count, double reach, double size);
/* A closed, lumpy ball of radius about 1, with texture coordinates and, if asked, vertex colours. */
void write_ball(const char *path, int rings, bool colored);

typedef struct triangle_recipe {
    double unit;
    bool glossy;       /* textures, vertex colours, smooth normals, highlights and several lights */
    const char *extra; /* scene keys */
} triangle_recipe;

/* Two balls and loose triangles over a floor that reaches behind the eye, at 320x200. */
const rc_scene *random_triangle_scene(int seed, triangle_recipe recipe);
/* Draws frame 0 at every --cpu level, releases the scene, and counts the pixels that are not background. */
long drawn_pixels(const rc_scene *scene);

#endif
