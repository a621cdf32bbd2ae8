/* A bench file, read and checked: a video design, how to drive it, and how its pins make frames. */
#ifndef RC_CAPTURE_BENCH_H
#define RC_CAPTURE_BENCH_H

#include "core/base/input_files.h"
#include "core/base/text.h"
#include "core/json/json.h"

/* In the order of rc_pin_names. */
typedef enum rc_pin {
    RC_PIN_RED,
    RC_PIN_GREEN,
    RC_PIN_BLUE,
    RC_PIN_HSYNC,
    RC_PIN_VSYNC,
    RC_PIN_ENABLE,
    RC_PIN_READY,
    RC_PIN_ERROR,
    RC_PIN_COUNT
} rc_pin;
extern const char *const rc_pin_names[];

typedef enum rc_unknown_rule { RC_UNKNOWN_FAIL, RC_UNKNOWN_IGNORE, RC_UNKNOWN_ZERO } rc_unknown_rule;

typedef struct rc_video {
    const cJSON *pins[RC_PIN_COUNT]; /* expressions; NULL where there is none */
    int size[2], back_porch[2];      /* 0 and -1 where a standard mode has to give them */
    int color_delay, clocks_per_pixel, sample_phase, lines_per_pixel;
    bool full_raster; /* frames include their blanking; no key sets it */
} rc_video;

typedef struct rc_bench {
    rc_json file;
    rc_input_files *files;
    const char *top, *directory;
    rc_strings sources, include;
    const cJSON *clock, *defines, *parameters, *initial, *inputs, *changes;
    struct {
        const cJSON *port; /* may be NULL */
        bool active;
        bool optional; /* it is a preset's guess, which the design may lack */
        int cycles;
    } reset;
    int frames;
    rc_unknown_rule unknown;
    rc_video video;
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
