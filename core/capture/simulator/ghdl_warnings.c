#include "core/capture/simulator/ghdl_warnings.h"

#include <string.h>

/* Whether a source asks for it, as `entity(architecture)` or in a configuration. */
static bool is_named(const rc_vhdl_outline *outline, const rc_vhdl_unit *architecture)
{
    for (size_t i = 0; i < outline->files.count; i++)
        for (const rc_vhdl_token *at = outline->files.items[i].tokens; at->kind != RC_VHDL_END; at++)
            if (rc_vhdl_same(at, architecture->keyword + 1) &&
                (rc_vhdl_is(at - 1, "for") ||
                 (rc_vhdl_is(at - 1, "(") && rc_vhdl_same(at - 2, architecture->name))))
                return true;
    return false;
}

static const rc_vhdl_scope *first_use(const rc_vhdl_design *design, const rc_vhdl_unit *architecture)
{
    for (size_t i = 0; i < design->scopes.count; i++)
        if (design->scopes.items[i]->architecture == architecture)
            return design->scopes.items[i];
    return NULL;
}

static void warn_of_other_architectures(const rc_build *build, const rc_vhdl_unit *used)
{
    const rc_vhdl_design *design = build->vhdl;
    const rc_vhdl_unit *units = design->outline.units.items;
    const rc_vhdl_scope *scope = first_use(design, used);
    for (const rc_vhdl_unit *other = units; scope && other < units + design->outline.units.count; other++)
        if (rc_vhdl_is(other->keyword, "architecture") && rc_vhdl_same(other->name, used->name) &&
            other->file->library == used->file->library && !other->is_stub && !first_use(design, other) &&
            (scope->parent ? !is_named(&design->outline, used) : !design->configuration))
            rc_warn(build->warnings, "%s: %.*s has several architectures, so %.*s is left out for %.*s",
                    build->harness.bench->file.path, used->name->length, used->name->text,
                    other->keyword[1].length, other->keyword[1].text, used->keyword[1].length,
                    used->keyword[1].text);
}

static void warn_of_other_ports(const rc_build *build)
{
    const rc_vhdl_interfaces *ports = &build->vhdl->entity->ports;
    for (const rc_vhdl_interface *port = ports->items; port < ports->items + ports->count; port++) {
        const rc_vhdl_signal *signal = rc_vhdl_port_signal(build->vhdl, port);
        if (rc_vhdl_is_input(port) && !(signal && signal->has_nets))
            rc_warn(build->warnings, "%s: a bench cannot drive the input %.*s, for its type or name; it %s",
                    build->harness.bench->file.path, port->name->length, port->name->text,
                    port->value < port->end ? "keeps its default" : "has its type's first value");
    }
}

void rc_ghdl_warn_of_design(const rc_build *build)
{
    const rc_vhdl_design *design = build->vhdl;
    for (size_t i = 0; i < design->outline.units.count; i++) {
        const rc_vhdl_unit *unit = &design->outline.units.items[i];
        if (rc_vhdl_is(unit->keyword, "architecture"))
            warn_of_other_architectures(build, unit);
        if (rc_vhdl_is(unit->keyword, "configuration") && !design->configuration &&
            rc_vhdl_same(rc_vhdl_configured_entity(unit), design->entity->name))
            rc_warn(build->warnings, "%s: the configuration %.*s is not used; to use it, make it \"top\"",
                    build->harness.bench->file.path, unit->name->length, unit->name->text);
    }
    warn_of_other_ports(build);
}

/* Generators of IP give each input the default 'X'. */
static bool is_zero_or_unknown(const rc_vhdl_token *at, const rc_vhdl_token *end)
{
    for (; at < end; at++)
        if (strspn(at->text, "'\"0_xXUZ-") < (size_t)at->length && !rc_vhdl_is_any(at, "( ) others => false"))
            return false;
    return true;
}

static bool is_driven(const rc_build *build, const rc_vhdl_signal *signal)
{
    const rc_input_map *map = &build->harness.inputs;
    for (const rc_driven_net *input = map->nets.items; input < map->nets.items + map->nets.count; input++)
        for (int i = 0; i < input->net->width; i++)
            if (input->bits[i].is_named && rc_vhdl_signal_of(build->vhdl, input->net->name) == signal)
                return true;
    return false;
}

void rc_ghdl_warn_of_defaults(const rc_build *build)
{
    const rc_vhdl_interfaces *ports = &build->vhdl->entity->ports;
    for (const rc_vhdl_interface *port = ports->items; port < ports->items + ports->count; port++) {
        const rc_vhdl_signal *signal = rc_vhdl_port_signal(build->vhdl, port);
        if (rc_vhdl_is_input(port) && signal && signal->has_nets &&
            !is_zero_or_unknown(port->value + 1, port->end) && !is_driven(build, signal))
            rc_warn(build->warnings,
                    "%s: the input %s is held at 0, not at its default; give it a value in \"inputs\"",
                    build->harness.bench->file.path, signal->path);
    }
}
