#include "core/capture/video/timing.h"

#include "core/base/numbers.h"

#include <inttypes.h>

const char *const rc_axis_names[] = {"horizontal", "vertical"};
const char *const rc_figure_names[] = {"total", "visible", "front_porch", "sync", "back_porch", "polarity"};
const char *const rc_polarity_names[] = {"negative", "positive", NULL};

int64_t rc_timing_figure(const rc_video_timing *timing, rc_axis axis, rc_figure figure)
{
    const rc_axis_timing *a = axis == RC_VERTICAL ? &timing->down : &timing->across;
    return (int64_t[]){a->total, a->visible, a->front_porch, a->sync, a->back_porch, a->polarity}[figure];
}

bool rc_edges_step(rc_edges *edges, bool level, int64_t tick)
{
    const bool edge = edges->known && level != edges->level;
    if (edge) {
        if (edges->count++ > 0)
            edges->lengths[edges->level] = tick - edges->last;
        edges->last = tick;
    }
    edges->known = true;
    edges->level = level;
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

static void describe_axis(const char *name, const rc_axis_timing *axis, rc_text *text)
{
    const char *const names[] = {"visible", "front porch", "sync", "back porch"};
    const int64_t values[] = {axis->visible, axis->front_porch, axis->sync, axis->back_porch};
    rc_text_append(text, "; %s:", name);
    for (size_t i = 0, shown = 0; i < RC_COUNT(values); i++)
        if (values[i] >= 0)
            rc_text_append(text, "%s %s %" PRId64, shown++ ? "," : "", names[i], values[i]);
    if (axis->polarity >= 0)
        rc_text_append(text, ", active %s", axis->polarity ? "high" : "low");
}

void rc_timing_describe(const rc_video_timing *timing, rc_text *text)
{
    if (timing->across.total < 0)
        rc_text_append(text, "no whole line seen");
    else if (timing->down.total < 0)
        rc_text_append(text, "%" PRId64 " a line", timing->across.total);
    else
        rc_text_append(text, "%" PRId64 "x%" PRId64, timing->across.total, timing->down.total);
    describe_axis("across", &timing->across, text);
    describe_axis("down", &timing->down, text);
}

void rc_timing_to_json(const rc_video_timing *timing, cJSON *object)
{
    for (rc_axis axis = 0; axis < RC_AXES; axis++) {
        cJSON *figures = cJSON_AddObjectToObject(object, rc_axis_names[axis]);
        for (rc_figure figure = 0; figure < RC_FIGURES; figure++) {
            const int64_t value = rc_timing_figure(timing, axis, figure);
            if (value >= 0 && figure == RC_POLARITY)
                cJSON_AddStringToObject(figures, rc_figure_names[figure], rc_polarity_names[value]);
            else if (value >= 0)
                cJSON_AddNumberToObject(figures, rc_figure_names[figure], (double)value);
        }
    }
}
