#include "core/sim/init/stream_meter.h"

#include "core/sim/init/names.h"

enum { QUIET_CLOCKS = 20000, MAX_SECONDS = 10 };

typedef struct stream_meter {
    bool runs_are_lines; /* there is no `last`, but the feed has blanking */
    int64_t quiet;       /* clocks since a pixel passed either way */
    int64_t fed, passed, firsts;
    int64_t pixels;      /* of the picture that is measured */
    int64_t line, width; /* the pixels of this line so far; those of every line, or 0, or -1 if they differ */
} stream_meter;

static void end_line(stream_meter *w)
{
    if (w->line)
        w->width = w->width == 0 || w->width == w->line ? w->line : -1;
    w->line = 0;
}

static bool passes(const rc_logic *valid, const rc_logic *ready, size_t i)
{
    return valid && valid[i].value && (!ready || ready[i].value);
}

/* The pixels in a picture of the first feed; 0 if there is none. */
static int64_t fed_pixels(const rc_bench *bench)
{
    const rc_scene *scene =
        bench->stimulus.feeds.count ? bench->stimulus.feeds.items[0].pictures.scene : NULL;
    return scene ? (int64_t)scene->width * scene->height : 0;
}

/* Counts the pixels of the picture that is measured. True once that is over. */
static bool observe(stream_meter *w, const rc_dry_run *run, int64_t period, rc_measurement *out)
{
    const rc_logic *valid = rc_dry_run_values(run, "valid"), *ready = rc_dry_run_values(run, "ready");
    const rc_logic *first = rc_dry_run_values(run, "first"), *last = rc_dry_run_values(run, "last");
    const rc_logic *feed_valid = rc_dry_run_values(run, "feed_valid");
    const rc_logic *feed_ready = rc_dry_run_values(run, "feed_ready");
    for (size_t i = 0; i < run->samples.count; i++) {
        const bool in = passes(feed_valid, feed_ready, i), comes = passes(valid, ready, i);
        w->quiet = in || comes ? 0 : w->quiet + 1;
        w->fed += in;
        if (comes && first && first[i].value && w->firsts++ == 0) {
            out->run_in = w->passed;
            w->pixels = w->line = w->width = 0;
        }
        w->passed += comes;
        out->alive |= comes;
        out->unknown = valid[i].unknown;
        /* The picture is the one for which this is 1. */
        const int64_t picture = period ? (w->fed - 1) / period : feed_valid ? 1 : w->firsts;
        if (picture > 1)
            return true;
        w->pixels += comes && picture == 1;
        w->line += comes;
        if (last ? comes && last[i].value : w->runs_are_lines && !comes)
            end_line(w);
    }
    return false;
}

rc_status rc_measure_stream(rc_dry_run *run, rc_measurement *out, rc_error *err)
{
    const cJSON *feed = rc_json_get(run->bench.file.root, "feeds")->child;
    const cJSON *stream = rc_json_get(run->bench.file.root, "stream");
    const int64_t period = rc_json_flag(feed, "repeat") ? fed_pixels(&run->bench) : 0;
    stream_meter w = {.runs_are_lines = rc_json_get(feed, "blanking") ||
                                        rc_name_has_word(rc_json_text(stream, "valid"), "href lval de ")};
    const bool can_end = feed || rc_json_get(stream, "first");
    bool whole = false;
    while (!whole && w.quiet < QUIET_CLOCKS && (can_end || !out->alive) &&
           rc_dry_run_seconds(run) < MAX_SECONDS) {
        RC_TRY(rc_dry_run_advance(run, err));
        whole = observe(&w, run, period, out);
    }
    out->pixels = whole || (w.quiet >= QUIET_CLOCKS && !period) ? w.pixels : 0;
    if (out->pixels && w.width > 0 && out->pixels % w.width == 0 &&
        rc_image_check_size(w.width, out->pixels / w.width, &(rc_error){""}) == RC_OK) {
        out->size[0] = (int)w.width;
        out->size[1] = (int)(out->pixels / w.width);
    }
    return RC_OK;
}
