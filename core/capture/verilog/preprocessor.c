#include "core/capture/verilog/preprocessor.h"

#include "core/base/dependencies.h"
#include "core/base/file.h"
#include "core/base/path.h"

#include <string.h>
#include <unistd.h>

/* Macros and files may use themselves. */
enum { MAX_FILE_SIZE = 1 << 30, MAX_DEPTH = 32, MAX_EXPANSIONS = 1 << 20, MAX_FILES = 1 << 14 };

typedef struct macro {
    const char *text, *end; /* `text` is NULL after `undef */
    bool has_arguments;
} macro;

/* A file, or the text of a macro. */
typedef struct input {
    const char *at, *end;
    rc_token use; /* for a macro */
    int depth;
    int skipped_levels; /* of `ifdef, from the one whose branch is being left out inwards */
    bool branch_taken;  /* that one has had its true branch */
} input;

static rc_token next_token(input *in)
{
    const rc_token token = rc_token_next(&in->at);
    return token.text < in->end ? token : (rc_token){.text = in->end};
}

static macro *find_macro(const rc_preprocessor *p, const char *name, size_t length)
{
    macro *found = rc_name_table_find(&p->macros, name, length);
    return found && found->text ? found : NULL;
}

static rc_status set_macro(rc_preprocessor *p, const char *name, size_t length, macro value, rc_error *err)
{
    macro *stored = rc_name_table_find(&p->macros, name, length);
    if (!stored)
        RC_NEW(p->arena, stored, 1, err);
    *stored = value;
    return rc_name_table_add(p->arena, &p->macros, name, length, stored, err);
}

rc_status rc_preprocessor_define(rc_preprocessor *p, const char *name, const char *value, rc_error *err)
{
    return set_macro(p, name, strlen(name), (macro){value, strchr(value, 0), false}, err);
}

static void skip_arguments(input *in)
{
    input ahead = *in;
    int depth = 0;
    do {
        const rc_token token = next_token(&ahead);
        if (token.kind == RC_TOKEN_END || (depth == 0 && !rc_token_is(&token, "(")))
            return;
        depth += rc_token_is(&token, "(") - rc_token_is(&token, ")");
    } while (depth > 0);
    *in = ahead;
}

static rc_status take_define(rc_preprocessor *p, const rc_token *define, rc_error *err)
{
    input in = {.at = define->text + strlen("`define"), .end = define->text + define->length};
    const rc_token name = next_token(&in);
    const bool has_arguments = *in.at == '(';
    if (has_arguments)
        skip_arguments(&in);
    return set_macro(p, name.text, name.length, (macro){in.at, in.end, has_arguments}, err);
}

static void take_conditional(const rc_preprocessor *p, input *in, const rc_token *directive)
{
    const bool opens = rc_token_is_any(directive, "`ifdef `ifndef");
    bool holds = true;
    if (opens || rc_token_is(directive, "`elsif")) {
        const rc_token name = next_token(in);
        holds = (find_macro(p, name.text, name.length) != NULL) != rc_token_is(directive, "`ifndef");
    }
    if (rc_token_is(directive, "`endif")) {
        in->skipped_levels -= in->skipped_levels > 0;
    } else if (in->skipped_levels == 0) {
        in->skipped_levels = !opens || !holds;
        in->branch_taken = !opens;
    } else if (opens) {
        in->skipped_levels++;
    } else if (in->skipped_levels == 1 && !in->branch_taken && holds) {
        in->skipped_levels = 0;
    }
}

rc_status rc_preprocessor_find_file(const rc_preprocessor *p, const char *name, const char **out,
                                    rc_error *err)
{
    for (size_t i = 0; i < p->folders.count; i++) {
        *out = name;
        if (name[0] != '/')
            RC_TRY(rc_path_join(p->arena, p->folders.items[i], name, out, err));
        rc_dependencies_note(RC_DEPENDS_ON_FILE, *out);
        if (access(*out, R_OK) == 0 && !rc_path_is_folder(*out))
            return RC_OK;
    }
    *out = NULL;
    return RC_OK;
}

static rc_status read_input(rc_preprocessor *p, input in, rc_error *err);

static rc_status read_file(rc_preprocessor *p, rc_verilog_file file, int depth, rc_error *err)
{
    file.end = strchr(file.text, 0);
    RC_PUSH(p->arena, p->files, file, err);
    return read_input(p, (input){.at = file.text, .end = file.end, .depth = depth}, err);
}

static rc_status take_include(rc_preprocessor *p, input *in, rc_error *err)
{
    rc_verilog_file file = {.included_by = next_token(in)};
    rc_token quoted = file.included_by;
    const macro *named =
        quoted.kind == RC_TOKEN_DIRECTIVE ? find_macro(p, quoted.text + 1, quoted.length - 1) : NULL;
    if (named)
        quoted = next_token(&(input){.at = named->text, .end = named->end});
    if (quoted.kind != RC_TOKEN_STRING || quoted.length < 3 || in->depth >= MAX_DEPTH ||
        p->files.count >= MAX_FILES)
        return RC_OK;
    const char *name;
    rc_error ignored;
    RC_TRY(rc_arena_printf(p->arena, &name, err, "%.*s", (int)quoted.length - 2, quoted.text + 1));
    RC_TRY(rc_preprocessor_find_file(p, name, &file.path, err));
    if (!file.path || rc_file_read_text(p->arena, file.path, MAX_FILE_SIZE, &file.text, &ignored) != RC_OK)
        return RC_OK;
    return read_file(p, file, in->depth + 1, err);
}

static rc_status take_directive(rc_preprocessor *p, input *in, const rc_token *directive, rc_error *err)
{
    if (rc_token_is(directive, "`include"))
        return take_include(p, in, err);
    if (rc_token_is(directive, "`undef")) {
        const rc_token name = next_token(in);
        return set_macro(p, name.text, name.length, (macro){0}, err);
    }
    if (rc_token_is_any(directive,
                        "`timescale `default_nettype `line `pragma `begin_keywords `unconnected_drive"))
        in->at = strchrnul(in->at, '\n');
    const macro *used = find_macro(p, directive->text + 1, directive->length - 1);
    if (!used || in->depth >= MAX_DEPTH || p->expansions++ >= MAX_EXPANSIONS)
        return RC_OK;
    if (used->has_arguments)
        skip_arguments(in);
    const rc_token use = {RC_TOKEN_DIRECTIVE, directive->text, (size_t)(in->at - directive->text),
                          directive->gap};
    return read_input(
        p, (input){used->text, used->end, in->use.length ? in->use : use, .depth = in->depth + 1}, err);
}

static rc_status read_input(rc_preprocessor *p, input in, rc_error *err)
{
    for (rc_token token; (token = next_token(&in)).kind != RC_TOKEN_END;)
        if (token.kind == RC_TOKEN_DIRECTIVE &&
            rc_token_is_any(&token, "`ifdef `ifndef `elsif `else `endif")) {
            take_conditional(p, &in, &token);
        } else if (in.skipped_levels > 0) {
            if (token.kind == RC_TOKEN_WORD)
                RC_TRY(rc_name_table_add(p->arena, &p->skipped_words, token.text, token.length, p, err));
        } else if (token.kind == RC_TOKEN_DEFINE) {
            RC_TRY(take_define(p, &token, err));
        } else if (token.kind == RC_TOKEN_DIRECTIVE) {
            RC_TRY(take_directive(p, &in, &token, err));
        } else {
            RC_PUSH(p->arena, p->tokens, token, err);
            RC_PUSH(p->arena, p->places, in.use.length ? in.use : token, err);
        }
    return RC_OK;
}

rc_status rc_preprocessor_read(rc_preprocessor *p, const char *path, rc_error *err)
{
    rc_verilog_file file = {.path = path};
    RC_TRY(rc_file_read_text(p->arena, path, MAX_FILE_SIZE, &file.text, err));
    return read_file(p, file, 0, err);
}
