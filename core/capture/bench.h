/* A bench file, read and checked: a design, how to drive it, and how its signals make frames. */
#ifndef RC_CAPTURE_BENCH_H
#define RC_CAPTURE_BENCH_H

#include "core/base/input_files.h"
#include "core/base/text.h"
#include "core/capture/decoder.h"

typedef struct rc_bench {
    rc_json file;
    rc_input_files *files;
    const char *top, *directory;
    rc_strings sources, include;
    const cJSON *clock, *defines, *parameters, *initial, *inputs, *changes;
    const cJSON *stubs; /* names of modules; may be NULL */
    struct {
        const cJSON *port; /* may be NULL */
        bool active;
        bool optional; /* it is a preset's guess, which the design may lack */
        int cycles;
    } reset;
    int frames;
    rc_unknown_rule unknown;
    bool ignores_assertions; /* `$error` and failed assertions are only warnings */
    rc_decoder_config decoder;
    bool full_raster;     /* frames include their blanking; no key sets it */
    const char *watch;    /* our own Verilog for the harness to include; may be NULL */
    const char *trace;    /* Verilator's flag for the waveform that `watch` writes; may be NULL */
    double frame_seconds; /* what a frame of our own core may take on a busy machine; else 0 */
} rc_bench;

extern const rc_type rc_bench_type;

static inline bool rc_json_is_bench(const rc_json *file)
{
    return rc_json_get(file->root, "top") != NULL;
}

/* The bench adds what it reads to `files`, and so does each build of it. With NULL it has a list of its own.
 */
rc_status rc_bench_from_json(rc_arena *arena, const rc_json *file, rc_input_files *files, rc_bench *out,
                             rc_error *err);
rc_status rc_bench_load(rc_arena *arena, const char *path, rc_bench *out, rc_error *err);

#endif
