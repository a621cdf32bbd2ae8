/* A line of the program is `LABEL .KIND OPERANDS;`, or an indented instruction. A scope's nets follow it, and
 * the threads follow all scopes. Labels may be used before their lines. */
#include "core/capture/simulator/icarus_netlist.h"

#include "core/base/name_table.h"
#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/capture/simulator/clock_trace.h"
#include "core/capture/verilog/outline.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PROGRAM_SIZE = 1 << 30 };

/* Whatever a label stands for. */
typedef struct symbol {
    rc_wire *wire;
    rc_wires edges;     /* of an event */
    const char *prefix; /* of the paths in a scope; NULL if a bench cannot name them */
    const char *module; /* that a scope is an instance of, or a block in */
    size_t array;       /* 1 more than an array's place among the nets */
    struct symbol *alias_of;
} symbol;

typedef struct reader {
    rc_build *build;
    rc_clock_trace trace; /* its arena lasts only while reading */
    rc_name_table symbols;
    RC_LIST(symbol *) aliases;
    const symbol *probe;
    const char *prefix; /* of the current scope */
    const char *module; /* of the current scope */
    rc_outline outline; /* read when it is first needed */
    bool in_block;      /* the latest block's instructions are being read */
    rc_error *err;
} reader;

static const char *const VECTOR_TYPES[] = {"", "/s", "/i", "/2s", "/2u", NULL};
static const char *const NAMED_SCOPES[] = {"module", "generate", "begin", "fork", NULL};
static const char *const BUFFERS[] = {"BUF", "BUFZ", "BUFT", "NOT", NULL};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Cuts the next word off the line, with its quotes if it has any. Gives "" at the end. */
static char *next_word(char **line)
{
    char *word = *line + strspn(*line, " ,"), *end = word;
    if (*end == '"')
        for (end++; *end && *end != '"'; end++)
            end += *end == '\\' && end[1];
    end += strcspn(end, " ,;");
    *line = end + (*end && *end != ';');
    *end = 0;
    return word;
}

static int number_in(const char *word)
{
    const long number = strtol(word, NULL, 10);
    return (int)RC_CLAMP(number, -(1 << 29), 1 << 29);
}

/* Gives "" for a name that Icarus made up, which has a star before its quotes. */
static const char *unquote(char *word)
{
    if (*word != '"')
        return "";
    word[strlen(word) - 1] = 0;
    return word + 1;
}

static rc_status find_symbol(reader *r, const char *label, symbol **out)
{
    *out = rc_name_table_find(&r->symbols, label, strlen(label));
    if (*out)
        return RC_OK;
    RC_NEW(r->trace.arena, *out, 1, r->err);
    RC_TRY(rc_clock_trace_add_wire(&r->trace, &(*out)->wire, r->err));
    return rc_name_table_add(r->trace.arena, &r->symbols, label, strlen(label), *out, r->err);
}

/* `module, "u" "leaf" 4 12, 4 3 0, PARENT` */
static rc_status read_scope(reader *r, symbol *scope, char *line)
{
    const char *kind = next_word(&line), *name = unquote(next_word(&line)),
               *module = unquote(next_word(&line)), *last = "";
    for (const char *word; *(word = next_word(&line));)
        last = word;
    const symbol *parent = rc_name_table_find(&r->symbols, last, strlen(last));
    if (!parent && strcmp(name, "rc_probe") == 0)
        r->probe = scope;
    else if (parent && parent == r->probe)
        scope->prefix = "";
    else if (parent && parent->prefix && rc_word_index(NAMED_SCOPES, kind) >= 0 &&
             rc_is_register_path(name) && !strchr(name, '.'))
        RC_TRY(rc_arena_printf(r->trace.arena, &scope->prefix, r->err, "%s%s.", parent->prefix, name));
    r->prefix = scope->prefix;
    r->module = scope->module = parent && strcmp(kind, "module") != 0 ? parent->module : module;
    return RC_OK;
}

/* `2 /OUTPUT 6 "rgb"` */
static rc_status read_port(reader *r, char *line)
{
    next_word(&line);
    rc_net port = {.is_port = true, .input = strcmp(next_word(&line), "/INPUT") == 0};
    port.width = number_in(next_word(&line));
    const char *name = unquote(next_word(&line));
    if (!r->prefix || r->prefix[0] || !rc_is_identifier(name))
        return RC_OK;
    RC_TRY(rc_arena_printf(r->build->arena, &port.name, r->err, "%s", name));
    RC_PUSH(r->build->arena, r->build->harness.nets, port, r->err);
    return RC_OK;
}

/* *out is NULL if a bench cannot name it. It lasts until the next net is added. */
static rc_status add_net(reader *r, const char *name, rc_net **out)
{
    rc_nets *nets = &r->build->harness.nets;
    *out = NULL;
    if (!r->prefix || !rc_is_identifier(name))
        return RC_OK;
    for (size_t i = 0; !r->prefix[0] && i < nets->count && nets->items[i].is_port; i++)
        if (strcmp(nets->items[i].name, name) == 0) {
            *out = &nets->items[i];
            return RC_OK;
        }
    rc_net net = {0};
    RC_TRY(rc_arena_printf(r->build->arena, &net.name, r->err, "%s%s", r->prefix, name));
    RC_PUSH(r->build->arena, *nets, net, r->err);
    *out = &nets->items[nets->count - 1];
    return RC_OK;
}

static void read_range(char **line, rc_net *net)
{
    const int left = number_in(next_word(line)), right = number_in(next_word(line));
    if (!net)
        return;
    net->width = abs(left - right) + 1;
    net->low = RC_MIN(left, right);
    net->ascending = left < right;
}

/* `"name", 7 0` for a variable, and then its driver for a net. An element of an array of nets has the array's
 * label and its own number in place of the name. */
static rc_status read_net(reader *r, symbol *self, char *line)
{
    char *name = next_word(&line);
    rc_net *net = NULL;
    symbol *other;
    if (*name == 'v') {
        RC_TRY(find_symbol(r, name, &other));
        next_word(&line);
        read_range(&line, other->array ? &r->build->harness.nets.items[other->array - 1] : NULL);
    } else {
        RC_TRY(add_net(r, unquote(name), &net));
        read_range(&line, net);
    }
    self->wire->path = net ? net->name : NULL;
    self->wire->is_input = net && net->input;
    const char *driver = next_word(&line);
    if (*driver) {
        RC_TRY(find_symbol(r, driver, &other));
        rc_wire_join(self->wire, other->wire);
    }
    return RC_OK;
}

/* Icarus makes one dimension of several, and counts it from 0. Only the source still has them. */
static rc_status restore_dimensions(reader *r, const char *name, rc_array_shape *shape)
{
    if (shape->bounds[0].low != 0 || !r->module)
        return RC_OK;
    if (!r->outline.text.arena)
        RC_TRY(rc_outline_read(r->trace.arena, r->build->harness.bench, false, &r->outline, r->err));
    const rc_module *module = rc_outline_find_module(&r->outline, r->module);
    const rc_array_shape declared = module ? rc_outline_array_shape(&r->outline, module, name) : *shape;
    if (declared.dimensions > 1)
        *shape = declared;
    return RC_OK;
}

/* `"name", 5 2`, and then an element's range for variables; or `"name", LABEL` for a port that is another
 * array. */
static rc_status read_array(reader *r, symbol *self, char *line)
{
    rc_net *net, indices;
    const char *name = unquote(next_word(&line));
    RC_TRY(add_net(r, name, &net));
    if (!net)
        return RC_OK;
    self->array = (size_t)(net - r->build->harness.nets.items) + 1;
    net->width = 0;
    if (line[strspn(line, " ")] == 'v') {
        RC_PUSH(r->trace.arena, r->aliases, self, r->err);
        return find_symbol(r, next_word(&line), &self->alias_of);
    }
    read_range(&line, &indices);
    if (*line)
        read_range(&line, net);
    rc_array_shape shape = {1, {{indices.low, indices.low + indices.width - 1}}};
    RC_TRY(restore_dimensions(r, name, &shape));
    return rc_net_make_array(r->build->arena, net, &shape, r->err);
}

/* `posedge, WIRE, WIRE`, or `EVENT, EVENT` for any of several. */
static rc_status read_event(reader *r, symbol *self, bool is_any, char *line)
{
    const char *edge = is_any ? "" : next_word(&line);
    if (!is_any && strcmp(edge, "posedge") != 0 && strcmp(edge, "negedge") != 0)
        return RC_OK;
    for (const char *label; *(label = next_word(&line));) {
        symbol *part;
        RC_TRY(find_symbol(r, label, &part));
        if (!is_any)
            RC_PUSH(r->trace.arena, self->edges, part->wire, r->err);
        for (size_t i = 0; part != self && i < part->edges.count; i++)
            RC_PUSH(r->trace.arena, self->edges, part->edges.items[i], r->err);
    }
    return RC_OK;
}

/* A net that nothing drives has a buffer whose label starts with "o". */
static rc_status read_driver(reader *r, symbol *self, const char *label, const char *kind, char *line)
{
    const bool is_buffer = strcmp(kind, ".functor") == 0 && rc_word_index(BUFFERS, next_word(&line)) >= 0;
    if (is_buffer)
        next_word(&line);
    const char *input = next_word(&line);
    self->wire->is_select = strcmp(kind, ".part") == 0;
    const bool is_copy =
        is_buffer || self->wire->is_select || strcmp(kind, ".delay") == 0 || strcmp(kind, ".reduce/nor") == 0;
    if (!is_copy || strchr(input, '<')) {
        self->wire->driven = *label != 'o';
        return RC_OK;
    }
    if (strcmp(kind, ".delay") == 0) /* `1 (2,2,2) INPUT` */
        for (const char *word; *(word = next_word(&line));)
            input = word;
    symbol *source;
    RC_TRY(find_symbol(r, input, &source));
    self->wire->source = source->wire;
    return RC_OK;
}

static rc_status read_instruction(reader *r, const char *operation, char *line)
{
    const char *label = next_word(&line);
    symbol *operand =
        *label == 'v' || *label == 'E' ? rc_name_table_find(&r->symbols, label, strlen(label)) : NULL;
    if (!operand)
        return RC_OK;
    if (strcmp(operation, "%wait") == 0) {
        r->in_block = operand->edges.count > 1;
        if (operand->edges.count)
            RC_PUSH(r->trace.arena, r->trace.blocks, ((rc_clocked_block){.triggers = operand->edges}),
                    r->err);
    } else if (!starts_with(operation, "%load")) {
        operand->wire->driven = true;
    } else if (r->in_block) {
        RC_PUSH(r->trace.arena, r->trace.blocks.items[r->trace.blocks.count - 1].reads, operand->wire,
                r->err);
    }
    return RC_OK;
}

/* Whether `kind` is `base` for a vector, and not for a real, a string or the like. */
static bool is_vector(const char *kind, const char *base)
{
    return starts_with(kind, base) && rc_word_index(VECTOR_TYPES, kind + strlen(base)) >= 0;
}

static rc_status read_line(reader *r, char *line)
{
    const char *label = *line == ' ' ? "" : next_word(&line), *kind = next_word(&line);
    if (strcmp(label, ":vpi_time_precision") == 0 && *kind == '-') {
        const int digits = number_in(line);
        r->build->ticks_per_ns = digits >= 15 ? 1000000 : digits == 14 ? 100000 : digits == 13 ? 10000 : 1000;
    }
    if (*kind == '%')
        return read_instruction(r, kind, line);
    if (strcmp(kind, ".port_info") == 0)
        return read_port(r, line);
    r->in_block = r->in_block && strcmp(kind, ".thread") != 0;
    if (!*label || *kind != '.')
        return RC_OK;
    symbol *self;
    RC_TRY(find_symbol(r, label, &self));
    if (strcmp(kind, ".scope") == 0)
        return read_scope(r, self, line);
    if (is_vector(kind, ".var") || is_vector(kind, ".net") || is_vector(kind, ".net8"))
        return read_net(r, self, line);
    if (is_vector(kind, ".array"))
        return read_array(r, self, line);
    if (starts_with(kind, ".event"))
        return read_event(r, self, strcmp(kind, ".event/or") == 0, line);
    return read_driver(r, self, label, kind, line);
}

static void resolve_aliases(const reader *r)
{
    rc_net *nets = r->build->harness.nets.items;
    for (size_t i = 0; i < r->aliases.count; i++) {
        const symbol *alias = r->aliases.items[i];
        rc_net *net = &nets[alias->array - 1];
        if (!alias->alias_of->array)
            continue;
        const char *name = net->name;
        *net = nets[alias->alias_of->array - 1];
        net->name = name;
    }
}

/* The harness connects only vectors, so a port that is an array counts as an inner net. */
static rc_status put_ports_first(rc_build *build, rc_error *err)
{
    const rc_nets found = build->harness.nets;
    rc_nets *sorted = &build->harness.nets;
    sorted->count = 0;
    RC_RESERVE(build->arena, *sorted, found.count + 1, err);
    for (int ports = 1; ports >= 0; ports--)
        for (size_t i = 0; i < found.count; i++) {
            rc_net net = found.items[i];
            net.is_port = net.is_port && !net.array;
            net.input = net.input && net.is_port;
            if (net.is_port == ports && net.width > 0)
                sorted->items[sorted->count++] = net;
        }
    return RC_OK;
}

static rc_status read_program(reader *r)
{
    rc_build *build = r->build;
    const char *path;
    rc_bytes program;
    RC_TRY(rc_path_join(r->trace.arena, build->scratch, "probe.vvp", &path, r->err));
    if (rc_file_read(r->trace.arena, path, MAX_PROGRAM_SIZE, &program, r->err) != RC_OK)
        return RC_ENVIRONMENT_ERROR;
    build->ticks_per_ns = 1000;
    for (char *rest = (char *)program.data; rest;)
        RC_TRY(read_line(r, strsep(&rest, "\n")));
    resolve_aliases(r);
    RC_TRY(put_ports_first(build, r->err));
    return rc_clock_trace_finish(&r->trace, build->arena, &build->clock_inputs, &build->undriven_clocks,
                                 r->err);
}

rc_status rc_icarus_read_netlist(rc_build *build, rc_error *err)
{
    rc_arena arena = {0};
    const rc_status status = read_program(&(reader){build, .trace.arena = &arena, .err = err});
    rc_arena_free(&arena);
    return status;
}
