/* A 128-bit hash of a series of pieces, by XXH3. It tells accidents apart, not forgeries. */
#ifndef RC_BASE_CHECKSUM_H
#define RC_BASE_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

/* Starts as {0}. */
typedef struct rc_checksum {
    uint64_t low, high;
} rc_checksum;

/* Where the pieces end counts: "ab", "c" is not "a", "bc". */
void rc_checksum_add(rc_checksum *checksum, const void *data, size_t size);

#endif
