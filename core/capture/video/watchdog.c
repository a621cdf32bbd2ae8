#include "core/capture/video/watchdog.h"

#include "core/base/numbers.h"

#include <inttypes.h>

enum {
    STILL_CLOCKS = 3000000,
    STILL_SECONDS = 15,
    TALLEST_MODE = 1080,
    BLANK_LINES = 100,
    UNREADY_PICTURES = 4096,
    UNREADY_SECONDS = 300,
    LONGEST_PIXEL = 1024, /* in clocks; after more, a still sync is left to check_ticks() */
    SETTLED_EDGES = 64
};

/* Whether a picture's worth of lines has gone by, or lines have stopped too. A slow simulation keeps vsync
 * still for many seconds with nothing wrong. */
static bool is_overdue(const rc_watchdog *watch, const rc_video_decoder *d, int64_t clocks, double seconds)
{
    const int64_t total = rc_meter_read(&d->meter, &d->video).across.total;
    const int64_t line = total > 0 ? total : d->meter.enable.lengths[0] + d->meter.enable.lengths[1];
    const int64_t lines =
        d->video.size[1] ? (int64_t)d->video.size[1] * d->video.lines_per_pixel : TALLEST_MODE;
    return seconds - RC_MAX(watch->moved[0], watch->moved[2]) > STILL_SECONDS ||
           (line > 0 && clocks > line * (lines + BLANK_LINES));
}

/* A large picture keeps vsync still for longer than the usual bound. */
static int64_t allowed_clocks(const rc_video_decoder *d)
{
    const rc_video *video = &d->video;
    const int64_t visible =
        (int64_t)video->size[0] * video->size[1] * video->clocks_per_pixel * video->lines_per_pixel;
    const rc_video_timing seen = rc_meter_read_pixels(&d->meter, video);
    const rc_video_timing *mode = rc_timing_recognise(&(rc_video_timing){
        {.visible = -1, .sync = -1, .total = seen.across.total}, {.sync = -1, .total = -1}});
    const int64_t standard = mode ? rc_meter_line(&d->meter) * (TALLEST_MODE + BLANK_LINES) : 0;
    return RC_MAX(RC_MAX(STILL_CLOCKS, 2 * visible), standard);
}

#define ADVICE "; check the clock, the reset and its level, or allow more with --timeout"

/* Without ticks, or without TMDS control symbols, the syncs cannot move and are not to blame. */
static rc_status check_ticks(rc_video_decoder *d, double seconds, rc_error *err)
{
    rc_watchdog *watch = &d->watchdog;
    if (watch->tick != d->tick)
        watch->ticked = seconds;
    watch->tick = d->tick;
    if (d->disabled_clocks > LONGEST_PIXEL &&
        (d->disabled_clocks >= STILL_CLOCKS || seconds - watch->ticked >= STILL_SECONDS))
        return rc_environment_error(err,
                                    "no picture: pixel_enable (%s) stayed %s for %" PRId64 " clocks" ADVICE,
                                    rc_video_source_of(&d->video, RC_PIN_PIXEL_ENABLE),
                                    d->base.unknown_control ? "unknown" : "low", d->disabled_clocks);
    const int64_t clocks = d->base.cycle - d->setup.first_cycle;
    if (d->tmds && d->tmds->period == RC_TMDS_SEARCHING &&
        (clocks >= STILL_CLOCKS || seconds >= STILL_SECONDS))
        return rc_environment_error(err,
                                    "no picture: the TMDS channels (%s, %s and %s) sent no control symbols "
                                    "together in %" PRId64 " clocks; bit 0 must be a symbol's first" ADVICE,
                                    rc_video_source_of(&d->video, 0), rc_video_source_of(&d->video, 1),
                                    rc_video_source_of(&d->video, 2), clocks);
    return RC_OK;
}

rc_status rc_watchdog_check(rc_decoder *decoder, double seconds, rc_error *err)
{
    rc_video_decoder *d = (rc_video_decoder *)decoder;
    rc_watchdog *watch = &d->watchdog;
    const rc_video *video = &d->video;
    const rc_edges *const pins[] = {&d->meter.hsync, &d->meter.vsync, &d->meter.enable};
    const int64_t allowed = allowed_clocks(d);
    RC_TRY(check_ticks(d, seconds, err));
    for (int i = 0; i < 3; i++) {
        if (pins[i]->count != watch->edges[i])
            watch->moved[i] = seconds;
        watch->edges[i] = pins[i]->count;
    }
    if (d->disabled_clocks > LONGEST_PIXEL)
        return RC_OK;
    for (int i = 0; i < 3; i++) {
        const rc_pin pin = (rc_pin)(RC_PIN_HSYNC + i);
        const int64_t clocks = d->tick - RC_MAX(pins[i]->last, d->setup.first_cycle);
        const double still = seconds - watch->moved[i];
        if (!rc_video_has(video, pin) ||
            (clocks < allowed && (still < STILL_SECONDS || !is_overdue(watch, d, clocks, seconds))))
            continue;
        const bool unknown = d->controls.unknown & RC_PIN_BIT(pin);
        rc_error_set(err, "no picture: %s (%s) stayed %s for %" PRId64 " clocks, %.0f s" ADVICE,
                     rc_pin_names[pin], rc_video_source_of(video, pin),
                     unknown          ? "unknown"
                     : pins[i]->level ? "high"
                                      : "low",
                     clocks, still);
        if (d->tmds && pin != RC_PIN_ENABLE)
            rc_error_append(
                err, "\nthe syncs are read from the first of \"tmds\", whose order is blue, green, red");
        return RC_ENVIRONMENT_ERROR;
    }
    const int64_t line = rc_meter_line(&d->meter);
    if (!rc_video_has(video, RC_PIN_ENABLE) && d->meter.hsync.count > SETTLED_EDGES &&
        d->meter.line_start < 0 && (int64_t)video->back_porch[0] * video->clocks_per_pixel >= line)
        return rc_environment_error(err,
                                    "no picture: hsync comes every %" PRId64 " clocks, before the back porch "
                                    "ends; check video.back_porch and video.clocks_per_pixel",
                                    line);
    if (d->skipped == 0)
        watch->ready = seconds;
    if (d->skipped >= UNREADY_PICTURES || seconds - watch->ready > UNREADY_SECONDS + d->setup.frame_seconds ||
        (d->skipped > 0 && d->controls.unknown & RC_PIN_BIT(RC_PIN_READY)))
        return rc_environment_error(err,
                                    "no picture: ready (%s) was not high for %" PRId64
                                    " pictures; allow more "
                                    "with --timeout",
                                    rc_video_source_of(video, RC_PIN_READY), d->skipped);
    return RC_OK;
}
