#include "core/base/simd.h"
#include "core/imageio/png/runs.h"

enum { WORD = 64, BATCH = 64, WORDS = RC_LANES / 2, TOKENS = sizeof(rc_u16s) / sizeof(rc_deflate_token) };

/* Bit i says whether byte i repeats. */
RC_INLINE uint64_t repeats(const uint8_t *bytes, int distance)
{
    uint64_t bits = 0;
    for (int i = 0; i < WORD; i += (int)sizeof(rc_u8s))
        bits |= rc_bytes_equal(*(const rc_u8s *)(bytes + i), *(const rc_u8s *)(bytes + i - distance)) << i;
    return bits;
}

/* The same from `at` on, which may be at either end or past it. */
RC_INLINE uint64_t repeats_within(const uint8_t *bytes, int size, int distance, int at)
{
    if (at > 0 && at + WORD <= size)
        return repeats(bytes + at, distance);
    uint64_t bits = 0;
    for (int i = RC_MAX(at, distance); i < RC_MIN(at + WORD, size); i++)
        bits |= (uint64_t)(bytes[i] == bytes[i - distance]) << (i - at);
    return bits;
}

/* The bits that begin RC_WORTHWHILE_RUN set ones. */
RC_INLINE rc_ulongs worthwhile(const uint64_t *words)
{
    rc_ulongs bits = *(const rc_ulongs *)words, next = *(const rc_ulongs *)(words + 1);
    for (int span = 1; span < RC_WORTHWHILE_RUN; span *= 2) {
        bits &= bits >> span | next << (WORD - span);
        next &= next >> span;
    }
    return bits;
}

/* Of BATCH words from `start` on, lists in turn the first place that begins a worthwhile run, and the first
 * after it that does not. Returns their number. */
RC_INLINE int find_edges(const uint8_t *bytes, int size, int distance, int start, int *edges)
{
    uint64_t words[1 + BATCH + 1], changes[BATCH], changing = 0;
    if (start && start + (BATCH + 1) * WORD <= size) {
#pragma GCC unroll 6
        for (int i = 0; i < 1 + BATCH + 1; i++)
            words[i] = repeats(bytes + start + (i - 1) * WORD, distance);
    } else {
        for (int i = 0; i < 1 + BATCH + 1; i++)
            words[i] = repeats_within(bytes, size, distance, start + (i - 1) * WORD);
    }
    for (int i = 0; i < BATCH; i += WORDS) {
        const rc_ulongs starts = worthwhile(words + i + 1);
        const rc_ulongs changed = starts ^ (starts << 1 | worthwhile(words + i) >> (WORD - 1));
        *(rc_ulongs *)(changes + i) = changed;
        changing |= (uint64_t)rc_nonzero_longs(changed) << i;
    }
    int count = 0;
    for (; changing; changing &= changing - 1) {
        const int word = __builtin_ctzll(changing);
        uint64_t left = changes[word];
        int *edge = edges + count;
        count += __builtin_popcountll(left);
        do
            for (int i = 0; i < 4; i++, left &= left - 1)
                *edge++ = start + word * WORD + __builtin_ctzll(left | 1ULL << (WORD - 1));
        while (left);
    }
    return count;
}

RC_INLINE rc_deflate_token *put_bytes(rc_deflate_token *out, const uint8_t *bytes, int count)
{
    int i = 0;
    do
        *(rc_u16s *)(out + i) = rc_widen_bytes(bytes + i);
    while ((i += TOKENS) < count);
    return out + count;
}

RC_INLINE rc_deflate_token *put_longest(rc_deflate_token *out, int count)
{
    int i = 0;
    do
        *(rc_u16s *)(out + i) = (rc_u16s){0} + (RC_RUN + RC_LONGEST_MATCH);
    while ((i += TOKENS) < count);
    return out + count;
}

/* Most stores are of more than is needed, which is cheaper than a branch that cannot be foreseen. */
int RC_WITH_ISA(rc_find_runs)(const uint8_t *bytes, int size, int distance, rc_deflate_token *out)
{
    int edges[BATCH * WORD]; /* far more than fit, as runs are long */
    int count = 0, done = 0;
    rc_deflate_token *next = out;
    for (int start = 0; start < size; start += BATCH * WORD) {
        count += find_edges(bytes, size, distance, start, edges + count);
        for (int i = 0; i + 1 < count; i += 2) {
            const int end = edges[i + 1] + RC_WORTHWHILE_RUN - 1;
            const int length = end - edges[i], rest = (int)((unsigned)length % RC_LONGEST_MATCH);
            next = put_bytes(next, bytes + done, edges[i] - done);
            next = put_longest(next, (int)((unsigned)length / RC_LONGEST_MATCH));
            *next = (rc_deflate_token)(RC_RUN + rest);
            next += rest >= RC_SHORTEST_MATCH;
            done = end - (rest >= RC_SHORTEST_MATCH ? 0 : rest);
        }
        if (count % 2)
            edges[0] = edges[count - 1];
        count %= 2;
    }
    return (int)(put_bytes(next, bytes + done, size - done) - out);
}
