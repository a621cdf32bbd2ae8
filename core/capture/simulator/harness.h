/* The Verilog module that wraps a design for either simulator:
 *
 *     module rc_harness (input clk, input [N-1:0] inputs, output [31:0] pins);
 *
 * A driver runs it. For each line "COUNT VALUE" (hex) on standard input, the driver sets `inputs`, runs COUNT
 * clocks, and writes an rc_sample for each to descriptor 3. At the end of its input it writes RC_END_MARKER.
 */
#ifndef RC_CAPTURE_SIMULATOR_HARNESS_H
#define RC_CAPTURE_SIMULATOR_HARNESS_H

#include "core/capture/bench.h"
#include "core/capture/signal/expression.h"

/* `pins` just before a rising edge, as Verilog's %z writes it. A byte a channel, then a bit a pin. */
typedef struct rc_sample {
    uint32_t value, unknown;
} rc_sample;

#define RC_COLOR_BITS 0xffffffu
#define RC_PIN_BIT(pin) (1u << (24 - RC_PIN_HSYNC + (pin)))
#define RC_END_MARKER 0x80000000u
/* A macro that leaves `pins` undriven, for a driver that reads the design's ports itself. */
#define RC_WITHOUT_PINS "RC_WITHOUT_PINS"

typedef struct rc_harness {
    const rc_bench *bench;
    rc_ports ports;
    int input_bits;           /* N: a multiple of 64 */
    int widths[RC_PIN_COUNT]; /* of the expressions */
} rc_harness;

/* Checks the bench against the ports, and gives each input its place. */
rc_status rc_harness_plan(rc_harness *harness, rc_error *err);
/* An rc_file_filler whose content is an rc_harness. */
rc_status rc_harness_write(FILE *file, const void *content, rc_error *err);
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
