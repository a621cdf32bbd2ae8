/* The figures of generated levels: a knight, a barrel, a shrub, a brazier and an urn. They take their colours
 * from the wall textures, so a frame can still be drawn with a palette. */
#ifndef RC_SCENE_LEVEL_FIGURE_TEXTURES_H
#define RC_SCENE_LEVEL_FIGURE_TEXTURES_H

#include "core/image/image.h"

enum { RC_FIGURE_KINDS = 5, RC_FIGURE_ROWS = 32 /* of the tallest */ };

/* An RGBA picture. */
rc_status rc_generated_figure(rc_arena *arena, int figure, rc_image *out, rc_error *err);

#endif
