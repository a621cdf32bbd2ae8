/* Colour reduction, for textures that are stored as indices. */
#ifndef PALETTE_H
#define PALETTE_H

#include "paint.h"

enum { PALETTE_SIZE = 16 };

/* Replaces each texel with the nearest of PALETTE_SIZE colours, chosen by k-means. */
void reduce_to_palette(color *texels, int count);

#endif
