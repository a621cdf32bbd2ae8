/* The usual driver and capture supply the stimulus, so the clocks are those of the first run. */
#include "core/sim/debug/replay.h"

#include "core/base/path.h"
#include "core/base/scratch.h"
#include "core/base/text.h"
#include "core/capture/capture.h"
#include "core/sim/debug/recorder.h"

#include <string.h>

/* To the capture, the recorder's $finish is a failure. The file of times tells whether the marked clock came;
 * the design is free to end or misbehave after it. */
static rc_status run_to_end(rc_arena *arena, const rc_build *build, const rc_replay *replay,
                            rc_recording *out, rc_error *err)
{
    const char *times_path, *dump_path;
    RC_TRY(rc_path_join(arena, build->scratch, RC_TIMES_NAME, &times_path, err));
    RC_TRY(rc_path_join(arena, build->scratch, rc_dump_name(replay), &dump_path, err));
    rc_capture *capture;
    RC_TRY(rc_capture_start(arena, build, replay->bench, replay->timeout, build->progress, &capture, err));
    rc_captured frame;
    rc_status status = RC_OK;
    while (status == RC_OK)
        status = rc_capture_next(capture, &frame, err);
    const char *times;
    rc_error ignored;
    rc_capture_finish(capture, &(rc_measured){0}, &ignored); /* the dump is whole only after an exit */
    RC_TRY(rc_scratch_check_room(build->scratch, err->message, err));
    if (rc_progress_cancelled(build->progress) ||
        rc_file_read_text(arena, times_path, RC_MAX_RECORDING_SIZE, &times, &ignored) != RC_OK ||
        !rc_scan_decimal(&times, INT64_MAX / 10, &out->mark_time) || *times++ != ' ' ||
        !rc_scan_decimal(&times, INT64_MAX / 10, &out->period))
        return status;
    return rc_file_read(arena, dump_path, RC_MAX_RECORDING_SIZE, &out->dump, err) == RC_OK
               ? RC_OK
               : RC_ENVIRONMENT_ERROR;
}

rc_status rc_replay_run(rc_arena *arena, const rc_replay *replay, rc_recording *out, rc_error *err)
{
    /* The arena keeps the process, and so what it points at. */
    rc_build *build;
    rc_progress *quiet;
    RC_NEW(arena, build, 1, err);
    RC_NEW(arena, quiet, 1, err);
    quiet->stop = replay->progress->stop;
    RC_TRY((replay->simulator == RC_VERILATOR ? rc_verilator_recorder
                                              : rc_icarus_recorder)(arena, replay, quiet, build, out, err));
    out->folder = build->scratch;
    memcpy(out->widths, build->harness.widths, sizeof out->widths);
    return run_to_end(arena, build, replay, out, err);
}
