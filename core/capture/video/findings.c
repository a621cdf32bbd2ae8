#include "core/capture/video/findings.h"

#include "core/base/numbers.h"

#include <inttypes.h>

#define LENGTH RC_INTEGER(0, INT32_MAX)

enum { POLARITY = 5 };

static const char *const AXES[] = {"horizontal", "vertical"};
static const char *const POLARITIES[] = {"negative", "positive", NULL};

/* In the order of value_of(). */
static const rc_field AXIS_FIELDS[] = {
    {"total", LENGTH, NULL, "Clocks of a line, or lines of a picture."},
    {"visible", LENGTH, NULL, "Those that show the picture."},
    {"front_porch", LENGTH, NULL, "From the picture to the sync pulse."},
    {"sync", LENGTH, NULL, "The length of the pulse."},
    {"back_porch", LENGTH, NULL, "From the pulse to the picture."},
    {"polarity", RC_WORD(POLARITIES), NULL, "A `negative` pulse is low."},
    {0},
};

static const rc_type AXIS_TYPE = {RC_KIND_RECORD, .name = "axis", .fields = AXIS_FIELDS};

static const rc_field FIELDS[] = {
    {"mode", RC_WORD(rc_mode_names), NULL,
     "A standard mode, which gives what the other keys leave out, and `video.size` and `video.back_porch` "
     "too."},
    {"horizontal", &AXIS_TYPE, NULL, "In clocks."},
    {"vertical", &AXIS_TYPE, NULL, "In lines."},
    {0},
};

const rc_type rc_expected_timing_type = {RC_KIND_RECORD, .name = "timing", .fields = FIELDS};

static const rc_axis_timing *axis_of(const rc_video_timing *timing, int axis)
{
    return axis ? &timing->down : &timing->across;
}

static int64_t value_of(const rc_video_timing *timing, int axis, int field)
{
    const rc_axis_timing *a = axis_of(timing, axis);
    return (int64_t[]){a->total, a->visible, a->front_porch, a->sync, a->back_porch, a->polarity}[field];
}

static void add_sentence(cJSON *list, const rc_error *text)
{
    cJSON *item = cJSON_CreateString(text->message);
    if (!cJSON_AddItemToArray(list, item))
        cJSON_Delete(item);
}

static void append_value(rc_error *text, int field, int64_t value)
{
    if (value < 0)
        rc_error_append(text, "not measured");
    else if (field == POLARITY)
        rc_error_append(text, "%s", POLARITIES[value]);
    else
        rc_error_append(text, "%" PRId64, value);
}

/* -1 if nothing is expected. A mode asks nothing of pins that the design lacks. */
static int64_t expected_value(const rc_measured *m, const cJSON *expected, int axis, int field)
{
    const cJSON *stated = rc_json_get(expected, AXES[axis]);
    const char *key = AXIS_FIELDS[field].key;
    if (rc_json_get(stated, key))
        return field == POLARITY ? rc_json_word(stated, key, POLARITIES) : rc_json_int(stated, key);
    const int mode = rc_json_word(expected, "mode", rc_mode_names);
    if (mode < 0 || (value_of(&m->timing, axis, field) < 0 && !m->video.pins[RC_PIN_HSYNC + axis]))
        return -1;
    const bool in_pixels =
        axis == 0 && field != POLARITY && m->timing.across.visible != rc_modes[mode].across.visible;
    return value_of(&rc_modes[mode], axis, field) * (in_pixels ? m->video.clocks_per_pixel : 1);
}

static void compare_axis(const rc_measured *m, const cJSON *expected, int axis, cJSON *differences)
{
    for (int field = 0; AXIS_FIELDS[field].key; field++) {
        const int64_t wanted = expected_value(m, expected, axis, field),
                      seen = value_of(&m->timing, axis, field);
        if (wanted < 0 || wanted == seen)
            continue;
        rc_error text;
        rc_error_set(&text, "timing.%s.%s is ", AXES[axis], AXIS_FIELDS[field].key);
        append_value(&text, field, seen);
        rc_error_append(&text, ", but the bench expects ");
        append_value(&text, field, wanted);
        add_sentence(differences, &text);
    }
}

static void check_polarity(const rc_measured *m, int axis, cJSON *warnings)
{
    const int seen = axis_of(&m->timing, axis)->polarity;
    if (m->mode < 0 || seen < 0 || seen == axis_of(&rc_modes[m->mode], axis)->polarity)
        return;
    rc_error text;
    rc_error_set(&text, "%s is active %s, but %s has it active %s", rc_pin_names[RC_PIN_HSYNC + axis],
                 seen ? "high" : "low", rc_mode_names[m->mode], seen ? "low" : "high");
    add_sentence(warnings, &text);
}

/* Where `enable` frames the picture, a dead hsync costs no pixel here, and all of them on a monitor. */
static void check_hsync_moves(const rc_measured *m, cJSON *warnings)
{
    if (m->video.pins[RC_PIN_HSYNC] && m->timing.across.sync < 0 && m->timing.down.visible > 2)
        add_sentence(warnings, &(rc_error){"hsync made no whole pulse"});
}

static void check_color(const rc_measured *m, int axis, cJSON *timing, cJSON *warnings)
{
    const rc_span color = m->color[axis];
    const int64_t visible = axis_of(&m->timing, axis)->visible;
    if (color.first > color.last)
        return;
    cJSON_AddNumberToObject(rc_json_get(timing, AXES[axis]), "color_first", (double)color.first);
    cJSON_AddNumberToObject(rc_json_get(timing, AXES[axis]), "color_last", (double)color.last);
    const bool fits = color.last - color.first < visible, has_enable = m->video.pins[RC_PIN_ENABLE];
    /* While `enable` is low, the colour pins may show anything. */
    if ((color.first >= 0 && color.last < visible) || (has_enable && (!fits || axis == 1)))
        return;
    const int64_t late = color.first < 0 ? color.first : color.last - visible + 1;
    rc_error text;
    rc_error_set(&text,
                 "colour falls outside the visible area: it is in %s %" PRId64 " to %" PRId64
                 ", and the picture in 0 to %" PRId64 "; ",
                 axis ? "lines" : "clocks", color.first, color.last, visible - 1);
    if (!fits) {
        rc_error_append(&text, "a monitor needs black in the blanking");
    } else if (axis == 0) {
        rc_error_append(&text, "\"color_delay\": %" PRId64 " fits", m->video.color_delay + late);
        cJSON_AddNumberToObject(timing, "fitting_color_delay", (double)(m->video.color_delay + late));
    } else {
        rc_error_append(&text, "a vertical back porch of %" PRId64 " fits", m->video.back_porch[1] + late);
    }
    add_sentence(warnings, &text);
}

const cJSON *rc_findings_to_json(const rc_measured *m, const cJSON *expected, cJSON *report)
{
    rc_timing_to_json(&m->timing, report);
    cJSON *timing = rc_json_get(report, "timing");
    if (m->mode >= 0)
        cJSON_AddStringToObject(timing, "mode", rc_mode_names[m->mode]);
    cJSON *warnings = cJSON_AddArrayToObject(timing, "warnings");
    cJSON *differences = cJSON_AddArrayToObject(timing, "differences");
    check_hsync_moves(m, warnings);
    for (int axis = 0; axis < 2; axis++) {
        check_color(m, axis, timing, warnings);
        if (expected_value(m, expected, axis, POLARITY) < 0)
            check_polarity(m, axis, warnings);
        compare_axis(m, expected, axis, differences);
    }
    if (cJSON_GetArraySize(differences) > 0)
        cJSON_AddStringToObject(report, "status", "mismatch");
    return timing;
}

void rc_findings_describe(const rc_measured *m, rc_error *text)
{
    rc_timing_describe(&m->timing, text);
    for (int axis = 0, shown = 0; axis < 2; axis++)
        if (m->color[axis].first <= m->color[axis].last)
            rc_error_append(text, "%s %s %" PRId64 " to %" PRId64,
                            shown++ ? "," : "; colour:", axis ? "lines" : "clocks", m->color[axis].first,
                            m->color[axis].last);
    if (m->mode >= 0)
        rc_error_append(text, "; mode %s", rc_mode_names[m->mode]);
}
