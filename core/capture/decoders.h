/* The kinds of decoder. A bench has the key of exactly one. */
#ifndef RC_CAPTURE_DECODERS_H
#define RC_CAPTURE_DECODERS_H

#include "core/capture/framebuffer/framebuffer.h"
#include "core/capture/lcd/lcd.h"
#include "core/capture/stream/stream.h"
#include "core/capture/video/video.h"

/* A line for each: its key in a bench, that key's rc_type, its rc_decoder_kind, and words for the reference.
 */
#define RC_DECODERS(DECODER)                                                 \
    DECODER("video", rc_video_type, rc_video_decoder_kind,                   \
            "The pins of a raster, and how they make frames.")               \
    DECODER("stream", rc_stream_type, rc_stream_decoder_kind,                \
            "Pixels that come with `valid` and `ready`, as in AXI4-Stream.") \
    DECODER("framebuffer", rc_framebuffer_type, rc_framebuffer_decoder_kind, \
            "A write port into a picture's memory.")                         \
    DECODER("lcd", rc_lcd_type, rc_lcd_decoder_kind, "The SPI wires of an ST7789, ST7735 or ILI9341 display.")

#endif
