/* Compares a case's frames with its goldens. */
#include "core/compare/folder_frames.h"
#include "core/render/renderer.h"
#include "core/suite/job.h"

typedef struct frame_in_job {
    const rc_job *job;
    int frame;
} frame_in_job;

static const rc_image *read_neighbour(void *context, rc_arena *arena, int offset)
{
    const frame_in_job *at = context;
    return rc_folder_neighbour(arena, &at->job->goldens.folder, at->frame, offset);
}

static const rc_image *draw_neighbour(void *context, rc_arena *arena, int offset)
{
    const frame_in_job *at = context;
    const int frame = at->frame + offset;
    rc_renderer *renderer = rc_arena_alloc(arena, 1, sizeof *renderer);
    rc_error ignored;
    if (frame < 0 || frame >= at->job->frames.total || !renderer ||
        rc_renderer_init(arena, &at->job->world, 1, renderer, &ignored) != RC_OK)
        return NULL;
    const rc_frame_state state =
        rc_playback_state(&(rc_playback){.camera = &at->job->world.scene->camera}, frame);
    return rc_renderer_draw(renderer, &state, &ignored) == RC_OK ? &renderer->image : NULL;
}

static rc_status compare_frame(rc_job *job, rc_arena *scratch, int frame, const rc_image *image,
                               rc_test *test, rc_error *err)
{
    const rc_folder_entry *entry = rc_folder_find(&job->goldens.folder, frame);
    frame_in_job at = {job, frame};
    rc_pair pair = {.actual = image, .neighbours = {read_neighbour, draw_neighbour, &at}};
    RC_TRY(rc_golden_name(scratch, &job->frames, frame, &pair.name, err));
    if (entry)
        RC_TRY(rc_folder_read_expected(scratch, &job->goldens.folder, entry, &pair, err));
    return rc_results_add(test->results, &pair, err);
}

static void close_test(const rc_job *job, rc_test *test, rc_status status, const rc_error *err)
{
    const int lacking = rc_results_count_of(test->results, RC_FRAME_EXTRA);
    if (status != RC_OK) {
        rc_test_fail(test, status, err->message);
    } else if (lacking) {
        rc_text text = {""};
        rc_text_append(&text, "%s: %d golden%s missing; to make %s: ", job->goldens.folder.path, lacking,
                       lacking == 1 ? " is" : "s are", lacking == 1 ? "it" : "them");
        job->request->append_update_command(job->request->context, job->suite_case, &text);
        rc_test_fail(test, RC_MISMATCH, text.text);
    }
}

rc_status rc_job_report_stale(rc_job *job, rc_error *err)
{
    const rc_golden_list *stale = &job->goldens.stale;
    if (!job->owns_stale_goldens || !stale->count)
        return RC_OK;
    rc_test *test;
    RC_TRY(rc_job_add_test(job, "goldens", true, &test, err));
    rc_text text = {""};
    rc_text_append(&text, "%s: has pictures that the case does not make; ", job->goldens.folder.path);
    if (stale->items[0].frame >= 0 || job->goldens.are_imported) {
        rc_text_append(&text, job->goldens.are_imported ? "to use PNG files in their place: "
                                                        : "to remove the stale frames: ");
        job->request->append_update_command(job->request->context, job->suite_case, &text);
    } else {
        rc_text_append(&text, "move them elsewhere");
    }
    rc_test_fail(test, RC_MISMATCH, text.text);
    return rc_test_add_stale(test, &job->goldens.folder, stale, err);
}

rc_status rc_job_test(rc_job *job, rc_error *err)
{
    rc_test *test;
    if (job->suite_case->renders) {
        RC_TRY(rc_job_add_test(job, "render", false, &test, err));
        close_test(job, test, rc_job_draw(job, compare_frame, test, err), err);
    }
    if (job->suite_case->simulates && !rc_progress_cancelled(&job->progress)) {
        RC_TRY(rc_job_add_test(job, "sim", false, &test, err));
        close_test(job, test, rc_job_simulate(job, &job->goldens.folder, NULL, test, err), err);
    }
    return rc_job_report_stale(job, err);
}
