/* A 128-bit hash of a series of pieces, by XXH3. It tells accidents apart, not forgeries. */
#ifndef RC_BASE_DIGEST_H
#define RC_BASE_DIGEST_H

#include <stddef.h>
#include <stdint.h>

/* Starts as {0}. */
typedef struct rc_digest {
    uint64_t low, high;
} rc_digest;

/* Where the pieces end counts: "ab", "c" is not "a", "bc". */
void rc_digest_add(rc_digest *digest, const void *data, size_t size);

#endif
