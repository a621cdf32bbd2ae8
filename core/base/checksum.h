/* A 128-bit hash of a series of pieces, by XXH3. It is not cryptographic. */
#ifndef RC_BASE_CHECKSUM_H
#define RC_BASE_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

/* Starts as {0}. */
typedef struct rc_checksum {
    uint64_t low, high;
} rc_checksum;

/* The boundaries between pieces matter: "ab", "c" differs from "a", "bc". */
void rc_checksum_add(rc_checksum *checksum, const void *data, size_t size);

#endif
