#include "core/capture/simulator/verilator_source.h"

#include "core/base/scratch.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_SIZE = 1 << 30 };

static rc_status preprocess(rc_build *build, const char **out, rc_error *err)
{
    return rc_build_compile(
        build, (const char *[]){build->program, "-E", "-Wno-fatal", "-Wno-REDEFMACRO", NULL}, out, err);
}

static const char *after_string(const char *quote)
{
    for (quote++; *quote && *quote != '"' && *quote != '\n'; quote++)
        quote += *quote == '\\' && quote[1];
    return quote + (*quote == '"');
}

/* Leaves the semicolon of each call, as an empty statement. */
static rc_status write_without_dumps(FILE *file, const void *content, rc_error *err)
{
    (void)err;
    bool in_call = false;
    for (const char *at = content, *next; *at; at = next) {
        next = *at == '"' ? after_string(at) : at + 1;
        in_call = *at != ';' && (in_call || strncmp(at, "$dump", 5) == 0);
        if (!in_call)
            fwrite(at, 1, (size_t)(next - at), file);
    }
    return RC_OK;
}

/* A model has one dump, so the design's own $dump tasks would take it over, and write in the user's folder.
 */
rc_status rc_verilator_add_tracing(rc_build *build, rc_error *err)
{
    const char *design;
    RC_TRY(preprocess(build, &design, err));
    if (strstr(design, "$dump")) {
        RC_TRY(rc_scratch_write(build->scratch, "design.sv", write_without_dumps, design, err));
        RC_TRY(rc_build_note_file(build, "design.sv", err));
        build->design.count = 0;
        RC_PUSH(build->arena, build->design, "design.sv", err);
    }
    RC_PUSH(build->arena, build->design, build->harness.bench->trace, err);
    RC_PUSH(build->arena, build->design, "--trace-underscore", err);
    return RC_OK;
}

static bool calls_fatal(const char *line)
{
    for (const char *at = line; *at && *at != '\n' && strncmp(at, "//", 2) != 0;
         at = *at == '"' ? after_string(at) : at + 1)
        if (strncmp(at, "$fatal", 6) == 0)
            return true;
    return false;
}

/* NULL after the last. */
static const char *next_line(const char *line)
{
    const char *end = strchr(line, '\n');
    return end ? end + 1 : NULL;
}

/* Follows the directives `line NUMBER "FILE", which the preprocessor writes. */
static rc_status find_in_text(rc_build *build, const char *file, const char *text, rc_error *err)
{
    int file_length = (int)strlen(file);
    long number = 1;
    for (const char *line = strstr(text, "$fatal") ? text : NULL, *place; line; line = next_line(line)) {
        if (strncmp(line, "`line ", 6) == 0) {
            char *rest;
            number = strtol(line + 6, &rest, 10);
            file = rest + strspn(rest, " \"");
            file_length = (int)strcspn(file, "\"\n");
            continue;
        }
        if (calls_fatal(line)) {
            RC_TRY(rc_arena_printf(build->arena, &place, err, "%.*s:%ld", file_length, file, number));
            RC_PUSH(build->arena, build->fatal_places, place, err);
        }
        number++;
    }
    return RC_OK;
}

/* The preprocessor shows calls in macros. It does not see the modules that Verilator finds by their names. */
rc_status rc_verilator_find_fatal_calls(rc_build *build, rc_error *err)
{
    bool mentioned = false;
    for (size_t i = 0; i < build->files.count; i++) {
        rc_arena arena = {0};
        rc_bytes text = {(const uint8_t *)"", 0};
        rc_status status = rc_file_read(&arena, build->files.items[i].path, MAX_FILE_SIZE, &text, err);
        if (status == RC_OK)
            status = find_in_text(build, build->files.items[i].name, (const char *)text.data, err);
        rc_arena_free(&arena);
        RC_TRY(status);
    }
    for (size_t i = 0; i < build->design.count; i++)
        mentioned = mentioned || calls_fatal(build->design.items[i]);
    if (!mentioned && build->fatal_places.count == 0)
        return RC_OK;
    const char *design;
    RC_TRY(preprocess(build, &design, err));
    return find_in_text(build, "", design, err);
}
