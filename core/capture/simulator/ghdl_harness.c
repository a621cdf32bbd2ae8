#include "core/capture/simulator/ghdl_harness.h"

#include "core/base/numbers.h"
#include "core/capture/simulator/edge_times.h"
#include "core/capture/simulator/ghdl_generics.h"
#include "core/capture/simulator/ghdl_names.h"
#include "core/capture/simulator/ghdl_statements.h"
#include "core/capture/vhdl/edits.h"

#include <inttypes.h>

/* An input that the bench drives gets its first value from a function. */
static void write_port(FILE *file, const rc_build *build, const rc_vhdl_interface *port, size_t index)
{
    const rc_vhdl_signal *signal = rc_vhdl_port_signal(build->vhdl, port);
    const bool input = rc_vhdl_is_input(port) && signal && signal->has_nets;
    if (input) {
        rc_vhdl_part variable = rc_vhdl_whole(signal);
        variable.name = (rc_text){"rc_value"};
        fprintf(file, "  subtype rc_port%zu is ", index);
        rc_vhdl_write_tokens(file, port->subtype, port->value);
        fprintf(file,
                ";\n  function rc_first%1$zu return rc_port%1$zu is variable rc_value : rc_port%1$zu; begin",
                index);
        rc_ghdl_write_first_values(file, &build->harness.inputs, &variable);
        fputs(" return rc_value; end;\n", file);
    }
    fprintf(file, "  signal %.*s : ", port->name->length, port->name->text);
    rc_vhdl_write_tokens(file, port->subtype, input ? port->value : port->end);
    fprintf(file, input ? " := rc_first%zu;\n" : ";\n", index);
}

static rc_status write_declarations(FILE *file, const rc_build *build, rc_error *err)
{
    const rc_vhdl_unit *entity = build->vhdl->entity;
    fputs("library ieee, " RC_GHDL_LIBRARY ";\n", file);
    rc_vhdl_write_tokens(file, entity->context, entity->keyword);
    fputs("\nentity " RC_GHDL_HARNESS " is end;\narchitecture " RC_GHDL_HARNESS " of " RC_GHDL_HARNESS
          " is\n",
          file);
    RC_TRY(rc_ghdl_write_generics(file, build, err));
    for (size_t i = 0; i < entity->ports.count; i++)
        write_port(file, build, &entity->ports.items[i], i);
    fputs("begin\n", file);
    return RC_OK;
}

static void write_map(FILE *file, const char *kind, const rc_vhdl_interfaces *list)
{
    for (size_t i = 0; i < list->count; i++) {
        const rc_vhdl_token *name = list->items[i].name;
        fprintf(file, i ? ", " : "\n    %s map (", kind);
        fprintf(file, "%2$.*1$s => %2$.*1$s%3$s", name->length, name->text, i + 1 == list->count ? ")" : "");
    }
}

static void write_instance(FILE *file, const rc_vhdl_design *design)
{
    const rc_vhdl_token *entity = design->entity->name, *architecture = design->architecture->keyword + 1;
    if (design->configuration)
        fprintf(file, "  dut : configuration work.%.*s", design->configuration->name->length,
                design->configuration->name->text);
    else
        fprintf(file, "  dut : entity work.%.*s(%.*s)", entity->length, entity->text, architecture->length,
                architecture->text);
    write_map(file, "generic", &design->entity->generics);
    write_map(file, "port", &design->entity->ports);
    fputs(";\n", file);
}

rc_status rc_ghdl_write_probe(FILE *file, const void *content, rc_error *err)
{
    const rc_build *build = content;
    RC_TRY(write_declarations(file, build, err));
    fputs("  process begin " RC_GHDL_VALUES "finish; wait; end process;\n", file);
    write_instance(file, build->vhdl);
    fputs("end;\n", file);
    return RC_OK;
}

/* The nets that are read or driven at the top's ports. Those below it have their statements in the design. */
static void write_readings(FILE *file, const rc_vhdl_design *design, const rc_sampler *sampler,
                           const char *vector)
{
    for (size_t i = 0; i < sampler->nets.count; i++) {
        const rc_sampled_net *sampled = &sampler->nets.items[i];
        const rc_vhdl_signal *signal = rc_vhdl_signal_of(design, sampled->net->name);
        const rc_vhdl_part part = rc_vhdl_part_of(signal, sampled->net->name);
        if (rc_vhdl_is_top_port(signal)) {
            rc_ghdl_write_reading(file, &part, vector, sampled->offset);
            fputs("\n", file);
        }
    }
}

static void write_inputs(FILE *file, const rc_vhdl_design *design, const rc_input_map *map)
{
    for (size_t i = 0; i < map->nets.count; i++) {
        const rc_driven_net *driven = &map->nets.items[i];
        const rc_vhdl_signal *signal = rc_vhdl_signal_of(design, driven->net->name);
        const rc_vhdl_part part = rc_vhdl_part_of(signal, driven->net->name);
        if (rc_vhdl_is_top_port(signal) && !driven->net->array) {
            rc_ghdl_write_driving(file, map, &part, driven, false);
            fputs("\n", file);
        }
    }
}

/* The first control is the clock, and the others are the feeds' `ready`. */
static void write_controls(FILE *file, const rc_build *build)
{
    const rc_input_map *map = &build->harness.inputs;
    const rc_sampler *controls = &build->controls;
    if (map->sampling_clock >= 0) {
        fprintf(file, "    " RC_GHDL_WIRES "clk <= " RC_GHDL_WIRES "clocks(%d);\n", map->sampling_clock);
    } else {
        fputs("    " RC_GHDL_WIRES "clk <= not " RC_GHDL_WIRES "tick when to_x01", file);
        rc_ghdl_write_bit(file, controls, "controls", &controls->expressions[0], 0);
        fputs(" = '1' else " RC_GHDL_WIRES "tick;\n", file);
    }
    for (int i = 0; i < map->feed_count; i++) {
        fprintf(file, "    " RC_GHDL_WIRES "ready(%d) <= transport ", i);
        if (controls->widths[1 + i])
            rc_ghdl_write_bit(file, controls, "controls", &controls->expressions[1 + i], 0);
        else
            fputs("'1'", file);
        fputs(" after " RC_GHDL_LIBRARY ".rc_settings.LAG;\n", file);
    }
}

static bool is_shown(const rc_harness *harness, int signal)
{
    return harness->bench->watch && harness->sampler.widths[signal] &&
           !harness->bench->decoder.signals.items[signal].pixel;
}

static void write_pins(FILE *file, const rc_build *build)
{
    const rc_harness *harness = &build->harness;
    const rc_sampler *sampler = &harness->sampler;
    const rc_signal *signals = harness->bench->decoder.signals.items;
    fputs("  " RC_GHDL_PINS " : block\n    use ieee.std_logic_1164.all;\n", file);
    if (harness->bench->watch)
        fputs("    signal " RC_GHDL_PIN "clk : std_ulogic;\n    signal " RC_GHDL_PIN "cycle : natural;\n",
              file);
    for (int i = 0; i < sampler->signal_count; i++)
        if (is_shown(harness, i))
            fprintf(file,
                    sampler->widths[i] > 1 ? "    signal " RC_GHDL_PIN
                                             "%s : std_ulogic_vector(%d downto 0);\n"
                                           : "    signal " RC_GHDL_PIN "%s : std_ulogic;\n",
                    signals[i].name, sampler->widths[i] - 1);
    fputs("  begin\n", file);
    write_controls(file, build);
    for (int i = 0; i < sampler->signal_count; i++)
        for (int bit = 0; is_shown(harness, i) && bit < sampler->widths[i]; bit++) {
            fprintf(file,
                    sampler->widths[i] > 1 ? "    " RC_GHDL_PIN "%s(%d) <= " : "    " RC_GHDL_PIN "%s <= ",
                    signals[i].name, bit);
            rc_ghdl_write_bit(file, sampler, "seen", &sampler->expressions[i], bit);
            fputs(";\n", file);
        }
    if (harness->bench->watch)
        fprintf(file, "    " RC_GHDL_PIN "clk <= " RC_GHDL_WIRES "clk;\n%s", harness->bench->watch);
    fputs("  end block;\n", file);
}

rc_status rc_ghdl_write_harness(FILE *file, const void *content, rc_error *err)
{
    const rc_build *build = content;
    RC_TRY(write_declarations(file, build, err));
    write_instance(file, build->vhdl);
    fputs("  rc_driver : entity " RC_GHDL_LIBRARY ".rc_driver;\n", file);
    write_inputs(file, build->vhdl, &build->harness.inputs);
    write_readings(file, build->vhdl, &build->harness.sampler, "seen");
    write_readings(file, build->vhdl, &build->controls, "controls");
    write_pins(file, build);
    fputs("end;\n", file);
    return RC_OK;
}

/* A last item keeps a list of one from being a plain value in brackets. */
static void write_clock_settings(FILE *file, const rc_input_map *map)
{
    fputs("  constant CLOCK_HZ : times := (", file);
    for (int i = 0; i < map->clock_count; i++)
        fprintf(file, "%" PRId64 " fs, ", map->clock_hz[i]);
    fputs("0 fs);\n  constant HALF_PERIODS : times := (", file);
    for (int i = 0; i < map->clock_count; i++)
        fprintf(file, "%" PRId64 " ps, ", RC_HALF_SECOND_PS / map->clock_hz[i]);
    fputs("0 fs);\n  constant CLOCK_REMAINDERS : times := (", file);
    for (int i = 0; i < map->clock_count; i++)
        fprintf(file, "%" PRId64 " fs, ", RC_HALF_SECOND_PS % map->clock_hz[i]);
    fprintf(file, "0 fs);\n  constant CLOCK_COUNT : natural := %d;\n", map->clock_count);
}

rc_status rc_ghdl_write_settings(FILE *file, const void *content, rc_error *err)
{
    (void)err;
    const rc_build *build = content;
    const rc_harness *harness = &build->harness;
    const rc_input_map *map = &harness->inputs;
    const bool free = rc_has_free_clocks(harness);
    fputs("use work.rc_values.all;\npackage rc_settings is\n", file);
    write_clock_settings(file, map);
    fputs("  constant FEED_STARTS : integers := (0, ", file);
    for (int i = 0, start = 0; i < map->feed_count; i++)
        fprintf(file, "%d, ", start += map->feeds[i].layout.bits);
    fprintf(file, "0);\n  constant BOTH_EDGES : boolean := %s;\n",
            harness->bench->decoder.both_edges ? "true" : "false");
    const struct {
        const char *name, *unit; /* a number has none */
        int64_t value;
    } settings[] = {{"HELD_BITS", "", map->held_bits},
                    {"RECORD_BITS", "", RC_MAX(harness->sampler.record_bits, 1)},
                    {"CONTROL_BITS", "", build->controls.record_bits},
                    {"FEED_COUNT", "", map->feed_count},
                    {"FIRST_FEED_DESCRIPTOR", "", RC_FIRST_FEED_DESCRIPTOR},
                    {"RESET_CYCLES", "", harness->bench->stimulus.reset_cycles},
                    {"EDGES_PER_NOTE", "", free ? RC_EDGES_PER_NOTE : 0},
                    {"STILL_WAITS", "", RC_STILL_WAITS},
                    {"STILL_TIME", " ps", rc_still_picoseconds(harness)},
                    {"CLOCK_DELAY", " ps", free ? 0 : RC_START_PS},
                    {"START_DELAY", " ps", free ? 2 : RC_START_PS},
                    {"INPUT_DELAY", " ps", free ? 1 : RC_INPUT_DELAY_PS},
                    {"LAG", " fs", map->sampling_clock < 0}};
    for (size_t i = 0; i < RC_COUNT(settings); i++)
        fprintf(file, "  constant %s : %s := %" PRId64 "%s;\n", settings[i].name,
                settings[i].unit[0] ? "time" : "natural", settings[i].value, settings[i].unit);
    fputs("end;\n", file);
    return RC_OK;
}
