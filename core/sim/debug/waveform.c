#include "core/sim/debug/waveform.h"

#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/base/scratch.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { CLOCKS_LEFT_OF_MARK = 12, NAMED_MARKERS = 26 };

typedef struct view {
    const char *dump_path;
    const rc_bench *bench;
    const rc_recording *recording;
} view;

rc_status rc_waveform_name(rc_arena *arena, const char *path, rc_waveform *out, rc_error *err)
{
    if (!rc_path_ends_with(path, ".vcd") && !rc_path_ends_with(path, ".fst"))
        return rc_bad_input(err, "%s: a waveform's name must end with .vcd or .fst", path);
    out->path = path;
    return rc_arena_printf(arena, &out->save_path, err, "%.*s.gtkw", (int)strlen(path) - 4, path);
}

/* After `*` come the zoom, the marker and the named markers. */
void rc_waveform_write_view(FILE *file, const char *dump_path, int64_t mark, int64_t period)
{
    char whole[PATH_MAX];
    if (realpath(dump_path, whole) && !strpbrk(whole, "\"\r\n"))
        fprintf(file, "[dumpfile] \"%s\"\n", whole);
    fprintf(file, "[timestart] %" PRId64 "\n*-%d.0 %" PRId64 " %" PRId64,
            RC_MAX(mark - CLOCKS_LEFT_OF_MARK * period, 0), rc_bit_length((uint64_t)period) + 2, mark, mark);
    for (int i = 1; i < NAMED_MARKERS; i++)
        fputs(" -1", file);
    fputs("\n[markername] Apixel\n", file);
}

/* @22 is hex, @24 decimal and @28 binary. */
static rc_status write_save_file(FILE *file, const void *content, rc_error *err)
{
    (void)err;
    const view *v = content;
    const char *harness = v->recording->harness;
    rc_waveform_write_view(file, v->dump_path, v->recording->mark_time, v->recording->period);
    fprintf(file, "[treeopen] %.*s.\n[treeopen] %s.\n@24\n%s[63:0]\n@28\n%s.clk\n",
            (int)strcspn(harness, "."), harness, harness, v->recording->cycle, harness);
    const rc_signals *signals = &v->bench->decoder.signals;
    for (int i = 0; i < signals->count; i++) {
        const int width = signals->items[i].pixel ? 0 : v->recording->widths[i];
        if (width > 1)
            fprintf(file, "@22\n%s.%s[%d:0]\n", harness, signals->items[i].name, width - 1);
        else if (width == 1)
            fprintf(file, "@28\n%s.%s\n", harness, signals->items[i].name);
    }
    return RC_OK;
}

rc_status rc_waveform_write(rc_arena *arena, const rc_waveform *waveform, const rc_bench *bench,
                            rc_simulator simulator, int64_t cycle, double timeout,
                            const rc_progress *progress, rc_error *err)
{
    const rc_replay replay = {.bench = bench,
                              .simulator = simulator,
                              .first = RC_MAX(cycle - RC_CLOCKS_BEFORE_MARK, 0),
                              .marked = cycle,
                              .last = cycle + RC_CLOCKS_AFTER_MARK,
                              .fst = rc_path_ends_with(waveform->path, ".fst"),
                              .timeout = timeout,
                              .progress = progress};
    rc_recording recording;
    RC_TRY(rc_replay_run(arena, &replay, &recording, err));
    rc_bytes dump;
    if (rc_file_read(arena, recording.dump, RC_MAX_RECORDING_SIZE, &dump, err) != RC_OK)
        return RC_ENVIRONMENT_ERROR;
    RC_TRY(rc_file_create(waveform->path, rc_fill_with_bytes, &dump, err));
    return rc_file_create(waveform->save_path, write_save_file, &(view){waveform->path, bench, &recording},
                          err);
}
