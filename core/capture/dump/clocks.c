#include "core/capture/dump/clocks.h"

#include "core/base/numbers.h"

#include <strings.h>

static inline void set_bits(rc_logic *record, int offset, int count, rc_logic bits)
{
    const uint32_t kept = ~(uint32_t)(((UINT64_C(1) << count) - 1) << offset % 32);
    rc_logic *word = &record[offset / 32];
    word->value = (word->value & kept) | bits.value << offset % 32;
    word->unknown = (word->unknown & kept) | bits.unknown << offset % 32;
}

/* Eight digits that are each 0 or 1, the most significant first. The product gathers their low bits. */
static inline bool read_eight(const char *digits, uint32_t *out)
{
    uint64_t bytes;
    memcpy(&bytes, digits, sizeof bytes);
    *out = (uint32_t)((bytes & 0x0101010101010101) * 0x8040201008040201 >> 56);
    return (bytes & 0xfefefefefefefefe) == 0x3030303030303030;
}

/* Up to 32 digits. */
static inline bool read_digits(const char *digits, int count, rc_logic *out)
{
    rc_logic bits = {0};
    uint32_t eight, valid = RC_VCD_VALID;
    for (; count >= 8 && read_eight(digits, &eight); digits += 8, count -= 8)
        bits.value = bits.value << 8 | eight;
    for (; count > 0; count--) {
        const uint32_t digit = rc_vcd_digits[(unsigned char)*digits++];
        bits = (rc_logic){bits.value << 1 | (digit & RC_VCD_HIGH),
                          bits.unknown << 1 | (digit & RC_VCD_UNKNOWN) / RC_VCD_UNKNOWN};
        valid &= digit;
    }
    *out = bits;
    return valid;
}

/* FST has VHDL's booleans and bits as the names of their values. */
static bool read_named_bit(rc_vcd_word *text)
{
    const bool is_true = text->length == 4 && strncasecmp(text->text, "true", 4) == 0;
    if (is_true || (text->length == 5 && strncasecmp(text->text, "false", 5) == 0))
        *text = (rc_vcd_word){is_true ? "1" : "0", 1};
    else if (text->length == 3 && text->text[0] == '\'')
        *text = (rc_vcd_word){text->text + 1, 1};
    return text->length == 1;
}

/* A value with too few digits is filled with zeros, or with unknown bits if it starts with one. */
static const char *store_change(void *context, size_t index, rc_vcd_value value)
{
    rc_dump_clocks *c = context;
    const rc_dump_field field = c->fields.items[index];
    if (value.kind != 'b' && (value.kind == 'r' || !read_named_bit(&value.digits)))
        return "the bench reads this variable, but its value is not bits";
    /* PyMTL keeps Python's prefix. */
    if (value.digits.length > 2 && value.digits.text[1] == 'b' && value.digits.text[0] == '0')
        value.digits = (rc_vcd_word){value.digits.text + 2, value.digits.length - 2};
    if (value.digits.length == 0 || value.digits.length > (size_t)field.width)
        return "the value does not fit its variable's width";
    const bool starts_unknown = rc_vcd_digits[(unsigned char)*value.digits.text] & RC_VCD_UNKNOWN;
    int left = (int)value.digits.length;
    for (int at = field.offset, end = at + field.width, count; at < end; at += count) {
        count = RC_MIN(end - at, 32 - at % 32);
        const int given = RC_MIN(count, left);
        rc_logic bits;
        left -= given;
        if (!read_digits(value.digits.text + left, given, &bits))
            return "expected bits";
        if (starts_unknown && given < count)
            bits.unknown |= UINT32_MAX >> (32 - count) >> given << given;
        set_bits(c->now, at, count, bits);
    }
    c->dirty = true;
    return NULL;
}

static rc_status list_signals(rc_arena *arena, const rc_bench *bench, rc_signal **out, int *count,
                              rc_error *err)
{
    const rc_signals *own = &bench->decoder.signals;
    const rc_stimulus *stimulus = &bench->stimulus;
    *count = own->count + 1 + (int)stimulus->resets.count;
    RC_NEW(arena, *out, *count, err);
    rc_signal *next = mempcpy(*out, own->items, (size_t)own->count * sizeof **out);
    *next++ = (rc_signal){"clock", stimulus->clock, .max_width = 1};
    for (size_t i = 0; i < stimulus->resets.count; i++)
        *next++ = (rc_signal){"reset", stimulus->resets.items[i].signal, .max_width = 1};
    return RC_OK;
}

static rc_status join_expressions(rc_arena *arena, const rc_signal *signals, int count, const char **out,
                                  rc_error *err)
{
    *out = "";
    for (int i = 0; i < count; i++)
        if (signals[i].expression && signals[i].pixel == 0)
            RC_TRY(rc_arena_printf(arena, out, err, "%s %s", *out, signals[i].expression->valuestring));
    return RC_OK;
}

static void drop_absent_resets(const rc_bench *bench, const rc_nets *nets, rc_signal *resets)
{
    for (size_t i = 0; i < bench->stimulus.resets.count; i++) {
        const char *name = resets[i].expression->valuestring;
        const rc_net *net;
        if (bench->stimulus.resets.items[i].optional &&
            rc_nets_find(nets, name, strlen(name), &net, &(rc_error){""}) != RC_OK)
            resets[i].expression = NULL;
    }
}

static rc_status map_fields(rc_arena *arena, rc_dump_clocks *c, rc_strings *codes, rc_error *err)
{
    for (const rc_sampled_net *net = c->sampler.nets.items;
         net < c->sampler.nets.items + c->sampler.nets.count; net++) {
        const size_t index = (size_t)(net->net - c->scope.nets.items);
        for (const rc_dump_part *part = c->scope.parts.items;
             part < c->scope.parts.items + c->scope.parts.count; part++) {
            if (part->net != index)
                continue;
            if (part->variable->is_real)
                return rc_environment_error(err, "%s: \"%s\" is a real number, which has no bits to read",
                                            c->scanner.input->path, part->name);
            if (part->variable->is_cut)
                return rc_environment_error(err,
                                            "%s: \"%s\" is an integer, of which GHDL has kept only one bit; "
                                            "dump with --vcd in place of --fst",
                                            c->scanner.input->path, part->name);
            RC_PUSH(arena, c->fields,
                    ((rc_dump_field){part->variable, net->offset + part->position, part->variable->width}),
                    err);
            RC_PUSH(arena, *codes, part->variable->code, err);
        }
    }
    return RC_OK;
}

static int place_of_clock(const rc_dump_clocks *c)
{
    const rc_slice *slice = c->sampler.expressions[c->clock_signal].slices.items;
    for (size_t i = 0; i < c->sampler.nets.count && !slice->inverted; i++)
        if (c->sampler.nets.items[i].net == slice->net)
            return c->sampler.nets.items[i].offset + slice->position;
    return -1;
}

static rc_status create_records(rc_arena *arena, rc_dump_clocks *c, rc_error *err)
{
    const size_t words = c->sampler.record_words;
    RC_NEW(arena, c->now, 3 * words, err);
    for (size_t i = 0; i < 3 * words; i++)
        c->now[i].unknown = UINT32_MAX;
    c->before = c->now + words;
    c->before_fall = c->before + words;
    return rc_sampler_allocate(arena, &c->sampler, 1, &c->scratch, err);
}

rc_status rc_dump_clocks_open(rc_arena *arena, const rc_bench *bench, double timeout,
                              const rc_progress *progress, FILE *copy, rc_dump_clocks **out, rc_error *err)
{
    rc_dump_clocks *c;
    RC_NEW(arena, c, 1, err);
    *out = c;
    c->clock_signal = bench->decoder.signals.count;
    c->unknown_time = c->level = -1;

    rc_dump_input *input;
    rc_signal *signals;
    int count;
    const char *wanted, *path;
    RC_TRY(list_signals(arena, bench, &signals, &count, err));
    RC_TRY(join_expressions(arena, signals, count, &wanted, err));
    RC_TRY(rc_dump_input_open(arena, bench->dump, timeout, progress, &input, err));
    RC_TRY(rc_vcd_scanner_create(arena, input, &c->scanner, err));
    RC_TRY(rc_vcd_read_header(&c->scanner, wanted, copy, &c->header, err));
    RC_TRY_AT(&bench->file, rc_json_get(bench->file.root, "top"), err,
              rc_dump_scope_find(arena, &c->header, bench->top, &path, err));
    RC_TRY(rc_dump_scope_read(arena, &c->header, path, true, &c->scope, err));
    drop_absent_resets(bench, &c->scope.nets, signals + c->clock_signal + 1);
    const rc_status status = rc_sampler_create(arena, &bench->file, (rc_signals){signals, count},
                                               &c->scope.nets, &c->sampler, err);
    if (status == RC_ENVIRONMENT_ERROR)
        rc_error_append(err, "\nthat is in the scope \"%s\" of %s, which has only what the testbench dumped",
                        path, bench->dump);
    RC_TRY(status);

    rc_strings codes = {0};
    RC_TRY(map_fields(arena, c, &codes, err));
    RC_TRY(create_records(arena, c, err));
    c->clock_bit = place_of_clock(c);
    c->clock_words = (1 + (size_t)bench->decoder.both_edges) * c->sampler.record_words;
    return rc_vcd_changes_start(&c->scanner, codes, store_change, c, &c->changes, err);
}

rc_logic rc_dump_clocks_bit(const rc_dump_clocks *c, int signal, const rc_logic *record)
{
    rc_sampler one = c->sampler;
    one.signal_count = 1;
    one.expressions += signal;
    return rc_sampler_evaluate(&one, record, 1, c->scratch + signal).values[0][0];
}

static inline void copy_record(const rc_dump_clocks *c, rc_logic *to, const rc_logic *from)
{
    if (c->sampler.record_words == 1)
        *to = *from;
    else
        memcpy(to, from, c->sampler.record_words * sizeof *to);
}

/* An edge goes from one known level to the other, whatever is unknown in between. A pulse that starts and
 * ends at one time is none. */
static inline bool end_step(rc_dump_clocks *c, rc_logic *records)
{
    const int bit = c->clock_bit;
    const rc_logic clock = bit < 0 ? rc_dump_clocks_bit(c, c->clock_signal, c->now)
                                   : (rc_logic){c->now[bit / 32].value >> bit % 32 & 1,
                                                c->now[bit / 32].unknown >> bit % 32 & 1};
    const bool both_edges = c->clock_words > c->sampler.record_words;
    const bool moves = !clock.unknown && c->level == !clock.value, rises = moves && clock.value;
    if (rises) {
        if (both_edges)
            copy_record(c, records, c->fell ? c->before_fall : c->before);
        copy_record(c, records + c->clock_words - c->sampler.record_words, c->before);
        c->edge_time = c->changes.time;
        c->cycle++;
    } else if (moves && both_edges) {
        copy_record(c, c->before_fall, c->before);
    }
    c->fell = moves ? !rises : c->fell;
    if (!clock.unknown)
        c->level = (int)clock.value;
    else if (c->level >= 0 && c->unknown_time < 0)
        c->unknown_time = c->changes.time;
    copy_record(c, c->before, c->now);
    c->dirty = false;
    return rises;
}

rc_status rc_dump_clocks_next(rc_dump_clocks *c, rc_logic *records, rc_dump_event *out, rc_error *err)
{
    for (*out = RC_DUMP_END; !c->changes.ended && *out == RC_DUMP_END;) {
        RC_TRY(rc_vcd_read_step(&c->changes, err));
        if (!c->changes.whole) {
            *out = RC_DUMP_WAIT;
        } else if (c->changes.off) {
            *out = c->in_gap ? *out : RC_DUMP_GAP;
            c->in_gap = true;
            c->fell = false;
            c->level = -1;
        } else if (c->dirty) {
            c->in_gap = false;
            *out = end_step(c, records) ? RC_DUMP_CLOCK : c->every_step ? RC_DUMP_STEP : *out;
        }
    }
    return RC_OK;
}

static rc_status find_edges(rc_arena *arena, rc_dump_clocks *c, const int64_t *cycles, int count,
                            double *times, rc_error *err)
{
    rc_logic *records;
    RC_NEW(arena, records, c->clock_words, err);
    rc_dump_event event = RC_DUMP_WAIT;
    for (int i = 0; i < count; i++) {
        while (c->cycle <= cycles[i] && event != RC_DUMP_END)
            RC_TRY(rc_dump_clocks_next(c, records, &event, err));
        times[i] = c->cycle > cycles[i] ? c->edge_time : c->changes.time;
    }
    return RC_OK;
}

rc_status rc_dump_find_edges(const rc_bench *bench, const rc_progress *progress, const int64_t *cycles,
                             int count, double *times, rc_error *err)
{
    rc_arena arena = {0};
    rc_dump_clocks *c;
    rc_status status = rc_dump_clocks_open(&arena, bench, 0, progress, NULL, &c, err);
    if (status == RC_OK)
        status = find_edges(&arena, c, cycles, count, times, err);
    rc_arena_free(&arena);
    return status;
}

rc_text rc_dump_time(const rc_dump_clocks *c, double time)
{
    rc_text text = {""};
    rc_append_nanoseconds(&text, time * c->header.nanoseconds);
    return text;
}
