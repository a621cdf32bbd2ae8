#include "core/compare/regions.h"

#include "core/base/numbers.h"
#include "core/imageio/read.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

rc_status rc_box_from_numbers(const int numbers[4], rc_pixel_box *out, rc_error *err)
{
    if (numbers[2] < 1 || numbers[3] < 1)
        return rc_bad_input(err, "a box is at least 1x1, and this one is %dx%d", numbers[2], numbers[3]);
    *out = (rc_pixel_box){numbers[0], numbers[1], numbers[0] + numbers[2] - 1, numbers[1] + numbers[3] - 1};
    return RC_OK;
}

rc_status rc_box_parse(const char *text, rc_pixel_box *out, rc_error *err)
{
    static const char AFTER[] = ",,x";
    int numbers[4];
    for (int i = 0; i < 4; i++) {
        char *end;
        const long number = strtol(text, &end, 10);
        const char *after = end + strspn(end, " ");
        if (end == text || number < -RC_MAX_BOX_NUMBER || number > RC_MAX_BOX_NUMBER ||
            tolower((uint8_t)*after) != AFTER[i])
            return rc_bad_input(err, "expected X,Y,WxH: the top left pixel and a size, such as 0,0,640x2");
        numbers[i] = (int)number;
        text = after + 1;
    }
    return rc_box_from_numbers(numbers, out, err);
}

static bool is_black(const rc_image *image, int x, int y)
{
    if (!image->pixels16)
        return !rc_image_color(image, x, y);
    const uint16_t *pixel = rc_image_at16(image, x, y);
    return !(pixel[0] | pixel[1] | pixel[2]);
}

static rc_status read_mask(rc_arena *arena, rc_arena *scratch, rc_region_mask *mask, rc_error *err)
{
    rc_image image;
    uint8_t *ignored;
    RC_TRY(rc_png_read(scratch, mask->path, &image, err));
    if (image.unknown)
        return rc_bad_input(err, "%s: a mask cannot have unknown (X or Z) pixels", mask->path);
    RC_NEW(arena, ignored, image.width * image.height, err);
    *mask = (rc_region_mask){mask->path, image.width, image.height, ignored};
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            *ignored++ = !is_black(&image, x, y);
    return RC_OK;
}

rc_status rc_regions_add_mask(rc_arena *arena, rc_regions *regions, const char *path, rc_input_files *files,
                              rc_error *err)
{
    RC_TRY(rc_input_files_add(files, path, err));
    rc_region_mask mask = {.path = path};
    rc_arena scratch = {0};
    const rc_status status = read_mask(arena, &scratch, &mask, err);
    rc_arena_free(&scratch);
    RC_TRY(status);
    RC_PUSH(arena, regions->masks, mask, err);
    return RC_OK;
}

rc_status rc_regions_add_all(rc_arena *arena, rc_regions *regions, const rc_regions *more,
                             rc_input_files *files, rc_error *err)
{
    for (size_t i = 0; i < more->boxes.count; i++)
        RC_PUSH(arena, regions->boxes, more->boxes.items[i], err);
    for (size_t i = 0; i < more->masks.count; i++) {
        RC_TRY(rc_input_files_add(files, more->masks.items[i].path, err));
        RC_PUSH(arena, regions->masks, more->masks.items[i], err);
    }
    return RC_OK;
}

static void mark_box(rc_pixel_box box, const rc_image *frame, uint8_t *ignored)
{
    const int left = RC_MAX(box.left, 0), right = RC_MIN(box.right, frame->width - 1);
    const int top = RC_MAX(box.top, 0), bottom = RC_MIN(box.bottom, frame->height - 1);
    for (int y = top; left <= right && y <= bottom; y++)
        memset(ignored + y * frame->width + left, 1, (size_t)(right - left) + 1);
}

static rc_status mark_mask(const rc_regions *regions, const rc_region_mask *mask, const rc_image *frame,
                           uint8_t *ignored, rc_error *err)
{
    const int width = frame->width, height = frame->height, *whole = regions->whole_size;
    const uint8_t *from = mask->ignored;
    if (mask->width == whole[0] && mask->height == whole[1]) {
        from += regions->origin[1] * mask->width + regions->origin[0];
    } else if (mask->width != width || mask->height != height) {
        rc_error_set(err, "%s: this mask is %dx%d, but the frame is %dx%d", mask->path, mask->width,
                     mask->height, width, height);
        if (whole[0])
            rc_error_append(err, ", a window on %dx%d", whole[0], whole[1]);
        return RC_BAD_INPUT;
    }
    for (int y = 0; y < height; y++, from += mask->width, ignored += width)
        for (int x = 0; x < width; x++)
            ignored[x] |= from[x];
    return RC_OK;
}

rc_status rc_regions_mark(rc_arena *arena, const rc_regions *regions, const rc_image *frame,
                          const uint8_t **ignored, rc_error *err)
{
    if (!regions || !(regions->boxes.count || regions->masks.count))
        return RC_OK;
    const size_t area = (size_t)frame->width * (size_t)frame->height;
    uint8_t *all;
    RC_NEW(arena, all, area, err);
    if (*ignored)
        memcpy(all, *ignored, area);
    for (size_t i = 0; i < regions->boxes.count; i++)
        mark_box(regions->boxes.items[i], frame, all);
    for (size_t i = 0; i < regions->masks.count; i++)
        RC_TRY(mark_mask(regions, &regions->masks.items[i], frame, all, err));
    *ignored = all;
    return RC_OK;
}

rc_status rc_regions_apply(rc_arena *arena, const rc_regions *regions, rc_pair *pair, rc_error *err)
{
    if (!regions || !pair->expected || !pair->actual || !rc_image_same_size(pair->expected, pair->actual))
        return RC_OK;
    pair->is_window = regions->whole_size[0] != 0;
    return rc_regions_mark(arena, regions, pair->actual, &pair->ignored, err);
}

rc_checksum rc_regions_boxes_checksum(const rc_regions *regions)
{
    rc_checksum sum = {0};
    for (size_t i = 0; i < regions->boxes.count; i++) {
        rc_checksum one = {0};
        rc_checksum_add(&one, &regions->boxes.items[i], sizeof(rc_pixel_box));
        sum.high += one.high;
        sum.low += one.low;
    }
    return sum;
}

rc_checksum rc_regions_masks_checksum(const rc_regions *regions)
{
    rc_checksum checksum = {0};
    for (size_t i = 0; i < regions->masks.count; i++) {
        const rc_region_mask *mask = &regions->masks.items[i];
        rc_checksum_add(&checksum, &mask->width, sizeof mask->width);
        rc_checksum_add(&checksum, mask->ignored, (size_t)mask->width * (size_t)mask->height);
    }
    return checksum;
}
