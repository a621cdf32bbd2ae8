/* Which of a suite's frames fall to a shard. Every shard gets as many as another, or one more. */
#ifndef RC_SUITE_SHARE_H
#define RC_SUITE_SHARE_H

#include "core/render/shard.h"

#include <stdint.h>

/* Frames have places in one row: those of the benches in the suite's order, then those of the scenes. */
typedef struct rc_share {
    rc_shard shard;
    int64_t bench_frames;
} rc_share;

/* A bench cannot skip a frame, so the benches' places are cut into stretches, and few shards run the same
 * bench. The scenes' are dealt like cards, which shares a slow scene among all. */
static inline bool rc_share_has(rc_share share, int64_t place)
{
    const int64_t shards = share.shard.count, own = share.shard.number - 1;
    if (shards == 0 || place >= share.bench_frames)
        return shards == 0 || place % shards == own;
    const int64_t each = share.bench_frames / shards, spare = share.bench_frames % shards;
    const int64_t first = own * each + (own < spare ? own : spare);
    return place >= first && place < first + each + (own < spare);
}

#endif
