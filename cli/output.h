/* -o, for the commands that write frames. */
#ifndef RC_CLI_OUTPUT_H
#define RC_CLI_OUTPUT_H

#include "cli/options.h"
#include "core/render/output.h"

/* Refuses flags that do not go with that kind of output. */
rc_status output_open(rc_arena *arena, const options *given, const rc_frames *frames, rc_output *out,
                      rc_error *err);
/* Refuses --fps unless there is an animation. `output` may be NULL. */
rc_status output_check_fps(const options *given, const rc_output *output, rc_error *err);
void output_say_empty_shard(const rc_frames *frames);

#endif
