/* A frame as a decoder builds it and hands it over. */
#ifndef RC_CAPTURE_FRAME_H
#define RC_CAPTURE_FRAME_H

#include "core/capture/color.h"
#include "core/compare/results.h"

/* Valid until the next frame is asked for. */
typedef struct rc_captured {
    const rc_image *image;
    rc_capture_facts facts;
} rc_captured;

typedef struct rc_frame_buffer {
    rc_image image;
    uint8_t *unknown;      /* a byte a pixel */
    int64_t *line_cycles;  /* the clock of each line's first pixel */
    int64_t *pixel_cycles; /* that of each pixel, or -1; NULL until rc_frame_buffer_add_pixel_cycles() */
} rc_frame_buffer;

rc_status rc_frame_buffer_create(rc_arena *arena, int width, int height, int depth, rc_frame_buffer *out,
                                 rc_error *err);
/* For pixels that come at no fixed rate. */
rc_status rc_frame_buffer_add_pixel_cycles(rc_arena *arena, rc_frame_buffer *frame, rc_error *err);
/* Copies `count` pixels of line 0 of `from`, from `x` on, to the start of line 0 of `to`, which may be the
 * same. */
void rc_frame_buffer_copy_line(rc_frame_buffer *to, const rc_frame_buffer *from, int x, int count);
/* Stores `count` samples from `first` on, from (x, y) to the right. They have no unknown bits, and
 * rc_color_is_plain() holds. */
void rc_frame_buffer_store_known(rc_frame_buffer *frame, int x, int y, const rc_color_decoder *colors,
                                 const rc_samples *samples, size_t first, size_t count);
rc_captured rc_frame_buffer_finish(const rc_frame_buffer *frame, int clocks_per_pixel);

static inline void rc_frame_buffer_store(rc_frame_buffer *frame, int x, int y, rc_pixel pixel)
{
    const size_t at = (size_t)y * (size_t)frame->image.width + (size_t)x;
    uint16_t *exact = frame->image.pixels16;
    uint8_t *bytes = frame->image.pixels + 3 * at;
    for (size_t channel = 0; channel < 3; channel++)
        bytes[channel] =
            exact ? rc_round_to_8_bits(pixel.channels[channel]) : (uint8_t)pixel.channels[channel];
    if (exact)
        __builtin_memcpy(exact + 3 * at, pixel.channels, sizeof pixel.channels);
    frame->unknown[at] = pixel.unknown;
}

/* For a frame that has pixel cycles. */
static inline void rc_frame_buffer_store_at_cycle(rc_frame_buffer *frame, int x, int y, rc_pixel pixel,
                                                  int64_t cycle)
{
    rc_frame_buffer_store(frame, x, y, pixel);
    frame->pixel_cycles[(size_t)y * (size_t)frame->image.width + (size_t)x] = cycle;
}

#endif
