#include "core/export/timing.h"

#include "core/base/modes.h"

bool rc_core_timing_for(int width, int height, rc_core_timing *out)
{
    for (int i = 0; rc_mode_names[i]; i++) {
        const rc_axis_timing *h = &rc_modes[i].across, *v = &rc_modes[i].down;
        /* The cores have one level for both syncs. */
        if (h->visible != width || v->visible != height || h->polarity != v->polarity)
            continue;
        *out = (rc_core_timing){width,      (int)h->front_porch, (int)h->sync, (int)h->back_porch,
                                height,     (int)v->front_porch, (int)v->sync, (int)v->back_porch,
                                h->polarity};
        return true;
    }
    *out = (rc_core_timing){width, 4, 8, 4, height, 1, 2, 2, false};
    return false;
}

void rc_core_set_timing(rc_core_writer *writer, const rc_core_timing *timing)
{
    rc_core_set_parameter(writer, "WIDTH", timing->width);
    rc_core_set_parameter(writer, "H_FRONT", timing->h_front);
    rc_core_set_parameter(writer, "H_SYNC", timing->h_sync);
    rc_core_set_parameter(writer, "H_BACK", timing->h_back);
    rc_core_set_parameter(writer, "HEIGHT", timing->height);
    rc_core_set_parameter(writer, "V_FRONT", timing->v_front);
    rc_core_set_parameter(writer, "V_SYNC", timing->v_sync);
    rc_core_set_parameter(writer, "V_BACK", timing->v_back);
    rc_core_set_parameter(writer, "SYNC_LEVEL", timing->positive);
}
