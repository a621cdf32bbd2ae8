#include "core/sim/init/stream_pins.h"

#include "core/sim/init/color_pins.h"
#include "core/sim/init/video_pins.h"

/* These are high for a whole line. */
#define LINE_VALIDS "href lval de vde den "
#define VALIDS "tvalid valid vld ivalid ovalid dval dv " LINE_VALIDS
#define FIRSTS "tuser sof first user sop startofpacket framestart startofframe fstart "
#define LINE_ENDS "eol lineend endofline "
#define LASTS LINE_ENDS "tlast last "

static const int BLANKING[] = {16, 4};

static void match_marks(rc_matcher *m, rc_port_direction direction, cJSON *object)
{
    const bool first = rc_add_control(object, "first", rc_take_stem(m, direction, INT32_MAX, FIRSTS));
    const rc_net *last = rc_take_stem(m, direction, 1, LASTS);
    if (rc_add_control(object, "last", last) && !first && !rc_name_has_word(last->name, LINE_ENDS))
        rc_note_risky_guess(m->notes, object, "Took %s for the end of a line, not of a picture.", last->name);
}

static void match_camera_syncs(rc_matcher *m, cJSON *feed, const rc_net *valid)
{
    const bool hsync = rc_add_control(feed, "hsync", rc_take_stem(m, RC_INPUT, 1, RC_HSYNC_STEMS));
    const bool vsync = rc_add_control(feed, "vsync", rc_take_stem(m, RC_INPUT, 1, RC_VSYNC_STEMS)) ||
                       rc_add_inverted(feed, "vsync", rc_take_stem(m, RC_INPUT, 1, "fval framevalid frame "));
    if (!hsync && !vsync && !rc_name_has_word(valid->name, LINE_VALIDS "line "))
        return;
    cJSON_AddItemToObject(feed, "blanking", cJSON_CreateIntArray(BLANKING, 2));
    rc_note_risky_guess(
        m->notes, feed,
        "Feeds %s as a camera would, with %d idle clocks after a line and %d idle lines before a "
        "picture%s.",
        valid->name, BLANKING[0], BLANKING[1],
        hsync || vsync ? "; put ~ before a sync that is active low" : "");
}

/* Returns the new feed, or NULL. */
static cJSON *match_feed(rc_matcher *m)
{
    const rc_net *valid = rc_take_word(m, RC_INPUT, VALIDS);
    if (!valid)
        return NULL;
    cJSON *feeds = rc_json_get(m->bench, "feeds");
    cJSON *feed = rc_json_add_object(feeds ? feeds : cJSON_AddArrayToObject(m->bench, "feeds"));
    rc_matcher_focus(m, valid);
    cJSON_AddStringToObject(feed, "pictures", RC_OPEN_VALUE);
    rc_add_control(feed, "valid", valid);
    rc_add_control(feed, "ready", rc_take_stem(m, RC_OUTPUT, 1, RC_READY_STEMS));
    match_marks(m, RC_INPUT, feed);
    match_camera_syncs(m, feed, valid);
    const bool has_data = rc_match_data_colors(m, RC_INPUT, feed);
    rc_matcher_focus(m, NULL);
    return has_data ? feed : NULL;
}

static bool carries_pixels(const cJSON *feed)
{
    const char *gray = rc_json_text(feed, "gray");
    return feed && (rc_json_get(feed, "blanking") || rc_json_get(feed, "first") || rc_json_get(feed, "red") ||
                    rc_name_is_of_pixels(gray) || rc_name_is_of_pixels(rc_json_text(feed, "valid")));
}

bool rc_match_feed(rc_matcher *m)
{
    return match_feed(m) != NULL;
}

bool rc_match_pixel_feed(rc_matcher *m)
{
    return carries_pixels(match_feed(m));
}

bool rc_match_raster_feed(rc_matcher *m)
{
    const cJSON *feed = match_feed(m);
    return carries_pixels(feed) && !rc_json_get(feed, "ready");
}

bool rc_match_stream(rc_matcher *m)
{
    const rc_net *valid = rc_take_word(m, RC_OUTPUT, VALIDS);
    if (!valid)
        return false;
    cJSON *stream = cJSON_AddObjectToObject(m->bench, "stream");
    rc_matcher_focus(m, valid);
    rc_add_control(stream, "valid", valid);
    rc_add_control(stream, "ready", rc_take_stem(m, RC_INPUT, 1, RC_READY_STEMS));
    match_marks(m, RC_OUTPUT, stream);
    const bool has_data = rc_match_data_colors(m, RC_OUTPUT, stream);
    rc_matcher_focus(m, NULL);
    cJSON_AddStringToObject(stream, "size", RC_OPEN_VALUE);
    return has_data;
}
