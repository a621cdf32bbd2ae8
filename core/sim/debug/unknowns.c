#include "core/sim/debug/unknowns.h"

#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/sim/debug/ghdl_unknowns.h"
#include "core/sim/debug/known_values.h"

#include <stdlib.h>
#include <string.h>

#define DESIGN RC_ICARUS_HARNESS ".dut."

/* A pipeline needs no reset, so it gets some clocks to fill. */
enum { SETTLING_CLOCKS = 256, MAX_NAMED = 8 };
/* With a timeout, the replay does not give up on the still sync that it is to explain. */
enum { PATIENCE_SECONDS = 60 };

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void sort(rc_strings *paths)
{
    if (paths->count)
        qsort((void *)paths->items, paths->count, sizeof *paths->items, by_text);
}

/* Blocks with no name get one that starts with $, which the user could not look up. */
static rc_status add_path(rc_arena *arena, const rc_bench *bench, const char *path, rc_strings *list,
                          rc_error *err)
{
    if (strncmp(path, DESIGN, strlen(DESIGN)) != 0 || strstr(path, ".$"))
        return RC_OK;
    RC_TRY(rc_arena_printf(arena, &path, err, "%s.%s", bench->top, path + strlen(DESIGN)));
    RC_PUSH(arena, *list, path, err);
    return RC_OK;
}

static rc_status trace_signals(rc_netlist *netlist, const rc_signals *signals, bool colors, rc_error *err)
{
    for (const rc_signal *signal = signals->items; signal < signals->items + signals->count; signal++) {
        char path[64];
        snprintf(path, sizeof path, RC_ICARUS_HARNESS ".%s", signal->name);
        rc_node *node = rc_netlist_find(netlist, path);
        if (node && signal->is_color == colors)
            RC_TRY(rc_netlist_trace(netlist, node, err));
    }
    return RC_OK;
}

static rc_status check_memory(const rc_recording *recording, rc_node *memory, rc_error *err)
{
    rc_arena arena = {0};
    const char *path, *words;
    rc_status status = rc_path_join(&arena, recording->folder, memory->label, &path, err);
    if (status == RC_OK)
        status = rc_file_read_text(&arena, path, INT32_MAX, &words, err);
    /* Comments give addresses, as 0x10. */
    for (; status == RC_OK && *(words += strcspn(words, "/xXzZ")) == '/';)
        words = strchrnul(words, '\n');
    memory->unknown = status == RC_OK && *words;
    rc_arena_free(&arena);
    return status;
}

static rc_status list_feeders(rc_arena *arena, const rc_bench *bench, const rc_recording *recording,
                              rc_unknowns *out, rc_error *err)
{
    for (size_t i = 0; i < recording->netlist.feeders.count; i++) {
        rc_node *node = recording->netlist.feeders.items[i];
        const bool memory = node->kind == RC_NODE_MEMORY;
        if (memory)
            RC_TRY(check_memory(recording, node, err));
        if (node->unknown)
            RC_TRY(add_path(arena, bench, node->path, memory ? &out->memories : &out->feeding, err));
    }
    return RC_OK;
}

static rc_status find_in_vhdl(rc_arena *arena, const rc_bench *bench, int64_t last, bool colors,
                              const rc_progress *progress, rc_unknowns *out, rc_error *err)
{
    rc_unknown_nets nets;
    RC_TRY(rc_ghdl_find_unknowns(arena, bench, last, colors, progress, &nets, err));
    *out = (rc_unknowns){.is_vhdl = true};
    for (const rc_unknown_net *net = nets.items; net < nets.items + nets.count; net++) {
        rc_strings *list = net->is_memory ? &out->memories : net->feeds ? &out->feeding : &out->others;
        RC_PUSH(arena, *list, net->path, err);
    }
    sort(&out->others);
    return RC_OK;
}

rc_status rc_unknowns_find(rc_arena *arena, const rc_bench *bench, int64_t cycle, const rc_progress *progress,
                           rc_unknowns *out, rc_error *err)
{
    const int64_t first = bench->stimulus.reset_cycles, settled = first + SETTLING_CLOCKS;
    const int64_t last = cycle < 0 ? settled : RC_MAX(first, RC_MIN(cycle, settled));
    if (rc_bench_is_vhdl(bench))
        return find_in_vhdl(arena, bench, last, cycle >= 0, progress, out, err);
    const rc_replay replay = {.bench = bench,
                              .first = first,
                              .marked = last,
                              .last = last,
                              .state = true,
                              .timeout = PATIENCE_SECONDS,
                              .progress = progress};
    rc_recording recording;
    RC_TRY(rc_replay_run(arena, &replay, &recording, err));
    rc_strings paths;
    rc_netlist *netlist = &recording.netlist;
    RC_TRY(rc_vcd_never_known(arena, recording.dump, (double)recording.mark_time, progress, &paths, err));
    RC_TRY(trace_signals(netlist, &bench->decoder.signals, cycle >= 0, err));

    *out = (rc_unknowns){0};
    for (size_t i = 0; i < paths.count; i++) {
        rc_node *node = rc_netlist_find(netlist, paths.items[i]);
        if (!node || !rc_node_is_register(node))
            continue;
        node->unknown = true;
        if (!node->feeds)
            RC_TRY(add_path(arena, bench, node->path, &out->others, err));
    }
    sort(&out->others);
    return list_feeders(arena, bench, &recording, out, err);
}

static void append_paths(const char *title, const rc_strings *paths, rc_text *text)
{
    for (size_t i = 0; i < paths->count && i < MAX_NAMED; i++)
        rc_text_append(text, "%s%.120s", i ? ", " : title, paths->items[i]);
    if (paths->count > MAX_NAMED)
        rc_text_append(text, " and %zu more", paths->count - MAX_NAMED);
    if (paths->count)
        rc_text_append(text, "\n");
}

void rc_unknowns_describe(const rc_unknowns *unknowns, rc_text *text)
{
    append_paths("unknown after reset, and feeding the picture: ", &unknowns->feeding, text);
    append_paths("memories with unknown words, feeding the picture: ", &unknowns->memories, text);
    append_paths("unknown after reset, with no path found to the picture: ", &unknowns->others, text);
    const bool has_cure = unknowns->memories.count || unknowns->feeding.count;
    if (unknowns->has_explicit_x)
        rc_text_append(
            text, "an x in the source or a memory file, or an index out of range, is feeding the picture%s",
            has_cure || unknowns->is_partial ? "\n" : "");
    if (unknowns->is_partial)
        rc_text_append(text, "the search for unknown registers reached its limit, and there may be more%s",
                       has_cure ? "\n" : "");
    if (unknowns->memories.count)
        rc_text_append(text, "fill such a memory before it is read, %s%s",
                       unknowns->is_vhdl ? "or give it a value in its declaration"
                                         : "with $readmemh or an initial block",
                       unknowns->feeding.count ? "\n" : "");
    if (unknowns->feeding.count)
        rc_text_append(text,
                       "reset such a register in the design, or give it a first value in %sthe bench: "
                       "\"initial\": {\"%.120s\": 0}",
                       unknowns->is_vhdl ? "its declaration or, in VHDL-2008, in " : "",
                       unknowns->feeding.items[0]);
    else if (!has_cure && !unknowns->has_explicit_x && !unknowns->is_partial)
        rc_text_append(text,
                       "no register that feeds the picture is unknown after reset; look with --wave for an "
                       "%s",
                       unknowns->is_vhdl
                           ? "undriven signal, one with two drivers, or a variable with no value"
                           : "index out of range, an undriven wire or a division by zero");
}

static void add_entries(cJSON *list, const rc_strings *paths, bool feeding)
{
    for (size_t i = 0; i < paths->count; i++) {
        cJSON *entry = rc_json_add_object(list);
        cJSON_AddStringToObject(entry, "path", paths->items[i]);
        cJSON_AddBoolToObject(entry, "feeds_video", feeding);
    }
}

void rc_unknowns_to_json(const rc_unknowns *unknowns, cJSON *report)
{
    cJSON *list = cJSON_AddArrayToObject(report, "unknown_registers");
    add_entries(list, &unknowns->feeding, true);
    add_entries(list, &unknowns->others, false);
    add_entries(cJSON_AddArrayToObject(report, "unknown_memories"), &unknowns->memories, true);
}
