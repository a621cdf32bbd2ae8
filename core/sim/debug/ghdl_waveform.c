/* GHDL dumps only from the start. So its dump goes to a scratch file, and is cut as any other is. */
#include "core/sim/debug/ghdl_waveform.h"

#include "core/base/path.h"
#include "core/base/scratch.h"
#include "core/capture/simulator/ghdl_names.h"
#include "core/sim/debug/dump_waveform.h"

#include <inttypes.h>
#include <limits.h>

#define RECORDER                                     \
    "    process begin\n"                            \
    "      for edges in 1 to %" PRId64 " loop\n"     \
    "        wait until " RC_GHDL_PIN "clk = '1';\n" \
    "        " RC_GHDL_PIN "cycle <= edges;\n"       \
    "      end loop;\n"                              \
    "      wait on " RC_GHDL_PIN "clk;\n"            \
    "      " RC_GHDL_VALUES "finish;\n"              \
    "    end process;\n"

static rc_status name_pin(rc_arena *arena, const char *name, const cJSON **out, rc_error *err)
{
    cJSON *holder;
    rc_text pin = {RC_GHDL_PIN};
    rc_text_append(&pin, "%s", name);
    RC_TRY(rc_json_create(arena, &holder, err));
    *out = cJSON_AddStringToObject(holder, name, pin.text);
    return *out ? RC_OK : rc_out_of_memory(err);
}

/* Makes `bench` read the harness's pins from its dump. */
static rc_status read_pins(rc_arena *arena, rc_bench *bench, rc_error *err)
{
    const rc_signals *own = &bench->decoder.signals;
    RC_LIST(rc_signal) pins = {0};
    RC_PUSH(arena, pins, ((rc_signal){"cycle", .max_width = INT_MAX}), err);
    for (const rc_signal *signal = own->items; signal < own->items + own->count; signal++)
        if (signal->expression && !signal->pixel)
            RC_PUSH(arena, pins, ((rc_signal){signal->name, .max_width = INT_MAX}), err);
    for (rc_signal *pin = pins.items; pin < pins.items + pins.count; pin++)
        RC_TRY(name_pin(arena, pin->name, &pin->expression, err));
    bench->top = RC_GHDL_PINS;
    bench->decoder.signals = (rc_signals){pins.items, (int)pins.count};
    bench->stimulus.resets.count = 0;
    return name_pin(arena, "clk", &bench->stimulus.clock, err);
}

rc_status rc_ghdl_write_waveform(rc_arena *arena, const rc_waveform *waveform, const rc_bench *bench,
                                 int64_t cycle, double timeout, const rc_progress *progress, rc_error *err)
{
    /* The arena keeps the process, and so what it points at. */
    rc_progress *quiet;
    rc_bench *recorded, dumped = *bench;
    rc_build *build;
    const char *scratch;
    bool exited;
    RC_NEW(arena, quiet, 1, err);
    quiet->stop = progress->stop;
    RC_NEW(arena, recorded, 1, err);
    *recorded = *bench;
    RC_TRY(rc_scratch_create(arena, &scratch, err));
    RC_TRY(rc_path_join(arena, scratch, "dump.vcd", &dumped.dump, err));
    RC_TRY(rc_arena_printf(arena, &recorded->trace, err, "--vcd=%s", dumped.dump));
    RC_TRY(rc_arena_printf(arena, &recorded->watch, err, RECORDER, cycle + RC_CLOCKS_AFTER_MARK + 1));
    RC_TRY(rc_build_create(arena, recorded, RC_GHDL, quiet, NULL, &build, err));
    const rc_status status = rc_replay_until_exit(arena, build, timeout, &exited, err);
    RC_TRY(rc_scratch_check_room(scratch, err->message, err));
    if (!exited)
        return status;
    RC_TRY(read_pins(arena, &dumped, err));
    return rc_dump_write_waveform(arena, waveform, &dumped, cycle, progress, err);
}
