#include "core/capture/simulator/icarus.h"

#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/base/scratch.h"
#include "core/capture/simulator/icarus_netlist.h"

#include <stdlib.h>
#include <string.h>

#define HEADERS "headers.txt" /* a line for each file that the design includes */

enum { START_NS = 4, PERIOD_NS = 40, BATCH = 16, MAX_PROGRAM_SIZE = 1 << 30 };

/* An instance with nothing connected, compiled only to learn its ports. */
static rc_status write_probe(FILE *file, const void *bench, rc_error *err)
{
    (void)err;
    fputs(RC_TIMESCALE "module rc_probe;\n", file);
    rc_harness_write_instance(file, bench);
    fputs(" ();\nendmodule\n", file);
    return RC_OK;
}

/* One process reads the nets and then raises the clock, so the two cannot race. A system task costs more than
 * a clock of a small design, so records are written in batches; `final` writes what a $finish leaves of one.
 * rc_icarus_cycle_at() knows the times. */
static rc_status write_driver(FILE *file, const void *content, rc_error *err)
{
    (void)err;
    const rc_harness *harness = content;
    fprintf(file,
            "module rc_driver;\n"
            "  reg clk = 0;\n"
            "  reg [%d:0] inputs = 0, next;\n"
            "  reg [%zu:0] batch[0:%d];\n"
            "  reg [63:0] written = 0;\n"
            "  integer out, count, i;\n"
            "  rc_harness harness (clk, inputs, );\n"
            "  initial begin\n"
            "    out = $fopen(\"/dev/fd/3\", \"wb\");\n"
            "    while ($fscanf(32'h8000_0000, \"%%h %%h\", count, next) == 2) begin\n"
            "      inputs <= #2 next;\n"
            "      if (count == 0) #%d;\n",
            harness->input_bits - 1, 32 * harness->sampler.record_words - 1, BATCH - 1, START_NS);
    for (int size = BATCH; size > 0; size /= BATCH) {
        fprintf(file, "      repeat (count %s %d) begin\n", size > 1 ? "/" : "%", BATCH);
        for (int i = 0; i < size; i++) {
            fprintf(file, "        #%d clk = 0; #%d batch[%d] = ", PERIOD_NS / 2, PERIOD_NS / 2, i);
            rc_harness_write_record(file, harness, "harness.dut");
            fputs("; clk = 1;\n", file);
        }
        fputs("        $fwrite(out, \"%z\", {", file);
        for (int i = size - 1; i >= 0; i--)
            fprintf(file, "batch[%d]%s", i, i ? ", " : "});\n");
        fprintf(file, "        written = written + %d;\n      end\n", size);
    }
    fprintf(file,
            "      $fflush;\n"
            "    end\n"
            "    #1 $finish;\n"
            "  end\n"
            "  final for (i = 0; %d + %d * (written + i + 1) + !clk <= $time; i = i + 1) $fwrite(out, "
            "\"%%z\", {batch[i]});\n"
            "endmodule\n",
            START_NS, PERIOD_NS);
    return RC_OK;
}

int64_t rc_icarus_cycle_at(const rc_build *build, int64_t time)
{
    const int64_t tick = build->ticks_per_ns;
    return RC_MAX(rc_ceil_div(time - START_NS * tick, PERIOD_NS * tick) - 1, 0);
}

/* Icarus only warns of a parameter that does not exist. */
static rc_status check_parameters(const rc_bench *bench, const char *printed, rc_error *err)
{
    for (const cJSON *item = bench->parameters->child; item; item = item->next) {
        char warning[300];
        snprintf(warning, sizeof warning, "parameter %s not found in rc_probe.dut.\n", item->string);
        if (strstr(printed, warning)) {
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
    const char *iverilog = rc_build_program("IVERILOG", "iverilog"), *printed;
    const char *list_headers = "-Minclude=" HEADERS;
    const char *const probe[] = {iverilog,     "-g2012",  "-src_probe", "-oprobe.vvp",
                                 list_headers, "probe.v", NULL};
    build->advice = "install Icarus Verilog (Debian: apt install iverilog), or name its programs in IVERILOG "
                    "and VVP";
    RC_TRY(rc_scratch_write(build->scratch, "probe.v", write_probe, build->harness.bench, err));
    const rc_status compiled = rc_build_compile(build, probe, &printed, err);
    RC_TRY(note_headers(build, err));
    if (compiled != RC_OK) {
        RC_TRY(check_headers(build, err));
        return compiled;
    }
    RC_TRY(check_parameters(build->harness.bench, printed, err));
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
    RC_TRY(rc_scratch_write(build->scratch, "driver.v", write_driver, &build->harness, err));
    RC_TRY(rc_build_compile(build, compile, &printed, err));
    build->argv[0] = rc_build_program("VVP", "vvp");
    build->argv[1] =
        "-ni"; /* $stop is $finish; messages are not buffered, so they come before later records */
    build->argv[3] = "-none"; /* no waveform, whatever the design asks for */
    return rc_path_join(build->arena, build->scratch, "sim.vvp", &build->argv[2], err);
}
