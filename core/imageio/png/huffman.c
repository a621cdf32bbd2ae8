#include "core/imageio/png/huffman.h"

#include "core/base/numbers.h"

#include <string.h>

enum {
    END_OF_BLOCK = 256,
    SYMBOLS = 286,
    DISTANCES = 4,
    LENGTH_SYMBOLS = 19, /* of the code in which the header gives the other codes' lengths */
    LONGEST_CODE = 15,
    LONGEST_LENGTH_CODE = 7,
    TOKEN_KINDS = RC_RUN + RC_LONGEST_MATCH + 1,
    SYMBOL_BITS = 9
};

typedef struct bit_writer {
    uint8_t *next;
    uint64_t bits;
    unsigned count;
} bit_writer;

/* Of at most 56 bits. Stores 8 bytes. */
RC_INLINE void put(bit_writer *out, uint64_t bits, unsigned count)
{
    out->bits |= bits << out->count;
    out->count += count;
    memcpy(out->next, &out->bits, sizeof out->bits);
    out->next += out->count / 8;
    out->bits >>= out->count & 56;
    out->count %= 8;
}

/* By the bits above SYMBOL_BITS. With qsort(), this would be most of the time that a plain picture takes. */
static void sort_keys(uint32_t *keys, int count)
{
    enum { DIGIT = 5, DIGITS = 1 << DIGIT };
    uint32_t any = 0, sorted[SYMBOLS];
    for (int i = 0; i < count; i++)
        any |= keys[i];
    for (int shift = SYMBOL_BITS; shift < 32 && any >> shift; shift += DIGIT) {
        int places[DIGITS + 1] = {0};
        for (int i = 0; i < count; i++)
            places[(keys[i] >> shift) % DIGITS + 1]++;
        for (int digit = 1; digit < DIGITS; digit++)
            places[digit] += places[digit - 1];
        for (int i = 0; i < count; i++)
            sorted[places[(keys[i] >> shift) % DIGITS]++] = keys[i];
        memcpy(keys, sorted, (size_t)count * sizeof *keys);
    }
}

/* Huffman's tree for two or more sorted keys, none weighing less than `least`. Returns the greatest depth. */
static int grow_tree(const uint32_t *keys, int leaves, uint32_t least, uint8_t *lengths)
{
    uint32_t weights[2 * SYMBOLS] = {0};
    int parents[2 * SYMBOLS] = {0}, depths[2 * SYMBOLS] = {0}, deepest = 0;
    for (int i = 0; i < leaves; i++)
        weights[i] = RC_MAX(keys[i] >> SYMBOL_BITS, least);
    const int root = 2 * leaves - 2;
    for (int node = leaves, leaf = 0, branch = leaves; node <= root; node++)
        for (int side = 0; side < 2; side++) {
            const bool takes_leaf = leaf < leaves && (branch == node || weights[leaf] <= weights[branch]);
            const int child = takes_leaf ? leaf++ : branch++;
            weights[node] += weights[child];
            parents[child] = node;
        }
    for (int node = root - 1; node >= 0; node--)
        depths[node] = depths[parents[node]] + 1;
    for (int i = 0; i < leaves; i++) {
        lengths[keys[i] % (1 << SYMBOL_BITS)] = (uint8_t)depths[i];
        deepest = RC_MAX(deepest, depths[i]);
    }
    return deepest;
}

typedef struct code {
    uint8_t lengths[SYMBOLS + DISTANCES];
    uint16_t bits[SYMBOLS]; /* the first in the lowest place */
} code;

static uint16_t reversed(uint32_t bits, int count)
{
    bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
    bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
    bits = (bits & 0x0f0f) << 4 | (bits >> 4 & 0x0f0f);
    return (uint16_t)(__builtin_bswap16((uint16_t)bits) >> (16 - count));
}

/* At least two symbols occur. */
static code make_code(const uint32_t *counts, int symbols, int longest)
{
    code made = {0};
    uint32_t keys[SYMBOLS], total = 0, firsts[LONGEST_CODE + 2] = {0};
    int used = 0;
    for (int symbol = 0; symbol < symbols; symbol++) {
        keys[used] = counts[symbol] << SYMBOL_BITS | (uint32_t)symbol;
        used += counts[symbol] > 0;
        total += counts[symbol];
    }
    sort_keys(keys, used);
    for (uint32_t least = (total >> (longest - 1)) + 1; grow_tree(keys, used, least, made.lengths) > longest;)
        least *= 2;
    for (int symbol = 0; symbol < symbols; symbol++)
        firsts[made.lengths[symbol] + 1] += made.lengths[symbol] > 0;
    for (int length = 1; length <= longest; length++)
        firsts[length] = (firsts[length] + firsts[length - 1]) << 1;
    for (int symbol = 0; symbol < symbols; symbol++)
        made.bits[symbol] = reversed(firsts[made.lengths[symbol]]++, made.lengths[symbol]);
    return made;
}

static int extra_bits(int length)
{
    const int excess = length - RC_SHORTEST_MATCH;
    return excess < 8 || length == RC_LONGEST_MATCH ? 0 : 29 - __builtin_clz((unsigned)excess);
}

static int run_symbol(int length)
{
    const int extra = extra_bits(length);
    return length == RC_LONGEST_MATCH
               ? SYMBOLS - 1
               : END_OF_BLOCK + 1 + 4 * extra + ((length - RC_SHORTEST_MATCH) >> extra);
}

/* Of many tokens only a sample is counted, and then every symbol needs a code. */
static code code_for(const rc_deflate_token *tokens, int count, int distances)
{
    const int step = count < 4096 ? 1 : count < 32768 ? 5 : 23;
    uint32_t seen[TOKEN_KINDS] = {0}, counts[SYMBOLS];
    for (int i = 0; i < count; i += step)
        seen[tokens[i]] += (uint32_t)step;
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        counts[symbol] = (symbol < END_OF_BLOCK ? seen[symbol] : 0) + (step > 1 || symbol == END_OF_BLOCK);
    for (int length = RC_SHORTEST_MATCH; length <= RC_LONGEST_MATCH; length++)
        counts[run_symbol(length)] += seen[RC_RUN + length];
    code made = make_code(counts, SYMBOLS, LONGEST_CODE);
    made.lengths[SYMBOLS] = made.lengths[SYMBOLS + distances - 1] = 1; /* the first and the last */
    return made;
}

static void put_header(bit_writer *out, const code *symbols, int distances)
{
    static const uint8_t ORDER[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    uint32_t counts[LENGTH_SYMBOLS] = {0};
    for (int i = 0; i < SYMBOLS + distances; i++)
        counts[symbols->lengths[i]]++;
    const code lengths = make_code(counts, LENGTH_SYMBOLS, LONGEST_LENGTH_CODE);
    put(out, 2 << 1, 3); /* not the last block; with its own code */
    put(out, SYMBOLS - 257, 5);
    put(out, (unsigned)distances - 1, 5);
    put(out, LENGTH_SYMBOLS - 4, 4);
    for (int i = 0; i < LENGTH_SYMBOLS; i++)
        put(out, lengths.lengths[ORDER[i]], 3);
    for (int i = 0; i < SYMBOLS + distances; i++)
        put(out, lengths.bits[symbols->lengths[i]], lengths.lengths[symbols->lengths[i]]);
}

/* All the bits of each token: a run's include the rest of its length, and its distance. */
typedef struct spelling {
    uint32_t bits[TOKEN_KINDS], sizes[TOKEN_KINDS];
} spelling;

static void spell_tokens(const code *symbols, int distance, spelling *out)
{
    for (int byte = 0; byte < RC_RUN; byte++) {
        out->bits[byte] = symbols->bits[byte];
        out->sizes[byte] = symbols->lengths[byte];
    }
    for (int length = RC_SHORTEST_MATCH; length <= RC_LONGEST_MATCH; length++) {
        const int symbol = run_symbol(length), extra = extra_bits(length), size = symbols->lengths[symbol];
        const int tail = ((length - RC_SHORTEST_MATCH) & ((1 << extra) - 1)) | (distance > 1) << extra;
        out->bits[RC_RUN + length] = (uint32_t)(symbols->bits[symbol] | tail << size);
        out->sizes[RC_RUN + length] = (uint32_t)(size + extra + 1);
    }
}

static bit_writer put_tokens(bit_writer out, const spelling *table, const rc_deflate_token *tokens, int count)
{
    enum { GROUP = 6 };
    const rc_deflate_token *end = tokens + count;
    for (; end - tokens >= GROUP; tokens += GROUP) {
        uint64_t bits = 0;
        unsigned size = 0;
#pragma GCC unroll 6
        for (int i = GROUP - 1; i >= 0; i--) {
            bits = bits << table->sizes[tokens[i]] | table->bits[tokens[i]];
            size += table->sizes[tokens[i]];
        }
        if (__builtin_expect(size <= 56, 1))
            put(&out, bits, size);
        else
            for (int i = 0; i < GROUP; i++)
                put(&out, table->bits[tokens[i]], table->sizes[tokens[i]]);
    }
    for (; tokens < end; tokens++)
        put(&out, table->bits[*tokens], table->sizes[*tokens]);
    return out;
}

size_t rc_write_block(const rc_deflate_token *tokens, int count, int distance, bool last, uint8_t *out)
{
    const int distances = RC_MAX(distance, 3);
    const code symbols = code_for(tokens, count, distances);
    spelling table;
    spell_tokens(&symbols, distance, &table);
    bit_writer writer = {.next = out};
    put_header(&writer, &symbols, distances);
    writer = put_tokens(writer, &table, tokens, count);
    put(&writer, symbols.bits[END_OF_BLOCK], symbols.lengths[END_OF_BLOCK]);
    /* An empty stored block, whose length starts on a byte. */
    put(&writer, last, 3);
    put(&writer, 0, -writer.count % 8);
    put(&writer, 0xffff0000, 32);
    return (size_t)(writer.next - out);
}
