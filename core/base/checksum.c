#include "core/base/checksum.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static rc_checksum hash(const void *data, size_t size)
{
    const XXH128_hash_t value = XXH3_128bits(size ? data : "", size);
    return (rc_checksum){value.low64, value.high64};
}

void rc_checksum_add(rc_checksum *checksum, const void *data, size_t size)
{
    const rc_checksum pair[2] = {*checksum, hash(data, size)};
    *checksum = hash(pair, sizeof pair);
}
