/* Brings a case's goldens up to date. Nothing is written until all of its simulation has been found sound. */
#include "core/base/path.h"
#include "core/base/scratch.h"
#include "core/compare/pixels.h"
#include "core/imageio/read.h"
#include "core/render/output.h"
#include "core/suite/job.h"

#include <string.h>
#include <unistd.h>

/* False too if it cannot be read: it is then replaced. */
static bool read_golden(const rc_job *job, rc_arena *scratch, int frame, rc_image *out)
{
    const rc_folder_entry *entry = rc_folder_find(&job->goldens.folder, frame);
    rc_error ignored;
    return entry && rc_png_read(scratch, entry->path, out, &ignored) == RC_OK;
}

static bool passes(const rc_job *job, const rc_image *golden, const rc_image *image)
{
    const rc_frame_result result =
        rc_pair_compare(&(rc_pair){.name = "", .expected = golden, .actual = image},
                        rc_job_setting(job, job->testing->tolerance, "tolerance"),
                        rc_job_setting(job, job->testing->max_pixels, "max_pixels"));
    return result.status == RC_FRAME_MATCH;
}

static rc_status offer(rc_job *job, rc_arena *scratch, int frame, const rc_image *image, rc_error *err)
{
    rc_image golden;
    if (read_golden(job, scratch, frame, &golden) && passes(job, &golden, image))
        return RC_OK;
    RC_TRY(rc_goldens_store(scratch, &job->goldens, frame, image, err));
    job->written++;
    return RC_OK;
}

static rc_status take_drawn(rc_job *job, rc_arena *scratch, int frame, const rc_image *image, rc_case *part,
                            rc_error *err)
{
    rc_frame_result result = {.status = RC_FRAME_MATCH};
    RC_TRY(offer(job, scratch, frame, image, err));
    RC_TRY(rc_golden_name(scratch, &job->frames, frame, &result.name, err));
    return rc_results_record(part->results, &result, err);
}

/* A bench's frame, and the mask of its unknown pixels, which has no width if there are none. */
static rc_status read_captured(rc_arena *scratch, const rc_output *output, int frame, rc_image *image,
                               rc_image *mask, rc_error *err)
{
    const rc_path path = rc_output_path(output, frame);
    const char *beside;
    *mask = (rc_image){0};
    RC_TRY(rc_arena_printf(scratch, &beside, err, "%.*s" RC_MASK_ENDING,
                           (int)(strlen(path.text) - strlen(".png")), path.text));
    if (access(beside, F_OK) == 0)
        RC_TRY(rc_png_read(scratch, beside, mask, err));
    rc_image read;
    RC_TRY(rc_png_read(scratch, path.text, &read, err));
    RC_TRY(rc_image_create(scratch, read.width, read.height, 3, image, err));
    for (int y = 0; y < read.height; y++)
        for (int x = 0; x < read.width; x++)
            rc_pixel_store(rc_image_at(image, x, y), rc_image_color(&read, x, y), 3);
    return RC_OK;
}

/* Under "unknown": "ignore", a frame with unknown pixels can keep its golden, but cannot become one. */
static rc_status check_captured(rc_job *job, rc_arena *scratch, const rc_output *output, int frame,
                                rc_error *err)
{
    rc_image image, mask, golden;
    RC_TRY(read_captured(scratch, output, frame, &image, &mask, err));
    if (!mask.width)
        return RC_OK;
    if (read_golden(job, scratch, frame, &golden) && golden.width == image.width &&
        golden.height == image.height) {
        for (int y = 0; y < image.height; y++)
            for (int x = 0; x < image.width; x++)
                if (rc_image_color(&mask, x, y))
                    rc_pixel_store(rc_image_at(&image, x, y), rc_image_color(&golden, x, y), 3);
        if (passes(job, &golden, &image))
            return RC_OK;
    }
    rc_error_set(err,
                 "not updated: frame %d has unknown (X or Z) pixels, which a golden cannot hold; reset their "
                 "registers, or set the bench's \"unknown\" to \"zero\"",
                 frame);
    return RC_MISMATCH;
}

static rc_status take_captured(rc_job *job, rc_arena *scratch, const rc_output *output, int frame,
                               rc_error *err)
{
    rc_image image, mask;
    RC_TRY(read_captured(scratch, output, frame, &image, &mask, err));
    return mask.width ? RC_OK : offer(job, scratch, frame, &image, err);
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

static rc_status update_bench(rc_job *job, rc_case *part, rc_error *err)
{
    const char *folder;
    rc_output output;
    RC_TRY(rc_scratch_create(job->arena, &folder, err));
    RC_TRY(rc_output_open(job->arena, folder, &job->frames, &output, err));
    RC_TRY(rc_job_simulate(job, NULL, &output, part, err));
    if (rc_case_status(part) != RC_OK)
        return refuse(err, "the design fails whatever its goldens show");
    if (job->subject.bench->unknown == RC_UNKNOWN_IGNORE)
        RC_TRY(for_each_captured(job, &output, check_captured, err));
    return for_each_captured(job, &output, take_captured, err);
}

static rc_status check_core(rc_job *job, rc_case *part, rc_error *err)
{
    RC_TRY(rc_job_simulate(job, NULL, NULL, part, err));
    return rc_case_status(part) == RC_OK
               ? RC_OK
               : refuse(err, "the C model (expected) and the HDL (actual) disagree");
}

/* Leaves the pictures that are no frames on the list. */
static rc_status remove_stale(rc_job *job, rc_error *err)
{
    rc_golden_list *stale = &job->goldens.stale;
    for (; job->minds_folder && stale->count && stale->items->frame >= 0; stale->items++, stale->count--) {
        RC_TRY(rc_goldens_remove(&job->goldens, stale->items->path, err));
        job->outcome->removed++;
    }
    return RC_OK;
}

rc_status rc_job_update(rc_job *job, rc_error *err)
{
    rc_case *part = NULL;
    rc_status status = RC_OK;
    if (job->subject.bench || job->one->simulates) {
        RC_TRY(rc_job_add_part(job, "sim", true, &part, err));
        status = (job->subject.bench ? update_bench : check_core)(job, part, err);
    }
    if (!job->subject.bench && status == RC_OK) {
        RC_TRY(rc_job_add_part(job, "render", true, &part, err));
        status = rc_job_draw(job, take_drawn, part, err);
    }
    if (status == RC_OK)
        status = remove_stale(job, err);
    job->outcome->written = job->written;
    if (status == RC_OK)
        return rc_job_report_stale(job, err);
    rc_part_fail(part, status, err->message);
    return RC_OK;
}
