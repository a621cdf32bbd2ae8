#include "core/capture/vhdl/matching_case.h"

#include "core/capture/vhdl/edits.h"

#include <stdlib.h>

/* Takes the tokens out of the source, and gives their text. */
static rc_status cut(rc_arena *arena, rc_vhdl_token *first, const rc_vhdl_token *end, const char **out,
                     rc_error *err)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return rc_out_of_memory(err);
    rc_vhdl_write_tokens(stream, first, end);
    rc_status status;
    if (fclose(stream) != 0)
        status = rc_out_of_memory(err);
    else
        status = rc_arena_printf(arena, out, err, "%s", text);
    free(text);
    for (; first < end; first++)
        first->edited = "";
    return status;
}

static rc_status rewrite_choices(rc_arena *arena, rc_vhdl_token *when, const char *selector, rc_error *err)
{
    if (rc_vhdl_is(when + 1, "others")) {
        when->edited = "else";
        when[1].edited = when[2].edited = "";
        return RC_OK;
    }
    rc_vhdl_token *at = when;
    for (; at == when || rc_vhdl_is(at, "|"); at = rc_vhdl_find(at + 1, "| => ;"))
        RC_TRY(
            rc_arena_printf(arena, &at->edited, err, " %s (%s) ?= ", at == when ? "elsif" : "or", selector));
    at->edited = " then ";
    return RC_OK;
}

static rc_status rewrite(rc_arena *arena, rc_vhdl_token *keyword, rc_error *err)
{
    rc_vhdl_token *at = rc_vhdl_find(keyword, "is ;");
    const char *selector;
    RC_TRY(cut(arena, keyword + 2, at, &selector, err));
    keyword->edited = "if";
    keyword[1].edited = " false ";
    at->edited = " then ";
    for (int depth = 1; at->kind != RC_VHDL_END; at++) {
        if (depth == 1 && rc_vhdl_is(at, "when") && rc_vhdl_is_any(at - 1, "is ; =>"))
            RC_TRY(rewrite_choices(arena, at, selector, err));
        if (rc_vhdl_is(at, "case") && (depth += rc_vhdl_is(at - 1, "end") ? -1 : 1) == 0) {
            at->edited = "if";
            at[1].edited = rc_vhdl_is(at + 1, "?") ? " " : NULL;
            break;
        }
    }
    return RC_OK;
}

rc_status rc_vhdl_rewrite_matching_cases(rc_arena *arena, const rc_vhdl_outline *outline, rc_error *err)
{
    for (size_t i = 0; i < outline->files.count; i++)
        for (rc_vhdl_token *at = outline->files.items[i].tokens; at->kind != RC_VHDL_END; at++)
            if (rc_vhdl_is(at, "case") && rc_vhdl_is(at + 1, "?") && !rc_vhdl_is(at - 1, "end"))
                RC_TRY(rewrite(arena, at, err));
    return RC_OK;
}
