/* Every texture, as a function from a place to its colour. */
#ifndef PAINTERS_H
#define PAINTERS_H

#include "paint.h"

#include <stdbool.h>

/* masonry.c */
painter paint_stone, paint_brick, paint_mossy_stone, paint_flagstones;
painter paint_large_brick, paint_large_slate, paint_large_rubble;
painter paint_small_brick, paint_small_slate, paint_small_mossy_stone;

/* woodwork.c */
painter paint_bookshelf, paint_door, paint_sliding_door, paint_doorpost, paint_beams, paint_small_crate;

/* ornaments.c */
painter paint_banner, paint_window, paint_torch;

/* garden.c. The sprig gives false in a hole. */
painter paint_grass, paint_bark;
bool paint_sprig(point at, color *out);

/* masonry.c: sets a band of wedge-shaped stones into `wall` around an opening, given the opening's depth. */
color frame_with_stone(color wall, point at, double opening_depth, point arch_center);

#endif
