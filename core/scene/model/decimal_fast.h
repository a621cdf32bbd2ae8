/* Numbers as exporters print them, for the fast paths of text formats. These read up to 8 bytes past a
 * number's end. */
#ifndef RC_SCENE_MODEL_DECIMAL_FAST_H
#define RC_SCENE_MODEL_DECIMAL_FAST_H

#include "core/base/numbers.h"
#include "core/scene/model/decimal.h"

#include <math.h>
#include <string.h>

enum { RC_LONGEST_FAST_REAL = 40 };

/* Parses up to eight digits at once in a 64-bit word (SWAR), as a loop would mispredict its last branch.
 * Returns how many there are. */
RC_INLINE unsigned rc_read_digits(const char *at, uint32_t *out)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    word ^= 0x3030303030303030;
    const uint64_t others = (word | (word + 0x7676767676767676)) & 0x8080808080808080;
    const unsigned count = others ? (unsigned)__builtin_ctzll(others) / 8 : 8;
    word <<= (64 - 8 * count) & 63;
    word = (word * (1 + (10 << 8)) >> 8) & 0x00ff00ff00ff00ff;
    word = (word * (1 + (100 << 16)) >> 16) & 0x0000ffff0000ffff;
    *out = (uint32_t)(word * (1 + (10000ull << 32)) >> 32); /* meaningless if there are none */
    return count;
}

static inline const char *rc_read_long_real(const char *at, double *out)
{
    const char *end = at;
    return rc_scan_real(&end, out) && end - at <= RC_LONGEST_FAST_REAL && fabs(*out) <= 1e30 ? end : NULL;
}

/* Gives what rc_scan_real() does, and returns the number's end. NULL if there is none, or it is very long or
 * large. */
RC_INLINE const char *rc_read_real(const char *start, double *out)
{
    static const uint32_t TENS[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    static const double POWERS[2][23] = {
        {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
         1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22},
        {-1e0,  -1e1,  -1e2,  -1e3,  -1e4,  -1e5,  -1e6,  -1e7,  -1e8,  -1e9,  -1e10, -1e11,
         -1e12, -1e13, -1e14, -1e15, -1e16, -1e17, -1e18, -1e19, -1e20, -1e21, -1e22}};
    const bool negative = *start == '-';
    const char *at = start + negative;
    uint32_t digits = (uint32_t)(*at - '0');
    unsigned length = 1;
    if (digits >= 10 || at[1] != '.')
        length = rc_read_digits(at, &digits);
    if (length == 0 || length == 8 || at[length] != '.')
        return rc_read_long_real(start, out);
    at += length + 1;
    uint64_t significand = digits;
    unsigned places = rc_read_digits(at, &digits);
    if (places == 0)
        return rc_read_long_real(start, out);
    significand = significand * TENS[places] + digits;
    at += places;
    if ((unsigned char)*at > ' ') {
        const unsigned more = rc_read_digits(at, &digits);
        significand = significand * TENS[more] + (more ? digits : 0);
        places += more;
        at += more;
        if (length + places > 15)
            return rc_read_long_real(start, out);
        if ((*at | ' ') == 'e' && (at[1] == '-' || at[1] == '+') &&
            (length = rc_read_digits(at + 2, &digits))) {
            places += at[1] == '-' ? digits : -digits;
            at += 2 + length;
        }
        if (places >= RC_COUNT(POWERS[0]) || (unsigned char)*at > ' ')
            return rc_read_long_real(start, out);
    }
    /* Both operands are exact, so the division rounds correctly. */
    *out = (double)(int64_t)significand / POWERS[negative][places];
    return at;
}

#endif
