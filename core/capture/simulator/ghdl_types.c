#include "core/capture/simulator/ghdl_types.h"

#include <string.h>

static bool take(const char **at, const char *text)
{
    const bool found = strncmp(*at, text, strlen(text)) == 0;
    *at += found ? strlen(text) : 0;
    return found;
}

static bool take_integer(const char **at, int64_t *out)
{
    const bool negative = take(at, "-");
    if (!rc_scan_decimal(at, (int64_t)INT32_MAX + negative, out))
        return false;
    *out = negative ? -*out : *out;
    return true;
}

static bool take_range(const char **at, rc_vhdl_type *type)
{
    int64_t left, right;
    if (!take_integer(at, &left))
        return false;
    type->ascending = take(at, " to ");
    if (!(type->ascending || take(at, " downto ")) || !take_integer(at, &right) || **at == '.')
        return false;
    type->low = type->ascending ? left : right;
    type->high = type->ascending ? right : left;
    return true;
}

static rc_status copy_type(rc_ghdl_types *types, const rc_vhdl_type *type, rc_vhdl_type **out, rc_error *err)
{
    RC_NEW(types->arena, *out, 1, err);
    if (type)
        **out = *type;
    return RC_OK;
}

static rc_status constrain(rc_ghdl_types *types, const char **at, rc_vhdl_type *type, rc_error *err);

/* Such as "red (7 downto 0), green (7 downto 0))". */
static rc_status constrain_record(rc_ghdl_types *types, const char **at, rc_vhdl_type *type, rc_error *err)
{
    const rc_vhdl_field *shared = type->fields.items;
    RC_NEW(types->arena, type->fields.items, type->fields.count + 1, err);
    for (size_t i = 0; i < type->fields.count; i++) {
        rc_vhdl_field *field = &type->fields.items[i];
        const size_t length = strlen(shared[i].name);
        rc_vhdl_type *own;
        *field = shared[i];
        if (strncmp(*at, field->name, length) != 0 || (*at)[length] != ' ')
            continue;
        *at += length;
        RC_TRY(copy_type(types, field->type, &own, err));
        RC_TRY(constrain(types, at, own, err));
        field->type = own;
        take(at, ", ");
    }
    type->kind = take(at, ")") ? type->kind : RC_VHDL_OTHER;
    return RC_OK;
}

/* Such as " (0 to 1, 0 to 3) (7 downto 0)". An array that an enumeration indexes has no nets. */
static rc_status constrain(rc_ghdl_types *types, const char **at, rc_vhdl_type *type, rc_error *err)
{
    if (!take(at, type->is_inner ? ", " : " ("))
        return RC_OK;
    if (type->kind == RC_VHDL_RECORD)
        return constrain_record(types, at, type, err);
    if (type->kind != RC_VHDL_ARRAY || !take_range(at, type)) {
        type->kind = RC_VHDL_OTHER;
        return RC_OK;
    }
    rc_vhdl_type *element;
    RC_TRY(copy_type(types, type->element, &element, err));
    type->element = element;
    take(at, ")");
    return constrain(types, at, element, err);
}

static const rc_vhdl_type *find_type(const rc_ghdl_types *types, const char *name, size_t length)
{
    for (size_t i = types->named.count; i-- > 0;)
        if (strncmp(types->named.items[i].name, name, length) == 0 && !types->named.items[i].name[length])
            return types->named.items[i].type;
    return NULL;
}

rc_status rc_ghdl_read_subtype(rc_ghdl_types *types, const char *text, rc_vhdl_type **out, rc_error *err)
{
    static const char VECTOR[] = "std_ulogic_vector";
    const size_t length = strcspn(text, " ");
    const rc_vhdl_type *named = find_type(types, text, length);
    /* GHDL does not list the types of a generic package, such as IEEE's for fixed point. */
    const char *rest = text;
    if (!named && (take(&rest, "unresolved_ufixed ") || take(&rest, "unresolved_sfixed ")))
        named = find_type(types, VECTOR, strlen(VECTOR));
    RC_TRY(copy_type(types, named, out, err));
    text += length;
    if ((*out)->kind == RC_VHDL_INTEGER && take(&text, " range ") && !take_range(&text, *out))
        (*out)->kind = RC_VHDL_OTHER;
    return constrain(types, &text, *out, err);
}

/* `indices` follows the parenthesis before them. It has no bounds yet. */
static rc_status read_array(rc_ghdl_types *types, const char *indices, rc_vhdl_type **out, rc_error *err)
{
    const char *element = strstr(indices, ") of ");
    if (!element)
        return copy_type(types, NULL, out, err);
    RC_TRY(rc_ghdl_read_subtype(types, element + strlen(") of "), out, err));
    for (const char *at = element; at >= indices; at--)
        if (*at == ',' || at == indices)
            RC_TRY(copy_type(
                types, &(rc_vhdl_type){RC_VHDL_ARRAY, .high = -1, .is_inner = at > indices, .element = *out},
                out, err));
    return RC_OK;
}

static rc_vhdl_type enumeration_of(const char *name, const char *literals)
{
    rc_vhdl_type type = {strcmp(name, "std_ulogic") == 0 ? RC_VHDL_LOGIC : RC_VHDL_ENUMERATION, .base = name};
    for (; (literals = strstr(literals, ", ")); literals++)
        type.high++;
    return type;
}

static rc_status read_definition(rc_ghdl_types *types, const char *kind, const char *name, const char *text,
                                 rc_vhdl_type **out, rc_error *err)
{
    rc_vhdl_type integer = {RC_VHDL_INTEGER, .base = name};
    const char *after_range = text, *bounds = text + strcspn(text, " ");
    if (rc_word_index((const char *const[]){"type_b1", "type_e8", "type_e32", NULL}, kind) >= 0) {
        const rc_vhdl_type enumeration = enumeration_of(name, text);
        return copy_type(types, &enumeration, out, err);
    }
    if (strcmp(text, "record") == 0)
        return copy_type(types, &(rc_vhdl_type){.kind = RC_VHDL_RECORD}, out, err);
    if (take(&text, "array ("))
        return read_array(types, text, out, err);
    if (take_range(&after_range, &integer))
        return copy_type(types, &integer, out, err);
    if (strcmp(kind, "subtype_array") != 0 || !strstr(text, ") of "))
        return rc_ghdl_read_subtype(types, text, out, err);
    /* A type that is declared with its bounds: "name (0 to 3) of element". */
    RC_TRY(read_array(types, bounds + strlen(" ("), out, err));
    return constrain(types, &bounds, *out, err);
}

/* It belongs to the latest type. */
static rc_status add_field(rc_ghdl_types *types, const char *text, rc_error *err)
{
    rc_vhdl_type *record = types->named.count ? types->named.items[types->named.count - 1].type : NULL, *type;
    const char *colon = strstr(text, ": "), *name;
    if (!record || record->kind != RC_VHDL_RECORD || !colon)
        return RC_OK;
    RC_TRY(rc_arena_printf(types->arena, &name, err, "%.*s", (int)(colon - text), text));
    RC_TRY(rc_ghdl_read_subtype(types, colon + 2, &type, err));
    if (rc_is_identifier(name))
        RC_PUSH(types->arena, record->fields, ((rc_vhdl_field){name, type}), err);
    return RC_OK;
}

rc_status rc_ghdl_declare_type(rc_ghdl_types *types, const char *kind, const char *text, rc_error *err)
{
    if (strcmp(kind, "element") == 0)
        return add_field(types, text, err);
    const char *is = strstr(text, " is ");
    if (!strstr(kind, "type_") || !is)
        return RC_OK;
    rc_named_type named;
    const char *expanded;
    RC_TRY(rc_arena_printf(types->arena, &named.name, err, "%.*s", (int)(is - text), text));
    RC_TRY(rc_arena_printf(types->arena, &expanded, err, "%s%s", types->package.text, named.name));
    RC_TRY(read_definition(types, kind, expanded, is + strlen(" is "), &named.type, err));
    RC_PUSH(types->arena, types->named, named, err);
    return RC_OK;
}
