#include "core/capture/simulator/verilator.h"

#include "core/base/checksum.h"
#include "core/base/embedded.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/base/scratch.h"
#include "core/capture/simulator/verilator_source.h"
#include "core/capture/simulator/verilator_tree.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Other people's designs are simulated, not linted. */
#define LENIENT                                                                                      \
    "-Wno-fatal", "-Wno-lint", "-Wno-style", "-Wno-BLKANDNBLK", "-Wno-ASSIGNIN", "-Wno-PROCASSWIRE", \
        "--no-timing"
/* The symbols of Verilated::endOfEval, VL_STOP_MT and VL_READMEM_N, which the driver wraps. */
#define END_OF_EVAL "_ZN9Verilated9endOfEvalEP21VerilatedEvalMsgQueue"
#define STOP "_Z10VL_STOP_MTPKciS0_b"
#define READMEM "_Z12VL_READMEM_NbimiRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEPvmm"
#define DRIVER "core/capture/simulator/verilator_driver.cpp"

enum { MAX_FILE_SIZE = 1 << 30 };
/* Versions, as 1000 times the number. From the second on, $fatal has a message of its own and the tree is
 * read as JSON. */
enum { OLDEST_VERSION = 5000, RECENT_VERSION = 5040 };

static const char *program(void)
{
    return rc_build_program("VERILATOR", "verilator");
}

/* Reads "Verilator 5.006 2023-01-22 ...". One that does not say is taken for a new one. */
static int version_of(const rc_build *build)
{
    const char *at = strstr(build->version, "Verilator ");
    int64_t major, minor;
    at = at ? at + strlen("Verilator ") : "";
    return rc_scan_decimal(&at, 1000, &major) && *at++ == '.' && rc_scan_decimal(&at, 999, &minor)
               ? (int)(1000 * major + minor)
               : INT32_MAX;
}

static rc_status check_version(rc_build *build, rc_error *err)
{
    RC_TRY(rc_build_compile(build, (const char *[]){program(), "--version", NULL}, &build->version, err));
    const int version = version_of(build);
    if (version < OLDEST_VERSION)
        return rc_environment_error(err,
                                    "%s: is version %d.%03d, and Verilator 5 or later is needed (Debian 12, "
                                    "Ubuntu 24.04 and conda-forge have it); name a newer one in VERILATOR",
                                    program(), version / 1000, version % 1000);
    return RC_OK;
}

static rc_status add_parameter(rc_arena *arena, const cJSON *item, rc_strings *command, rc_error *err)
{
    char *flag = NULL;
    size_t size;
    FILE *stream = open_memstream(&flag, &size);
    if (!stream)
        return rc_out_of_memory(err);
    fprintf(stream, "-G%s=", item->string);
    rc_write_literal(stream, item);
    const bool whole = fclose(stream) == 0;
    RC_TRY(rc_arena_defer(arena, free, flag, err));
    RC_PUSH(arena, *command, flag, err);
    return whole ? RC_OK : rc_out_of_memory(err);
}

rc_status rc_verilator_read_ports(rc_build *build, rc_error *err)
{
    const rc_bench *bench = build->harness.bench;
    build->advice = "install Verilator 5 (Debian: apt install verilator g++ make), or name it in VERILATOR";
    RC_TRY(check_version(build, err));
    const bool json = version_of(build) >= RECENT_VERSION;
    /* -Wno-fatal would let an $error in a generate block pass. Nets that nothing reads stay only if they are
     * public. */
    // clang-format off
    const char *const fixed[] = {
        program(), json ? "--json-only" : "--xml-only", LENIENT, "--public-flat-rw", "-Werror-USERFATAL",
        bench->ignores_assertions ? "-Wwarn-USERERROR" : "-Werror-USERERROR",
        "--Mdir", ".", "--prefix", RC_VERILATOR_TREE, "--top-module", bench->top};
    // clang-format on
    rc_strings command = {0};
    const char *printed;
    for (size_t i = 0; i < RC_COUNT(fixed); i++)
        RC_PUSH(build->arena, command, fixed[i], err);
    for (const cJSON *item = bench->parameters->child; item; item = item->next)
        RC_TRY(add_parameter(build->arena, item, &command, err));
    RC_PUSH(build->arena, command, NULL, err);
    RC_TRY(rc_build_compile(build, command.items, &printed, err));
    const char *ignored = strstr(printed, "%Warning-USERERROR");
    if (ignored)
        rc_warn(build->warnings, "ignored, as the bench says: %.*s", (int)strcspn(ignored, "\n"), ignored);
    return (json ? rc_verilator_read_json_tree : rc_verilator_read_xml_tree)(build, err);
}

static void add_text(rc_checksum *key, const char *text)
{
    rc_checksum_add(key, text, strlen(text));
}

static rc_status add_file(rc_checksum *key, const char *path, rc_error *err)
{
    rc_arena arena = {0};
    rc_bytes content;
    const rc_status status = rc_file_read(&arena, path, MAX_FILE_SIZE, &content, err);
    if (status == RC_OK)
        rc_checksum_add(key, content.data, content.size);
    rc_arena_free(&arena);
    return status;
}

/* Covers the version, the arguments, and every file that Verilator said it read. */
static rc_status cache_key(const rc_build *build, const char *const *command, rc_checksum *out, rc_error *err)
{
    *out = (rc_checksum){0};
    add_text(out, build->version);
    for (command++; *command && strcmp(*command, "-j") != 0; command++)
        add_text(out, *command);
    for (size_t i = 0; i < build->design.count; i++)
        add_text(out, build->design.items[i]);
    for (size_t i = 0; i < build->files.count; i++) {
        add_text(out, build->files.items[i].name);
        RC_TRY(add_file(out, build->files.items[i].path, err));
    }
    return RC_OK;
}

/* *out is NULL if the user has no cache. */
static rc_status cache_path(rc_arena *arena, rc_checksum key, const char **out, rc_error *err)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    const bool named = cache && cache[0];
    *out = NULL;
    if (!named && !(home && home[0]))
        return RC_OK;
    return rc_arena_printf(arena, out, err, "%s%s/rendercli/verilator-%016" PRIx64 "%016" PRIx64,
                           named ? cache : home, named ? "" : "/.cache", key.high, key.low);
}

static rc_status fill_program(FILE *file, const void *bytes, rc_error *err)
{
    fchmod(fileno(file), 0755);
    return rc_fill_with_bytes(file, bytes, err);
}

/* It appears whole, so processes that build at once only repeat each other's work. A cache that cannot be
 * written costs time and nothing else. */
static void keep_program(const rc_build *build, const char *cached)
{
    rc_bytes bytes;
    rc_error ignored;
    if (rc_file_read(build->arena, build->argv[0], MAX_FILE_SIZE, &bytes, &ignored) == RC_OK)
        rc_file_create(cached, fill_program, &bytes, &ignored);
}

static rc_status write_driver(rc_build *build, rc_error *err)
{
    const rc_embedded_file *file = rc_embedded_files;
    while (strcmp(file->path, DRIVER) != 0)
        file++;
    RC_TRY(rc_scratch_write(build->scratch, "driver.cpp", rc_fill_with_text, file->text, err));
    RC_TRY(rc_build_note_file(build, "driver.cpp", err));
    return rc_build_note_file(build, "harness.v", err);
}

/* These are the driver's first argument, so that they are no part of a build. */
static rc_status describe_stimulus(rc_build *build, rc_error *err)
{
    const rc_harness *harness = &build->harness;
    const rc_input_map *map = &harness->inputs;
    rc_text text = {""};
    rc_text_append(&text, "%d %d %d %d %d", harness->bench->decoder.both_edges,
                   harness->bench->stimulus.reset_cycles, map->sampling_clock < 0 ? RC_STILL_PERIODS : 0,
                   RC_STILL_WAITS, map->clock_count);
    for (int i = 0; i < map->clock_count; i++)
        rc_text_append(&text, " %" PRId64, map->clock_hz[i]);
    rc_text_append(&text, " %d", map->feed_count);
    for (int i = 0; i < map->feed_count; i++)
        rc_text_append(&text, " %d %d", RC_FIRST_FEED_DESCRIPTOR + i, map->feeds[i].layout.bits / 32);
    return rc_arena_printf(build->arena, &build->argv[1], err, "%s", text.text);
}

rc_status rc_verilator_build(rc_build *build, rc_error *err)
{
    char jobs[16];
    snprintf(jobs, sizeof jobs, "%d", rc_cpu_count());
    const char *defines = "-DRC_END_OF_EVAL=" END_OF_EVAL " -DRC_STOP=" STOP " -DRC_READMEM=" READMEM,
               *wraps = "-Wl,--wrap=fgetc,--wrap=" END_OF_EVAL ",--wrap=" STOP ",--wrap=" READMEM;
    const char *signal_wires = "-D" RC_WITH_SIGNAL_WIRES;
    // clang-format off
    const char *const compile[] = {
        program(), "--cc", "--exe", "--build", LENIENT, "--assert", "--x-assign", "0", "--x-initial", "0", signal_wires,
        "--Mdir", "model", "--prefix", "Vharness", "--top-module", "rc_harness",
        "-CFLAGS", defines, "-LDFLAGS", wraps, "-MAKEFLAGS", "-s OPT_FAST=-O2 OPT_GLOBAL=-O0",
        "-j", jobs, "driver.cpp", "harness.v", NULL};
    // clang-format on
    RC_TRY(describe_stimulus(build, err));
    if (version_of(build) < RECENT_VERSION)
        RC_TRY(rc_verilator_find_fatal_calls(build, program(), err));
    if (build->harness.bench->trace)
        RC_TRY(rc_verilator_add_tracing(build, program(), err));
    RC_TRY(write_driver(build, err));

    rc_checksum key, key_after;
    const char *cached, *printed;
    RC_TRY(cache_key(build, compile, &key, err));
    RC_TRY(cache_path(build->arena, key, &cached, err));
    if (cached && access(cached, X_OK) == 0) {
        build->argv[0] = cached;
        build->advice = "delete it, and it will be built again";
        return RC_OK;
    }
    RC_TRY(rc_build_compile(build, compile, &printed, err));
    RC_TRY(rc_path_join(build->arena, build->scratch, "model/Vharness", &build->argv[0], err));
    /* A file that was saved during the build may be in the program in either form. */
    RC_TRY(cache_key(build, compile, &key_after, err));
    if (cached && memcmp(&key, &key_after, sizeof key) == 0)
        keep_program(build, cached);
    return RC_OK;
}
