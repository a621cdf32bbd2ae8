/* By bisection: the design runs with only its first N variables in the other state. If that differs from all
 * zeros, and N - 1 does not, the Nth has made the difference. It is then left at 0, and the search repeated.
 */
#include "core/sim/debug/power_up_unknowns.h"

#include "core/base/parallel.h"
#include "core/capture/simulator/simulation.h"
#include "core/sim/power_up.h"

#include <string.h>

enum { MAX_FOUND = 32, PATIENCE_SECONDS = 30 };

typedef struct outcome {
    bool failed;
    rc_checksum picture;
    rc_decoder_report report;
} outcome;

typedef struct search {
    const rc_build *build;
    int frame;
    bool to_the_end;
    rc_capture_options options;
    outcome zeros;
    size_t found[MAX_FOUND], found_count;
    double deadline;
    bool gave_up;
} search;

static rc_status capture(rc_arena *arena, const search *s, const rc_power_up_state *state, outcome *out,
                         rc_error *err)
{
    const rc_bench *bench = s->build->harness.bench;
    const rc_build *started;
    rc_source *source;
    rc_capture *run;
    rc_captured frame = {0};
    RC_TRY(rc_verilator_power_up(arena, s->build, state, &started, err));
    RC_TRY(rc_simulation_start(arena, started, bench, true, s->options.progress, &source, err));
    RC_TRY(rc_capture_start(arena, bench, source, &s->options, &run, err));
    RC_TRY(rc_json_create(arena, &out->report.details, err));
    for (int i = 0; i == 0 || (i <= s->frame && !out->failed); i++)
        out->failed = rc_capture_next(run, &frame, err) != RC_OK;
    if (!out->failed) {
        const rc_image *image = frame.image;
        const size_t size = 3 * (size_t)image->width * (size_t)image->height;
        rc_checksum_add(&out->picture, image->pixels, size);
        rc_checksum_add(&out->picture, image->pixels16, image->pixels16 ? size * sizeof *image->pixels16 : 0);
        out->failed = s->to_the_end && rc_capture_finish(run, &out->report, err) != RC_OK;
    }
    return rc_progress_cancelled(s->options.progress) ? rc_interrupted(err) : RC_OK;
}

static rc_status try_state(search *s, rc_power_up_kind kind, size_t limit, bool *differs, rc_error *err)
{
    rc_arena arena = {0};
    outcome other = {0};
    const rc_status status =
        capture(&arena, s, &(rc_power_up_state){kind, limit, s->found, s->found_count}, &other, err);
    *differs = other.failed || memcmp(&other.picture, &s->zeros.picture, sizeof other.picture) != 0 ||
               other.report.mismatches.count != s->zeros.report.mismatches.count ||
               rc_power_up_timing_differs(s->zeros.report.details, other.report.details, &(rc_text){""});
    rc_arena_free(&arena);
    return status;
}

static rc_status search_state(search *s, rc_power_up_kind kind, size_t count, rc_error *err)
{
    for (bool differs;;) {
        RC_TRY(try_state(s, kind, count, &differs, err));
        s->gave_up = differs && (s->found_count == MAX_FOUND || rc_wall_seconds() > s->deadline);
        if (!differs || s->gave_up)
            return RC_OK;
        size_t same = 0, different = count;
        while (different - same > 1) {
            const size_t middle = (same + different) / 2;
            RC_TRY(try_state(s, kind, middle, &differs, err));
            *(differs ? &different : &same) = middle;
            s->gave_up = rc_wall_seconds() > s->deadline;
            if (s->gave_up)
                return RC_OK;
        }
        s->found[s->found_count++] = same;
    }
}

rc_status rc_power_up_find_unknowns(rc_arena *arena, const rc_build *build, int frame, bool to_the_end,
                                    double timeout, const rc_progress *progress, rc_unknowns *out,
                                    rc_error *err)
{
    rc_progress *quiet; /* The arena keeps a process, and so what that points at. */
    RC_NEW(arena, quiet, 1, err);
    quiet->stop = progress->stop;
    search s = {
        build, frame, to_the_end, {timeout, quiet, NULL}, .deadline = rc_wall_seconds() + PATIENCE_SECONDS};
    rc_variables variables;
    RC_TRY(capture(arena, &s, &(rc_power_up_state){RC_ALL_ZEROS, .limit = 0}, &s.zeros, err));
    RC_TRY(s.zeros.failed ? RC_ENVIRONMENT_ERROR : rc_verilator_variables(arena, build, &variables, err));
    bool varies;
    RC_TRY(try_state(&s, RC_ALL_ZEROS, variables.count, &varies, err));
    if (varies)
        return rc_environment_error(err, "two runs from all zeros differ, so does the design read something "
                                         "that changes, or $random with no seed?");
    for (rc_power_up_kind kind = RC_ALL_ONES; kind < RC_POWER_UP_KINDS && !s.gave_up; kind++)
        RC_TRY(search_state(&s, kind, variables.count, err));
    *out = (rc_unknowns){.is_partial = s.gave_up};
    for (size_t i = 0; i < s.found_count; i++) {
        const rc_variable *variable = &variables.items[s.found[i]];
        rc_strings *list = variable->is_memory ? &out->memories : &out->feeding;
        out->has_explicit_x |= !variable->path;
        if (variable->path)
            RC_PUSH(arena, *list, variable->path, err);
    }
    return RC_OK;
}
