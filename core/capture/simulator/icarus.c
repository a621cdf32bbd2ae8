/* Compiles a design with Icarus Verilog. */
#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/base/scratch.h"
#include "core/capture/simulator/build.h"

#include <stdlib.h>
#include <string.h>

#define HEADERS "headers.txt" /* a line for each file that the design includes */

enum { BATCH = 16, MAX_PROGRAM_SIZE = 1 << 30 };

/* An instance with nothing connected, compiled only to learn its ports. */
static rc_status write_probe(FILE *file, const void *bench, rc_error *err)
{
    (void)err;
    fputs("module rc_probe;\n", file);
    rc_harness_write_instance(file, bench);
    fputs(" ();\nendmodule\n", file);
    return RC_OK;
}

static void write_word(FILE *file, const rc_wiring *wiring)
{
    if (wiring->port_count == 0)
        fputs("pins", file);
    for (int i = wiring->port_count - 1; i >= 0; i--)
        fprintf(file, "%sharness.dut.%s%s", i == wiring->port_count - 1 ? "{" : "", wiring->ports[i]->name,
                i ? ", " : "}");
}

/* One process reads the pins and then raises the clock, so the two cannot race. A system task costs more
 * than a clock of a small design, so samples are written in batches. */
static rc_status write_driver(FILE *file, const void *content, rc_error *err)
{
    (void)err;
    const rc_build *build = content;
    fprintf(file,
            "module rc_driver;\n"
            "  reg clk = 0;\n"
            "  reg [%d:0] inputs = 0, next;\n"
            "  reg [31:0] batch[0:%d];\n"
            "  wire [31:0] pins;\n"
            "  integer out, count;\n"
            "  rc_harness harness (clk, inputs, pins);\n"
            "  initial begin\n"
            "    out = $fopen(\"/dev/fd/3\", \"wb\");\n"
            "    while ($fscanf(32'h8000_0000, \"%%h %%h\", count, next) == 2) begin\n"
            "      inputs <= #2 next;\n"
            "      if (count == 0) #4;\n"
            "      repeat (count / %d) begin\n",
            build->harness.input_bits - 1, BATCH - 1, BATCH);
    for (int i = 0; i < BATCH; i++) {
        fprintf(file, "        #20 clk = 0; #20 batch[%d] = ", i);
        write_word(file, &build->wiring);
        fputs("; clk = 1;\n", file);
    }
    fputs("        $fwrite(out, \"%z\", {", file);
    for (int i = BATCH - 1; i >= 0; i--)
        fprintf(file, "batch[%d]%s", i, i ? ", " : "});\n");
    fprintf(file,
            "      end\n"
            "      repeat (count %% %d) begin\n"
            "        #20 clk = 0; #20 batch[0] = ",
            BATCH);
    write_word(file, &build->wiring);
    fprintf(file,
            "; clk = 1;\n"
            "        $fwrite(out, \"%%z\", {batch[0]});\n"
            "      end\n"
            "      $fflush;\n"
            "    end\n"
            "    $fwrite(out, \"%%z\", 32'h%x);\n"
            "    $fflush;\n"
            "    $finish;\n"
            "  end\n"
            "endmodule\n",
            RC_END_MARKER);
    return RC_OK;
}

/* The scope's nets follow its ports, each as `"name", LEFT RIGHT`. */
static void read_range(const char *scope, const char *name, rc_port *port)
{
    char pattern[300], *rest;
    snprintf(pattern, sizeof pattern, " \"%s\", ", name);
    const char *net = strstr(scope, pattern);
    if (!net)
        return;
    const long left = strtol(net + strlen(pattern), &rest, 10), right = strtol(rest, NULL, 10);
    port->low = (int)RC_MIN(left, right);
    port->ascending = left < right;
}

/* Reads lines such as `.port_info 2 /OUTPUT 6 "rgb";`. */
static rc_status read_ports(rc_build *build, rc_error *err)
{
    const char *path, *program;
    RC_TRY(rc_path_join(build->arena, build->scratch, "probe.vvp", &path, err));
    if (rc_file_read_text(build->arena, path, MAX_PROGRAM_SIZE, &program, err) != RC_OK)
        return RC_ENVIRONMENT_ERROR;
    const char *line = strstr(program, ".scope module, \"dut\" ");
    while (line && (line = strchr(line, '\n')) && *++line == ' ') {
        char direction[16], width[16], name[256];
        if (sscanf(line, " .port_info %*s /%15s %15s \"%255[^\"]", direction, width, name) != 3 ||
            !rc_is_identifier(name))
            continue;
        rc_port port = {.input = strcmp(direction, "INPUT") == 0, .width = (int)strtol(width, NULL, 10)};
        read_range(line, name, &port);
        RC_TRY(rc_arena_printf(build->arena, &port.name, err, "%s", name));
        RC_PUSH(build->arena, build->harness.ports, port, err);
    }
    return RC_OK;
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

/* Icarus takes a byte order mark for the end of the design, and then misses the modules after it. */
static rc_status check_headers(const rc_build *build, rc_error *err)
{
    const char *path, *list;
    rc_error ignored;
    RC_TRY(rc_path_join(build->arena, build->scratch, HEADERS, &path, err));
    if (rc_file_read_text(build->arena, path, MAX_PROGRAM_SIZE, &list, &ignored) != RC_OK)
        return RC_OK;
    for (const char *end; (end = strchr(list, '\n')); list = end + 1) {
        const char *name;
        rc_bytes header;
        RC_TRY(rc_arena_printf(build->arena, &name, err, "%.*s", (int)(end - list), list));
        RC_TRY(rc_path_resolve(build->arena, path, name, &name, err));
        char real[PATH_MAX];
        if (!realpath(name, real) ||
            rc_file_read(build->arena, real, MAX_PROGRAM_SIZE, &header, &ignored) != RC_OK)
            continue;
        const char *text = (const char *)header.data;
        if (strncmp(text, "\xef\xbb\xbf", 3) == 0 || strlen(text) != header.size)
            return rc_bad_input(err,
                                "%s: is UTF-16 or has a byte order mark, which Icarus cannot include; "
                                "save it as UTF-8 without one",
                                real);
    }
    return RC_OK;
}

/* Icarus lacks much of SystemVerilog, so its refusal need not be the design's fault. */
static rc_status suggest_verilator(const rc_build *build, rc_error *err)
{
    rc_ports ports;
    rc_error ignored;
    if (!build->ports_only && strstr(err->message, "does not compile") &&
        rc_build_read_ports(build->arena, build->harness.bench, RC_VERILATOR, build->progress, &ports,
                            &ignored) == RC_OK)
        rc_error_append(err, "\nVerilator accepts the design; try --simulator verilator");
    return RC_ENVIRONMENT_ERROR;
}

rc_status rc_icarus_build(rc_build *build, rc_error *err)
{
    const char *iverilog = rc_build_program("IVERILOG", "iverilog"), *printed;
    const char *list_headers = "-Minclude=" HEADERS;
    const char *const probe[] = {iverilog,     "-g2012",  "-src_probe", "-oprobe.vvp",
                                 list_headers, "probe.v", NULL};
    build->advice = "install Icarus Verilog (Debian: apt install iverilog), or name its programs in IVERILOG "
                    "and VVP";
    RC_TRY(rc_scratch_write(build->scratch, "probe.v", write_probe, build->harness.bench, err));
    if (rc_build_compile(build, probe, &printed, err) != RC_OK) {
        RC_TRY(check_headers(build, err));
        return suggest_verilator(build, err);
    }
    RC_TRY(check_parameters(build->harness.bench, printed, err));
    RC_TRY(read_ports(build, err));
    if (build->ports_only)
        return RC_OK;
    RC_TRY(rc_harness_plan(&build->harness, err));
    rc_wiring_plan(&build->harness, &build->wiring);
    RC_TRY(rc_scratch_write(build->scratch, "harness.v", rc_harness_write, &build->harness, err));
    RC_TRY(rc_scratch_write(build->scratch, "driver.v", write_driver, build, err));
    const char *without_pins = build->wiring.port_count > 0 ? "-D" RC_WITHOUT_PINS : NULL;
    const char *const compile[] = {iverilog,    "-g2012",   "-src_driver", "-osim.vvp",
                                   "harness.v", "driver.v", without_pins,  NULL};
    RC_TRY(rc_build_compile(build, compile, &printed, err));
    build->argv[0] = rc_build_program("VVP", "vvp");
    build->argv[1] = "-n";
    build->argv[3] = "-none"; /* no waveform, whatever the design asks for */
    return rc_path_join(build->arena, build->scratch, "sim.vvp", &build->argv[2], err);
}
