#include "core/capture/vhdl/edits.h"

#include <string.h>

typedef RC_LIST(const rc_vhdl_token *) token_list;

static bool is_listed(const token_list *list, const rc_vhdl_token *name)
{
    for (size_t i = 0; i < list->count; i++)
        if (rc_vhdl_same(list->items[i], name))
            return true;
    return false;
}

static bool is_among(const rc_strings *names, const rc_vhdl_token *name)
{
    for (size_t i = 0; i < names->count; i++)
        if (rc_vhdl_is(name, names->items[i]))
            return true;
    return false;
}

static void drop(rc_vhdl_token *first, const rc_vhdl_token *end)
{
    for (; first < end; first++)
        first->edited = "";
}

static bool is_real_library(const rc_vhdl_outline *outline, const rc_vhdl_token *name)
{
    for (size_t i = 0; i < outline->files.count; i++)
        if (outline->files.items[i].library && rc_vhdl_is(name, outline->files.items[i].library))
            return true;
    return rc_vhdl_is_any(name, "ieee std work");
}

static rc_status rename_in_clauses(rc_arena *arena, const rc_vhdl_outline *outline, rc_vhdl_token *at,
                                   token_list *renamed, rc_error *err)
{
    for (bool in_clause = false; at->kind != RC_VHDL_END; at++) {
        if (in_clause && at->kind == RC_VHDL_WORD && !is_real_library(outline, at)) {
            at->edited = RC_VHDL_LIBRARY;
            if (!is_listed(renamed, at))
                RC_PUSH(arena, *renamed, at, err);
        }
        in_clause = rc_vhdl_is(at, "library") || (in_clause && !rc_vhdl_is(at, ";"));
    }
    return RC_OK;
}

/* A record may have the name of a library, so what follows the dot must be a unit. */
static rc_status rename_in_names(rc_arena *arena, const rc_vhdl_outline *outline, rc_vhdl_token *at,
                                 const token_list *renamed, rc_strings *dropped, rc_error *err)
{
    for (; at->kind != RC_VHDL_END; at++) {
        if (!rc_vhdl_is(at + 1, ".") || rc_vhdl_is(at - 1, ".") || !is_listed(renamed, at))
            continue;
        if (rc_vhdl_is(at - 1, "entity") || rc_vhdl_is(at + 2, "all") ||
            rc_vhdl_find_unit(outline, "entity package configuration context", at + 2)) {
            at->edited = RC_VHDL_LIBRARY;
        } else if (rc_vhdl_is(at, "ieee_proposed") &&
                   rc_vhdl_is_any(at + 2, "fixed_float_types fixed_pkg float_pkg")) {
            at->edited = "ieee"; /* where VHDL-2008 has them */
        } else if (rc_vhdl_is(at - 1, "use") && rc_vhdl_is(rc_vhdl_find(at, ", ;"), ";")) {
            const char *name;
            RC_TRY(rc_arena_printf(arena, &name, err, "%.*s.%.*s", at->length, at->text, at[2].length,
                                   at[2].text));
            const rc_vhdl_token whole = rc_vhdl_name(name);
            if (!is_among(dropped, &whole))
                RC_PUSH(arena, *dropped, name, err);
            drop(at - 1, rc_vhdl_find(at, ";") + 1);
        }
    }
    return RC_OK;
}

rc_status rc_vhdl_merge_libraries(rc_arena *arena, const rc_vhdl_outline *outline, rc_strings *dropped,
                                  rc_error *err)
{
    token_list renamed = {0};
    for (size_t i = 0; i < outline->files.count; i++)
        RC_TRY(rename_in_clauses(arena, outline, outline->files.items[i].tokens, &renamed, err));
    for (size_t i = 0; i < outline->files.count; i++)
        RC_TRY(rename_in_names(arena, outline, outline->files.items[i].tokens, &renamed, dropped, err));
    return RC_OK;
}

void rc_vhdl_mark_entity_instances(const rc_vhdl_outline *outline)
{
    for (size_t u = 0; u < outline->units.count; u++)
        for (size_t i = 0; i < outline->units.items[u].instances.count; i++) {
            const rc_vhdl_instance *instance = &outline->units.items[u].instances.items[i];
            if (instance->module == instance->label + 4 && rc_vhdl_is(instance->module - 1, "."))
                instance->label[1].edited = ": entity ";
        }
}

/* A binding, such as `for all : pll use entity ...;`, must not outlive its instances. */
static void drop_bindings(const rc_vhdl_unit *unit, const rc_vhdl_token *module)
{
    for (rc_vhdl_token *at = unit->keyword; at < unit->end; at++) {
        rc_vhdl_token *colon = rc_vhdl_is(at, "for") ? rc_vhdl_find(at, ": ; generate loop") : at;
        if (rc_vhdl_is(colon, ":") && rc_vhdl_same(colon + 1, module) && rc_vhdl_is(colon + 2, "use"))
            drop(at, rc_vhdl_find(colon, ";") + 1);
    }
}

static void empty_architecture(rc_vhdl_unit *unit)
{
    unit->is_stub = true;
    drop(unit->context, unit->keyword);
    drop(unit->name + 1, unit->end);
    unit->name[1].edited = "is begin end;";
}

bool rc_vhdl_make_stub(const rc_vhdl_outline *outline, const char *module)
{
    const rc_vhdl_token name = rc_vhdl_name(module);
    const bool is_defined = rc_vhdl_find_unit(outline, "architecture", &name);
    bool is_used = false;
    for (size_t u = 0; u < outline->units.count; u++) {
        rc_vhdl_unit *unit = &outline->units.items[u];
        for (size_t i = 0; i < unit->instances.count; i++) {
            rc_vhdl_instance *instance = &unit->instances.items[i];
            if (!rc_vhdl_same(instance->module, &name))
                continue;
            is_used = instance->is_stub = true;
            if (!is_defined) {
                drop(instance->label, instance->end + 1);
                drop_bindings(unit, &name);
            }
        }
        if (rc_vhdl_is(unit->keyword, "architecture") && rc_vhdl_same(unit->name, &name))
            empty_architecture(unit);
    }
    return is_used;
}

rc_status rc_vhdl_missing_modules(rc_arena *arena, const rc_vhdl_outline *outline, const char *top,
                                  const rc_strings *stubs, rc_strings *out, rc_error *err)
{
    const rc_vhdl_token root = rc_vhdl_name(top);
    token_list used = {0};
    RC_PUSH(arena, used, &root, err);
    *out = (rc_strings){0};
    for (size_t next = 0; next < used.count; next++) {
        const rc_vhdl_token *module = used.items[next];
        const char *name;
        if (is_among(stubs, module))
            continue;
        if (!rc_vhdl_find_unit(outline, "entity configuration", module)) {
            RC_TRY(rc_arena_printf(arena, &name, err, "%.*s", module->length, module->text));
            RC_PUSH(arena, *out, name, err);
        }
        for (size_t u = 0; u < outline->units.count; u++) {
            const rc_vhdl_unit *unit = &outline->units.items[u];
            for (size_t i = 0; i < unit->instances.count && rc_vhdl_same(unit->name, module); i++)
                if (!is_listed(&used, unit->instances.items[i].module))
                    RC_PUSH(arena, used, unit->instances.items[i].module, err);
        }
    }
    return RC_OK;
}

rc_status rc_vhdl_append(rc_arena *arena, rc_vhdl_token *token, const char *text, rc_error *err)
{
    return rc_arena_printf(arena, &token->edited, err, "%.*s%s",
                           token->edited ? (int)strlen(token->edited) : token->length,
                           token->edited ? token->edited : token->text, text);
}

/* UTF-8 has bytes that are control codes in Latin-1, which no string literal may hold. */
static bool is_control(char c)
{
    return (uint8_t)c >= 0x80 && (uint8_t)c < 0xa0;
}

static void write_string(FILE *file, const rc_vhdl_token *token)
{
    bool is_split = false;
    for (int i = 0; i < token->length; i++)
        is_split |= is_control(token->text[i]);
    fputs(is_split ? "(" : "", file);
    for (const char *c = token->text; c < token->text + token->length; c++)
        fprintf(file, is_control(*c) ? "\" & character'val(%d) & \"" : "%c", (uint8_t)*c);
    fputs(is_split ? ")" : "", file);
}

static void write_token(FILE *file, const rc_vhdl_token *token)
{
    if (token->edited)
        fputs(token->edited, file);
    else if (token->kind == RC_VHDL_STRING)
        write_string(file, token);
    else
        fwrite(token->text, 1, (size_t)token->length, file);
}

void rc_vhdl_write_tokens(FILE *file, const rc_vhdl_token *first, const rc_vhdl_token *end)
{
    for (const rc_vhdl_token *token = first; token < end; token++) {
        if (token > first && token[-1].text + token[-1].length < token->text)
            fputc(' ', file);
        write_token(file, token);
    }
}

/* Comments become spaces, as GHDL refuses much of UTF-8 even there. */
rc_status rc_vhdl_write_copy(FILE *file, const void *content, rc_error *err)
{
    (void)err;
    for (const rc_vhdl_token *token = ((const rc_vhdl_file *)content)->tokens; token->kind != RC_VHDL_END;
         token++) {
        const char *gap = token[-1].text + token[-1].length, *indent = token->text;
        while (indent > gap && !strchr("\r\n", indent[-1]))
            indent--;
        for (int line = token[-1].line; line < token->line; line++)
            fputc('\n', file);
        for (; indent < token->text; indent++)
            fputc(*indent == '\t' ? '\t' : ' ', file);
        write_token(file, token);
    }
    fputc('\n', file);
    return RC_OK;
}
