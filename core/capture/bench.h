/* A bench file, read and checked: a design, how to drive it, and how its signals make frames. */
#ifndef RC_CAPTURE_BENCH_H
#define RC_CAPTURE_BENCH_H

#include "core/base/input_files.h"
#include "core/base/text.h"
#include "core/capture/decoder.h"
#include "core/capture/stimulus/stimulus.h"

typedef struct rc_bench {
    rc_json file;
    rc_input_files *files;
    const char *top, *directory;
    rc_strings sources, include;
    rc_strings libraries; /* for VHDL: none, or that of each source, which is NULL if the bench names none */
    const char *dump;     /* in place of sources, and `top` is then a scope in it; else NULL */
    const cJSON *defines, *parameters, *initial;
    const cJSON *stubs; /* names of modules; may be NULL */
    rc_stimulus stimulus;
    int simulator;       /* an rc_simulator, or -1 if a bench of Verilog names none */
    rc_strings warnings; /* from loading what it feeds */
    int frames;
    rc_unknown_rule unknown;
    bool ignores_assertions; /* `$error` and failed assertions are only warnings */
    bool random_power_up;
    rc_decoder_config decoder;
    bool full_raster;     /* frames include their blanking; no key sets it */
    const char *watch;    /* our own HDL for the harness to include; may be NULL */
    const char *trace;    /* the simulator's flag for a waveform; may be NULL */
    double frame_seconds; /* what a frame of our own core may take on a busy machine; else 0 */
} rc_bench;

/* In the order of rc_simulator_names. */
typedef enum rc_simulator { RC_ICARUS, RC_VERILATOR, RC_GHDL, RC_BOTH_SIMULATORS } rc_simulator;
extern const char *const rc_simulator_names[];

extern const rc_type rc_bench_type;

static inline bool rc_json_is_bench(const rc_json *file)
{
    return rc_json_get(file->root, "top") || rc_json_get(file->root, "dump");
}

/* Both go by the endings of the sources. */
bool rc_bench_is_vhdl(const rc_bench *bench);
rc_status rc_check_one_language(const rc_strings *sources, rc_error *err);

/* The bench adds what it reads to `files`, and so does each build of it. With NULL it has a list of its own.
 */
rc_status rc_bench_from_json(rc_arena *arena, const rc_json *file, rc_input_files *files, rc_bench *out,
                             rc_error *err);
/* The same, reading the waveform file `dump` whatever the bench says of its design, unless that is NULL. "-"
 * is standard input. */
rc_status rc_bench_with_dump(rc_arena *arena, const rc_json *file, const char *dump, rc_input_files *files,
                             rc_bench *out, rc_error *err);
rc_status rc_bench_load(rc_arena *arena, const char *path, rc_bench *out, rc_error *err);

#endif
