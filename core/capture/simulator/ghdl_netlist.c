/* Each item is a line such as "ghdl_rtik_signal, D=1, sloc=16:35; count: natural := 0", indented below the
 * item that it belongs to. An entity or an architecture is followed by "filename: PATH". */
#include "core/capture/simulator/ghdl_netlist.h"

#include "core/capture/simulator/ghdl_names.h"
#include "core/capture/simulator/ghdl_types.h"

#include <stdlib.h>
#include <string.h>

typedef struct item {
    int indent, line;
    char kind[40];
    char text[4096]; /* what follows its place; a memory's values are cut */
} item;

/* An item that others are indented below. */
typedef struct level {
    int indent;
    size_t types;          /* how many were visible before it */
    const char *label;     /* of a generate statement */
    const char *component; /* of an instance */
    rc_vhdl_scope *scope;  /* NULL outside the design */
    bool owns_scope, is_case;
} level;

typedef struct reader {
    rc_build *build;
    rc_vhdl_design *design;
    rc_ghdl_types types;
    RC_LIST(level) levels;
    rc_strings *unbound;
    rc_error *err;
} reader;

static bool read_item(const char *line, item *out)
{
    static const char START[] = "ghdl_rtik_";
    const char *at = line + strspn(line, " ");
    if (strncmp(at, START, strlen(START)) != 0)
        return false;
    *out = (item){.indent = (int)(at - line)};
    at += strlen(START);
    snprintf(out->kind, sizeof out->kind, "%.*s", (int)strcspn(at, ",: \n"), at);
    for (; *at && *at != '\n' && !(strchr(":;", *at) && at[1] == ' '); at++)
        if (strncmp(at, "sloc=", 5) == 0)
            out->line = (int)strtol(at + 5, NULL, 10);
    at += *at == ':' || *at == ';' ? 2 : 0;
    snprintf(out->text, sizeof out->text, "%.*s", (int)strcspn(at, "\n"), at);
    return true;
}

static bool is(const item *it, const char *kind)
{
    return strcmp(it->kind, kind) == 0;
}

static level *innermost(const reader *r)
{
    return &r->levels.items[r->levels.count - 1];
}

static rc_status leave_levels(reader *r, int indent)
{
    for (; innermost(r)->indent >= indent; r->levels.count--) {
        const level *left = innermost(r);
        r->types.named.count = left->types;
        if (left->component && left->owns_scope && !left->scope->architecture)
            RC_PUSH(r->build->arena, *r->unbound, left->component, r->err);
    }
    return RC_OK;
}

static rc_status enter_level(reader *r, const item *it)
{
    level entered = {it->indent, r->types.named.count, .scope = innermost(r)->scope,
                     .is_case = is(it, "case_generate")};
    RC_TRY(rc_arena_printf(r->build->arena, &entered.label, r->err, "%s", it->text));
    RC_PUSH(r->build->arena, r->levels, entered, r->err);
    return RC_OK;
}

/* `index` is that of a `for` generate's body, or NULL. */
static rc_status name_scope(reader *r, rc_vhdl_scope *scope, const char *index)
{
    rc_arena *arena = r->build->arena;
    RC_TRY(rc_arena_printf(arena, &scope->path, r->err, index ? "%s%s[%s]." : "%s%s.", scope->parent->path,
                           scope->label, index));
    return rc_arena_printf(arena, &scope->path_name, r->err,
                           index ? "%s%s(%s):" : "%s%s:", scope->parent->path_name, scope->label, index);
}

static rc_status enter_scope(reader *r, const item *it)
{
    const rc_vhdl_scope *parent = innermost(r)->scope;
    const char *statement = innermost(r)->label;
    const bool is_in_case = innermost(r)->is_case;
    RC_TRY(enter_level(r, it));
    if (!parent && !is(it, "instance"))
        return RC_OK;
    rc_vhdl_scope *scope;
    RC_NEW(r->build->arena, scope, 1, r->err);
    *scope = (rc_vhdl_scope){parent,
                             is(it, "generate_body") ? statement : innermost(r)->label,
                             "",
                             ":" RC_GHDL_HARNESS ":dut:",
                             .is_instance = is(it, "instance"),
                             .line = it->line};
    if (parent && !scope->is_instance) {
        scope->is_in_case = is_in_case || parent->is_in_case;
        scope->entity = parent->entity;
        scope->architecture = parent->architecture;
    }
    innermost(r)->scope = scope;
    innermost(r)->owns_scope = true;
    RC_PUSH(r->build->arena, r->design->scopes, scope, r->err);
    return parent ? name_scope(r, scope, NULL) : RC_OK;
}

/* `next` is the line that names its file. NULL if that is no source, as for a model in a library of GHDL's.
 */
static const rc_vhdl_unit *find_unit(const reader *r, const item *it, const char *next)
{
    const rc_vhdl_outline *outline = &r->design->outline;
    const size_t length = strcspn(next, "\n");
    for (size_t i = 0; i < outline->units.count; i++) {
        const rc_vhdl_unit *unit = &outline->units.items[i];
        const char *copy = r->build->links.items[unit->file - outline->files.items];
        if (unit->keyword[1].line == it->line && rc_vhdl_is(unit->keyword, it->kind) &&
            rc_vhdl_is(unit->keyword + 1, it->text) && memmem(next, length, copy, strlen(copy)))
            return unit;
    }
    return NULL;
}

/* Cuts "NAME: SUBTYPE := VALUE" into its parts. False if a bench could not name it. */
static bool split_object(item *it, const char **subtype, const char **value)
{
    char *colon = strstr(it->text, ": "), *equals = strstr(it->text, " := ");
    if (!colon || !equals || equals < colon)
        return false;
    *colon = *equals = 0;
    *subtype = colon + strlen(": ");
    *value = equals + strlen(" := ");
    return rc_is_identifier(it->text);
}

static rc_status add_signal(reader *r, const item *it, const char *subtype)
{
    rc_arena *arena = r->build->arena;
    const rc_vhdl_scope *scope = innermost(r)->scope;
    rc_vhdl_token name = rc_vhdl_name(it->text);
    const rc_vhdl_interface *port =
        is(it, "port") ? rc_vhdl_find_interface(&scope->entity->ports, &name) : NULL;
    if (is(it, "port") && (!port || !scope->is_instance)) /* of a block */
        return RC_OK;
    name = port ? *port->name : name; /* with its capitals, by which init tells words apart */
    rc_vhdl_signal *signal;
    rc_vhdl_type *type;
    RC_TRY(rc_ghdl_read_subtype(&r->types, subtype, &type, r->err));
    RC_NEW(arena, signal, 1, r->err);
    *signal = (rc_vhdl_signal){scope, .type = type, .port = port, .line = it->line};
    RC_TRY(rc_arena_printf(arena, &signal->name, r->err, "%s", it->text));
    RC_TRY(rc_arena_printf(arena, &signal->path, r->err, "%s%.*s", scope->path, name.length, name.text));
    RC_PUSH(arena, r->design->signals, signal, r->err);
    RC_TRY(rc_name_table_add(arena, &r->design->by_path, signal->path, strlen(signal->path), signal, r->err));
    const rc_vhdl_part whole = rc_vhdl_whole(signal);
    const bool is_port = port && !scope->parent;
    rc_nets *nets = &r->build->harness.nets;
    const size_t before = nets->count;
    RC_TRY(rc_vhdl_add_nets(arena, &whole,
                            (rc_net){.is_port = is_port, .input = is_port && rc_vhdl_is_input(port)}, nets,
                            r->err));
    signal->has_nets = nets->count > before;
    return RC_OK;
}

static rc_status add_generic(reader *r, const item *it, const char *value)
{
    rc_vhdl_generic generic;
    if (!rc_scan_decimal(&value, INT32_MAX, &generic.value) || *value)
        return RC_OK;
    RC_TRY(rc_arena_printf(r->build->arena, &generic.name, r->err, "%s", it->text));
    RC_PUSH(r->build->arena, r->design->generics, generic, r->err);
    return RC_OK;
}

static rc_status read_object(reader *r, item *it)
{
    rc_vhdl_scope *scope = innermost(r)->scope;
    const char *subtype, *value;
    /* The ports of a component come before those of its entity. */
    if (!scope || !scope->entity || !scope->architecture || !split_object(it, &subtype, &value))
        return RC_OK;
    if (is(it, "iterator"))
        return name_scope(r, scope, value);
    if (is(it, "generic"))
        return scope->parent ? RC_OK : add_generic(r, it, value);
    return add_signal(r, it, subtype);
}

/* A signal may have a type whose plain name is not visible where we name it. */
static void note_package(reader *r, const item *it, const char *next)
{
    bool is_one_library = true;
    for (size_t i = 0; i < r->design->outline.files.count; i++)
        is_one_library &= !r->design->outline.files.items[i].library;
    r->types.package.text[0] = 0;
    if (is(it, "package") && strcmp(it->text, "standard") == 0)
        rc_text_append(&r->types.package, "std.standard.");
    else if (is(it, "package") && is_one_library && find_unit(r, it, next))
        rc_text_append(&r->types.package, "work.%s.", it->text);
}

static rc_status use_item(reader *r, item *it, const char *next)
{
    RC_TRY(leave_levels(r, it->indent));
    level *in = innermost(r);
    if (it->indent == 0)
        note_package(r, it, next);
    if (is(it, "instance") || is(it, "block") || is(it, "generate_body"))
        return enter_scope(r, it);
    if (is(it, "process") || strstr(it->kind, "_generate"))
        return enter_level(r, it);
    if (is(it, "port") || is(it, "signal") || is(it, "generic") || is(it, "iterator"))
        return read_object(r, it);
    if (in->owns_scope && is(it, "component") && it->indent == in->indent + 1 && in->scope->is_instance)
        return rc_arena_printf(r->build->arena, &in->component, r->err, "%s", it->text);
    if (in->owns_scope && is(it, "entity"))
        in->scope->entity = find_unit(r, it, next);
    if (in->owns_scope && is(it, "architecture"))
        in->scope->architecture = find_unit(r, it, next);
    return rc_ghdl_declare_type(&r->types, it->kind, it->text, r->err);
}

rc_status rc_ghdl_read_netlist(rc_build *build, const char *printed, rc_strings *unbound, rc_error *err)
{
    reader r = {build, build->vhdl, {.arena = build->arena}, .unbound = unbound, .err = err};
    RC_PUSH(build->arena, r.levels, ((level){.indent = -1, .label = ""}), err);
    for (const char *line = printed, *next; *line; line = next) {
        item it;
        next = strchrnul(line, '\n');
        next += *next == '\n';
        if (read_item(line, &it))
            RC_TRY(use_item(&r, &it, next));
    }
    return leave_levels(&r, 0);
}
