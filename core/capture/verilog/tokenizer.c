#include "core/capture/verilog/tokenizer.h"

#include "core/capture/signal/net.h"

#include <ctype.h>
#include <string.h>

#define SPACES " \t\r\n\f\v"

static const char *after(const char *text, const char *closing)
{
    const char *found = strstr(text, closing);
    return found ? found + strlen(closing) : strchr(text, 0);
}

/* The length of a backslash and the line break that it hides; or 0. */
static size_t continuation_length(const char *at)
{
    return *at != '\\' ? 0 : at[1] == '\n' ? 2 : at[1] == '\r' && at[2] == '\n' ? 3 : 0;
}

static const char *after_string(const char *at)
{
    for (at++; *at && *at != '"' && *at != '\n';)
        at += continuation_length(at) ? continuation_length(at) : *at == '\\' && at[1] ? 2 : 1;
    return at + (*at == '"');
}

/* The star of `@(*)` starts none. */
static bool starts_attribute(const char *at)
{
    return at[0] == '(' && at[1] == '*' && at[2 + strspn(at + 2, SPACES)] != ')';
}

static const char *after_attribute(const char *at)
{
    for (at += 2; *at && strncmp(at, "*)", 2) != 0;)
        at = *at == '"' ? after_string(at) : at + 1;
    return *at ? at + 2 : at;
}

static const char *skip_ignored(const char *at)
{
    for (;;) {
        at += strspn(at, SPACES);
        if (continuation_length(at))
            at += continuation_length(at);
        else if (strncmp(at, "//", 2) == 0)
            at = strchrnul(at, '\n');
        else if (strncmp(at, "/*", 2) == 0)
            at = after(at + 2, "*/");
        else if (starts_attribute(at))
            at = after_attribute(at);
        else
            return at;
    }
}

static const char *after_define(const char *at)
{
    for (bool in_comment = false; *at && *at != '\n';) {
        in_comment = !continuation_length(at) && (in_comment || strncmp(at, "//", 2) == 0);
        if (continuation_length(at))
            at += continuation_length(at);
        else if (!in_comment && strncmp(at, "/*", 2) == 0)
            at = after(at + 2, "*/");
        else
            at = !in_comment && *at == '"' ? after_string(at) : at + 1;
    }
    return at;
}

rc_token rc_token_next(const char **cursor)
{
    const char *start = skip_ignored(*cursor), *end = start + (*start != 0);
    rc_token_kind kind = *start ? RC_TOKEN_SYMBOL : RC_TOKEN_END;
    if (rc_identifier_length(start)) {
        kind = RC_TOKEN_WORD;
        end = start + rc_identifier_length(start);
        while (strncmp(end, "``", 2) == 0) /* a macro joins the parts into one name */
            end += 2 + rc_identifier_length(end + 2);
    } else if (*start == '\\') {
        kind = RC_TOKEN_ESCAPED;
        end += strcspn(end, SPACES);
    } else if (*start == '"') {
        kind = RC_TOKEN_STRING;
        end = after_string(start);
    } else if (*start == '`' && rc_identifier_length(end)) {
        end += rc_identifier_length(end);
        kind = end - start == 7 && strncmp(start, "`define", 7) == 0 ? RC_TOKEN_DEFINE : RC_TOKEN_DIRECTIVE;
        end = kind == RC_TOKEN_DEFINE ? after_define(end) : end;
    } else if (isdigit((unsigned char)*start) || *start == '\'' || *start == '$') {
        kind = RC_TOKEN_LITERAL;
        while (isalnum((unsigned char)*end) || *end == '_' || (*end == '.' && isdigit((unsigned char)end[1])))
            end++;
    }
    const rc_token token = {kind, start, (size_t)(end - start), (size_t)(start - *cursor)};
    *cursor = end;
    return token;
}

bool rc_token_is(const rc_token *token, const char *text)
{
    return strncmp(token->text, text, token->length) == 0 && !text[token->length];
}

bool rc_token_is_any(const rc_token *token, const char *words)
{
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (length == token->length && memcmp(words, token->text, length) == 0)
            return true;
    }
    return false;
}
