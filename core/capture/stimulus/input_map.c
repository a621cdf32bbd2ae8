#include "core/capture/stimulus/input_map.h"

#include "core/base/numbers.h"
#include "core/capture/signal/beat.h"

#include <inttypes.h>
#include <string.h>

typedef struct mapper {
    rc_arena *arena;
    const rc_json *file;
    rc_input_map *map;
    rc_error *err;
} mapper;

const rc_driven_net *rc_input_map_find(const rc_input_map *map, const char *name)
{
    for (size_t i = 0; i < map->nets.count; i++)
        if (strcmp(map->nets.items[i].net->name, name) == 0)
            return &map->nets.items[i];
    return NULL;
}

static rc_status add_net(const mapper *m, const rc_net *net, rc_driven_bit **out)
{
    const rc_driven_net *found = rc_input_map_find(m->map, net->name);
    if (found) {
        *out = found->bits;
        return RC_OK;
    }
    if (net->is_port && !net->input)
        return rc_environment_error(m->err, "\"%s\" is not an input of the design", net->name);
    RC_NEW(m->arena, *out, net->width, m->err);
    for (int i = 0; net->is_port && i < net->width; i++)
        (*out)[i].source = RC_BIT_HELD;
    RC_PUSH(m->arena, m->map->nets, ((rc_driven_net){net, *out}), m->err);
    return RC_OK;
}

static bool is_taken(const rc_driven_bit *bit)
{
    return bit->source == RC_BIT_OF_CLOCK || bit->source == RC_BIT_OF_FEED;
}

/* Clocks and feeds claim their bits first. A held value then gets those of its bits that are left. */
static rc_status claim(const mapper *m, const rc_expression *expression, rc_driven_bit as)
{
    int claimed = 0;
    for (size_t i = 0; i < expression->slices.count; i++) {
        const rc_slice *slice = &expression->slices.items[i];
        rc_driven_bit *bits;
        if (slice->operand)
            return rc_bad_input(m->err, "cannot be driven, as it has &, | or ! of several bits");
        if (!slice->net)
            continue;
        RC_TRY(add_net(m, slice->net, &bits));
        for (rc_driven_bit *bit = bits + slice->position; bit < bits + slice->position + slice->width;
             bit++) {
            if (is_taken(bit) && is_taken(&as))
                return rc_bad_input(m->err, "\"%s\" is driven twice: by this, and by a %s", slice->net->name,
                                    bit->source == RC_BIT_OF_CLOCK ? "clock" : "feed");
            if (is_taken(bit))
                continue;
            *bit = (rc_driven_bit){as.source, as.index, .moves = as.moves || bit->moves, .is_named = true};
            claimed++;
        }
    }
    return claimed ? RC_OK : rc_bad_input(m->err, "has no bit to drive, beside those of clocks and feeds");
}

static rc_status claim_signal(const mapper *m, const cJSON *item, const char *signal, rc_driven_bit as)
{
    rc_expression expression;
    RC_TRY_AT(m->file, item, m->err,
              rc_expression_parse(m->arena, signal, m->map->all_nets, &expression, m->err));
    if (as.source == RC_BIT_OF_CLOCK && (expression.width != 1 || expression.slices.items[0].inverted))
        return rc_bad_json(m->err, m->file, item, "a clock that is driven is one bit, and not inverted");
    RC_TRY_AT(m->file, item, m->err, claim(m, &expression, as));
    return RC_OK;
}

static rc_status add_clock(const mapper *m, const cJSON *item, const char *signal, int64_t hz)
{
    m->map->clock_hz[m->map->clock_count] = hz;
    return claim_signal(m, item, signal,
                        (rc_driven_bit){RC_BIT_OF_CLOCK, m->map->clock_count++, .moves = true});
}

/* Whether the signal is an input of the top module. It must be one bit of the design. */
static rc_status is_input(const mapper *m, const cJSON *item, bool *out)
{
    rc_expression *expression;
    const rc_signal signal = {"", item, .max_width = 1};
    RC_TRY(
        rc_signals_parse(m->arena, m->file, (rc_signals){&signal, 1}, m->map->all_nets, &expression, m->err));
    *out = expression->slices.items[0].net && expression->slices.items[0].net->input;
    return RC_OK;
}

static rc_status map_clocks(const mapper *m, const rc_stimulus *stimulus)
{
    rc_input_map *map = m->map;
    const cJSON *clock = stimulus->clock, *item;
    map->sampling_clock = -1;
    cJSON_ArrayForEach (item, stimulus->clocks) {
        if (strcmp(item->string, clock->valuestring) == 0)
            map->sampling_clock = map->clock_count;
        RC_TRY(add_clock(m, item, item->string, rc_round(item->valuedouble * 1e6)));
    }
    if (map->sampling_clock >= 0)
        return RC_OK;
    rc_expression expression;
    RC_TRY_AT(m->file, clock, m->err,
              rc_expression_parse(m->arena, clock->valuestring, map->all_nets, &expression, m->err));
    if (expression.width != 1)
        return rc_bad_json(m->err, m->file, clock, "has %d bits, and a clock has one", expression.width);
    const rc_slice *slice = expression.slices.items;
    const rc_driven_net *driven = slice->net ? rc_input_map_find(map, slice->net->name) : NULL;
    if (driven && slice->net->input && !is_taken(&driven->bits[slice->position])) {
        map->sampling_clock = map->clock_count;
        return add_clock(m, clock, clock->valuestring, RC_DEFAULT_CLOCK_HZ);
    }
    if (map->clock_count > 0)
        return RC_OK;
    rc_error_set(
        m->err,
        "\"%s\" is not an input of the design; \"clocks\" must name it, or the clock that it is made from",
        clock->valuestring);
    rc_json_locate(m->err, m->file, clock);
    return RC_ENVIRONMENT_ERROR;
}

/* Numbers the bits of one source in the order of the nets, so that a port gets as few pieces as it can. */
static int place_bits(const rc_input_map *map, rc_bit_source source, int index, int place)
{
    for (size_t i = 0; i < map->nets.count; i++) {
        rc_driven_bit *bits = map->nets.items[i].bits;
        for (rc_driven_bit *bit = bits; bit < bits + map->nets.items[i].net->width; bit++)
            if (bit->source == source && bit->index == index)
                bit->place = place++;
    }
    return place;
}

static rc_status add_fields(const mapper *m, int signal, const rc_expression *expression,
                            rc_word_layout *layout)
{
    int shift = expression->width;
    for (size_t i = 0; i < expression->slices.count; i++) {
        const rc_slice *slice = &expression->slices.items[i];
        shift -= slice->width;
        const rc_driven_net *driven = slice->net ? rc_input_map_find(m->map, slice->net->name) : NULL;
        for (int done = 0, width; driven && done < slice->width; done += width) {
            const int place = driven->bits[slice->position + done].place;
            width = RC_MIN(slice->width - done, 32 - place % 32);
            RC_PUSH(m->arena, layout->fields,
                    ((rc_word_field){signal, shift + done, width, place, slice->inverted}), m->err);
        }
    }
    return RC_OK;
}

/* A design may lack a channel, or take pixels without being told that they are valid. */
static bool is_constant(const rc_expression *expression)
{
    for (size_t i = 0; i < expression->slices.count; i++)
        if (expression->slices.items[i].net || expression->slices.items[i].operand)
            return false;
    return true;
}

static rc_status map_feed(const mapper *m, const rc_feed *feed)
{
    const rc_signals signals = feed->signals;
    const int index = m->map->feed_count++;
    rc_expression *expressions;
    int *widths;
    bool ready_is_input = false;
    if (feed->ready)
        RC_TRY(is_input(m, feed->ready, &ready_is_input));
    if (ready_is_input)
        return rc_bad_json(m->err, m->file, feed->ready,
                           "is an input of the design, but a feed's \"ready\" comes from the design");
    RC_TRY(rc_signals_parse(m->arena, m->file, signals, m->map->all_nets, &expressions, m->err));
    RC_NEW(m->arena, widths, signals.count, m->err);
    for (int i = 0; i < signals.count; i++) {
        widths[i] = expressions[i].width;
        if (signals.items[i].expression && !is_constant(&expressions[i]))
            RC_TRY_AT(m->file, signals.items[i].expression, m->err,
                      claim(m, &expressions[i], (rc_driven_bit){RC_BIT_OF_FEED, index, .moves = true}));
    }
    if (feed->stall > 0 && is_constant(&expressions[RC_FEED_VALID]))
        return rc_bad_json(m->err, m->file, signals.items[RC_FEED_VALID].expression,
                           "is a constant, so the feed cannot \"stall\"");
    rc_mapped_feed *mapped = &m->map->feeds[index];
    const int bits = place_bits(m->map, RC_BIT_OF_FEED, index, RC_WORD_WAITS);
    *mapped = (rc_mapped_feed){feed,
                               {.widths = widths,
                                .bits = 32 * (int)rc_logic_words(bits),
                                .has_valid = !is_constant(&expressions[RC_FEED_VALID])}};
    for (int i = 0; i < signals.count; i++)
        RC_TRY(add_fields(m, i, &expressions[i], &mapped->layout));
    return RC_OK;
}

static rc_status map_backpressure(const mapper *m, const cJSON *ready, double stall)
{
    bool driven;
    RC_TRY(is_input(m, ready, &driven));
    if (!driven && stall > 0)
        return rc_bad_json(m->err, m->file, ready, "is not an input of the design, so it cannot \"stall\"");
    m->map->always_ready = driven && stall == 0 ? ready : NULL;
    if (stall == 0)
        return RC_OK;
    rc_feed *feed;
    RC_NEW(m->arena, feed, 1, m->err);
    RC_TRY(rc_feed_of_backpressure(m->arena, ready, stall, feed, m->err));
    return map_feed(m, feed);
}

static rc_status map_values(const mapper *m, const cJSON *values, bool moves)
{
    for (const cJSON *item = values->child; item; item = item->next) {
        const rc_driven_net *port = rc_input_map_find(m->map, item->string);
        /* A long list of changes names the same few ports again and again. */
        if (!port || !port->net->is_port || port->bits[0].source != RC_BIT_HELD || !port->bits[0].moves)
            RC_TRY(claim_signal(m, item, item->string, (rc_driven_bit){RC_BIT_HELD, .moves = moves}));
    }
    return rc_input_map_set_all(m->map, m->file, values, NULL, m->err);
}

rc_status rc_input_map_create(rc_arena *arena, const rc_json *file, const rc_stimulus *stimulus,
                              const cJSON *ready, double stall, const rc_nets *nets, rc_input_map *out,
                              rc_error *err)
{
    const mapper m = {arena, file, out, err};
    *out = (rc_input_map){.all_nets = nets};
    rc_driven_bit *unused;
    for (size_t i = 0; i < nets->count; i++)
        if (nets->items[i].input)
            RC_TRY(add_net(&m, &nets->items[i], &unused));
    RC_TRY(map_clocks(&m, stimulus));
    for (size_t i = 0; i < stimulus->feeds.count; i++)
        RC_TRY(map_feed(&m, &stimulus->feeds.items[i]));
    if (ready)
        RC_TRY(map_backpressure(&m, ready, stall));
    for (size_t i = 0; i < stimulus->resets.count; i++) {
        const rc_reset *reset = &stimulus->resets.items[i];
        if (!reset->optional || rc_input_map_find(out, reset->signal->valuestring))
            RC_TRY(claim_signal(&m, reset->signal, reset->signal->valuestring,
                                (rc_driven_bit){RC_BIT_HELD, .moves = true}));
    }
    for (const cJSON *change = stimulus->changes->child; change; change = change->next)
        RC_TRY(map_values(&m, rc_json_get(change, "inputs"), true));
    RC_TRY(map_values(&m, stimulus->inputs, false));
    out->held_bits = place_bits(out, RC_BIT_HELD, 0, 0) / 64 * 64 + 64;
    return RC_OK;
}

static void store(const rc_input_map *map, const rc_expression *expression, int64_t value, uint64_t *held)
{
    int shift = expression->width;
    for (size_t i = 0; i < expression->slices.count; i++) {
        const rc_slice *slice = &expression->slices.items[i];
        const rc_driven_net *driven = slice->net ? rc_input_map_find(map, slice->net->name) : NULL;
        shift -= slice->width;
        for (int at = 0; driven && at < slice->width; at++) {
            const rc_driven_bit *bit = &driven->bits[slice->position + at];
            const uint64_t level = ((uint64_t)value >> RC_MIN(shift + at, 63) ^ slice->inverted) & 1;
            if (bit->source == RC_BIT_HELD)
                held[bit->place / 64] =
                    (held[bit->place / 64] & ~(UINT64_C(1) << bit->place % 64)) | level << bit->place % 64;
        }
    }
}

rc_status rc_input_map_set(const rc_input_map *map, const char *signal, int64_t value, uint64_t *held,
                           rc_error *err)
{
    rc_arena arena = {0};
    rc_expression expression;
    rc_status status = rc_expression_parse(&arena, signal, map->all_nets, &expression, err);
    if (status == RC_OK &&
        rc_bit_length((uint64_t)(value < 0 ? ~value : value)) + (value < 0) > expression.width)
        status = rc_bad_input(err, "%" PRId64 " does not fit the port's %d bit%s", value, expression.width,
                              expression.width == 1 ? "" : "s");
    if (status == RC_OK && held)
        store(map, &expression, value, held);
    rc_arena_free(&arena);
    return status;
}

rc_status rc_input_map_set_all(const rc_input_map *map, const rc_json *file, const cJSON *values,
                               uint64_t *held, rc_error *err)
{
    for (const cJSON *item = values->child; item; item = item->next)
        RC_TRY_AT(file, item, err,
                  rc_input_map_set(map, item->string, (int64_t)item->valuedouble, held, err));
    return RC_OK;
}

int64_t rc_input_map_slowest_hz(const rc_input_map *map)
{
    int64_t slowest = INT64_MAX;
    for (int i = 0; i < map->clock_count; i++)
        slowest = RC_MIN(slowest, map->clock_hz[i]);
    return slowest;
}
