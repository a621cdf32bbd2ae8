/* The recorder sits in the harness and reads its clocks from a file, so one build serves every pixel. */
#include "core/base/scratch.h"
#include "core/sim/debug/recorder.h"

#include <inttypes.h>
#include <string.h>

#define HARNESS "TOP.rc_harness"

static const char RECORDER[] =
    "  reg [63:0] cycle = 0;\n"
    "  /*verilator tracing_off*/\n"
    "  reg [63:0] rc_first, rc_marked, rc_last, period, edge_time = 0;\n"
    "  string folder;\n"
    "  integer file;\n"
    "  initial if ($value$plusargs(\"rc_folder=%%s\", folder)) begin\n"
    "    file = $fopen({folder, \"/clocks\"}, \"r\");\n"
    "    if ($fscanf(file, \"%%d %%d %%d\", rc_first, rc_marked, rc_last) != 3) $stop;\n"
    "    $dumpfile({folder, \"/%s\"});\n"
    "    if (rc_first == 0) $dumpvars;\n"
    "  end\n"
    "  always @(posedge clk) begin\n"
    "    cycle <= cycle + 1;\n"
    "    if (cycle + 1 == rc_first) $dumpvars;\n"
    "    edge_time <= $c64(\"VL_TIME_Q()\");\n"
    "    if (cycle == rc_marked) begin\n"
    "      period = $c64(\"VL_TIME_Q()\") - edge_time;\n"
    "      file = $fopen({folder, \"/" RC_TIMES_NAME "\"}, \"w\");\n"
    "      $fdisplay(file, \"%%0d %%0d\", edge_time + period / 2, period);\n"
    "      $fclose(file);\n"
    "    end\n"
    "    if (cycle == rc_last) $finish;\n"
    "  end\n";

rc_status rc_verilator_recorder(rc_arena *arena, const rc_replay *replay, const rc_progress *progress,
                                rc_build **built, rc_recording *out, rc_error *err)
{
    rc_bench *bench;
    RC_NEW(arena, bench, 1, err);
    *bench = *replay->bench;
    bench->trace = replay->fst ? "--trace-fst" : "--trace";
    RC_TRY(rc_arena_printf(arena, &bench->watch, err, RECORDER, rc_dump_name(replay)));
    RC_TRY(rc_build_create(arena, bench, RC_VERILATOR, progress, NULL, built, err));
    rc_build *build = *built;

    char clocks[64];
    snprintf(clocks, sizeof clocks, "%" PRId64 " %" PRId64 " %" PRId64 "\n", replay->first, replay->marked,
             replay->last);
    RC_TRY(rc_scratch_write(build->scratch, "clocks", rc_fill_with_text, clocks, err));
    out->harness = HARNESS;
    out->cycle = HARNESS ".cycle";
    return rc_arena_printf(arena, &build->argv[2], err, "+rc_folder=%s", build->scratch);
}
