#include "core/capture/vhdl/connections.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct connector {
    rc_arena *arena;
    rc_name_table signals; /* by key_of() */
    rc_error *err;
} connector;

/* The process that a statement is in, or the statement itself. */
typedef struct process {
    bool is_clocked;
    rc_vhdl_signals reads; /* in its conditions and into its variables, so they may feed any target */
} process;

static const rc_vhdl_scope *instance_of(const rc_vhdl_scope *scope)
{
    while (!scope->is_instance)
        scope = scope->parent;
    return scope;
}

static size_t key_of(const rc_vhdl_scope *scope, const rc_vhdl_token *name, char *key, size_t size)
{
    snprintf(key, size, "%s%.*s", instance_of(scope)->path, name->length, name->text);
    for (char *letter = key; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return strlen(key);
}

/* The first of that name in an instance. Those of its generate statements follow as its namesakes. */
static rc_vhdl_signal *find(const connector *c, const rc_vhdl_scope *scope, const rc_vhdl_token *name)
{
    char key[1024];
    if (name->kind != RC_VHDL_WORD)
        return NULL;
    return rc_name_table_find(&c->signals, key, key_of(scope, name, key, sizeof key));
}

static rc_status add_to_table(connector *c, rc_vhdl_signal *signal)
{
    const rc_vhdl_token name = rc_vhdl_name(signal->name);
    rc_vhdl_signal *first = find(c, signal->scope, &name);
    if (first) {
        signal->connections.namesake = first->connections.namesake;
        first->connections.namesake = signal;
        return RC_OK;
    }
    char text[1024];
    const char *key;
    const size_t length = key_of(signal->scope, &name, text, sizeof text);
    RC_TRY(rc_arena_printf(c->arena, &key, c->err, "%s", text));
    return rc_name_table_add(c->arena, &c->signals, key, length, signal, c->err);
}

static rc_status add_mentioned(const connector *c, const rc_vhdl_scope *scope, const rc_vhdl_token *at,
                               const rc_vhdl_token *end, rc_vhdl_signals *list)
{
    for (; at < end; at++)
        for (rc_vhdl_signal *s = rc_vhdl_is(at - 1, ".") ? NULL : find(c, scope, at); s;
             s = s->connections.namesake)
            RC_PUSH(c->arena, *list, s, c->err);
    return RC_OK;
}

/* The signal that the tokens up to `end` name, or invert; or NULL. */
static rc_vhdl_signal *only_signal(const connector *c, const rc_vhdl_scope *scope, const rc_vhdl_token *at,
                                   const rc_vhdl_token *end)
{
    at += rc_vhdl_is(at, "not");
    return at + 1 == end ? find(c, scope, at) : NULL;
}

/* Whether the tokens wait for an edge. */
static bool mark_clocks(const connector *c, const rc_vhdl_scope *scope, const rc_vhdl_token *at,
                        const rc_vhdl_token *end)
{
    bool found = false;
    for (; at < end; at++) {
        const rc_vhdl_token *name = rc_vhdl_is_any(at, "rising_edge falling_edge")       ? at + 2
                                    : rc_vhdl_is(at, "event") && rc_vhdl_is(at - 1, "'") ? at - 2
                                    : rc_vhdl_is(at, "until")                            ? at + 1
                                                                                         : NULL;
        for (rc_vhdl_signal *s = name ? find(c, scope, name) : NULL; s; s = s->connections.namesake)
            s->connections.is_clock = true;
        found |= name != NULL;
    }
    return found;
}

/* The <= or := that follows, if a statement starts here with its target. */
static rc_vhdl_token *assignment_at(rc_vhdl_token *at, const char *symbol)
{
    if (at->kind != RC_VHDL_WORD || !rc_vhdl_is_any(at - 1, "; begin then else loop generate => : select"))
        return NULL;
    for (at++; rc_vhdl_is_any(at, ". (");)
        at = rc_vhdl_is(at, ".") ? at + 2 : rc_vhdl_find(at + 1, ")") + 1;
    return rc_vhdl_is(at, symbol) ? at : NULL;
}

static rc_status read_assignment(const connector *c, const rc_vhdl_scope *scope, rc_vhdl_token *target,
                                 const process *in)
{
    const rc_vhdl_token *first = target + 1, *end = rc_vhdl_find(target, ";");
    while (rc_vhdl_is(target - 1, "select") && first->kind != RC_VHDL_END && !rc_vhdl_is(first, "with"))
        first--;
    const bool is_clocked = in ? in->is_clocked : mark_clocks(c, scope, first, end);
    for (rc_vhdl_signal *s = find(c, scope, target); s; s = s->connections.namesake) {
        rc_vhdl_connections *own = &s->connections;
        for (size_t i = 0; in && own->process != in && i < in->reads.count; i++)
            RC_PUSH(c->arena, own->sources, in->reads.items[i], c->err);
        own->process = in;
        own->is_driven = true;
        own->is_register |= is_clocked;
        own->copy_of = in ? NULL : only_signal(c, scope, target + 2, end);
        RC_TRY(add_mentioned(c, scope, first, end, &own->sources));
    }
    return RC_OK;
}

/* Moves *cursor from the word "process" to the one that ends it. */
static rc_status read_process(const connector *c, const rc_vhdl_scope *scope, rc_vhdl_token **cursor)
{
    rc_vhdl_token *start = *cursor, *end = rc_vhdl_find(start + 1, "process");
    process *p;
    RC_NEW(c->arena, p, 1, c->err);
    p->is_clocked = mark_clocks(c, scope, start, end);
    for (rc_vhdl_token *at = start; at < end; at++)
        if ((rc_vhdl_is_any(at, "if elsif case while") && !rc_vhdl_is(at - 1, "end")) ||
            assignment_at(at, ":="))
            RC_TRY(add_mentioned(c, scope, at, rc_vhdl_find(at, "then is loop ;"), &p->reads));
    for (rc_vhdl_token *at = start; at < end; at++)
        if (assignment_at(at, "<="))
            RC_TRY(read_assignment(c, scope, at, p));
    *cursor = end;
    return RC_OK;
}

static rc_status read_statements(const connector *c, const rc_vhdl_scope *scope)
{
    const rc_vhdl_unit *unit = scope->architecture;
    for (rc_vhdl_token *at = unit->keyword; at < unit->end && !unit->is_stub; at++)
        if (rc_vhdl_is(at, "process"))
            RC_TRY(read_process(c, scope, &at));
        else if (assignment_at(at, "<="))
            RC_TRY(read_assignment(c, scope, at, NULL));
    return RC_OK;
}

static rc_status associate(const connector *c, const rc_vhdl_scope *parent, rc_vhdl_signal *port,
                           const rc_vhdl_token *actual, const rc_vhdl_token *end)
{
    rc_vhdl_signal *whole = only_signal(c, parent, actual, end);
    if (rc_vhdl_is_input(port->port)) {
        port->connections.is_driven = true;
        port->connections.copy_of = whole;
        return add_mentioned(c, parent, actual, end, &port->connections.sources);
    }
    while (actual < end && !find(c, parent, actual)) /* past a conversion */
        actual++;
    for (rc_vhdl_signal *s = actual < end ? find(c, parent, actual) : NULL; s; s = s->connections.namesake) {
        s->connections.is_driven = true;
        s->connections.copy_of = whole ? port : NULL;
        RC_PUSH(c->arena, s->connections.sources, port, c->err);
    }
    return RC_OK;
}

/* `child` is NULL for a stub. */
static rc_status read_port_map(const connector *c, const rc_vhdl_scope *parent,
                               const rc_vhdl_instance *instance, const rc_vhdl_scope *child)
{
    size_t index = 0;
    for (rc_vhdl_token *end = instance->ports; end && rc_vhdl_is_any(end, "( ,"); index++) {
        rc_vhdl_token *first = end + 1, *arrow = rc_vhdl_find(first, "=> ,");
        end = rc_vhdl_find(arrow, ",");
        const bool is_named = arrow < end;
        rc_vhdl_signal *signal = NULL;
        if (!child && is_named && (signal = only_signal(c, parent, arrow + 1, end)))
            signal->connections.stub_port = first;
        if (child && (is_named || index < child->entity->ports.count))
            signal = find(c, child, is_named ? first : child->entity->ports.items[index].name);
        if (child && signal && signal->port)
            RC_TRY(associate(c, parent, signal, is_named ? arrow + 1 : first, end));
    }
    return RC_OK;
}

static rc_status read_instance(const connector *c, const rc_vhdl_scope *scope)
{
    const rc_vhdl_unit *own = scope->architecture,
                       *outer = scope->parent ? scope->parent->architecture : NULL;
    for (size_t i = 0; outer && i < outer->instances.count && !own->is_stub; i++)
        if (rc_vhdl_is(outer->instances.items[i].label, scope->label))
            RC_TRY(read_port_map(c, scope->parent, &outer->instances.items[i], scope));
    for (size_t i = 0; i < own->instances.count && !own->is_stub; i++)
        if (own->instances.items[i].is_stub)
            RC_TRY(read_port_map(c, scope, &own->instances.items[i], NULL));
    return read_statements(c, scope);
}

rc_status rc_vhdl_connect(rc_arena *arena, const rc_vhdl_design *design, rc_error *err)
{
    connector c = {arena, .err = err};
    for (size_t i = 0; i < design->signals.count; i++)
        RC_TRY(add_to_table(&c, design->signals.items[i]));
    for (size_t i = 0; i < design->scopes.count; i++) {
        const rc_vhdl_scope *scope = design->scopes.items[i];
        if (scope->is_instance && scope->entity && scope->architecture)
            RC_TRY(read_instance(&c, scope));
    }
    return RC_OK;
}

static rc_status add_once(rc_arena *arena, rc_strings *paths, const char *path, rc_error *err)
{
    for (size_t i = 0; i < paths->count; i++)
        if (paths->items[i] == path)
            return RC_OK;
    RC_PUSH(arena, *paths, path, err);
    return RC_OK;
}

rc_status rc_vhdl_find_clocks(rc_arena *arena, const rc_vhdl_design *design, rc_strings *inputs,
                              rc_strings *undriven, rc_error *err)
{
    for (size_t i = 0; i < design->signals.count; i++) {
        const rc_vhdl_signal *root = design->signals.items[i];
        if (!root->connections.is_clock)
            continue;
        /* Copies may form a loop. */
        for (size_t steps = 0; root->connections.copy_of && steps < design->signals.count; steps++)
            root = root->connections.copy_of;
        const bool is_input = rc_vhdl_is_top_port(root) && rc_vhdl_is_input(root->port);
        if (rc_vhdl_width(root->type) == 1 && (is_input || !root->connections.is_driven))
            RC_TRY(add_once(arena, is_input ? inputs : undriven, root->path, err));
    }
    return RC_OK;
}
