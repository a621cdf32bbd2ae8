#include "core/sim/meter.h"

rc_meter rc_meter_start(void)
{
    return (rc_meter){.hsync_pulse = -1, .vsync_pulse = -1, .picture_start = -1, .back_porch = {-1, -1}};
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
    const int64_t line = period(hsync) ? period(hsync) : meter->line_clocks;
    /* The stretch before the first pulse may have begun at reset, and so be short. */
    const int64_t picture = vsync->edges > 3                         ? period(vsync)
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
