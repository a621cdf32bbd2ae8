#include "core/capture/vhdl/tokenizer.h"

#include "core/base/file.h"
#include "core/base/path.h"

#include <ctype.h>
#include <string.h>

enum { MAX_SOURCE_SIZE = 1 << 28, MARGIN = 8 };

bool rc_is_vhdl_file(const char *path)
{
    return rc_path_ends_with_any(path, (const char *const[]){".vhd", ".vhdl", ".vho", ".vht", NULL});
}

static bool is_letter(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static const char *skip_gap(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n\f\v\x1a"); /* DOS editors end a file with the last of these */
        const char *closing = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;
        if (closing)
            at = closing + 2;
        else if (strncmp(at, "--", 2) == 0)
            at += strcspn(at, "\r\n");
        else
            return at;
    }
}

/* A string or an extended name, in which a doubled delimiter stands for itself. */
static const char *skip_delimited(const char *start)
{
    const char stops[] = {*start, '\r', '\n', 0}, *at = start;
    while (*at == *start) {
        at += 1 + strcspn(at + 1, stops);
        at += *at == *start;
    }
    return at;
}

/* `follows_name` tells the tick of std_logic'('1') from a character. */
static rc_vhdl_token read_token(const char *at, bool follows_name)
{
    rc_vhdl_token token = {*at ? RC_VHDL_SYMBOL : RC_VHDL_END, .text = at};
    const char *end = at + (*at != 0);
    if (is_letter(*at)) {
        token.kind = isdigit((unsigned char)*at) ? RC_VHDL_LITERAL : RC_VHDL_WORD;
        while (is_letter(*end))
            end++;
    } else if (*at == '"' || *at == '\\') {
        token.kind = *at == '"' ? RC_VHDL_STRING : RC_VHDL_WORD;
        end = skip_delimited(at);
    } else if (*at == '\'' && at[1] && at[2] == '\'' && !(follows_name && at[1] == '(')) {
        token.kind = RC_VHDL_LITERAL;
        end = at + 3;
    } else if (strncmp(at, "<=", 2) == 0 || strncmp(at, ":=", 2) == 0 || strncmp(at, "=>", 2) == 0) {
        end++;
    }
    token.length = (int)(end - at);
    return token;
}

rc_status rc_vhdl_tokenize(rc_arena *arena, const char *path, rc_vhdl_token **out, rc_error *err)
{
    RC_LIST(rc_vhdl_token) tokens = {0};
    const char *text;
    RC_TRY(rc_file_read_text(arena, path, MAX_SOURCE_SIZE, &text, err));
    for (int i = 0; i < MARGIN; i++)
        RC_PUSH(arena, tokens, ((rc_vhdl_token){.line = 1, .text = text}), err);
    const char *at = text;
    for (int line = 1, ends = 0; ends < MARGIN;) {
        for (const char *start = skip_gap(at); at < start; at++)
            line += *at == '\n' || (*at == '\r' && at[1] != '\n');
        rc_vhdl_token token = read_token(at, at > text && is_letter(at[-1]));
        token.line = line;
        RC_PUSH(arena, tokens, token, err);
        at += token.length;
        ends += token.kind == RC_VHDL_END;
    }
    *out = tokens.items + MARGIN;
    return RC_OK;
}

static bool matches(const rc_vhdl_token *token, const char *text, size_t length)
{
    return (size_t)token->length == length && strncasecmp(token->text, text, length) == 0;
}

bool rc_vhdl_is(const rc_vhdl_token *token, const char *text)
{
    return matches(token, text, strlen(text));
}

bool rc_vhdl_is_any(const rc_vhdl_token *token, const char *words)
{
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (matches(token, words, length))
            return true;
    }
    return false;
}

bool rc_vhdl_same(const rc_vhdl_token *a, const rc_vhdl_token *b)
{
    return matches(a, b->text, (size_t)b->length);
}

rc_vhdl_token *rc_vhdl_find(rc_vhdl_token *token, const char *words)
{
    for (int depth = 0; token->kind != RC_VHDL_END; token++) {
        if (depth == 0 && (rc_vhdl_is_any(token, words) || rc_vhdl_is(token, ")")))
            break;
        depth += rc_vhdl_is(token, "(") - rc_vhdl_is(token, ")");
    }
    return token;
}
