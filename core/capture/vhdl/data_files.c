#include "core/capture/vhdl/data_files.h"

#include <string.h>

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

static bool is_written_by_name(const rc_vhdl_token *tokens, const rc_vhdl_token *name)
{
    for (; tokens->kind != RC_VHDL_END; tokens++)
        if (rc_vhdl_same(tokens, name) && writes_file(tokens))
            return true;
    return false;
}

/* Whether a string is the value of a constant or a generic by whose name a file is opened for writing. */
static bool names_written_file(const rc_vhdl_token *tokens, const rc_vhdl_token *string)
{
    return rc_vhdl_is(string - 1, ":=") && rc_vhdl_is(string - 3, ":") &&
           is_written_by_name(tokens, string - 4);
}

static bool is_written_generic(const rc_vhdl_outline *outline, const char *generic)
{
    const rc_vhdl_token name = {.text = generic, .length = (int)strlen(generic)};
    for (size_t i = 0; i < outline->files.count; i++)
        if (is_written_by_name(outline->files.items[i].tokens, &name))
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

rc_status rc_vhdl_list_file_names(rc_arena *arena, const rc_vhdl_outline *outline, const cJSON *generics,
                                  rc_strings *names, rc_error *err)
{
    for (const cJSON *item = generics->child; item; item = item->next)
        if (cJSON_IsString(item) && !is_written_generic(outline, item->string))
            RC_PUSH(arena, *names, item->valuestring, err);
    for (size_t i = 0; i < outline->files.count; i++)
        RC_TRY(add_names(arena, outline->files.items[i].tokens, names, err));
    return RC_OK;
}
