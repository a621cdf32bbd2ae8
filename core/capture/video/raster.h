/* A frame with its blanking and syncs: every clock from its first pixel to that of the next picture. */
#ifndef RC_CAPTURE_VIDEO_RASTER_H
#define RC_CAPTURE_VIDEO_RASTER_H

#include "core/capture/simulator/harness.h"
#include "core/capture/video/meter.h"

#define RC_UNKNOWN_COLOR RC_RGB(255, 0, 255)

/* Starts as {0}. */
typedef struct rc_full_raster {
    RC_LIST(uint32_t) clocks; /* each a colour, the levels of the syncs, and whether it is unknown */
    bool due;                 /* they hold a frame, which is drawn when the next picture starts */
    rc_image image;
    uint8_t *unknown;
    int64_t *line_cycles;
} rc_full_raster;

rc_status rc_full_raster_add(rc_arena *arena, rc_full_raster *raster, rc_sample pins, rc_color color,
                             bool unknown, rc_error *err);
/* Forgets the first clocks. */
void rc_full_raster_drop(rc_full_raster *raster, size_t count);
/* Call it as a picture starts, before the meter is told. */
rc_status rc_full_raster_restart(rc_arena *arena, rc_full_raster *raster, const rc_meter *meter,
                                 const rc_video *video, rc_error *err);

#endif
