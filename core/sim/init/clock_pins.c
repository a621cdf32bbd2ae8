#include "core/sim/init/clock_pins.h"

#include "core/base/numbers.h"
#include "core/sim/init/nearby.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PIXEL_CLOCKS "clkpix pixclk clkpixel pixelclk pixelclock pclk pxclk "
#define CLOCKS PIXEL_CLOCKS "clk25 clk25m clk25mhz clk clock clock50 maxisaclk aclk "
/* Words that make a name with "clk" in it something other than a clock that never stops. */
#define NOT_CLOCKS "en ena enable ce clken sel select div lock locked rst reset ps2 spi i2c jtag kbd mouse "
#define SERIAL_WORDS "tmds shift serial ser bit "

enum { DEFAULT_MHZ = RC_DEFAULT_CLOCK_HZ / 1000000, SYSTEM_MHZ = 100, MIN_BARE_MHZ = 10, MAX_MHZ = 2000 };
static const double AUDIO_MHZ = 0.048;

typedef struct clock_list {
    const char *names[RC_MAX_CLOCKS];
    int count, inputs; /* the inputs come first */
} clock_list;

static bool is_named_as_clock(const char *path)
{
    const rc_name name = rc_name_read(path, NULL);
    return (strstr(name.stem, "clk") || strstr(name.stem, "clock") ||
            rc_lists_shared(name.words, "osc xtal ")) &&
           !rc_lists_shared(name.words, NOT_CLOCKS);
}

/* The first number in a name that `unit` follows, or that `before` precedes; 0 if none. */
static double number_in(const char *path, char before, const char *unit)
{
    const char *name = path + rc_scope_length(path);
    for (const char *at = name; *at; at++) {
        const char *end = at;
        int64_t whole, part;
        if ((at > name && isdigit((unsigned char)at[-1])) || !rc_scan_decimal(&end, INT32_MAX, &whole))
            continue;
        double number = (double)whole;
        const char *fraction = end + 1, *after = fraction;
        /* As in clk_25_175mhz, clk74p25 and clk_25m175. */
        if (!before && *end && strchr("_pPmM", *end) && rc_scan_decimal(&after, INT32_MAX, &part)) {
            double scale = 1;
            for (const char *digit = fraction; digit < after; digit++)
                scale *= 10;
            number += (double)part / scale;
            end = tolower((unsigned char)*end) == 'm' ? end : after;
        }
        if (before ? at > name && tolower((unsigned char)at[-1]) == before
                   : strncasecmp(end + (*end == '_'), unit, strlen(unit)) == 0)
            return number;
    }
    return 0;
}

/* As in clk_x5 and clk_5x; 0 if the name has none. */
static double multiple_in(const char *path)
{
    const double factor = RC_MAX(number_in(path, 'x', ""), number_in(path, 0, "x"));
    return factor <= 20 ? factor : 0;
}

static double megahertz_in(const char *path)
{
    const double mhz = number_in(path, 0, "m"), khz = number_in(path, 0, "k"), bare = number_in(path, 0, "");
    const double found = mhz > 0 ? mhz : khz > 0 ? khz / 1000 : bare >= MIN_BARE_MHZ ? bare : 0;
    return found <= MAX_MHZ && multiple_in(path) == 0 ? found : 0;
}

static bool is_serial(const char *path)
{
    return multiple_in(path) > 1 || rc_name_has_word(path, SERIAL_WORDS);
}

static void add_clock(const rc_matcher *m, clock_list *list, const char *name)
{
    if (list->count < RC_MAX_CLOCKS)
        list->names[list->count++] = name;
    else
        rc_warn(&m->notes->questions, "%s is left still, as a bench has at most %d clocks.", name,
                RC_MAX_CLOCKS);
}

/* An edge of any other input, such as a button's, is a clock only if nothing else is. */
static clock_list find_clocks(rc_matcher *m, const rc_design *design)
{
    clock_list list = {0};
    const rc_strings *inner = &design->build.undriven_clocks;
    const size_t stubbed = design->stubs.count ? inner->count : 0;
    for (int pass = 0; pass < 2 && list.count == 0; pass++)
        for (rc_candidate *s = m->signals.items; s < m->signals.items + m->signals.count; s++)
            if (rc_candidate_is_free(s, RC_INPUT) && s->net->width == 1 &&
                (pass == 0 ? is_named_as_clock(s->net->name)
                           : rc_strings_have(&design->build.clock_inputs, s->net->name)))
                add_clock(m, &list, rc_take(m, s)->name);
    list.inputs = list.count;
    for (size_t i = 0; i < stubbed; i++)
        add_clock(m, &list, inner->items[i]);
    return list;
}

/* Lower is likelier to be the clock of the picture. */
static int rank_clock(const clock_list *list, int index, const rc_design *design, bool serial)
{
    enum { STEP = 100 };
    const char *path = list->names[index];
    const rc_name name = rc_name_read(path, NULL);
    const int place = rc_list_place(CLOCKS, name.stem);
    const bool stubbed = index >= list->inputs;
    const bool of_pixels = rc_lists_shared(name.words, PIXEL_CLOCKS "pix pixel vga video vid ");
    const bool idle = !stubbed && !rc_strings_have(&design->build.clock_inputs, path);
    return (is_serial(path) != serial || rc_name_has_word(path, "audio ")) * 8 * STEP + idle * 4 * STEP +
           !of_pixels * 2 * STEP + !stubbed * STEP + (place < 0 ? STEP - 1 : place);
}

/* A module's own pixel clock, which the design may divide from another. */
static const char *pixel_clock_beside(const rc_design *design, const rc_net *inner)
{
    const rc_nets *nets = &design->build.harness.nets;
    const int scope = rc_scope_length(inner->name);
    for (const rc_net *net = nets->items; net < nets->items + nets->count; net++)
        if (net->width == 1 && rc_scope_length(net->name) == scope &&
            strncmp(net->name, inner->name, (size_t)scope) == 0 && rc_name_has_stem(net->name, PIXEL_CLOCKS))
            return net->name;
    return NULL;
}

static const char *choose_clock(const clock_list *list, const rc_design *design, const rc_net *inner,
                                bool serial)
{
    int best = 0;
    for (int i = 1; i < list->count; i++)
        if (rank_clock(list, i, design, serial) < rank_clock(list, best, design, serial))
            best = i;
    const char *own = inner && !rc_name_has_stem(list->names[best], PIXEL_CLOCKS)
                          ? pixel_clock_beside(design, inner)
                          : NULL;
    return own ? own : list->names[best];
}

static void write_frequencies(const rc_matcher *m, const clock_list *list, const char *clock, bool serial)
{
    double pixel_mhz = serial ? 0 : megahertz_in(clock);
    pixel_mhz = pixel_mhz > 0 ? pixel_mhz : DEFAULT_MHZ;
    cJSON *clocks = cJSON_AddObjectToObject(m->bench, "clocks");
    rc_text named = {""}, guessed = {""};
    for (int i = 0; i < list->count; i++) {
        const char *name = list->names[i];
        double mhz = megahertz_in(name) > 0 ? megahertz_in(name) : multiple_in(name) * pixel_mhz;
        rc_text *text = mhz > 0 ? &named : &guessed;
        if (mhz == 0)
            mhz = is_serial(name) ? (serial ? 10 : 5) * pixel_mhz
                  : name == clock || rc_name_has_stem(name, PIXEL_CLOCKS) || serial ? pixel_mhz
                  : rc_name_has_word(name, "audio ")                                ? AUDIO_MHZ
                                                                                    : SYSTEM_MHZ;
        cJSON_AddNumberToObject(clocks, name, mhz);
        rc_text_append(text, "%s%s at %g MHz", text->text[0] ? ", " : "", name, mhz);
    }
    if (named.text[0])
        rc_note_risky_guess(m->notes, m->bench, "Going by the name, runs %s.", named.text);
    if (guessed.text[0])
        rc_note_risky_guess(m->notes, m->bench, "With no frequency to go by, runs %s.", guessed.text);
}

void rc_match_clocks(rc_matcher *m, const rc_design *design, const rc_net *inner, bool serial)
{
    const clock_list list = find_clocks(m, design);
    if (rc_json_get(m->bench, "preset")) {
        if (list.count && !design->bench.dump)
            write_frequencies(m, &list, "", false);
        return;
    }
    if (list.count == 0) {
        rc_leave_open(m, m->bench, "clock", "the clock");
        return;
    }
    const char *clock = choose_clock(&list, design, inner, serial);
    cJSON_AddStringToObject(m->bench, "clock", clock);
    if (list.count > 1)
        rc_note_risky_guess(m->notes, m->bench, "Of %d clocks, took %s for the one at which pixels come.",
                            list.count, clock);
    if (!design->bench.dump && (list.count > 1 || list.inputs == 0 || strcmp(clock, list.names[0]) != 0))
        write_frequencies(m, &list, clock, serial);
}

int rc_reset_cycles_needed(const cJSON *bench)
{
    const cJSON *clocks = rc_json_get(bench, "clocks"), *item;
    const cJSON *own = rc_json_get(clocks, rc_json_text(bench, "clock"));
    const double mhz = own ? own->valuedouble : DEFAULT_MHZ;
    double slowest = mhz;
    cJSON_ArrayForEach (item, clocks)
        slowest = RC_MIN(slowest, item->valuedouble);
    return 2 * (int)ceil(mhz / slowest);
}
