#include "core/scene/model/statements.h"

#include "core/base/numbers.h"
#include "core/scene/model/decimal.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define MAX_NUMBER 1e100

const char *rc_past_continuation(const char *at)
{
    const char *end = at + 1;
    while (rc_is_blank(*end))
        end++;
    if (!rc_ends_line(*end))
        return at;
    end += *end == '\r';
    return end + (*end == '\n');
}

rc_status rc_statements_open(rc_arena *arena, const char *path, size_t limit, rc_statements *out,
                             rc_error *err)
{
    *out = (rc_statements){.path = path, .err = err};
    return rc_file_read_text(arena, path, limit, &out->text, err);
}

rc_span rc_statement_word(rc_statements *s)
{
    rc_statement_has_more(s);
    const char *start = s->at, *end = start;
    while (!rc_ends_word(end))
        end++;
    s->at = end;
    return (rc_span){start, (int)(end - start)};
}

bool rc_statements_next(rc_statements *s, rc_span *keyword)
{
    if (!s->at)
        s->at = s->text;
    else
        while (rc_statement_has_more(s))
            rc_statement_word(s);
    while (!rc_statement_has_more(s)) {
        if (*s->at == '#')
            s->at += strcspn(s->at, "\r\n");
        if (!*s->at)
            return false;
        s->at++;
    }
    *keyword = rc_statement_word(s);
    return true;
}

static rc_span trimmed(rc_span span)
{
    while (span.length > 0 && rc_is_blank(span.start[span.length - 1]))
        span.length--;
    return span;
}

rc_span rc_statement_rest(rc_statements *s)
{
    rc_statement_has_more(s);
    const rc_span rest = {s->at, (int)strcspn(s->at, "\r\n")};
    s->at += rest.length;
    return trimmed(rest);
}

rc_span rc_span_bare(rc_span name)
{
    for (int i = 1; i < name.length; i++)
        if (name.start[i] == '#' && rc_is_blank(name.start[i - 1]))
            name.length = i;
    name = trimmed(name);
    const bool quoted = name.length >= 2 && name.start[0] == '"' &&
                        memchr(name.start + 1, '"', (size_t)name.length - 1) == name.start + name.length - 1;
    return quoted ? (rc_span){name.start + 1, name.length - 2} : name;
}

bool rc_statement_try_number(rc_statements *s, double *out)
{
    rc_statement_has_more(s);
    const char *end = s->at;
    double value;
    /* MSVC writes infinity as 1.#INF, which is no comment. */
    if (!rc_scan_real(&end, &value) || !rc_ends_word(end) || (*end == '#' && end[-1] == '.') ||
        fabs(value) > MAX_NUMBER)
        return false;
    s->at = end;
    *out = value;
    return true;
}

rc_status rc_statement_numbers(rc_statements *s, int least, int most, double *out, int *count)
{
    int found = 0;
    for (; rc_statement_has_more(s); found++) {
        if (found == most)
            return rc_bad_statement(s, s->at, "expected at most %d number%s on this line", most,
                                    most == 1 ? "" : "s");
        if (!rc_statement_try_number(s, &out[found]))
            return rc_bad_statement(s, s->at,
                                    "\"%.*s\" is not a number; write such as -1.5 or 2e-3, no larger than %g",
                                    (int)RC_MIN(strcspn(s->at, " \t\r\n"), 40), s->at, MAX_NUMBER);
    }
    if (found < least)
        return rc_bad_statement(s, s->at, "expected %d number%s on this line, found %d", least,
                                least == 1 ? "" : "s", found);
    *count = found;
    return RC_OK;
}

bool rc_span_is(rc_span span, const char *word)
{
    return strncasecmp(span.start, word, (size_t)span.length) == 0 && !word[span.length];
}
