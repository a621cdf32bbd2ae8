#include "core/capture/video/receiver.h"

#include "core/base/numbers.h"
#include "core/capture/video/framing.h"

#include <stdlib.h>
#include <string.h>

enum { SMALLEST_MODE = 640 * 480, STOPPED_CLOCKS = 1 << 16 };

static rc_status start_colors(rc_video_decoder *d, rc_error *err)
{
    static const int TMDS_WIDTHS[] = {8, 8, 8};
    const rc_decoder_setup *setup = &d->setup;
    if (d->video.tmds) {
        d->unknowns.settled = (1u << RC_TMDS_CHANNELS) - 1;
        RC_TRY(rc_tmds_create(d->arena, &d->base, &d->unknowns, setup->widths, &d->tmds, err));
    }
    RC_TRY(rc_color_decoder_init(d->arena, d->tmds ? TMDS_WIDTHS : setup->widths, &d->video.colors,
                                 setup->unknown, setup->warnings, &d->colors, err));
    memcpy(d->base.channel_bits, d->colors.channel_bits, sizeof d->base.channel_bits);
    return RC_OK;
}

static int clocks_per_symbol(const rc_video_decoder *d)
{
    return d->tmds ? RC_TMDS_BITS / d->tmds->bits_per_clock : 1;
}

rc_status rc_receiver_create(rc_arena *arena, const rc_decoder_config *config, const rc_decoder_setup *setup,
                             rc_decoder **out, rc_error *err)
{
    const rc_video *video = config->settings;
    rc_video_decoder *d;
    RC_NEW(arena, d, 1, err);
    *out = &d->base;
    *d = (rc_video_decoder){.base = {config->kind, .cycle = setup->first_cycle},
                            .arena = arena,
                            .setup = *setup,
                            .video = *video,
                            .unknowns = {video->pins, .rule = setup->unknown},
                            .tick = setup->first_cycle,
                            .controls.unknown = UINT32_MAX,
                            .in_picture = !rc_video_has(video, RC_PIN_VSYNC),
                            .line_due = -1,
                            .line = -1};
    RC_TRY(start_colors(d, err));
    rc_tick_log *ticks = NULL;
    if (rc_video_has(video, RC_PIN_PIXEL_ENABLE) || clocks_per_symbol(d) > 1)
        RC_NEW(arena, ticks, 1, err);
    d->meter = rc_meter_start(ticks);
    RC_NEW(arena, d->delay_line, abs(video->color_delay) + 1, err);
    for (int i = 0; i < abs(video->color_delay); i++)
        d->delay_line[i] = (rc_video_sample){.cycle = setup->first_cycle - abs(video->color_delay) + i,
                                             .controls.unknown = UINT32_MAX};
    return rc_framing_start(d, err);
}

bool rc_receiver_has_stopped_ticking(const rc_video_decoder *d)
{
    return d->disabled_clocks >= STOPPED_CLOCKS;
}

static bool is_drained(const rc_video_decoder *d)
{
    return d->base.draining &&
           (!d->in_blanking || d->tick >= d->blanking_end || rc_receiver_has_stopped_ticking(d));
}

/* An estimate of the frame's pixels, which is never too high. */
static int64_t least_pixels(const rc_video *video)
{
    return video->size[0] ? (int64_t)video->size[0] * video->size[1] : SMALLEST_MODE;
}

int64_t rc_receiver_safe_clocks(const rc_decoder *decoder)
{
    const rc_video_decoder *d = (const rc_video_decoder *)decoder;
    const int64_t to_last_pixel =
        (least_pixels(&d->video) - d->pixels - 1) * d->video.clocks_per_pixel * clocks_per_symbol(d) + 1;
    if (!decoder->draining && !(d->in_blanking && d->setup.full_raster))
        return to_last_pixel;
    /* The run may end with this blanking, so it goes on by a line at a time. */
    const int64_t line = clocks_per_symbol(d) * RC_MAX(rc_meter_line(&d->meter),
                                                       (int64_t)d->video.size[0] * d->video.clocks_per_pixel);
    return is_drained(d) ? 0 : decoder->draining ? line : RC_MIN(line, to_last_pixel);
}

/* A line that reset held back shows its first pixel more than once. */
static rc_status drop_held_pixel(rc_video_decoder *d, rc_error *err)
{
    const int width = d->frame.image.width;
    if (d->meter.enable.count > 0 ||
        d->tick - d->setup.first_cycle > (int64_t)(width + RC_MAX_HELD) * d->video.clocks_per_pixel)
        return rc_framing_refuse_long_line(d, err);
    rc_frame_buffer_copy_line(&d->frame, &d->frame, 1, width - 1);
    d->x--;
    rc_full_raster_drop(&d->raster, (size_t)d->video.clocks_per_pixel);
    d->pixels -= d->counts;
    return RC_OK;
}

/* The clocks to wait for the next picture after the last frame. Without an earlier picture to go by, that is
 * as long as the run has taken. */
static int64_t longest_blanking(const rc_video_decoder *d)
{
    const int mode = rc_video_stated_mode(&d->video);
    const int64_t stated = RC_MAX(rc_video_stated_figure(&d->video, RC_VERTICAL, RC_TOTAL),
                                  mode < 0 ? 0 : rc_modes[mode].down.total);
    const int64_t seen = d->meter.picture_clocks ? d->meter.picture_clocks : d->tick;
    return RC_MAX(seen, (stated + 1) * rc_meter_line(&d->meter));
}

static void end_picture(rc_video_decoder *d)
{
    if (rc_video_has(&d->video, RC_PIN_VSYNC)) {
        rc_meter_confirm_vsync(&d->meter, &d->video);
        d->in_picture = false;
    }
    d->skipped = d->counts ? 0 : d->skipped + 1;
    d->pixels = d->most_lines = 0;
    if (!d->counts)
        return;
    d->base.frames_passed++;
    d->base.has_frame |= !d->setup.full_raster;
    d->in_blanking = d->raster.due = true;
    d->blanking_end = d->tick + 1 + longest_blanking(d);
}

static rc_status store_pixel(rc_video_decoder *d, const rc_video_sample *sample, rc_error *err)
{
    if (d->x == d->frame.image.width)
        RC_TRY(drop_held_pixel(d, err));
    const int repeats = d->video.lines_per_pixel;
    if (repeats > 1 && d->line % repeats != 0)
        return RC_OK;
    const int y = (int)(repeats > 1 ? d->line / repeats : d->line);
    if (d->x == 0 && y == 0)
        d->counts =
            !rc_video_has(&d->video, RC_PIN_READY) || sample->controls.value & RC_PIN_BIT(RC_PIN_READY);
    if (d->x == 0)
        d->frame.line_cycles[y] = sample->cycle;
    const rc_pixel pixel = rc_decoder_pixel(&d->base, &d->colors, sample->color, sample->cycle);
    if (d->frame.pixel_cycles)
        rc_frame_buffer_store_at_cycle(&d->frame, d->x, y, pixel, sample->cycle);
    else
        rc_frame_buffer_store(&d->frame, d->x, y, pixel);
    d->pixels += d->counts;
    if (d->x + 1 >= d->video.size[0] && y + 1 == d->video.size[1])
        end_picture(d);
    return RC_OK;
}

/* Holds back whichever comes first, colour or the rest. */
static void align(rc_video_decoder *d, rc_video_sample *sample)
{
    rc_video_sample *slot = &d->delay_line[d->tick % abs(d->video.color_delay)];
    const rc_video_sample earlier = *slot;
    *slot = *sample;
    if (d->video.color_delay < 0)
        *sample = (rc_video_sample){earlier.color, earlier.cycle, sample->controls};
    else
        sample->controls = earlier.controls;
}

static rc_status find_line_starts(rc_video_decoder *d, rc_logic controls, rc_error *err)
{
    if (controls.value != d->controls.value || controls.unknown != d->controls.unknown) {
        rc_tick_log_add(d->meter.ticks, d->tick, d->base.cycle);
        RC_TRY(rc_framing_take_controls(d, controls, err));
        d->controls = controls;
    }
    d->base.unknown_control = controls.unknown;
    if (d->tick != d->line_due)
        return RC_OK;
    rc_tick_log_add(d->meter.ticks, d->tick, d->base.cycle);
    return rc_framing_end_back_porch(d, err);
}

static rc_status take_color(rc_video_decoder *d, const rc_video_sample *sample, rc_error *err)
{
    const rc_video *video = &d->video;
    const bool lit = sample->color.value;
    if (lit != (d->meter.lit_since >= 0))
        rc_meter_note_color(&d->meter, video, lit, d->tick);
    if (d->setup.full_raster)
        RC_TRY(rc_full_raster_add(d->arena, &d->raster, sample->controls,
                                  rc_color_decode(&d->colors, sample->color), sample->cycle, err));
    if (!d->in_line)
        return RC_OK;
    if (d->phase == video->sample_phase)
        RC_TRY(store_pixel(d, sample, err));
    if (++d->phase == video->clocks_per_pixel) {
        d->phase = 0;
        d->in_line = ++d->x < video->size[0] || rc_video_has(video, RC_PIN_ENABLE);
    }
    return RC_OK;
}

static rc_status refuse_error_signal(rc_video_decoder *d, rc_logic error, rc_error *err)
{
    d->base.unknown_control = error.unknown;
    return rc_environment_error(err,
                                error.unknown ? "the design's error signal, %s, is unknown (X or Z)"
                                              : "the design raised its error signal, %s",
                                rc_video_source_of(&d->video, RC_PIN_ERROR));
}

static rc_logic controls_at(const rc_samples *samples, size_t i)
{
    rc_logic controls = {0};
    for (int pin = RC_PIN_HSYNC; pin < RC_PIN_ERROR; pin++) {
        controls.value |= samples->values[pin][i].value << pin;
        controls.unknown |= samples->values[pin][i].unknown << pin;
    }
    return controls;
}

/* False if the clock is no tick. */
static bool read_sample(rc_video_decoder *d, const rc_samples *samples, size_t i, rc_video_sample *out)
{
    if (rc_video_has(&d->video, RC_PIN_PIXEL_ENABLE)) {
        const rc_logic enable = samples->values[RC_PIN_PIXEL_ENABLE][i];
        rc_unknown_controls_check(&d->unknowns, &d->base, RC_PIN_BIT(RC_PIN_PIXEL_ENABLE),
                                  enable.unknown << RC_PIN_PIXEL_ENABLE);
        d->disabled_clocks = enable.value ? 0 : d->disabled_clocks + 1;
        if (!enable.value)
            return false;
    }
    *out = (rc_video_sample){.cycle = d->base.cycle, .controls = controls_at(samples, i)};
    if (!d->tmds) {
        out->color = rc_color_bits_at(&d->colors, samples, i);
        return true;
    }
    rc_logic carried;
    if (!rc_tmds_take(d->tmds, samples, i, &out->color, &carried))
        return false;
    out->controls = (rc_logic){out->controls.value | carried.value, out->controls.unknown | carried.unknown};
    return true;
}

/* Most clocks of most designs only show a pixel or stay blank. This gives the number of those from sample `i`
 * on: no control changes in them, and no line starts or ends. */
static size_t count_uneventful(const rc_video_decoder *d, const rc_samples *samples, size_t i)
{
    const rc_video *video = &d->video;
    int64_t count = (int64_t)(samples->count - i);
    if (d->line_due >= d->tick)
        count = RC_MIN(count, d->line_due - d->tick);
    if (d->base.draining)
        count = RC_MIN(count, d->blanking_end - d->tick);
    if (d->in_line)
        count = d->x == 0 ? 0 : RC_MIN(count, d->frame.image.width - 1 - d->x);
    size_t end = i + (size_t)RC_MAX(count, 0);
    for (rc_pin pin = RC_PIN_HSYNC; pin <= RC_PIN_ERROR; pin++) {
        const rc_logic *values = samples->values[pin];
        const rc_logic level = {d->controls.value >> pin & 1,
                                pin < RC_PIN_ERROR && d->controls.unknown >> pin & 1};
        size_t same = rc_video_has(video, pin) ? i : end;
        while (same < end && memcmp(&values[same], &level, sizeof level) == 0)
            same++;
        end = same;
    }
    return end - i;
}

/* Does for such clocks what take_color() would. */
static void take_uneventful(rc_video_decoder *d, const rc_samples *samples, size_t first, size_t count)
{
    const rc_logic *red = samples->values[0] + first, *green = samples->values[1] + first,
                   *blue = samples->values[2] + first;
    uint32_t lit_count = 0, unknown = 0;
    for (size_t i = 0; i < count; i++) {
        lit_count += (red[i].value | green[i].value | blue[i].value) != 0;
        unknown |= red[i].unknown | green[i].unknown | blue[i].unknown;
    }
    bool lit = d->meter.lit_since >= 0;
    for (size_t i = lit_count == (lit ? count : 0) ? count : 0; i < count; i++)
        if (lit != ((red[i].value | green[i].value | blue[i].value) != 0))
            rc_meter_note_color(&d->meter, &d->video, lit = !lit, d->tick + (int64_t)i);
    d->tick += (int64_t)count;
    d->base.cycle += (int64_t)count;
    if (!d->in_line)
        return;
    if (unknown)
        for (size_t i = 0; i < count; i++)
            rc_frame_buffer_store(
                &d->frame, d->x + (int)i, (int)d->line,
                rc_color_decode(&d->colors, rc_color_bits_at(&d->colors, samples, first + i)));
    else
        rc_frame_buffer_store_known(&d->frame, d->x, (int)d->line, &d->colors, samples, first, count);
    d->x += (int)count;
    d->pixels += d->counts ? (int64_t)count : 0;
}

/* Whether each clock's pins are a pixel's colour as they stand. */
static bool is_plain(const rc_video_decoder *d)
{
    const rc_video *video = &d->video;
    return !d->meter.ticks && !d->tmds && rc_color_is_plain(&d->colors) && !d->setup.full_raster &&
           video->color_delay == 0 && video->clocks_per_pixel == 1 && video->lines_per_pixel == 1;
}

rc_status rc_receiver_feed(rc_decoder *decoder, const rc_samples *samples, size_t *next, rc_error *err)
{
    rc_video_decoder *d = (rc_video_decoder *)decoder;
    const bool plain = is_plain(d);
    while (*next < samples->count && !decoder->has_frame && !is_drained(d)) {
        const size_t uneventful = plain ? count_uneventful(d, samples, *next) : 0;
        if (uneventful) {
            take_uneventful(d, samples, *next, uneventful);
            *next += uneventful;
            continue;
        }
        rc_video_sample sample;
        const bool ticks = read_sample(d, samples, *next, &sample);
        if (ticks && d->video.color_delay)
            align(d, &sample);
        if (ticks)
            RC_TRY(find_line_starts(d, sample.controls, err));
        if (is_drained(d)) /* This is the first pixel of a picture that was not asked for. */
            break;
        const rc_logic error = samples->values[RC_PIN_ERROR][*next];
        if (error.value || error.unknown)
            return refuse_error_signal(d, error, err);
        if (ticks)
            RC_TRY(take_color(d, &sample, err));
        d->tick += ticks;
        decoder->cycle++;
        ++*next;
    }
    decoder->in_period =
        !d->meter.picture_clocks || d->tick - d->meter.picture_start < d->meter.picture_clocks;
    decoder->progress =
        d->in_blanking && d->setup.full_raster ? 1 : (double)d->pixels / (double)least_pixels(&d->video);
    return RC_OK;
}

rc_captured rc_receiver_frame(const rc_decoder *decoder)
{
    const rc_video_decoder *d = (const rc_video_decoder *)decoder;
    return rc_frame_buffer_finish(d->setup.full_raster ? &d->raster.frame : &d->frame,
                                  d->video.clocks_per_pixel);
}
