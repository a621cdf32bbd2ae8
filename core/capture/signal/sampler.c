#include "core/capture/signal/sampler.h"

#include "core/base/numbers.h"
#include "core/capture/signal/beat.h"

#include <string.h>

/* -1 if the net is not sampled. */
static int offset_of(const rc_sampler *sampler, const rc_net *net)
{
    for (size_t i = 0; i < sampler->nets.count; i++)
        if (strcmp(sampler->nets.items[i].net->name, net->name) == 0)
            return sampler->nets.items[i].offset;
    return -1;
}

static rc_status add_nets(rc_arena *arena, rc_sampler *sampler, const rc_expression *expression,
                          rc_error *err)
{
    for (size_t i = 0; i < expression->slices.count; i++) {
        const rc_slice *slice = &expression->slices.items[i];
        if (slice->operand)
            RC_TRY(add_nets(arena, sampler, slice->operand, err));
        if (!slice->net || offset_of(sampler, slice->net) >= 0)
            continue;
        RC_PUSH(arena, sampler->nets, ((rc_sampled_net){slice->net, sampler->record_bits}), err);
        sampler->record_bits += slice->net->width;
    }
    return RC_OK;
}

rc_status rc_sampler_create(rc_arena *arena, const rc_json *file, rc_signals signals, const rc_nets *nets,
                            rc_sampler *out, rc_error *err)
{
    *out = (rc_sampler){.signal_count = signals.count};
    RC_TRY(rc_signals_parse(arena, file, signals, nets, &out->expressions, err));
    RC_NEW(arena, out->widths, signals.count, err);
    for (int i = 0; i < signals.count; i++) {
        RC_TRY(add_nets(arena, out, &out->expressions[i], err));
        out->widths[i] = out->expressions[i].width;
    }
    out->record_words = rc_logic_words(out->record_bits);
    return RC_OK;
}

rc_status rc_sampler_allocate(rc_arena *arena, const rc_sampler *sampler, size_t capacity, rc_logic ***out,
                              rc_error *err)
{
    RC_NEW(arena, *out, sampler->signal_count, err);
    for (int i = 0; i < sampler->signal_count; i++)
        RC_NEW(arena, (*out)[i], capacity * rc_logic_words(sampler->widths[i]), err);
    return RC_OK;
}

static uint32_t low_bits(int count)
{
    return UINT32_MAX >> (32 - count);
}

static rc_logic reduce_or(const rc_sampler *sampler, const rc_expression *operand, const rc_logic *record);

/* Bits of a slice, from bit `first` of the record on. They lie in one of its words. */
static inline rc_logic read_bits(const rc_sampler *sampler, const rc_slice *slice, int first, uint32_t mask,
                                 const rc_logic *record)
{
    rc_logic bits = slice->operand ? reduce_or(sampler, slice->operand, record) : (rc_logic){0};
    if (slice->net)
        bits = (rc_logic){record[first / 32].value >> first % 32, record[first / 32].unknown >> first % 32};
    return (rc_logic){(slice->inverted ? ~bits.value : bits.value) & ~bits.unknown & mask,
                      bits.unknown & mask};
}

/* The place in a record of a slice's lowest bit. */
static int start_of(const rc_sampler *sampler, const rc_slice *slice)
{
    return slice->net ? offset_of(sampler, slice->net) + slice->position : 0;
}

/* As in Verilog, a known 1 decides the result whatever the other bits are. */
static rc_logic reduce_or(const rc_sampler *sampler, const rc_expression *operand, const rc_logic *record)
{
    rc_logic any = {0};
    for (size_t i = 0; i < operand->slices.count; i++) {
        const rc_slice *slice = &operand->slices.items[i];
        for (int from = start_of(sampler, slice), end = from + slice->width, count; from < end;
             from += count) {
            count = RC_MIN(end - from, 32 - from % 32);
            const rc_logic bits = read_bits(sampler, slice, from, low_bits(count), record);
            any = (rc_logic){any.value | bits.value, any.unknown | bits.unknown};
        }
    }
    return (rc_logic){any.value != 0, !any.value && any.unknown};
}

/* `value` is the low half. */
static inline uint64_t as_word(rc_logic bits)
{
    uint64_t word;
    memcpy(&word, &bits, sizeof word);
    return word;
}

/* The usual case, in a loop simple enough to be vectorised. It is the first to set `values` unless `adds`. */
RC_INLINE void copy_bits(const rc_logic *restrict records, size_t count, int from, int to, uint32_t mask,
                         uint32_t inverted, bool adds, rc_logic *restrict values)
{
    /* Value and unknown bits are shifted as one word, of which they are the halves. */
    const uint64_t masks = as_word((rc_logic){mask, mask}), flipped = as_word((rc_logic){inverted & mask, 0});
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        const uint64_t bits = (as_word(records[i]) >> from & masks) ^ flipped;
        const uint64_t word = (bits & ~(bits >> 32)) << to | (adds ? as_word(values[i]) : 0);
        memcpy(&values[i], &word, sizeof word);
    }
}

/* Adds a slice to `count` values, from their bit `to` up, in parts that cross no word's end. */
static void add_slice(const rc_sampler *sampler, const rc_slice *slice, int to,
                      const rc_logic *restrict records, size_t count, rc_logic *restrict values,
                      size_t value_words)
{
    const rc_slice own = *slice;
    const size_t record_words = sampler->record_words;
    for (int from = start_of(sampler, slice), end = from + slice->width, bits; from < end;
         from += bits, to += bits) {
        bits = RC_MIN(end - from, 32 - RC_MAX(from % 32, to % 32));
        for (size_t i = 0; i < count; i++) {
            const rc_logic part = read_bits(sampler, &own, from, low_bits(bits), records + i * record_words);
            rc_logic *word = &values[i * value_words + (size_t)to / 32];
            word->value |= part.value << to % 32;
            word->unknown |= part.unknown << to % 32;
        }
    }
}

rc_samples rc_sampler_evaluate(const rc_sampler *sampler, const rc_logic *records, size_t count,
                               rc_logic *const *values)
{
    for (int signal = 0; signal < sampler->signal_count; signal++) {
        const rc_expression *expression = &sampler->expressions[signal];
        const size_t words = rc_logic_words(expression->width);
        int to = expression->width;
        /* A signal that the bench leaves out has no slices, and keeps the zeros that it was allocated with.
         */
        for (size_t i = 0; i < expression->slices.count; i++) {
            const rc_slice *slice = &expression->slices.items[i];
            to -= slice->width;
            if (slice->net && words == 1 && sampler->record_words == 1) {
                copy_bits(records, count, start_of(sampler, slice), to, low_bits(slice->width),
                          slice->inverted ? UINT32_MAX : 0, i > 0, values[signal]);
                continue;
            }
            if (i == 0)
                memset(values[signal], 0, count * words * sizeof(rc_logic));
            add_slice(sampler, slice, to, records, count, values[signal], words);
        }
    }
    return (rc_samples){count, (const rc_logic *const *)values};
}
