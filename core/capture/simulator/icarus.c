#include "core/capture/simulator/icarus.h"

#include "core/base/dependencies.h"
#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/base/scratch.h"
#include "core/capture/simulator/icarus_driver.h"
#include "core/capture/simulator/icarus_files.h"
#include "core/capture/simulator/icarus_netlist.h"

#include <stdlib.h>
#include <string.h>

#define HEADERS "headers.txt" /* a line for each file that the design includes */

enum { MAX_PROGRAM_SIZE = 1 << 30 };

/* An instance with nothing connected, compiled only to learn its ports. */
static rc_status write_probe(FILE *file, const void *bench, rc_error *err)
{
    (void)err;
    fputs(RC_TIMESCALE "module rc_probe;\n", file);
    rc_harness_write_instance(file, bench);
    fputs(" ();\nendmodule\n", file);
    return RC_OK;
}

/* Icarus 11 only warns of a parameter that does not exist, and 13 refuses it in other words. */
static rc_status check_parameters(const rc_bench *bench, const char *printed, rc_error *err)
{
    for (const cJSON *item = bench->parameters->child; item; item = item->next) {
        rc_text warning = {""}, error = {""};
        rc_text_append(&warning, "parameter %s not found in rc_probe.dut.\n", item->string);
        rc_text_append(&error, "parameter `%s` not found in `rc_probe.dut`", item->string);
        if (strstr(printed, warning.text) || strstr(printed, error.text)) {
            rc_error_set(err, "%s has no such parameter", bench->top);
            rc_json_locate(err, &bench->file, item);
            return RC_ENVIRONMENT_ERROR;
        }
    }
    return RC_OK;
}

static rc_status note_headers(rc_build *build, rc_error *err)
{
    const char *path, *list, *name;
    rc_error ignored;
    RC_TRY(rc_path_join(build->arena, build->scratch, HEADERS, &path, err));
    if (rc_file_read_text(build->arena, path, MAX_PROGRAM_SIZE, &list, &ignored) != RC_OK)
        return RC_OK;
    for (const char *end; (end = strchr(list, '\n')); list = end + 1) {
        RC_TRY(rc_arena_printf(build->arena, &name, err, "%.*s", (int)(end - list), list));
        RC_TRY(rc_build_note_file(build, name, err));
    }
    return RC_OK;
}

/* Icarus takes a byte order mark for the end of the design, and then misses the modules after it. */
static rc_status check_headers(rc_build *build, rc_error *err)
{
    for (size_t i = 0; i < build->files.count; i++) {
        rc_bytes header;
        rc_error ignored;
        char real[PATH_MAX];
        if (!realpath(build->files.items[i].path, real) ||
            rc_file_read(build->arena, real, MAX_PROGRAM_SIZE, &header, &ignored) != RC_OK)
            continue;
        const char *text = (const char *)header.data;
        if (strncmp(text, "\xef\xbb\xbf", 3) == 0 || strlen(text) != header.size)
            return rc_bad_input(err,
                                "%s: is UTF-16 or has a byte order mark, which Icarus cannot include; save "
                                "it as UTF-8 without one",
                                real);
    }
    return RC_OK;
}

rc_status rc_icarus_read_ports(rc_build *build, rc_error *err)
{
    const char *iverilog = rc_build_program("IVERILOG", "iverilog"), *printed = "";
    const char *list_headers = "-Minclude=" HEADERS;
    const char *const probe[] = {iverilog,     "-g2012",  "-src_probe", "-oprobe.vvp",
                                 list_headers, "probe.v", NULL};
    build->advice = "install Icarus Verilog (Debian: apt install iverilog), or name its programs in IVERILOG "
                    "and VVP";
    RC_TRY(rc_scratch_write(build->scratch, "probe.v", write_probe, build->harness.bench, err));
    const rc_status compiled = rc_build_compile(build, probe, &printed, err);
    RC_TRY(note_headers(build, err));
    RC_TRY(check_parameters(build->harness.bench, printed, err));
    if (compiled != RC_OK) {
        RC_TRY(check_headers(build, err));
        return compiled;
    }
    return rc_icarus_read_netlist(build, err);
}

rc_status rc_icarus_build(rc_build *build, rc_error *err)
{
    const char *printed;
    const char *const compile[] = {rc_build_program("IVERILOG", "iverilog"),
                                   "-g2012",
                                   "-src_driver",
                                   "-osim.vvp",
                                   "harness.v",
                                   "driver.v",
                                   NULL};
    RC_TRY(rc_scratch_write(build->scratch, "driver.v", rc_icarus_write_driver, &build->harness, err));
    RC_TRY(rc_build_compile(build, compile, &printed, err));
    build->argv[0] = rc_build_program("VVP", "vvp");
    build->argv[1] =
        "-ni"; /* $stop is $finish; messages are not buffered, so they come before later records */
    build->argv[3] = "-none"; /* no waveform, whatever the design asks for */
    RC_TRY(rc_path_join(build->arena, build->scratch, "sim.vvp", &build->argv[2], err));
    if (!rc_dependencies_are_wanted())
        return RC_OK;
    const char *program;
    RC_TRY(rc_file_read_text(build->arena, build->argv[2], MAX_PROGRAM_SIZE, &program, err));
    return rc_file_write(build->argv[2], rc_icarus_write_naming_files, program, err);
}
