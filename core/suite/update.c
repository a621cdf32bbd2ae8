/* Brings a case's goldens up to date. Nothing is written until all of its simulation has been found sound. */
#include "core/base/scratch.h"
#include "core/compare/folder_frames.h"
#include "core/compare/pixels.h"
#include "core/render/output.h"
#include "core/suite/job.h"

/* Whether the golden may stay. One that cannot be read may not, nor one with fewer bits than are compared of
 * the frame, which `pair` has. */
static bool golden_passes(const rc_job *job, rc_arena *scratch, int frame, rc_pair pair)
{
    const rc_folder *goldens = &job->goldens.folder;
    const rc_folder_entry *entry = rc_folder_find(goldens, frame);
    const rc_compare_rules rules = rc_job_rules(job);
    rc_frame_result result;
    rc_error ignored;
    return entry && rc_folder_read_expected(scratch, goldens, entry, &pair, &ignored) == RC_OK &&
           rc_rules_compare(scratch, &rules, &pair, &result, &ignored) == RC_OK &&
           result.status == RC_FRAME_MATCH && (pair.expected->pixels16 || !pair.actual->pixels16);
}

static rc_status update_golden(rc_job *job, rc_arena *scratch, int frame, rc_pair pair, rc_error *err)
{
    if (golden_passes(job, scratch, frame, pair))
        return RC_OK;
    RC_TRY(rc_goldens_store(scratch, &job->goldens, frame, pair.actual,
                            pair.facts ? pair.facts->unknown : NULL, err));
    job->written++;
    return RC_OK;
}

/* The frame's result counts what is left out, and fails if that is everything. */
static rc_status update_drawn(rc_job *job, rc_arena *scratch, int frame, const rc_image *image, rc_test *test,
                              rc_error *err)
{
    rc_pair pair = {.expected = image, .actual = image, .alone = true};
    rc_frame_result result;
    RC_TRY(rc_golden_name(scratch, &job->frames, frame, &pair.name, err));
    RC_TRY(rc_results_compare(test->results, &pair, &result, err));
    if (result.status == RC_FRAME_MATCH)
        RC_TRY(update_golden(job, scratch, frame, (rc_pair){.actual = image}, err));
    return rc_results_record(test->results, &result, err);
}

/* The pair has `facts` if the frame has unknown pixels. */
static rc_status read_captured(rc_arena *scratch, const rc_output *output, int frame, rc_pair *out,
                               rc_error *err)
{
    const rc_path_buffer path = rc_output_path(output, frame);
    *out = (rc_pair){0};
    return rc_pair_read_actual(scratch, path.text, out, err);
}

/* Under "unknown": "ignore", a frame with unknown pixels can keep its golden. It can become one only if they
 * all lie in the regions that are left out. */
static rc_status check_captured(rc_job *job, rc_arena *scratch, const rc_output *output, int frame,
                                rc_error *err)
{
    rc_pair pair;
    RC_TRY(read_captured(scratch, output, frame, &pair, err));
    if (!pair.facts)
        return RC_OK;
    const uint8_t *regions = NULL;
    RC_TRY(rc_regions_mark(scratch, &job->input.regions, pair.actual, &regions, err));
    if (rc_first_set_outside(pair.facts->unknown, regions, pair.actual) < 0 ||
        golden_passes(job, scratch, frame, pair))
        return RC_OK;
    rc_error_set(
        err,
        "not updated: frame %d has unknown (X or Z) pixels, which a golden cannot hold; reset their "
        "registers, leave them out with the case's \"ignore\", or set the bench's \"unknown\" to \"zero\"",
        frame);
    return RC_MISMATCH;
}

static rc_status update_captured(rc_job *job, rc_arena *scratch, const rc_output *output, int frame,
                                 rc_error *err)
{
    rc_pair pair;
    RC_TRY(read_captured(scratch, output, frame, &pair, err));
    return update_golden(job, scratch, frame, pair, err);
}

typedef rc_status captured_step(rc_job *job, rc_arena *scratch, const rc_output *output, int frame,
                                rc_error *err);

static rc_status for_each_captured(rc_job *job, const rc_output *output, captured_step *step, rc_error *err)
{
    for (int frame = 0; (frame = rc_frames_from(&job->frames, frame)) >= 0; frame++) {
        if (rc_progress_cancelled(&job->progress))
            return rc_interrupted(err);
        rc_arena scratch = {0};
        const rc_status status = step(job, &scratch, output, frame, err);
        rc_arena_free(&scratch);
        RC_TRY(status);
    }
    return RC_OK;
}

static rc_status refuse(rc_error *err, const char *reason)
{
    rc_error_set(err, "not updated: %s", reason);
    return RC_MISMATCH;
}

/* `fault` is for a test that has more against it than a warning. */
static rc_status require_pass(const rc_test *test, const char *fault, rc_error *err)
{
    const rc_verdict verdict = rc_test_verdict(test);
    return verdict.status == RC_OK ? RC_OK : refuse(err, verdict.reason ? verdict.reason : fault);
}

static rc_status try_drawn(rc_job *job, rc_arena *scratch, int frame, const rc_image *image, rc_test *test,
                           rc_error *err)
{
    (void)test, (void)err;
    if (!job->outdated && !golden_passes(job, scratch, frame, (rc_pair){.actual = image}))
        job->outdated = true;
    return RC_OK;
}

static rc_status try_captured(rc_job *job, rc_arena *scratch, const rc_output *output, int frame,
                              rc_error *err)
{
    rc_pair pair;
    RC_TRY(read_captured(scratch, output, frame, &pair, err));
    job->outdated = job->outdated || !golden_passes(job, scratch, frame, pair);
    return RC_OK;
}

/* One PNG hides all the goldens of other formats. So unless all of those pass, which a shard cannot tell,
 * every frame gets a PNG. `output` has a bench's frames. */
static rc_status set_imported_aside(rc_job *job, const rc_output *output, rc_test *test, rc_error *err)
{
    rc_goldens *goldens = &job->goldens;
    if (!goldens->are_imported)
        return RC_OK;
    job->outdated = job->outdated || goldens->stale.count || job->frames.count < job->input.frames.count;
    if (!job->outdated)
        RC_TRY(output ? for_each_captured(job, output, try_captured, err)
                      : rc_job_draw(job, try_drawn, test, err));
    if (!job->outdated)
        return RC_OK;
    goldens->folder.count = 0;
    goldens->stale.count = 0;
    rc_warn(
        rc_warning_list_sink(test->warnings),
        "%s: its goldens are not PNG, so they are kept as they are; the update's PNG files are used in their "
        "place until you remove them",
        goldens->folder.path);
    return rc_report_settings_of(test->report)->strict
               ? refuse(err, "a strict run does not replace goldens of another format")
               : RC_OK;
}

static rc_status update_bench(rc_job *job, rc_test *test, rc_error *err)
{
    const char *folder;
    rc_output output;
    RC_TRY(rc_scratch_create(job->arena, &folder, err));
    RC_TRY(rc_output_open(job->arena, folder, &job->frames, &output, err));
    RC_TRY(rc_job_simulate(job, NULL, &output, test, err));
    RC_TRY(require_pass(test, "the design fails whatever its goldens show", err));
    RC_TRY(set_imported_aside(job, &output, test, err));
    if (job->input.bench->unknown == RC_UNKNOWN_IGNORE)
        RC_TRY(for_each_captured(job, &output, check_captured, err));
    return for_each_captured(job, &output, update_captured, err);
}

static rc_status check_core(rc_job *job, rc_test *test, rc_error *err)
{
    RC_TRY(rc_job_simulate(job, NULL, NULL, test, err));
    return require_pass(test, "the C model (expected) and the HDL (actual) disagree", err);
}

static rc_status pass_over(rc_job *job, rc_arena *scratch, int frame, const rc_image *image, rc_test *test,
                           rc_error *err)
{
    (void)job, (void)scratch, (void)frame, (void)image, (void)test, (void)err;
    return RC_OK;
}

static rc_status update_scene(rc_job *job, rc_test *test, rc_error *err)
{
    const bool strict = rc_report_settings_of(test->report)->strict;
    test->evidence.goal = RC_GOAL_CAPTURE;
    /* Drawing may warn too, and that must decide before any golden is written. */
    if (strict)
        RC_TRY(rc_job_draw(job, pass_over, test, err));
    const int warnings = rc_warning_list_count(job->warnings) + rc_warning_list_count(test->warnings);
    const rc_verdict so_far =
        rc_verdict_of(&(rc_evidence){RC_GOAL_NONE, .warnings = warnings, .strict = strict});
    if (so_far.status != RC_OK)
        return refuse(err, so_far.reason);
    RC_TRY(set_imported_aside(job, NULL, test, err));
    return rc_job_draw(job, update_drawn, test, err);
}

/* Leaves the pictures that are no frames on the list. */
static rc_status remove_stale(rc_job *job, rc_error *err)
{
    rc_golden_list *stale = &job->goldens.stale;
    for (; job->owns_stale_goldens && stale->count && stale->items->frame >= 0;
         stale->items++, stale->count--) {
        RC_TRY(rc_goldens_remove(job->arena, &job->goldens, stale->items->path, err));
        job->outcome->removed++;
    }
    return RC_OK;
}

rc_status rc_job_update(rc_job *job, rc_error *err)
{
    rc_test *test = NULL;
    rc_status status = RC_OK;
    if (job->input.bench || job->suite_case->simulates) {
        RC_TRY(rc_job_add_test(job, "sim", true, &test, err));
        status = (job->input.bench ? update_bench : check_core)(job, test, err);
    }
    if (!job->input.bench && status == RC_OK) {
        RC_TRY(rc_job_add_test(job, "render", true, &test, err));
        status = update_scene(job, test, err);
    }
    if (status == RC_OK)
        status = remove_stale(job, err);
    job->outcome->written = job->written;
    if (status == RC_OK)
        return rc_job_report_stale(job, err);
    rc_test_fail(test, status, err->message);
    return RC_OK;
}
