/* Splits VCD text (IEEE 1364, section 18) into words, through a buffer that does not grow with the file. */
#ifndef RC_CAPTURE_DUMP_SCANNER_H
#define RC_CAPTURE_DUMP_SCANNER_H

#include "core/capture/dump/input.h"

#include <string.h>

enum { RC_MAX_VCD_WORD = 1 << 24, RC_VCD_CODE_BITS = 20 };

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
    uint8_t *declared;      /* a bit for the hash of each code in the header, so its size is fixed */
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

/* A code's first eight characters. `code` is followed by at least that many bytes. */
static inline uint64_t rc_vcd_code_key(rc_vcd_word code)
{
    uint64_t key;
    memcpy(&key, code.text, sizeof key);
    return code.length < sizeof key ? key & ((UINT64_C(1) << 8 * code.length) - 1) : key;
}

/* Its top bits are the best. Codes are counted up from either end, so a long one is hashed by both. */
static inline uint64_t rc_vcd_code_hash(rc_vcd_word code)
{
    uint64_t tail = 0;
    if (code.length >= sizeof tail)
        memcpy(&tail, code.text + code.length - sizeof tail, sizeof tail);
    return (rc_vcd_code_key(code) + 31 * __builtin_bswap64(tail)) * 0x9e3779b97f4a7c15;
}

static inline void rc_vcd_declare(rc_vcd_scanner *scanner, rc_vcd_word code)
{
    const uint64_t bit = rc_vcd_code_hash(code) >> (64 - RC_VCD_CODE_BITS);
    scanner->declared[bit / 8] |= (uint8_t)(1 << bit % 8);
}

static inline bool rc_vcd_may_be_declared(const rc_vcd_scanner *scanner, rc_vcd_word code)
{
    const uint64_t bit = rc_vcd_code_hash(code) >> (64 - RC_VCD_CODE_BITS);
    return scanner->declared[bit / 8] >> bit % 8 & 1;
}

#endif
