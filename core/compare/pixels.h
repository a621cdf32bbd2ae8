/* Compares the pixels of two pictures, whatever their channels. */
#ifndef RC_COMPARE_PIXELS_H
#define RC_COMPARE_PIXELS_H

#include "core/compare/results.h"

/* The result borrows the pair's name. */
rc_frame_result rc_pair_compare(const rc_pair *pair, int tolerance, int max_pixels);
/* For two pictures of one size: the expected one in dim grey, differing pixels red, unknown ones cyan. */
rc_status rc_pair_draw_difference(rc_arena *arena, const rc_pair *pair, int tolerance, rc_image *out,
                                  rc_error *err);
/* White where the frame is unknown, and black elsewhere. */
rc_status rc_draw_unknown_mask(rc_arena *arena, const rc_image *frame, const uint8_t *unknown, rc_image *out,
                               rc_error *err);

#endif
