#include "core/export/probe.h"

#include <assert.h>
#include <stdarg.h>

void rc_probe_when(rc_pixel_probe *probe, int occurrence, const char *format, ...)
{
    rc_probe_step *next = &probe->steps[probe->count];
    next->occurrence = occurrence;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next->when, sizeof next->when, format, arguments);
    va_end(arguments);
}

void rc_probe_add(rc_pixel_probe *probe, const char *name, const char *value, int64_t expected)
{
    assert(probe->count + 1 < RC_MAX_PROBE_STEPS);
    rc_probe_step *step = &probe->steps[probe->count++];
    step[1] = step[0];
    snprintf(step->name, sizeof step->name, "%s", name);
    snprintf(step->value, sizeof step->value, "%s", value);
    step->expected = expected;
}
