/* Splits VHDL into tokens, leaving out comments. It refuses nothing: a fault in the text is for GHDL to
 * report. */
#ifndef RC_CAPTURE_VHDL_TOKENIZER_H
#define RC_CAPTURE_VHDL_TOKENIZER_H

#include "core/base/arena.h"

#include <stdbool.h>

typedef enum rc_vhdl_token_kind {
    RC_VHDL_END,
    RC_VHDL_WORD,    /* a name or a keyword */
    RC_VHDL_STRING,  /* with its quotes */
    RC_VHDL_LITERAL, /* a character, or a number or a part of one */
    RC_VHDL_SYMBOL   /* <=, :=, =>, or any other character */
} rc_vhdl_token_kind;

typedef struct rc_vhdl_token {
    rc_vhdl_token_kind kind;
    int length, line;
    const char *text;
    const char *edited; /* what a copy of the file has in its place; NULL for the same */
} rc_vhdl_token;

/* Going by its ending. */
bool rc_is_vhdl_file(const char *path);
/* A few tokens of the kind RC_VHDL_END lie before and after the result, so a pattern needs no bounds. */
rc_status rc_vhdl_tokenize(rc_arena *arena, const char *path, rc_vhdl_token **out, rc_error *err);

/* Letter case counts in none of these. `words` are separated by single spaces. */
bool rc_vhdl_is(const rc_vhdl_token *token, const char *text);
bool rc_vhdl_is_any(const rc_vhdl_token *token, const char *words);
bool rc_vhdl_same(const rc_vhdl_token *a, const rc_vhdl_token *b);
/* The first of `words` from `token` on, outside the parentheses that open there or later. Failing that, the
 * parenthesis that closes an earlier one, or the end. */
rc_vhdl_token *rc_vhdl_find(rc_vhdl_token *token, const char *words);

#endif
