#include "core/capture/video/full_raster.h"

#include "core/base/numbers.h"

#include <string.h>

enum { MAX_CLOCKS = 1 << 26 };

rc_status rc_full_raster_add(rc_arena *arena, rc_full_raster *raster, rc_logic controls, rc_pixel pixel,
                             int64_t cycle, rc_error *err)
{
    if (raster->clocks.count == MAX_CLOCKS)
        return rc_environment_error(err, "a picture takes more than the %d clocks that a full raster holds",
                                    MAX_CLOCKS);
    rc_raster_clock clock = {.unknown = pixel.unknown, .controls = (uint8_t)controls.value, .cycle = cycle};
    memcpy(clock.channels, pixel.channels, sizeof clock.channels);
    RC_PUSH(arena, raster->clocks, clock, err);
    return RC_OK;
}

void rc_full_raster_drop(rc_full_raster *raster, size_t count)
{
    if (raster->clocks.count < count)
        return;
    raster->clocks.count -= count;
    memmove(raster->clocks.items, raster->clocks.items + count,
            raster->clocks.count * sizeof(rc_raster_clock));
}

/* The syncs hide colour, so that they show in a design that does not blank. */
static rc_pixel blanking_pixel(rc_pixel shown, unsigned controls, const rc_video_timing *timing, int depth)
{
    const bool h = ((controls & RC_PIN_BIT(RC_PIN_HSYNC)) != 0) == timing->across.polarity;
    const bool v = ((controls & RC_PIN_BIT(RC_PIN_VSYNC)) != 0) == timing->down.polarity;
    const bool lit = shown.channels[0] || shown.channels[1] || shown.channels[2];
    const int marks[3] = {32, h ? 128 : 32, v ? 160 : 32};
    for (int channel = 0; channel < 3 && (h || v || !lit); channel++)
        shown.channels[channel] = (uint16_t)(marks[channel] * (depth == 16 ? 257 : 1));
    shown.unknown = false;
    return shown;
}

static void draw(rc_full_raster *raster, const rc_meter *meter, const rc_video *video, int64_t row_clocks)
{
    const rc_video_timing timing = rc_meter_read(meter, video);
    rc_frame_buffer *frame = &raster->frame;
    for (int y = 0; y < frame->image.height; y++) {
        const int64_t start = y * row_clocks + video->sample_phase;
        for (int x = 0; x < frame->image.width; x++) {
            const size_t at = (size_t)(start + (int64_t)x * video->clocks_per_pixel);
            const rc_raster_clock clock =
                at < raster->clocks.count ? raster->clocks.items[at] : (rc_raster_clock){.cycle = -1};
            const rc_pixel pixel = {{clock.channels[0], clock.channels[1], clock.channels[2]}, clock.unknown};
            const bool visible = x < video->size[0] && y < video->size[1];
            rc_frame_buffer_store_at_cycle(
                frame, x, y,
                visible ? pixel : blanking_pixel(pixel, clock.controls, &timing, video->colors.depth),
                clock.cycle);
        }
    }
}

rc_status rc_full_raster_restart(rc_arena *arena, rc_full_raster *raster, const rc_meter *meter,
                                 const rc_video *video, rc_error *err)
{
    const int64_t clocks = (int64_t)raster->clocks.count;
    const int64_t line = rc_meter_line(meter) ? rc_meter_line(meter) : clocks;
    const int64_t row_clocks = line * video->lines_per_pixel;
    /* The first frame gives the size of all. */
    if (raster->due && !raster->frame.unknown) {
        const int width = (int)rc_ceil_div(RC_MIN(line, clocks), video->clocks_per_pixel);
        const int height = (int)rc_ceil_div(RC_MAX(clocks - line / 2, 1), row_clocks);
        RC_TRY(rc_frame_buffer_create(arena, width, height, video->colors.depth, &raster->frame, err));
        RC_TRY(rc_frame_buffer_add_pixel_cycles(arena, &raster->frame, err));
    }
    if (raster->due)
        draw(raster, meter, video, row_clocks);
    raster->due = false;
    raster->clocks.count = 0;
    return RC_OK;
}
