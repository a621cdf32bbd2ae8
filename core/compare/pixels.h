/* Compares the pixels of two pictures, whatever their channels. */
#ifndef RC_COMPARE_PIXELS_H
#define RC_COMPARE_PIXELS_H

#include "core/compare/pair.h"

typedef enum rc_mark { RC_MARK_SAME, RC_MARK_DIFFERING, RC_MARK_UNKNOWN, RC_MARK_IGNORED } rc_mark;

/* The result borrows the pair's name. */
rc_frame_result rc_pair_compare(const rc_pair *pair, int tolerance, int max_pixels);
/* The larger width and height. False if the pair lacks a picture, or no picture can be so large. */
bool rc_pair_difference_size(const rc_pair *pair, int size[2]);
/* An rc_mark for each pixel of that size, in reading order. The pictures share their top left corner, and a
 * pixel that only one of them has differs. */
void rc_pair_marks(const rc_pair *pair, int tolerance, uint8_t *out);
/* The same as a picture: the expected one in dim grey, differing pixels red, unknown ones cyan and ignored
 * ones blue. */
rc_status rc_pair_draw_difference(rc_arena *arena, const rc_pair *pair, int tolerance, rc_image *out,
                                  rc_error *err);
/* How many of `flags`, one for each pixel of `image`, are not 0. `flags` may be NULL. */
int rc_count_set(const uint8_t *flags, const rc_image *image);
/* The first pixel in reading order that is set in `flags` but not in `except`, which may be NULL; or -1. */
int rc_first_set_outside(const uint8_t *flags, const uint8_t *except, const rc_image *image);

#endif
