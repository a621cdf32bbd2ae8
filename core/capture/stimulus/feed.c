#include "core/capture/stimulus/feed.h"

#include "core/base/path.h"
#include "core/capture/signal/beat.h"

static const char *const CHANNELS[] = {"red", "green", "blue"};
static const char *const CONTROLS[] = {"valid", "first", "last", "hsync", "vsync"};
static const char *const BAYER_PATTERNS[] = {"rggb", "grbg", "gbrg", "bggr", NULL};

static const rc_field FIELDS[] = {
    {"pictures", RC_PATH, RC_REQUIRED, "A picture file, a folder of frames, or a scene."},
    {"raw", RC_RAW_LAYOUT_TYPE, NULL, "The layout of `pictures` that have no header, as for `--raw`."},
    {"red", RC_SIGNAL_TYPE, NULL, "1 to 16 bits, which take the top bits of the picture's channel."},
    {"green", RC_SIGNAL_TYPE, NULL, "As `red`."},
    {"blue", RC_SIGNAL_TYPE, NULL, "As `red`."},
    {"gray", RC_SIGNAL_TYPE, NULL, "In place of those three. A coloured picture gives its luma, by BT.601."},
    {"bayer", RC_WORD(BAYER_PATTERNS), NULL,
     "With `gray`: each pixel gives one channel, as a sensor with this mosaic does."},
    {"depth", RC_INTEGER(8, 16), NULL,
     "Allowed beside the channels, but not needed: a feed uses every bit of its pictures."},
    {"valid", RC_SIGNAL_TYPE, RC_REQUIRED,
     "High while a pixel is offered. For a design that has no such input, `1'b1`."},
    {"ready", RC_SIGNAL_TYPE, NULL,
     "The pixel passes on a rising edge at which this is high. Without it, at once."},
    {"first", RC_SIGNAL_TYPE, NULL, "High with a picture's first pixel."},
    {"last", RC_SIGNAL_TYPE, NULL, "High with a line's last pixel."},
    {"blanking", RC_LIST_OF(RC_INTEGER(0, 1000000), 2, 2), NULL,
     "A camera's raster: idle clocks after each line, and idle lines before each picture."},
    {"hsync", RC_SIGNAL_TYPE, NULL, "With `blanking`: high during a line's first idle clock."},
    {"vsync", RC_SIGNAL_TYPE, NULL, "With `blanking`: high during the first idle line."},
    {"stall", RC_NUMBER(0, 0.99), "0", "The share of clocks in which `valid` is withheld, at random."},
    {"repeat", RC_FLAG, "false", "The first picture follows the last, for ever."},
    {"delay", RC_INTEGER(0, INT32_MAX), "0",
     "Idle clocks between the end of reset and the start of feeding."},
    RC_BEAT_FIELDS,
    {0},
};

const rc_type rc_feed_type = {RC_KIND_RECORD, .name = "feed", .fields = FIELDS};

static rc_status read_colors(const rc_json *file, const cJSON *object, bool gray, rc_signal *signals,
                             rc_error *err)
{
    for (int channel = 0; channel < 3; channel++) {
        if (gray == (rc_json_get(object, CHANNELS[channel]) != NULL))
            return rc_bad_json(err, file, object,
                               "needs either \"red\", \"green\" and \"blue\", or \"gray\"");
        RC_TRY(rc_signal_read(file, object, gray && channel == 0 ? "gray" : CHANNELS[channel], 16,
                              &signals[channel], err));
    }
    if (!gray && rc_json_get(object, "bayer"))
        return rc_bad_json(err, file, rc_json_get(object, "bayer"),
                           "needs \"gray\", as a mosaic has one channel");
    return RC_OK;
}

static rc_status check_syncs(const rc_json *file, const rc_feed *feed, rc_error *err)
{
    for (int axis = 0; axis < 2; axis++) {
        const cJSON *sync = feed->signals.items[RC_FEED_HSYNC + axis].expression;
        if (sync && feed->blanking[axis] == 0)
            return rc_bad_json(err, file, sync,
                               "would never be high; it needs \"blanking\" with at least one idle %s",
                               axis ? "line" : "clock");
    }
    return RC_OK;
}

rc_status rc_feed_read(rc_arena *arena, const rc_json *file, const cJSON *object, rc_input_files *files,
                       const rc_warnings *warnings, rc_feed *out, rc_error *err)
{
    const int bayer = rc_json_word(object, "bayer", BAYER_PATTERNS);
    *out = (rc_feed){.gray = rc_json_get(object, "gray"),
                     .repeat = rc_json_flag(object, "repeat"),
                     .bayer = bayer < 0 ? NULL : BAYER_PATTERNS[bayer],
                     .pixels_per_beat = rc_json_int(object, "pixels_per_beat"),
                     .delay = rc_json_int(object, "delay"),
                     .stall = rc_json_number(object, "stall")};
    rc_json_ints(rc_json_get(object, "blanking"), 2, out->blanking);
    rc_signal signals[RC_FEED_SIGNALS], ready;
    RC_TRY(read_colors(file, object, out->gray, signals, err));
    for (int i = RC_FEED_VALID; i < RC_FEED_SIGNALS; i++)
        RC_TRY(rc_signal_read(file, object, CONTROLS[i - RC_FEED_VALID], 1, &signals[i], err));
    RC_TRY(rc_signal_read(file, object, "ready", 1, &ready, err));
    out->ready = ready.expression;
    RC_TRY(rc_beat_signals(arena, object, (rc_signals){signals, RC_FEED_SIGNALS}, &out->signals, err));
    RC_TRY(check_syncs(file, out, err));
    const cJSON *pictures = rc_json_get(object, "pictures"), *layout = rc_json_get(object, "raw");
    rc_raw_layout raw = {0};
    if (layout)
        RC_TRY_AT(file, layout, err, rc_raw_layout_parse(layout->valuestring, &raw, err));
    const char *path;
    RC_TRY(rc_path_resolve(arena, file->path, pictures->valuestring, &path, err));
    RC_TRY_AT(file, pictures, err, rc_pictures_find(arena, path, raw, files, warnings, &out->pictures, err));
    return RC_OK;
}

rc_status rc_feed_of_backpressure(rc_arena *arena, const cJSON *ready, double stall, rc_feed *out,
                                  rc_error *err)
{
    rc_signal *signals;
    RC_NEW(arena, signals, RC_FEED_SIGNALS, err);
    signals[RC_FEED_VALID] = (rc_signal){"ready", ready, .max_width = 1};
    *out = (rc_feed){{signals, RC_FEED_SIGNALS}, .pixels_per_beat = 1, .stall = stall};
    return RC_OK;
}
