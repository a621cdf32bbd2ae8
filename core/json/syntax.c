#include "core/json/syntax.h"

#include "core/base/text.h"

#include <cJSON.h>
#include <ctype.h>
#include <string.h>

static const char SPACE[] = " \t\r\n";

/* Moves *at from a string's opening quote to its closing one, or else to an error, which it returns. */
static const char *string_error(const char **at, bool rejected)
{
    const char *opening = *at;
    for (++*at; *(*at += strcspn(*at, "\"\\\n")) != '"'; ++*at) {
        if (!**at || (rejected && **at == '\n')) {
            const bool cut_off = !**at;
            *at = opening;
            return cut_off ? "the file ends inside this string; is it cut off?" : "this string is not closed";
        }
        if (**at != '\\' || !(*at)[1])
            continue;
        if (strncmp(*at, "\\u0000", 6) == 0)
            return "a string cannot hold \\u0000";
        if (!strchr("\"\\/bfnrtu", (*at)[1]) || ((*at)[1] == 'u' && !isxdigit((unsigned char)(*at)[2])))
            return "a backslash must be doubled in JSON; in a path, write / instead";
        ++*at;
    }
    return NULL;
}

static const char *token_error(const char *at)
{
    if (*at == '/' || *at == '#')
        return "JSON has no comments; use a \"comment\" key";
    if (*at == '\'')
        return "JSON strings take double quotes";
    if (*at & 0x80)
        return "a curly quote, special space or other non-ASCII character outside a string; retype it";
    if (*at == ',') {
        const char next = at[1 + strspn(at + 1, SPACE)];
        if (next == '}' || next == ']')
            return "JSON allows no trailing comma; remove it";
    }
    return NULL;
}

static const char *error_at_stop(const char *stop, int depth)
{
    if (depth >= CJSON_NESTING_LIMIT)
        return "lists and objects are nested past the limit of 1000";
    if (!stop[strspn(stop, SPACE)] && depth > 0)
        return "the file ends before a bracket is closed; is it cut off?";
    if (depth <= 0)
        return "not JSON: text outside the outermost { }";
    return "not valid JSON; look for a missing comma, colon, quote or bracket here";
}

rc_status rc_json_explain_syntax(const char *path, const char *text, const char *stop, rc_error *err)
{
    if (!text[strspn(text, SPACE)])
        return rc_bad_input(err, "%s: the file is empty; it should hold a JSON object", path);
    int depth = 0;
    for (const char *at = text; *at && (!stop || at <= stop); at++) {
        if (!stop || at < stop)
            depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        const char *error = *at == '"' ? string_error(&at, stop != NULL) : token_error(at);
        if (error)
            return rc_bad_text(err, path, text, at, "%s", error);
    }
    return stop ? rc_bad_text(err, path, text, stop, "%s", error_at_stop(stop, depth)) : RC_OK;
}
