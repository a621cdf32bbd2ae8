#include "core/capture/video/meter.h"

#include "core/base/numbers.h"

static const rc_extent EMPTY = {INT64_MAX, INT64_MIN};

/* Reset may cause or delay the first edges, so what starts before this one is not recorded. */
enum { SETTLED_EDGE = 3 };

rc_meter rc_meter_start(rc_tick_log *ticks)
{
    return (rc_meter){.ticks = ticks,
                      .hsync_pulse = -1,
                      .vsync_pulse = -1,
                      .line_start = -1,
                      .picture_start = -1,
                      .previous_picture_start = -1,
                      .back_porch = {-1, -1},
                      .lit_since = -1,
                      .lit = EMPTY,
                      .color = {EMPTY, EMPTY},
                      .settled = INT64_MAX,
                      .went_unknown = {-1, -1, -1},
                      .stray_line = -1};
}

static int64_t period(const rc_edges *signal)
{
    return signal->lengths[0] && signal->lengths[1] ? signal->lengths[0] + signal->lengths[1] : 0;
}

int64_t rc_meter_line(const rc_meter *meter)
{
    return period(&meter->hsync) ? period(&meter->hsync) : meter->line_clocks;
}

static void widen(rc_extent *span, int64_t first, int64_t last)
{
    *span = (rc_extent){RC_MIN(span->first, first), RC_MAX(span->last, last)};
}

/* The line that a clock belongs to, where `clocks` counts from the first pixel of line 0. Blanking is shared
 * equally between the lines on either side of it. */
static int64_t line_of(const rc_meter *meter, const rc_video *video, int64_t clocks)
{
    const int64_t line = rc_meter_line(meter);
    const int64_t shifted = clocks + (line - (int64_t)video->size[0] * video->clocks_per_pixel) / 2;
    return shifted / line - (shifted % line < 0);
}

void rc_meter_note_color(rc_meter *meter, const rc_video *video, bool lit, int64_t tick)
{
    const int64_t since = meter->lit_since, line = rc_meter_line(meter);
    meter->lit_since = lit ? tick : -1;
    if (since < 0 || since == tick)
        return;
    widen(&meter->lit, since, tick - 1);
    if (line == 0 || meter->line_start < 0 || !video->size[0])
        return;
    const int64_t clocks = since - meter->line_start, first = clocks - line * line_of(meter, video, clocks);
    widen(&meter->color[0], first, first + RC_MIN(tick - since, line) - 1);
}

void rc_meter_close_picture(rc_meter *meter, const rc_video *video, int64_t tick)
{
    rc_meter_note_color(meter, video, meter->lit_since >= 0, tick);
    const int64_t start = meter->picture_start;
    /* Colour between two vsync edges with no picture between them is in no line of one. */
    const bool has_picture = start >= meter->vsync.last;
    if (has_picture && rc_video_has(video, RC_PIN_VSYNC) && meter->lit.first <= meter->lit.last &&
        rc_meter_line(meter) > 0)
        widen(&meter->color[1], line_of(meter, video, meter->lit.first - start),
              line_of(meter, video, meter->lit.last - start));
    meter->lit = EMPTY;
}

static int pulse_level(const rc_edges *signal, int shown)
{
    return shown >= 0 || !period(signal) ? shown : signal->lengths[1] < signal->lengths[0];
}

int rc_meter_hsync_pulse(const rc_meter *meter)
{
    return pulse_level(&meter->hsync, meter->hsync_pulse);
}

/* A standard mode's is counted to the nearest line. A bench that states a porch keeps the whole lines. */
static int64_t porch_lines(const rc_meter *meter, const rc_video *video, int64_t line)
{
    const int64_t clocks = meter->back_porch[RC_VERTICAL];
    if (clocks < 0 || line == 0)
        return -1;
    const int mode = rc_video_stated_mode(video);
    const bool stated = rc_video_stated_figure(video, RC_VERTICAL, RC_BACK_PORCH) >= 0 ||
                        rc_video_stated_figure(video, RC_VERTICAL, RC_FRONT_PORCH) >= 0;
    const bool nearest =
        video->porch_of_mode || (mode >= 0 && clocks / line != rc_modes[mode].down.back_porch);
    return (clocks + (nearest && !stated ? line / 2 : 0)) / line;
}

static rc_axis_timing read_axis(const rc_edges *sync, int pulse, int64_t total, int64_t back_porch,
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
    const rc_edges *hsync = &meter->hsync, *vsync = &meter->vsync;
    const int64_t line = rc_meter_line(meter);
    /* The stretch before the first pulse may have begun at reset, and so be short. */
    const bool whole = vsync->count > 3 || (vsync->count == 3 && vsync->level == meter->vsync_pulse);
    const int64_t picture = whole                                    ? period(vsync)
                            : vsync->known && meter->vsync_pulse < 0 ? 0
                                                                     : meter->picture_clocks;
    const int vsync_pulse = pulse_level(vsync, meter->vsync_pulse);
    return (rc_video_timing){
        read_axis(hsync, rc_meter_hsync_pulse(meter), line, meter->back_porch[0],
                  (int64_t)video->size[0] * video->clocks_per_pixel / unit, unit),
        read_axis(vsync, vsync_pulse, picture, porch_lines(meter, video, line) * line,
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

const rc_video_timing *rc_meter_mode_by_syncs(const rc_meter *meter, const rc_video *video)
{
    rc_meter supposed = *meter;
    supposed.vsync_pulse = !meter->vsync.level;
    rc_video_timing seen = rc_meter_read_pixels(&supposed, video);
    seen.across.visible = -1;
    return rc_timing_recognise(&seen);
}

/* The usual clocks of a line, so that one odd line does not spoil the count of all. */
static int64_t usual_line(const rc_meter *meter)
{
    const rc_histogram_bin *usual = rc_histogram_usual(&meter->histograms[RC_HORIZONTAL][RC_TOTAL]);
    return usual ? usual->value : rc_meter_line(meter);
}

/* Records a figure of the stretch that started at the clock `start`. */
static void record(rc_meter *meter, rc_axis axis, rc_figure figure, int64_t value, int64_t start)
{
    if (start < meter->settled)
        return;
    rc_raster_place place = {.cycle = rc_tick_log_cycle(meter->ticks, start), .frame = -1};
    if (meter->picture_start >= 0 && usual_line(meter) > 0) {
        /* A line's sync comes before its first pixel, so it may start a little before its picture. */
        const bool previous = axis == RC_HORIZONTAL && meter->previous_picture_start >= 0 &&
                              start < meter->picture_start - usual_line(meter);
        place.frame = meter->frame - previous;
        place.line = RC_MAX(start - (previous ? meter->previous_picture_start : meter->picture_start), 0) /
                     usual_line(meter);
    }
    rc_histogram_add(&meter->histograms[axis][figure], value, place);
}

/* Call it at an edge of the axis's sync. A period runs from the start of one pulse to that of the next. */
static void record_sync(rc_meter *meter, rc_axis axis, const rc_edges *sync)
{
    const int pulse = axis == RC_VERTICAL ? meter->vsync_pulse : rc_meter_hsync_pulse(meter);
    const int64_t unit = axis == RC_VERTICAL ? usual_line(meter) : 1;
    if (pulse < 0 || unit == 0)
        return;
    if (sync->level != pulse && sync->lengths[pulse])
        record(meter, axis, RC_SYNC, (sync->lengths[pulse] + unit / 2) / unit,
               sync->last - sync->lengths[pulse]);
    else if (sync->level == pulse && period(sync))
        record(meter, axis, RC_TOTAL, period(sync) / unit, sync->last - period(sync));
}

/* Call it when enable falls. Lines that are in no frame count too. */
static void record_visible(rc_meter *meter, const rc_video *video)
{
    const int64_t clocks = meter->enable.lengths[1], per_pixel = video->clocks_per_pixel;
    const int64_t pixels = clocks / per_pixel + (clocks % per_pixel > video->sample_phase);
    if (clocks > 0)
        record(meter, RC_HORIZONTAL, RC_VISIBLE, pixels * per_pixel, meter->enable.last - clocks);
}

unsigned rc_meter_take_controls(rc_meter *meter, const rc_video *video, rc_logic controls, int64_t tick)
{
    rc_edges *const pins[] = {&meter->hsync, &meter->vsync, &meter->enable};
    unsigned moved = 0;
    for (int i = 0; i < 3; i++) {
        const rc_pin pin = (rc_pin)(RC_PIN_HSYNC + i);
        const bool first_enable = pin == RC_PIN_ENABLE && !pins[i]->known;
        if (!rc_video_has(video, pin))
            continue;
        if (!(controls.unknown & RC_PIN_BIT(pin)))
            moved |= rc_edges_step(pins[i], controls.value & RC_PIN_BIT(pin), tick) || first_enable
                         ? RC_PIN_BIT(pin)
                         : 0;
        else if (pins[i]->count >= 2 && meter->went_unknown[i] < 0)
            meter->went_unknown[i] = rc_tick_log_cycle(meter->ticks, tick);
    }
    if ((rc_video_has(video, RC_PIN_HSYNC) ? meter->hsync : meter->enable).count >= SETTLED_EDGE)
        meter->settled = RC_MIN(meter->settled, tick);
    if (moved & RC_PIN_BIT(RC_PIN_HSYNC))
        record_sync(meter, RC_HORIZONTAL, &meter->hsync);
    if (moved & RC_PIN_BIT(RC_PIN_VSYNC)) {
        record_sync(meter, RC_VERTICAL, &meter->vsync);
        if (meter->vsync_pulse < 0 && meter->early_vsync_count < RC_EARLY_VSYNC_EDGES)
            meter->early_vsync[meter->early_vsync_count++] = meter->vsync;
    }
    if (moved & RC_PIN_BIT(RC_PIN_ENABLE) && !meter->enable.level)
        record_visible(meter, video);
    return moved;
}

void rc_meter_note_line(rc_meter *meter, const rc_video *video, bool first, int64_t tick)
{
    const int64_t before = meter->line_start;
    meter->line_start = tick;
    if (!first)
        meter->line_clocks = tick - before;
    if (meter->hsync.count == 0) {
        if (!first)
            record(meter, RC_HORIZONTAL, RC_TOTAL, meter->line_clocks, before);
        return;
    }
    meter->hsync_pulse = meter->enable.known ? !meter->hsync.level : -1;
    meter->back_porch[RC_HORIZONTAL] = tick - meter->hsync.last;
    if (meter->hsync.last >= meter->settled)
        record(meter, RC_HORIZONTAL, RC_BACK_PORCH, tick - meter->hsync.last, tick);
    const int64_t pulse = meter->hsync.lengths[!meter->hsync.level];
    const int64_t visible = (int64_t)video->size[0] * video->clocks_per_pixel;
    if (!first && pulse && visible)
        record(meter, RC_HORIZONTAL, RC_FRONT_PORCH, meter->hsync.last - pulse - before - visible, before);
}

static void record_vertical_porch(rc_meter *meter, const rc_video *video)
{
    const int64_t lines = porch_lines(meter, video, usual_line(meter));
    if (lines >= 0)
        record(meter, RC_VERTICAL, RC_BACK_PORCH, lines, meter->picture_start);
}

void rc_meter_note_picture(rc_meter *meter, const rc_video *video, int frame, int64_t pulses, int64_t tick)
{
    const int64_t before = meter->picture_start, line = usual_line(meter);
    meter->picture_clocks = before < 0 ? 0 : tick - before;
    meter->back_porch[RC_VERTICAL] = meter->vsync.count > 0 ? tick - meter->vsync.last : -1;
    meter->porch_pulses = pulses;
    if (before >= 0 && line > 0) {
        /* The first picture may start with reset, which the division forgives. */
        const int64_t start = RC_MAX(before, meter->settled);
        const int pulse = meter->vsync_pulse;
        const rc_axis_timing down =
            read_axis(&meter->vsync, pulse, meter->picture_clocks, porch_lines(meter, video, line) * line,
                      (int64_t)video->size[1] * video->lines_per_pixel, line);
        if (start < tick)
            record(meter, RC_VERTICAL, RC_TOTAL, down.total, start);
        if (start < tick && down.front_porch >= 0)
            record(meter, RC_VERTICAL, RC_FRONT_PORCH, down.front_porch, start);
    }
    meter->previous_picture_start = before;
    meter->picture_start = tick;
    meter->frame = frame;
    if (meter->vsync_pulse >= 0)
        record_vertical_porch(meter, video);
}

void rc_meter_confirm_vsync(rc_meter *meter, const rc_video *video)
{
    const bool first = meter->vsync_pulse < 0;
    meter->vsync_pulse = !meter->vsync.level;
    if (!first)
        return;
    for (int i = 0; i < meter->early_vsync_count; i++)
        record_sync(meter, RC_VERTICAL, &meter->early_vsync[i]);
    record_vertical_porch(meter, video);
}

/* A sync that stops ends no period, so the last one counts as soon as it is too long. */
static void record_overdue(rc_meter *meter, rc_axis axis, int64_t start, int64_t tick)
{
    const rc_histogram_bin *usual = rc_histogram_usual(&meter->histograms[axis][RC_TOTAL]);
    const int64_t unit = axis == RC_VERTICAL ? usual_line(meter) : 1;
    if (usual && unit > 0 && (tick - start) / unit > usual->value)
        record(meter, axis, RC_TOTAL, (tick - start) / unit, start);
}

static void take_usual_figures(const rc_histogram histograms[RC_FIGURES], rc_axis_timing *axis)
{
    int64_t *const figures[RC_FIGURES] = {[RC_TOTAL] = &axis->total,
                                          [RC_FRONT_PORCH] = &axis->front_porch,
                                          [RC_SYNC] = &axis->sync,
                                          [RC_BACK_PORCH] = &axis->back_porch};
    for (rc_figure figure = 0; figure < RC_FIGURES; figure++) {
        const rc_histogram_bin *usual = rc_histogram_usual(&histograms[figure]);
        if (usual && figures[figure])
            *figures[figure] = usual->value;
    }
}

static rc_video_timing in_pixels(rc_video_timing timing, int clocks_per_pixel)
{
    rc_axis_timing *across = &timing.across;
    across->sync = across->sync < 0 ? -1 : (across->sync + clocks_per_pixel / 2) / clocks_per_pixel;
    across->total = rc_floor_div(across->total, clocks_per_pixel);
    across->visible = rc_floor_div(across->visible, clocks_per_pixel);
    across->back_porch = rc_floor_div(across->back_porch, clocks_per_pixel);
    return timing;
}

rc_measured rc_meter_conclude(rc_meter *meter, const rc_video *video, int64_t tick)
{
    rc_meter_close_picture(meter, video, tick);
    const rc_edges *hsync = &meter->hsync;
    const int pulse = rc_meter_hsync_pulse(meter);
    if (pulse >= 0)
        record_overdue(meter, RC_HORIZONTAL,
                       hsync->last - (hsync->level == pulse ? 0 : hsync->lengths[pulse]), tick);
    if (meter->picture_start >= 0)
        record_overdue(meter, RC_VERTICAL, meter->picture_start, tick);
    rc_video_timing clocks = rc_meter_read(meter, video);
    take_usual_figures(meter->histograms[RC_HORIZONTAL], &clocks.across);
    take_usual_figures(meter->histograms[RC_VERTICAL], &clocks.down);
    const rc_video_timing pixels = in_pixels(clocks, video->clocks_per_pixel);
    const int mode = rc_timing_identify(&clocks);
    return (rc_measured){clocks, mode >= 0 ? mode : rc_timing_identify(&pixels), meter, video};
}
