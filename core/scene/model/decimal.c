#include "core/scene/model/decimal.h"

#include "core/base/numbers.h"

#include <math.h>
#include <string.h>

/* Later digits only break ties: no halfway point between doubles has more. */
enum { MAX_DIGITS = 800, MAX_POWER = 300, LIMBS = 200 };

typedef struct big {
    uint32_t limbs[LIMBS]; /* lowest first */
    int count;
    bool inexact; /* something above zero was dropped */
} big;

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static void multiply_add(big *n, uint32_t factor, uint64_t carry)
{
    for (int i = 0; i < n->count; i++, carry >>= 32) {
        carry += (uint64_t)n->limbs[i] * factor;
        n->limbs[i] = (uint32_t)carry;
    }
    if (carry)
        n->limbs[n->count++] = (uint32_t)carry;
}

static void divide(big *n, uint32_t divisor)
{
    uint64_t rest = 0;
    for (int i = n->count - 1; i >= 0; i--) {
        rest = rest << 32 | n->limbs[i];
        n->limbs[i] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
    n->count -= n->limbs[n->count - 1] == 0;
    n->inexact |= rest != 0;
}

/* n * 10^power, as n * 5^power * 2^power. */
static double scaled(big *n, int power)
{
    /* Enough zeros below it that three limbs are left after dividing. */
    const int padding = 3 + RC_MAX(-power, 0) / 13;
    memmove(n->limbs + padding, n->limbs, (size_t)n->count * sizeof n->limbs[0]);
    memset(n->limbs, 0, (size_t)padding * sizeof n->limbs[0]);
    n->count += padding;
    for (int left = power < 0 ? -power : power; left > 0;) {
        uint32_t factor = 1;
        for (int i = 0; i < 13 && left > 0; i++, left--)
            factor *= 5;
        if (power < 0)
            divide(n, factor);
        else
            multiply_add(n, factor, 0);
    }
    const int dropped = n->count - 3;
    unsigned __int128 top = 0;
    for (int i = n->count - 1; i >= dropped; i--)
        top = top << 32 | n->limbs[i];
    for (int i = 0; i < dropped; i++)
        n->inexact |= n->limbs[i] != 0;
    return ldexp((double)(top | n->inexact), 32 * (dropped - padding) + power);
}

/* The digits from `at` to `end`, less any point, times 10^power. */
static double exact_value(const char *at, const char *end, int64_t power)
{
    big n;
    n.count = 0;
    n.inexact = false;
    int digits = 0;
    for (; at < end; at++) {
        if (*at == '.' || (*at == '0' && digits == 0))
            continue;
        if (digits < MAX_DIGITS) {
            multiply_add(&n, 10, (uint64_t)(*at - '0'));
            digits++;
        } else {
            n.inexact |= *at != '0';
            power++;
        }
    }
    if (digits == 0 || digits + power <= -MAX_POWER)
        return 0;
    return digits + power > MAX_POWER ? INFINITY : scaled(&n, (int)power);
}

static int64_t scan_exponent(const char **cursor)
{
    const char *at = *cursor + 1;
    const bool negative = *at == '-';
    at += negative || *at == '+';
    int64_t value = 0;
    for (; is_digit(*at); *cursor = ++at)
        value = RC_MIN(value * 10 + (*at - '0'), INT32_MAX);
    return negative ? -value : value;
}

bool rc_scan_real(const char **cursor, double *out)
{
    static const double TENS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                  1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const bool negative = **cursor == '-';
    const char *const start = *cursor + (negative || **cursor == '+'), *at = start;
    uint64_t whole = 0;
    for (; is_digit(*at); at++)
        whole = whole * 10 + (uint64_t)(*at - '0');
    int64_t digits = at - start, power = 0;
    if (*at == '.')
        for (at++; is_digit(*at); at++, digits++, power--)
            whole = whole * 10 + (uint64_t)(*at - '0');
    if (digits == 0)
        return false;
    *cursor = at;
    if (*at == 'e' || *at == 'E')
        power += scan_exponent(cursor);
    /* Where both operands are exact, one operation rounds rightly. */
    double value;
    if (digits > 19 || whole >> 53 || power < -22 || power > 22)
        value = exact_value(start, at, power);
    else
        value = power < 0 ? (double)whole / TENS[-power] : (double)whole * TENS[power];
    *out = negative ? -value : value;
    return true;
}
