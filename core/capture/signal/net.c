#include "core/capture/signal/net.h"

#include "core/base/text.h"

#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

size_t rc_identifier_length(const char *text)
{
    return strspn(text, LETTERS) ? strspn(text, LETTERS "0123456789$") : 0;
}

bool rc_is_identifier(const char *text)
{
    return text[0] && !text[rc_identifier_length(text)];
}

bool rc_is_register_path(const char *text)
{
    do {
        const size_t length = rc_identifier_length(text);
        if (length == 0)
            return false;
        int64_t index;
        for (text += length; *text == '['; text++) {
            text++;
            if (!rc_scan_decimal(&text, INT32_MAX, &index) || *text != ']')
                return false;
        }
    } while (*text++ == '.');
    return text[-1] == 0;
}

rc_status rc_nets_find(const rc_nets *nets, const char *name, size_t length, const rc_net **out,
                       rc_error *err)
{
    for (size_t i = 0; i < nets->count; i++) {
        *out = &nets->items[i];
        if (strlen((*out)->name) == length && strncmp((*out)->name, name, length) == 0)
            return RC_OK;
    }
    rc_error_set(err, "the design has no port \"%.*s\"; it has %s", (int)length, name,
                 nets->count ? "" : "none");
    for (size_t i = 0; i < nets->count; i++)
        rc_error_append(err, "%s%s", i ? ", " : "", nets->items[i].name);
    return RC_ENVIRONMENT_ERROR;
}
