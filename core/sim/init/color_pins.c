#include "core/sim/init/color_pins.h"

#include "core/base/numbers.h"
#include "core/capture/video/settings.h"

#include <string.h>

#define PACKED "rgb rrggbb pixel color colour pixeldata rgbdata pix "
#define REVERSED "bgr bbggrr "
#define GRAYS "gray grey luma mono raw bayer intensity "
#define INDICES "cidx index idx ink colorindex colourindex coloridx colridx palidx "
#define DATA "tdata data pixdata colr rgb565 rgb888 rgb444 wdata wrdata din dout idata odata dat d q "

enum { MAX_BITS = RC_MAX_CHANNEL_BITS };

static const char *const CHANNELS[] = {"red r pixr pixelr ", "green g grn pixg pixelg ",
                                       "blue b blu pixb pixelb "};

bool rc_name_is_of_pixels(const char *name)
{
    return rc_name_has_word(name, PACKED REVERSED GRAYS "red green blue rgb565 rgb888 rgb444 ");
}

/* A wide channel sets `depth`, so that no bit goes unchecked. */
static void add_bits(cJSON *object, const char *key, const rc_net *net, int low, int width)
{
    const int kept = RC_MIN(width, MAX_BITS);
    if (kept == net->width)
        rc_add_signal(object, key, net);
    else
        cJSON_AddItemToObject(object, key, rc_create_slice(net, low + width - kept, kept));
    if (width > 8 && !net->input)
        rc_set_key(object, "depth", cJSON_CreateNumber(16));
}

/* One port, or a port a bit, such as red_2, red_1 and red_0. */
static const rc_net *match_channel(rc_matcher *m, rc_port_direction direction, cJSON *object, int channel)
{
    const rc_net *port = rc_take_stem(m, direction, INT32_MAX, CHANNELS[channel]);
    if (port) {
        add_bits(object, rc_pin_names[channel], port, 0, port->width);
        return port;
    }
    rc_text bits = {""};
    for (int bit = MAX_BITS - 1; bit >= 0; bit--)
        for (const char *word = CHANNELS[channel]; *word; word = strchr(word, ' ') + 1) {
            char stem[RC_NAME_SIZE];
            snprintf(stem, sizeof stem, "%.*s%d ", (int)strcspn(word, " "), word, bit);
            const rc_net *pin = rc_take_stem(m, direction, 1, stem);
            if (pin)
                rc_text_append(&bits, "%s%s", port ? ", " : "{", pin->name);
            port = pin ? pin : port;
        }
    if (port) {
        rc_text_append(&bits, "}");
        cJSON_AddStringToObject(object, rc_pin_names[channel], bits.text);
    }
    return port;
}

static void match_channels_from(rc_matcher *m, rc_port_direction direction, cJSON *object, int first)
{
    for (int channel = first; channel <= RC_PIN_BLUE; channel++)
        if (!match_channel(m, direction, object, channel))
            rc_leave_open(m, object, rc_pin_names[channel], rc_pin_names[channel]);
}

static bool can_split(int width)
{
    return width % 3 == 0 || width == 8 || width == 16;
}

/* Splits the low `width` bits. 8 are 3:3:2, and 16 are 5:6:5. */
static void split(const rc_matcher *m, cJSON *object, const rc_net *port, int width)
{
    const bool reversed = rc_name_has_word(port->name, REVERSED);
    const int blue = width / 3, red = blue + (width == 8), green = width - red - blue;
    add_bits(object, "red", port, reversed ? 0 : green + blue, red);
    add_bits(object, "green", port, reversed ? red : blue, green);
    add_bits(object, "blue", port, reversed ? red + green : 0, blue);
    rc_note_risky_guess(
        m->notes, object, "The order of colours in %s cannot be told. Took %s for %s, at %d:%d:%d bits.%s",
        port->name, width < port->width ? "its low 24 bits" : "it",
        reversed ? "blue, green, red from the top" : "red, green, blue from the top", red, green, blue,
        rc_name_has_word(port->name, "tdata ") ? " AMD's video cores have red, blue, green." : "");
}

static void add_gray(const rc_matcher *m, cJSON *object, const rc_net *port)
{
    add_bits(object, "gray", port, 0, port->width);
    if (port->width > 1 && !rc_name_has_word(port->name, GRAYS))
        rc_note_risky_guess(m->notes, object, "Took %s for one unsigned gray level, not packed colours.",
                            port->name);
}

static void add_index(const rc_matcher *m, cJSON *object, const rc_net *port)
{
    rc_add_signal(object, "index", port);
    cJSON_AddStringToObject(object, "palette", RC_OPEN_VALUE);
    rc_warn(&m->notes->questions,
            "%s looks like an index, but its colours are not in the design: replace the \"?\" of \"palette\" "
            "with a list of %d, or with {\"file\": NAME, \"bits\": [4, 4, 4]}.",
            port->name, 1 << port->width);
}

static const rc_net *match_one_raster_port(rc_matcher *m, cJSON *object)
{
    const rc_net *port = rc_take_stem(m, RC_OUTPUT, INT32_MAX, REVERSED PACKED);
    if (port && port->width == 1) {
        for (int channel = RC_PIN_RED; channel <= RC_PIN_BLUE; channel++)
            rc_add_signal(object, rc_pin_names[channel], port);
    } else if (port && can_split(port->width)) {
        split(m, object, port, port->width);
    } else if ((port = rc_take_stem(m, RC_OUTPUT, MAX_BITS, GRAYS "video vid "))) {
        add_gray(m, object, port);
    } else if ((port = rc_take_stem(m, RC_OUTPUT, MAX_BITS, INDICES))) {
        add_index(m, object, port);
    }
    return port;
}

const rc_net *rc_match_raster_colors(rc_matcher *m, cJSON *object)
{
    const rc_net *red = match_channel(m, RC_OUTPUT, object, RC_PIN_RED);
    const rc_net *only = red ? NULL : match_one_raster_port(m, object);
    if (only)
        return only;
    if (!red)
        rc_leave_open(m, object, "red", "red");
    else if (!red->is_port)
        rc_matcher_focus(m, red);
    match_channels_from(m, RC_OUTPUT, object, RC_PIN_GREEN);
    return red;
}

static void add_data(const rc_matcher *m, cJSON *object, const rc_net *port)
{
    const int width = port->width;
    const bool gray = rc_name_has_word(port->name, GRAYS);
    const bool colored = rc_name_has_word(port->name, REVERSED "rgb rrggbb rgb444 color colour colr ");
    if (!gray && (width == 32 || (can_split(width) && (colored || width >= 16)))) {
        split(m, object, port, width == 32 ? 24 : width);
    } else if (width > MAX_BITS) {
        cJSON_AddStringToObject(object, "gray", RC_OPEN_VALUE);
        rc_warn(
            &m->notes->questions,
            "Could not tell how pixels lie in the %d bits of %s: replace the \"?\" of \"gray\" with a slice, "
            "or write \"red\", \"green\" and \"blue\". Several pixels need \"pixels_per_beat\".",
            width, port->name);
    } else if (colored && width > 1 && !port->input) {
        add_index(m, object, port);
    } else {
        add_gray(m, object, port);
    }
}

/* With no telling name, the data is the only vector that is left. */
static bool match_unnamed_data(rc_matcher *m, rc_port_direction direction, cJSON *object)
{
    rc_candidate *last = NULL;
    rc_text names = {""};
    int count = 0;
    for (rc_candidate *s = m->signals.items; s < m->signals.items + m->signals.count; s++)
        if (rc_candidate_is_free(s, direction) && s->net->width > 1) {
            rc_text_append(&names, "%s%s", count++ ? " or " : "", s->net->name);
            last = s;
        }
    if (count == 1) {
        rc_warn(&m->notes->guesses, "Took %s for the pixels, as no other %s could be.", names.text,
                direction == RC_INPUT ? "input" : "output");
        add_data(m, object, rc_take(m, last));
    } else if (count > 1) {
        cJSON_AddStringToObject(object, "gray", RC_OPEN_VALUE);
        rc_warn(&m->notes->questions,
                "Could not tell whether %s has the pixels: replace the \"?\" of \"gray\", or write \"red\", "
                "\"green\" and \"blue\".",
                names.text);
    }
    return count > 0;
}

bool rc_match_data_colors(rc_matcher *m, rc_port_direction direction, cJSON *object)
{
    const rc_net *port;
    if (match_channel(m, direction, object, RC_PIN_RED))
        match_channels_from(m, direction, object, RC_PIN_GREEN);
    else if ((port = rc_take_stem(m, direction, INT32_MAX, REVERSED PACKED GRAYS DATA)))
        add_data(m, object, port);
    else if (direction == RC_OUTPUT && (port = rc_take_stem(m, direction, MAX_BITS, INDICES)))
        add_index(m, object, port);
    else
        return match_unnamed_data(m, direction, object);
    return true;
}
