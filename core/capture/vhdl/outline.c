#include "core/capture/vhdl/outline.h"

#include <string.h>

#define UNIT_KEYWORDS "entity architecture package configuration context"

rc_vhdl_token rc_vhdl_name(const char *name)
{
    return (rc_vhdl_token){RC_VHDL_WORD, (int)strlen(name), .text = name};
}

static rc_vhdl_token *last_name(rc_vhdl_token *name)
{
    while (rc_vhdl_is(name + 1, ".") && name[2].kind == RC_VHDL_WORD)
        name += 2;
    return name;
}

/* The name of the primary unit, if a unit's heading starts here. */
static rc_vhdl_token *name_in_heading(rc_vhdl_token *keyword)
{
    if (!rc_vhdl_is_any(keyword, UNIT_KEYWORDS))
        return NULL;
    if (rc_vhdl_is(keyword + 2, "of"))
        return rc_vhdl_is(keyword, "architecture") ? last_name(keyword + 3) : keyword + 1;
    rc_vhdl_token *name = keyword + 1 + rc_vhdl_is(keyword + 1, "body");
    return rc_vhdl_is(name + 1, "is") ? name : NULL;
}

/* Whether a statement may be the unit's last. A package after any other is a local one. */
static bool may_close(const rc_vhdl_unit *unit, const rc_vhdl_token *statement)
{
    if (statement == unit->keyword)
        return rc_vhdl_is(unit->name + 2, "new");
    return rc_vhdl_is(statement, "end") &&
           (rc_vhdl_is_any(statement + 1, "; " UNIT_KEYWORDS) || rc_vhdl_same(statement + 1, unit->name) ||
            rc_vhdl_same(statement + 1, unit->keyword + 1));
}

static rc_vhdl_token *after(rc_vhdl_token *token)
{
    return token + (token->kind != RC_VHDL_END);
}

static rc_status read_units(rc_arena *arena, const rc_vhdl_file *file, rc_vhdl_outline *out, rc_error *err)
{
    rc_vhdl_token *context = file->tokens, *at = context;
    rc_vhdl_unit *open = NULL;
    for (bool closed = true; at->kind != RC_VHDL_END;) {
        rc_vhdl_token *name = name_in_heading(at), *end = rc_vhdl_find(at, "; end");
        if (name && (closed || !rc_vhdl_is(at, "package"))) {
            const bool secondary = rc_vhdl_is(at, "architecture") || rc_vhdl_is(at + 1, "body");
            if (open)
                open->end = context;
            RC_PUSH(arena, out->units,
                    ((rc_vhdl_unit){file, context, at, NULL, name, .is_secondary = secondary}), err);
            open = &out->units.items[out->units.count - 1];
        }
        const bool is_clause = !name && rc_vhdl_is_any(at, "library use context");
        closed = is_clause ? closed : !open || may_close(open, rc_vhdl_is(end, "end") ? end : at);
        at = after(rc_vhdl_find(end, ";"));
        context = is_clause ? context : at;
    }
    if (open)
        open->end = at;
    return RC_OK;
}

/* *cursor is at "generic" or "port", and moves past the list. */
static rc_status read_interfaces(rc_arena *arena, rc_vhdl_token **cursor, rc_vhdl_unit *unit,
                                 rc_vhdl_interfaces *out, rc_error *err)
{
    rc_vhdl_token *end = *cursor + 1;
    do {
        rc_vhdl_token *name = end + 1 + rc_vhdl_is_any(end + 1, "constant signal");
        rc_vhdl_token *colon = rc_vhdl_find(name, ": ;");
        end = rc_vhdl_find(colon, ";");
        unit->has_other_generic |= colon == end && name != end;
        if (colon == end)
            continue;
        rc_vhdl_token *mode = rc_vhdl_is_any(colon + 1, "in out inout buffer linkage") ? colon + 1 : NULL;
        rc_vhdl_token *subtype = (mode ? mode : colon) + 1, *value = rc_vhdl_find(subtype, ":= ;");
        for (; name < colon; name += 2)
            RC_PUSH(arena, *out, ((rc_vhdl_interface){name, mode, subtype, value, end}), err);
    } while (rc_vhdl_is(end, ";"));
    *cursor = after(after(end));
    return RC_OK;
}

static rc_status read_entity(rc_arena *arena, rc_vhdl_unit *unit, rc_error *err)
{
    rc_vhdl_token *at = unit->name + 2;
    if (rc_vhdl_is(at, "generic") && rc_vhdl_is(at + 1, "("))
        RC_TRY(read_interfaces(arena, &at, unit, &unit->generics, err));
    if (rc_vhdl_is(at, "port") && rc_vhdl_is(at + 1, "("))
        RC_TRY(read_interfaces(arena, &at, unit, &unit->ports, err));
    return RC_OK;
}

static rc_status read_instances(rc_arena *arena, rc_vhdl_unit *unit, rc_error *err)
{
    for (rc_vhdl_token *label = unit->keyword; label < unit->end; label++) {
        if (!rc_vhdl_is(label + 1, ":") || !rc_vhdl_is_any(label - 1, "; begin generate =>"))
            continue;
        const bool is_marked = rc_vhdl_is_any(label + 2, "entity component configuration");
        rc_vhdl_token *module = last_name(label + 2 + is_marked);
        if (!is_marked && !(rc_vhdl_is_any(module + 1, "generic port") && rc_vhdl_is(module + 2, "map")))
            continue;
        rc_vhdl_token *port = rc_vhdl_find(module, "port ;");
        const rc_vhdl_instance instance = {label, rc_vhdl_find(port, ";"), module,
                                           .ports = rc_vhdl_is(port, "port") ? port + 2 : NULL};
        RC_PUSH(arena, unit->instances, instance, err);
    }
    return RC_OK;
}

rc_status rc_vhdl_outline_read(rc_arena *arena, const rc_strings *paths, const rc_strings *libraries,
                               rc_vhdl_outline *out, rc_error *err)
{
    *out = (rc_vhdl_outline){0};
    RC_RESERVE(arena, out->files, paths->count, err);
    for (size_t i = 0; i < paths->count; i++) {
        rc_vhdl_file *file = &out->files.items[out->files.count++];
        *file = (rc_vhdl_file){paths->items[i], .library = libraries->count ? libraries->items[i] : NULL};
        RC_TRY(rc_vhdl_tokenize(arena, file->path, &file->tokens, err));
        RC_TRY(read_units(arena, file, out, err));
    }
    for (size_t i = 0; i < out->units.count; i++) {
        rc_vhdl_unit *unit = &out->units.items[i];
        if (rc_vhdl_is(unit->keyword, "entity"))
            RC_TRY(read_entity(arena, unit, err));
        else if (rc_vhdl_is(unit->keyword, "architecture"))
            RC_TRY(read_instances(arena, unit, err));
    }
    return RC_OK;
}

rc_vhdl_unit *rc_vhdl_find_unit(const rc_vhdl_outline *outline, const char *keywords,
                                const rc_vhdl_token *name)
{
    for (size_t i = outline->units.count; i-- > 0;) {
        rc_vhdl_unit *unit = &outline->units.items[i];
        if (rc_vhdl_same(unit->name, name) && rc_vhdl_is_any(unit->keyword, keywords))
            return unit;
    }
    return NULL;
}

const rc_vhdl_token *rc_vhdl_configured_entity(const rc_vhdl_unit *configuration)
{
    return last_name(configuration->keyword + 3);
}

const rc_vhdl_interface *rc_vhdl_find_interface(const rc_vhdl_interfaces *list, const rc_vhdl_token *name)
{
    for (size_t i = 0; i < list->count; i++)
        if (rc_vhdl_same(list->items[i].name, name))
            return &list->items[i];
    return NULL;
}

bool rc_vhdl_is_input(const rc_vhdl_interface *port)
{
    return !port->mode || rc_vhdl_is(port->mode, "in");
}

/* Among declarations, only the body of a subprogram has a `begin` of its own. */
rc_vhdl_token *rc_vhdl_find_begin(rc_vhdl_token *token)
{
    for (int bodies = 0; token->kind != RC_VHDL_END; token++) {
        if (rc_vhdl_is(token, "begin") && bodies-- == 0)
            break;
        if (rc_vhdl_is_any(token, "function procedure") && !rc_vhdl_is_any(token - 1, "end :")) {
            token = rc_vhdl_find(token, "is ;") - 1;
            bodies += rc_vhdl_is(token + 1, "is") && !rc_vhdl_is(token + 2, "new");
        }
    }
    return token;
}
