#include "core/sim/init/line_meter.h"

#include "core/base/numbers.h"
#include "core/capture/video/tmds.h"

/* STILL_CLOCKS outlasts the vertical blanking of any standard mode. The first lines may be cut by reset. */
enum { STILL_CLOCKS = 300000, SETTLED_EDGES = 8, MAX_LINES = 10000, MAX_DIVISOR = 16, MAX_SECONDS = 60 };

/* A signal that is unknown for several lines has no reset. */
enum { UNKNOWN_CLOCKS = 20000 };

/* Its times count only the clocks that have a pixel enable, or that end a TMDS symbol. */
typedef struct line_meter {
    rc_dry_run *run;
    rc_tmds *tmds;
    bool has_enable, has_pixel_enable;
    rc_edges line, vsync;   /* `line` is `enable` if there is one, else hsync */
    bool line_unknown;      /* at any clock since it last moved */
    int64_t unknown_clocks; /* in a row, up to now */
    int64_t cycle, line_clocks;
    int64_t skipped;       /* clocks in a row that did not count */
    int64_t lines, height; /* enabled since the last vertical blanking (-1 before one); between two */
} line_meter;

static int64_t period(const rc_edges *edges)
{
    return edges->lengths[0] + edges->lengths[1];
}

static int64_t pulse(const rc_edges *edges)
{
    return RC_MIN(edges->lengths[0], edges->lengths[1]);
}

/* A gap that would hold a whole line is vertical blanking. */
static void count_enabled_line(line_meter *w)
{
    const bool measured = w->line.lengths[0] && w->line.lengths[1];
    if (w->line_clocks && w->line.lengths[0] > w->line_clocks) {
        w->height = RC_MAX(w->lines, 0);
        w->lines = 0;
    } else if (measured) {
        w->line_clocks = period(&w->line);
    }
    w->lines += w->lines >= 0;
}

static void observe(line_meter *w, rc_logic line, rc_logic vsync)
{
    const int64_t cycle = w->cycle++;
    w->skipped = 0;
    if (!vsync.unknown)
        rc_edges_step(&w->vsync, vsync.value, cycle);
    if (line.unknown || !rc_edges_step(&w->line, line.value, cycle))
        return;
    w->line_unknown = false;
    if (!w->has_enable)
        w->line_clocks = period(&w->line);
    else if (w->line.level)
        count_enabled_line(w);
}

static rc_logic pin_of(rc_logic controls, rc_pin pin)
{
    return (rc_logic){controls.value >> pin & 1, controls.unknown >> pin & 1};
}

static rc_status run_on(line_meter *w, rc_error *err)
{
    RC_TRY(rc_dry_run_advance(w->run, err));
    const rc_samples *samples = &w->run->samples;
    for (size_t i = 0; i < samples->count; i++) {
        const rc_logic *lines = samples->values[w->tmds ? 0 : w->has_enable ? RC_PIN_ENABLE : RC_PIN_HSYNC];
        rc_color_bits color;
        rc_logic controls;
        w->skipped++;
        const bool unknown = lines[i].unknown || samples->values[RC_PIN_PIXEL_ENABLE][i].unknown;
        w->line_unknown |= unknown;
        w->unknown_clocks = unknown ? w->unknown_clocks + 1 : 0;
        if (w->has_pixel_enable && !samples->values[RC_PIN_PIXEL_ENABLE][i].value)
            continue;
        if (!w->tmds)
            observe(w, lines[i], samples->values[RC_PIN_VSYNC][i]);
        else if (rc_tmds_take(w->tmds, samples, i, &color, &controls))
            observe(w, pin_of(controls, RC_PIN_ENABLE), pin_of(controls, RC_PIN_VSYNC));
    }
    return RC_OK;
}

/* The fewest clocks a pixel that make the lines those of a standard mode; 0 if none does. */
static int standard_divisor(const line_meter *w)
{
    const int64_t part = w->has_enable ? w->line.lengths[1] : pulse(&w->line);
    for (int n = 1; n <= MAX_DIVISOR; n++) {
        const rc_video_timing seen = {{.total = w->line_clocks / n,
                                       .visible = w->has_enable ? part / n : -1,
                                       .sync = w->has_enable ? -1 : part / n},
                                      {.total = -1, .sync = -1}};
        if (w->line_clocks % n == 0 && part % n == 0 && rc_timing_recognise(&seen))
            return n;
    }
    return 0;
}

/* False until a whole frame has been seen. */
static bool find_size(const line_meter *w, rc_measurement *out)
{
    if (w->has_enable ? w->height == 0 : w->vsync.count < 4)
        return false;
    const int64_t between = (period(&w->vsync) - pulse(&w->vsync)) / w->line_clocks;
    const int64_t width = w->has_enable ? w->line.lengths[1] : w->line_clocks - pulse(&w->line);
    /* vsync may move anywhere in a line, which costs one. */
    const int64_t height = w->has_enable ? w->height : between - 1;
    out->size[0] = (int)RC_MIN(width, RC_MAX_IMAGE_SIDE);
    out->size[1] = (int)RC_MAX(RC_MIN(height, RC_MAX_IMAGE_SIDE), 1);
    out->between_syncs = !w->has_enable;
    return true;
}

rc_status rc_measure_lines(rc_dry_run *run, rc_measurement *out, rc_error *err)
{
    const rc_video *video = run->bench.decoder.settings;
    line_meter w = {.run = run,
                    .has_enable = rc_video_has(video, RC_PIN_ENABLE),
                    .has_pixel_enable = rc_video_has(video, RC_PIN_PIXEL_ENABLE),
                    .lines = -1};
    /* These take the complaints of the TMDS decoder, which are for a real run to make. */
    rc_decoder decoder = {0};
    rc_unknown_controls unknowns = {.signals = video->pins};
    if (video->tmds)
        RC_TRY(rc_tmds_create(run->arena, &decoder, &unknowns, run->source->widths, &w.tmds, err));

    while (w.line.count < SETTLED_EDGES && w.cycle - w.line.last + w.skipped < STILL_CLOCKS &&
           w.unknown_clocks < UNKNOWN_CLOCKS && rc_dry_run_seconds(run) < MAX_SECONDS)
        RC_TRY(run_on(&w, err));
    out->alive = w.line.count >= SETTLED_EDGES;
    out->unknown = w.line_unknown;
    if (!out->alive)
        return RC_OK;
    out->standard_clocks = standard_divisor(&w);
    const int64_t last = out->standard_clocks ? 0 : w.line_clocks * MAX_LINES;
    while (w.cycle < last && !find_size(&w, out) && rc_dry_run_seconds(run) < MAX_SECONDS)
        RC_TRY(run_on(&w, err));
    return RC_OK;
}
