#include "core/capture/simulator/verilator_tree.h"

#include "core/base/numbers.h"
#include "core/base/path.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TREE_SIZE = INT32_MAX, MAX_TYPE_DEPTH = 100 };

/* In the order of TYPE_NAMES. Both forms use those names, in either letter case. */
typedef enum type_kind { BASIC, PACKED_ARRAY, STRUCT, UNION, MEMBER, ENUM, REFERENCE } type_kind;
static const char *const TYPE_NAMES[] = {"basicdtype",  "packarraydtype", "structdtype", "uniondtype",
                                         "memberdtype", "enumdtype",      "refdtype",    NULL};
/* The basic types that are one bit wide when they have no range. */
static const char *const BIT_TYPES[] = {"logic", "bit", NULL};

/* The members of a struct or union follow it. */
typedef struct data_type {
    type_kind kind;
    const char *id, *inner; /* `inner` is the id of the type that it is made of */
    int bounds[2], bound_count;
} data_type;

typedef struct port {
    const char *name, *type;
    bool input;
} port;

typedef struct tree {
    rc_build *build;
    RC_LIST(data_type) types;
    RC_LIST(port) ports;
} tree;

static const data_type *find_type(const tree *t, const char *id)
{
    for (size_t i = 0; id && i < t->types.count; i++)
        if (t->types.items[i].id && strcmp(t->types.items[i].id, id) == 0)
            return &t->types.items[i];
    return NULL;
}

/* Its width is 0 for a type that is no vector, such as a real or an unpacked array. */
static rc_net net_of_type(const tree *t, const char *id, int depth)
{
    const data_type *type = depth < MAX_TYPE_DEPTH ? find_type(t, id) : NULL;
    if (!type)
        return (rc_net){0};
    const int *bounds = type->bounds, count = type->bound_count == 2 ? abs(bounds[0] - bounds[1]) + 1 : 0;
    if (type->kind == BASIC)
        return (rc_net){
            .width = count, .low = RC_MIN(bounds[0], bounds[1]), .ascending = bounds[0] < bounds[1]};
    if (type->kind == PACKED_ARRAY)
        return (rc_net){.width = count * net_of_type(t, type->inner, depth + 1).width};
    if (type->kind != STRUCT && type->kind != UNION)
        return net_of_type(t, type->inner, depth + 1);
    int width = 0;
    for (const data_type *member = type + 1;
         member < t->types.items + t->types.count && member->kind == MEMBER; member++) {
        const int part = net_of_type(t, member->inner, depth + 1).width;
        if (part == 0)
            return (rc_net){0};
        width = type->kind == UNION ? RC_MAX(width, part) : width + part;
    }
    return (rc_net){.width = width};
}

static rc_status add_ports(const tree *t, rc_error *err)
{
    for (size_t i = 0; i < t->ports.count; i++) {
        const port *found = &t->ports.items[i];
        rc_net net = net_of_type(t, found->type, 0);
        net.name = found->name;
        net.is_port = true;
        net.input = found->input;
        if (net.width > 0 && net.name && rc_is_identifier(net.name))
            RC_PUSH(t->build->arena, t->build->harness.nets, net, err);
    }
    return RC_OK;
}

static rc_status read_text(const rc_build *build, rc_arena *arena, const char *name, rc_bytes *out,
                           rc_error *err)
{
    const char *path;
    RC_TRY(rc_path_join(arena, build->scratch, name, &path, err));
    return rc_file_read(arena, path, MAX_TREE_SIZE, out, err) == RC_OK ? RC_OK : RC_ENVIRONMENT_ERROR;
}

static rc_status unreadable(const char *form, rc_error *err)
{
    return rc_environment_error(err, "cannot read Verilator's %s of the design; is the scratch folder full?",
                                form);
}

typedef struct xml_reader {
    tree tree;
    int depth;
    bool in_top;
    rc_status status;
    rc_error *err;
} xml_reader;

static const char *attribute(const char **attributes, const char *name)
{
    while (*attributes && strcmp(*attributes, name) != 0)
        attributes += 2;
    return *attributes ? attributes[1] : NULL;
}

/* Expat's text does not last. *out is NULL if there is no such attribute. */
static rc_status copy_attribute(const xml_reader *r, const char **attributes, const char *name,
                                const char **out)
{
    *out = attribute(attributes, name);
    return *out ? rc_arena_printf(r->tree.build->arena, out, r->err, "%s", *out) : RC_OK;
}

static rc_status take_xml_type(xml_reader *r, type_kind kind, const char **attributes)
{
    data_type type = {.kind = kind};
    const char *left = attribute(attributes, "left"), *right = attribute(attributes, "right");
    const char *name = attribute(attributes, "name");
    RC_TRY(copy_attribute(r, attributes, "id", &type.id));
    RC_TRY(copy_attribute(r, attributes, "sub_dtype_id", &type.inner));
    if (left && right) {
        type.bounds[0] = (int)strtol(left, NULL, 10);
        type.bounds[1] = (int)strtol(right, NULL, 10);
    }
    if (kind == BASIC && (left || (name && rc_word_index(BIT_TYPES, name) >= 0)))
        type.bound_count = 2;
    RC_PUSH(r->tree.build->arena, r->tree.types, type, r->err);
    return RC_OK;
}

/* A packed array's bounds are the two constants in it, such as 32'sh3. */
static void take_xml_bound(tree *t, const char *constant)
{
    data_type *last = t->types.count ? &t->types.items[t->types.count - 1] : NULL;
    const char *digits = constant ? strchr(constant, 'h') : NULL;
    if (last && digits && last->kind == PACKED_ARRAY && last->bound_count < 2)
        last->bounds[last->bound_count++] = (int)strtoll(digits + 1, NULL, 16);
}

static rc_status take_xml_element(xml_reader *r, const char *element, const char **attributes)
{
    enum { PORT_DEPTH = 4 }; /* verilator_xml, netlist, module, var */
    const char *direction = attribute(attributes, "dir"), *name;
    if (r->depth == PORT_DEPTH - 1)
        r->in_top = attribute(attributes, "topModule");
    if (strcmp(element, "file") == 0) {
        RC_TRY(copy_attribute(r, attributes, "filename", &name));
        return name ? rc_build_note_file(r->tree.build, name, r->err) : RC_OK;
    }
    if (r->in_top && r->depth == PORT_DEPTH && direction && strcmp(element, "var") == 0) {
        port found = {.input = strcmp(direction, "input") == 0};
        RC_TRY(copy_attribute(r, attributes, "name", &found.name));
        RC_TRY(copy_attribute(r, attributes, "dtype_id", &found.type));
        RC_PUSH(r->tree.build->arena, r->tree.ports, found, r->err);
    }
    if (strcmp(element, "const") == 0)
        take_xml_bound(&r->tree, attribute(attributes, "name"));
    const int kind = rc_word_index(TYPE_NAMES, element);
    return kind < 0 ? RC_OK : take_xml_type(r, (type_kind)kind, attributes);
}

static void start_element(void *context, const char *element, const char **attributes)
{
    xml_reader *r = context;
    r->depth++;
    if (r->status == RC_OK)
        r->status = take_xml_element(r, element, attributes);
}

static void end_element(void *context, const char *element)
{
    (void)element;
    ((xml_reader *)context)->depth--;
}

rc_status rc_verilator_read_xml_tree(rc_build *build, rc_error *err)
{
    rc_bytes text;
    RC_TRY(read_text(build, build->arena, RC_VERILATOR_TREE ".xml", &text, err));
    xml_reader r = {.tree.build = build, .err = err};
    /* Verilator writes each byte of a string as a character reference, though XML forbids the control
     * characters. */
    for (char *at = (char *)text.data; (at = strstr(at, "&#")); at++)
        if (strtol(at + 2, NULL, 10) < ' ')
            *at = '?';
    XML_Parser parser = XML_ParserCreate("ISO-8859-1");
    if (!parser)
        return rc_out_of_memory(err);
    XML_SetUserData(parser, &r);
    XML_SetElementHandler(parser, start_element, end_element);
    const bool whole = XML_Parse(parser, (const char *)text.data, (int)text.size, true) == XML_STATUS_OK;
    XML_ParserFree(parser);
    RC_TRY(r.status);
    return whole ? add_ports(&r.tree, err) : unreadable("XML", err);
}

/* Empties what is nested deeper than the members of types. Statements can nest deeper than cJSON allows. */
static void prune_json(char *text)
{
    enum { KEPT_DEPTH = 8 };
    char *out = text;
    bool in_string = false, escaped = false;
    for (int depth = 0; *text; text++) {
        depth -= !in_string && (*text == '}' || *text == ']');
        if (depth < KEPT_DEPTH)
            *out++ = (unsigned char)*text < ' ' ? ' ' : *text;
        depth += !in_string && (*text == '{' || *text == '[');
        in_string ^= *text == '"' && !escaped;
        escaped = !escaped && *text == '\\';
    }
    *out = 0;
}

static void delete_json(void *root)
{
    cJSON_Delete(root);
}

static rc_status read_json(const rc_build *build, const char *name, cJSON **out, rc_error *err)
{
    rc_arena arena = {0};
    rc_bytes text;
    const rc_status status = read_text(build, &arena, name, &text, err);
    if (status == RC_OK) {
        prune_json((char *)text.data);
        *out = cJSON_Parse((const char *)text.data);
    }
    rc_arena_free(&arena);
    RC_TRY(status);
    return *out ? rc_arena_defer(build->arena, delete_json, *out, err) : unreadable("JSON", err);
}

static rc_status take_json_type(tree *t, type_kind kind, const cJSON *node, rc_error *err)
{
    data_type type = {kind, rc_json_text(node, "addr"), .inner = rc_json_text(node, "refDTypep")};
    const char *range = rc_json_text(node, kind == BASIC ? "range" : "declRange"),
               *keyword = rc_json_text(node, "keyword");
    if (range) { /* "7:0" or "[7:0]" */
        char *colon;
        type.bounds[0] = (int)strtol(range + (*range == '['), &colon, 10);
        type.bounds[1] = *colon ? (int)strtol(colon + 1, NULL, 10) : 0;
    }
    if (range || (keyword && rc_word_index(BIT_TYPES, keyword) >= 0))
        type.bound_count = 2;
    RC_PUSH(t->build->arena, t->types, type, err);
    return RC_OK;
}

static rc_status take_json_node(tree *t, const cJSON *node, rc_error *err)
{
    const char *name = rc_json_text(node, "type"), *direction = rc_json_text(node, "direction");
    const int kind = name ? rc_word_index(TYPE_NAMES, name) : -1;
    if (kind >= 0)
        RC_TRY(take_json_type(t, (type_kind)kind, node, err));
    if (direction && rc_json_flag(node, "isPrimaryIO")) {
        const port found = {rc_json_text(node, "name"), rc_json_text(node, "dtypep"),
                            strcmp(direction, "INPUT") == 0};
        RC_PUSH(t->build->arena, t->ports, found, err);
    }
    for (const cJSON *child = node->child; child; child = child->next)
        if (child->child)
            RC_TRY(take_json_node(t, child, err));
    return RC_OK;
}

rc_status rc_verilator_read_json_tree(rc_build *build, rc_error *err)
{
    cJSON *meta = NULL, *root = NULL;
    const cJSON *file;
    RC_TRY(read_json(build, RC_VERILATOR_TREE ".tree.meta.json", &meta, err));
    cJSON_ArrayForEach (file, rc_json_get(meta, "files"))
        if (rc_json_text(file, "filename"))
            RC_TRY(rc_build_note_file(build, rc_json_text(file, "filename"), err));
    tree t = {.build = build};
    RC_TRY(read_json(build, RC_VERILATOR_TREE ".tree.json", &root, err));
    RC_TRY(take_json_node(&t, root, err));
    return add_ports(&t, err);
}
