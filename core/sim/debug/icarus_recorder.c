/* A second top module watches the usual driver, and ends the simulation. */
#include "core/base/path.h"
#include "core/base/scratch.h"
#include "core/sim/debug/recorder.h"

#include <inttypes.h>
#include <string.h>

typedef struct recorder {
    const rc_replay *replay;
    const char *dump, *times; /* scratch paths, which need no escapes */
} recorder;

static rc_status write_recorder(FILE *file, const void *content, rc_error *err)
{
    (void)err;
    const recorder *r = content;
    fprintf(file,
            "module rc_recorder;\n"
            "  reg [63:0] cycle = 0;\n"
            "  always @(posedge rc_driver.harness.clk) cycle <= cycle + 1;\n"
            "  initial begin : record\n"
            "    reg [63:0] mark, period;\n"
            "    integer out;\n"
            "    wait (cycle == 64'd%" PRId64 ") #1 $dumpfile(\"%s\");\n"
            "    $dumpvars(0, cycle, " RC_ICARUS_HARNESS ");\n"
            "    wait (cycle == 64'd%" PRId64 ") @(negedge rc_driver.harness.clk) mark = $simtime;\n"
            "    @(posedge rc_driver.harness.clk) period = 2 * ($simtime - mark);\n"
            "    out = $fopen(\"%s\");\n"
            "    $fdisplay(out, \"%%0d %%0d\", mark, period);\n"
            "    $fclose(out);\n"
            "    wait (cycle > 64'd%" PRId64 ") $finish;\n"
            "  end\n"
            "endmodule\n",
            r->replay->first, r->dump, r->replay->marked, r->times, r->replay->last);
    return RC_OK;
}

typedef struct program {
    const char *text, *own_call; /* the start of the line with the recorder's $dumpfile */
    const char *scratch;
    rc_nodes memories;
} program;

static bool calls(const char *line, const char *task)
{
    return strncmp(line + strspn(line, " "), "%vpi_call", 9) == 0 &&
           strncmp(line + strcspn(line, "\"\n"), task, strlen(task)) == 0;
}

/* Icarus has one dump, so the design's own $dump tasks would take it over, and write in the user's folder.
 * Memories are saved from here, as Verilog cannot name those in unnamed blocks. A call is
 * `%vpi_call FILE LINE "$task"`, and the recorder's are known by FILE. */
static rc_status write_edited(FILE *file, const void *content, rc_error *err)
{
    (void)err;
    const program *p = content;
    const char *number = p->own_call + strcspn(p->own_call, "0123456789");
    const int prefix = (int)(strchrnul(number, ' ') + 1 - p->own_call);
    for (const char *line = p->text, *end; *line; line = *end ? end + 1 : end) {
        end = strchrnul(line, '\n');
        const bool own = strncmp(line, p->own_call, (size_t)prefix) == 0;
        for (size_t i = 0; own && calls(line, "\"$finish") && i < p->memories.count; i++)
            fprintf(file, "%.*s1 \"$writememh\", \"%s/%s\", %s {0 0 0};\n", prefix, line, p->scratch,
                    p->memories.items[i]->label, p->memories.items[i]->label);
        if (!own && calls(line, "\"$dump"))
            fputs("    %noop;\n", file);
        else
            fprintf(file, "%.*s\n", (int)(end - line), line);
    }
    return RC_OK;
}

static rc_status add_recorder(rc_build *build, const recorder *r, rc_netlist *netlist, rc_error *err)
{
    const char *iverilog = rc_build_program("IVERILOG", "iverilog"), *printed, *text;
    const char *signal_wires = "-D" RC_WITH_SIGNAL_WIRES;
    const char *const compile[] = {iverilog,    "-g2012",    signal_wires, "-src_driver", "-src_recorder",
                                   "-osim.vvp", "harness.v", "driver.v",   "recorder.v",  NULL};
    RC_TRY(rc_scratch_write(build->scratch, "recorder.v", write_recorder, r, err));
    RC_TRY(rc_build_compile(build, compile, &printed, err));
    if (rc_file_read_text(build->arena, build->argv[2], RC_MAX_RECORDING_SIZE, &text, err) != RC_OK)
        return RC_ENVIRONMENT_ERROR;
    *netlist = (rc_netlist){0};
    if (r->replay->state)
        RC_TRY(rc_netlist_read(build->arena, text, netlist, err));
    program p = {text, strstr(text, r->dump), build->scratch, netlist->memories};
    if (!p.own_call)
        return rc_environment_error(err, "%s: left out the waveform", iverilog);
    while (p.own_call > p.text && p.own_call[-1] != '\n')
        p.own_call--;
    build->argv[3] = r->replay->fst ? "-fst" : "-vcd";
    return rc_scratch_write(build->scratch, "sim.vvp", write_edited, &p, err);
}

rc_status rc_icarus_recorder(rc_arena *arena, const rc_replay *replay, const rc_progress *progress,
                             rc_build **built, rc_recording *out, rc_error *err)
{
    RC_TRY(rc_build_create(arena, replay->bench, RC_ICARUS, progress, NULL, built, err));
    rc_build *build = *built;
    recorder r = {.replay = replay};
    RC_TRY(rc_path_join(arena, build->scratch, rc_dump_name(replay), &r.dump, err));
    RC_TRY(rc_path_join(arena, build->scratch, RC_TIMES_NAME, &r.times, err));
    out->harness = RC_ICARUS_HARNESS;
    out->cycle = "rc_recorder.cycle";
    return add_recorder(build, &r, &out->netlist, err);
}
