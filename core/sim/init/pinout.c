#include "core/sim/init/pinout.h"

#include "core/base/numbers.h"
#include "core/sim/init/clock_pins.h"
#include "core/sim/init/input_pins.h"
#include "core/sim/init/memory_pins.h"
#include "core/sim/init/stream_pins.h"
#include "core/sim/init/video_pins.h"

/* Whether there is a port for each of `names`. If so, they are taken. */
static bool take_all(rc_matcher *m, const char *names)
{
    int missing = rc_lists_shared(names, names);
    for (size_t i = 0; i < m->signals.count; i++)
        missing -= rc_list_place(names, m->signals.items[i].net->name) >= 0;
    for (size_t i = 0; i < m->signals.count && missing == 0; i++)
        if (rc_list_place(names, m->signals.items[i].net->name) >= 0)
            rc_take(m, &m->signals.items[i]);
    return missing == 0;
}

static bool match_preset(rc_matcher *m, const rc_design *design)
{
    const bool tiny = take_all(m, "clk rst_n ena uo_out ");
    if (!tiny && !take_all(m, "clk_pix sdl_de sdl_r sdl_g sdl_b "))
        return false;
    cJSON_AddStringToObject(m->bench, "preset", tiny ? "tinyvga" : "projf-sdl");
    rc_match_clocks(m, design, NULL, false);
    if (!tiny && !take_all(m, "sim_rst "))
        rc_match_resets(m);
    return true;
}

static bool match_if_fits(rc_matcher *m, rc_recogniser *recognise)
{
    return rc_matcher_fits(m, recognise) && recognise(m);
}

/* A raster that only passes through the design is read as a stream, as it has its feed's timing. */
static bool match_ports(rc_matcher *m, const rc_nets *ports)
{
    if (!rc_matcher_fits_fully(m, rc_match_raster))
        return rc_match_tmds(m, ports) || match_if_fits(m, rc_match_lcd) ||
               match_if_fits(m, rc_match_framebuffer) || match_if_fits(m, rc_match_stream);
    return (rc_matcher_fits(m, rc_match_raster_feed) && match_if_fits(m, rc_match_stream)) ||
           rc_match_raster(m);
}

/* A sensor's mosaic that comes out in colour has been through a demosaicing filter. */
static void guess_mosaic(const rc_matcher *m, cJSON *feed)
{
    const char *gray = rc_json_text(feed, "gray");
    if (!gray || !rc_name_has_word(gray, "raw bayer ") ||
        !rc_json_get(rc_json_get(m->bench, "stream"), "red"))
        return;
    cJSON_AddStringToObject(feed, "bayer", "rggb");
    rc_note_risky_guess(m->notes, feed, "Took %s for a Bayer mosaic in the order rggb.", gray);
}

static void match_feeds(rc_matcher *m)
{
    const bool is_filter = rc_json_get(m->bench, "stream") || rc_json_get(m->bench, "framebuffer");
    for (int i = 0; i < RC_MAX_FEEDS; i++)
        if (!match_if_fits(m, is_filter && i == 0 ? rc_match_feed : rc_match_pixel_feed))
            break;
    cJSON *feed;
    cJSON_ArrayForEach (feed, rc_json_get(m->bench, "feeds")) {
        guess_mosaic(m, feed);
        if (!is_filter)
            cJSON_AddTrueToObject(feed, "repeat");
    }
}

static void say_what_was_found(const rc_matcher *m, bool is_dumped)
{
    static const struct {
        const char *object, *key, *what;
    } PARTS[] = {{"stream", "valid", "a stream"},
                 {"framebuffer", "write", "a framebuffer's write port"},
                 {"lcd", "sck", "an SPI display"},
                 {"video", "tmds", "TMDS channels"},
                 {"video", "pixel_enable", "a pixel enable"}};
    const cJSON *feed;
    cJSON_ArrayForEach (feed, rc_json_get(m->bench, "feeds"))
        rc_warn(&m->notes->facts, "Going by the names, %s belongs to a feed.", rc_json_text(feed, "valid"));
    for (size_t i = 0; i < RC_COUNT(PARTS); i++) {
        const cJSON *signal = rc_json_get(rc_json_get(m->bench, PARTS[i].object), PARTS[i].key);
        if (signal)
            rc_warn(&m->notes->facts, "Going by the names, %s belongs to %s.",
                    (signal->child ? signal->child : signal)->valuestring, PARTS[i].what);
    }
    if (!is_dumped && rc_json_get(rc_json_get(m->bench, "stream"), "ready"))
        rc_warn(&m->notes->facts, "The bench never holds the stream back. Once its picture is right, give "
                                  "the stream and any feed \"stall\": 0.3, to test the handshake.");
}

static rc_status match_picture(rc_matcher *m, const rc_design *design, const rc_net **inner, bool *serial,
                               rc_error *err)
{
    const rc_nets *nets = &design->build.harness.nets, ports = rc_nets_ports(nets);
    if (match_ports(m, &ports))
        return RC_OK;
    if (design->stubs.count || rc_matcher_fits(m, rc_match_serial_tmds))
        RC_TRY(rc_match_inner_video(m, nets, inner, err));
    *serial = !*inner && match_if_fits(m, rc_match_serial_tmds);
    if (*inner)
        rc_note_risky_guess(
            m->notes, rc_json_get(m->bench, "video"),
            "The picture is read inside the design, near %s, so what lies between there and the "
            "pins is not tested.",
            (*inner)->name);
    else if (*serial)
        rc_note_risky_guess(m->notes, rc_json_get(m->bench, "video"),
                            "Took the channels for one bit a clock, with blue's first.");
    else
        rc_match_raster(m);
    return RC_OK;
}

rc_status rc_pinout_guess(rc_arena *arena, const rc_design *design, cJSON *bench, const rc_init_notes *notes,
                          rc_error *err)
{
    const rc_nets ports = rc_nets_ports(&design->build.harness.nets);
    const bool is_dumped = design->bench.dump != NULL; /* so nothing is driven */
    rc_matcher m;
    RC_TRY(rc_matcher_create(arena, &ports, bench, notes, &m, err));
    if (!match_preset(&m, design)) {
        const rc_net *inner = NULL;
        bool serial = false;
        RC_TRY(match_picture(&m, design, &inner, &serial, err));
        if (!is_dumped)
            match_feeds(&m);
        say_what_was_found(&m, is_dumped);
        rc_match_clocks(&m, design, inner, serial);
        rc_match_resets(&m);
        if (!is_dumped && !rc_json_get(bench, "video"))
            rc_match_start(&m);
    }
    if (!is_dumped)
        rc_hold_other_inputs(&m, design);
    return RC_OK;
}
