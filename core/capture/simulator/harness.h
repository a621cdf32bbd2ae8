/* The module rc_harness wraps a design (in VHDL, see ghdl_harness.h), and a driver for each simulator runs
 * it. The driver sets its clocks `clockN`, the held values `inputs` and the words `feedN`, and reads `clk`,
 * `readyN` and the sampler's record.
 *
 * For each line "COUNT VALUE" (hex) on standard input, the driver sets `inputs` and runs COUNT rising edges
 * of `clk`. For each edge it writes the record from just before it to descriptor 3, as rc_logic words. It
 * reads each feed's words from a descriptor of its own, as stimulus/sequencer.h says.
 *
 * A clock that the design makes may stand still in reset. So after RC_STILL_PERIODS of the slowest clock
 * without an edge, the driver makes one by pulsing `tick`. After reset it waits RC_STILL_WAITS times as long,
 * and then prints
 * "@rendercli still" and ends. */
#ifndef RC_CAPTURE_SIMULATOR_HARNESS_H
#define RC_CAPTURE_SIMULATOR_HARNESS_H

#include "core/capture/bench.h"
#include "core/capture/signal/sampler.h"
#include "core/capture/stimulus/input_map.h"

#define RC_TIMESCALE "`timescale 1ns / 1ps\n"
/* A macro that gives the harness a wire for each of the decoder's signals, to be seen in a waveform. */
#define RC_WITH_SIGNAL_WIRES "RC_WITH_SIGNAL_WIRES"
/* Printed before the mode and the name of a file that the design opens. */
#define RC_OPENS_MARKER "@rendercli opens "

enum { RC_STILL_PERIODS = 256, RC_STILL_WAITS = 400 };

typedef struct rc_harness {
    const rc_bench *bench;
    rc_nets nets;
    rc_input_map inputs;
    rc_sampler sampler;
} rc_harness;

/* Checks the bench against the nets. */
rc_status rc_harness_plan(rc_arena *arena, rc_harness *harness, rc_error *err);
/* An rc_file_filler whose content is an rc_harness. */
rc_status rc_harness_write(FILE *file, const void *content, rc_error *err);
/* Writes the record as a concatenation of the nets of `instance`. */
void rc_harness_write_record(FILE *file, const rc_harness *harness, const char *instance);
/* Writes "top #(...) dut". */
void rc_harness_write_instance(FILE *file, const rc_bench *bench);
/* Writes a JSON number or string as a Verilog literal. */
void rc_write_literal(FILE *file, const cJSON *value);

#endif
