#include "core/capture/vhdl/data_files.h"

#include "core/base/path.h"
#include "core/capture/vhdl/tokenizer.h"

#include <string.h>
#include <sys/stat.h>

/* Whether the statement opens a file for writing, also as VHDL-87 does it. */
static bool writes_file(const rc_vhdl_token *token)
{
    while (token[-1].kind != RC_VHDL_END && !rc_vhdl_is(token - 1, ";"))
        token--;
    for (; token->kind != RC_VHDL_END && !rc_vhdl_is(token, ";"); token++)
        if (rc_vhdl_is_any(token, "write_mode append_mode") ||
            (rc_vhdl_is(token, "is") && rc_vhdl_is(token + 1, "out")))
            return true;
    return false;
}

/* Whether a string is the value of a constant or a generic by whose name a file is opened for writing. */
static bool names_written_file(const rc_vhdl_token *tokens, const rc_vhdl_token *string)
{
    if (!rc_vhdl_is(string - 1, ":=") || !rc_vhdl_is(string - 3, ":"))
        return false;
    for (; tokens->kind != RC_VHDL_END; tokens++)
        if (rc_vhdl_same(tokens, string - 4) && writes_file(tokens))
            return true;
    return false;
}

static rc_status add_names(rc_arena *arena, const rc_vhdl_token *tokens, rc_strings *names, rc_error *err)
{
    for (const rc_vhdl_token *token = tokens; token->kind != RC_VHDL_END; token++) {
        /* Most strings are bits or hex digits. */
        if (token->kind != RC_VHDL_STRING ||
            strspn(token->text + 1, "0123456789abcdefABCDEF_UXZ-") + 2 >= (size_t)token->length ||
            writes_file(token) || names_written_file(tokens, token))
            continue;
        const char *name;
        RC_TRY(rc_arena_printf(arena, &name, err, "%.*s", token->length - 2, token->text + 1));
        RC_PUSH(arena, *names, name, err);
    }
    return RC_OK;
}

rc_status rc_vhdl_list_file_names(rc_arena *arena, const char *source, rc_strings *names, rc_error *err)
{
    rc_arena scratch = {0};
    rc_vhdl_token *tokens;
    rc_status status = rc_vhdl_tokenize(&scratch, source, &tokens, err);
    if (status == RC_OK)
        status = add_names(arena, tokens, names, err);
    rc_arena_free(&scratch);
    return status;
}

rc_status rc_vhdl_find_data_files(rc_arena *arena, const rc_strings *names, const char *directory,
                                  rc_strings *out, rc_error *err)
{
    for (size_t i = 0; i < names->count; i++) {
        const char *path = names->items[i];
        struct stat info;
        if (path[0] != '/')
            RC_TRY(rc_path_join(arena, directory, path, &path, err));
        if (stat(path, &info) == 0 && S_ISREG(info.st_mode))
            RC_PUSH(arena, *out, path, err);
    }
    return RC_OK;
}
