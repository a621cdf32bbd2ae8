#include "core/suite/job.h"

#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/capture/simulator/build.h"
#include "core/imageio/read.h"

enum { MAX_STALE_SHOWN = 8 };

int rc_job_setting(const rc_job *job, int given, const char *key)
{
    return given == RC_AS_THE_CASE_SAYS ? rc_json_int(job->one->item, key) : given;
}

rc_status rc_job_open(rc_job *job, rc_error *err)
{
    if (job->subject.scene)
        RC_TRY(rc_world_create(job->arena, job->subject.scene, &job->world, err));
    return rc_goldens_list(job->arena, job->testing->suite, job->one, &job->subject, &job->goldens, err);
}

rc_status rc_job_add_part(rc_job *job, const char *run, bool exact, rc_case **out, rc_error *err)
{
    const rc_testing *testing = job->testing;
    rc_compare_rules rules = {0};
    if (!exact) {
        rules.tolerance = rc_job_setting(job, testing->tolerance, "tolerance");
        rules.max_pixels = rc_job_setting(job, testing->max_pixels, "max_pixels");
    }
    if (testing->differences) {
        const char *folder;
        RC_TRY(rc_path_join(job->arena, testing->differences, job->one->name, &folder, err));
        RC_TRY(rc_path_join(job->arena, folder, run, &rules.difference_folder, err));
    }
    RC_TRY(rc_report_add_case(testing->report, job->one->name, run, &rules, out, err));
    job->outcome->parts[job->outcome->part_count++] = *out;
    return RC_OK;
}

void rc_part_fail(rc_case *part, rc_status status, const char *message)
{
    rc_error text;
    rc_error_set(&text, "%s%s%s", part->message ? part->message : "", part->message ? "\n" : "", message);
    rc_case_fail(part, RC_MAX(status, part->status), text.message);
}

/* One that cannot be read is stale all the same. */
static rc_status add_stale(rc_arena *scratch, rc_case *part, const rc_folder_entry *entry, bool shown,
                           rc_error *err)
{
    rc_image image;
    if (shown && rc_png_read(scratch, entry->path, &image, err) == RC_OK)
        return rc_results_add(part->results, &(rc_pair){.name = entry->name, .expected = &image}, err);
    return rc_results_record(part->results,
                             &(rc_frame_result){.name = entry->name, .status = RC_FRAME_MISSING}, err);
}

rc_status rc_part_add_stale(rc_case *part, const rc_golden_list *stale, rc_error *err)
{
    for (size_t i = 0; i < stale->count; i++) {
        rc_arena scratch = {0};
        const rc_status status = add_stale(&scratch, part, &stale->items[i], i < MAX_STALE_SHOWN, err);
        rc_arena_free(&scratch);
        RC_TRY(status);
    }
    return RC_OK;
}

void rc_job_append_command(const rc_job *job, rc_text *text)
{
    const rc_testing *testing = job->testing;
    rc_text_append(text, "rendercli test");
    rc_text_append_for_shell(text, testing->suite->file.path);
    rc_text_append_for_shell(text, job->one->name);
    rc_text_append(text, " --update");
    if (job->one->simulates && testing->simulator != RC_AS_THE_CASE_SAYS)
        rc_text_append(text, " --simulator %s", rc_simulator_names[testing->simulator]);
}
