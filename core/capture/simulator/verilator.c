#include "core/capture/simulator/verilator.h"

#include "core/base/file.h"
#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/capture/simulator/build_cache.h"
#include "core/capture/simulator/verilator_make.h"
#include "core/capture/simulator/verilator_source.h"
#include "core/capture/simulator/verilator_tree.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Other people's designs are simulated, not linted. */
#define LENIENT                                                                                      \
    "-Wno-fatal", "-Wno-lint", "-Wno-style", "-Wno-BLKANDNBLK", "-Wno-ASSIGNIN", "-Wno-PROCASSWIRE", \
        "--no-timing"

enum { MAX_FILE_SIZE = 1 << 30, MAX_SCRIPT_SIZE = 1 << 20 };
/* Versions, as 1000 times the number. From the second on, $fatal has a message of its own, the tree is
 * read as JSON, and the run-time library may have work at each clock. */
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

/* As a shell finds it, and with links followed. */
static bool find_on_path(const char *name, char out[PATH_MAX])
{
    if (strchr(name, '/'))
        return realpath(name, out);
    for (const char *folder = getenv("PATH"), *end; folder; folder = *end ? end + 1 : NULL) {
        char path[PATH_MAX];
        end = strchrnul(folder, ':');
        snprintf(path, sizeof path, "%.*s%s%s", (int)(end - folder), folder, end > folder ? "/" : "", name);
        if (access(path, X_OK) == 0)
            return realpath(path, out);
    }
    return false;
}

/* `verilator` is a Perl script that starts verilator_bin, and takes ten times as long as that needs for a
 * small design. Gives NULL if it has more to do: it is someone's own script, or the environment steers it. */
static const char *program_behind_script(rc_arena *arena)
{
    char script[PATH_MAX];
    const char *text, *path;
    rc_error ignored;
    if (getenv("VERILATOR_ROOT") || getenv("VERILATOR_BIN") || getenv("VERILATOR_TEST_FLAGS") ||
        !find_on_path(program(), script) ||
        rc_file_read_text(arena, script, MAX_SCRIPT_SIZE, &text, &ignored) != RC_OK ||
        !strstr(text, "\nsub verilator_bin "))
        return NULL;
    return rc_arena_printf(arena, &path, &ignored, "%s_bin", script) == RC_OK ? path : NULL;
}

static rc_status ask_for_root(rc_build *build, rc_error *err)
{
    const char *printed;
    RC_TRY(rc_build_run(build, (const char *[]){build->program, "--getenv", "VERILATOR_ROOT", NULL}, &printed,
                        err));
    /* Perl's complaints about the locale come first. */
    const char *line = strrchr(printed, '\n') ? printed + strlen(printed) - 1 : printed;
    while (line > printed && line[-1] != '\n')
        line--;
    return rc_arena_printf(build->arena, &build->root, err, "%.*s", (int)strcspn(line, "\n"), line);
}

static void find_program(rc_build *build)
{
    /* In an installation that has been moved, only the script knows the root. */
    build->program = program_behind_script(build->arena);
    if (build->program && ask_for_root(build, &(rc_error){""}) == RC_OK && rc_path_is_folder(build->root))
        return;
    build->program = program();
    build->root = NULL;
}

static rc_status check_version(rc_build *build, rc_error *err)
{
    RC_TRY(rc_build_run(build, (const char *[]){build->program, "--version", NULL}, &build->version, err));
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
    find_program(build);
    RC_TRY(check_version(build, err));
    const bool json = version_of(build) >= RECENT_VERSION;
    /* -Wno-fatal would let an $error in a generate block pass. Nets that nothing reads stay only if they are
     * public. */
    // clang-format off
    const char *const fixed[] = {
        build->program, json ? "--json-only" : "--xml-only", LENIENT, "--public-flat-rw", "-Werror-USERFATAL",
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

/* `out[0]` covers the tools, the arguments, and every file that Verilator said it read. `out[1]` changes
 * whenever one of those is saved, even as it was. */
static void take_keys(const rc_build *build, rc_checksum tools, const char *const *command,
                      rc_checksum out[2])
{
    char found[PATH_MAX];
    struct stat info = {0};
    if (find_on_path(build->program, found))
        stat(found, &info);
    out[0] = out[1] = tools;
    rc_checksum_add(&out[0], &info.st_mtim, sizeof info.st_mtim);
    add_text(&out[0], rc_build_program("VERILATOR_TEST_FLAGS", ""));
    for (command++; *command; command++)
        add_text(&out[0], *command);
    for (size_t i = 0; i < build->design.count; i++)
        add_text(&out[0], build->design.items[i]);
    for (const rc_compiled_file *file = build->files.items; file < build->files.items + build->files.count;
         file++) {
        add_text(&out[0], file->name);
        rc_file_add_to_checksum(file->path, &out[0]);
        if (stat(file->path, &info) == 0)
            rc_checksum_add(&out[1], &info.st_ctim, sizeof info.st_ctim);
    }
}

static bool is_in_key(const rc_build *build, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", build->scratch, name);
    for (size_t i = 0; i < build->files.count; i++)
        if (strcmp(build->files.items[i].name, name) == 0)
            return true;
    for (size_t i = 0; i < build->files.count; i++)
        if (rc_path_same_file(build->files.items[i].path, path))
            return true;
    return false;
}

/* A header may have appeared since the ports were read, and have hidden another. Verilator lists what it read
 * as S ... "NAME". Only what it found in the design's folders can have been hidden. */
static bool read_only_what_is_in_key(const rc_build *build)
{
    const char *path, *list;
    rc_error ignored;
    if (rc_path_join(build->arena, build->scratch, "model/Vharness__verFiles.dat", &path, &ignored) !=
            RC_OK ||
        rc_file_read_text(build->arena, path, MAX_FILE_SIZE, &list, &ignored) != RC_OK)
        return false;
    for (const char *line = list; (line = strstr(line, "\nS "));) {
        const char *end = strchrnul(++line, '\n'), *name = memmem(line, (size_t)(end - line), "\"input_", 7);
        if (name && (rc_arena_printf(build->arena, &name, &ignored, "%.*s", (int)(end - name - 2),
                                     name + 1) != RC_OK ||
                     !is_in_key(build, name)))
            return false;
    }
    return true;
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
    const char *signal_wires = "-D" RC_WITH_SIGNAL_WIRES;
    const char *unknown = build->harness.bench->random_power_up ? "unique" : "0";
    // clang-format off
    const char *const translate[] = {
        build->program, "--cc", LENIENT, "--assert", "--x-assign", unknown, "--x-initial", unknown,
        signal_wires, "--Mdir", "model", "--prefix", "Vharness", "--top-module", "rc_harness", "harness.v", NULL};
    // clang-format on
    const bool recent = version_of(build) >= RECENT_VERSION;
    RC_TRY(rc_path_join(build->arena, build->scratch, RC_VERILATOR_DRIVER, &build->argv[0], err));
    RC_TRY(describe_stimulus(build, err));
    if (!recent)
        RC_TRY(rc_verilator_find_fatal_calls(build, err));
    if (build->harness.bench->trace)
        RC_TRY(rc_verilator_add_tracing(build, err));
    RC_TRY(rc_build_note_file(build, "harness.v", err));
    if (!build->root)
        RC_TRY(ask_for_root(build, err));

    rc_verilator_make make;
    rc_checksum keys[2], keys_after[2];
    RC_TRY(rc_verilator_make_prepare(build, recent, &make, err));
    take_keys(build, make.key, translate, keys);
    if (rc_build_cache_copy(build->scratch, RC_VERILATOR_MODEL, keys[0]))
        return rc_verilator_make_run(&make, false, err);
    const char *printed;
    RC_TRY(rc_build_compile(build, translate, &printed, err));
    /* A file that was saved meanwhile may be in the model in either form. */
    take_keys(build, make.key, translate, keys_after);
    const bool fits_key = memcmp(keys, keys_after, sizeof keys) == 0 && read_only_what_is_in_key(build);
    RC_TRY(rc_verilator_make_run(&make, true, err));
    if (fits_key)
        rc_build_cache_keep(build->scratch, RC_VERILATOR_MODEL, keys[0]);
    return RC_OK;
}
