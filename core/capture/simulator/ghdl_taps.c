#include "core/capture/simulator/ghdl_taps.h"

#include "core/base/numbers.h"
#include "core/capture/simulator/ghdl_names.h"
#include "core/capture/simulator/ghdl_statements.h"
#include "core/capture/vhdl/edits.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct tap {
    rc_vhdl_part net;
    const char *vector; /* that it is read into; or NULL */
    int offset;
    const rc_input_map *map;
    const rc_driven_net *driven; /* if it is forced */
    int64_t initial;             /* otherwise */
} tap;

/* Its declaration, or the architecture's heading if that is in the entity. */
static rc_vhdl_token *declaration_of(const rc_vhdl_signal *signal)
{
    const rc_vhdl_unit *architecture = signal->scope->architecture;
    for (rc_vhdl_token *at = architecture->keyword; !signal->scope->is_instance && at < architecture->end;
         at++)
        if (at->line == signal->line && rc_vhdl_is(at, signal->name) && rc_vhdl_is_any(at - 1, "signal ,"))
            return at;
    return architecture->keyword;
}

static void write_tap(FILE *file, const tap *t)
{
    if (t->vector)
        rc_ghdl_write_reading(file, &t->net, t->vector, t->offset);
    else if (t->driven)
        rc_ghdl_write_driving(file, t->map, &t->net, t->driven, true);
    else
        rc_ghdl_write_initial_value(file, &t->net, t->initial);
}

/* The statements go on one line where the signal is declared, and are generated only in its instance. */
static rc_status insert(rc_build *build, const rc_vhdl_signal *signal, const tap *t, rc_error *err)
{
    if (signal->scope->is_in_case) /* where 'path_name crashes GHDL 2 */
        return rc_environment_error(err,
                                    "%s: \"%s\" is declared in a case generate statement, where GHDL cannot "
                                    "reach it; name a signal outside",
                                    build->harness.bench->file.path, signal->path);
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return rc_out_of_memory(err);
    fprintf(stream, " rc_tap%d : if %s'path_name = \"%s%s\" generate", build->tap_count++, signal->name,
            signal->scope->path_name, signal->name);
    write_tap(stream, t);
    fputs(" end generate; ", stream);
    rc_status status;
    if (fclose(stream) != 0)
        status = rc_out_of_memory(err);
    else
        status = rc_vhdl_append(build->arena, rc_vhdl_find_begin(declaration_of(signal)), text, err);
    free(text);
    signal->scope->architecture->keyword->edited = "library " RC_GHDL_LIBRARY "; architecture";
    return status;
}

static rc_status insert_readings(rc_build *build, const rc_sampler *sampler, const char *vector,
                                 rc_error *err)
{
    for (size_t i = 0; i < sampler->nets.count; i++) {
        const char *path = sampler->nets.items[i].net->name;
        const rc_vhdl_signal *signal = rc_vhdl_signal_of(build->vhdl, path);
        if (rc_vhdl_is_top_port(signal))
            continue;
        if (!rc_vhdl_is_readable(build->vhdl, signal))
            return rc_environment_error(
                err,
                "%s: \"%s\" is an output, which VHDL-93 cannot read, and the design "
                "does not compile as VHDL-2008; name the signal that it is connected to",
                build->harness.bench->file.path, path);
        const tap reading = {rc_vhdl_part_of(signal, path), vector, .offset = sampler->nets.items[i].offset};
        RC_TRY(insert(build, signal, &reading, err));
    }
    return RC_OK;
}

/* `cure` is what to do in VHDL-93. */
static rc_status check_forcible(const rc_build *build, const rc_vhdl_signal *signal, const char *cure,
                                rc_error *err)
{
    const char *bench = build->harness.bench->file.path;
    if (signal->port && rc_vhdl_is_input(signal->port))
        return rc_environment_error(
            err, "%s: \"%s\" is an input, which GHDL cannot force; name the signal that it is connected to",
            bench, signal->path);
    if (!build->vhdl->is_2008)
        return rc_environment_error(err,
                                    "%s: \"%s\" is inside the design, which only VHDL-2008 can force; %s, or "
                                    "make it compile as that:%s",
                                    bench, signal->path, cure, build->errors_as_2008);
    return RC_OK;
}

/* A value may fit an integer's bits, and still lie outside its range. */
static rc_status check_value(const rc_build *build, const cJSON *item, const rc_net *net, rc_error *err)
{
    const rc_vhdl_type *type = rc_vhdl_part_of(rc_vhdl_signal_of(build->vhdl, net->name), net->name).type;
    const bool has_range = type->kind == RC_VHDL_INTEGER || type->kind == RC_VHDL_ENUMERATION;
    if (has_range && (item->valuedouble < (double)type->low || item->valuedouble > (double)type->high))
        return rc_bad_json(err, &build->harness.bench->file, item,
                           "%.0f is outside its range of %" PRId64 " to %" PRId64, item->valuedouble,
                           type->low, type->high);
    return RC_OK;
}

static rc_status check_values(const rc_build *build, const cJSON *values, rc_error *err)
{
    for (const cJSON *item = values->child; item; item = item->next) {
        const rc_net *net;
        if (rc_nets_find(&build->harness.nets, item->string, strlen(item->string), &net, err) == RC_OK)
            RC_TRY(check_value(build, item, net, err));
    }
    return RC_OK;
}

static rc_status insert_forces(rc_build *build, rc_error *err)
{
    const rc_input_map *map = &build->harness.inputs;
    const rc_stimulus *stimulus = &build->harness.bench->stimulus;
    RC_TRY(check_values(build, stimulus->inputs, err));
    for (const cJSON *change = stimulus->changes->child; change; change = change->next)
        RC_TRY(check_values(build, rc_json_get(change, "inputs"), err));
    for (size_t i = 0; i < map->nets.count; i++) {
        const char *path = map->nets.items[i].net->name;
        const rc_vhdl_signal *signal = rc_vhdl_signal_of(build->vhdl, path);
        if (rc_vhdl_is_top_port(signal) && !rc_vhdl_is_input(signal->port))
            return rc_environment_error(err, "%s: \"%s\" is not an input of the design",
                                        build->harness.bench->file.path, path);
        if (rc_vhdl_is_top_port(signal))
            continue;
        RC_TRY(check_forcible(build, signal, "make \"top\" the entity that takes it as an input", err));
        const tap force = {rc_vhdl_part_of(signal, path), .map = map, .driven = &map->nets.items[i]};
        RC_TRY(insert(build, signal, &force, err));
    }
    return RC_OK;
}

static rc_status insert_initial_value(rc_build *build, const cJSON *item, rc_error *err)
{
    const rc_json *file = &build->harness.bench->file;
    const int64_t value = (int64_t)item->valuedouble;
    const rc_net *net;
    RC_TRY_AT(file, item, err,
              rc_nets_find(&build->harness.nets, item->string, strlen(item->string), &net, err));
    if (rc_bit_length((uint64_t)(value < 0 ? ~value : value)) + (value < 0) > net->width)
        return rc_bad_json(err, file, item, "%" PRId64 " does not fit its %d bits", value, net->width);
    RC_TRY(check_value(build, item, net, err));
    const rc_vhdl_signal *signal = rc_vhdl_signal_of(build->vhdl, net->name);
    RC_TRY(check_forcible(build, signal, "give it a value in its declaration", err));
    return insert(build, signal, &(tap){rc_vhdl_part_of(signal, net->name), .initial = value}, err);
}

static rc_status plan_controls(rc_build *build, rc_error *err)
{
    const rc_harness *harness = &build->harness;
    const rc_input_map *map = &harness->inputs;
    rc_signal signals[1 + RC_COUNT(map->feeds)] = {
        {"clock", map->sampling_clock < 0 ? harness->bench->stimulus.clock : NULL, .max_width = 1}};
    for (int i = 0; i < map->feed_count; i++)
        signals[1 + i] = (rc_signal){"ready", map->feeds[i].feed->ready, .max_width = 1};
    return rc_sampler_create(build->arena, &harness->bench->file, (rc_signals){signals, 1 + map->feed_count},
                             &harness->nets, &build->controls, err);
}

rc_status rc_ghdl_insert_taps(rc_build *build, rc_error *err)
{
    RC_TRY(plan_controls(build, err));
    RC_TRY(insert_readings(build, &build->harness.sampler, "seen", err));
    RC_TRY(insert_readings(build, &build->controls, "controls", err));
    for (const cJSON *item = build->harness.bench->initial->child; item; item = item->next)
        RC_TRY(insert_initial_value(build, item, err));
    return insert_forces(build, err);
}
