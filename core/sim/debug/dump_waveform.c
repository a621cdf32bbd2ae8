#include "core/sim/debug/dump_waveform.h"

#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/base/scratch.h"
#include "core/capture/dump/clocks.h"

#include <stdlib.h>

enum { FIRST, BEFORE_MARKED, MARKED, LAST, EDGES };

typedef struct latest_value {
    char *text; /* with its kind in front */
    size_t capacity;
} latest_value;

typedef struct excerpt {
    rc_arena *arena;
    const rc_bench *bench;
    const rc_progress *progress;
    const char *path;
    double times[EDGES];
    rc_dump_clocks *dump;
    rc_strings codes;
    latest_value *values;
    FILE *file; /* NULL before the first time that is written */
} excerpt;

static void write_change(const excerpt *e, size_t index)
{
    fprintf(e->file, "%s %s\n", e->values[index].text, e->codes.items[index]);
}

static const char *keep_change(void *context, size_t index, rc_vcd_value value)
{
    excerpt *e = context;
    latest_value *latest = &e->values[index];
    if (value.digits.length + 2 > latest->capacity) {
        latest->capacity = 2 * value.digits.length + 2;
        latest->text = rc_arena_resize(e->arena, latest->text, latest->capacity, 1);
        if (!latest->text)
            return "out of memory";
    }
    latest->text[0] = value.kind;
    *(char *)mempcpy(latest->text + 1, value.digits.text, value.digits.length) = 0;
    if (e->file)
        write_change(e, index);
    return NULL;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static rc_status list_codes(excerpt *e, rc_error *err)
{
    const rc_vcd_header *header = &e->dump->header;
    for (size_t i = 0; i < header->variables.count; i++)
        RC_PUSH(e->arena, e->codes, header->variables.items[i].code, err);
    if (e->codes.count)
        qsort((void *)e->codes.items, e->codes.count, sizeof *e->codes.items, by_text);
    size_t count = 0;
    for (size_t i = 0; i < e->codes.count; i++)
        if (count == 0 || strcmp(e->codes.items[i], e->codes.items[count - 1]) != 0)
            e->codes.items[count++] = e->codes.items[i];
    e->codes.count = count;
    RC_NEW(e->arena, e->values, count, err);
    return RC_OK;
}

/* An rc_file_filler whose content points at an excerpt. */
static rc_status write_excerpt(FILE *file, const void *content, rc_error *err)
{
    excerpt *e = *(excerpt *const *)content;
    rc_vcd_changes changes;
    RC_TRY(rc_dump_clocks_open(e->arena, e->bench, 0, e->progress, file, &e->dump, err));
    RC_TRY(list_codes(e, err));
    RC_TRY(rc_vcd_changes_start(&e->dump->scanner, e->codes, keep_change, e, &changes, err));
    while (!changes.ended && changes.next_time <= e->times[FIRST])
        RC_TRY(rc_vcd_read_step(&changes, err));
    e->file = file;
    fprintf(file, "#%.0f\n$dumpvars\n", e->times[FIRST]);
    for (size_t i = 0; i < e->codes.count; i++)
        if (e->values[i].text)
            write_change(e, i);
    fputs("$end\n", file);
    while (!changes.ended && changes.next_time <= e->times[LAST]) {
        if (changes.whole)
            fprintf(file, "#%.0f\n", changes.next_time);
        RC_TRY(rc_vcd_read_step(&changes, err));
    }
    return RC_OK;
}

static rc_status write_as_fst(excerpt *e, rc_error *err)
{
    const char *scratch, *printed, *path;
    bool converted;
    rc_bytes bytes;
    RC_TRY(rc_scratch_create(e->arena, &scratch, err));
    RC_TRY(rc_scratch_write(scratch, "part.vcd", write_excerpt, (const void *)&e, err));
    const rc_launch launch = {.argv = (const char *const[]){"vcd2fst", "part.vcd", "part.fst", NULL},
                              .directory = scratch,
                              .scratch = scratch,
                              .advice = "install GTKWave (Debian: gtkwave), or ask for a .vcd"};
    RC_TRY(rc_process_run(e->arena, &launch, e->progress, &printed, &converted, err));
    if (!converted)
        return rc_environment_error(err, "vcd2fst failed: %.200s", printed);
    RC_TRY(rc_path_join(e->arena, scratch, "part.fst", &path, err));
    RC_TRY(rc_file_read(e->arena, path, RC_MAX_RECORDING_SIZE, &bytes, err));
    return rc_file_create(e->path, rc_fill_with_bytes, &bytes, err);
}

/* The variables that the bench reads. @22 is hex, and @28 binary. */
static rc_status write_save_file(FILE *file, const void *content, rc_error *err)
{
    (void)err;
    const excerpt *e = content;
    const rc_dump_clocks *dump = e->dump;
    const double period = RC_MAX(e->times[MARKED] - e->times[BEFORE_MARKED], 1);
    rc_waveform_write_view(file, e->path, (int64_t)RC_CLAMP(e->times[MARKED] - period / 2, 0, 0x1p62),
                           (int64_t)RC_MIN(period, 0x1p50));
    for (size_t i = 0; i < dump->fields.count; i++) {
        const rc_vcd_variable *variable = dump->fields.items[i].variable;
        fprintf(file, "@%d\n%s%s%s\n", variable->width > 1 ? 22 : 28, variable->scope,
                *variable->scope ? "." : "", variable->reference);
    }
    return RC_OK;
}

rc_status rc_dump_write_waveform(rc_arena *arena, const rc_waveform *waveform, const rc_bench *bench,
                                 int64_t cycle, const rc_progress *progress, rc_error *err)
{
    excerpt part = {arena, bench, progress, .path = waveform->path}, *e = &part;
    const int64_t cycles[EDGES] = {RC_MAX(cycle - RC_CLOCKS_BEFORE_MARK, 0), RC_MAX(cycle - 1, 0), cycle,
                                   cycle + RC_CLOCKS_AFTER_MARK};
    RC_TRY(rc_dump_find_edges(bench, progress, cycles, EDGES, part.times, err));
    RC_TRY(rc_path_ends_with(waveform->path, ".fst")
               ? write_as_fst(e, err)
               : rc_file_create(waveform->path, write_excerpt, (const void *)&e, err));
    return rc_file_create(waveform->save_path, write_save_file, e, err);
}
