#include "core/capture/simulator/harness.h"

#include "core/base/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static rc_status find_input(const rc_harness *harness, const char *name, const rc_port **out, rc_error *err)
{
    RC_TRY(rc_ports_find(&harness->ports, name, strlen(name), out, err));
    return (*out)->input ? RC_OK : rc_environment_error(err, "\"%s\" is not an input of the design", name);
}

static void store(const rc_port *port, int64_t value, uint64_t *bits)
{
    for (int i = 0; i < port->width; i++) {
        const int at = port->offset + i;
        const uint64_t bit = (uint64_t)value >> RC_MIN(i, 63) & 1;
        bits[at / 64] = (bits[at / 64] & ~(UINT64_C(1) << at % 64)) | bit << at % 64;
    }
}

rc_status rc_harness_set_inputs(const rc_harness *harness, const rc_bench *bench, const cJSON *inputs,
                                uint64_t *bits, rc_error *err)
{
    for (const cJSON *item = inputs->child; item; item = item->next) {
        const rc_port *port;
        RC_TRY_AT(&bench->file, item, err, find_input(harness, item->string, &port, err));
        const int64_t value = (int64_t)item->valuedouble;
        if (rc_bit_length((uint64_t)(value < 0 ? ~value : value)) + (value < 0) > port->width)
            return rc_bad_json(err, &bench->file, item, "%" PRId64 " does not fit the port's %d bit%s", value,
                               port->width, port->width == 1 ? "" : "s");
        if (bits)
            store(port, value, bits);
    }
    return RC_OK;
}

void rc_harness_set_reset(const rc_harness *harness, bool resetting, uint64_t *bits)
{
    const rc_bench *bench = harness->bench;
    const rc_port *port;
    rc_error ignored;
    if (bench->reset.port && find_input(harness, bench->reset.port->valuestring, &port, &ignored) == RC_OK)
        store(port, resetting == bench->reset.active ? -1 : 0, bits);
}

void rc_harness_format_inputs(const rc_harness *harness, const uint64_t *bits, char *digits)
{
    for (int word = harness->input_bits / 64 - 1; word >= 0; word--)
        digits += sprintf(digits, "%016" PRIx64, bits[word]);
}

static rc_status measure_pin(rc_harness *harness, rc_pin pin, rc_error *err)
{
    int *width = &harness->widths[pin];
    RC_TRY(
        rc_signal_translate(harness->bench->video.pins[pin]->valuestring, &harness->ports, NULL, width, err));
    if (*width > (pin <= RC_PIN_BLUE ? RC_MAX_SIGNAL_BITS : 1))
        return rc_bad_input(err, "has %d bits; take a slice of %s", *width,
                            pin <= RC_PIN_BLUE ? "at most 10" : "one");
    return RC_OK;
}

rc_status rc_harness_plan(rc_harness *harness, rc_error *err)
{
    const rc_bench *bench = harness->bench;
    const rc_json *file = &bench->file;
    int used = 0;
    for (size_t i = 0; i < harness->ports.count; i++) {
        harness->ports.items[i].offset = used;
        used += harness->ports.items[i].input ? harness->ports.items[i].width : 0;
    }
    harness->input_bits = used / 64 * 64 + 64;

    const rc_port *port;
    RC_TRY_AT(file, bench->clock, err, find_input(harness, bench->clock->valuestring, &port, err));
    if (bench->reset.port && !bench->reset.optional)
        RC_TRY_AT(file, bench->reset.port, err,
                  find_input(harness, bench->reset.port->valuestring, &port, err));
    for (int pin = 0; pin < RC_PIN_COUNT; pin++)
        if (bench->video.pins[pin])
            RC_TRY_AT(file, bench->video.pins[pin], err, measure_pin(harness, (rc_pin)pin, err));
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
    for (size_t i = 0; i < harness->ports.count; i++) {
        const rc_port *port = &harness->ports.items[i];
        fprintf(file, "%s\n    .%s(", separator, port->name);
        if (strcmp(port->name, harness->bench->clock->valuestring) == 0)
            fputs("clk", file);
        else if (port->input)
            fprintf(file, "inputs[%d:%d]", port->offset + port->width - 1, port->offset);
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

static void write_pins(FILE *file, const rc_harness *harness)
{
    fputs("  assign pins = {3'b0", file);
    for (int pin = RC_PIN_COUNT - 1; pin >= 0; pin--) {
        const int width = harness->widths[pin];
        if (pin > RC_PIN_BLUE || width == 8)
            fprintf(file, ", %s", rc_pin_names[pin]);
        else if (width < 8)
            fprintf(file, ", %d'b0, %s", 8 - width, rc_pin_names[pin]);
        else
            fprintf(file, ", %s[%d:%d]", rc_pin_names[pin], width - 1, width - 8);
    }
    fputs("};\n", file);
}

rc_status rc_harness_write(FILE *file, const void *content, rc_error *err)
{
    const rc_harness *harness = content;
    fprintf(file,
            "`timescale 1ns / 1ps\n"
            "module rc_harness (input wire clk, input wire [%d:0] inputs, output wire [31:0] pins);\n",
            harness->input_bits - 1);
    rc_harness_write_instance(file, harness->bench);
    write_ports(file, harness);
    write_initial_values(file, harness->bench);
    fputs("`ifndef " RC_WITHOUT_PINS "\n", file);
    for (int pin = 0, width; pin < RC_PIN_COUNT; pin++) {
        const cJSON *signal = harness->bench->video.pins[pin];
        fprintf(file, "  wire [%d:0] %s = ", RC_MAX(harness->widths[pin], 1) - 1, rc_pin_names[pin]);
        RC_TRY(
            rc_signal_translate(signal ? signal->valuestring : "1'b0", &harness->ports, file, &width, err));
        fputs(";\n", file);
    }
    write_pins(file, harness);
    fputs("`endif\n", file);
    if (harness->bench->watch)
        fputs(harness->bench->watch, file);
    fputs("endmodule\n", file);
    return RC_OK;
}
