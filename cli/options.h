/* The command line, read. */
#ifndef RC_CLI_OPTIONS_H
#define RC_CLI_OPTIONS_H

#include "core/render/frames.h"
#include "core/scene/scene.h"

/* Each flag is a bit, so that a command can list the ones that it takes. */
typedef enum flag {
    FLAG_OUTPUT = 1 << 0,
    FLAG_CAMERA = 1 << 1,
    FLAG_ENGINE = 1 << 2,
    FLAG_SIZE = 1 << 3,
    FLAG_FRAMES = 1 << 4,
    FLAG_STATS = 1 << 5,
    FLAG_JOBS = 1 << 6,
    FLAG_HELP = 1 << 7,
    FLAG_TOLERANCE = 1 << 8,
    FLAG_MAX_PIXELS = 1 << 9,
    FLAG_JSON = 1 << 10,
    FLAG_GOLDEN = 1 << 11,
    FLAG_SIMULATOR = 1 << 12,
    FLAG_TIMEOUT = 1 << 13,
    FLAG_WINDOW = 1 << 14,
    FLAG_WAVE = 1 << 15,
    FLAG_PIXEL = 1 << 16,
    FLAG_TOP = 1 << 17,
    FLAG_DEFINE = 1 << 18,
    FLAG_FULL_RASTER = 1 << 19,
    FLAG_RTL = 1 << 20,
    FLAG_CPU = 1 << 21,
    FLAG_SHARD = 1 << 22,
    FLAG_RESUME = 1 << 23,
    FLAG_UPDATE = 1 << 24,
    FLAG_JUNIT = 1 << 25,
    FLAG_HTML = 1 << 26,
    FLAG_FPS = 1 << 27,
    FLAG_STRICT = 1 << 28,
    FLAG_RECURSIVE = 1 << 29,
    FLAGS_OF_SIMULATION = FLAG_RTL | FLAG_WINDOW | FLAG_GOLDEN | FLAG_SIMULATOR | FLAG_TIMEOUT,
    FLAGS_OF_REPORTS = FLAG_TOLERANCE | FLAG_MAX_PIXELS | FLAG_JSON | FLAG_JUNIT | FLAG_HTML,
    FLAGS_OF_SCENES = FLAG_CAMERA | FLAG_ENGINE | FLAG_SIZE,
    FLAGS_OF_ALL = FLAG_CPU | FLAG_JOBS | FLAG_HELP,
} flag;

enum { MAX_DEFINES = 64 };

typedef struct options {
    unsigned given; /* flags */
    char **operands;
    int operand_count;
    const char *output, *frames, *stats;
    rc_scene_overrides scene;
    const char *top, *defines[MAX_DEFINES];
    int define_count;
    rc_shard shard;
    double fps; /* 0 if not given */
    int jobs;
    int tolerance, max_pixels;
    const char *json, *junit, *html, *golden;
    int simulator;  /* an rc_simulator */
    double timeout; /* 0 if none */
    const char *wave;
    int pixel[2]; /* if FLAG_PIXEL is given */
} options;

/* `argv[0]` is skipped. `command` is the name for messages. */
rc_status options_parse(int argc, char **argv, const char *command, unsigned allowed, options *out,
                        rc_error *err);
/* `output_help` replaces the usual words about -o, unless it is NULL. */
void options_print_help(unsigned flags, const char *output_help);
/* Applies --frames and --shard to a script of `total` frames. */
rc_status options_choose_frames(rc_arena *arena, const options *given, int total, rc_frames *out,
                                rc_error *err);

#endif
