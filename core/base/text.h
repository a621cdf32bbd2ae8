/* Building text, matching the words that users type, and finding the line and column of an error. */
#ifndef RC_BASE_TEXT_H
#define RC_BASE_TEXT_H

#include "core/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef RC_LIST(const char *) rc_strings;

/* A sentence or a few, built piece by piece. What does not fit is cut. Starts as {""}. */
typedef struct rc_text {
    char text[4096];
} rc_text;

void rc_text_append(rc_text *text, const char *format, ...) RC_PRINTF(2);
/* Appends a space and the word, in quotes if a shell needs them. */
void rc_text_append_for_shell(rc_text *text, const char *word);

/* For "did you mean": finds the known word with the least edit distance from a mistyped one. Starts as
 * {.typed = word}. */
typedef struct rc_suggestion {
    const char *typed, *best;
    int distance;
    const char *overlapping; /* the first word that holds the typed one, or with which that starts */
} rc_suggestion;

void rc_suggestion_consider(rc_suggestion *nearest, const char *known);
/* The word to offer: one within an edit for every three letters, or else `overlapping`. NULL if none is near.
 */
const char *rc_suggestion_near(const rc_suggestion *nearest);

/* The index of `word`, in any letter case, in a list that ends with NULL; or -1. */
int rc_word_index(const char *const *words, const char *word);
/* Both append "a, b or c". */
void rc_text_append_words(rc_text *text, const char *const *words);
void rc_error_append_words(rc_error *err, const char *const *words);

/* The value of a hexadecimal digit, or -1. */
int rc_hex_digit(char c);
/* Reads decimal digits and moves *cursor past them. False if there are none or they exceed `max`. */
bool rc_scan_decimal(const char **cursor, int64_t max, int64_t *out);

/* "path: line L, column C: " for the character of `text` at `at`. */
rc_text rc_source_location(const char *path, const char *text, const char *at);
/* Prepends that location to the message. */
void rc_error_locate(rc_error *err, const char *path, const char *text, const char *at);

#define rc_bad_text(err, path, text, at, ...) \
    (rc_error_set(err, __VA_ARGS__), rc_error_locate(err, path, text, at), RC_BAD_INPUT)

#endif
