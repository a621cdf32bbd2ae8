/* The regions that a user leaves out of a comparison: boxes, and masks whose pixels are not black there. */
#ifndef RC_COMPARE_REGIONS_H
#define RC_COMPARE_REGIONS_H

#include "core/base/input_files.h"
#include "core/compare/pair.h"

enum { RC_MAX_BOX_NUMBER = 1000000000 };

typedef struct rc_region_mask {
    const char *path;
    int width, height;
    const uint8_t *ignored; /* a byte a pixel: 1 or 0 */
} rc_region_mask;

/* Starts as {0}. Threads may share it once it is filled in. */
typedef struct rc_regions {
    RC_LIST(rc_pixel_box) boxes;
    RC_LIST(rc_region_mask) masks;
    /* If the frames are only a window on a larger picture: its size, and the window's top left pixel. A mask
     * may then be of that size, as a golden may. Boxes are always placed in the frame. Otherwise zeros. */
    int whole_size[2], origin[2];
} rc_regions;

/* From X, Y, the width and the height, each within RC_MAX_BOX_NUMBER of 0. */
rc_status rc_box_from_numbers(const int numbers[4], rc_pixel_box *out, rc_error *err);
/* Reads "X,Y,WxH". */
rc_status rc_box_parse(const char *text, rc_pixel_box *out, rc_error *err);
/* Reads a picture file, and lists it among `files`. */
rc_status rc_regions_add_mask(rc_arena *arena, rc_regions *regions, const char *path, rc_input_files *files,
                              rc_error *err);
/* Shares the pixels of the masks of `more`, and lists their files among `files`. */
rc_status rc_regions_add_all(rc_arena *arena, rc_regions *regions, const rc_regions *more,
                             rc_input_files *files, rc_error *err);

/* `*ignored` is NULL or has a byte for each pixel of `frame`. It is replaced by a copy that has the regions
 * too, if there are any; `regions` may be NULL. A mask of another size is bad input. */
rc_status rc_regions_mark(rc_arena *arena, const rc_regions *regions, const rc_image *frame,
                          const uint8_t **ignored, rc_error *err);
/* The same for a pair's `ignored`, if it has two pictures of one size. */
rc_status rc_regions_apply(rc_arena *arena, const rc_regions *regions, rc_pair *pair, rc_error *err);

/* Neither the order of the boxes nor the paths of the masks count. */
rc_checksum rc_regions_boxes_checksum(const rc_regions *regions);
rc_checksum rc_regions_masks_checksum(const rc_regions *regions);

#endif
