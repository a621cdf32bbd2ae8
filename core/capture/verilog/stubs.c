#include "core/capture/verilog/stubs.h"

#include "core/base/numbers.h"
#include "core/capture/verilog/outline.h"

#include <stdlib.h>
#include <string.h>

/* Of a generated module's ports. Simulators pad or cut what is connected, and more bits would slow Icarus. */
enum { PORT_BITS = 64 };

/* Puts `inserted` at `start`, and blanks the text from there to `end`. */
typedef struct edit {
    const char *start, *end, *inserted;
} edit;

typedef struct editor {
    rc_arena *arena;
    rc_outline outline;
    RC_LIST(edit) edits;
    rc_error *err;
} editor;

/* The ports or the parameters that a module's instances use. */
typedef struct usage {
    rc_strings names;
    size_t by_position;
} usage;

static const rc_token *token_at(const editor *e, size_t at)
{
    return &e->outline.text.tokens.items[at];
}

static rc_status add_edit(editor *e, const char *start, size_t length, const char *inserted)
{
    RC_PUSH(e->arena, e->edits, ((edit){start, start + length, inserted}), e->err);
    return RC_OK;
}

/* Token by token, with their attributes, so that directives stay. A macro goes where it is used, as others
 * may need its text. */
static rc_status blank_tokens(editor *e, size_t first, size_t end)
{
    for (size_t at = first; at < end; at++) {
        const rc_token *place = &e->outline.text.places.items[at];
        RC_TRY(add_edit(e, place->text - place->gap, place->gap + place->length, ""));
    }
    return RC_OK;
}

static bool has_name(const usage *used, const char *name)
{
    for (size_t i = 0; i < used->names.count; i++)
        if (strcmp(used->names.items[i], name) == 0)
            return true;
    return false;
}

static rc_status add_name(editor *e, usage *used, const char *name)
{
    if (strcmp(name, "*") != 0 && !has_name(used, name))
        RC_PUSH(e->arena, used->names, name, e->err);
    return RC_OK;
}

static rc_status add_connections(editor *e, usage *used, const rc_connections *connections)
{
    for (size_t i = 0; i < connections->count; i++)
        if (connections->items[i].name)
            RC_TRY(add_name(e, used, connections->items[i].name));
        else if (!connections->items[0].name)
            used->by_position = RC_MAX(used->by_position, i + 1);
    return RC_OK;
}

static rc_status find_usage(editor *e, const char *module, usage *ports, usage *parameters, size_t *instances)
{
    const rc_outline *o = &e->outline;
    for (size_t i = 0; i < o->instances.count; i++) {
        const rc_instance *instance = &o->instances.items[i];
        if (strcmp(instance->module, module) != 0)
            continue;
        ++*instances;
        RC_TRY(add_connections(e, ports, &instance->ports));
        RC_TRY(add_connections(e, parameters, &instance->parameters));
        for (size_t k = 0; k < o->defparams.count; k++)
            if (strcmp(o->defparams.items[k].instance, instance->name) == 0)
                RC_TRY(add_name(e, parameters, o->defparams.items[k].parameter));
    }
    return RC_OK;
}

static void write_module(FILE *file, const char *module, const usage *ports, const usage *parameters)
{
    fprintf(file, "module %s (", module);
    for (size_t i = 0; i < ports->by_position + ports->names.count; i++) {
        fprintf(file, "%s\n  input wire [%d:0] ", i ? "," : "", PORT_BITS - 1);
        if (i < ports->by_position)
            fprintf(file, "rc_port_%zu", i);
        else
            fputs(ports->names.items[i - ports->by_position], file);
    }
    fputs(");\n", file);
    for (size_t i = 0; i < parameters->by_position; i++)
        fprintf(file, "  parameter rc_parameter_%zu = 0;\n", i);
    for (size_t i = 0; i < parameters->names.count; i++)
        if (!has_name(ports, parameters->names.items[i])) /* a defparam may be for a namesake elsewhere */
            fprintf(file, "  parameter %s = 0;\n", parameters->names.items[i]);
    fputs("endmodule\n", file);
}

/* A text in the arena, which is written as a stream. */
typedef struct text_stream {
    FILE *file;
    char *text;
    size_t size;
} text_stream;

static rc_status open_text(const editor *e, text_stream *out)
{
    out->file = open_memstream(&out->text, &out->size);
    return out->file ? RC_OK : rc_out_of_memory(e->err);
}

static rc_status close_text(const editor *e, text_stream *stream, const char **out)
{
    const bool whole = fclose(stream->file) == 0;
    *out = stream->text;
    RC_TRY(rc_arena_defer(e->arena, free, stream->text, e->err));
    return whole ? RC_OK : rc_out_of_memory(e->err);
}

/* One generated module must suit all its instances. So an array becomes one instance, whose ports may have
 * any width; `.*` goes, as it would want the ports of other instances; and a short list is filled up. */
static rc_status fit_instance(editor *e, const rc_instance *instance, size_t port_count)
{
    const rc_connections *ports = &instance->ports;
    if (e->outline.text.places.items[instance->open].kind == RC_TOKEN_DIRECTIVE)
        return RC_OK; /* it comes from a macro */
    RC_TRY(blank_tokens(e, instance->range, instance->open));
    for (size_t i = 0; i < ports->count; i++) {
        const size_t first = ports->items[i].first;
        if (ports->items[i].name && strcmp(ports->items[i].name, "*") == 0)
            RC_TRY(blank_tokens(e, first - (i > 0), first + 2 + (i == 0 && ports->count > 1)));
    }
    if (ports->count == 0 || ports->items[0].name || ports->count >= port_count)
        return RC_OK;
    char *commas;
    RC_NEW(e->arena, commas, port_count - ports->count + 1, e->err);
    memset(commas, ',', port_count - ports->count);
    return add_edit(e, token_at(e, instance->close)->text, 0, commas);
}

/* Yosys takes a comma after the last named port, so designs that were only ever synthesised have one. */
static rc_status drop_trailing_comma(editor *e, const rc_instance *instance)
{
    const bool has_one = instance->ports.count > 1 && instance->ports.items[0].name &&
                         rc_token_is(token_at(e, instance->close - 1), ",") &&
                         e->outline.text.places.items[instance->close - 1].kind != RC_TOKEN_DIRECTIVE;
    return has_one ? blank_tokens(e, instance->close - 1, instance->close) : RC_OK;
}

/* The end of the function, parameter or import that starts there; else `first`. */
static size_t end_of_declaration(const editor *e, const rc_module *module, size_t first)
{
    const bool is_function = rc_token_is(token_at(e, first), "function");
    if (!is_function && !rc_token_is_any(token_at(e, first), "parameter localparam import"))
        return first;
    for (size_t at = first; at < module->last; at++)
        if (rc_token_is(token_at(e, at), is_function ? "endfunction" : ";"))
            return at +
                   (is_function && at + 2 < module->last && rc_token_is(token_at(e, at + 1), ":") ? 3 : 1);
    return first;
}

/* Instances may set the body's parameters, unless the header has a list of its own. */
static bool is_needed(const editor *e, const rc_module *module, size_t first, const rc_name_table *mentioned)
{
    const rc_token *keyword = token_at(e, first);
    if (rc_token_is(keyword, "import"))
        return token_at(e, first + 1)->kind != RC_TOKEN_STRING; /* of a package, not of C code */
    if (rc_token_is(keyword, "parameter") && !module->has_parameter_list)
        return true;
    const bool is_function = rc_token_is(keyword, "function");
    for (size_t at = first; at < module->last && !rc_token_is(token_at(e, at), ";"); at++)
        if (rc_token_is_any(token_at(e, at + 1), is_function ? "( ;" : "=") &&
            rc_name_table_find(mentioned, token_at(e, at)->text, token_at(e, at)->length))
            return true;
    return false;
}

static rc_status keep_tokens(editor *e, size_t first, size_t end, bool *kept, rc_name_table *mentioned)
{
    for (size_t at = first; at < end; at++) {
        const rc_token *token = token_at(e, at);
        *kept++ = true;
        if (token->kind == RC_TOKEN_WORD)
            RC_TRY(rc_name_table_add(e->arena, mentioned, token->text, token->length, e, e->err));
    }
    return RC_OK;
}

/* Keeps only the declarations that the header needs, as for the width of a port, and those that they need. */
static rc_status empty_body(editor *e, const rc_module *module)
{
    rc_name_table mentioned = {0};
    bool *kept; /* from the module's first token on */
    RC_NEW(e->arena, kept, module->last - module->first, e->err);
    RC_TRY(keep_tokens(e, module->first, RC_MIN(module->body, module->last), kept, &mentioned));
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t at = module->body, end; at < module->last; at = RC_MAX(end, at + 1)) {
            end = end_of_declaration(e, module, at);
            if (end == at || kept[at - module->first] || !is_needed(e, module, at, &mentioned))
                continue;
            RC_TRY(keep_tokens(e, at, end, kept + (at - module->first), &mentioned));
            grew = true;
        }
    }
    for (size_t at = module->body; at < module->last; at++)
        if (!kept[at - module->first])
            RC_TRY(blank_tokens(e, at, at + 1));
    return RC_OK;
}

static rc_status remove_module(editor *e, const rc_module *module)
{
    const size_t end = module->last + 1;
    const bool has_label = end + 1 < e->outline.text.tokens.count && rc_token_is(token_at(e, end), ":");
    return blank_tokens(e, module->first, has_label ? end + 2 : end);
}

static rc_status add_stub(editor *e, const char *name, FILE *generated, bool *is_used)
{
    const rc_outline *o = &e->outline;
    usage ports = {0}, parameters = {0};
    size_t instances = 0;
    RC_TRY(find_usage(e, name, &ports, &parameters, &instances));
    *is_used = instances > 0 || rc_name_table_find(&o->text.skipped_words, name, strlen(name));
    bool has_header = false;
    for (size_t i = 0; i < o->modules.count; i++) {
        const rc_module *module = &o->modules.items[i];
        if (strcmp(module->name, name) != 0)
            continue;
        const bool keeps_header = module->has_ansi_header && !has_header;
        RC_TRY(keeps_header ? empty_body(e, module) : remove_module(e, module));
        has_header |= keeps_header;
    }
    if (!has_header)
        write_module(generated, name, &ports, &parameters);
    for (size_t i = 0; i < o->instances.count; i++) {
        const rc_instance *instance = &o->instances.items[i];
        if (strcmp(instance->module, name) != 0)
            continue;
        RC_TRY(drop_trailing_comma(e, instance));
        if (!has_header)
            RC_TRY(fit_instance(e, instance, ports.by_position + ports.names.count));
    }
    return RC_OK;
}

static rc_status add_stubs(editor *e, const rc_bench *bench, const rc_warnings *warnings, FILE *generated)
{
    usage done = {0};
    for (const cJSON *stub = bench->stubs->child; stub; stub = stub->next) {
        bool is_used;
        if (strcmp(stub->valuestring, bench->top) == 0)
            return rc_bad_json(e->err, &bench->file, stub, "is the top module, which cannot be left empty");
        if (has_name(&done, stub->valuestring))
            continue;
        RC_TRY(add_name(e, &done, stub->valuestring));
        RC_TRY(add_stub(e, stub->valuestring, generated, &is_used));
        if (!is_used)
            rc_warn(warnings, "%s: stubs: nothing instantiates \"%s\"", bench->file.path, stub->valuestring);
    }
    return RC_OK;
}

static int compare_edits(const void *left, const void *right)
{
    const edit *a = left, *b = right;
    if (a->start != b->start)
        return (uintptr_t)a->start < (uintptr_t)b->start ? -1 : 1;
    return a->end > b->end ? -1 : a->end < b->end;
}

static bool is_in(const rc_verilog_file *file, const char *at)
{
    return (uintptr_t)at >= (uintptr_t)file->text && (uintptr_t)at < (uintptr_t)file->end;
}

/* *out is NULL if the file has no edit. An insertion is dropped where the text is blanked, as for an instance
 * within another stub. */
static rc_status apply_edits(editor *e, const rc_verilog_file *file, const char **out)
{
    RC_LIST(edit) own = {0};
    *out = NULL;
    for (size_t i = 0; i < e->edits.count; i++)
        if (is_in(file, e->edits.items[i].start))
            RC_PUSH(e->arena, own, e->edits.items[i], e->err);
    if (own.count == 0)
        return RC_OK;
    qsort(own.items, own.count, sizeof(edit), compare_edits);
    text_stream stream;
    RC_TRY(open_text(e, &stream));
    const char *at = file->text;
    for (size_t i = 0; i < own.count; i++) {
        const edit *next = &own.items[i];
        for (; at < next->start; at++)
            fputc(*at, stream.file);
        if (at == next->start)
            fputs(next->inserted, stream.file);
        for (; at < next->end; at++)
            fputc(*at == '\n' ? '\n' : ' ', stream.file);
    }
    fputs(at, stream.file);
    return close_text(e, &stream, out);
}

/* Backwards, as a changed header changes the `include that names it. */
static rc_status edit_files(editor *e, rc_stubs *out)
{
    for (size_t i = e->outline.text.files.count; i-- > 0;) {
        const rc_verilog_file *file = &e->outline.text.files.items[i];
        rc_edited_file edited = {.path = file->path};
        RC_TRY(apply_edits(e, file, &edited.text));
        if (!edited.text)
            continue;
        if (file->included_by.length) {
            const char *quoted;
            RC_TRY(rc_arena_printf(e->arena, &edited.copy, e->err, "included_%05zu.v", i));
            RC_TRY(rc_arena_printf(e->arena, &quoted, e->err, "\"%s\"", edited.copy));
            RC_TRY(add_edit(e, file->included_by.text, file->included_by.length, quoted));
        }
        RC_PUSH(e->arena, out->files, edited, e->err);
    }
    return RC_OK;
}

rc_status rc_stubs_create(rc_arena *arena, const rc_bench *bench, bool for_verilator,
                          const rc_warnings *warnings, rc_stubs *out, rc_error *err)
{
    *out = (rc_stubs){0};
    if (!bench->stubs || !bench->stubs->child)
        return RC_OK;
    editor e = {.arena = arena, .err = err};
    text_stream generated;
    RC_TRY(rc_outline_read(arena, bench, for_verilator, &e.outline, err));
    RC_TRY(open_text(&e, &generated));
    const rc_status status = add_stubs(&e, bench, warnings, generated.file);
    RC_TRY(close_text(&e, &generated, &out->generated));
    RC_TRY(status);
    if (!out->generated[0])
        out->generated = NULL;
    return edit_files(&e, out);
}
