/* Samples for any kind of decoder, made from a seed. Most look enough like their protocol to get past its
 * first checks. */
#include "core/base/numbers.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

enum { CLOCKS = 1500, MAX_PIXELS = 1 << 16 };

typedef struct generator {
    uint64_t state;
    uint32_t habits; /* fixed for a run: a few bits for each signal */
    uint32_t clock;
    uint8_t byte; /* that is being sent to a display */
    int parameters_left;
    bool is_parameter;
} generator;

static uint32_t next_random(generator *g)
{
    g->state = g->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(g->state >> 33);
}

/* Commands that set a window, write pixels or change their format, and parameters that are mostly small. */
static void next_byte(generator *g)
{
    static const uint8_t COMMANDS[] = {0x2a, 0x2b, 0x2c, 0x2c, 0x3c, 0x36, 0x3a, 0x01};
    const uint32_t choice = next_random(g);
    g->is_parameter = g->parameters_left-- > 0;
    if (g->is_parameter) {
        g->byte = (uint8_t)(choice % 8 == 0 ? choice >> 8 : g->parameters_left % 2 ? 0 : choice >> 8 & 7);
        return;
    }
    g->byte = choice % 16 ? COMMANDS[(choice >> 4) % RC_COUNT(COMMANDS)] : (uint8_t)(choice >> 4);
    g->parameters_left = g->byte == 0x2a || g->byte == 0x2b   ? 4
                         : g->byte == 0x36 || g->byte == 0x3a ? 1
                                                              : (int)(choice >> 16 & 31);
}

static uint32_t next_value(generator *g, const char *name, int width, uint32_t habit, uint32_t before)
{
    static const uint32_t TMDS[] = {0x354, 0x0ab, 0x154, 0x2ab, 0x2cc, 0x133, 0x100, 0x200};
    if (strcmp(name, "sck") == 0)
        return g->clock & 1;
    if (strcmp(name, "data") == 0)
        return g->byte >> (7 - g->clock / 2 % 8);
    if (strcmp(name, "dc") == 0)
        return g->is_parameter;
    const uint32_t choice = next_random(g);
    /* Always high, mostly high, a short pulse in each 8 or 32 clocks, or changing now and then. */
    if (width == 1)
        return (uint32_t[]){1, choice % 8 > 0, g->clock % 8 == 0, g->clock % 32 < 8,
                            before ^ (choice % 16 == 0)}[habit % 5];
    if (width == 10)
        return choice % 4 ? before : TMDS[(choice >> 2) % RC_COUNT(TMDS)];
    return (uint32_t[]){g->clock % 8, choice % 12, choice << 1, before + 1}[habit % 4];
}

/* `values` has two samples for each signal, as some decoders take both edges of a clock. */
static void next_samples(generator *g, rc_signals signals, const int *widths, rc_logic *const *values)
{
    if (g->clock % 16 == 0)
        next_byte(g);
    for (int i = 0; i < signals.count; i++) {
        const int width = RC_MIN(widths[i], 32);
        const uint32_t mask = (uint32_t)((1ULL << width) - 1),
                       bits = next_value(g, signals.items[i].name, width, g->habits >> i % 8 * 3,
                                         values[i]->value);
        const bool unknown = g->habits >> 28 == 0 && next_random(g) % 64 == 0;
        values[i][0] = unknown ? (rc_logic){0, mask} : (rc_logic){bits & mask, 0};
        values[i][rc_logic_words(widths[i])] = values[i][0];
    }
    g->clock++;
}

rc_status feed_decoder(rc_decoder *decoder, const rc_samples *samples)
{
    for (size_t next = 0; next < samples->count; decoder->has_frame = false) {
        if (decoder->kind->safe_clocks(decoder) < 1)
            finding("no clock is safe, so a capture would stand still");
        RC_TRY(decoder->kind->feed(decoder, samples, &next, &err));
        if (decoder->has_frame)
            decoder->kind->frame(decoder);
    }
    return RC_OK;
}

rc_status conclude_decoder(rc_decoder *decoder)
{
    rc_decoder_report report = {0};
    RC_TRY(rc_json_create(&arena, &report.details, &err));
    return decoder->kind->conclude(&arena, decoder, &report, &err);
}

bool has_small_pictures(const rc_bench *bench)
{
    static const char *const KEYS[] = {"size", "memory_size"};
    for (const cJSON *item = bench->file.root->child; item; item = item->next)
        for (size_t i = 0; cJSON_IsObject(item) && i < RC_COUNT(KEYS); i++) {
            const cJSON *size = rc_json_get(item, KEYS[i]);
            if (cJSON_GetArraySize(size) == 2 &&
                size->child->valuedouble * size->child->next->valuedouble > MAX_PIXELS)
                return false;
        }
    return true;
}

rc_status drive_decoder(const rc_bench *bench, const int *widths, uint32_t seed)
{
    const rc_decoder_config *config = &bench->decoder;
    const rc_decoder_setup setup = {widths, bench->stimulus.reset_cycles, bench->unknown,
                                    rc_stimulus_picture_count(&bench->stimulus), .full_raster = seed & 1};
    rc_decoder *decoder;
    RC_TRY(config->kind->create(&arena, config, &setup, &decoder, &err));
    rc_logic **values;
    RC_NEW(&arena, values, config->signals.count, &err);
    for (int i = 0; i < config->signals.count; i++)
        RC_NEW(&arena, values[i], 2 * rc_logic_words(widths[i]), &err);
    for (generator g = {seed, .habits = seed}; g.clock < CLOCKS;) {
        next_samples(&g, config->signals, widths, values);
        RC_TRY(feed_decoder(decoder, &(rc_samples){1 + config->both_edges, (const rc_logic *const *)values}));
    }
    RC_TRY(config->kind->check_alive(decoder, 0, &err));
    return conclude_decoder(decoder);
}
