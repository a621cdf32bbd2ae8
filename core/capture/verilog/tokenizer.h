/* Splits Verilog and SystemVerilog into tokens, leaving out comments and attributes. It refuses nothing: a
 * fault in the text is for the simulator to report. */
#ifndef RC_CAPTURE_VERILOG_TOKENIZER_H
#define RC_CAPTURE_VERILOG_TOKENIZER_H

#include <stdbool.h>
#include <stddef.h>

typedef enum rc_token_kind {
    RC_TOKEN_END,
    RC_TOKEN_WORD,      /* a name or a keyword */
    RC_TOKEN_ESCAPED,   /* a name, with its backslash */
    RC_TOKEN_LITERAL,   /* a number or a part of one, or the name of a system task */
    RC_TOKEN_STRING,    /* with its quotes */
    RC_TOKEN_DIRECTIVE, /* or a macro, with its grave accent */
    RC_TOKEN_DEFINE,    /* a whole `define, to the end of its last line */
    RC_TOKEN_SYMBOL     /* any other character */
} rc_token_kind;

typedef struct rc_token {
    rc_token_kind kind;
    const char *text;
    size_t length;
    size_t gap; /* the length of the spaces, comments and attributes before it */
} rc_token;

/* Moves *cursor past the token. */
rc_token rc_token_next(const char **cursor);
bool rc_token_is(const rc_token *token, const char *text);
/* `words` are separated by single spaces. */
bool rc_token_is_any(const rc_token *token, const char *words);

#endif
