#include "core/capture/verilog/outline.h"

#include "core/base/numbers.h"
#include "core/base/path.h"

#include <string.h>

#define OPENERS "module macromodule interface program primitive"
#define CLOSERS "endmodule endinterface endprogram endprimitive"
/* Those that could otherwise be taken for the module or the name of an instance. */
#define KEYWORDS                                                                                         \
    OPENERS " " CLOSERS " always always_comb always_ff always_latch and assert assign assume begin buf " \
            "bufif0 bufif1 case casex casez "                                                            \
            "checker cmos cover covergroup default disable do else end endcase endfunction endgenerate " \
            "endspecify endtask "                                                                        \
            "final for foreach forever fork function generate if initial join join_any join_none let "   \
            "modport nand new nmos "                                                                     \
            "nor not notif0 notif1 or pmos priority property pulldown pullup rcmos repeat return rnmos " \
            "rpmos rtran rtranif0 "                                                                      \
            "rtranif1 sequence task tran tranif0 tranif1 unique unique0 void wait while xnor xor"

enum { MAX_EXPRESSION = 500 };

static const rc_token *token_at(const rc_outline *o, size_t at)
{
    static const rc_token END = {.text = ""};
    return at < o->text.tokens.count ? &o->text.tokens.items[at] : &END;
}

static bool is(const rc_outline *o, size_t at, const char *words)
{
    return rc_token_is_any(token_at(o, at), words);
}

static bool is_word(const rc_outline *o, size_t at)
{
    return token_at(o, at)->kind == RC_TOKEN_WORD || token_at(o, at)->kind == RC_TOKEN_ESCAPED;
}

/* What follows a token, or all that a bracket encloses. No bracket holds a semicolon here, so an unclosed one
 * ends there. */
static size_t skip(const rc_outline *o, size_t at)
{
    int depth = 0;
    do {
        depth += is(o, at, "( [ {") - is(o, at, ") ] }");
        at++;
    } while (depth > 0 && at < o->text.tokens.count && !is(o, at, ";"));
    return at;
}

static rc_status name_at(const rc_outline *o, size_t at, const char **out, rc_error *err)
{
    const rc_token *token = token_at(o, at);
    const bool escaped = token->kind == RC_TOKEN_ESCAPED;
    const bool plain = escaped && rc_identifier_length(token->text + 1) == token->length - 1;
    return rc_arena_printf(o->text.arena, out, err, "%.*s%s", (int)token->length - plain, token->text + plain,
                           escaped && !plain ? " " : "");
}

static rc_status text_of(const rc_outline *o, size_t first, size_t end, const char **out, rc_error *err)
{
    rc_text text = {""};
    for (size_t at = first; at < end && at < first + MAX_EXPRESSION; at++)
        rc_text_append(&text, "%.*s%s", (int)token_at(o, at)->length, token_at(o, at)->text,
                       token_at(o, at)->kind == RC_TOKEN_ESCAPED ? " " : "");
    return rc_arena_printf(o->text.arena, out, err, "%s", text.text);
}

static rc_status read_connections(const rc_outline *o, size_t open, rc_connections *out, rc_error *err)
{
    const size_t close = skip(o, open) - 1;
    for (size_t first = open + 1, end; first <= close && close > open + 1; first = end + 1) {
        for (end = first; end < close && !is(o, end, ",");)
            end = skip(o, end);
        rc_connection connection = {.first = first};
        const bool named = is(o, first, "."), enclosed = named && is(o, first + 2, "(");
        if (named)
            RC_TRY(name_at(o, first + 1, &connection.name, err));
        RC_TRY(text_of(o, first + (enclosed ? 3 : named), end - enclosed, &connection.expression, err));
        RC_PUSH(o->text.arena, *out, connection, err);
    }
    return RC_OK;
}

/* Whether the word is a label, a function's type, a delay or an event. */
static bool cannot_start_instance(const rc_outline *o, size_t at)
{
    return is(o, at - 1, "function task automatic static . @ #") ||
           (is(o, at - 1, ":") && is(o, at - 2, ": begin end fork join endfunction endtask")) ||
           is(o, at, KEYWORDS);
}

/* `MODULE #(...) NAME [RANGE] (...), NAME (...);` */
static rc_status read_instances(rc_outline *o, size_t at, const char *parent, rc_error *err)
{
    rc_instance instance = {.parent = parent};
    const bool has_parameters = is(o, at + 1, "#");
    for (size_t name = has_parameters ? skip(o, at + 2) : at + 1; is_word(o, name);
         name = instance.close + 2) {
        for (instance.open = instance.range = name + 1; is(o, instance.open, "[");)
            instance.open = skip(o, instance.open);
        if (!is(o, instance.open, "(") || is(o, name, KEYWORDS) || cannot_start_instance(o, at))
            break;
        instance.close = skip(o, instance.open) - 1;
        if (!is(o, instance.close + 1, "; ,"))
            break;
        instance.parameters = instance.ports = (rc_connections){0};
        RC_TRY(name_at(o, at, &instance.module, err));
        RC_TRY(name_at(o, name, &instance.name, err));
        if (has_parameters && is(o, at + 2, "("))
            RC_TRY(read_connections(o, at + 2, &instance.parameters, err));
        else if (has_parameters)
            RC_PUSH(o->text.arena, instance.parameters, ((rc_connection){NULL, "", at + 2}), err);
        RC_TRY(read_connections(o, instance.open, &instance.ports, err));
        RC_PUSH(o->text.arena, o->instances, instance, err);
        if (is(o, instance.close + 1, ";"))
            break;
    }
    return RC_OK;
}

static rc_status read_defparams(rc_outline *o, size_t at, rc_error *err)
{
    for (size_t last = at, before = at; at < o->text.tokens.count && !is(o, at, ";"); at = skip(o, at)) {
        if (is_word(o, at)) {
            before = last;
            last = at;
        } else if (is(o, at, "=") && last == at - 1 && is(o, at - 2, ".")) {
            rc_defparam defparam;
            RC_TRY(name_at(o, before, &defparam.instance, err));
            RC_TRY(name_at(o, last, &defparam.parameter, err));
            RC_PUSH(o->text.arena, o->defparams, defparam, err);
        }
    }
    return RC_OK;
}

/* An older list has only names. Two words in a row are a direction or a type, and a name. */
static bool declares_ports(const rc_outline *o, size_t open)
{
    for (size_t at = open, end = skip(o, open); at < end; at++)
        if (is(o, at, "input output inout") || (is_word(o, at) && is_word(o, at + 1)))
            return true;
    return false;
}

static rc_status read_header(const rc_outline *o, size_t at, rc_module *out, rc_error *err)
{
    *out = (rc_module){.first = at};
    at += 1 + is(o, at + 1, "automatic static");
    RC_TRY(name_at(o, at, &out->name, err));
    for (bool in_import = false; at < o->text.tokens.count && (in_import || !is(o, at, ";"));
         at = skip(o, at)) {
        in_import = is(o, at, "import") || (in_import && !is(o, at, ";"));
        out->has_parameter_list |= is(o, at, "#");
        if (is(o, at, "(") && !is(o, at - 1, "#"))
            out->has_ansi_header = declares_ports(o, at);
    }
    out->body = at + 1;
    return RC_OK;
}

static rc_status read_modules(rc_outline *o, size_t at, rc_error *err)
{
    rc_module module = {0};
    for (int depth = 0; at < o->text.tokens.count; at++) {
        if (!is_word(o, at))
            continue;
        if (is(o, at, OPENERS) && !is(o, at - 1, "virtual extern ( ,") && !is(o, at + 1, "class")) {
            if (depth++ == 0)
                RC_TRY(read_header(o, at, &module, err));
        } else if (depth > 0 && is(o, at, CLOSERS)) {
            module.last = at;
            if (--depth == 0)
                RC_PUSH(o->text.arena, o->modules, module, err);
        } else if (depth > 0) {
            RC_TRY(is(o, at, "defparam") ? read_defparams(o, at, err)
                                         : read_instances(o, at, module.name, err));
        }
    }
    return RC_OK;
}

static rc_status read_source(rc_outline *o, const char *path, rc_error *err)
{
    const size_t first = o->text.tokens.count;
    RC_TRY(rc_preprocessor_read(&o->text, path, err));
    return read_modules(o, first, err);
}

static bool is_listed(const rc_strings *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return true;
    return false;
}

static rc_status read_modules_by_name(rc_outline *o, rc_error *err)
{
    rc_strings sought = {0};
    for (size_t i = 0; i < o->instances.count; i++) {
        const char *module = o->instances.items[i].module, *name, *path = NULL;
        if (is_listed(&sought, module))
            continue;
        RC_PUSH(o->text.arena, sought, module, err);
        for (int is_sv = 0; is_sv < 2 && !path && !rc_outline_find_module(o, module); is_sv++) {
            RC_TRY(rc_arena_printf(o->text.arena, &name, err, "%s%s", module, is_sv ? ".sv" : ".v"));
            RC_TRY(rc_preprocessor_find_file(&o->text, name, &path, err));
        }
        if (path)
            RC_TRY(read_source(o, path, err));
    }
    return RC_OK;
}

rc_status rc_include_folders(rc_arena *arena, const rc_bench *bench, rc_strings *out, rc_error *err)
{
    *out = (rc_strings){0};
    for (size_t i = 0; i < bench->include.count; i++)
        RC_PUSH(arena, *out, bench->include.items[i], err);
    for (size_t i = 0; i < bench->sources.count; i++) {
        const char *folder;
        RC_TRY(rc_path_resolve(arena, bench->sources.items[i], ".", &folder, err));
        if (!is_listed(out, folder))
            RC_PUSH(arena, *out, folder, err);
    }
    RC_PUSH(arena, *out, bench->directory[0] ? bench->directory : ".", err);
    return RC_OK;
}

rc_status rc_outline_read(rc_arena *arena, const rc_bench *bench, bool as_verilator, rc_outline *out,
                          rc_error *err)
{
    static const char *const MACROS[][5] = {{"__ICARUS__"},
                                            {"VERILATOR", "verilator", "verilator3", "SYSTEMVERILOG"}};
    *out = (rc_outline){.text.arena = arena};
    RC_TRY(rc_include_folders(arena, bench, &out->text.folders, err));
    for (const char *const *name = MACROS[as_verilator]; *name; name++)
        RC_TRY(rc_preprocessor_define(&out->text, *name, "1", err));
    for (const cJSON *item = bench->defines->child; item; item = item->next)
        RC_TRY(rc_preprocessor_define(&out->text, item->string,
                                      cJSON_IsString(item) ? item->valuestring : "1", err));
    for (size_t i = 0; i < bench->sources.count; i++)
        RC_TRY(read_source(out, bench->sources.items[i], err));
    return as_verilator ? read_modules_by_name(out, err) : RC_OK;
}

const rc_module *rc_outline_find_module(const rc_outline *outline, const char *name)
{
    for (size_t i = 0; i < outline->modules.count; i++)
        if (strcmp(outline->modules.items[i].name, name) == 0)
            return &outline->modules.items[i];
    return NULL;
}

rc_status rc_outline_missing_modules(const rc_outline *outline, const char *top, rc_strings *out,
                                     rc_error *err)
{
    rc_arena *arena = outline->text.arena;
    rc_strings reached = {0};
    *out = (rc_strings){0};
    RC_PUSH(arena, reached, top ? top : "", err);
    for (size_t next = 0; next < reached.count; next++)
        for (size_t i = 0; i < outline->instances.count; i++) {
            const rc_instance *instance = &outline->instances.items[i];
            if ((top && strcmp(instance->parent, reached.items[next]) != 0) ||
                is_listed(&reached, instance->module))
                continue;
            RC_PUSH(arena, reached, instance->module, err);
            if (!rc_outline_find_module(outline, instance->module))
                RC_PUSH(arena, *out, instance->module, err);
        }
    return RC_OK;
}

static bool number_at(const rc_outline *o, size_t at, int64_t *out)
{
    const char *digits = token_at(o, at)->text;
    return rc_scan_decimal(&digits, INT32_MAX, out) &&
           digits == token_at(o, at)->text + token_at(o, at)->length;
}

/* The first use of a name is its declaration. */
rc_array_shape rc_outline_array_shape(const rc_outline *outline, const rc_module *module, const char *name)
{
    size_t at = module->first + 2;
    while (at < module->last &&
           !(is(outline, at, name) && is(outline, at + 1, "[") && !is(outline, at - 1, ".")))
        at++;
    rc_array_shape shape = {0};
    for (at++; is(outline, at, "[") && shape.dimensions < RC_MAX_DIMENSIONS; at = skip(outline, at)) {
        int64_t left, right, low = 0, high = INT32_MAX;
        const bool known = number_at(outline, at + 1, &left);
        if (known && is(outline, at + 2, "]")) {
            high = left - 1;
        } else if (known && is(outline, at + 2, ":") && number_at(outline, at + 3, &right) &&
                   is(outline, at + 4, "]")) {
            low = RC_MIN(left, right);
            high = RC_MAX(left, right);
        }
        shape.bounds[shape.dimensions].low = (int)low;
        shape.bounds[shape.dimensions++].high = (int)high;
    }
    return shape;
}

const char *rc_instance_connection(const rc_instance *instance, const char *port)
{
    for (size_t i = 0; i < instance->ports.count; i++) {
        const rc_connection *connection = &instance->ports.items[i];
        if (connection->name && strcmp(connection->name, port) == 0)
            return connection->expression[0] ? connection->expression : NULL;
    }
    return NULL;
}
