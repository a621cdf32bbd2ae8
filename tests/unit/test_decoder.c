/* Pins are made here from a timing, and must give back its pictures and its figures. */
#include "core/capture/video/decoder.h"
#include "core/capture/video/findings.h"
#include "core/capture/video/watchdog.h"
#include "tests/support/support.h"

typedef struct design {
    rc_video_timing timing; /* in pixels and lines */
    int clocks, repeats, delay;
    int64_t start;   /* the clock of the picture at which reset ends */
    bool vesa_edges; /* vsync moves with the start of hsync, not with the first pixel */
} design;

static cJSON any_pin = {.valuestring = (char[]){"pin"}};

/* Never black, and different in each of a pixel's clocks and lines. */
static uint32_t color_at(int64_t clock, int64_t line, int64_t picture)
{
    return ((uint32_t)(clock * 40503 + line * 9973 + picture * 131071) & RC_COLOR_BITS) | 1;
}

static bool in_pulse(const rc_axis_timing *axis, int64_t at)
{
    return at >= axis->visible + axis->front_porch && at < axis->total - axis->back_porch;
}

static int64_t picture_clocks(const design *d)
{
    return d->timing.across.total * d->clocks * d->timing.down.total;
}

static uint32_t pins_at(const design *d, int64_t time)
{
    const rc_axis_timing *across = &d->timing.across, *down = &d->timing.down;
    const int64_t line = across->total * d->clocks, within = rc_floor_mod(time, picture_clocks(d));
    const int64_t x = within % line / d->clocks, y = within / line;
    const bool early = d->vesa_edges && x >= across->visible + across->front_porch;
    const uint32_t syncs = (in_pulse(across, x) == across->polarity ? RC_PIN_BIT(RC_PIN_HSYNC) : 0) |
                           (in_pulse(down, y + early) == down->polarity ? RC_PIN_BIT(RC_PIN_VSYNC) : 0);
    if (x >= across->visible || y >= down->visible)
        return syncs;
    return syncs | RC_PIN_BIT(RC_PIN_ENABLE) |
           color_at(within % line, y, rc_floor_div(time, picture_clocks(d)));
}

static rc_video video_of(const design *d, bool hsync, bool vsync, bool enable)
{
    return (rc_video){.pins = {[RC_PIN_HSYNC] = hsync ? &any_pin : NULL,
                               [RC_PIN_VSYNC] = vsync ? &any_pin : NULL,
                               [RC_PIN_ENABLE] = enable ? &any_pin : NULL},
                      .back_porch = {-1, -1},
                      .color_delay = d->delay,
                      .clocks_per_pixel = d->clocks,
                      .lines_per_pixel = d->repeats};
}

static rc_video sized(const design *d, rc_video video)
{
    video.size[0] = (int)d->timing.across.visible;
    video.size[1] = (int)d->timing.down.visible / d->repeats;
    video.back_porch[0] = (int)d->timing.across.back_porch;
    video.back_porch[1] = (int)d->timing.down.back_porch;
    return video;
}

static rc_decoder decoder_of(rc_video video)
{
    rc_decoder decoder;
    MUST(rc_decoder_init(&arena, &(rc_bench){.video = video}, (int[]){8, 8, 8}, 0, &decoder, &err));
    return decoder;
}

/* Runs as a capture does: never for more clocks than the decoder calls safe. */
static rc_status run_frame(const design *d, rc_decoder *decoder)
{
    rc_stall_watch watch = {0};
    for (decoder->finished = false; !decoder->finished;) {
        for (int64_t left = RC_MIN(rc_decoder_safe_clocks(decoder), 10000); left > 0; left--) {
            if (decoder->finished)
                give_up("the safe clocks went past the last pixel");
            const int64_t time = d->start + decoder->cycle;
            const uint32_t now = pins_at(d, time), colors = d->delay ? pins_at(d, time - d->delay) : now;
            const rc_sample sample = {(now & ~RC_COLOR_BITS) | (colors & RC_COLOR_BITS), 0};
            RC_TRY(rc_decoder_feed(decoder, &sample, 1, &err));
        }
        RC_TRY(rc_stall_check(&watch, decoder, 0, &err));
    }
    return RC_OK;
}

static bool shows(const design *d, rc_decoder *decoder, int64_t picture)
{
    MUST(run_frame(d, decoder));
    const rc_image *image = rc_decoder_frame(decoder).image;
    bool same =
        image->width == d->timing.across.visible && image->height == d->timing.down.visible / d->repeats;
    for (int64_t y = 0; y < image->height; y++)
        for (int64_t x = 0; x < image->width; x++) {
            const uint8_t *pixel = rc_image_at(image, (int)x, (int)y);
            same &= (uint32_t)(pixel[0] | pixel[1] << 8 | pixel[2] << 16) ==
                    color_at(x * d->clocks + decoder->video.sample_phase, y * d->repeats, picture);
        }
    return same;
}

static rc_axis_timing random_axis(int visible, int least_porch, int most)
{
    rc_axis_timing axis = {visible, random_int(least_porch, most), random_int(1, most),
                           random_int(least_porch, most), .polarity = random_int(0, 1)};
    axis.total = visible + axis.front_porch + axis.sync + axis.back_porch;
    return axis;
}

static design random_design(int least_porch)
{
    design d = {.clocks = random_int(1, 4), .repeats = random_int(1, 2), .delay = random_int(-5, 5)};
    d.timing.across = random_axis(random_int(13, 30), least_porch, 12);
    d.timing.down = random_axis(random_int(5, 9) * d.repeats, RC_MIN(least_porch, 1), 4);
    return d;
}

static void assert_axis(const rc_axis_timing *seen, const rc_axis_timing *made, int unit)
{
    assert_int_equal(seen->total, made->total * unit);
    assert_int_equal(seen->front_porch, made->front_porch * unit);
    assert_int_equal(seen->sync, made->sync * unit);
    assert_int_equal(seen->back_porch, made->back_porch * unit);
    assert_int_equal(seen->polarity, made->polarity);
}

static void random_timings_are_captured_and_measured(void **state)
{
    for (int seed = 0; seed < 2000; seed++) {
        seed_random((uint64_t)seed);
        design d = random_design(seed % 2);
        const int pins = random_int(0, 2);
        rc_video video = sized(&d, video_of(&d, true, pins != 2, pins != 0));
        video.sample_phase = random_int(0, d.clocks - 1);
        d.vesa_edges = seed % 2 && random_int(0, 1);
        /* Reset may end anywhere in the visible lines, unless only `enable` frames the picture. */
        if (pins == 2)
            d.start = RC_MIN(d.delay, 0);
        else
            d.start = random_int(0, (int)((d.timing.down.visible - 1) * d.timing.across.total * d.clocks));
        rc_decoder decoder = decoder_of(video);
        for (int frame = 0; frame < 3; frame++)
            if (!shows(&d, &decoder, frame + (pins != 2)))
                give_up("seed %d: frame %d differs", seed, frame);
        const rc_measured seen = rc_meter_conclude(decoder.meter, &decoder.video, decoder.cycle);
        assert_axis(&seen.timing.across, &d.timing.across, d.clocks);
        if (pins != 2)
            assert_axis(&seen.timing.down, &d.timing.down, 1);
        release();
    }
}

static void the_fitting_delay_is_the_true_one(void **state)
{
    for (int seed = 0; seed < 300; seed++) {
        seed_random((uint64_t)seed);
        const design d = random_design(6);
        rc_video video = sized(&d, video_of(&d, true, true, seed % 2));
        video.color_delay += random_int(-3, 3);
        rc_decoder decoder = decoder_of(video);
        assert_int_equal(shows(&d, &decoder, 1), video.color_delay == d.delay);
        cJSON *report;
        MUST(rc_json_create(&arena, &report, &err));
        const rc_measured seen = rc_meter_conclude(decoder.meter, &decoder.video, decoder.cycle);
        const cJSON *timing = rc_findings_to_json(&seen, NULL, report);
        assert_int_equal(cJSON_GetArraySize(rc_json_get(timing, "warnings")), video.color_delay != d.delay);
        if (video.color_delay != d.delay)
            assert_int_equal(rc_json_int(timing, "fitting_color_delay"), d.delay);
        release();
    }
}

static design standard(int mode)
{
    return (design){rc_modes[mode], .clocks = 1, .repeats = 1, .vesa_edges = mode % 2};
}

static void every_standard_mode_is_recognised_by_its_syncs(void **state)
{
    for (int mode = 0; rc_mode_names[mode]; mode++) {
        const design d = standard(mode);
        rc_decoder decoder = decoder_of(video_of(&d, true, true, false));
        if (!shows(&d, &decoder, 1))
            give_up("%s differs", rc_mode_names[mode]);
        assert_int_equal(rc_meter_conclude(decoder.meter, &decoder.video, decoder.cycle).mode, mode);
        release();
    }
}

static void every_standard_mode_is_recognised_by_enable(void **state)
{
    for (int mode = 0; rc_mode_names[mode]; mode++) {
        const design d = standard(mode);
        rc_decoder decoder = decoder_of(video_of(&d, false, false, true));
        if (!shows(&d, &decoder, 0))
            give_up("%s differs", rc_mode_names[mode]);
        release();
    }
}

static void a_near_miss_is_not_taken_for_a_mode(void **state)
{
    for (int enable = 0; enable < 2; enable++) {
        design d = standard(0);
        d.clocks = 2;
        rc_video video = video_of(&d, !enable, !enable, enable);
        video.clocks_per_pixel = 1;
        rc_decoder decoder = decoder_of(video);
        assert_int_equal(run_frame(&d, &decoder), RC_ENVIRONMENT_ERROR);
        assert_non_null(strstr(err.message, "\"clocks_per_pixel\": 2, it is 640x480@60"));
    }
    /* 640x400 has the lines of 640x480. */
    design d = standard(0);
    d.timing.down = (rc_axis_timing){400, 12, 2, 35, 449, 1};
    rc_decoder decoder = decoder_of(video_of(&d, false, false, true));
    assert_int_equal(run_frame(&d, &decoder), RC_ENVIRONMENT_ERROR);
    assert_non_null(strstr(err.message, "line 399 took 40000 clocks"));
    release();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_timings_are_captured_and_measured),
        cmocka_unit_test(the_fitting_delay_is_the_true_one),
        cmocka_unit_test(every_standard_mode_is_recognised_by_its_syncs),
        cmocka_unit_test(every_standard_mode_is_recognised_by_enable),
        cmocka_unit_test(a_near_miss_is_not_taken_for_a_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
