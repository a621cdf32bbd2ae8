#include "core/scene/model/obj_lexer.h"

#include "core/base/numbers.h"
#include "core/scene/model/decimal.h"
#include "core/scene/model/non_finite.h"

#include <math.h>
#include <string.h>
#include <strings.h>

const char *rc_obj_skip_continuation(const char *at)
{
    const char *end = at + 1;
    while (rc_obj_is_blank(*end))
        end++;
    if (!rc_obj_ends_line(*end))
        return at;
    end += *end == '\r';
    return end + (*end == '\n');
}

rc_status rc_obj_lexer_open(rc_arena *arena, const char *path, size_t limit, rc_obj_lexer *out, rc_error *err)
{
    *out = (rc_obj_lexer){.path = path, .err = err};
    return rc_file_read_text(arena, path, limit, &out->text, err);
}

rc_string_view rc_obj_next_token(rc_obj_lexer *lexer)
{
    rc_obj_has_token(lexer);
    const char *start = lexer->at, *end = start;
    while (!rc_obj_ends_token(end))
        end++;
    lexer->at = end;
    return (rc_string_view){start, (int)(end - start)};
}

bool rc_obj_next_statement(rc_obj_lexer *lexer, rc_string_view *keyword)
{
    if (!lexer->at)
        lexer->at = lexer->text;
    else
        while (rc_obj_has_token(lexer))
            rc_obj_next_token(lexer);
    while (!rc_obj_has_token(lexer)) {
        if (*lexer->at == '#')
            lexer->at += strcspn(lexer->at, "\r\n");
        if (!*lexer->at)
            return false;
        lexer->at++;
    }
    *keyword = rc_obj_next_token(lexer);
    return true;
}

static rc_string_view trimmed(rc_string_view view)
{
    while (view.length > 0 && rc_obj_is_blank(view.start[view.length - 1]))
        view.length--;
    return view;
}

rc_string_view rc_obj_rest_of_line(rc_obj_lexer *lexer)
{
    rc_obj_has_token(lexer);
    const rc_string_view rest = {lexer->at, (int)strcspn(lexer->at, "\r\n")};
    lexer->at += rest.length;
    return trimmed(rest);
}

rc_string_view rc_obj_bare_name(rc_string_view name)
{
    for (int i = 1; i < name.length; i++)
        if (name.start[i] == '#' && rc_obj_is_blank(name.start[i - 1]))
            name.length = i;
    name = trimmed(name);
    const bool quoted = name.length >= 2 && name.start[0] == '"' &&
                        memchr(name.start + 1, '"', (size_t)name.length - 1) == name.start + name.length - 1;
    return quoted ? (rc_string_view){name.start + 1, name.length - 2} : name;
}

bool rc_obj_try_number(rc_obj_lexer *lexer, double *out)
{
    rc_obj_has_token(lexer);
    const char *end = lexer->at;
    double value;
    /* MSVC writes infinity as 1.#INF, where the # does not start a comment. */
    if (!rc_scan_real(&end, &value) || !rc_obj_ends_token(end) || (*end == '#' && end[-1] == '.') ||
        !rc_is_finite(value))
        return false;
    lexer->at = end;
    *out = value;
    return true;
}

static bool try_non_finite(rc_obj_lexer *lexer, double *out)
{
    const char *end = lexer->at;
    double too_large;
    if (!(rc_scan_non_finite(&end) || rc_scan_real(&end, &too_large)) || !rc_obj_ends_token(end))
        return false;
    lexer->at = end;
    *out = NAN;
    return true;
}

rc_status rc_obj_numbers(rc_obj_lexer *lexer, int min_count, int max_count, double *out, int *count)
{
    return rc_obj_numbers_or_nan(lexer, min_count, max_count, max_count, out, count);
}

rc_status rc_obj_numbers_or_nan(rc_obj_lexer *lexer, int min_count, int max_count, int lenient_from,
                                double *out, int *count)
{
    int found = 0;
    for (; rc_obj_has_token(lexer); found++) {
        if (found == max_count)
            return rc_bad_obj(lexer, lexer->at, "expected at most %d number%s on this line", max_count,
                              max_count == 1 ? "" : "s");
        if (!rc_obj_try_number(lexer, &out[found]) &&
            !(found >= lenient_from && try_non_finite(lexer, &out[found])))
            return rc_bad_obj(lexer, lexer->at,
                              "\"%.*s\" is not a number; write such as -1.5 or 2e-3, no larger than %g",
                              (int)RC_MIN(strcspn(lexer->at, " \t\r\n"), 40), lexer->at, RC_MAX_MODEL_NUMBER);
    }
    if (found < min_count)
        return rc_bad_obj(lexer, lexer->at, "expected %d number%s on this line, found %d", min_count,
                          min_count == 1 ? "" : "s", found);
    *count = found;
    return RC_OK;
}

bool rc_obj_token_is(rc_string_view token, const char *word)
{
    return strncasecmp(token.start, word, (size_t)token.length) == 0 && !word[token.length];
}
