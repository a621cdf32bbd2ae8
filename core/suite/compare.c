/* Holds a case to its goldens. */
#include "core/imageio/read.h"
#include "core/render/renderer.h"
#include "core/suite/job.h"

typedef struct place {
    const rc_job *job;
    int frame;
} place;

static const rc_image *read_neighbour(void *context, rc_arena *arena, int offset)
{
    const place *at = context;
    return rc_folder_neighbour(arena, &at->job->goldens.folder, at->frame, offset);
}

static const rc_image *draw_neighbour(void *context, rc_arena *arena, int offset)
{
    const place *at = context;
    const int frame = at->frame + offset;
    rc_renderer *renderer = rc_arena_alloc(arena, 1, sizeof *renderer);
    rc_error ignored;
    if (frame < 0 || frame >= at->job->frames.total || !renderer ||
        rc_renderer_init(arena, &at->job->world, 1, renderer, &ignored) != RC_OK)
        return NULL;
    const rc_pose pose = rc_playhead_seek(&(rc_playhead){.camera = &at->job->world.scene->camera}, frame);
    return rc_renderer_draw(renderer, &pose, &ignored) == RC_OK ? &renderer->image : NULL;
}

static rc_status compare_frame(rc_job *job, rc_arena *scratch, int frame, const rc_image *image,
                               rc_case *part, rc_error *err)
{
    const rc_folder_entry *entry = rc_folder_find(&job->goldens.folder, frame);
    place at = {job, frame};
    rc_image golden;
    rc_pair pair = {.expected = entry ? &golden : NULL,
                    .actual = image,
                    .neighbours = {read_neighbour, draw_neighbour, &at}};
    RC_TRY(rc_golden_name(scratch, &job->frames, frame, &pair.name, err));
    if (entry)
        RC_TRY(rc_png_read(scratch, entry->path, &golden, err));
    return rc_results_add(part->results, &pair, err);
}

static void close_part(const rc_job *job, rc_case *part, rc_status status, const rc_error *err)
{
    const int lacking = rc_results_count_of(part->results, RC_FRAME_EXTRA);
    if (status != RC_OK) {
        rc_part_fail(part, status, err->message);
    } else if (lacking) {
        rc_text text = {""};
        rc_text_append(&text, "%s: %d golden%s missing; to make %s: ", job->goldens.folder.path, lacking,
                       lacking == 1 ? " is" : "s are", lacking == 1 ? "it" : "them");
        rc_job_append_command(job, &text);
        rc_part_fail(part, RC_MISMATCH, text.text);
    }
}

rc_status rc_job_report_stale(rc_job *job, rc_error *err)
{
    const rc_golden_list *stale = &job->goldens.stale;
    if (!job->minds_folder || !stale->count)
        return RC_OK;
    rc_case *part;
    RC_TRY(rc_job_add_part(job, "goldens", true, &part, err));
    rc_text text = {""};
    rc_text_append(&text, "%s: has pictures that the case does not make; ", job->goldens.folder.path);
    if (stale->items[0].frame >= 0) {
        rc_text_append(&text, "to remove the stale frames: ");
        rc_job_append_command(job, &text);
    } else {
        rc_text_append(&text, "move them elsewhere");
    }
    rc_part_fail(part, RC_MISMATCH, text.text);
    return rc_part_add_stale(part, stale, err);
}

rc_status rc_job_test(rc_job *job, rc_error *err)
{
    rc_case *part;
    if (job->one->renders) {
        RC_TRY(rc_job_add_part(job, "render", false, &part, err));
        close_part(job, part, rc_job_draw(job, compare_frame, part, err), err);
    }
    if (job->one->simulates && !rc_progress_cancelled(&job->progress)) {
        RC_TRY(rc_job_add_part(job, "sim", false, &part, err));
        close_part(job, part, rc_job_simulate(job, &job->goldens.folder, NULL, part, err), err);
    }
    return rc_job_report_stale(job, err);
}
