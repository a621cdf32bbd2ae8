/* GHDL's waveforms lack records and arrays, so the bench is run again with the registers as its signals. */
#include "core/sim/debug/ghdl_unknowns.h"

#include "core/capture/simulator/simulation.h"

#include <limits.h>
#include <string.h>

typedef struct search {
    rc_arena *arena;
    const rc_bench *bench;
    rc_build design;
    RC_LIST(rc_signal) signals;
    rc_unknown_nets candidates; /* one for each signal */
    rc_error *err;
} search;

/* A memory is judged by its last word, which is the likeliest to be left unfilled. */
static rc_status add_candidate(search *s, const rc_net *net, const rc_vhdl_signal *signal, bool feeds)
{
    rc_text word = {""};
    rc_text_append(&word, "%s", net->name);
    for (const rc_vhdl_type *type = rc_vhdl_part_of(signal, net->name).type; !rc_vhdl_width(type);
         type = type->element)
        rc_text_append(&word, "[%d]", (int)type->high);
    if (!rc_is_register_path(word.text))
        return RC_OK;
    cJSON *expression;
    rc_unknown_net candidate = {.feeds = feeds, .is_memory = net->array != NULL};
    RC_TRY(rc_json_create(s->arena, &expression, s->err));
    if (!(expression = cJSON_AddStringToObject(expression, "register", word.text)))
        return rc_out_of_memory(s->err);
    RC_TRY(rc_arena_printf(s->arena, &candidate.path, s->err, "%s.%s", s->bench->top, net->name));
    RC_PUSH(s->arena, s->signals, ((rc_signal){"register", expression, .max_width = INT_MAX}), s->err);
    RC_PUSH(s->arena, s->candidates, candidate, s->err);
    return RC_OK;
}

static rc_status add_candidates(search *s, const rc_vhdl_signal *signal, bool feeds)
{
    const rc_vhdl_connections *own = &signal->connections;
    if (signal->scope->is_in_case ||
        (!rc_vhdl_is_top_port(signal) && !rc_vhdl_is_readable(s->design.vhdl, signal)))
        return RC_OK;
    rc_nets nets = {0};
    const rc_vhdl_part whole = rc_vhdl_whole(signal);
    RC_TRY(rc_vhdl_add_nets(s->arena, &whole, (rc_net){0}, &nets, s->err));
    for (const rc_net *net = nets.items; net < nets.items + nets.count; net++)
        if (net->array ? feeds && (own->is_register || !own->is_driven) : own->is_register)
            RC_TRY(add_candidate(s, net, signal, feeds));
    return RC_OK;
}

static rc_status trace(search *s, rc_vhdl_signal *signal, bool feeds)
{
    rc_vhdl_connections *own = &signal->connections;
    if (own->is_traced)
        return RC_OK;
    own->is_traced = true;
    for (size_t i = 0; feeds && i < own->sources.count; i++)
        RC_TRY(trace(s, own->sources.items[i], true));
    return add_candidates(s, signal, feeds);
}

static rc_status list_candidates(search *s, bool colors)
{
    const rc_signals *read = &s->bench->decoder.signals;
    const rc_vhdl_design *design = s->design.vhdl;
    for (const rc_signal *signal = read->items; signal < read->items + read->count; signal++) {
        rc_sampler sampler;
        if (signal->is_color != colors || signal->pixel)
            continue;
        RC_TRY(rc_sampler_create(s->arena, &s->bench->file, (rc_signals){signal, 1}, &s->design.harness.nets,
                                 &sampler, s->err));
        for (size_t i = 0; i < sampler.nets.count; i++)
            RC_TRY(trace(s, rc_vhdl_signal_of(design, sampler.nets.items[i].net->name), true));
    }
    for (size_t i = 0; i < design->signals.count; i++)
        RC_TRY(trace(s, design->signals.items[i], false));
    return RC_OK;
}

static bool is_ever_known(const rc_logic *values, size_t count, int width)
{
    const size_t words = rc_logic_words(width);
    for (; count > 0; count--) {
        uint32_t unknown = 0;
        for (size_t i = 0; i < words; i++)
            unknown |= values++->unknown;
        if (!unknown)
            return true;
    }
    return false;
}

static rc_status watch(search *s, int64_t last, const rc_progress *progress, bool *known)
{
    rc_bench *bench;
    rc_build *build;
    rc_source *source;
    RC_NEW(s->arena, bench, 1, s->err);
    *bench = *s->bench;
    bench->decoder.signals = (rc_signals){s->signals.items, (int)s->signals.count};
    bench->decoder.both_edges = false;
    RC_TRY(rc_build_create(s->arena, bench, RC_GHDL, progress, NULL, &build, s->err));
    RC_TRY(rc_simulation_start(s->arena, build, bench, true, progress, &source, s->err));
    for (int64_t left = last + 1 - source->first_cycle; left > 0;) {
        rc_samples samples;
        if (rc_progress_cancelled(progress))
            return rc_interrupted(s->err);
        if (source->ended) {
            source->explain_end(source, s->err);
            return RC_ENVIRONMENT_ERROR;
        }
        RC_TRY(source->read(source, 0, left, &samples, s->err));
        for (size_t i = 0; i < s->signals.count; i++)
            known[i] |= is_ever_known(samples.values[i], samples.count, source->widths[i]);
        left -= (int64_t)samples.count;
    }
    return RC_OK;
}

rc_status rc_ghdl_find_unknowns(rc_arena *arena, const rc_bench *bench, int64_t last, bool colors,
                                const rc_progress *progress, rc_unknown_nets *out, rc_error *err)
{
    search s = {arena, bench, .err = err};
    rc_progress *quiet; /* the arena keeps the process, and so what it points at */
    bool *known;
    RC_NEW(arena, quiet, 1, err);
    quiet->stop = progress->stop;
    RC_TRY(rc_build_read_design(arena, bench, RC_GHDL, quiet, &s.design, err));
    RC_TRY(list_candidates(&s, colors));
    RC_NEW(arena, known, s.signals.count + 1, err);
    if (s.signals.count)
        RC_TRY(watch(&s, last, quiet, known));
    *out = (rc_unknown_nets){0};
    for (size_t i = 0; i < s.candidates.count; i++)
        if (!known[i])
            RC_PUSH(arena, *out, s.candidates.items[i], err);
    return RC_OK;
}
