#include "core/sim/init/pinout.h"

#include "core/base/numbers.h"
#include "core/capture/video/settings.h"

#include <ctype.h>
#include <string.h>

/* Lists of stems, the likeliest first. A stem is a name in lower case, without underscores or NOISE. */
#define NOISE "i o in out io vga video vid sdl dvi hdmi lcd tft sys sim btn pin pad wb "
#define CLOCKS \
    "clkpix pixclk clkpixel pixelclk pixelclock pclk pxclk clk25 clk25m clk25mhz clk clock clock50 "
#define RESETS "rst reset rstpix pixrst arst areset srst clr clear "
#define LOW_RESETS "rstn resetn nrst nreset rstni arstn aresetn rstb resetb rstl resetl cpuresetn clrn "
#define ENABLING "en ena enable ce clken locked "
#define HSYNCS "hsync hs hsyncn hsn nhsync horizsync synch "
#define VSYNCS "vsync vs vsyncn vsn nvsync vertsync syncv "
#define ENABLES "de vde den dataenable blankn nblank blankb displayon active activearea visible on "
#define PACKED "rgb rrggbb pixel color colour pixeldata rgbdata pix "
#define REVERSED "bgr bbggrr "

enum { STEM_SIZE = 64, EXPRESSION_SIZE = 500, MAX_BITS = RC_MAX_CHANNEL_BITS };

static const char *const CHANNELS[] = {"red r pixr pixelr ", "green g grn pixg pixelg ",
                                       "blue b blu pixb pixelb "};

typedef struct guess {
    const rc_nets *ports;
    char (*stems)[STEM_SIZE];
    bool *used;
    cJSON *bench;
    const rc_warnings *notes;
    bool complete;
} guess;

static bool listed(const char *list, const char *word)
{
    const size_t length = strlen(word);
    for (; *list; list = strchr(list, ' ') + 1)
        if (strncmp(list, word, length) == 0 && list[length] == ' ')
            return true;
    return false;
}

/* Words end at an underscore, and where a capital follows a small letter. */
static void find_stem(const char *name, char *stem)
{
    size_t size = 0, word = 0;
    for (const char *at = name; *at && size < STEM_SIZE - 1; at++) {
        if (*at != '_')
            stem[size++] = (char)tolower(*at);
        stem[size] = 0;
        if (!at[1] || *at == '_' || (islower(*at) && isupper(at[1]))) {
            size = word = listed(NOISE, stem + word) ? word : size;
            stem[size] = 0;
        }
    }
}

static const rc_net *claim(guess *g, size_t index)
{
    g->used[index] = true;
    return &g->ports->items[index];
}

/* The unused port with the earliest of `stems`, or NULL. */
static const rc_net *take(guess *g, bool input, int max_width, const char *stems)
{
    for (; *stems; stems = strchr(stems, ' ') + 1)
        for (size_t i = 0; i < g->ports->count; i++) {
            const rc_net *port = &g->ports->items[i];
            const size_t length = strlen(g->stems[i]);
            if (!g->used[i] && port->input == input && port->width <= max_width &&
                strncmp(stems, g->stems[i], length) == 0 && stems[length] == ' ')
                return claim(g, i);
        }
    return NULL;
}

/* The first unused port of one bit whose stem holds either part, or NULL. */
static const rc_net *take_like(guess *g, bool input, const char *part, const char *other)
{
    for (size_t i = 0; i < g->ports->count; i++)
        if (!g->used[i] && g->ports->items[i].input == input && g->ports->items[i].width == 1 &&
            (strstr(g->stems[i], part) || strstr(g->stems[i], other)))
            return claim(g, i);
    return NULL;
}

/* Whether there is a port for each of `names`. If so, they are used. */
static bool take_all(guess *g, const char *names)
{
    int missing = 0;
    for (const char *at = names; *at; at++)
        missing += *at == ' ';
    for (size_t i = 0; i < g->ports->count; i++)
        missing -= listed(names, g->ports->items[i].name);
    for (size_t i = 0; i < g->ports->count; i++)
        g->used[i] |= missing == 0 && listed(names, g->ports->items[i].name);
    return missing == 0;
}

static void give_up(guess *g, cJSON *object, const char *key, const char *what)
{
    cJSON_AddStringToObject(object, key, "?");
    rc_warn(g->notes, "Could not tell which port is %s: replace the \"?\" of \"%s\".", what, key);
    g->complete = false;
}

static bool looks_active_low(const char *name)
{
    const char *ending = strrchr(name, '_');
    return ending && listed("_n _N _ni _L ", ending);
}

static void guess_clock(guess *g)
{
    const rc_net *clock = take(g, true, 1, CLOCKS);
    clock = clock ? clock : take_like(g, true, "clk", "clock");
    if (!clock) {
        give_up(g, g->bench, "clock", "the clock");
        return;
    }
    cJSON_AddStringToObject(g->bench, "clock", clock->name);
}

static void guess_reset(guess *g)
{
    const rc_net *low = take(g, true, 1, LOW_RESETS), *port = low ? low : take(g, true, 1, RESETS);
    port = port ? port : take_like(g, true, "rst", "reset");
    if (!port) {
        rc_warn(g->notes,
                "Found no reset. If there is one, add \"reset\": {\"port\": NAME, \"active\": 0 or 1}.");
        return;
    }
    cJSON *reset = cJSON_AddObjectToObject(g->bench, "reset");
    cJSON_AddStringToObject(reset, "port", port->name);
    cJSON_AddNumberToObject(reset, "active", !low && !looks_active_low(port->name));
}

/* Every other input is listed, so that it is there to be changed. */
static void guess_inputs(guess *g)
{
    cJSON *inputs = NULL;
    for (size_t i = 0; i < g->ports->count; i++) {
        const rc_net *port = &g->ports->items[i];
        if (g->used[i] || !port->input)
            continue;
        /* The KEY buttons of Terasic's boards are active low. */
        const bool high = looks_active_low(port->name) || strcmp(port->name, "KEY") == 0 ||
                          (port->width == 1 && listed(ENABLING, g->stems[i]));
        inputs = inputs ? inputs : cJSON_AddObjectToObject(g->bench, "inputs");
        cJSON_AddNumberToObject(inputs, port->name, high && port->width < 32 ? (1u << port->width) - 1 : 0);
    }
    if (inputs)
        rc_warn(g->notes,
                "The ports under \"inputs\" are held still: enables and active-low ones at 1, others at 0.");
}

/* So that no bit of a wide channel goes unchecked. */
static void note_depth(cJSON *video, int width)
{
    if (width > 8 && !rc_json_get(video, "depth"))
        cJSON_AddNumberToObject(video, "depth", 16);
}

static void add_slice(cJSON *video, int channel, const rc_net *port, int low, int width)
{
    char slice[EXPRESSION_SIZE];
    /* `low` counts from the least significant bit, which an ascending port has at its highest index. */
    const int step = port->ascending ? -1 : 1,
              least = port->ascending ? port->low + port->width - 1 : port->low;
    const int top = least + step * (low + width - 1);
    if (width == 1)
        snprintf(slice, sizeof slice, "%s[%d]", port->name, top);
    else
        snprintf(slice, sizeof slice, "%s[%d:%d]", port->name, top,
                 top - step * (RC_MIN(width, MAX_BITS) - 1));
    note_depth(video, width);
    cJSON_AddStringToObject(video, rc_pin_names[channel], slice);
}

/* One port, or a port a bit, such as red_2, red_1 and red_0. */
static bool guess_channel(guess *g, cJSON *video, int channel)
{
    const rc_net *port = take(g, false, INT32_MAX, CHANNELS[channel]);
    if (port && port->width > MAX_BITS)
        add_slice(video, channel, port, 0, port->width);
    else if (port)
        cJSON_AddStringToObject(video, rc_pin_names[channel], port->name);
    if (port) {
        note_depth(video, port->width);
        return true;
    }
    rc_text bits = {""};
    for (int bit = MAX_BITS - 1; bit >= 0; bit--)
        for (const char *word = CHANNELS[channel]; *word; word = strchr(word, ' ') + 1) {
            char stem[STEM_SIZE];
            snprintf(stem, sizeof stem, "%.*s%d ", (int)strcspn(word, " "), word, bit);
            if ((port = take(g, false, 1, stem)))
                rc_text_append(&bits, "%s%s", bits.text[0] ? ", " : "{", port->name);
        }
    if (!bits.text[0])
        return false;
    rc_text_append(&bits, "}");
    cJSON_AddStringToObject(video, rc_pin_names[channel], bits.text);
    return true;
}

static bool guess_packed(guess *g, cJSON *video)
{
    const rc_net *reversed = take(g, false, INT32_MAX, REVERSED);
    const rc_net *port = reversed ? reversed : take(g, false, INT32_MAX, PACKED);
    if (!port || (port->width % 3 && port->width != 1 && port->width != 8 && port->width != 16))
        return false;
    if (port->width == 1) {
        for (int channel = RC_PIN_RED; channel <= RC_PIN_BLUE; channel++)
            cJSON_AddStringToObject(video, rc_pin_names[channel], port->name);
        return true;
    }
    /* 8 bits are 3:3:2, and 16 are 5:6:5. */
    const int blue = port->width / 3, red = blue + (port->width == 8), green = port->width - red - blue;
    add_slice(video, RC_PIN_RED, port, reversed ? 0 : green + blue, red);
    add_slice(video, RC_PIN_GREEN, port, reversed ? red : blue, green);
    add_slice(video, RC_PIN_BLUE, port, reversed ? red + green : 0, blue);
    rc_warn(g->notes, "Took the top bits of %s for %s. If the colours look wrong, swap \"red\" and \"blue\".",
            port->name, reversed ? "blue" : "red");
    return true;
}

static void guess_colors(guess *g, cJSON *video)
{
    for (int channel = RC_PIN_RED; channel <= RC_PIN_BLUE; channel++) {
        if (guess_channel(g, video, channel))
            continue;
        if (channel == RC_PIN_RED && guess_packed(g, video))
            return;
        give_up(g, video, rc_pin_names[channel], rc_pin_names[channel]);
    }
}

static bool guess_enable(guess *g, cJSON *video)
{
    char text[EXPRESSION_SIZE];
    const rc_net *port, *other;
    if ((port = take(g, false, 1, ENABLES)))
        snprintf(text, sizeof text, "%s", port->name);
    else if ((port = take(g, false, 1, "blank blanking ")))
        snprintf(text, sizeof text, "~%s", port->name);
    else if ((port = take(g, false, 1, "hblank hb ")) && (other = take(g, false, 1, "vblank vb ")))
        snprintf(text, sizeof text, "!{%s, %s}", port->name, other->name);
    else
        return false;
    cJSON_AddStringToObject(video, "enable", text);
    return true;
}

static bool guess_sync(guess *g, cJSON *video, const char *key, const char *stems)
{
    const rc_net *port = take(g, false, 1, stems);
    port = port ? port : take_like(g, false, key, key);
    if (port)
        cJSON_AddStringToObject(video, key, port->name);
    return port != NULL;
}

static void guess_framing(guess *g, cJSON *video)
{
    const bool hsync = guess_sync(g, video, "hsync", HSYNCS), vsync = guess_sync(g, video, "vsync", VSYNCS);
    if (guess_enable(g, video))
        return;
    if (!hsync)
        give_up(g, video, "hsync", "the horizontal sync");
    if (!vsync)
        give_up(g, video, "vsync", "the vertical sync");
}

rc_status rc_pinout_guess(rc_arena *arena, const rc_nets *ports, cJSON *bench, const rc_warnings *notes,
                          bool *complete, rc_error *err)
{
    guess g = {.ports = ports, .bench = bench, .notes = notes, .complete = true};
    RC_NEW(arena, g.stems, ports->count + 1, err);
    RC_NEW(arena, g.used, ports->count + 1, err);
    for (size_t i = 0; i < ports->count; i++)
        find_stem(ports->items[i].name, g.stems[i]);

    if (take_all(&g, "clk rst_n ena uo_out ")) {
        cJSON_AddStringToObject(bench, "preset", "tinyvga");
        guess_inputs(&g);
    } else if (take_all(&g, "clk_pix sdl_de sdl_r sdl_g sdl_b ")) {
        cJSON_AddStringToObject(bench, "preset", "projf-sdl");
        if (!take_all(&g, "sim_rst "))
            guess_reset(&g);
        guess_inputs(&g);
    } else {
        guess_clock(&g);
        guess_reset(&g);
        guess_inputs(&g);
        cJSON *video = cJSON_AddObjectToObject(bench, "video");
        guess_colors(&g, video);
        guess_framing(&g, video);
    }
    *complete = g.complete;
    return RC_OK;
}
