/* Colours, tiling noise and shapes for the texture painters.
 * Only exactly rounded arithmetic is used (no sin, exp or pow), so every machine paints the same texels. */
#ifndef PAINT_H
#define PAINT_H

#include <stdint.h>

/* A place on a texture: u runs right and v down, both from 0 to 1. */
typedef struct point {
    double u, v;
} point;

/* Channels run from 0 to 255 and are clamped only when written. */
typedef struct color {
    double red, green, blue;
} color;

typedef color painter(point at);

color rgb(uint32_t hex);
color mix(color from, color to, double amount);
color shade(color base, double brightness);

double fraction(double value);
/* Eases from 0 at `from` to 1 at `to`; either may be the larger. */
double ramp(double from, double to, double value);
int wrap(int index, int count);

/* These three are repeatable and lie in [0, 1). The noises tile, with `across` by `down` features. */
double chance(int seed, int column, int row);
double noise(int seed, point at, int across, int down);
double clouds(int seed, point at, int across, int down);

/* Shapes are given by depth: the distance to the outline, positive inside. */
double disc_depth(point at, point center, double radius);
double box_depth(point at, point top_left, point bottom_right);

/* Darkens the wall around a shape that stands proud of it. */
color cast_shadow(color wall, double depth, double reach);
/* Brightness across a rounded bar lit from the top left, for `across` from 0 to 1. */
double bar_light(double across);

#endif
