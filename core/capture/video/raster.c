#include "core/capture/video/raster.h"

#include "core/base/numbers.h"

#include <string.h>

#define UNKNOWN_BIT 0x80000000u
#define SYNC_BITS (RC_PIN_BIT(RC_PIN_HSYNC) | RC_PIN_BIT(RC_PIN_VSYNC))

enum { MAX_CLOCKS = 1 << 26 };

rc_status rc_full_raster_add(rc_arena *arena, rc_full_raster *raster, rc_sample pins, rc_color color,
                             bool unknown, rc_error *err)
{
    if (raster->clocks.count == MAX_CLOCKS)
        return rc_environment_error(err, "a picture takes more than the %d clocks that --full-raster holds",
                                    MAX_CLOCKS);
    const uint32_t clock = (color & RC_COLOR_BITS) | (pins.value & SYNC_BITS) | (unknown ? UNKNOWN_BIT : 0);
    RC_PUSH(arena, raster->clocks, clock, err);
    return RC_OK;
}

void rc_full_raster_drop(rc_full_raster *raster, size_t count)
{
    if (raster->clocks.count < count)
        return;
    raster->clocks.count -= count;
    memmove(raster->clocks.items, raster->clocks.items + count, raster->clocks.count * sizeof(uint32_t));
}

/* The syncs hide colour, so that they show in a design that does not blank. */
static rc_color blanking_color(uint32_t clock, const rc_video_timing *timing)
{
    const bool h = ((clock & RC_PIN_BIT(RC_PIN_HSYNC)) != 0) == timing->across.polarity;
    const bool v = ((clock & RC_PIN_BIT(RC_PIN_VSYNC)) != 0) == timing->down.polarity;
    if (h || v)
        return RC_RGB(32, h ? 128 : 32, v ? 160 : 32);
    return clock & RC_COLOR_BITS ? clock & RC_COLOR_BITS : RC_RGB(32, 32, 32);
}

static void draw(rc_full_raster *raster, const rc_meter *meter, const rc_video *video, int64_t row_clocks)
{
    const rc_video_timing timing = rc_meter_read(meter, video);
    for (int y = 0; y < raster->image.height; y++) {
        const int64_t start = y * row_clocks + video->sample_phase;
        raster->line_cycles[y] = meter->picture_start + start + RC_MIN(video->color_delay, 0);
        for (int x = 0; x < raster->image.width; x++) {
            const size_t at = (size_t)(start + (int64_t)x * video->clocks_per_pixel);
            const uint32_t clock = at < raster->clocks.count ? raster->clocks.items[at] : 0;
            const bool visible = x < video->size[0] && y < video->size[1];
            raster->unknown[y * raster->image.width + x] = visible && clock & UNKNOWN_BIT;
            rc_pixel_store(rc_image_at(&raster->image, x, y),
                           visible ? clock & RC_COLOR_BITS : blanking_color(clock, &timing), 3);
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
    if (raster->due && !raster->unknown) {
        const int width = (int)rc_ceil_div(RC_MIN(line, clocks), video->clocks_per_pixel);
        const int height = (int)rc_ceil_div(RC_MAX(clocks - line / 2, 1), row_clocks);
        RC_TRY(rc_image_check_size(width, height, err));
        RC_TRY(rc_image_create(arena, width, height, 3, &raster->image, err));
        RC_NEW(arena, raster->unknown, width * height, err);
        RC_NEW(arena, raster->line_cycles, height, err);
    }
    if (raster->due)
        draw(raster, meter, video, row_clocks);
    raster->due = false;
    raster->clocks.count = 0;
    return RC_OK;
}
