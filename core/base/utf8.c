#include "core/base/utf8.h"

#include <stdint.h>
#include <string.h>

int rc_utf8_length(const char *text)
{
    const uint8_t *at = (const uint8_t *)text;
    if (at[0] < 0x80)
        return 1;
    if (at[0] < 0xc2 || at[0] > 0xf4)
        return 0;
    const int length = at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
    uint32_t code = at[0] & 0x7fU >> length;
    for (int i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    return code >= LEAST[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
}

void rc_utf8_repair(const char *text, bool one_line, char *out, size_t size)
{
    size_t used = 0;
    while (*text) {
        const size_t length = one_line && (uint8_t)*text < ' ' ? 0 : (size_t)rc_utf8_length(text);
        const size_t written = length ? length : strlen(RC_REPLACEMENT_CHARACTER);
        if (used + written >= size)
            break;
        memcpy(out + used, length ? text : RC_REPLACEMENT_CHARACTER, written);
        used += written;
        text += length ? length : 1;
    }
    out[used] = '\0';
}
