/* Welding: keeps one of each set of items whose bytes are equal, in the order in which they first come. */
#ifndef RC_SCENE_MODEL_WELDER_H
#define RC_SCENE_MODEL_WELDER_H

#include "core/base/arena.h"
#include "core/base/numbers.h"

#include <string.h>

/* A slot of the hash table holds an index + 1, and above it some bits of the hash. Those spare most of the
 * comparisons with other items, each of which would miss the cache. */
enum { RC_WELD_INDEX_BITS = 25, RC_WELD_BATCH = 96 };

/* Starts as {items}. */
typedef struct rc_welder {
    void *items; /* those kept so far; the caller makes room for each batch */
    uint32_t count;
    uint32_t *table;
    int bits;
} rc_welder;

/* In these, `size` is that of an item: a constant, and a multiple of 4. */

RC_INLINE uint64_t rc_weld_hash(const char *item, size_t size)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, item + at, RC_MIN(size - at, sizeof word));
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    return hash * 0xc2b2ae3d27d4eb4f;
}

/* The item's index. If it is new, that is `count`, which the table then has, but `items` does not. */
RC_INLINE uint32_t rc_weld_find(const rc_welder *welder, const char *item, size_t size, uint64_t hash)
{
    const uint32_t index_mask = (1u << RC_WELD_INDEX_BITS) - 1, tag = (uint32_t)hash & ~index_mask;
    for (size_t at = hash >> (64 - welder->bits);; at = (at + 1) & ((1u << welder->bits) - 1)) {
        const uint32_t slot = welder->table[at], index = (slot & index_mask) - 1;
        if (!slot) {
            welder->table[at] = tag | (welder->count + 1);
            return welder->count;
        }
        if ((slot & ~index_mask) == tag &&
            memcmp((const char *)welder->items + index * size, item, size) == 0)
            return index;
    }
}

/* Keeps the table at most half full, with `more` items. */
RC_INLINE rc_status rc_weld_reserve(rc_arena *arena, rc_welder *welder, size_t size, size_t more,
                                    rc_error *err)
{
    const uint32_t count = welder->count;
    if (rc_bit_length(count + more) < welder->bits)
        return RC_OK;
    welder->bits = rc_bit_length(count + more) + 1;
    RC_NEW(arena, welder->table, (size_t)1 << welder->bits, err);
    for (welder->count = 0; welder->count < count; welder->count++) {
        const char *item = (const char *)welder->items + welder->count * size;
        rc_weld_find(welder, item, size, rc_weld_hash(item, size));
    }
    return RC_OK;
}

/* Gives the index of each item of a batch, which may lie in `items` past the kept ones. All are hashed first,
 * so that the cache misses overlap. */
RC_INLINE rc_status rc_weld(rc_arena *arena, rc_welder *shared, const void *batch, size_t count, size_t size,
                            uint32_t *indices, rc_error *err)
{
    RC_TRY(rc_weld_reserve(arena, shared, size, count, err));
    rc_welder welder = *shared; /* in registers */
    uint64_t hashes[RC_WELD_BATCH];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = rc_weld_hash((const char *)batch + i * size, size);
        __builtin_prefetch(&welder.table[hashes[i] >> (64 - welder.bits)]);
    }
    for (size_t i = 0; i < count; i++) {
        const char *item = (const char *)batch + i * size;
        indices[i] = rc_weld_find(&welder, item, size, hashes[i]);
        if (indices[i] == welder.count)
            memmove((char *)welder.items + welder.count++ * size, item, size);
    }
    shared->count = welder.count;
    return RC_OK;
}

#endif
