/* The command line, read. */
#ifndef RC_CLI_OPTIONS_H
#define RC_CLI_OPTIONS_H

#include "core/compare/bits.h"
#include "core/compare/regions.h"
#include "core/imageio/raw.h"
#include "core/render/frames.h"
#include "core/scene/scene.h"

/* Each flag is a bit, so that a command can list the ones that it takes. */
typedef uint64_t flag_set;

#define FLAG_OUTPUT ((flag_set)1 << 0)
#define FLAG_CAMERA ((flag_set)1 << 1)
#define FLAG_ENGINE ((flag_set)1 << 2)
#define FLAG_SIZE ((flag_set)1 << 3)
#define FLAG_FRAMES ((flag_set)1 << 4)
#define FLAG_STATS ((flag_set)1 << 5)
#define FLAG_JOBS ((flag_set)1 << 6)
#define FLAG_HELP ((flag_set)1 << 7)
#define FLAG_TOLERANCE ((flag_set)1 << 8)
#define FLAG_MAX_PIXELS ((flag_set)1 << 9)
#define FLAG_JSON ((flag_set)1 << 10)
#define FLAG_GOLDEN ((flag_set)1 << 11)
#define FLAG_SIMULATOR ((flag_set)1 << 12)
#define FLAG_TIMEOUT ((flag_set)1 << 13)
#define FLAG_WINDOW ((flag_set)1 << 14)
#define FLAG_WAVE ((flag_set)1 << 15)
#define FLAG_PIXEL ((flag_set)1 << 16)
#define FLAG_TOP ((flag_set)1 << 17)
#define FLAG_DEFINE ((flag_set)1 << 18)
#define FLAG_FULL_RASTER ((flag_set)1 << 19)
#define FLAG_RTL ((flag_set)1 << 20)
#define FLAG_CPU ((flag_set)1 << 21)
#define FLAG_SHARD ((flag_set)1 << 22)
#define FLAG_RESUME ((flag_set)1 << 23)
#define FLAG_UPDATE ((flag_set)1 << 24)
#define FLAG_JUNIT ((flag_set)1 << 25)
#define FLAG_HTML ((flag_set)1 << 26)
#define FLAG_FPS ((flag_set)1 << 27)
#define FLAG_STRICT ((flag_set)1 << 28)
#define FLAG_RECURSIVE ((flag_set)1 << 29)
#define FLAG_IGNORE ((flag_set)1 << 30)
#define FLAG_MASK ((flag_set)1 << 31)
#define FLAG_PARAMETER ((flag_set)1 << 32)
#define FLAG_STUB ((flag_set)1 << 33)
#define FLAG_DUMP ((flag_set)1 << 34)
#define FLAG_BITS ((flag_set)1 << 35)
#define FLAG_RAW ((flag_set)1 << 36)
#define FLAG_IGNORE_HIDDEN_COLOR ((flag_set)1 << 37)
#define FLAG_TURNTABLE ((flag_set)1 << 38)
#define FLAG_SET ((flag_set)1 << 39)
#define FLAG_WATCH ((flag_set)1 << 40)

#define FLAGS_OF_SIMULATION (FLAG_RTL | FLAG_WINDOW | FLAG_GOLDEN | FLAG_SIMULATOR | FLAG_TIMEOUT)
#define FLAGS_OF_REPORTS (FLAG_TOLERANCE | FLAG_MAX_PIXELS | FLAG_JSON | FLAG_JUNIT | FLAG_HTML)
#define FLAGS_OF_REGIONS (FLAG_IGNORE | FLAG_MASK)
#define FLAGS_OF_PICTURES (FLAG_BITS | FLAG_RAW)
#define FLAGS_OF_SCENES (FLAG_CAMERA | FLAG_ENGINE | FLAG_SIZE)
#define FLAGS_OF_ALL (FLAG_STRICT | FLAG_CPU | FLAG_JOBS | FLAG_HELP)

enum { MAX_REPEATS = 64, MAX_BOXES = 256 };

typedef struct repeated_flag {
    const char *texts[MAX_REPEATS];
    size_t count;
} repeated_flag;

typedef struct typed_flag {
    flag_set flag;
    const char *name, *value; /* the second is NULL for a switch */
} typed_flag;

typedef struct options {
    flag_set given;
    RC_LIST(typed_flag) typed;
    char **operands;
    int operand_count;
    const char *output, *frames, *stats;
    rc_scene_overrides scene; /* its `files` are the run's one list of input files */
    const char *top, *dump;
    repeated_flag defines, parameters, stubs;
    rc_shard shard;
    double fps; /* 0 if not given */
    int jobs;
    int tolerance, max_pixels;
    rc_compared_bits bits;
    rc_raw_layout raw;
    rc_pixel_box boxes[MAX_BOXES];
    int box_count;
    const char *mask;
    rc_regions regions; /* those boxes and that mask, after options_read_regions() */
    const char *json, *junit, *html, *golden;
    int simulator;  /* an rc_simulator */
    double timeout; /* 0 if none */
    const char *wave;
    int pixel[2]; /* if FLAG_PIXEL is given */
} options;

/* `argv[0]` is skipped. `command` is the name for messages. */
rc_status options_parse(rc_arena *arena, int argc, char **argv, const char *command, flag_set allowed,
                        options *out, rc_error *err);
/* Needs the list of input files, for the mask. */
rc_status options_read_regions(rc_arena *arena, options *given, rc_error *err);
/* `output_help` replaces the usual words about -o, unless it is NULL. */
void options_print_help(flag_set flags, const char *output_help);
/* Applies --frames and --shard to a script of `total` frames. */
rc_status options_choose_frames(rc_arena *arena, const options *given, int total, rc_frames *out,
                                rc_error *err);

#endif
