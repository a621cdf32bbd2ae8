#include "core/capture/simulator/harness.h"

#include "core/base/path.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

rc_status rc_harness_plan(rc_arena *arena, rc_harness *harness, rc_error *err)
{
    const rc_bench *bench = harness->bench;
    const rc_decoder_config *decoder = &bench->decoder;
    RC_TRY(rc_input_map_create(arena, &bench->file, &bench->stimulus, decoder->ready, decoder->stall,
                               &harness->nets, &harness->inputs, err));
    return rc_sampler_create(arena, &bench->file, decoder->signals, &harness->nets, &harness->sampler, err);
}

void rc_write_literal(FILE *file, const cJSON *value)
{
    const double number = value->valuedouble;
    if (cJSON_IsString(value)) {
        fputc('"', file);
        for (const uint8_t *c = (const uint8_t *)value->valuestring; *c; c++)
            fprintf(file, *c < ' ' || *c > '~' || strchr("\"\\`", *c) ? "\\%03o" : "%c", *c);
        fputc('"', file);
    } else if (number != floor(number)) {
        fprintf(file, "%.17g", number);
    } else if (fabs(number) <= INT32_MAX) {
        fprintf(file, "%d", (int)number);
    } else {
        fprintf(file, "64'sh%" PRIx64, (uint64_t)(int64_t)number);
    }
}

void rc_harness_write_instance(FILE *file, const rc_bench *bench)
{
    fprintf(file, "  %s ", bench->top);
    for (const cJSON *item = bench->parameters->child; item; item = item->next) {
        fprintf(file, "%s\n    .%s(", item == bench->parameters->child ? "#(" : ",", item->string);
        rc_write_literal(file, item);
        fputs(item->next ? ")" : ")\n  ) ", file);
    }
    fputs("dut", file);
}

/* The lowest of the neighbouring bits, from `top` down, that one vector drives. */
static int run_bottom(const rc_driven_bit *bits, int top)
{
    int bottom = top;
    while (bottom > 0 && bits[bottom - 1].source == bits[top].source &&
           bits[bottom - 1].index == bits[top].index)
        bottom--;
    return bottom;
}

static void write_run(FILE *file, const rc_driven_bit *top, const rc_driven_bit *bottom)
{
    if (top->source == RC_BIT_OF_CLOCK)
        fprintf(file, "clock%d", top->index);
    else if (top->source == RC_BIT_OF_FEED)
        fprintf(file, "feed%d[%d:%d]", top->index, top->place, bottom->place);
    else
        fprintf(file, "inputs[%d:%d]", top->place, bottom->place);
}

static void write_connection(FILE *file, const rc_driven_net *driven)
{
    const bool whole = run_bottom(driven->bits, driven->net->width - 1) == 0;
    fputs(whole ? "" : "{", file);
    for (int top = driven->net->width - 1, bottom; top >= 0; top = bottom - 1) {
        bottom = run_bottom(driven->bits, top);
        write_run(file, &driven->bits[top], &driven->bits[bottom]);
        fputs(bottom ? ", " : whole ? "" : "}", file);
    }
}

static void write_ports(FILE *file, const rc_harness *harness)
{
    fputs(" (", file);
    for (size_t i = 0; i < harness->nets.count && harness->nets.items[i].is_port; i++) {
        const rc_net *port = &harness->nets.items[i];
        fprintf(file, "%s\n    .%s(", i ? "," : "", port->name);
        if (port->input)
            write_connection(file, rc_input_map_find(&harness->inputs, port->name));
        fputs(")", file);
    }
    fputs("\n  );\n", file);
}

static int index_of(const rc_net *net, int position)
{
    return net->ascending ? net->low + net->width - 1 - position : net->low + position;
}

/* Not every version of the simulators follows the right side of a `force`, so it is done again at each
 * change. */
static void write_forces(FILE *file, const rc_driven_net *driven, size_t number)
{
    const rc_net *net = driven->net;
    for (int top = net->width - 1, bottom; top >= 0; top = bottom - 1) {
        bottom = run_bottom(driven->bits, top);
        if (driven->bits[top].source == RC_BIT_OF_DESIGN)
            continue;
        rc_text wire = {""}, force = {""};
        rc_text_append(&wire, "forced%zu_%d", number, top);
        /* No simulator can force an element of an array. One of an input is connected to nothing, so it is
         * assigned. */
        rc_text_append(&force, "%s dut.%s",
                       rc_path_ends_with(net->name, "]") ? "assign" : "always_comb force", net->name);
        if (top - bottom + 1 < net->width)
            rc_text_append(&force, "[%d:%d]", index_of(net, top), index_of(net, bottom));
        fprintf(file, "  wire [%d:0] %s = ", top - bottom, wire.text);
        write_run(file, &driven->bits[top], &driven->bits[bottom]);
        fprintf(file, ";\n  %s = %s;\n", force.text, wire.text);
    }
}

/* Under Icarus the driver sets registers by their paths, which is quicker than going through ports. */
static void write_header(FILE *file, const rc_harness *harness)
{
    const rc_input_map *map = &harness->inputs;
    int feed_bits = 0;
    for (int i = 0; i < map->feed_count; i++)
        feed_bits += map->feeds[i].layout.bits;
    fprintf(
        file,
        RC_TIMESCALE
        "`ifdef VERILATOR\n"
        "module rc_harness (input wire [%d:0] clocks, input wire tick, input wire [%d:0] inputs, input "
        "wire [%d:0] feeds,\n"
        "                   output wire clk, output wire [%d:0] feeds_ready, output wire [%zu:0] record);\n",
        map->clock_count - 1, map->held_bits - 1, (feed_bits ? feed_bits : 32) - 1, RC_MAX_FEEDS,
        32 * harness->sampler.record_words - 1);
    for (int i = 0; i < map->clock_count; i++)
        fprintf(file, "  wire clock%d = clocks[%d];\n", i, i);
    for (int i = 0, low = 0; i < map->feed_count; low += map->feeds[i++].layout.bits)
        fprintf(file, "  wire [%d:0] feed%d = feeds[%d+:%d];\n", map->feeds[i].layout.bits - 1, i, low,
                map->feeds[i].layout.bits);
    fprintf(file, "`else\nmodule rc_harness;\n  wire clk;\n  reg tick = 0;\n  reg [%d:0] inputs = 0;\n",
            map->held_bits - 1);
    for (int i = 0; i < map->clock_count; i++)
        fprintf(file, "  reg clock%d = 0;\n", i);
    for (int i = 0; i < map->feed_count; i++)
        fprintf(file, "  reg [%d:0] feed%d;\n", map->feeds[i].layout.bits - 1, i);
    fputs("`endif\n", file);
}

static rc_status write_outputs(FILE *file, const rc_harness *harness, rc_error *err)
{
    const rc_input_map *map = &harness->inputs;
    if (map->sampling_clock >= 0) {
        fprintf(file, "  assign clk = clock%d;\n", map->sampling_clock);
    } else {
        fputs("  assign clk = tick ^ (1'b1 === ", file);
        RC_TRY(rc_expression_write_resolved(harness->bench->stimulus.clock->valuestring, &harness->nets, file,
                                            err));
        fputs(");\n", file);
    }
    for (int i = 0; i < map->feed_count; i++) {
        const cJSON *ready = map->feeds[i].feed->ready;
        fprintf(file, "  wire ready%d = ", i);
        RC_TRY(rc_expression_write_resolved(ready ? ready->valuestring : "1'b1", &harness->nets, file, err));
        fputs(";\n", file);
    }
    fputs("`ifdef VERILATOR\n  assign feeds_ready = {1'b0", file);
    for (int i = map->feed_count - 1; i >= 0; i--)
        fprintf(file, ", ready%d", i);
    fputs("};\n  assign record = ", file);
    rc_harness_write_record(file, harness, "dut");
    fputs(";\n`endif\n", file);
    return RC_OK;
}

static void write_initial_values(FILE *file, const rc_bench *bench)
{
    if (!bench->initial->child)
        return;
    /* The delay lets the design's own initial values go first. */
    fputs("  initial begin\n`ifndef VERILATOR\n    #0;\n`endif\n", file);
    const size_t top = strlen(bench->top);
    for (const cJSON *item = bench->initial->child; item; item = item->next) {
        const bool from_top = strncmp(item->string, bench->top, top) == 0 && item->string[top] == '.';
        fprintf(file, "    dut.%s = ", item->string + (from_top ? top + 1 : 0));
        rc_write_literal(file, item);
        fputs(";\n", file);
    }
    fputs("  end\n", file);
}

void rc_harness_write_record(FILE *file, const rc_harness *harness, const char *instance)
{
    const rc_sampler *sampler = &harness->sampler;
    if (sampler->nets.count == 0)
        fputs("1'b0", file);
    for (size_t i = sampler->nets.count; i-- > 0;)
        fprintf(file, "%s%s.%s%s", i + 1 == sampler->nets.count ? "{" : "", instance,
                sampler->nets.items[i].net->name, i ? ", " : "}");
}

static rc_status write_signal_wires(FILE *file, const rc_harness *harness, rc_error *err)
{
    const rc_signals *signals = &harness->bench->decoder.signals;
    for (int i = 0; i < signals->count; i++) {
        if (!signals->items[i].expression || signals->items[i].pixel)
            continue;
        fprintf(file, "  wire [%d:0] %s = ", harness->sampler.widths[i] - 1, signals->items[i].name);
        RC_TRY(rc_expression_write_resolved(signals->items[i].expression->valuestring, &harness->nets, file,
                                            err));
        fputs(";\n", file);
    }
    return RC_OK;
}

rc_status rc_harness_write(FILE *file, const void *content, rc_error *err)
{
    const rc_harness *harness = content;
    write_header(file, harness);
    rc_harness_write_instance(file, harness->bench);
    write_ports(file, harness);
    for (size_t i = 0; i < harness->inputs.nets.count; i++)
        if (!harness->inputs.nets.items[i].net->is_port)
            write_forces(file, &harness->inputs.nets.items[i], i);
    write_initial_values(file, harness->bench);
    RC_TRY(write_outputs(file, harness, err));
    fputs("`ifdef " RC_WITH_SIGNAL_WIRES "\n", file);
    RC_TRY(write_signal_wires(file, harness, err));
    fputs("`endif\n", file);
    if (harness->bench->watch)
        fputs(harness->bench->watch, file);
    fputs("endmodule\n", file);
    return RC_OK;
}
