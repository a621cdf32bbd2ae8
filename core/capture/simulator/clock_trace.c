#include "core/capture/simulator/clock_trace.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CHAIN = 1000 }; /* copies may form a ring */

rc_status rc_clock_trace_add_wire(rc_clock_trace *trace, rc_wire **out, rc_error *err)
{
    RC_NEW(trace->arena, *out, 1, err);
    (*out)->next = trace->wires;
    trace->wires = *out;
    return RC_OK;
}

/* The wire that stands for all that are joined to this one. */
static rc_wire *representative(rc_wire *wire)
{
    for (; wire->joined; wire = wire->joined)
        if (wire->joined->joined)
            wire->joined = wire->joined->joined;
    return wire;
}

void rc_wire_join(rc_wire *a, rc_wire *b)
{
    a = representative(a);
    b = representative(b);
    if (a != b)
        a->joined = b;
}

static int depth_of(const char *path)
{
    int depth = 0;
    for (; *path; path++)
        depth += *path == '.';
    return depth;
}

/* Equals go by their names, so that every simulator gives the same one. */
static const char *higher_path(const char *a, const char *b)
{
    if (!a || !b)
        return a ? a : b;
    const int difference = depth_of(a) - depth_of(b);
    return (difference ? difference : strcmp(a, b)) < 0 ? a : b;
}

static void merge_into_representative(rc_wire *wire)
{
    rc_wire *all = representative(wire);
    if (!all->is_input)
        all->path = wire->is_input ? wire->path : higher_path(all->path, wire->path);
    all->is_input |= wire->is_input;
    all->driven |= wire->driven;
    if (wire->source && !all->source) {
        all->source = wire->source;
        all->is_select = wire->is_select;
    }
}

static rc_wire *source_of(const rc_wire *wire)
{
    return wire->source && !wire->is_input && !wire->driven ? representative(wire->source) : NULL;
}

static bool is_reset(const rc_clocked_block *block, const rc_wire *trigger)
{
    for (size_t i = 0; block->triggers.count > 1 && i < block->reads.count; i++) {
        const rc_wire *read = representative(block->reads.items[i]);
        if (read == trigger || (!trigger->path && read == source_of(trigger)))
            return true;
    }
    return false;
}

/* Counts the block at each wire on the way. */
static const rc_wire *follow(rc_wire *wire)
{
    wire->clocked_blocks++;
    for (int i = 0; i < MAX_CHAIN && source_of(wire); i++) {
        wire = source_of(wire);
        wire->clocked_blocks++;
    }
    return wire;
}

/* The highest path from which a bench would reach every block that this clock does. Each bit of a vector
 * is a clock of its own. */
static const char *path_to_drive(const rc_wire *wire)
{
    const char *path = NULL;
    for (size_t blocks = 0; wire; wire = path && wire->is_select ? NULL : source_of(wire)) {
        path = wire->clocked_blocks > blocks && wire->path ? wire->path : higher_path(path, wire->path);
        blocks = wire->path ? wire->clocked_blocks : blocks;
    }
    return path;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static rc_status add_name(rc_arena *arena, rc_strings *names, const char *name, rc_error *err)
{
    if (!name || (names->count && bsearch(&name, names->items, names->count, sizeof name, compare_names)))
        return RC_OK;
    RC_PUSH(arena, *names, name, err);
    qsort(names->items, names->count, sizeof name, compare_names);
    return RC_OK;
}

rc_status rc_clock_trace_finish(rc_clock_trace *trace, rc_arena *arena, rc_strings *inputs,
                                rc_strings *undriven, rc_error *err)
{
    rc_wires floating = {0};
    for (rc_wire *wire = trace->wires; wire; wire = wire->next)
        merge_into_representative(wire);
    for (size_t i = 0; i < trace->blocks.count; i++) {
        const rc_clocked_block *block = &trace->blocks.items[i];
        for (size_t k = 0; k < block->triggers.count; k++) {
            rc_wire *trigger = representative(block->triggers.items[k]);
            if (is_reset(block, trigger))
                continue;
            const rc_wire *origin = follow(trigger);
            if (origin->is_input)
                RC_TRY(add_name(arena, inputs, origin->path, err));
            else if (!origin->driven && !origin->source)
                RC_PUSH(trace->arena, floating, trigger, err);
        }
    }
    for (size_t i = 0; i < floating.count; i++)
        RC_TRY(add_name(arena, undriven, path_to_drive(floating.items[i]), err));
    return RC_OK;
}
