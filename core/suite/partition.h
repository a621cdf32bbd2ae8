/* Which of a suite's frames fall to a shard. Every shard gets as many as another, or one more. */
#ifndef RC_SUITE_PARTITION_H
#define RC_SUITE_PARTITION_H

#include "core/render/shard.h"

#include <stdint.h>

/* Frames have places in one row: those of the benches in the suite's order, then those of the scenes. */
typedef struct rc_partition {
    rc_shard shard;
    int64_t bench_frames;
} rc_partition;

/* A bench cannot skip a frame, so the benches' places are cut into stretches, and few shards run the same
 * bench. The scenes' are assigned round-robin, which shares a slow scene among all. */
static inline bool rc_partition_has(rc_partition partition, int64_t place)
{
    const int64_t shards = partition.shard.count, own = partition.shard.number - 1;
    if (shards == 0 || place >= partition.bench_frames)
        return shards == 0 || place % shards == own;
    const int64_t each = partition.bench_frames / shards, spare = partition.bench_frames % shards;
    const int64_t first = own * each + (own < spare ? own : spare);
    return place >= first && place < first + each + (own < spare);
}

#endif
