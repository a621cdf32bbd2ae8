#include "core/capture/stream/settings.h"

#include "core/base/numbers.h"
#include "core/capture/signal/beat.h"

static const char *const CONTROLS[] = {"valid", "ready", "first", "last"};

static const rc_field FIELDS[] = {
    {"valid", RC_SIGNAL_TYPE, RC_REQUIRED, "High while the design offers a pixel."},
    {"ready", RC_SIGNAL_TYPE, NULL,
     "The pixel passes on a rising edge at which this is high. An input is driven; any other signal is only "
     "read."},
    {"first", RC_SIGNAL_TYPE, NULL, "Must be high with a picture's first pixel, and with no other."},
    {"last", RC_SIGNAL_TYPE, NULL, "Must be high with a line's last pixel, and with no other."},
    {"size", RC_LIST_OF(RC_INTEGER(1, RC_MAX_IMAGE_SIDE), 2, 2), RC_REQUIRED,
     "Width and height of the picture."},
    {"stall", RC_NUMBER(0, 0.99), "0", "The share of clocks in which `ready` is withheld, at random."},
    {"skip", RC_INTEGER(0, INT32_MAX), "0",
     "Beats to drop before frame 0: what a filter sends while its line buffers fill."},
    RC_BEAT_FIELDS,
    {0},
};

const rc_type rc_stream_type = {RC_KIND_RECORD, .name = "stream", .fields = rc_color_fields,
                                .shared = FIELDS};

static int64_t last_planned_clock(const cJSON *bench)
{
    double last = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, rc_json_get(bench, "changes"))
        last = rc_json_get(item, "cycle") ? rc_json_number(item, "cycle") : last;
    cJSON_ArrayForEach (item, rc_json_get(bench, "feeds"))
        last = RC_MAX(last, rc_json_number(item, "delay"));
    return (int64_t)last;
}

rc_status rc_stream_read(rc_arena *arena, const rc_json *bench, const cJSON *object, rc_input_files *files,
                         rc_decoder_config *out, rc_error *err)
{
    rc_stream *stream;
    RC_NEW(arena, stream, 1, err);
    stream->pixels_per_beat = rc_json_int(object, "pixels_per_beat");
    stream->skip = rc_json_int(object, "skip");
    stream->quiet_until = last_planned_clock(bench->root);
    const cJSON *size = rc_json_get(object, "size"), *feed = rc_json_get(bench->root, "feeds")->child;
    rc_json_ints(size, 2, stream->size);
    RC_TRY_AT(bench, size, err, rc_image_check_size(stream->size[0], stream->size[1], err));
    rc_signal signals[RC_STREAM_SIGNALS] = {0};
    RC_TRY(rc_color_read_keys(arena, bench, object, files, signals, &stream->colors, err));
    for (int i = RC_STREAM_VALID; i < RC_STREAM_SIGNALS; i++)
        RC_TRY(rc_signal_read(bench, i < RC_STREAM_FEED_VALID ? object : feed,
                              CONTROLS[(i - RC_STREAM_VALID) % 4], 1, &signals[i], err));
    signals[RC_STREAM_FEED_VALID].name = "feed_valid";
    signals[RC_STREAM_FEED_READY].name = "feed_ready";
    *out = (rc_decoder_config){.settings = stream,
                               .ready = signals[RC_STREAM_READY].expression,
                               .stall = rc_json_number(object, "stall")};
    if (out->stall > 0 && !out->ready)
        return rc_bad_json(err, bench, rc_json_get(object, "stall"),
                           "needs \"ready\", by which to hold the design back");
    return rc_beat_signals(arena, object, (rc_signals){signals, RC_STREAM_SIGNALS}, &out->signals, err);
}
