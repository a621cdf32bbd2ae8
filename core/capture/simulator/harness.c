#include "core/capture/simulator/harness.h"

#include "core/base/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static rc_status find_input(const rc_harness *harness, const char *name, const rc_net **out, rc_error *err)
{
    RC_TRY(rc_nets_find(&harness->nets, name, strlen(name), out, err));
    return (*out)->input ? RC_OK : rc_environment_error(err, "\"%s\" is not an input of the design", name);
}

/* The place of an input's lowest bit among all inputs. */
static int offset_of(const rc_harness *harness, const rc_net *port)
{
    return harness->input_offsets[port - harness->nets.items];
}

static void store(const rc_harness *harness, const rc_net *port, int64_t value, uint64_t *bits)
{
    for (int i = 0; i < port->width; i++) {
        const int at = offset_of(harness, port) + i;
        const uint64_t bit = (uint64_t)value >> RC_MIN(i, 63) & 1;
        bits[at / 64] = (bits[at / 64] & ~(UINT64_C(1) << at % 64)) | bit << at % 64;
    }
}

rc_status rc_harness_set_inputs(const rc_harness *harness, const rc_bench *bench, const cJSON *inputs,
                                uint64_t *bits, rc_error *err)
{
    for (const cJSON *item = inputs->child; item; item = item->next) {
        const rc_net *port;
        RC_TRY_AT(&bench->file, item, err, find_input(harness, item->string, &port, err));
        const int64_t value = (int64_t)item->valuedouble;
        if (rc_bit_length((uint64_t)(value < 0 ? ~value : value)) + (value < 0) > port->width)
            return rc_bad_json(err, &bench->file, item, "%" PRId64 " does not fit the port's %d bit%s", value,
                               port->width, port->width == 1 ? "" : "s");
        if (bits)
            store(harness, port, value, bits);
    }
    return RC_OK;
}

void rc_harness_set_reset(const rc_harness *harness, bool resetting, uint64_t *bits)
{
    const rc_bench *bench = harness->bench;
    const rc_net *port;
    rc_error ignored;
    if (bench->reset.port && find_input(harness, bench->reset.port->valuestring, &port, &ignored) == RC_OK)
        store(harness, port, resetting == bench->reset.active ? -1 : 0, bits);
}

void rc_harness_format_inputs(const rc_harness *harness, const uint64_t *bits, char *digits)
{
    for (int word = harness->input_bits / 64 - 1; word >= 0; word--)
        digits += sprintf(digits, "%016" PRIx64, bits[word]);
}

rc_status rc_harness_plan(rc_arena *arena, rc_harness *harness, rc_error *err)
{
    const rc_bench *bench = harness->bench;
    const rc_json *file = &bench->file;
    int used = 0;
    RC_NEW(arena, harness->input_offsets, harness->nets.count, err);
    for (size_t i = 0; i < harness->nets.count; i++) {
        harness->input_offsets[i] = used;
        used += harness->nets.items[i].input ? harness->nets.items[i].width : 0;
    }
    harness->input_bits = used / 64 * 64 + 64;

    const rc_net *port;
    RC_TRY_AT(file, bench->clock, err, find_input(harness, bench->clock->valuestring, &port, err));
    if (bench->reset.port && !bench->reset.optional)
        RC_TRY_AT(file, bench->reset.port, err,
                  find_input(harness, bench->reset.port->valuestring, &port, err));
    RC_TRY(rc_sampler_create(arena, file, bench->decoder.signals, &harness->nets, &harness->sampler, err));
    for (const cJSON *change = bench->changes->child; change; change = change->next)
        RC_TRY(rc_harness_set_inputs(harness, bench, rc_json_get(change, "inputs"), NULL, err));
    return rc_harness_set_inputs(harness, bench, bench->inputs, NULL, err);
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

static void write_ports(FILE *file, const rc_harness *harness)
{
    const char *separator = " (";
    for (size_t i = 0; i < harness->nets.count; i++) {
        const rc_net *port = &harness->nets.items[i];
        if (!port->is_port)
            continue;
        fprintf(file, "%s\n    .%s(", separator, port->name);
        if (strcmp(port->name, harness->bench->clock->valuestring) == 0)
            fputs("clk", file);
        else if (port->input)
            fprintf(file, "inputs[%d:%d]", offset_of(harness, port) + port->width - 1,
                    offset_of(harness, port));
        fputs(")", file);
        separator = ",";
    }
    fputs("\n  );\n", file);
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
        if (!signals->items[i].expression)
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
    fprintf(file,
            RC_TIMESCALE
            "module rc_harness (input wire clk, input wire [%d:0] inputs, output wire [%zu:0] record);\n",
            harness->input_bits - 1, 32 * harness->sampler.record_words - 1);
    rc_harness_write_instance(file, harness->bench);
    write_ports(file, harness);
    write_initial_values(file, harness->bench);
    fputs("`ifdef VERILATOR\n  assign record = ", file);
    rc_harness_write_record(file, harness, "dut");
    fputs(";\n`endif\n`ifdef " RC_WITH_SIGNAL_WIRES "\n", file);
    RC_TRY(write_signal_wires(file, harness, err));
    fputs("`endif\n", file);
    if (harness->bench->watch)
        fputs(harness->bench->watch, file);
    fputs("endmodule\n", file);
    return RC_OK;
}
