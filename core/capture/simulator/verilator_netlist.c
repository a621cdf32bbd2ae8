#include "core/capture/simulator/verilator_netlist.h"

#include "core/base/name_table.h"
#include "core/base/numbers.h"
#include "core/capture/simulator/clock_trace.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_DEPTH = 200, MAX_WIDTH = 1 << 28 };

/* An instance or a block. */
typedef struct scope {
    const rc_ast_node *body;
    const rc_ast_node *instance; /* NULL for a block, and for the top */
    struct scope *parent, *next;
    const char *prefix; /* of its paths; NULL if a bench cannot name them */
    int depth;
    rc_name_table symbols;
} scope;

/* A variable, an inner scope, or a port that stands for an interface. */
typedef struct symbol {
    rc_wire *wire;
    scope *scope;
    bool is_input;
} symbol;

typedef struct reader {
    rc_build *build;
    rc_clock_trace trace;
    rc_name_table definitions; /* modules and types, by id */
    const rc_ast_node *top;
    scope *last; /* scopes are listed outermost first */
    RC_LIST(rc_net) inner_nets;
    rc_error *err;
} reader;

static rc_status index_definitions(reader *r, rc_ast_node *node)
{
    for (; node; node = node->next) {
        if (node->id[0])
            RC_TRY(
                rc_name_table_add(r->trace.arena, &r->definitions, node->id, strlen(node->id), node, r->err));
        if (node->kind != RC_AST_MODULE)
            RC_TRY(index_definitions(r, node->child));
        else if (!r->top || strcmp(node->name, r->build->harness.bench->top) == 0)
            r->top = node;
    }
    return RC_OK;
}

static const rc_ast_node *target_of(const reader *r, const rc_ast_node *node)
{
    return rc_name_table_find(&r->definitions, node->target, strlen(node->target));
}

static const rc_ast_node *child_of_kind(const rc_ast_node *node, rc_ast_node_kind kind)
{
    for (node = node->child; node && node->kind != kind;)
        node = node->next;
    return node;
}

static rc_net net_of_range(int64_t left, int64_t right)
{
    if (RC_MIN(left, right) < -MAX_WIDTH || RC_MAX(left, right) > MAX_WIDTH)
        return (rc_net){0};
    return (rc_net){
        .width = (int)llabs(left - right) + 1, .low = (int)RC_MIN(left, right), .ascending = left < right};
}

/* Such as 32'sh3. */
static int value_of(const rc_ast_node *constant)
{
    const char *digits = strchr(constant->name, 'h');
    return digits ? (int)strtoll(digits + 1, NULL, 16) : 0;
}

/* The indices of an array of any kind, as the bits of a net. */
static rc_net indices_of(const rc_ast_node *array)
{
    const rc_ast_node *range = child_of_kind(array, RC_AST_RANGE), *left = range ? range->child : NULL;
    return left && left->next ? net_of_range(value_of(left), value_of(left->next)) : (rc_net){0};
}

/* Its width is 0 for a type that is no vector, such as a real. Unpacked dimensions are added to `shape`. */
static rc_net net_of_type(const reader *r, const rc_ast_node *type, rc_array_shape *shape, int depth)
{
    if (!type || depth > MAX_DEPTH)
        return (rc_net){0};
    const rc_net indices = indices_of(type);
    const char *colon = strchr(type->detail, ':');
    int64_t width = 0;
    switch (type->kind) {
    case RC_AST_BASIC_TYPE:
        if (colon)
            return net_of_range(strtol(type->detail, NULL, 10), strtol(colon + 1, NULL, 10));
        return (rc_net){.width = strcmp(type->name, "logic") == 0 || strcmp(type->name, "bit") == 0};
    case RC_AST_UNPACKED_ARRAY:
        if (!shape || shape->dimensions == RC_MAX_DIMENSIONS)
            return (rc_net){0};
        shape->bounds[shape->dimensions].low = indices.low;
        shape->bounds[shape->dimensions++].high = indices.low + indices.width - 1;
        return net_of_type(r, target_of(r, type), shape, depth + 1);
    case RC_AST_TYPE_ALIAS:
        return net_of_type(r, target_of(r, type), shape, depth + 1);
    case RC_AST_PACKED_ARRAY:
        width = (int64_t)indices.width * net_of_type(r, target_of(r, type), NULL, depth + 1).width;
        break;
    case RC_AST_STRUCT:
    case RC_AST_UNION:
        for (const rc_ast_node *member = type->child; member; member = member->next) {
            const int part = net_of_type(r, member, NULL, depth + 1).width;
            if (part == 0)
                return (rc_net){0};
            width = type->kind == RC_AST_UNION ? RC_MAX(width, part) : width + part;
        }
        break;
    default:
        break;
    }
    return (rc_net){.width = width <= MAX_WIDTH ? (int)width : 0};
}

/* The XML gives an interface's variable this ending. */
static size_t length_of_name(const char *name)
{
    const char *ending = strstr(name, "__Viftop");
    return ending ? (size_t)(ending - name) : strlen(name);
}

static rc_status declare(reader *r, scope *in, const char *name, symbol **out)
{
    *out = rc_name_table_find(&in->symbols, name, length_of_name(name));
    if (*out)
        return RC_OK;
    RC_NEW(r->trace.arena, *out, 1, r->err);
    return rc_name_table_add(r->trace.arena, &in->symbols, name, length_of_name(name), *out, r->err);
}

static rc_status add_variable(reader *r, scope *in, const rc_ast_node *variable)
{
    symbol *self;
    RC_TRY(declare(r, in, variable->name, &self));
    RC_TRY(rc_clock_trace_add_wire(&r->trace, &self->wire, r->err));
    self->is_input = strcasecmp(variable->detail, "input") == 0;
    self->wire->driven =
        variable->is_constant || (child_of_kind(variable, RC_AST_CONSTANT) && !self->is_input);

    if (variable->id[0]) /* a pin that goes by position knows it only by its id */
        RC_TRY(rc_name_table_add(r->trace.arena, &in->symbols, variable->id, strlen(variable->id), self,
                                 r->err));

    rc_array_shape shape = {0};
    rc_net net = net_of_type(r, target_of(r, variable), &shape, 0);
    if (!in->prefix || variable->is_constant || net.width == 0 || !rc_is_identifier(variable->name) ||
        strncmp(variable->name, "__V", 3) == 0)
        return RC_OK;
    RC_TRY(rc_arena_printf(r->build->arena, &net.name, r->err, "%s%s", in->prefix, variable->name));
    if (shape.dimensions)
        RC_TRY(rc_net_make_array(r->build->arena, &net, &shape, r->err));
    else
        self->wire->path = net.name;
    const bool has_direction = variable->detail[0] && strcmp(variable->detail, "NONE") != 0;
    net.is_port = !in->parent && !net.array && has_direction;
    net.input = self->wire->is_input = net.is_port && self->is_input;
    if (net.is_port)
        RC_PUSH(r->build->arena, r->build->harness.nets, net, r->err);
    else
        RC_PUSH(r->trace.arena, r->inner_nets, net, r->err);
    return RC_OK;
}

static rc_status add_scope(reader *r, scope *parent, const char *name, const rc_ast_node *body,
                           const rc_ast_node *instance)
{
    if (!body || parent->depth > MAX_DEPTH)
        return RC_OK;
    scope *added;
    RC_NEW(r->trace.arena, added, 1, r->err);
    *added = (scope){body, instance, parent, .depth = parent->depth + 1};
    r->last = r->last->next = added;
    if (parent->prefix && rc_is_register_path(name) && !strchr(name, '.') &&
        strncmp(name, "unnamedblk", 10) != 0)
        RC_TRY(rc_arena_printf(r->trace.arena, &added->prefix, r->err, "%s%s.", parent->prefix, name));
    symbol *self;
    RC_TRY(declare(r, parent, name, &self));
    self->scope = added;
    return RC_OK;
}

static rc_status add_instances(reader *r, scope *in, const rc_ast_node *instance)
{
    const rc_net indices = indices_of(instance);
    if (indices.width == 0)
        return add_scope(r, in, instance->name, target_of(r, instance), instance);
    for (int i = indices.low; i < indices.low + indices.width; i++) {
        const char *name;
        RC_TRY(rc_arena_printf(r->trace.arena, &name, r->err, "%s[%d]", instance->name, i));
        RC_TRY(add_scope(r, in, name, target_of(r, instance), instance));
    }
    return RC_OK;
}

/* A generate loop's genvar is in a block of the loop's name, just before those of its rounds. */
static bool holds_genvar(const rc_ast_node *block)
{
    const size_t length = strlen(block->name);
    return block->next && strncmp(block->next->name, block->name, length) == 0 &&
           block->next->name[length] == '[';
}

static bool is_named_block(const rc_ast_node *node)
{
    return node->kind == RC_AST_BLOCK && node->name[0];
}

static rc_status add_declarations(reader *r, scope *in, const rc_ast_node *parent)
{
    for (const rc_ast_node *node = parent->child; node; node = node->next)
        if (node->kind == RC_AST_VARIABLE)
            RC_TRY(add_variable(r, in, node));
        else if (node->kind == RC_AST_INSTANCE)
            RC_TRY(add_instances(r, in, node));
        else if (is_named_block(node))
            RC_TRY(holds_genvar(node) ? RC_OK : add_scope(r, in, node->name, node, NULL));
        else if (node->kind != RC_AST_SUBROUTINE)
            RC_TRY(add_declarations(r, in, node));
    return RC_OK;
}

static symbol *look_up(const scope *in, const char *name, size_t length)
{
    symbol *found = NULL;
    for (; in && !found; in = in->parent)
        found = rc_name_table_find(&in->symbols, name, length);
    return found;
}

/* NULL if it is no reference, or leads out of the design, as to a package. */
static symbol *resolve(const scope *in, const rc_ast_node *reference)
{
    if (!reference || reference->kind != RC_AST_REFERENCE)
        return NULL;
    for (const char *part = reference->target; *part; part += *part == '.') {
        const size_t length = strcspn(part, ".");
        const symbol *outer = look_up(in, part, length);
        in = outer && outer->scope ? outer->scope : in; /* a modport is no scope */
        part += length;
    }
    return look_up(in, reference->name, length_of_name(reference->name));
}

/* Adds every variable in an expression or statement to `wires`, or with NULL marks them as driven. */
static rc_status visit_references(reader *r, const scope *in, const rc_ast_node *node, rc_wires *wires)
{
    const symbol *found = resolve(in, node);
    if (found && found->wire && wires)
        RC_PUSH(r->trace.arena, *wires, found->wire, r->err);
    else if (found && found->wire)
        found->wire->driven = true;
    for (node = node->child; node; node = node->next)
        if (node->kind != RC_AST_TRIGGERS)
            RC_TRY(visit_references(r, in, node, wires));
    return RC_OK;
}

static rc_status wire_of(reader *r, const scope *in, const rc_ast_node *expression, rc_wire **out)
{
    const symbol *found = resolve(in, expression);
    *out = found ? found->wire : NULL;
    if (*out)
        return RC_OK;
    RC_TRY(rc_clock_trace_add_wire(&r->trace, out, r->err));
    (*out)->is_select = expression->kind == RC_AST_SELECT;
    (*out)->driven = !expression->child || !((*out)->is_select || expression->kind == RC_AST_NOT);
    return (*out)->driven ? RC_OK : wire_of(r, in, expression->child, &(*out)->source);
}

static rc_status connect_pin(reader *r, const scope *inner, const rc_ast_node *pin)
{
    symbol *port = rc_name_table_find(&inner->symbols, pin->name, strlen(pin->name));
    if (!port)
        port = rc_name_table_find(&inner->symbols, pin->target, strlen(pin->target));
    if (!port || !port->wire || !pin->child)
        return RC_OK;
    const symbol *outer = resolve(inner->parent, pin->child);
    if (outer)
        port->scope = outer->scope;
    else if (!port->is_input)
        return visit_references(r, inner->parent, pin->child, NULL);
    rc_wire *wire;
    RC_TRY(wire_of(r, inner->parent, pin->child, &wire));
    rc_wire_join(port->wire, wire);
    return RC_OK;
}

static rc_status add_clocked_block(reader *r, const scope *in, const rc_ast_node *block,
                                   const rc_ast_node *triggers)
{
    rc_clocked_block added = {0};
    for (const rc_ast_node *trigger = triggers->child; trigger; trigger = trigger->next) {
        rc_wire *wire;
        if (!trigger->child || (strcmp(trigger->detail, "POS") != 0 && strcmp(trigger->detail, "NEG") != 0))
            continue;
        RC_TRY(wire_of(r, in, trigger->child, &wire));
        RC_PUSH(r->trace.arena, added.triggers, wire, r->err);
    }
    if (added.triggers.count > 1)
        RC_TRY(visit_references(r, in, block, &added.reads));
    RC_PUSH(r->trace.arena, r->trace.blocks, added, r->err);
    return RC_OK;
}

static rc_status connect_assignment(reader *r, const scope *in, const rc_ast_node *assignment)
{
    const rc_ast_node *value = assignment->child, *target = value ? value->next : NULL;
    const symbol *whole = resolve(in, target);
    if (assignment->kind == RC_AST_CONTINUOUS_ASSIGNMENT && whole && whole->wire)
        return wire_of(r, in, value, &whole->wire->source);
    return target ? visit_references(r, in, target, NULL) : RC_OK;
}

static rc_status connect_statements(reader *r, const scope *in, const rc_ast_node *parent)
{
    for (const rc_ast_node *node = parent->child; node; node = node->next)
        if (node->kind == RC_AST_TRIGGERS)
            RC_TRY(add_clocked_block(r, in, parent, node));
        else if (node->kind == RC_AST_ASSIGNMENT || node->kind == RC_AST_CONTINUOUS_ASSIGNMENT)
            RC_TRY(connect_assignment(r, in, node));
        else if (!is_named_block(node))
            RC_TRY(connect_statements(r, in, node));
    return RC_OK;
}

rc_status rc_verilator_read_netlist(rc_build *build, rc_arena *arena, rc_ast_node *root, rc_error *err)
{
    reader r = {build, .trace.arena = arena, .err = err};
    RC_TRY(index_definitions(&r, root));
    if (!r.top)
        return rc_environment_error(err, "Verilator's account of the design has no module");
    scope top = {r.top, .prefix = ""};
    r.last = &top;
    for (scope *in = &top; in; in = in->next)
        RC_TRY(add_declarations(&r, in, in->body));
    for (size_t i = 0; i < r.inner_nets.count; i++)
        RC_PUSH(build->arena, build->harness.nets, r.inner_nets.items[i], err);
    for (const scope *in = &top; in; in = in->next) {
        for (const rc_ast_node *pin = in->instance ? in->instance->child : NULL; pin; pin = pin->next)
            if (pin->kind == RC_AST_PIN)
                RC_TRY(connect_pin(&r, in, pin));
        RC_TRY(connect_statements(&r, in, in->body));
    }
    return rc_clock_trace_finish(&r.trace, build->arena, &build->clock_inputs, &build->undriven_clocks, err);
}
