#include "cli/output.h"

#include "cli/console.h"

#include <unistd.h>

rc_status output_check_fps(const options *given, const rc_output *output, rc_error *err)
{
    if (given->given & FLAG_FPS && !(output && output->kind == RC_TO_ANIMATION))
        return rc_bad_input(err, "rendercli: --fps is for -o NAME.apng; for a video, give ffmpeg -framerate");
    return RC_OK;
}

rc_status output_open(rc_arena *arena, const options *given, const rc_frames *frames, rc_output *out,
                      rc_error *err)
{
    const char *spec = given->output;
    const rc_status status = rc_output_read(arena, spec, frames, out, err);
    if (status != RC_OK) {
        rc_error_prepend(err, "-o %.200s: ", spec);
        return status;
    }
    RC_TRY(output_check_fps(given, out, err));
    if (given->given & FLAG_RESUME && rc_output_is_ordered(out))
        return rc_bad_input(err, "-o %s: --resume keeps frames that are files of their own; give a folder",
                            spec);
    if (out->kind == RC_TO_STREAM && isatty(STDOUT_FILENO))
        return rc_bad_input(err,
                            "-o -: standard output is a terminal; pipe the frames to a program or a file");
    return rc_output_prepare(arena, out, frames, given->fps > 0 ? given->fps : RC_DEFAULT_FPS, err);
}

void output_say_empty_shard(const rc_frames *frames)
{
    console_say("shard %d/%d has nothing to do: the run has only %d frame%s", frames->shard.number,
                frames->shard.count, frames->elsewhere, plural(frames->elsewhere));
}
