/* The recorder sits in the harness and reads its clocks from a file, so one build serves every pixel. */
#include "core/base/scratch.h"
#include "core/sim/debug/recorder.h"

#include <inttypes.h>
#include <string.h>

#define HARNESS "TOP.rc_harness"

static const char RECORDER[] = "  reg [63:0] cycle = 0;\n"
                               "  /*verilator tracing_off*/\n"
                               "  reg [63:0] first, marked, last, period, edge_time = 0;\n"
                               "  string folder;\n"
                               "  integer file;\n"
                               "  initial if ($value$plusargs(\"rc_folder=%%s\", folder)) begin\n"
                               "    file = $fopen({folder, \"/clocks\"}, \"r\");\n"
                               "    if ($fscanf(file, \"%%d %%d %%d\", first, marked, last) != 3) $stop;\n"
                               "    $dumpfile({folder, \"/%s\"});\n"
                               "    if (first == 0) $dumpvars;\n"
                               "  end\n"
                               "  always @(posedge clk) begin\n"
                               "    cycle <= cycle + 1;\n"
                               "    if (cycle + 1 == first) $dumpvars;\n"
                               "    edge_time <= $c64(\"VL_TIME_Q()\");\n"
                               "    if (cycle == marked) begin\n"
                               "      period = $c64(\"VL_TIME_Q()\") - edge_time;\n"
                               "      file = $fopen({folder, \"/" RC_TIMES_NAME "\"}, \"w\");\n"
                               "      $fdisplay(file, \"%%0d %%0d\", edge_time + period / 2, period);\n"
                               "      $fclose(file);\n"
                               "    end\n"
                               "    if (cycle == last) $finish;\n"
                               "  end\n";

static const char *after_string(const char *quote)
{
    for (quote++; *quote && *quote != '"' && *quote != '\n'; quote++)
        quote += *quote == '\\' && quote[1];
    return quote + (*quote == '"');
}

/* Leaves the semicolon of each call, as an empty statement. */
static rc_status write_without_dumps(FILE *file, const void *content, rc_error *err)
{
    (void)err;
    bool in_call = false;
    for (const char *at = content, *next; *at; at = next) {
        next = *at == '"' ? after_string(at) : at + 1;
        in_call = *at != ';' && (in_call || strncmp(at, "$dump", 5) == 0);
        if (!in_call)
            fwrite(at, 1, (size_t)(next - at), file);
    }
    return RC_OK;
}

/* A model has one dump, so the design's own $dump tasks would take it over, and write in the user's folder.
 */
rc_status rc_verilator_add_tracing(rc_build *build, const char *verilator, rc_error *err)
{
    const char *const preprocess[] = {verilator, "-E", "-Wno-fatal", "-Wno-REDEFMACRO", NULL}, *design;
    RC_TRY(rc_build_compile(build, preprocess, &design, err));
    if (strstr(design, "$dump")) {
        RC_TRY(rc_scratch_write(build->scratch, "design.sv", write_without_dumps, design, err));
        build->design.count = 0;
        RC_PUSH(build->arena, build->design, "design.sv", err);
    }
    RC_PUSH(build->arena, build->design, build->harness.bench->trace, err);
    RC_PUSH(build->arena, build->design, "--trace-underscore", err);
    return RC_OK;
}

rc_status rc_verilator_recorder(rc_arena *arena, const rc_replay *replay, const rc_progress *progress,
                                rc_build *build, rc_recording *out, rc_error *err)
{
    rc_bench *bench;
    RC_NEW(arena, bench, 1, err);
    *bench = *replay->bench;
    bench->trace = replay->fst ? "--trace-fst" : "--trace";
    RC_TRY(rc_arena_printf(arena, &bench->watch, err, RECORDER, rc_dump_name(replay)));
    RC_TRY(rc_build_create(arena, bench, RC_VERILATOR, progress, build, err));

    char clocks[64];
    snprintf(clocks, sizeof clocks, "%" PRId64 " %" PRId64 " %" PRId64 "\n", replay->first, replay->marked,
             replay->last);
    RC_TRY(rc_scratch_write(build->scratch, "clocks", rc_fill_with_text, clocks, err));
    out->harness = HARNESS;
    out->cycle = HARNESS ".cycle";
    return rc_arena_printf(arena, &build->argv[1], err, "+rc_folder=%s", build->scratch);
}
