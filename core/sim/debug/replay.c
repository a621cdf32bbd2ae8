/* The usual driver and capture supply the stimulus, so the clocks are those of the first run. */
#include "core/sim/debug/replay.h"

#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/base/scratch.h"
#include "core/base/text.h"
#include "core/capture/capture.h"
#include "core/capture/simulator/simulation.h"

enum { RUN_OUT_CLOCKS = 1024, RUN_OUT_SECONDS = 5 };

/* The decoder may have given up before the recorder did, and the dump is whole only after an exit. */
static void run_out(rc_source *source, const rc_progress *progress)
{
    rc_samples unused;
    rc_error ignored;
    const double deadline = rc_wall_seconds() + RUN_OUT_SECONDS;
    while (!source->ended && rc_wall_seconds() < deadline && !rc_progress_cancelled(progress) &&
           source->read(source, 0, RUN_OUT_CLOCKS, &unused, &ignored) == RC_OK)
        continue;
    source->finish(source, 0, true, &ignored);
}

rc_status rc_replay_until_exit(rc_arena *arena, const rc_build *build, double timeout, bool *exited,
                               rc_error *err)
{
    const rc_bench *bench = build->harness.bench;
    rc_source *source;
    rc_capture *capture;
    *exited = false;
    RC_TRY(rc_simulation_start(arena, build, bench, true, build->progress, &source, err));
    RC_TRY(rc_capture_start(arena, bench, source, &(rc_capture_options){timeout, build->progress, NULL},
                            &capture, err));
    rc_captured frame;
    rc_status status = RC_OK;
    while (status == RC_OK)
        status = rc_capture_next(capture, &frame, err);
    run_out(source, build->progress);
    *exited = source->ended;
    return status;
}

/* The file of times tells whether the marked clock came; the design is free to end or misbehave after it. */
static rc_status run_to_end(rc_arena *arena, const rc_build *build, const rc_replay *replay,
                            rc_recording *out, rc_error *err)
{
    const char *times_path;
    RC_TRY(rc_path_join(arena, build->scratch, RC_TIMES_NAME, &times_path, err));
    RC_TRY(rc_path_join(arena, build->scratch, rc_dump_name(replay), &out->dump, err));
    const rc_status status = rc_replay_until_exit(arena, build, replay->timeout, &(bool){false}, err);
    const char *times;
    rc_error ignored;
    RC_TRY(rc_scratch_check_room(build->scratch, err->message, err));
    if (rc_progress_cancelled(build->progress) ||
        rc_file_read_text(arena, times_path, RC_MAX_RECORDING_SIZE, &times, &ignored) != RC_OK ||
        !rc_scan_decimal(&times, INT64_MAX / 10, &out->mark_time) || *times++ != ' ' ||
        !rc_scan_decimal(&times, INT64_MAX / 10, &out->period))
        return status;
    return RC_OK;
}

rc_status rc_replay_run(rc_arena *arena, const rc_replay *replay, rc_recording *out, rc_error *err)
{
    /* The arena keeps the process, and so what it points at. */
    rc_build *build;
    rc_progress *quiet;
    RC_NEW(arena, quiet, 1, err);
    quiet->stop = replay->progress->stop;
    RC_TRY((replay->simulator == RC_VERILATOR ? rc_verilator_recorder
                                              : rc_icarus_recorder)(arena, replay, quiet, &build, out, err));
    out->folder = build->scratch;
    out->widths = build->harness.sampler.widths;
    return run_to_end(arena, build, replay, out, err);
}

rc_status rc_replay_one_frame(rc_arena *arena, const rc_bench *bench, const rc_progress *progress,
                              rc_error *err)
{
    rc_build *build;
    rc_source *source;
    rc_capture *capture;
    rc_decoder_report report = {0};
    RC_TRY(rc_build_create(arena, bench, RC_ICARUS, progress, NULL, &build, err));
    RC_TRY(rc_simulation_start(arena, build, bench, true, progress, &source, err));
    RC_TRY(
        rc_capture_start(arena, bench, source, &(rc_capture_options){.progress = progress}, &capture, err));
    RC_TRY(rc_capture_next(capture, &(rc_captured){0}, err));
    RC_TRY(rc_json_create(arena, &report.details, err));
    return rc_capture_finish(capture, &report, err);
}
