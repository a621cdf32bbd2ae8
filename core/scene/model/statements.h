/* The syntax that OBJ and MTL share: a statement a line, `#` comments, and a backslash to continue a line. */
#ifndef RC_SCENE_MODEL_STATEMENTS_H
#define RC_SCENE_MODEL_STATEMENTS_H

#include "core/base/file.h"
#include "core/base/text.h"

typedef struct rc_statements {
    const char *path, *text, *at;
    rc_error *err;
} rc_statements;

/* Part of the text. */
typedef struct rc_span {
    const char *start;
    int length;
} rc_span;

#define rc_bad_statement(s, at, ...) rc_bad_text((s)->err, (s)->path, (s)->text, at, __VA_ARGS__)

static inline bool rc_is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline bool rc_ends_line(char c)
{
    return c == '\n' || c == '\r' || c == 0;
}

/* For a backslash at the end of a line, the start of the next line; otherwise `at`. */
const char *rc_past_continuation(const char *at);

static inline bool rc_ends_word(const char *at)
{
    return (unsigned char)*at <= ' ' || *at == '#' || (*at == '\\' && rc_past_continuation(at) != at);
}

/* Moves to the statement's next word, if it has one. */
static inline bool rc_statement_has_more(rc_statements *s)
{
    const char *at = s->at;
    for (;;) {
        while ((unsigned char)*at <= ' ' && !rc_ends_line(*at))
            at++;
        if (*at != '\\' || rc_past_continuation(at) == at)
            break;
        at = rc_past_continuation(at);
    }
    s->at = at;
    return !rc_ends_line(*at) && *at != '#';
}

rc_status rc_statements_open(rc_arena *arena, const char *path, size_t limit, rc_statements *out,
                             rc_error *err);
/* Leaves what remains of this statement, and reads the next one's first word. False at the end. */
bool rc_statements_next(rc_statements *s, rc_span *keyword);
/* Empty at the end of the statement. */
rc_span rc_statement_word(rc_statements *s);
/* The rest of the line, as a name that may hold spaces and `#`. */
rc_span rc_statement_rest(rc_statements *s);
/* The name without a comment that follows a blank, and without quotes round it. */
rc_span rc_span_bare(rc_span name);
/* Reads the next word if it is a number. */
bool rc_statement_try_number(rc_statements *s, double *out);
/* Reads the rest of the statement, which must be `least` to `most` numbers. */
rc_status rc_statement_numbers(rc_statements *s, int least, int most, double *out, int *count);
/* Letter case does not count. */
bool rc_span_is(rc_span span, const char *word);

#endif
