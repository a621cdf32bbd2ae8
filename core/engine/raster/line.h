/* Lines and points, by Bresenham's algorithm. */
#ifndef RC_ENGINE_RASTER_LINE_H
#define RC_ENGINE_RASTER_LINE_H

#include "core/image/image.h"

/* The nearest line or point at a pixel; nearness 0 is none. */
typedef struct rc_dot {
    int32_t nearness;
    rc_color color;
} rc_dot;

typedef struct rc_dots {
    int width, height;
    int thickness; /* the samples a side of one finished pixel */
    rc_dot *pixels;
} rc_dots;

typedef struct rc_line_end {
    int at[2]; /* a pixel, which may be off the picture */
    rc_dot dot;
} rc_line_end;

/* Draws both ends, and the same pixels whichever comes first. Only the steps across the picture are taken. */
void rc_line_draw(const rc_dots *dots, rc_line_end from, rc_line_end to);
/* `share` is Q.16. */
rc_color rc_color_between(rc_color from, rc_color to, int32_t share);

#endif
