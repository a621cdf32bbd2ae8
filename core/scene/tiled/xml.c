#include "core/scene/tiled/xml.h"

#include "core/scene/tiled/format.h"

#include <expat.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The deepest element that is kept is a template's tileset's tile. */
enum { MAX_FILE_SIZE = 20 << 20, MAX_VALUES = 1 << 22, MAX_DEPTH = 4 };

typedef struct element {
    cJSON *object; /* NULL if the element is dropped */
    const rc_type *type;
} element;

typedef struct reader {
    element root, open[MAX_DEPTH];
    int depth;
    bool other_root;
} reader;

/* What does not fit its type stays text, for the check to report. */
static void add_attribute(element to, const char *key, const char *text)
{
    const rc_type *type = rc_type_of_key(to.type, key);
    if (!type || rc_json_get(to.object, key))
        return;
    char *end, color[16];
    const double number = strtod(text, &end);
    const bool numeric = end != text && !*end && isfinite(number);
    snprintf(color, sizeof color, "#%.10s", text + (*text == '#'));
    if (numeric && type->kind == RC_KIND_FLAG)
        cJSON_AddBoolToObject(to.object, key, number != 0);
    else if (numeric && (type->kind == RC_KIND_NUMBER || type->kind == RC_KIND_INTEGER))
        cJSON_AddNumberToObject(to.object, key, number);
    else
        cJSON_AddStringToObject(to.object, key, type->kind == RC_KIND_COLOR ? color : text);
}

static element add_child(element parent, const char *name, const char **attributes)
{
    const char *key = strcmp(name, "tile") == 0 ? "tiles" : name;
    const rc_type *type = rc_type_of_key(parent.type, key);
    if (!type)
        return (element){0};
    cJSON *present = rc_json_get(parent.object, key);
    if (type->kind == RC_KIND_EITHER)
        return (element){rc_json_add_object(present ? present : cJSON_AddArrayToObject(parent.object, key)),
                         type->item->item};
    if (type->kind == RC_KIND_RECORD && !present)
        return (element){cJSON_AddObjectToObject(parent.object, key), type};
    if (type->kind == RC_KIND_LIST && !present)
        cJSON_AddArrayToObject(parent.object, key);
    for (; strcmp(name, "image") == 0 && *attributes; attributes += 2) {
        if (strcmp(attributes[0], "source") == 0)
            add_attribute(parent, "image", attributes[1]);
        if (strcmp(attributes[0], "trans") == 0)
            add_attribute(parent, "transparentcolor", attributes[1]);
    }
    return (element){0};
}

static void start_element(void *context, const char *name, const char **attributes)
{
    reader *r = context;
    const int depth = r->depth++;
    if (depth >= MAX_DEPTH)
        return;
    element *opened = &r->open[depth];
    if (depth == 0) {
        r->other_root = strcmp(name, r->root.type->name) != 0;
        *opened = r->root;
    } else {
        *opened = opened[-1].object ? add_child(opened[-1], name, attributes) : (element){0};
    }
    for (; opened->object && *attributes; attributes += 2)
        add_attribute(*opened, attributes[0], attributes[1]);
}

static void end_element(void *context, const char *name)
{
    (void)name;
    ((reader *)context)->depth--;
}

static rc_status parse_xml(rc_arena *arena, const char *path, const char *text, const rc_type *type,
                           rc_json *out, rc_error *err)
{
    out->path = path;
    RC_TRY(rc_json_create(arena, &out->root, err));
    reader r = {.root = {out->root, type}};
    XML_Parser parser = XML_ParserCreate(NULL);
    if (!parser)
        return rc_out_of_memory(err);
    XML_SetUserData(parser, &r);
    XML_SetElementHandler(parser, start_element, end_element);
    rc_status status = RC_OK;
    if (XML_Parse(parser, text, (int)strlen(text), true) != XML_STATUS_OK)
        status = rc_bad_input(err, "%s: line %lu: is not well-formed XML: %s", path,
                              XML_GetCurrentLineNumber(parser), XML_ErrorString(XML_GetErrorCode(parser)));
    else if (r.other_root)
        status = rc_bad_input(err, "%s: is not a Tiled %s", path, type->name);
    XML_ParserFree(parser);
    return status;
}

rc_status rc_tiled_read_xml_or_json(rc_arena *arena, const char *path, const rc_type *type, rc_json *out,
                                    rc_error *err)
{
    const char *text;
    RC_TRY(rc_file_read_text(arena, path, MAX_FILE_SIZE, &text, err));
    if (text[strspn(text, " \t\r\n")] == '<') {
        RC_TRY(parse_xml(arena, path, text, type, out, err));
    } else {
        RC_TRY(rc_json_check_count(path, text, MAX_VALUES, err));
        RC_TRY(rc_json_parse(arena, path, text, out, err));
    }
    return rc_json_check_known_keys(out, type, err);
}
