/* A frame with its blanking and syncs: every tick from its first pixel to that of the next picture. */
#ifndef RC_CAPTURE_VIDEO_FULL_RASTER_H
#define RC_CAPTURE_VIDEO_FULL_RASTER_H

#include "core/capture/frame.h"
#include "core/capture/video/meter.h"

typedef struct rc_raster_clock {
    uint16_t channels[3];
    bool unknown;
    uint8_t controls;
    int64_t cycle;
} rc_raster_clock;

/* Starts as {0}. */
typedef struct rc_full_raster {
    RC_LIST(rc_raster_clock) clocks;
    bool due; /* they hold a frame, which is drawn when the next picture starts */
    rc_frame_buffer frame;
} rc_full_raster;

rc_status rc_full_raster_add(rc_arena *arena, rc_full_raster *raster, rc_logic controls, rc_pixel pixel,
                             int64_t cycle, rc_error *err);
/* Forgets the first clocks. */
void rc_full_raster_drop(rc_full_raster *raster, size_t count);
/* Call it as a picture starts, before the meter is told. */
rc_status rc_full_raster_restart(rc_arena *arena, rc_full_raster *raster, const rc_meter *meter,
                                 const rc_video *video, rc_error *err);

#endif
