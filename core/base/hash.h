/* FNV-1a: tells whether a file has changed, but is no defence against a forgery. */
#ifndef RC_BASE_HASH_H
#define RC_BASE_HASH_H

#include <stdint.h>

#define RC_HASH_START UINT64_C(0xcbf29ce484222325)

/* The NUL counts, so that the ends of texts do too. */
static inline uint64_t rc_hash_text(uint64_t hash, const char *text)
{
    do
        hash = (hash ^ (uint8_t)*text) * UINT64_C(0x100000001b3);
    while (*text++);
    return hash;
}

#endif
