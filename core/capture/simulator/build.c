#include "core/capture/simulator/build.h"

#include "core/base/numbers.h"
#include "core/base/scratch.h"
#include "core/capture/simulator/ghdl.h"
#include "core/capture/simulator/icarus.h"
#include "core/capture/simulator/verilator.h"

#include <inttypes.h>

static rc_status read_ports(rc_build *build, rc_error *err)
{
    const rc_bench *bench = build->harness.bench;
    if (rc_bench_is_vhdl(bench) != (build->simulator == RC_GHDL))
        return rc_bad_input(err, "%s: the design is %s, which %s cannot simulate; use %s", bench->file.path,
                            rc_bench_is_vhdl(bench) ? "VHDL" : "Verilog",
                            rc_simulator_names[build->simulator],
                            rc_bench_is_vhdl(bench) ? "ghdl" : "icarus or verilator");
    if (build->simulator == RC_GHDL)
        return rc_ghdl_read_ports(build, err);
    RC_TRY(rc_build_prepare(build, err));
    return (build->simulator == RC_ICARUS ? rc_icarus_read_ports : rc_verilator_read_ports)(build, err);
}

rc_status rc_build_read_design(rc_arena *arena, const rc_bench *bench, rc_simulator simulator,
                               const rc_progress *progress, rc_build *out, rc_error *err)
{
    *out = (rc_build){arena, simulator, progress, .harness.bench = bench};
    return read_ports(out, err);
}

rc_status rc_build_read_ports(rc_arena *arena, const rc_bench *bench, rc_simulator simulator,
                              const rc_progress *progress, rc_nets *out, rc_error *err)
{
    rc_build build;
    RC_TRY(rc_build_read_design(arena, bench, simulator, progress, &build, err));
    *out = rc_nets_ports(&build.harness.nets);
    return RC_OK;
}

/* Icarus lacks much of SystemVerilog, so its refusal need not be the design's fault. */
static void suggest_verilator(const rc_build *build, rc_error *err)
{
    rc_nets ports;
    rc_error ignored;
    if (rc_build_read_ports(build->arena, build->harness.bench, RC_VERILATOR, build->progress, &ports,
                            &ignored) == RC_OK)
        rc_error_append(err, "\nVerilator accepts the design; try --simulator verilator");
}

static void warn_of_still_clocks(const rc_build *build)
{
    for (size_t i = 0; i < build->clock_inputs.count; i++) {
        const rc_driven_net *input = rc_input_map_find(&build->harness.inputs, build->clock_inputs.items[i]);
        bool moves = !input;
        for (int bit = 0; input && bit < input->net->width; bit++)
            moves = moves || input->bits[bit].moves;
        if (!moves)
            rc_warn(build->warnings,
                    "%s: the input %s clocks something, but is held still; give its MHz in \"clocks\"",
                    build->harness.bench->file.path, input->net->name);
    }
}

static void warn_of_short_reset(const rc_build *build)
{
    const rc_input_map *map = &build->harness.inputs;
    const int cycles = build->harness.bench->stimulus.reset_cycles;
    const int64_t slowest = rc_input_map_slowest_hz(map);
    const int64_t needed =
        map->sampling_clock < 0 ? 0 : rc_ceil_div(map->clock_hz[map->sampling_clock], slowest);
    if (cycles > 0 && cycles < needed)
        rc_warn(build->warnings,
                "%s: reset ends before the clock of %g MHz has had an edge; give it \"cycles\": %" PRId64
                " or more",
                build->harness.bench->file.path, (double)slowest / 1e6, 2 * needed);
}

rc_status rc_build_create(rc_arena *arena, const rc_bench *bench, rc_simulator simulator,
                          const rc_progress *progress, const rc_warnings *warnings, rc_build **out,
                          rc_error *err)
{
    rc_build *build;
    RC_NEW(arena, build, 1, err);
    *build = (rc_build){arena, simulator, progress, warnings, .harness.bench = bench};
    *out = build;
    const rc_status status = read_ports(build, err);
    if (status == RC_ENVIRONMENT_ERROR && simulator == RC_ICARUS && build->refused)
        suggest_verilator(build, err);
    RC_TRY(status);
    RC_TRY(rc_harness_plan(arena, &build->harness, err));
    warn_of_still_clocks(build);
    warn_of_short_reset(build);
    if (simulator == RC_GHDL)
        return rc_ghdl_build(build, err);
    RC_TRY(rc_scratch_write(build->scratch, "harness.v", rc_harness_write, &build->harness, err));
    return (simulator == RC_ICARUS ? rc_icarus_build : rc_verilator_build)(build, err);
}
