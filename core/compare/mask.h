/* The mask of a frame's unknown (X or Z) pixels: a picture beside the frame, white where they are. */
#ifndef RC_COMPARE_MASK_H
#define RC_COMPARE_MASK_H

#include "core/compare/pair.h"

/* In place of a frame's ".png", names its mask. */
#define RC_MASK_ENDING ".unknown.png"

rc_status rc_mask_path(rc_arena *arena, const char *frame_path, const char **out, rc_error *err);
/* `unknown` has a byte for each pixel of `frame`. `ignored` tells later comparisons to leave them out. */
rc_status rc_mask_save(rc_arena *arena, const rc_image *frame, const uint8_t *unknown, bool ignored,
                       const char *path, rc_error *err);

/* Reads a still PNG into the pair, with the mask beside it if there is one. */
rc_status rc_pair_read_actual(rc_arena *arena, const char *path, rc_pair *pair, rc_error *err);
/* Each applies the mask at `path` to a side of the pair that has its picture already. */
rc_status rc_pair_mask_expected(rc_arena *arena, const char *path, rc_pair *pair, rc_error *err);
rc_status rc_pair_mask_actual(rc_arena *arena, const char *path, rc_pair *pair, rc_error *err);
/* The path of the mask beside a frame, or NULL if there is none. Only a PNG has one. */
rc_status rc_mask_find(rc_arena *arena, const char *frame_path, const char **out, rc_error *err);

#endif
