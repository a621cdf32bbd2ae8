/* The targets whose input is a bench, Verilog, or what a simulator writes. No simulator runs. */
#include "core/base/numbers.h"
#include "core/capture/simulator/log.h"
#include "core/capture/stimulus/schedule.h"
#include "core/capture/verilog/stubs.h"
#include "core/capture/video/video.h"
#include "core/sim/debug/netlist.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

enum { SETTINGS = 10, MAX_CLOCKS = 6000 };

/* A run is two bytes: the pins other than colour, and a length. The runs repeat. */
static rc_status decode(const rc_bench *bench, const int *widths, rc_bytes runs)
{
    const rc_decoder_kind *kind = bench->decoder.kind;
    const rc_decoder_setup setup = {widths, bench->stimulus.reset_cycles, bench->unknown,
                                    .full_raster = bench->full_raster};
    rc_decoder *decoder;
    RC_TRY(kind->create(&arena, &bench->decoder, &setup, &decoder, &err));
    for (size_t at = 0, clocks = 0; runs.size >= 2 && clocks < MAX_CLOCKS;
         at = (at + 2) % (runs.size & ~1u)) {
        const uint32_t pins = runs.data[at], length = runs.data[at + 1];
        rc_logic values[RC_PIN_COUNT];
        const rc_logic *columns[RC_PIN_COUNT];
        for (int pin = 0; pin < RC_PIN_COUNT; pin++) {
            const uint32_t mask = bench->decoder.signals.items[pin].expression ? (1u << widths[pin]) - 1 : 0;
            const bool color = pin <= RC_PIN_BLUE;
            const uint32_t bits = (color ? (pins & 32) * length : pins >> (pin - RC_PIN_HSYNC)) & mask;
            values[pin] = pins & (color ? 64 : 128) ? (rc_logic){0, bits} : (rc_logic){bits, 0};
            columns[pin] = &values[pin];
        }
        for (uint32_t left = length < 128 ? length + 1 : (length - 127) * 8; left > 0; left--, clocks++)
            RC_TRY(feed_decoder(decoder, &(rc_samples){1, columns}));
        RC_TRY(kind->check_alive(decoder, 0, &err));
    }
    return conclude_decoder(decoder);
}

static rc_status read_pins(rc_bytes input)
{
    static const cJSON PIN = {.valuestring = "pin"};
    if (input.size < SETTINGS)
        return RC_OK;
    const uint8_t *s = input.data;
    rc_video *video = &(rc_video){.colors.depth = s[1] & 128 ? 16 : 8,
                                  .size = {s[2] % 32 + 1, s[3] % 8 + 1},
                                  .back_porch = {s[4] % 8, s[5] % 4},
                                  .color_delay = (int8_t)s[6],
                                  .clocks_per_pixel = s[7] % 4 + 1,
                                  .sample_phase = s[8] % (s[7] % 4 + 1),
                                  .lines_per_pixel = s[9] % 3 + 1};
    const rc_bench bench = {.unknown = s[1] % 3,
                            .full_raster = s[0] & 128,
                            .decoder = {&rc_video_decoder_kind, {video->pins, RC_PIN_COUNT}, video}};
    for (int pin = 0; pin < RC_PIN_COUNT; pin++)
        if (pin <= RC_PIN_BLUE || pin == RC_PIN_ERROR || s[0] >> (pin - RC_PIN_HSYNC) & 1)
            video->pins[pin].expression = &PIN;
    if (!video->pins[RC_PIN_ENABLE].expression)
        video->pins[RC_PIN_HSYNC].expression = &PIN;
    const bool has_modes = video->pins[RC_PIN_ENABLE].expression || video->pins[RC_PIN_VSYNC].expression;
    if (has_modes && s[0] & 16)
        video->size[0] = video->size[1] = 0;
    if (has_modes && s[0] & 32)
        video->back_porch[0] = video->back_porch[1] = -1;
    return decode(&bench, (int[]){8, 2, 10, 1, 1, 1, 1, 1, 1},
                  (rc_bytes){s + SETTINGS, input.size - SETTINGS});
}

static rc_status read_program(const char *text)
{
    rc_netlist netlist;
    RC_TRY(rc_netlist_read(&arena, text, &netlist, &err));
    rc_netlist_find(&netlist, "design.out");
    for (size_t i = 0; i < netlist.capacity; i++)
        if (netlist.table[i])
            RC_TRY(rc_netlist_trace(&netlist, netlist.table[i], &err));
    return RC_OK;
}

static rc_status read_log(rc_bytes text)
{
    const rc_build build = {.simulator = text.size % 2 ? RC_ICARUS : RC_VERILATOR, .ticks_per_ns = 1000};
    const rc_bench bench = {
        .directory = ".", .stimulus.reset_cycles = 10, .ignores_assertions = text.size % 4 < 2};
    rc_simulator_log log;
    rc_log_init(&log, &build, &bench);
    rc_log_add(&log, (const char *)text.data, text.size);
    rc_log_warn(&log, INT64_MAX, NULL);
    return rc_log_has_failure(&log) ? RC_BAD_INPUT : RC_OK;
}

/* A program of Icarus starts with '#', and a log with a space. */
rc_status fuzz_simulator(const char *path, rc_bytes input)
{
    char *text;
    RC_NEW(&arena, text, input.size + 1, &err);
    memcpy(text, input.data, input.size);
    return text[0] == '#' ? read_program(text) : text[0] == ' ' ? read_log(input) : read_pins(input);
}

static rc_status write_harness(const rc_harness *harness)
{
    FILE *file = fopen("harness.v", "w");
    const rc_status status = rc_harness_write(file, harness, &err);
    fclose(file);
    remove("harness.v");
    return status;
}

rc_status fuzz_bench(const char *path, rc_bytes input)
{
    rc_net ports[] = {{"clk", true, .width = 1},   {"rst", true, .width = 1}, {"rst_n", true, .width = 1},
                      {"ena", true, .width = 1},   {"a", true, .width = 70},  {"b", false, true, 12, 4},
                      {"bgr", .width = 6},         {"rgb", .width = 6},       {"uo_out", .width = 8},
                      {"hs", .width = 1},          {"vs", .width = 1},        {"de", .width = 1},
                      {"ready", true, .width = 1}, {"px", .width = 64}};
    rc_bench bench;
    RC_TRY(rc_bench_load(&arena, path, &bench, &err));
    rc_harness harness = {&bench, {ports, RC_COUNT(ports)}};
    if (rc_harness_plan(&arena, &harness, &err) != RC_OK)
        return RC_BAD_INPUT;
    rc_schedule schedule;
    rc_logic **values;
    const rc_logic record[64] = {{0x12345678, 0x100}};
    RC_TRY(rc_sampler_allocate(&arena, &harness.sampler, 1, &values, &err));
    rc_sampler_evaluate(&harness.sampler, record, 1, values);
    RC_TRY(rc_schedule_start(&arena, &harness.inputs, &bench.file, &bench.stimulus, &schedule, &err));
    RC_TRY(write_harness(&harness));
    if (has_small_pictures(&bench))
        (void)drive_decoder(&bench, harness.sampler.widths, choice_of(input));
    return RC_OK;
}

/* Stubs are the one place where rendercli reads Verilog itself. */
rc_status fuzz_verilog(const char *path, rc_bytes input)
{
    rc_bench bench;
    rc_stubs stubs;
    RC_TRY(rc_bench_load(&arena, "stubbed.json", &bench, &err));
    return rc_stubs_create(&arena, &bench, choice_of(input) % 2, NULL, &stubs, &err);
}
