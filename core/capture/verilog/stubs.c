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

static void write_parameters(FILE *file, const usage *parameters, const usage *ports)
{
    for (size_t i = 0; i < parameters->by_position; i++)
        fprintf(file, " parameter rc_parameter_%zu = 0;", i);
    for (size_t i = 0; i < parameters->names.count; i++)
        if (!has_name(ports, parameters->names.items[i]))
            fprintf(file, " parameter %s = 0;", parameters->names.items[i]);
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
    write_parameters(file, parameters, ports);
    fputs("\nendmodule\n", file);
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

static bool header_mentions(const editor *e, const rc_module *module, const rc_token *name)
{
    for (size_t at = module->first; at < module->body; at++)
        if (token_at(e, at)->length == name->length &&
            memcmp(token_at(e, at)->text, name->text, name->length) == 0)
            return true;
    return false;
}

/* What follows the function that starts there, if the header needs it, as for the width of a port; else
 * `first`. */
static size_t after_needed_function(const editor *e, const rc_module *module, size_t first)
{
    size_t at = first;
    if (!rc_token_is(token_at(e, first), "function"))
        return first;
    while (at < module->last && !rc_token_is_any(token_at(e, at + 1), "( ;"))
        at++;
    if (!header_mentions(e, module, token_at(e, at)))
        return first;
    while (at < module->last && !rc_token_is(token_at(e, at++), "endfunction"))
        continue;
    return at;
}

/* Without a list in the header, the parameters that instances set were declared in the body. */
static rc_status empty_body(editor *e, const rc_module *module, const usage *ports, const usage *parameters)
{
    for (size_t at = module->body; at < module->last;) {
        const size_t kept_end = after_needed_function(e, module, at);
        if (kept_end == at)
            RC_TRY(blank_tokens(e, at, at + 1));
        at = RC_MAX(kept_end, at + 1);
    }
    if (module->has_parameter_list)
        return RC_OK;
    text_stream stream;
    const char *declarations;
    RC_TRY(open_text(e, &stream));
    write_parameters(stream.file, parameters, ports);
    fputc(' ', stream.file);
    RC_TRY(close_text(e, &stream, &declarations));
    return add_edit(e, e->outline.text.places.items[module->last].text, 0, declarations);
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
        RC_TRY(keeps_header ? empty_body(e, module, &ports, &parameters) : remove_module(e, module));
        has_header |= keeps_header;
    }
    if (has_header)
        return RC_OK;
    write_module(generated, name, &ports, &parameters);
    for (size_t i = 0; i < o->instances.count; i++)
        if (strcmp(o->instances.items[i].module, name) == 0)
            RC_TRY(fit_instance(e, &o->instances.items[i], ports.by_position + ports.names.count));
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
