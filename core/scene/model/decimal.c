#include "core/scene/model/decimal.h"

#include "core/base/numbers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* So many digits fit in 64 bits, and a double holds the powers of ten up to this one exactly. */
enum { MAX_SHORT_DIGITS = 19, MAX_EXACT_POWER = 22 };
#define FLUSH_TO_ZERO_BELOW 1e-300

static const double TENS[MAX_EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                 1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* Appends the digits to *value, which may wrap round, and returns their end. */
static const char *scan_digits(const char *at, uint64_t *value)
{
    uint64_t sum = *value;
    for (uint64_t digit; (digit = (uint64_t)(unsigned char)*at - '0') < 10; at++)
        sum = sum * 10 + digit;
    *value = sum;
    return at;
}

/* *cursor is at the "e", and stays there if no digits follow. */
static int64_t scan_exponent(const char **cursor)
{
    const char *at = *cursor + 1;
    const bool negative = *at == '-';
    at += negative || *at == '+';
    int64_t value = 0;
    for (; *at >= '0' && *at <= '9'; *cursor = ++at)
        value = RC_MIN(value * 10 + (*at - '0'), INT32_MAX);
    return negative ? -value : value;
}

/* significand / 10^places, rounded once, for the 17 digits with which programs print a double. The quotient
 * has more bits than a double, and its lowest is a sticky bit for the remainder. */
static double divide_exactly(uint64_t significand, int places)
{
    const uint64_t fives = (uint64_t)(TENS[places] / (double)(1 << places));
    const unsigned __int128 scaled = (unsigned __int128)significand << 64, quotient = scaled / fives;
    return (double)(quotient | (quotient * fives != scaled)) * 0x1p-64 / (double)(1 << places);
}

bool rc_scan_real(const char **cursor, double *out)
{
    const bool negative = **cursor == '-';
    const char *const start = *cursor + (negative || **cursor == '+');
    uint64_t significand = 0;
    const char *const point = scan_digits(start, &significand), *const fraction = point + (*point == '.');
    const char *const end = scan_digits(fraction, &significand);
    const int64_t digits = (point - start) + (end - fraction);
    if (digits == 0)
        return false;
    *cursor = end;
    const int64_t power = (*end == 'e' || *end == 'E' ? scan_exponent(cursor) : 0) - (end - fraction);
    const bool is_short = digits <= MAX_SHORT_DIGITS && power >= -MAX_EXACT_POWER && power <= MAX_EXACT_POWER;
    double value;
    if (is_short && significand >> 53 == 0) /* Both operands are exact, so one operation rounds correctly. */
        value = power < 0 ? (double)significand / TENS[-power] : (double)significand * TENS[power];
    else if (is_short && power <= 0)
        value = divide_exactly(significand, (int)-power);
    else if ((value = strtod(start, NULL)) < FLUSH_TO_ZERO_BELOW)
        value = 0;
    *out = negative ? -value : value;
    return true;
}

bool rc_scan_non_finite(const char **cursor)
{
    static const char *const STARTS[] = {"nan", "qnan", "snan", "inf", "1.#"};
    const char *at = *cursor + (**cursor == '-' || **cursor == '+');
    for (size_t i = 0; i < RC_COUNT(STARTS); i++) {
        if (strncasecmp(at, STARTS[i], strlen(STARTS[i])) != 0)
            continue;
        at += strlen(STARTS[i]);
        while (isalnum((unsigned char)*at) || (*at && strchr("()+-_%", *at)))
            at++;
        *cursor = at;
        return true;
    }
    return false;
}
