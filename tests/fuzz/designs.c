/* The targets whose input is a bench, or what a simulator writes. No simulator runs. */
#include "core/base/numbers.h"
#include "core/capture/simulator/wiring.h"
#include "core/capture/video/decoder.h"
#include "core/capture/video/findings.h"
#include "core/capture/video/watchdog.h"
#include "core/sim/debug/netlist.h"
#include "core/sim/debug/vcd.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

enum { SETTINGS = 10, MAX_CLOCKS = 6000, MAX_PIXELS = 1 << 19 };

static rc_status conclude(const rc_decoder *decoder, const cJSON *expected)
{
    cJSON *report;
    const rc_measured measured = rc_meter_conclude(decoder->meter, &decoder->video, decoder->cycle);
    RC_TRY(rc_json_create(&arena, &report, &err));
    rc_findings_to_json(&measured, expected, report);
    rc_findings_describe(&measured, &err);
    return RC_OK;
}

/* A run is two bytes: the pins other than colour, and a length. The runs repeat. */
static rc_status decode(const rc_bench *bench, const int *widths, rc_bytes runs)
{
    rc_decoder decoder;
    rc_stall_watch watch = {0};
    RC_TRY(rc_decoder_init(&arena, bench, widths, bench->reset.cycles, &decoder, &err));
    for (size_t at = 0, clocks = 0; runs.size >= 2 && clocks < MAX_CLOCKS;
         at = (at + 2) % (runs.size & ~1u)) {
        const uint32_t pins = runs.data[at], length = runs.data[at + 1];
        const rc_sample sample = {(pins & 31) << 24 | (pins & 32 ? length * 0x010305 & RC_COLOR_BITS : 0),
                                  (pins & 64 ? 0x100 : 0) | (pins & 128 ? (pins & 31) << 24 : 0)};
        for (uint32_t left = length < 128 ? length + 1 : (length - 127) * 8; left > 0; left--, clocks++) {
            if (rc_decoder_safe_clocks(&decoder) < 1)
                finding("no clock is safe, so a capture would stand still");
            RC_TRY(rc_decoder_feed(&decoder, &sample, 1, &err));
            if (decoder.finished && !(decoder.video.full_raster && decoder.raster.due)) {
                rc_decoder_frame(&decoder);
                decoder.finished = false;
            }
        }
        RC_TRY(rc_stall_check(&watch, &decoder, 0, &err));
    }
    return conclude(&decoder, rc_json_get(bench->file.root, "timing"));
}

static rc_status read_pins(rc_bytes input)
{
    static const cJSON PIN = {.valuestring = "pin"};
    if (input.size < SETTINGS)
        return RC_OK;
    const uint8_t *s = input.data;
    rc_bench bench = {.unknown = s[1] % 3,
                      .video = {.size = {s[2] % 32 + 1, s[3] % 8 + 1},
                                .back_porch = {s[4] % 8, s[5] % 4},
                                .color_delay = (int8_t)s[6],
                                .clocks_per_pixel = s[7] % 4 + 1,
                                .sample_phase = s[8] % (s[7] % 4 + 1),
                                .lines_per_pixel = s[9] % 3 + 1,
                                .full_raster = s[0] & 128}};
    rc_video *video = &bench.video;
    for (int pin = 0; pin < RC_PIN_COUNT; pin++)
        if (pin <= RC_PIN_BLUE || pin == RC_PIN_ERROR || s[0] >> (pin - RC_PIN_HSYNC) & 1)
            video->pins[pin] = &PIN;
    if (!video->pins[RC_PIN_ENABLE])
        video->pins[RC_PIN_HSYNC] = &PIN;
    const bool has_modes = video->pins[RC_PIN_ENABLE] || video->pins[RC_PIN_VSYNC];
    if (has_modes && s[0] & 16)
        video->size[0] = video->size[1] = 0;
    if (has_modes && s[0] & 32)
        video->back_porch[0] = video->back_porch[1] = -1;

    /* The harness holds at 0 the pins that a bench does not name. */
    uint8_t *runs, named = 0xe0;
    for (int pin = RC_PIN_HSYNC; pin < RC_PIN_COUNT; pin++)
        named |= (video->pins[pin] != NULL) << (pin - RC_PIN_HSYNC);
    RC_NEW(&arena, runs, input.size, &err);
    for (size_t i = SETTINGS; i < input.size; i++)
        runs[i - SETTINGS] = i % 2 ? s[i] : s[i] & named;
    return decode(&bench, (int[]){8, 2, 10}, (rc_bytes){runs, input.size - SETTINGS});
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

/* A program of Icarus starts with '#', and a value change dump with '$'. */
rc_status fuzz_simulator(const char *path, rc_bytes input)
{
    char *text;
    rc_strings unknown;
    RC_NEW(&arena, text, input.size + 1, &err);
    memcpy(text, input.data, input.size);
    return text[0] == '#'   ? read_program(text)
           : text[0] == '$' ? rc_vcd_never_known(&arena, text, 100, &unknown, &err)
                            : read_pins(input);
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
    rc_port ports[] = {{"clk", true, .width = 1}, {"rst", true, .width = 1}, {"rst_n", true, .width = 1},
                       {"ena", true, .width = 1}, {"a", true, .width = 70},  {"b", false, true, 12, 4},
                       {"bgr", .width = 6},       {"rgb", .width = 6},       {"uo_out", .width = 8},
                       {"hs", .width = 1},        {"vs", .width = 1},        {"de", .width = 1}};
    rc_bench bench;
    RC_TRY(rc_bench_load(&arena, path, &bench, &err));
    rc_harness harness = {&bench, {ports, RC_COUNT(ports)}};
    if (rc_harness_plan(&harness, &err) != RC_OK)
        return RC_BAD_INPUT;
    rc_wiring wiring;
    uint64_t bits[2] = {0};
    rc_wiring_plan(&harness, &wiring);
    RC_TRY(rc_harness_set_inputs(&harness, &bench, bench.inputs, bits, &err));
    rc_harness_set_reset(&harness, true, bits);
    RC_TRY(write_harness(&harness));
    /* Two lines of 80 clocks and a vsync pulse. Few benches will find a picture in them. */
    static const uint8_t RUNS[] = {0x2f, 63, 0x0b, 3, 0x0a, 7, 0x0b, 3, 0x2f, 63, 0x09, 3, 0x08, 7, 0x0b, 3};
    if (bench.video.size[0] * bench.video.size[1] <= MAX_PIXELS)
        (void)decode(&bench, harness.widths, (rc_bytes){RUNS, sizeof RUNS});
    return RC_OK;
}
