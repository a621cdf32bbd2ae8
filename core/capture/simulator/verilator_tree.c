#include "core/capture/simulator/verilator_tree.h"

#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/capture/simulator/verilator_netlist.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Deeper nodes are dropped. In JSON each takes two levels, and cJSON allows 1000. */
enum { MAX_TREE_SIZE = INT32_MAX, MAX_DEPTH = 450 };

/* The XML has these names in lower case, and the JSON in upper case. */
static const struct {
    const char *name;
    rc_ast_node_kind kind;
} KINDS[] = {
    {"varref", RC_AST_REFERENCE},
    {"varxref", RC_AST_REFERENCE},
    {"const", RC_AST_CONSTANT},
    {"module", RC_AST_MODULE},
    {"iface", RC_AST_MODULE},
    {"instance", RC_AST_INSTANCE},
    {"cell", RC_AST_INSTANCE},
    {"port", RC_AST_PIN},
    {"pin", RC_AST_PIN},
    {"begin", RC_AST_BLOCK},
    {"genblock", RC_AST_BLOCK},
    {"func", RC_AST_SUBROUTINE},
    {"task", RC_AST_SUBROUTINE},
    {"class", RC_AST_SUBROUTINE},
    {"var", RC_AST_VARIABLE},
    {"contassign", RC_AST_CONTINUOUS_ASSIGNMENT},
    {"assignw", RC_AST_CONTINUOUS_ASSIGNMENT},
    {"assign", RC_AST_ASSIGNMENT},
    {"assigndly", RC_AST_ASSIGNMENT},
    {"assignforce", RC_AST_ASSIGNMENT},
    {"sentree", RC_AST_TRIGGERS},
    {"senitem", RC_AST_TRIGGER},
    {"sel", RC_AST_SELECT},
    {"not", RC_AST_NOT},
    {"lognot", RC_AST_NOT},
    {"range", RC_AST_RANGE},
    {"basicdtype", RC_AST_BASIC_TYPE},
    {"packarraydtype", RC_AST_PACKED_ARRAY},
    {"unpackarraydtype", RC_AST_UNPACKED_ARRAY},
    {"structdtype", RC_AST_STRUCT},
    {"uniondtype", RC_AST_UNION},
    {"memberdtype", RC_AST_TYPE_ALIAS},
    {"enumdtype", RC_AST_TYPE_ALIAS},
    {"refdtype", RC_AST_TYPE_ALIAS},
};

static rc_status new_node(rc_arena *arena, const char *kind, rc_ast_node **out, rc_error *err)
{
    RC_NEW(arena, *out, 1, err);
    **out = (rc_ast_node){.name = "", .id = "", .target = "", .detail = ""};
    for (size_t i = 0; i < RC_COUNT(KINDS) && (*out)->kind == RC_AST_OTHER; i++)
        if (strcasecmp(kind, KINDS[i].name) == 0)
            (*out)->kind = KINDS[i].kind;
    return RC_OK;
}

/* The attributes or keys that hold a node's fields. */
typedef struct field_names {
    const char *id, *target, *detail;
} field_names;

static field_names fields_of(rc_ast_node_kind kind, bool is_json)
{
    static const field_names FIELDS[][2] = {
        [RC_AST_MODULE] = {{.id = "name"}, {.id = "addr"}},
        [RC_AST_INSTANCE] = {{.target = "defName"}, {.target = "modp"}},
        [RC_AST_PIN] = {{.target = "portIndex"}, {.target = "modVarp"}},
        [RC_AST_VARIABLE] = {{"pinIndex", "dtype_id", "dir"}, {"addr", "dtypep", "direction"}},
        [RC_AST_REFERENCE] = {{.target = "dotted"}, {.target = "dotted"}},
        [RC_AST_TRIGGER] = {{.detail = "edgeType"}, {.detail = "edgeType"}},
        [RC_AST_BASIC_TYPE] = {{"id", "sub_dtype_id", NULL}, {"addr", "refDTypep", "range"}},
    };
    return FIELDS[RC_MIN(kind, RC_AST_BASIC_TYPE)][is_json];
}

static rc_status note_file(rc_build *build, const char *name, rc_error *err)
{
    RC_TRY(rc_arena_printf(build->arena, &name, err, "%s", name));
    return rc_build_note_file(build, name, err);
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
    rc_build *build;
    rc_arena *arena;
    int depth;
    rc_ast_node **places[MAX_DEPTH + 1]; /* where the next node of each depth goes */
    rc_status status;
    rc_error *err;
} xml_reader;

static const char *attribute(const char **attributes, const char *name)
{
    while (*attributes && strcmp(*attributes, name) != 0)
        attributes += 2;
    return *attributes ? attributes[1] : NULL;
}

/* Expat's text does not last. Leaves *out alone if there is no such attribute. */
static rc_status copy_attribute(const xml_reader *r, const char **attributes, const char *name,
                                const char **out)
{
    const char *value = name ? attribute(attributes, name) : NULL;
    return value ? rc_arena_printf(r->arena, out, r->err, "%s", value) : RC_OK;
}

static rc_status take_xml_element(xml_reader *r, const char *element, const char **attributes)
{
    if (strcmp(element, "file") == 0 && attribute(attributes, "filename"))
        RC_TRY(note_file(r->build, attribute(attributes, "filename"), r->err));
    rc_ast_node *node;
    RC_TRY(new_node(r->arena, element, &node, r->err));
    *r->places[r->depth] = node;
    r->places[r->depth] = &node->next;
    r->places[r->depth + 1] = &node->child;

    RC_TRY(copy_attribute(r, attributes, "name", &node->name));
    const field_names fields = fields_of(node->kind, false);
    RC_TRY(copy_attribute(r, attributes, fields.id, &node->id));
    RC_TRY(copy_attribute(r, attributes, fields.target, &node->target));
    node->is_constant = attribute(attributes, "param") || attribute(attributes, "localparam");
    const char *left = attribute(attributes, "left"), *right = attribute(attributes, "right");
    if (left && right)
        return rc_arena_printf(r->arena, &node->detail, r->err, "%s:%s", left, right);
    return copy_attribute(r, attributes, fields.detail, &node->detail);
}

static void start_element(void *context, const char *element, const char **attributes)
{
    xml_reader *r = context;
    if (r->status == RC_OK && r->depth < MAX_DEPTH)
        r->status = take_xml_element(r, element, attributes);
    r->depth++;
}

static void end_element(void *context, const char *element)
{
    (void)element;
    ((xml_reader *)context)->depth--;
}

static rc_status read_xml_tree(rc_build *build, rc_arena *arena, rc_ast_node **out, rc_error *err)
{
    rc_bytes text;
    RC_TRY(read_text(build, arena, RC_VERILATOR_TREE ".xml", &text, err));
    xml_reader r = {build, arena, .places = {out}, .err = err};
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
    return whole ? RC_OK : unreadable("XML", err);
}

/* Empties what is nested too deeply for cJSON, as long chains of statements can be. */
static void prune_json(char *text)
{
    char *out = text;
    bool in_string = false, escaped = false;
    for (int depth = 0; *text; text++) {
        depth -= !in_string && (*text == '}' || *text == ']');
        if (depth < 2 * MAX_DEPTH)
            *out++ = (char)((unsigned char)*text < ' ' ? ' ' : *text);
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

static rc_status read_json(const rc_build *build, rc_arena *arena, const char *name, cJSON **out,
                           rc_error *err)
{
    rc_bytes text;
    RC_TRY(read_text(build, arena, name, &text, err));
    prune_json((char *)text.data);
    *out = cJSON_Parse((const char *)text.data);
    return *out ? rc_arena_defer(arena, delete_json, *out, err) : unreadable("JSON", err);
}

static const char *text_or_empty(const cJSON *object, const char *key)
{
    const char *text = key ? rc_json_text(object, key) : NULL;
    return text ? text : "";
}

static rc_status take_json_node(rc_arena *arena, const cJSON *object, rc_ast_node **out, rc_error *err)
{
    RC_TRY(new_node(arena, text_or_empty(object, "type"), out, err));
    rc_ast_node *node = *out, **place = &node->child;
    const bool is_variable = node->kind == RC_AST_VARIABLE;
    node->name = text_or_empty(object, node->kind == RC_AST_BASIC_TYPE ? "keyword" : "name");
    const field_names fields = fields_of(node->kind, true);
    node->id = text_or_empty(object, fields.id);
    node->target = text_or_empty(object, fields.target);
    node->detail = text_or_empty(object, fields.detail);
    node->is_constant = is_variable && (rc_json_flag(object, "isParam") ||
                                        strcmp(text_or_empty(object, "varType"), "GENVAR") == 0);
    for (const cJSON *list = object->child; list; list = list->next)
        for (const cJSON *child = list->child; child; child = child->next) {
            RC_TRY(take_json_node(arena, child, place, err));
            place = &(*place)->next;
        }
    return RC_OK;
}

static rc_status read_json_tree(rc_build *build, rc_arena *arena, rc_ast_node **out, rc_error *err)
{
    cJSON *meta = NULL, *root = NULL;
    const cJSON *file;
    RC_TRY(read_json(build, arena, RC_VERILATOR_TREE ".tree.meta.json", &meta, err));
    cJSON_ArrayForEach (file, rc_json_get(meta, "files"))
        if (rc_json_text(file, "filename"))
            RC_TRY(note_file(build, rc_json_text(file, "filename"), err));
    RC_TRY(read_json(build, arena, RC_VERILATOR_TREE ".tree.json", &root, err));
    return take_json_node(arena, root, out, err);
}

static rc_status read_tree(rc_build *build, bool is_json, rc_error *err)
{
    rc_arena arena = {0};
    rc_ast_node *root = NULL;
    rc_status status = (is_json ? read_json_tree : read_xml_tree)(build, &arena, &root, err);
    if (status == RC_OK)
        status = rc_verilator_read_netlist(build, &arena, root, err);
    rc_arena_free(&arena);
    return status;
}

rc_status rc_verilator_read_xml_tree(rc_build *build, rc_error *err)
{
    return read_tree(build, false, err);
}

rc_status rc_verilator_read_json_tree(rc_build *build, rc_error *err)
{
    return read_tree(build, true, err);
}
