/* The video timing of the cores. */
#ifndef RC_EXPORT_TIMING_H
#define RC_EXPORT_TIMING_H

#include "core/export/writer.h"

typedef struct rc_core_timing {
    int width, h_front, h_sync, h_back;
    int height, v_front, v_sync, v_back;
    bool positive; /* the polarity of both syncs */
} rc_core_timing;

/* The VESA or CEA mode of that size; false, with the shortest blanking that the cores allow, if none. */
bool rc_core_timing_for(int width, int height, rc_core_timing *out);
void rc_core_set_timing(rc_core_writer *writer, const rc_core_timing *timing);

#endif
