/* Splits VCD text (IEEE 1364, section 18) into words, through a buffer that does not grow with the file. */
#ifndef RC_CAPTURE_DUMP_SCANNER_H
#define RC_CAPTURE_DUMP_SCANNER_H

#include "core/capture/dump/input.h"

#include <string.h>

enum { RC_MAX_VCD_WORD = 1 << 24 };

typedef struct rc_vcd_word {
    const char *text;
    size_t length;
} rc_vcd_word;

typedef struct rc_vcd_scanner {
    rc_arena *arena;
    rc_dump_input *input;
    char *buffer;
    size_t size, capacity;
    const char *at, *limit; /* what is not read yet, up to the end of the last whole word */
    int64_t lines;          /* before the buffer */
    bool unterminated;      /* the input ended in a word */
} rc_vcd_scanner;

rc_status rc_vcd_scanner_create(rc_arena *arena, rc_dump_input *input, rc_vcd_scanner *out, rc_error *err);
/* Keeps what is not read yet, and waits a moment for more. Words that were given no longer last. */
rc_status rc_vcd_fill(rc_vcd_scanner *scanner, rc_error *err);
/* Fails for the word at `at`: as a dump that is cut short if it is the last and has no end, else with the
 * file, the line and `problem`. */
rc_status rc_vcd_refuse(const rc_vcd_scanner *scanner, const char *at, const char *problem, rc_error *err);

/* The next word between *cursor and `limit`, or false. A control character gives an empty word. */
static inline bool rc_vcd_take_word(const char **cursor, const char *limit, rc_vcd_word *out)
{
    const char *at = *cursor;
    while (at < limit && (*at == '\n' || *at == ' ' || *at == '\r' || *at == '\t'))
        at++;
    *cursor = at;
    if (at == limit)
        return false;
    /* Eight bytes at a time: the lowest one that is no more than a space borrows from its top bit. */
    for (uint64_t bytes, ends = 0; !ends; at += ends ? __builtin_ctzll(ends) / 8 : 8) {
        memcpy(&bytes, at, sizeof bytes);
        ends = (bytes - 0x2121212121212121) & ~bytes & 0x8080808080808080;
    }
    *out = (rc_vcd_word){*cursor, (size_t)(at - *cursor)};
    *cursor = at;
    return true;
}

static inline bool rc_vcd_word_is(rc_vcd_word word, const char *text)
{
    return word.length == strlen(text) && memcmp(word.text, text, word.length) == 0;
}

#endif
