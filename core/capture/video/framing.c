#include "core/capture/video/framing.h"

#include "core/base/numbers.h"

#include <inttypes.h>
#include <stdlib.h>

enum { WIDEST_MODE = 1920, LIKELY_CLOCKS = 8 };

static rc_status allocate_frame(rc_video_decoder *d, int width, int height, rc_error *err)
{
    const rc_frame_buffer before = d->frame;
    RC_TRY(rc_frame_buffer_create(d->arena, width, height, d->video.colors.depth, &d->frame, err));
    if (d->meter.ticks)
        RC_TRY(rc_frame_buffer_add_pixel_cycles(d->arena, &d->frame, err));
    /* The line that a mode was recognised by is the frame's first. */
    if (before.unknown && d->x >= width) {
        rc_frame_buffer_copy_line(&d->frame, &before, d->x - width, width);
        d->pixels = d->counts ? width : 0;
    }
    return RC_OK;
}

rc_status rc_framing_start(rc_video_decoder *d, rc_error *err)
{
    return d->video.size[0] ? allocate_frame(d, d->video.size[0], d->video.size[1], err)
                            : allocate_frame(d, WIDEST_MODE + RC_MAX_HELD, 1, err);
}

static bool lacks_mode(const rc_video_decoder *d)
{
    return !d->video.size[0] || (!rc_video_has(&d->video, RC_PIN_ENABLE) && d->video.back_porch[0] < 0);
}

static const rc_video_timing *find_mode(const rc_video_decoder *d, const rc_video *video)
{
    if (!rc_video_has(video, RC_PIN_ENABLE))
        return rc_meter_mode_by_syncs(&d->meter, video);
    const int pixels = d->x * d->video.clocks_per_pixel / video->clocks_per_pixel;
    return rc_meter_mode_by_enable(&d->meter, video, pixels, RC_MAX_HELD);
}

static rc_status refuse_timing(const rc_video_decoder *d, rc_error *err)
{
    rc_video_timing seen = rc_meter_read_pixels(&d->meter, &d->video);
    if (rc_video_has(&d->video, RC_PIN_ENABLE))
        seen.across.visible = d->x;
    rc_text measured = {""};
    rc_timing_describe(&seen, &measured);
    rc_error_set(err, "the timing is no standard mode, so \"video\" needs \"size\"%s; measured in pixels: %s",
                 rc_video_has(&d->video, RC_PIN_ENABLE) ? "" : " and \"back_porch\"", measured.text);
    if (seen.down.total < 0) /* With `enable`, the first line is all that has come. */
        rc_error_append(err, "\nrendercli init measures a whole picture, and writes its size");
    /* A board's clock is often a multiple of the pixel clock. */
    rc_video other = d->video;
    for (other.clocks_per_pixel = 1; other.clocks_per_pixel <= LIKELY_CLOCKS; other.clocks_per_pixel++) {
        const rc_video_timing *mode = find_mode(d, &other);
        if (mode) {
            rc_error_append(err, "\nwith \"clocks_per_pixel\": %d, it is %s", other.clocks_per_pixel,
                            rc_mode_names[mode - rc_modes]);
            break;
        }
    }
    return RC_ENVIRONMENT_ERROR;
}

static rc_status adopt_mode(rc_video_decoder *d, const rc_video_timing *mode, rc_error *err)
{
    if (!mode)
        return refuse_timing(d, err);
    const bool had_size = d->video.size[0];
    d->mode = mode;
    rc_video_adopt_mode(&d->video, mode);
    return had_size ? RC_OK : allocate_frame(d, d->video.size[0], d->video.size[1], err);
}

/* Call it once vsync has been through a whole period. */
static rc_status check_lines_come(const rc_video_decoder *d, rc_error *err)
{
    const rc_pin pin = rc_video_has(&d->video, RC_PIN_ENABLE) ? RC_PIN_ENABLE : RC_PIN_HSYNC;
    const rc_edges *signal = pin == RC_PIN_ENABLE ? &d->meter.enable : &d->meter.hsync;
    if (signal->count > d->meter.vsync.count + 1)
        return RC_OK;
    rc_error_set(err, "no picture: %s (%s) ", rc_pin_names[pin], rc_video_source_of(&d->video, pin));
    if (signal->count == 0)
        rc_error_append(err, "stayed %s", !signal->known ? "unknown" : signal->level ? "high" : "low");
    else
        rc_error_append(err, "moved %" PRId64 " times", signal->count);
    rc_error_append(err, " while vsync (%s) moved %" PRId64 " times%s",
                    rc_video_source_of(&d->video, RC_PIN_VSYNC), d->meter.vsync.count,
                    signal->known ? "; are the syncs swapped?" : "");
    return RC_ENVIRONMENT_ERROR;
}

static rc_status refuse_short_picture(const rc_video_decoder *d, rc_error *err)
{
    if (d->meter.vsync_pulse < 0)
        RC_TRY(check_lines_come(d, err));
    if (!d->video.size[0])
        return refuse_timing(d, err);
    return rc_environment_error(err,
                                "vsync came after %" PRId64 " of the picture's %d lines; check video.size%s",
                                d->most_lines, d->video.size[1] * d->video.lines_per_pixel,
                                rc_video_has(&d->video, RC_PIN_ENABLE) ? "" : " and video.back_porch");
}

/* Until a picture has fitted between two edges, either may be the end of the pulse. So each starts a
 * picture, and the next one drops it. */
static rc_status on_vsync(rc_video_decoder *d, rc_error *err)
{
    const rc_meter *meter = &d->meter;
    if (d->in_picture)
        d->most_lines = RC_MAX(d->most_lines, d->line + 1 - d->in_line);
    const bool no_lines = d->most_lines == 0 && rc_video_has(&d->video, RC_PIN_ENABLE);
    if (d->in_picture && !no_lines && (meter->vsync_pulse >= 0 || meter->vsync.count > 4))
        return refuse_short_picture(d, err);
    d->in_picture = meter->vsync.count > 1 && meter->vsync.level != meter->vsync_pulse;
    d->in_line = false;
    d->pulses = d->pixels = 0;
    d->line = -1;
    if (meter->vsync_pulse < 0) {
        d->meter.picture_start = -1;
        rc_meter_close_picture(&d->meter, &d->video, d->tick);
    }
    if (d->in_picture && !rc_video_has(&d->video, RC_PIN_ENABLE) && lacks_mode(d)) {
        const rc_video_timing *mode = find_mode(d, &d->video);
        if (!mode && meter->vsync.count > 3)
            RC_TRY(check_lines_come(d, err));
        if (mode || meter->vsync.count > 3)
            RC_TRY(adopt_mode(d, mode, err));
        d->in_picture = !lacks_mode(d);
    }
    return RC_OK;
}

static void on_hsync(rc_video_decoder *d, bool with_vsync)
{
    const rc_edges *hsync = &d->meter.hsync;
    const int64_t per_pixel = d->video.clocks_per_pixel, ended = hsync->lengths[!hsync->level];
    const int pulse = rc_meter_hsync_pulse(&d->meter);
    /* Before a whole line has been seen, a pulse is what is too short to hold one. */
    const bool ends_pulse =
        pulse >= 0 ? hsync->level != pulse : ended && ended < d->video.size[0] * per_pixel;
    if (ends_pulse)
        d->line_due = d->tick + d->video.back_porch[0] * per_pixel;
    else if (!with_vsync)
        d->pulses++;
}

/* A design with `enable` may pause as it likes, unless its height was taken from a standard mode. */
static rc_status check_line_length(const rc_video_decoder *d, rc_error *err)
{
    const bool has_enable = rc_video_has(&d->video, RC_PIN_ENABLE);
    if (d->line < 1 || (has_enable && !d->mode))
        return RC_OK;
    const int64_t length = d->tick - d->meter.line_start;
    const int64_t before =
        has_enable ? d->mode->across.total * d->video.clocks_per_pixel : d->meter.line_clocks;
    if (llabs(length - before) < d->video.clocks_per_pixel)
        return RC_OK;
    return rc_environment_error(
        err,
        "lines of unequal length: line %" PRId64 " took %" PRId64 " clocks, and the one before %" PRId64 "%s",
        d->line, length, before, has_enable ? "; if the picture ends there, give video.size" : "");
}

static rc_status start_line(rc_video_decoder *d, rc_error *err)
{
    const rc_video *video = &d->video;
    if (d->in_line)
        return rc_environment_error(err, "a line has only %d pixels from hsync to hsync; check video.size",
                                    d->x);
    if (!video->size[0] && d->line == 0) {
        d->meter.line_clocks = d->tick - d->meter.line_start;
        RC_TRY(adopt_mode(d, find_mode(d, video), err));
    }
    if (d->line + 1 == (int64_t)video->size[1] * video->lines_per_pixel && video->size[0]) {
        if (rc_video_has(video, RC_PIN_VSYNC))
            return rc_video_has(video, RC_PIN_ENABLE)
                       ? rc_environment_error(err,
                                              "the picture has more than %" PRId64 " lines; check video.size",
                                              d->line + 1)
                       : RC_OK;
        d->line = -1;
    }
    RC_TRY(check_line_length(d, err));
    if (d->line < 0) {
        if (d->setup.full_raster)
            RC_TRY(rc_full_raster_restart(d->arena, &d->raster, &d->meter, video, err));
        d->base.has_frame |= d->in_blanking && d->setup.full_raster;
        d->in_blanking = false;
        rc_meter_note_picture(&d->meter, video, d->base.frames_passed, d->pulses, d->tick);
    }
    d->line++;
    d->in_line = true;
    d->x = d->phase = 0;
    rc_meter_note_line(&d->meter, video, d->line == 0, d->tick);
    return RC_OK;
}

/* A design may move vsync with its first pixel, with its front porch or with hsync. A standard mode allows
 * all three, by counting the time to the nearest line. */
static bool is_past_vertical_porch(const rc_video_decoder *d)
{
    const int64_t line = rc_meter_line(&d->meter), lines = d->video.back_porch[1];
    if (!d->video.porch_of_mode || line == 0)
        return d->pulses >= lines;
    return d->line >= 0 || d->tick - d->meter.vsync.last + line / 2 >= lines * line;
}

rc_status rc_framing_end_back_porch(rc_video_decoder *d, rc_error *err)
{
    const bool due = d->in_picture && (!rc_video_has(&d->video, RC_PIN_VSYNC) || is_past_vertical_porch(d));
    return due ? start_line(d, err) : RC_OK;
}

#define CHECK_WIDTH "; check video.size and video.clocks_per_pixel"

rc_status rc_framing_refuse_long_line(const rc_video_decoder *d, rc_error *err)
{
    if (d->meter.enable.count == 0)
        return rc_environment_error(err,
                                    "no picture: enable (%s) stayed high for more than %d pixels" CHECK_WIDTH
                                    ", and the reset and its level",
                                    rc_video_source_of(&d->video, RC_PIN_ENABLE), d->frame.image.width);
    return rc_environment_error(err, "line %" PRId64 " has more than %d pixels" CHECK_WIDTH, d->line,
                                d->frame.image.width);
}

rc_status rc_framing_take_controls(rc_video_decoder *d, rc_logic controls, rc_error *err)
{
    const rc_video *video = &d->video;
    if ((controls.value ^ d->controls.value) & RC_PIN_BIT(RC_PIN_VSYNC) && d->meter.vsync_pulse >= 0)
        rc_meter_close_picture(&d->meter, video, d->tick);
    const unsigned moved = rc_meter_take_controls(&d->meter, video, controls, d->tick);
    if (moved & RC_PIN_BIT(RC_PIN_ENABLE) && !d->meter.enable.level && d->in_line) {
        d->in_line = false;
        if (video->size[0] && d->x + (d->phase > video->sample_phase) != video->size[0])
            return rc_environment_error(err, "line %" PRId64 " has %d pixels, not %d" CHECK_WIDTH, d->line,
                                        d->x, video->size[0]);
    }
    if (moved & RC_PIN_BIT(RC_PIN_VSYNC))
        RC_TRY(on_vsync(d, err));
    if (moved & RC_PIN_BIT(RC_PIN_HSYNC) && !rc_video_has(video, RC_PIN_ENABLE))
        on_hsync(d, moved & RC_PIN_BIT(RC_PIN_VSYNC));
    if (!(moved & RC_PIN_BIT(RC_PIN_ENABLE)) || !d->meter.enable.level)
        return RC_OK;
    if (d->in_picture || d->line >= 0)
        return start_line(d, err);
    if (d->meter.vsync_pulse >= 0 && d->meter.stray_line < 0)
        d->meter.stray_line = d->base.cycle;
    return RC_OK;
}
