/* Lines and points, by Bresenham's algorithm. */
#ifndef RC_ENGINE_RASTER_LINE_H
#define RC_ENGINE_RASTER_LINE_H

#include "core/image/image.h"

/* The nearest line or point at a pixel; an inverse depth of 0 means none. */
typedef struct rc_line_fragment {
    int32_t inverse_depth;
    rc_color color;
} rc_line_fragment;

typedef struct rc_line_buffer {
    int width, height;
    int thickness; /* in samples: the side of one output pixel */
    rc_line_fragment *pixels;
    bool parallel; /* the view is, so colours are linear on the screen */
} rc_line_buffer;

typedef struct rc_line_end {
    int at[2]; /* a pixel, which may be off the picture */
    rc_line_fragment fragment;
} rc_line_end;

/* Includes both ends, and draws the same pixels in either direction. Skips the steps that are off the
 * picture. */
void rc_line_draw(const rc_line_buffer *lines, rc_line_end from, rc_line_end to);
/* `fraction` is Q.16. */
rc_color rc_color_lerp(rc_color from, rc_color to, int32_t fraction);

#endif
