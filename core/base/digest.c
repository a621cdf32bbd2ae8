#include "core/base/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static rc_digest hash(const void *data, size_t size)
{
    const XXH128_hash_t value = XXH3_128bits(size ? data : "", size);
    return (rc_digest){value.low64, value.high64};
}

void rc_digest_add(rc_digest *digest, const void *data, size_t size)
{
    const rc_digest pair[2] = {*digest, hash(data, size)};
    *digest = hash(pair, sizeof pair);
}
