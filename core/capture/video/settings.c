#include "core/capture/video/settings.h"

#include "core/base/numbers.h"
#include "core/capture/signal/expression.h"
#include "core/capture/video/tmds_code.h"

#define LENGTH RC_INTEGER(0, INT32_MAX)

const char *const rc_pin_names[] = {"red",    "green", "blue",  "hsync",        "vsync",
                                    "enable", "ready", "error", "pixel_enable", NULL};

static const rc_field VIDEO_FIELDS[] = {
    {"hsync", RC_SIGNAL_TYPE, NULL, "Of either polarity. Needed if there is no `enable`."},
    {"vsync", RC_SIGNAL_TYPE, NULL, "Of either polarity. Frame 0 follows its first whole pulse."},
    {"enable", RC_SIGNAL_TYPE, NULL, "A line is a run of clocks with this high."},
    {"pixel_enable", RC_SIGNAL_TYPE, NULL, "Only clocks with this high count, for pixels and for timing."},
    {"tmds", RC_LIST_OF(RC_SIGNAL_TYPE, RC_TMDS_CHANNELS, RC_TMDS_CHANNELS), NULL,
     "The channels of DVI or HDMI, blue's first, in place of colours, syncs and enable. Each has 10 bits a "
     "clock, or 1, 2 or 5 with a faster `clock`. A symbol that no encoder may send there is a mismatch."},
    {"size", RC_LIST_OF(RC_INTEGER(1, RC_MAX_IMAGE_SIDE), 2, 2), NULL,
     "Width and height of the picture. A standard mode needs none."},
    {"back_porch", RC_LIST_OF(RC_INTEGER(0, RC_MAX_IMAGE_SIDE), 2, 2), NULL,
     "Without `enable`: pixels from the end of hsync, and hsync pulses from the end of vsync, to the "
     "picture. A standard mode needs none."},
    {"color_delay", RC_INTEGER(-4096, 4096), "0", "Clocks by which colour is late against syncs or enable."},
    {"clocks_per_pixel", RC_INTEGER(1, 65536), "1", "How long a pixel lasts."},
    {"sample_phase", RC_INTEGER(0, 65535), "0", "Which of a pixel's clocks is read."},
    {"lines_per_pixel", RC_INTEGER(1, 4096), "1", "The first of this many lines is read."},
    {"ready", RC_SIGNAL_TYPE, NULL, "A picture counts as a frame only if this is high at its first pixel."},
    {"error", RC_SIGNAL_TYPE, NULL, "The run fails if this is high or unknown in any clock after reset."},
    {0},
};

const rc_type rc_video_type = {RC_KIND_RECORD, .name = "video", .fields = rc_color_fields,
                               .shared = VIDEO_FIELDS};

static const rc_field AXIS_FIELDS[] = {
    {"total", LENGTH, NULL, "Clocks of a line, or lines of a picture."},
    {"visible", LENGTH, NULL, "Those that show the picture."},
    {"front_porch", LENGTH, NULL, "From the picture to the sync pulse."},
    {"sync", LENGTH, NULL, "The length of the pulse."},
    {"back_porch", LENGTH, NULL, "From the pulse to the picture."},
    {"polarity", RC_WORD(rc_polarity_names), NULL, "A `negative` pulse is low."},
    {0},
};

static const rc_type AXIS_TYPE = {RC_KIND_RECORD, .name = "axis", .fields = AXIS_FIELDS};

static const rc_field TIMING_FIELDS[] = {
    {"mode", RC_WORD(rc_mode_names), NULL,
     "A standard mode, which gives what the other keys leave out, and `video.size` and `video.back_porch` "
     "too."},
    {"horizontal", &AXIS_TYPE, NULL, "In clocks."},
    {"vertical", &AXIS_TYPE, NULL, "In lines."},
    {0},
};

const rc_type rc_timing_type = {RC_KIND_RECORD, .name = "timing", .fields = TIMING_FIELDS};

int rc_video_stated_mode(const rc_video *video)
{
    return rc_json_word(video->timing, "mode", rc_mode_names);
}

int64_t rc_video_stated_figure(const rc_video *video, rc_axis axis, rc_figure figure)
{
    const cJSON *stated = rc_json_get(video->timing, rc_axis_names[axis]);
    const char *key = rc_figure_names[figure];
    if (!rc_json_get(stated, key))
        return -1;
    return figure == RC_POLARITY ? rc_json_word(stated, key, rc_polarity_names) : rc_json_int(stated, key);
}

void rc_video_adopt_mode(rc_video *video, const rc_video_timing *mode)
{
    if (!video->size[0]) {
        video->size[0] = (int)mode->across.visible;
        video->size[1] = (int)RC_MAX(mode->down.visible / video->lines_per_pixel, 1);
    }
    if (video->back_porch[0] < 0) {
        video->back_porch[0] = (int)mode->across.back_porch;
        video->back_porch[1] = (int)mode->down.back_porch;
        video->porch_of_mode = true;
    }
}

static rc_status check_framing(const rc_json *bench, const cJSON *object, const rc_video *video,
                               rc_error *err)
{
    if (rc_video_has(video, RC_PIN_ENABLE))
        return RC_OK;
    if (!rc_video_has(video, RC_PIN_HSYNC))
        return rc_bad_json(err, bench, object, "needs \"enable\" or \"hsync\", to tell where lines are");
    if (!rc_video_has(video, RC_PIN_VSYNC) && (!video->size[0] || video->back_porch[0] < 0))
        return rc_bad_json(err, bench, object, "\"%s\" is missing", video->size[0] ? "back_porch" : "size");
    return RC_OK;
}

static rc_status read_tmds(const rc_json *bench, const cJSON *object, rc_video *out, rc_error *err)
{
    static const char *const NAMES[RC_TMDS_CHANNELS] = {"tmds0", "tmds1", "tmds2"};
    RC_TRY(rc_color_read_depth_only(bench, object, "tmds", &out->colors, err));
    for (int pin = RC_PIN_HSYNC; pin <= RC_PIN_ENABLE; pin++)
        if (out->pins[pin].expression)
            return rc_bad_json(err, bench, out->pins[pin].expression,
                               "does not go with \"tmds\", which carries the syncs and enable");
    for (int channel = 0; channel < RC_TMDS_CHANNELS; channel++) {
        const cJSON *item = cJSON_GetArrayItem(rc_json_get(object, "tmds"), channel);
        RC_TRY_AT(bench, item, err, rc_expression_check_syntax(item->valuestring, err));
        out->pins[channel] = (rc_signal){NAMES[channel], item, .max_width = RC_TMDS_BITS, .is_color = true};
    }
    return RC_OK;
}

rc_status rc_video_read(rc_arena *arena, const rc_json *bench, const cJSON *object, rc_input_files *files,
                        rc_video *out, rc_error *err)
{
    *out = (rc_video){.tmds = rc_json_get(object, "tmds") != NULL,
                      .back_porch = {-1, -1},
                      .color_delay = rc_json_int(object, "color_delay"),
                      .clocks_per_pixel = rc_json_int(object, "clocks_per_pixel"),
                      .sample_phase = rc_json_int(object, "sample_phase"),
                      .lines_per_pixel = rc_json_int(object, "lines_per_pixel"),
                      .timing = rc_json_get(bench->root, "timing")};
    const cJSON *size = rc_json_get(object, "size");
    rc_json_ints(size, 2, out->size);
    rc_json_ints(rc_json_get(object, "back_porch"), 2, out->back_porch);
    for (int pin = RC_PIN_HSYNC; pin < RC_PIN_COUNT; pin++)
        RC_TRY(rc_signal_read(bench, object, rc_pin_names[pin], 1, &out->pins[pin], err));
    RC_TRY(out->tmds ? read_tmds(bench, object, out, err)
                     : rc_color_read_keys(arena, bench, object, files, out->pins, &out->colors, err));
    RC_TRY(check_framing(bench, object, out, err));
    if (out->sample_phase >= out->clocks_per_pixel)
        return rc_bad_json(err, bench, rc_json_get(object, "sample_phase"),
                           "must be below \"clocks_per_pixel\" (%d)", out->clocks_per_pixel);
    if (size)
        RC_TRY_AT(bench, size, err, rc_image_check_size(out->size[0], out->size[1], err));
    /* So that a design which misses its mode is a mismatch, and not a run without a picture. */
    const int mode = rc_video_stated_mode(out);
    if (mode >= 0 && (!size || out->size[0] == rc_modes[mode].across.visible))
        rc_video_adopt_mode(out, &rc_modes[mode]);
    return RC_OK;
}
