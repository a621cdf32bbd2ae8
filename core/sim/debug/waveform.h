/* Writes the clocks round one pixel as a waveform, with a GTKWave save file. */
#ifndef RC_SIM_DEBUG_WAVEFORM_H
#define RC_SIM_DEBUG_WAVEFORM_H

#include "core/sim/debug/replay.h"

/* A cause comes before its pixel, by as much as a pipeline is deep. */
enum { RC_CLOCKS_BEFORE_MARK = 256, RC_CLOCKS_AFTER_MARK = 32 };

typedef struct rc_waveform {
    const char *path, *save_path;
} rc_waveform;

/* Checks the ending of `path`, and names the save file after it. */
rc_status rc_waveform_name(rc_arena *arena, const char *path, rc_waveform *out, rc_error *err);
/* Marks the clock `cycle`. `timeout` is the seconds that a frame may take, or 0. */
rc_status rc_waveform_write(rc_arena *arena, const rc_waveform *waveform, const rc_bench *bench,
                            rc_simulator simulator, int64_t cycle, double timeout,
                            const rc_progress *progress, rc_error *err);
/* The start of a save file, which shows a few clocks round the time `mark`. The signals follow. */
void rc_waveform_write_view(FILE *file, const char *dump_path, int64_t mark, int64_t period);

#endif
