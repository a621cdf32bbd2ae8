#include "core/sim/timing.h"

#include "core/base/numbers.h"

#include <inttypes.h>

// clang-format off
#define AXIS(visible, front, sync, back) {visible, front, sync, back, (visible) + (front) + (sync) + (back), -1}
// clang-format on

/* VESA DMT and CEA-861. */
static const rc_video_timing MODES[] = {
    {AXIS(640, 16, 96, 48), AXIS(480, 10, 2, 33)},    {AXIS(640, 24, 40, 128), AXIS(480, 9, 3, 28)},
    {AXIS(640, 16, 64, 120), AXIS(480, 1, 3, 16)},    {AXIS(720, 16, 62, 60), AXIS(480, 9, 6, 30)},
    {AXIS(720, 12, 64, 68), AXIS(576, 5, 5, 39)},     {AXIS(800, 40, 128, 88), AXIS(600, 1, 4, 23)},
    {AXIS(800, 24, 72, 128), AXIS(600, 1, 2, 22)},    {AXIS(800, 56, 120, 64), AXIS(600, 37, 6, 23)},
    {AXIS(800, 16, 80, 160), AXIS(600, 1, 3, 21)},    {AXIS(1024, 24, 136, 160), AXIS(768, 3, 6, 29)},
    {AXIS(1024, 24, 136, 144), AXIS(768, 3, 6, 29)},  {AXIS(1024, 16, 96, 176), AXIS(768, 1, 3, 28)},
    {AXIS(1280, 110, 40, 220), AXIS(720, 5, 5, 20)},  {AXIS(1280, 440, 40, 220), AXIS(720, 5, 5, 20)},
    {AXIS(1280, 72, 128, 200), AXIS(800, 3, 6, 22)},  {AXIS(1280, 96, 112, 312), AXIS(960, 1, 3, 36)},
    {AXIS(1280, 48, 112, 248), AXIS(1024, 1, 3, 38)}, {AXIS(1366, 70, 143, 213), AXIS(768, 3, 3, 24)},
    {AXIS(1920, 88, 44, 148), AXIS(1080, 4, 5, 36)},  {AXIS(1920, 528, 44, 148), AXIS(1080, 4, 5, 36)},
};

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
    for (const rc_video_timing *mode = MODES; mode < MODES + RC_COUNT(MODES); mode++)
        if (seen->across.total == mode->across.total && agrees(seen->across.visible, mode->across.visible) &&
            agrees(seen->across.sync, mode->across.sync) && agrees(seen->down.sync, mode->down.sync) &&
            agrees(seen->down.total, mode->down.total))
            return mode;
    return NULL;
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
