#include "core/sim/decoder.h"

#include "core/base/numbers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* MAX_HELD: the pixels by which reset may lengthen a line, where it holds `enable` high. */
enum { MAX_HELD = 16, WIDEST_MODE = 1920, SMALLEST_MODE = 640 * 480 };

static rc_status allocate_frame(rc_decoder *d, int width, int height, rc_error *err)
{
    const rc_image before = d->image;
    const uint8_t *unknown = d->unknown;
    const int64_t first_cycle = d->line_cycles ? d->line_cycles[0] : 0;
    RC_TRY(rc_image_create(d->arena, width, height, 3, &d->image, err));
    RC_NEW(d->arena, d->unknown, width * height, err);
    RC_NEW(d->arena, d->line_cycles, height, err);
    /* The line that a mode was recognised by is the frame's first. */
    if (unknown && d->x >= width) {
        memcpy(d->image.pixels, rc_image_at(&before, d->x - width, 0), rc_image_stride(&d->image));
        memcpy(d->unknown, unknown + d->x - width, (size_t)width);
        d->line_cycles[0] = first_cycle;
        d->pixels = d->counts ? width : 0;
    }
    return RC_OK;
}

rc_status rc_decoder_init(rc_arena *arena, const rc_bench *bench, const int *channel_bits,
                          int64_t first_cycle, rc_decoder *out, rc_error *err)
{
    const rc_video *video = &bench->video;
    *out = (rc_decoder){.arena = arena,
                        .video = *video,
                        .unknown_rule = bench->unknown,
                        .meter = rc_meter_start(),
                        .cycle = first_cycle,
                        .first_cycle = first_cycle,
                        .previous.unknown = UINT32_MAX,
                        .in_picture = !video->pins[RC_PIN_VSYNC],
                        .line_due = -1,
                        .line = -1};
    for (int channel = 0; channel < 3; channel++)
        for (uint32_t value = 0, bits = (uint32_t)RC_MIN(channel_bits[channel], 8); value < 1u << bits;
             value++)
            out->levels[channel][value] = (uint8_t)rc_channel_to_8_bits(value, (int)bits);
    RC_NEW(arena, out->delay_line, abs(video->color_delay) + 1, err);
    for (int i = 0; i < abs(video->color_delay); i++)
        out->delay_line[i].unknown = video->color_delay > 0 ? UINT32_MAX : 0;
    return video->size[0] ? allocate_frame(out, video->size[0], video->size[1], err)
                          : allocate_frame(out, WIDEST_MODE + MAX_HELD, 1, err);
}

int64_t rc_decoder_safe_clocks(const rc_decoder *d)
{
    const int64_t whole = d->video.size[0] ? (int64_t)d->video.size[0] * d->video.size[1] : SMALLEST_MODE;
    return (whole - d->pixels - 1) * d->video.clocks_per_pixel + 1;
}

static bool lacks_mode(const rc_decoder *d)
{
    return !d->video.size[0] || (!d->video.pins[RC_PIN_ENABLE] && d->video.back_porch[0] < 0);
}

static rc_status adopt_mode(rc_decoder *d, const rc_video_timing *mode, rc_error *err)
{
    rc_video *video = &d->video;
    if (!mode) {
        const rc_video_timing seen = rc_meter_read_pixels(&d->meter, video);
        rc_error_set(err,
                     "the timing is no standard mode, so \"video\" needs \"size\"%s; measured in pixels: ",
                     video->pins[RC_PIN_ENABLE] ? "" : " and \"back_porch\"");
        rc_timing_describe(&seen, err);
        return RC_SURROUNDINGS;
    }
    d->mode = mode;
    if (video->back_porch[0] < 0) {
        video->back_porch[0] = (int)mode->across.back_porch;
        video->back_porch[1] = (int)mode->down.back_porch;
    }
    if (video->size[0])
        return RC_OK;
    video->size[0] = (int)mode->across.visible;
    video->size[1] = (int)RC_MAX(mode->down.visible / video->lines_per_pixel, 1);
    return allocate_frame(d, video->size[0], video->size[1], err);
}

/* Until a picture has fitted between two edges, either may be the end of the pulse. So each starts a
 * picture, and the next one drops it. */
static rc_status on_vsync(rc_decoder *d, rc_error *err)
{
    const rc_meter *meter = &d->meter;
    if (d->in_picture)
        d->most_lines = RC_MAX(d->most_lines, d->line + 1 - d->in_line);
    const bool no_lines = d->most_lines == 0 && d->video.pins[RC_PIN_ENABLE];
    if (d->in_picture && !no_lines && (meter->vsync_pulse >= 0 || meter->vsync.edges > 4) && d->video.size[0])
        return rc_bad_surroundings(
            err, "vsync came after %" PRId64 " of the picture's %d lines; check video.size%s", d->most_lines,
            d->video.size[1] * d->video.lines_per_pixel,
            d->video.pins[RC_PIN_ENABLE] ? "" : " and video.back_porch");
    d->in_picture = meter->vsync.edges > 1 && meter->vsync.level != meter->vsync_pulse;
    d->in_line = false;
    d->pulses = d->pixels = 0;
    d->line = -1;
    if (meter->vsync_pulse < 0) {
        d->meter.picture_start = -1;
        rc_meter_close_picture(&d->meter, &d->video, d->cycle);
    }
    if (d->in_picture && !d->video.pins[RC_PIN_ENABLE] && lacks_mode(d)) {
        const rc_video_timing *mode = rc_meter_mode_by_syncs(*meter, &d->video);
        if (mode || meter->vsync.edges > 3)
            RC_TRY(adopt_mode(d, mode, err));
        d->in_picture = !lacks_mode(d);
    }
    return RC_OK;
}

static void on_hsync(rc_decoder *d, bool with_vsync)
{
    const rc_wave *hsync = &d->meter.hsync;
    const int64_t per_pixel = d->video.clocks_per_pixel, ended = hsync->lengths[!hsync->level];
    const int pulse = rc_meter_hsync_pulse(&d->meter);
    /* Before a whole line has been seen, a pulse is what is too short to hold one. */
    const bool ends_pulse =
        pulse >= 0 ? hsync->level != pulse : ended && ended < d->video.size[0] * per_pixel;
    if (ends_pulse)
        d->line_due = d->cycle + d->video.back_porch[0] * per_pixel;
    else if (!with_vsync)
        d->pulses++;
}

/* Only where lines are counted from hsync: a design with `enable` may pause as it likes. */
static rc_status check_line_length(const rc_decoder *d, rc_error *err)
{
    const int64_t length = d->cycle - d->meter.line_start;
    if (d->video.pins[RC_PIN_ENABLE] || d->line < 1 ||
        llabs(length - d->meter.line_clocks) < d->video.clocks_per_pixel)
        return RC_OK;
    return rc_bad_surroundings(err,
                               "lines of unequal length: hsync came after %" PRId64 " clocks in line %" PRId64
                               ", and after %" PRId64 " in the line before",
                               length, d->line, d->meter.line_clocks);
}

static rc_status start_line(rc_decoder *d, rc_error *err)
{
    const rc_video *video = &d->video;
    if (d->in_line)
        return rc_bad_surroundings(err, "a line has only %d pixels from hsync to hsync; check video.size",
                                   d->x);
    if (!video->size[0] && d->line == 0) {
        d->meter.line_clocks = d->cycle - d->meter.line_start;
        RC_TRY(adopt_mode(d, rc_meter_mode_by_enable(&d->meter, video, d->x, MAX_HELD), err));
    }
    if (d->line + 1 == (int64_t)video->size[1] * video->lines_per_pixel && video->size[0]) {
        if (video->pins[RC_PIN_VSYNC])
            return video->pins[RC_PIN_ENABLE]
                       ? rc_bad_surroundings(err,
                                             "the picture has more than %" PRId64 " lines; check video.size",
                                             d->line + 1)
                       : RC_OK;
        d->line = -1;
    }
    RC_TRY(check_line_length(d, err));
    if (d->line < 0 && video->full_raster)
        RC_TRY(rc_full_raster_restart(d->arena, &d->raster, &d->meter, video, err));
    d->line++;
    d->in_line = true;
    d->x = d->phase = 0;
    rc_meter_note_line(&d->meter, d->line == 0, d->cycle);
    return RC_OK;
}

static rc_status wrong_width(const rc_decoder *d, const char *relation, int width, rc_error *err)
{
    return rc_bad_surroundings(err,
                               "line %" PRId64 " has %s%d pixels, not %d; check video.size and "
                               "video.clocks_per_pixel",
                               d->line, relation, width, d->image.width);
}

static rc_status on_controls(rc_decoder *d, rc_sample sample, rc_error *err)
{
    const rc_video *video = &d->video;
    rc_wave *const waves[] = {&d->meter.hsync, &d->meter.vsync, &d->meter.enable};
    bool moved[3];
    if ((sample.value ^ d->previous.value) & RC_PIN_BIT(RC_PIN_VSYNC) && d->meter.vsync_pulse >= 0)
        rc_meter_close_picture(&d->meter, video, d->cycle);
    for (int i = 0; i < 3; i++) {
        const uint32_t bit = RC_PIN_BIT(RC_PIN_HSYNC + i);
        const bool was_known = waves[i]->known;
        moved[i] = video->pins[RC_PIN_HSYNC + i] && !(sample.unknown & bit) &&
                   (rc_wave_step(waves[i], sample.value & bit, d->cycle) || (i == 2 && !was_known));
    }
    if (moved[2] && !d->meter.enable.level && d->in_line) {
        d->in_line = false;
        if (video->size[0] && d->x + (d->phase > video->sample_phase) != video->size[0])
            return wrong_width(d, "", d->x, err);
    }
    if (moved[1])
        RC_TRY(on_vsync(d, err));
    if (moved[0] && !video->pins[RC_PIN_ENABLE])
        on_hsync(d, moved[1]);
    const bool watching = d->in_picture || d->line >= 0;
    return moved[2] && d->meter.enable.level && watching ? start_line(d, err) : RC_OK;
}

/* A line that reset held back shows its first pixel more than once. */
static rc_status drop_held_pixel(rc_decoder *d, rc_error *err)
{
    const int width = d->image.width;
    if (d->meter.enable.edges > 0 ||
        d->cycle - d->first_cycle > (int64_t)(width + MAX_HELD) * d->video.clocks_per_pixel)
        return wrong_width(d, "more than ", width, err);
    memmove(d->image.pixels, d->image.pixels + 3, 3 * (size_t)(width - 1));
    memmove(d->unknown, d->unknown + 1, (size_t)(width - 1));
    d->x--;
    rc_full_raster_drop(&d->raster, (size_t)d->video.clocks_per_pixel);
    d->pixels -= d->counts;
    return RC_OK;
}

static bool is_unknown(const rc_decoder *d, rc_sample sample)
{
    return sample.unknown & RC_COLOR_BITS && d->unknown_rule != RC_UNKNOWN_ZERO;
}

static rc_color color_of(const rc_decoder *d, rc_sample sample)
{
    const uint32_t value = sample.value & ~sample.unknown;
    if (is_unknown(d, sample))
        return RC_UNKNOWN_COLOR;
    return RC_RGB(d->levels[0][value & 0xff], d->levels[1][value >> 8 & 0xff],
                  d->levels[2][value >> 16 & 0xff]);
}

static rc_status store_pixel(rc_decoder *d, rc_sample sample, rc_error *err)
{
    if (d->x == d->image.width)
        RC_TRY(drop_held_pixel(d, err));
    if (d->line % d->video.lines_per_pixel != 0)
        return RC_OK;
    const int y = (int)(d->line / d->video.lines_per_pixel);
    const uint32_t value = sample.value & ~sample.unknown;
    if (d->x == 0 && y == 0)
        d->counts = !d->video.pins[RC_PIN_READY] || value & RC_PIN_BIT(RC_PIN_READY);
    if (d->x == 0)
        d->line_cycles[y] = d->cycle + RC_MIN(d->video.color_delay, 0);

    rc_pixel_store(rc_image_at(&d->image, d->x, y), color_of(d, sample), 3);
    d->unknown[y * d->image.width + d->x] = is_unknown(d, sample);
    d->pixels += d->counts;
    if (d->x + 1 < d->video.size[0] || y + 1 != d->video.size[1])
        return RC_OK;

    if (d->video.pins[RC_PIN_VSYNC]) {
        d->meter.vsync_pulse = !d->meter.vsync.level;
        d->in_picture = false;
    }
    d->finished = d->raster.due = d->counts;
    d->skipped = d->counts ? 0 : d->skipped + 1;
    d->pixels = d->most_lines = 0;
    return RC_OK;
}

/* Holds back whichever comes first, colour or the rest. */
static rc_sample align(rc_decoder *d, rc_sample now)
{
    const uint32_t early = d->video.color_delay < 0 ? RC_COLOR_BITS : ~RC_COLOR_BITS;
    rc_sample *slot = &d->delay_line[d->cycle % abs(d->video.color_delay)];
    const rc_sample then = *slot;
    *slot = now;
    return (rc_sample){(then.value & early) | (now.value & ~early),
                       (then.unknown & early) | (now.unknown & ~early)};
}

static rc_status step(rc_decoder *d, rc_sample sample, rc_error *err)
{
    const rc_video *video = &d->video;
    if (sample.value & ~sample.unknown & RC_PIN_BIT(RC_PIN_ERROR))
        return rc_bad_surroundings(err, "the design raised its error signal, %s",
                                   video->pins[RC_PIN_ERROR]->valuestring);
    if (video->color_delay)
        sample = align(d, sample);
    if (((sample.value ^ d->previous.value) | (sample.unknown ^ d->previous.unknown)) & ~RC_COLOR_BITS)
        RC_TRY(on_controls(d, sample, err));
    d->previous = sample;
    if (d->cycle == d->line_due && d->in_picture &&
        (!video->pins[RC_PIN_VSYNC] || d->pulses >= video->back_porch[1]))
        RC_TRY(start_line(d, err));
    const bool lit = sample.value & ~sample.unknown & RC_COLOR_BITS;
    if (lit != (d->meter.lit_since >= 0))
        rc_meter_note_color(&d->meter, video, lit, d->cycle);
    if (video->full_raster)
        RC_TRY(rc_full_raster_add(d->arena, &d->raster, sample, color_of(d, sample), is_unknown(d, sample),
                                  err));
    if (!d->in_line)
        return RC_OK;
    if (d->phase == video->sample_phase)
        RC_TRY(store_pixel(d, sample, err));
    if (++d->phase == video->clocks_per_pixel) {
        d->phase = 0;
        d->in_line = ++d->x < video->size[0] || video->pins[RC_PIN_ENABLE];
    }
    return RC_OK;
}

rc_status rc_decoder_feed(rc_decoder *d, const rc_sample *samples, size_t count, rc_error *err)
{
    for (size_t i = 0; i < count; i++, d->cycle++)
        RC_TRY(step(d, samples[i], err));
    return RC_OK;
}

rc_captured rc_decoder_frame(const rc_decoder *d)
{
    const bool full = d->video.full_raster;
    const rc_image *image = full ? &d->raster.image : &d->image;
    const uint8_t *unknown = full ? d->raster.unknown : d->unknown;
    const bool any_unknown = memchr(unknown, 1, (size_t)image->width * (size_t)image->height);
    return (rc_captured){image,
                         {.unknown = any_unknown ? unknown : NULL,
                          .line_cycles = full ? d->raster.line_cycles : d->line_cycles,
                          .clocks_per_pixel = d->video.clocks_per_pixel}};
}
