/* Users' text reaches VHDL only as a checked hex literal or as a string, which the attribute 'value reads
 * where another type is wanted. */
#include "core/capture/simulator/ghdl_generics.h"

#include "core/base/numbers.h"
#include "core/capture/simulator/ghdl_names.h"
#include "core/capture/vhdl/edits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define VECTORS "std_logic_vector std_ulogic_vector unsigned signed u_unsigned u_signed bit_vector"

enum { MAX_SUBTYPE_DEPTH = 16, FIRST_LINE = 5 };

static const rc_vhdl_token *type_mark(const rc_vhdl_token *subtype)
{
    while (rc_vhdl_is(subtype + 1, "."))
        subtype += 2;
    return subtype;
}

static const rc_vhdl_token *find_subtype(const rc_vhdl_outline *outline, const rc_vhdl_token *name)
{
    for (size_t i = 0; i < outline->units.count; i++) {
        const rc_vhdl_unit *unit = &outline->units.items[i];
        for (const rc_vhdl_token *at = unit->keyword; rc_vhdl_is(unit->keyword, "package") && at < unit->end;
             at++)
            if (rc_vhdl_is(at, "subtype") && rc_vhdl_same(at + 1, name))
                return type_mark(at + 3);
    }
    return NULL;
}

/* Follows the subtypes that packages declare. */
static const rc_vhdl_token *base_type(const rc_vhdl_outline *outline, const rc_vhdl_interface *generic)
{
    const rc_vhdl_token *mark = type_mark(generic->subtype), *base;
    for (int i = 0; i < MAX_SUBTYPE_DEPTH && (base = find_subtype(outline, mark)); i++)
        mark = base;
    return mark;
}

bool rc_ghdl_is_unconstrained(const rc_vhdl_interface *item)
{
    const rc_vhdl_token *mark = type_mark(item->subtype);
    return rc_vhdl_is_any(mark, VECTORS) && mark + 1 == item->value;
}

static const cJSON *parameter_for(const rc_bench *bench, const rc_vhdl_interface *generic)
{
    const cJSON *item = bench->parameters->child;
    while (item && !rc_vhdl_is(generic->name, item->string))
        item = item->next;
    return item;
}

static rc_status no_such_generic(const rc_build *build, const cJSON *item, rc_error *err)
{
    const rc_vhdl_interfaces *generics = &build->vhdl->entity->generics;
    rc_error_set(err, "%s has no such generic", build->harness.bench->top);
    for (size_t i = 0; i < generics->count; i++)
        rc_error_append(err, "%s%.*s", i ? ", " : "; it has ", generics->items[i].name->length,
                        generics->items[i].name->text);
    rc_json_locate(err, &build->harness.bench->file, item);
    return RC_ENVIRONMENT_ERROR;
}

rc_status rc_ghdl_check_generics(const rc_build *build, rc_error *err)
{
    const rc_bench *bench = build->harness.bench;
    const rc_vhdl_unit *entity = build->vhdl->entity;
    if (entity->has_other_generic)
        return rc_environment_error(err,
                                    "%s: %s has a generic type, subprogram or package, which a bench cannot "
                                    "give; make \"top\" an entity that instantiates it",
                                    bench->file.path, bench->top);
    for (const cJSON *item = bench->parameters->child; item; item = item->next) {
        const rc_vhdl_token name = rc_vhdl_name(item->string);
        const rc_vhdl_interface *generic = rc_vhdl_find_interface(&entity->generics, &name);
        if (!generic)
            return no_such_generic(build, item, err);
        if (parameter_for(bench, generic) != item)
            return rc_bad_json(err, &bench->file, item, "is given twice, as letter case does not count");
    }
    for (size_t i = 0; i < entity->generics.count; i++) {
        const rc_vhdl_interface *generic = &entity->generics.items[i];
        if (generic->value == generic->end && !parameter_for(bench, generic))
            return rc_environment_error(err,
                                        "%1$s: the generic %3$.*2$s has no default; give it a value in the "
                                        "bench's \"parameters\", or "
                                        "to init as -P %3$.*2$s=VALUE",
                                        bench->file.path, generic->name->length, generic->name->text);
    }
    return RC_OK;
}

static void write_string(FILE *file, const char *text)
{
    fputc('"', file);
    for (const uint8_t *c = (const uint8_t *)text; *c; c++)
        fprintf(file, *c < ' ' || *c > '~' ? "\" & character'val(%d) & \"" : *c == '"' ? "\"%c" : "%c", *c);
    fputc('"', file);
}

static void write_vector(FILE *file, int64_t value, size_t index, const rc_vhdl_token *name, bool of_bit)
{
    fprintf(file, "rc_type%zu(%s" RC_GHDL_VALUES "to_generic(\"", index,
            of_bit ? "ieee.std_logic_1164.to_bitvector(ieee.std_logic_1164.std_ulogic_vector(" : "");
    for (int bit = rc_bit_length((uint64_t)(value < 0 ? ~value : value)); bit >= 0; bit--)
        fputc('0' + (int)((uint64_t)value >> bit & 1), file);
    fprintf(file, "\", rc_type%zu'length, \"%.*s\")%s)", index, name->length, name->text, of_bit ? "))" : "");
}

/* NULL if the value suits the type, or else what that needs. */
static const char *write_number(FILE *file, const rc_vhdl_interface *generic, size_t index,
                                const rc_vhdl_token *type, double value)
{
    const bool is_bit = value == 0 || value == 1;
    if (rc_vhdl_is(type, "real"))
        fprintf(file, "%.17e", value);
    else if (rc_vhdl_is_any(type, "string time delay_length"))
        return rc_vhdl_is(type, "string") ? "text" : "text with a unit, such as \"10 ns\"";
    else if (value != floor(value))
        return "a whole number";
    else if (rc_vhdl_is_any(type, "boolean bit std_logic std_ulogic") && !is_bit)
        return "0 or 1";
    else if (rc_vhdl_is(type, "boolean"))
        fputs(value == 1 ? "true" : "false", file);
    else if (rc_vhdl_is_any(type, "bit std_logic std_ulogic"))
        fprintf(file, "'%d'", (int)value);
    else if (rc_ghdl_is_unconstrained(generic))
        return "its bits as text, such as \"0110\", as it has no range";
    else if (rc_vhdl_is_any(type, VECTORS))
        write_vector(file, (int64_t)value, index, generic->name, rc_vhdl_is(type, "bit_vector"));
    else
        fprintf(file, "%.0f", value);
    return NULL;
}

static void write_text(FILE *file, size_t index, const rc_vhdl_token *type, const char *text)
{
    int end = 0;
    if (sscanf(text, "%*1[xX]\"%*[0-9a-fA-F_]\"%n", &end) == 0 && end && !text[end] &&
        rc_vhdl_is_any(type, VECTORS)) {
        fputs(text, file);
        return;
    }
    if (rc_vhdl_is_any(type, "string " VECTORS)) {
        write_string(file, text);
        return;
    }
    const bool is_character =
        rc_vhdl_is_any(type, "bit std_logic std_ulogic character") && text[0] && !text[1];
    fprintf(file, "rc_type%zu'value(", index);
    write_string(file, is_character ? (const char[]){'\'', text[0], '\'', 0} : text);
    fputc(')', file);
}

rc_status rc_ghdl_write_generics(FILE *file, const rc_build *build, rc_error *err)
{
    const rc_bench *bench = build->harness.bench;
    const rc_vhdl_interfaces *generics = &build->vhdl->entity->generics;
    for (size_t i = 0; i < generics->count; i++) {
        const rc_vhdl_interface *generic = &generics->items[i];
        const rc_vhdl_token *type = base_type(&build->vhdl->outline, generic);
        const cJSON *given = parameter_for(bench, generic);
        const char *needed = NULL;
        fprintf(file, "  subtype rc_type%zu is ", i);
        rc_vhdl_write_tokens(file, generic->subtype, generic->value);
        fprintf(file, ";\n  constant %.*s : rc_type%zu := ", generic->name->length, generic->name->text, i);
        if (!given)
            rc_vhdl_write_tokens(file, generic->value + 1, generic->end);
        else if (cJSON_IsString(given))
            write_text(file, i, type, given->valuestring);
        else
            needed = write_number(file, generic, i, type, given->valuedouble);
        if (needed)
            return rc_bad_json(err, &bench->file, given, "is of the type %.*s, which needs %s", type->length,
                               type->text, needed);
        fputs(";\n", file);
    }
    return RC_OK;
}

void rc_ghdl_name_bad_generic(const rc_build *build, const char *errors, rc_error *err)
{
    static const char PLACE[] = "harness.vhd:";
    const rc_vhdl_interfaces *generics = &build->vhdl->entity->generics;
    errors += strspn(errors, "\n");
    const char *at = memmem(errors, strcspn(errors, "\n"), PLACE, strlen(PLACE));
    const long line = at ? strtol(at + strlen(PLACE), NULL, 10) - FIRST_LINE : -1;
    if (line < 0 || (size_t)line / 2 >= generics->count)
        return;
    const rc_vhdl_token *name = generics->items[line / 2].name;
    rc_error_append(err, "\nthat is about the value of the generic %.*s", name->length, name->text);
}
