#include "core/capture/video/decoder.h"

#include "core/base/numbers.h"
#include "core/capture/video/sweep.h"

#include <stdlib.h>
#include <string.h>

enum { SMALLEST_MODE = 640 * 480 };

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
    return rc_sweep_start(out, err);
}

int64_t rc_decoder_safe_clocks(const rc_decoder *d)
{
    const int64_t whole = d->video.size[0] ? (int64_t)d->video.size[0] * d->video.size[1] : SMALLEST_MODE;
    return (whole - d->pixels - 1) * d->video.clocks_per_pixel + 1;
}

/* A line that reset held back shows its first pixel more than once. */
static rc_status drop_held_pixel(rc_decoder *d, rc_error *err)
{
    const int width = d->image.width;
    if (d->meter.enable.edges > 0 ||
        d->cycle - d->first_cycle > (int64_t)(width + RC_MAX_HELD) * d->video.clocks_per_pixel)
        return rc_sweep_refuse_long_line(d, err);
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
        return rc_environment_error(err, "the design raised its error signal, %s",
                                    video->pins[RC_PIN_ERROR]->valuestring);
    if (video->color_delay)
        sample = align(d, sample);
    if (((sample.value ^ d->previous.value) | (sample.unknown ^ d->previous.unknown)) & ~RC_COLOR_BITS)
        RC_TRY(rc_sweep_take_controls(d, sample, err));
    d->previous = sample;
    if (d->cycle == d->line_due)
        RC_TRY(rc_sweep_end_back_porch(d, err));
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
