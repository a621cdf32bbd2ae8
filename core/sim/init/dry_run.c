#include "core/sim/init/dry_run.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/capture/capture.h"

/* STILL_CLOCKS outlasts the vertical blanking of any standard mode. The first lines may be cut by reset. */
enum { BATCH = 2048, STILL_CLOCKS = 300000, SETTLED_EDGES = 8, MAX_LINES = 10000, MAX_DIVISOR = 16 };
enum { MAX_SECONDS = 60 };

typedef struct watch {
    bool has_enable;
    rc_wave line, vsync; /* `line` is `enable` if there is one, else hsync */
    bool line_unknown;   /* at any clock since it last moved */
    int64_t cycle, line_clocks;
    int64_t lines, height; /* enabled since the last vertical blanking (-1 before one); between two */
} watch;

static int64_t period(const rc_wave *wave)
{
    return wave->lengths[0] + wave->lengths[1];
}

static int64_t pulse(const rc_wave *wave)
{
    return RC_MIN(wave->lengths[0], wave->lengths[1]);
}

/* A gap that would hold a whole line is vertical blanking. */
static void count_enabled_line(watch *w)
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

static void observe(void *context, const rc_sample *samples, size_t count)
{
    watch *w = context;
    const uint32_t line = RC_PIN_BIT(w->has_enable ? RC_PIN_ENABLE : RC_PIN_HSYNC);
    const uint32_t vsync = RC_PIN_BIT(RC_PIN_VSYNC);
    for (const rc_sample *sample = samples; sample < samples + count; sample++, w->cycle++) {
        w->line_unknown |= sample->unknown & line;
        if (!(sample->unknown & vsync))
            rc_wave_step(&w->vsync, sample->value & vsync, w->cycle);
        if (sample->unknown & line || !rc_wave_step(&w->line, sample->value & line, w->cycle))
            continue;
        w->line_unknown = false;
        if (!w->has_enable)
            w->line_clocks = period(&w->line);
        else if (w->line.level)
            count_enabled_line(w);
    }
}

/* The fewest clocks a pixel that make the lines those of a standard mode; 0 if none does. */
static int standard_divisor(const watch *w)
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
static bool find_size(const watch *w, rc_dry_run *out)
{
    if (w->has_enable ? w->height == 0 : w->vsync.edges < 4)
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
    rc_capture *capture;
    RC_NEW(arena, build, 1, err);
    RC_TRY(rc_build_create(arena, bench, simulator, progress, build, err));
    RC_TRY(rc_capture_start(arena, build, bench, 0, progress, &capture, err));
    watch w = {.has_enable = bench->video.pins[RC_PIN_ENABLE], .lines = -1};
    const rc_tap tap = {observe, &w, rc_wall_seconds() + MAX_SECONDS};

    *out = (rc_dry_run){.clocks_per_pixel = 1};
    while (w.line.edges < SETTLED_EDGES && w.cycle - w.line.last_edge < STILL_CLOCKS &&
           rc_wall_seconds() < tap.deadline)
        RC_TRY(rc_capture_tap(capture, BATCH, &tap, err));
    if (w.line.edges < SETTLED_EDGES) {
        out->result = w.line_unknown ? RC_DRY_RUN_UNKNOWN : RC_DRY_RUN_STILL;
        return RC_OK;
    }
    if (standard_divisor(&w)) {
        *out = (rc_dry_run){RC_DRY_RUN_STANDARD, .clocks_per_pixel = standard_divisor(&w)};
        return RC_OK;
    }
    const int64_t last = w.line_clocks * MAX_LINES;
    while (!find_size(&w, out) && w.cycle < last && rc_wall_seconds() < tap.deadline)
        RC_TRY(rc_capture_tap(capture, BATCH, &tap, err));
    out->result = out->size[0] ? RC_DRY_RUN_MEASURED : RC_DRY_RUN_NO_FRAME;
    return RC_OK;
}
