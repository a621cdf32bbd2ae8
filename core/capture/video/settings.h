/* A bench's `video` and `timing`. */
#ifndef RC_CAPTURE_VIDEO_SETTINGS_H
#define RC_CAPTURE_VIDEO_SETTINGS_H

#include "core/capture/color.h"
#include "core/capture/video/timing.h"

/* In the order of rc_pin_names. */
typedef enum rc_pin {
    RC_PIN_RED,
    RC_PIN_GREEN,
    RC_PIN_BLUE,
    RC_PIN_HSYNC,
    RC_PIN_VSYNC,
    RC_PIN_ENABLE,
    RC_PIN_READY,
    RC_PIN_ERROR,
    RC_PIN_PIXEL_ENABLE,
    RC_PIN_COUNT
} rc_pin;
extern const char *const rc_pin_names[];

#define RC_PIN_BIT(pin) (1u << (pin))

enum { RC_TMDS_CHANNELS = RC_COLOR_SIGNALS };

typedef struct rc_video {
    rc_signal pins[RC_PIN_COUNT];
    bool tmds; /* its channels, blue's first, stand in the place of the colours' pins */
    rc_color_format colors;
    int size[2], back_porch[2]; /* 0 and -1 where a standard mode has to give them */
    bool porch_of_mode; /* `back_porch` is a standard mode's, so the vertical one is a time, not a count of
                           pulses */
    int color_delay, clocks_per_pixel, sample_phase, lines_per_pixel;
    const cJSON *timing; /* what the bench expects; may be NULL */
} rc_video;

extern const rc_type rc_video_type, rc_timing_type;

rc_status rc_video_read(rc_arena *arena, const rc_json *bench, const cJSON *object, rc_input_files *files,
                        rc_video *out, rc_error *err);
/* Takes from a standard mode the size and back porch that the bench leaves out. */
void rc_video_adopt_mode(rc_video *video, const rc_video_timing *mode);
/* The index of the mode that `timing` names, or -1. */
int rc_video_stated_mode(const rc_video *video);
/* A figure that `timing` gives by its own key, or -1. */
int64_t rc_video_stated_figure(const rc_video *video, rc_axis axis, rc_figure figure);

/* TMDS channel 0 carries the syncs and enable. */
static inline const rc_signal *rc_video_carrier_of(const rc_video *video, rc_pin pin)
{
    return &video->pins[video->tmds && pin >= RC_PIN_HSYNC && pin <= RC_PIN_ENABLE ? 0 : pin];
}

static inline bool rc_video_has(const rc_video *video, rc_pin pin)
{
    return rc_video_carrier_of(video, pin)->expression != NULL;
}

/* The pin's expression, for messages. */
static inline const char *rc_video_source_of(const rc_video *video, rc_pin pin)
{
    return rc_video_carrier_of(video, pin)->expression->valuestring;
}

#endif
