#include "core/capture/video/timing.h"

#include "core/base/numbers.h"

#include <inttypes.h>

bool rc_wave_step(rc_wave *wave, bool level, int64_t cycle)
{
    const bool edge = wave->known && level != wave->level;
    if (edge) {
        if (wave->edges++ > 0)
            wave->lengths[wave->level] = cycle - wave->last_edge;
        wave->last_edge = cycle;
    }
    wave->known = true;
    wave->level = level;
    return edge;
}

static bool agrees(int64_t seen, int64_t standard)
{
    return seen < 0 || seen == standard;
}

const rc_video_timing *rc_timing_recognise(const rc_video_timing *seen)
{
    for (const rc_video_timing *mode = rc_modes; rc_mode_names[mode - rc_modes]; mode++)
        if (seen->across.total == mode->across.total && agrees(seen->across.visible, mode->across.visible) &&
            agrees(seen->across.sync, mode->across.sync) && agrees(seen->down.sync, mode->down.sync) &&
            agrees(seen->down.total, mode->down.total))
            return mode;
    return NULL;
}

static bool axis_agrees(const rc_axis_timing *seen, const rc_axis_timing *mode)
{
    return seen->visible == mode->visible && agrees(seen->total, mode->total) &&
           agrees(seen->sync, mode->sync) && agrees(seen->back_porch, mode->back_porch);
}

int rc_timing_identify(const rc_video_timing *seen)
{
    int found = -1, count = 0;
    for (int i = 0; rc_mode_names[i] && seen->across.total > 0; i++)
        if (axis_agrees(&seen->across, &rc_modes[i].across) && axis_agrees(&seen->down, &rc_modes[i].down)) {
            found = i;
            count++;
        }
    return count == 1 ? found : -1;
}

static void describe_axis(const char *name, const rc_axis_timing *axis, rc_error *text)
{
    const char *const names[] = {"visible", "front porch", "sync", "back porch"};
    const int64_t values[] = {axis->visible, axis->front_porch, axis->sync, axis->back_porch};
    rc_error_append(text, "; %s:", name);
    for (size_t i = 0, shown = 0; i < RC_COUNT(values); i++)
        if (values[i] >= 0)
            rc_error_append(text, "%s %s %" PRId64, shown++ ? "," : "", names[i], values[i]);
    if (axis->polarity >= 0)
        rc_error_append(text, ", active %s", axis->polarity ? "high" : "low");
}

void rc_timing_describe(const rc_video_timing *timing, rc_error *text)
{
    if (timing->across.total < 0)
        rc_error_append(text, "no whole line seen");
    else if (timing->down.total < 0)
        rc_error_append(text, "%" PRId64 " a line", timing->across.total);
    else
        rc_error_append(text, "%" PRId64 "x%" PRId64, timing->across.total, timing->down.total);
    describe_axis("across", &timing->across, text);
    describe_axis("down", &timing->down, text);
}

static void add_axis(cJSON *object, const rc_axis_timing *axis)
{
    const char *const keys[] = {"total", "visible", "front_porch", "sync", "back_porch"};
    const int64_t values[] = {axis->total, axis->visible, axis->front_porch, axis->sync, axis->back_porch};
    for (size_t i = 0; i < RC_COUNT(values); i++)
        if (values[i] >= 0)
            cJSON_AddNumberToObject(object, keys[i], (double)values[i]);
    if (axis->polarity >= 0)
        cJSON_AddStringToObject(object, "polarity", axis->polarity ? "positive" : "negative");
}

void rc_timing_to_json(const rc_video_timing *timing, cJSON *report)
{
    cJSON *object = cJSON_AddObjectToObject(report, "timing");
    add_axis(cJSON_AddObjectToObject(object, "horizontal"), &timing->across);
    add_axis(cJSON_AddObjectToObject(object, "vertical"), &timing->down);
}
