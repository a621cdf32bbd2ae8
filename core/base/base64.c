#include "core/base/base64.h"

#include <string.h>

enum { NO_DIGIT = 0xff };

/* Decodes groups of four digits, as long as nothing else comes between them. */
static const char *decode_groups(const uint8_t values[256], const char *at, const char *end, uint8_t **out)
{
    uint8_t *to = *out;
    for (; end - at >= 4; at += 4, to += 3) {
        const uint32_t a = values[(uint8_t)at[0]], b = values[(uint8_t)at[1]], c = values[(uint8_t)at[2]],
                       d = values[(uint8_t)at[3]];
        if ((a | b | c | d) == NO_DIGIT)
            break;
        const uint32_t bytes = __builtin_bswap32(a << 26 | b << 20 | c << 14 | d << 8);
        memcpy(to, &bytes, sizeof bytes);
    }
    *out = to;
    return at;
}

rc_status rc_base64_decode(rc_arena *arena, const char *text, rc_bytes *out, rc_error *err)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256], *bytes;
    memset(values, NO_DIGIT, sizeof values);
    for (uint8_t i = 0; i < 64; i++)
        values[(uint8_t)DIGITS[i]] = i;
    const char *end = text + strlen(text);
    RC_NEW(arena, bytes, (end - text) / 4 * 3 + 4, err);
    uint8_t *to = bytes;
    uint32_t bits = 0;
    int count = 0;
    for (const char *at = decode_groups(values, text, end, &to); at < end; at++) {
        const uint32_t value = values[(uint8_t)*at];
        if (value == NO_DIGIT && !strchr("= \t\r\n", *at))
            return rc_bad_input(err, "character %td is not base64", at - text + 1);
        if (value == NO_DIGIT)
            continue;
        bits = bits << 6 | value;
        count += 6;
        if (count >= 8) {
            count -= 8;
            *to++ = (uint8_t)(bits >> count);
        }
    }
    *out = (rc_bytes){bytes, (size_t)(to - bytes)};
    return RC_OK;
}
