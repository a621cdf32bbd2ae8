/* Checks the facts in a refusal, and not its wording. */
#ifndef RC_TESTS_UNIT_REFUSALS_H
#define RC_TESTS_UNIT_REFUSALS_H

#include "tests/support/meshes.h"

typedef struct refusal {
    const char *text;
    const char *facts[3]; /* the place, the numbers or a key word of the cause; the rest are NULL */
} refusal;

/* Saves `prefix` and the text as `path`. It must be refused as bad input, with each fact in the message. */
static inline void assert_refusal(const char *path, const char *prefix, const refusal *expected)
{
    assert_refused(path, text_of("%s%s", prefix, expected->text), expected->facts[0]);
    for (size_t i = 1; i < RC_COUNT(expected->facts) && expected->facts[i]; i++)
        if (!strstr(err.message, expected->facts[i]))
            give_up("expected \"%s\" in: %s", expected->facts[i], err.message);
}

#endif
