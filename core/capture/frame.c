#include "core/capture/frame.h"

#include <string.h>

rc_status rc_frame_buffer_create(rc_arena *arena, int width, int height, int depth, rc_frame_buffer *out,
                                 rc_error *err)
{
    RC_TRY(rc_image_create(arena, width, height, 3, &out->image, err));
    if (depth == 16)
        RC_NEW(arena, out->image.pixels16, 3 * width * height, err);
    RC_NEW(arena, out->unknown, width * height, err);
    RC_NEW(arena, out->line_cycles, height, err);
    out->pixel_cycles = NULL;
    return RC_OK;
}

rc_status rc_frame_buffer_add_pixel_cycles(rc_arena *arena, rc_frame_buffer *frame, rc_error *err)
{
    const size_t count = (size_t)frame->image.width * (size_t)frame->image.height;
    RC_NEW(arena, frame->pixel_cycles, count, err);
    for (size_t i = 0; i < count; i++)
        frame->pixel_cycles[i] = -1;
    return RC_OK;
}

void rc_frame_buffer_copy_line(rc_frame_buffer *to, const rc_frame_buffer *from, int x, int count)
{
    memmove(to->image.pixels, from->image.pixels + 3 * x, 3 * (size_t)count);
    if (to->image.pixels16)
        memmove(to->image.pixels16, from->image.pixels16 + 3 * x, 3 * (size_t)count * sizeof(uint16_t));
    memmove(to->unknown, from->unknown + x, (size_t)count);
    to->line_cycles[0] = from->line_cycles[0];
    if (to->pixel_cycles)
        memmove(to->pixel_cycles, from->pixel_cycles + x, (size_t)count * sizeof(int64_t));
}

void rc_frame_buffer_store_known(rc_frame_buffer *frame, int x, int y, const rc_color_decoder *colors,
                                 const rc_samples *samples, size_t first, size_t count)
{
    const size_t at = (size_t)y * (size_t)frame->image.width + (size_t)x;
    const rc_logic *red = samples->values[0], *green = samples->values[1], *blue = samples->values[2];
    const uint16_t *reds = colors->levels[0], *greens = colors->levels[1], *blues = colors->levels[2];
    uint8_t *bytes = frame->image.pixels + 3 * at;
    for (size_t i = first; i < first + count; i++, bytes += 3) {
        bytes[0] = (uint8_t)reds[red[i].value];
        bytes[1] = (uint8_t)greens[green[i].value];
        bytes[2] = (uint8_t)blues[blue[i].value];
    }
    memset(frame->unknown + at, 0, count);
}

rc_captured rc_frame_buffer_finish(const rc_frame_buffer *frame, int clocks_per_pixel)
{
    const bool any_unknown =
        memchr(frame->unknown, 1, (size_t)frame->image.width * (size_t)frame->image.height);
    return (rc_captured){&frame->image,
                         {.unknown = any_unknown ? frame->unknown : NULL,
                          .line_cycles = frame->line_cycles,
                          .clocks_per_pixel = clocks_per_pixel,
                          .pixel_cycles = frame->pixel_cycles}};
}
