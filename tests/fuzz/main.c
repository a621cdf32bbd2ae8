/* What libFuzzer calls, and the fence around the library. */
#include "core/base/numbers.h"
#include "core/capture/bench.h"
#include "core/scene/model/gltf/format.h"
#include "core/scene/scene.h"
#include "core/scene/tiled/format.h"
#include "core/suite/suite.h"
#include "tests/fuzz/fuzz.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <zlib.h>

rc_arena arena;
rc_error err;
size_t longest_read = SIZE_MAX;

typedef struct target {
    const char *name;
    fuzz_reader *read;
    const char *path;
    const rc_type *type;
} target;

static const target TARGETS[] = {
    {"scene", fuzz_scene, "input.json", &rc_scene_type},
    {"camera", fuzz_camera, "input.json", &rc_camera_type},
    {"bench", fuzz_bench, "input.json", &rc_bench_type},
    {"suite", fuzz_suite, "input.json", &rc_suite_type},
    {"report", fuzz_report, "input.json"},
    {"level", fuzz_level, "input.hex"},
    {"tiled", fuzz_tiled, "input.tmj", &rc_tiled_map_type},
    {"obj", fuzz_model, "input.obj"},
    {"mtl", fuzz_mtl, "input.mtl"},
    {"mif", fuzz_model, "input.mif"},
    {"gltf", fuzz_model, "input.gltf", &rc_gltf_type},
    {"stl", fuzz_model, "input.stl"},
    {"ply", fuzz_model, "input.ply"},
    {"verilog", fuzz_verilog, "input.v"},
    {"vhdl", fuzz_vhdl, "input.vhd"},
    {"simulator", fuzz_simulator},
    {"vcd", fuzz_vcd},
    {"png", fuzz_png},
    {"ppm", fuzz_ppm, "input.ppm"},
    {"bmp", fuzz_bmp, "input.bmp"},
    {"raw", fuzz_raw},
    {"hex", fuzz_hex},
};

static const target *chosen;

void finding(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("finding: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    abort();
}

void save(const char *path, const void *data, size_t size)
{
    unlink(path); /* Some file systems flush a file that is truncated. */
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0)
        finding("cannot write %s", path);
}

uint32_t choice_of(rc_bytes input)
{
    return (uint32_t)crc32_z(0, input.data, input.size);
}

void expect_same_pixels(const rc_image *a, const rc_image *b, const char *what)
{
    if (a->width != b->width || a->height != b->height)
        finding("%s: the sizes differ", what);
    if (a->pixels16 && b->pixels16 && a->channels == b->channels &&
        memcmp(a->pixels16, b->pixels16, 2 * rc_image_stride(a) * (size_t)a->height) != 0)
        finding("%s: 16-bit values differ", what);
    if (a->channels == b->channels && !a->palette &&
        memcmp(a->pixels, b->pixels, rc_image_stride(a) * (size_t)a->height) == 0)
        return;
    for (int y = 0; y < a->height; y++)
        for (int x = 0; x < a->width; x++)
            if (rc_image_color(a, x, y) != rc_image_color(b, x, y))
                finding("%s: pixel %d, %d differs", what, x, y);
}

/* fuzz.mk points the library's calls at these. An input can name only what is in the working folder. */
static bool is_inside(const char *path)
{
    errno = ENOENT;
    return !strchr(path, '/') && strcmp(path, "..") != 0;
}

int fenced_open(const char *path, int flags, mode_t mode)
{
    return is_inside(path) ? open(path, flags, mode) : -1;
}

FILE *fenced_fopen(const char *path, const char *mode)
{
    return is_inside(path) ? fopen(path, mode) : NULL;
}

int fenced_access(const char *path, int mode)
{
    return is_inside(path) ? access(path, mode) : -1;
}

int fenced_stat(const char *path, struct stat *info)
{
    return is_inside(path) ? stat(path, info) : -1;
}

ssize_t fenced_read(int descriptor, void *bytes, size_t size)
{
    return read(descriptor, bytes, RC_MIN(size, longest_read));
}

FILE *fenced_tmpfile(void)
{
    FILE *file = fopen("temporary", "w+b");
    unlink("temporary");
    return file;
}

void fenced_off(void)
{
    finding("a reader starts a program, or makes or lists a folder");
}

static struct rlimit cpu_limit;

/* The kernel counts in ticks, which run ahead on a busy machine. It sends the signal again each second. */
static void ask_to_stop(int number)
{
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    if ((rlim_t)used.tv_sec >= cpu_limit.rlim_cur)
        raise(SIGUSR1);
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    getrlimit(RLIMIT_CPU, &cpu_limit);
    signal(SIGXCPU, ask_to_stop);
    const char *name = getenv("FUZZ_TARGET");
    for (size_t i = 0; name && i < RC_COUNT(TARGETS); i++)
        if (strcmp(TARGETS[i].name, name) == 0)
            chosen = &TARGETS[i];
    if (!chosen)
        finding("FUZZ_TARGET names no target");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (chosen->path)
        save(chosen->path, data, size);
    err.message[0] = 0;
    const rc_status status = chosen->read(chosen->path, (rc_bytes){data, size});
    if (status > RC_MISMATCH && !err.message[0])
        finding("refused without a message");
    if (status == RC_ENVIRONMENT_ERROR && chosen->read != fuzz_simulator && chosen->read != fuzz_vcd)
        finding("the surroundings are blamed: %s", err.message);
    rc_arena_free(&arena);
    return 0;
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    const bool by_value = (chosen->type || chosen->read == fuzz_report) && seed % 4;
    const size_t changed = by_value ? mutate_json(chosen->type, data, size, room, seed) : 0;
    return changed ? changed : LLVMFuzzerMutate(data, size, room);
}
