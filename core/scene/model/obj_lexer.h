/* The lexer that OBJ and MTL files share. Each line is one statement: a keyword, then tokens with white space
 * between them. `#` starts a comment, and a backslash at the end of a line continues it. */
#ifndef RC_SCENE_MODEL_OBJ_LEXER_H
#define RC_SCENE_MODEL_OBJ_LEXER_H

#include "core/base/file.h"
#include "core/base/text.h"

typedef struct rc_obj_lexer {
    const char *path, *text, *at;
    rc_error *err;
} rc_obj_lexer;

/* A part of the text, with no NUL at its end. */
typedef struct rc_string_view {
    const char *start;
    int length;
} rc_string_view;

#define rc_bad_obj(lexer, at, ...) rc_bad_text((lexer)->err, (lexer)->path, (lexer)->text, at, __VA_ARGS__)

static inline bool rc_obj_is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline bool rc_obj_ends_line(char c)
{
    return c == '\n' || c == '\r' || c == 0;
}

/* For a backslash at the end of a line, the start of the next line; otherwise `at`. */
const char *rc_obj_skip_continuation(const char *at);

static inline bool rc_obj_ends_token(const char *at)
{
    return (unsigned char)*at <= ' ' || *at == '#' || (*at == '\\' && rc_obj_skip_continuation(at) != at);
}

/* Moves to the statement's next token, and says whether it has one. */
static inline bool rc_obj_has_token(rc_obj_lexer *lexer)
{
    const char *at = lexer->at;
    for (;;) {
        while ((unsigned char)*at <= ' ' && !rc_obj_ends_line(*at))
            at++;
        if (*at != '\\' || rc_obj_skip_continuation(at) == at)
            break;
        at = rc_obj_skip_continuation(at);
    }
    lexer->at = at;
    return !rc_obj_ends_line(*at) && *at != '#';
}

rc_status rc_obj_lexer_open(rc_arena *arena, const char *path, size_t limit, rc_obj_lexer *out,
                            rc_error *err);
/* Skips the rest of this statement, and reads the next one's keyword. False at the end of the file. */
bool rc_obj_next_statement(rc_obj_lexer *lexer, rc_string_view *keyword);
/* Empty at the end of the statement. */
rc_string_view rc_obj_next_token(rc_obj_lexer *lexer);
/* The rest of the line, as a name that may hold spaces and `#`. */
rc_string_view rc_obj_rest_of_line(rc_obj_lexer *lexer);
/* The name without a trailing comment (a blank, then `#`), and without quotes round it. */
rc_string_view rc_obj_bare_name(rc_string_view name);
/* Reads the next token if it is a number. */
bool rc_obj_try_number(rc_obj_lexer *lexer, double *out);
/* Reads the rest of the statement, which must be `min_count` to `max_count` numbers. */
rc_status rc_obj_numbers(rc_obj_lexer *lexer, int min_count, int max_count, double *out, int *count);
/* The same, but from the index `lenient_from` on, NaN and the infinities are read too, and give NaN. */
rc_status rc_obj_numbers_or_nan(rc_obj_lexer *lexer, int min_count, int max_count, int lenient_from,
                                double *out, int *count);
/* Ignores letter case. */
bool rc_obj_token_is(rc_string_view token, const char *word);

#endif
