#include "core/capture/video/meter.h"

#include "core/base/numbers.h"

static const rc_span EMPTY = {INT64_MAX, INT64_MIN};

rc_meter rc_meter_start(void)
{
    return (rc_meter){.hsync_pulse = -1,
                      .vsync_pulse = -1,
                      .line_start = -1,
                      .picture_start = -1,
                      .back_porch = {-1, -1},
                      .lit_since = -1,
                      .lit = EMPTY,
                      .color = {EMPTY, EMPTY}};
}

void rc_meter_note_line(rc_meter *meter, bool first, int64_t cycle)
{
    if (meter->hsync.edges > 0) {
        meter->hsync_pulse = meter->enable.known ? !meter->hsync.level : -1;
        meter->back_porch[0] = cycle - meter->hsync.last_edge;
    }
    if (first) {
        meter->picture_clocks = meter->picture_start < 0 ? 0 : cycle - meter->picture_start;
        meter->picture_start = cycle;
        meter->back_porch[1] = meter->vsync.edges > 0 ? cycle - meter->vsync.last_edge : -1;
    } else {
        meter->line_clocks = cycle - meter->line_start;
    }
    meter->line_start = cycle;
}

static int64_t period(const rc_wave *wave)
{
    return wave->lengths[0] && wave->lengths[1] ? wave->lengths[0] + wave->lengths[1] : 0;
}

int64_t rc_meter_line(const rc_meter *meter)
{
    return period(&meter->hsync) ? period(&meter->hsync) : meter->line_clocks;
}

static void widen(rc_span *span, int64_t first, int64_t last)
{
    *span = (rc_span){RC_MIN(span->first, first), RC_MAX(span->last, last)};
}

/* The line that a clock belongs to, where `clocks` counts from the first pixel of line 0. Blanking is shared
 * equally between the lines on either side of it. */
static int64_t line_of(const rc_meter *meter, const rc_video *video, int64_t clocks)
{
    const int64_t line = rc_meter_line(meter);
    const int64_t shifted = clocks + (line - (int64_t)video->size[0] * video->clocks_per_pixel) / 2;
    return shifted / line - (shifted % line < 0);
}

void rc_meter_note_color(rc_meter *meter, const rc_video *video, bool lit, int64_t cycle)
{
    const int64_t since = meter->lit_since, line = rc_meter_line(meter);
    meter->lit_since = lit ? cycle : -1;
    if (since < 0 || since == cycle)
        return;
    widen(&meter->lit, since, cycle - 1);
    if (line == 0 || meter->line_start < 0 || !video->size[0])
        return;
    const int64_t clocks = since - meter->line_start, first = clocks - line * line_of(meter, video, clocks);
    widen(&meter->color[0], first, first + RC_MIN(cycle - since, line) - 1);
}

void rc_meter_close_picture(rc_meter *meter, const rc_video *video, int64_t cycle)
{
    rc_meter_note_color(meter, video, meter->lit_since >= 0, cycle);
    const int64_t start = meter->picture_start;
    /* Colour between two vsync edges with no picture between them is in no line of one. */
    const bool has_picture = start >= meter->vsync.last_edge;
    if (has_picture && video->pins[RC_PIN_VSYNC] && meter->lit.first <= meter->lit.last &&
        rc_meter_line(meter) > 0)
        widen(&meter->color[1], line_of(meter, video, meter->lit.first - start),
              line_of(meter, video, meter->lit.last - start));
    meter->lit = EMPTY;
}

static int pulse_level(const rc_wave *wave, int shown)
{
    return shown >= 0 || !period(wave) ? shown : wave->lengths[1] < wave->lengths[0];
}

int rc_meter_hsync_pulse(const rc_meter *meter)
{
    return pulse_level(&meter->hsync, meter->hsync_pulse);
}

static rc_axis_timing read_axis(const rc_wave *sync, int pulse, int64_t total, int64_t back_porch,
                                int64_t visible, int64_t unit)
{
    rc_axis_timing axis = {visible > 0 ? visible : -1, -1, -1, -1, -1, pulse};
    if (unit == 0)
        return axis;
    if (total > 0)
        axis.total = total / unit;
    if (pulse >= 0 && sync->lengths[pulse] > 0)
        axis.sync = (sync->lengths[pulse] + unit / 2) / unit;
    if (back_porch >= 0)
        axis.back_porch = back_porch / unit;
    if (axis.total >= 0 && axis.sync >= 0 && axis.back_porch >= 0 && axis.visible >= 0)
        axis.front_porch = axis.total - axis.sync - axis.back_porch - axis.visible;
    return axis;
}

/* `unit` is the clocks that count as one across. */
static rc_video_timing read_timing(const rc_meter *meter, const rc_video *video, int unit)
{
    const rc_wave *hsync = &meter->hsync, *vsync = &meter->vsync;
    const int64_t line = rc_meter_line(meter);
    /* The stretch before the first pulse may have begun at reset, and so be short. */
    const bool whole = vsync->edges > 3 || (vsync->edges == 3 && vsync->level == meter->vsync_pulse);
    const int64_t picture = whole                                    ? period(vsync)
                            : vsync->known && meter->vsync_pulse < 0 ? 0
                                                                     : meter->picture_clocks;
    const int vsync_pulse = pulse_level(vsync, meter->vsync_pulse);
    return (rc_video_timing){
        read_axis(hsync, rc_meter_hsync_pulse(meter), line, meter->back_porch[0],
                  (int64_t)video->size[0] * video->clocks_per_pixel / unit, unit),
        read_axis(vsync, vsync_pulse, picture, meter->back_porch[1],
                  (int64_t)video->size[1] * video->lines_per_pixel, line),
    };
}

rc_video_timing rc_meter_read(const rc_meter *meter, const rc_video *video)
{
    return read_timing(meter, video, 1);
}

rc_video_timing rc_meter_read_pixels(const rc_meter *meter, const rc_video *video)
{
    return read_timing(meter, video, video->clocks_per_pixel);
}

const rc_video_timing *rc_meter_mode_by_enable(const rc_meter *meter, const rc_video *video, int pixels,
                                               int held)
{
    const int64_t blank = meter->enable.lengths[0] / video->clocks_per_pixel;
    const rc_video_timing *mode = NULL;
    for (int width = pixels; !mode && width >= pixels - held; width--)
        mode = rc_timing_recognise(&(rc_video_timing){{.visible = width, .sync = -1, .total = width + blank},
                                                      {.sync = -1, .total = -1}});
    return mode;
}

const rc_video_timing *rc_meter_mode_by_syncs(rc_meter meter, const rc_video *video)
{
    meter.vsync_pulse = !meter.vsync.level;
    rc_video_timing seen = rc_meter_read_pixels(&meter, video);
    seen.across.visible = -1;
    return rc_timing_recognise(&seen);
}

rc_measured rc_meter_conclude(rc_meter meter, const rc_video *video, int64_t cycle)
{
    rc_meter_close_picture(&meter, video, cycle);
    const rc_video_timing clocks = rc_meter_read(&meter, video), pixels = rc_meter_read_pixels(&meter, video);
    const int mode = rc_timing_identify(&clocks);
    return (rc_measured){
        clocks, mode >= 0 ? mode : rc_timing_identify(&pixels), {meter.color[0], meter.color[1]}, *video};
}
