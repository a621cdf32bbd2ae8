/* The Verilog module that wraps a design for either simulator:
 *
 *     module rc_harness (input clk, input [N-1:0] inputs, output [M-1:0] record);
 *
 * A driver runs it. For each line "COUNT VALUE" (hex) on standard input, the driver sets `inputs` and runs
 * COUNT clocks. Just before each rising edge it writes the sampler's record to descriptor 3, as rc_logic
 * words. */
#ifndef RC_CAPTURE_SIMULATOR_HARNESS_H
#define RC_CAPTURE_SIMULATOR_HARNESS_H

#include "core/capture/bench.h"
#include "core/capture/signal/sampler.h"

#define RC_TIMESCALE "`timescale 1ns / 1ps\n"
/* A macro that gives the harness a wire for each of the decoder's signals, to be seen in a waveform. */
#define RC_WITH_SIGNAL_WIRES "RC_WITH_SIGNAL_WIRES"

typedef struct rc_harness {
    const rc_bench *bench;
    rc_nets nets;
    int *input_offsets; /* of each port that is an input, in `inputs` */
    int input_bits;     /* N: a multiple of 64 */
    rc_sampler sampler;
} rc_harness;

/* Checks the bench against the ports, and gives each input its place. */
rc_status rc_harness_plan(rc_arena *arena, rc_harness *harness, rc_error *err);
/* An rc_file_filler whose content is an rc_harness. */
rc_status rc_harness_write(FILE *file, const void *content, rc_error *err);
/* Writes the record as a concatenation of the nets of `instance`. */
void rc_harness_write_record(FILE *file, const rc_harness *harness, const char *instance);
/* Writes "top #(...) dut". */
void rc_harness_write_instance(FILE *file, const rc_bench *bench);
/* Writes a JSON number or string as a Verilog literal. */
void rc_write_literal(FILE *file, const cJSON *value);

/* Stores the values of a map of `bench` among `input_bits` bits. `bits` may be NULL, to check them only. */
rc_status rc_harness_set_inputs(const rc_harness *harness, const rc_bench *bench, const cJSON *inputs,
                                uint64_t *bits, rc_error *err);
/* Does nothing if the design has no reset. */
void rc_harness_set_reset(const rc_harness *harness, bool resetting, uint64_t *bits);
/* Writes the bits as hex digits. */
void rc_harness_format_inputs(const rc_harness *harness, const uint64_t *bits, char *digits);

#endif
