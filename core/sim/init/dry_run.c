#include "core/sim/init/dry_run.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/capture/simulator/simulation.h"
#include "core/capture/video/settings.h"

/* STILL_CLOCKS outlasts the vertical blanking of any standard mode. The first lines may be cut by reset. */
enum { BATCH = 2048, STILL_CLOCKS = 300000, SETTLED_EDGES = 8, MAX_LINES = 10000, MAX_DIVISOR = 16 };
enum { MAX_SECONDS = 60 };

typedef struct line_meter {
    rc_source *source;
    const rc_progress *progress;
    double deadline; /* in rc_wall_seconds() */
    bool has_enable;
    rc_edges line, vsync; /* `line` is `enable` if there is one, else hsync */
    bool line_unknown;    /* at any clock since it last moved */
    int64_t cycle, line_clocks;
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

static void observe(line_meter *w, const rc_samples *samples)
{
    const rc_logic *lines = samples->values[w->has_enable ? RC_PIN_ENABLE : RC_PIN_HSYNC];
    const rc_logic *vsync = samples->values[RC_PIN_VSYNC];
    for (size_t i = 0; i < samples->count; i++, w->cycle++) {
        w->line_unknown |= lines[i].unknown;
        if (!vsync[i].unknown)
            rc_edges_step(&w->vsync, vsync[i].value, w->cycle);
        if (lines[i].unknown || !rc_edges_step(&w->line, lines[i].value, w->cycle))
            continue;
        w->line_unknown = false;
        if (!w->has_enable)
            w->line_clocks = period(&w->line);
        else if (w->line.level)
            count_enabled_line(w);
    }
}

static rc_status run_on(line_meter *w, rc_error *err)
{
    if (rc_progress_cancelled(w->progress))
        return rc_interrupted(err);
    if (w->source->ended) {
        w->source->explain_end(w->source, err);
        return RC_ENVIRONMENT_ERROR;
    }
    rc_samples samples;
    RC_TRY(w->source->read(w->source, 0, BATCH, &samples, err));
    observe(w, &samples);
    rc_progress_report(w->progress, 0, 1);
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
static bool find_size(const line_meter *w, rc_dry_run *out)
{
    if (w->has_enable ? w->height == 0 : w->vsync.count < 4)
        return false;
    const int64_t between = (period(&w->vsync) - pulse(&w->vsync)) / w->line_clocks;
    const int64_t width = w->has_enable ? w->line.lengths[1] : w->line_clocks - pulse(&w->line);
    /* vsync may move anywhere in a line, which costs one. */
    const int64_t height = w->has_enable ? w->height : between - 1;
    out->size[0] = (int)RC_MIN(width, RC_MAX_IMAGE_SIDE);
    out->size[1] = (int)RC_MAX(RC_MIN(height, RC_MAX_IMAGE_SIDE), 1);
    out->back_porch[0] = w->has_enable ? -1 : 0;
    out->back_porch[1] = w->has_enable ? -1 : 1;
    return true;
}

rc_status rc_dry_run_bench(rc_arena *arena, const rc_bench *bench, rc_simulator simulator,
                           const rc_progress *progress, rc_dry_run *out, rc_error *err)
{
    rc_build *build;
    line_meter w = {.progress = progress,
                    .has_enable = bench->decoder.signals.items[RC_PIN_ENABLE].expression,
                    .lines = -1};
    RC_TRY(rc_build_create(arena, bench, simulator, progress, NULL, &build, err));
    RC_TRY(rc_simulation_start(arena, build, bench, true, progress, &w.source, err));
    w.deadline = rc_wall_seconds() + MAX_SECONDS;

    *out = (rc_dry_run){.clocks_per_pixel = 1};
    while (w.line.count < SETTLED_EDGES && w.cycle - w.line.last < STILL_CLOCKS &&
           rc_wall_seconds() < w.deadline)
        RC_TRY(run_on(&w, err));
    if (w.line.count < SETTLED_EDGES) {
        out->result = w.line_unknown ? RC_DRY_RUN_UNKNOWN : RC_DRY_RUN_STILL;
        return RC_OK;
    }
    if (standard_divisor(&w)) {
        *out = (rc_dry_run){RC_DRY_RUN_STANDARD, .clocks_per_pixel = standard_divisor(&w)};
        return RC_OK;
    }
    const int64_t last = w.line_clocks * MAX_LINES;
    while (!find_size(&w, out) && w.cycle < last && rc_wall_seconds() < w.deadline)
        RC_TRY(run_on(&w, err));
    out->result = out->size[0] ? RC_DRY_RUN_MEASURED : RC_DRY_RUN_NO_FRAME;
    return RC_OK;
}
