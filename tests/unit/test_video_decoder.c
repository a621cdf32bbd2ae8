/* Samples are recorded here from a timing, and must give back its pictures and its figures. No simulator
 * runs. */
#include "core/capture/video/settings.h"
#include "tests/support/recording.h"

enum {
    HSYNC = RC_PIN_BIT(RC_PIN_HSYNC),
    VSYNC = RC_PIN_BIT(RC_PIN_VSYNC),
    ENABLE = RC_PIN_BIT(RC_PIN_ENABLE),
    PIXEL_ENABLE = RC_PIN_BIT(RC_PIN_PIXEL_ENABLE)
};

typedef struct design {
    rc_video_timing timing; /* in pixels and lines */
    int clocks, repeats, delay;
    int64_t start;       /* the clock of the picture at which reset ends */
    int64_t vsync_early; /* the clocks by which vsync moves before a line's first pixel */
    struct {
        rc_pin pin;
        int64_t cycle, length;
        bool unknown; /* or else inverted */
    } glitch;
    int64_t enabled_until; /* the clock from which a pixel enable stays low, or 0 */
} design;

/* Never black, and different in each of a pixel's clocks and lines. */
static uint32_t color_at(int64_t clock, int64_t line, int64_t picture)
{
    return ((uint32_t)(clock * 40503 + line * 9973 + picture * 131071) & 0xffffff) | 1;
}

static bool in_pulse(const rc_axis_timing *axis, int64_t at)
{
    return at >= axis->visible + axis->front_porch && at < axis->total - axis->back_porch;
}

static int64_t picture_clocks(const design *d)
{
    return d->timing.across.total * d->clocks * d->timing.down.total;
}

static bool is_visible(const design *d, int64_t time)
{
    const int64_t line = d->timing.across.total * d->clocks, within = rc_floor_mod(time, picture_clocks(d));
    return within % line / d->clocks < d->timing.across.visible && within / line < d->timing.down.visible;
}

static void record_clock(void *context, int64_t cycle, rc_logic *out)
{
    const design *d = context;
    const rc_axis_timing *across = &d->timing.across, *down = &d->timing.down;
    const int64_t line = across->total * d->clocks, whole = picture_clocks(d), time = d->start + cycle,
                  shown = time - d->delay;
    const uint32_t color = is_visible(d, shown)
                               ? color_at(rc_floor_mod(shown, line), rc_floor_mod(shown, whole) / line,
                                          rc_floor_div(shown, whole))
                               : 0;
    const uint32_t values[RC_PIN_COUNT] = {
        color & 0xff,
        color >> 8 & 0xff,
        color >> 16,
        in_pulse(across, rc_floor_mod(time, line) / d->clocks) == across->polarity,
        in_pulse(down, rc_floor_mod(time + d->vsync_early, whole) / line) == down->polarity,
        is_visible(d, time)};
    for (int pin = 0; pin < RC_PIN_COUNT; pin++)
        out[pin].value = values[pin];
    if (cycle >= d->glitch.cycle && cycle < d->glitch.cycle + d->glitch.length)
        out[d->glitch.pin] = d->glitch.unknown ? (rc_logic){0, 1} : (rc_logic){!values[d->glitch.pin], 0};
}

/* Three clocks of every seven count, and the pins are noise in the others. */
static int64_t enabled_clock(int64_t tick)
{
    return tick / 3 * 7 + (int[]){1, 2, 5}[tick % 3];
}

static void record_with_pixel_enable(void *context, int64_t cycle, rc_logic *out)
{
    const design *d = context;
    const int64_t tick = cycle / 7 * 3 + (cycle % 7 > 1) + (cycle % 7 > 2);
    if (enabled_clock(tick) == cycle && (!d->enabled_until || cycle < d->enabled_until)) {
        record_clock(context, tick, out);
        out[RC_PIN_PIXEL_ENABLE].value = 1;
        return;
    }
    for (int pin = 0; pin < RC_PIN_ERROR; pin++)
        out[pin] = (rc_logic){random_bits(), random_bits()};
    out[RC_PIN_ERROR].value = d->glitch.pin == RC_PIN_ERROR && cycle == d->glitch.cycle;
}

/* `video` and `other` are further keys of the bench's `video` and of the bench, each after a comma. */
static recording *play(const design *d, unsigned pins, const char *video, const char *other)
{
    return play_recording(text_of("'video': {'red': 'r', 'green': 'g', 'blue': 'b'%s%s%s%s%s}%s",
                                  pins & HSYNC ? ", 'hsync': 'hs'" : "",
                                  pins & VSYNC ? ", 'vsync': 'vs'" : "",
                                  pins & ENABLE ? ", 'enable': 'de'" : "",
                                  pins & PIXEL_ENABLE ? ", 'pixel_enable': 'ce'" : "", video, other),
                          (int[MAX_RECORDED_SIGNALS]){8, 8, 8},
                          pins & PIXEL_ENABLE ? record_with_pixel_enable : record_clock, (void *)d);
}

static const char *framing_of(const design *d, int color_delay, int sample_phase)
{
    return text_of(", 'size': [%d, %d], 'back_porch': [%d, %d], 'color_delay': %d, 'clocks_per_pixel': %d, "
                   "'lines_per_pixel': %d, 'sample_phase': %d",
                   (int)d->timing.across.visible, (int)d->timing.down.visible / d->repeats,
                   (int)d->timing.across.back_porch, (int)d->timing.down.back_porch, color_delay, d->clocks,
                   d->repeats, sample_phase);
}

static bool shows(recording *r, int64_t picture)
{
    const design *d = r->design;
    const rc_video *video = r->bench.decoder.settings;
    const rc_captured frame = next_frame(r);
    const rc_image *image = frame.image;
    bool same =
        image->width == d->timing.across.visible && image->height == d->timing.down.visible / d->repeats;
    for (int64_t y = 0; y < image->height; y++)
        for (int64_t x = 0; x < image->width; x++)
            same &= rc_image_color(image, (int)x, (int)y) ==
                    color_at(x * d->clocks + video->sample_phase, y * d->repeats, picture);
    /* Inputs change there, so no clock may have been asked for beyond the last pixel. */
    const int64_t last = cycle_of_pixel(&frame, image->width - 1, image->height - 1);
    if (same && (r->record == record_clock || d->delay >= 0) && r->cycle != last + 1 - RC_MIN(d->delay, 0))
        give_up("the source ran to clock %ld, and the last pixel was at %ld", (long)r->cycle, (long)last);
    return same;
}

static const cJSON *conclude(recording *r)
{
    return rc_json_get(finish_recording(r), "timing");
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

static void assert_axis(const cJSON *seen, const rc_axis_timing *made, int unit)
{
    assert_int_equal(rc_json_int(seen, "total"), made->total * unit);
    assert_int_equal(rc_json_int(seen, "front_porch"), made->front_porch * unit);
    assert_int_equal(rc_json_int(seen, "sync"), made->sync * unit);
    assert_int_equal(rc_json_int(seen, "back_porch"), made->back_porch * unit);
    assert_int_equal(rc_json_word(seen, "polarity", rc_polarity_names), made->polarity);
}

static const char *stated_axis(const rc_axis_timing *axis, int unit)
{
    return text_of("{'total': %d, 'front_porch': %d, 'sync': %d, 'back_porch': %d}", (int)axis->total * unit,
                   (int)axis->front_porch * unit, (int)axis->sync * unit, (int)axis->back_porch * unit);
}

static const char *stated_timing(const design *d, bool vertical)
{
    return text_of(
        ", 'timing': {'horizontal': %s, 'vertical': %s}", stated_axis(&d->timing.across, d->clocks),
        vertical ? stated_axis(&d->timing.down, 1) : text_of("{'total': %d}", (int)d->timing.down.total));
}

static int64_t hsync_lead(const design *d)
{
    return (d->timing.across.sync + d->timing.across.back_porch) * d->clocks;
}

static void random_timings_are_captured_and_measured(void **state)
{
    static const unsigned PINS[] = {HSYNC | VSYNC, HSYNC | VSYNC | ENABLE, HSYNC | ENABLE};
    for (int seed = 0; seed < 2000; seed++) {
        seed_random((uint64_t)seed);
        design d = random_design(seed % 2);
        const unsigned pins = PINS[random_int(0, 2)] | (seed % 7 ? 0 : PIXEL_ENABLE);
        const char *framing = framing_of(&d, d.delay, random_int(0, d.clocks - 1));
        d.vsync_early = seed % 2 && random_int(0, 1) ? hsync_lead(&d) : 0;
        /* Reset may end anywhere in the visible lines, unless only `enable` frames the picture. */
        d.start = pins & VSYNC
                      ? random_int(0, (int)((d.timing.down.visible - 1) * d.timing.across.total * d.clocks))
                      : RC_MIN(d.delay, 0);
        recording *r = play(&d, pins, framing, stated_timing(&d, pins & VSYNC));
        for (int frame = 0; frame <= seed % 3; frame++)
            if (!shows(r, frame + !!(pins & VSYNC)))
                give_up("seed %d: frame %d differs", seed, frame);
        const cJSON *timing = conclude(r);
        if (r->report.mismatches.count || r->warned.text[0])
            give_up("seed %d: %s", seed, r->warned.text[0] ? r->warned.text : r->report.mismatches.items[0]);
        assert_axis(rc_json_get(timing, "horizontal"), &d.timing.across, d.clocks);
        if (pins & VSYNC)
            assert_axis(rc_json_get(timing, "vertical"), &d.timing.down, 1);
        release();
    }
}

/* From the first pixel of frame 0 to the end of the last frame's blanking. */
static void no_glitch_in_a_sync_or_the_error_pin_passes(void **state)
{
    for (int seed = 0; seed < 3000; seed++) {
        seed_random((uint64_t)seed);
        design d = random_design(1);
        const int frames = random_int(1, 3);
        const int64_t line = d.timing.across.total * d.clocks;
        d.delay = 0;
        d.glitch.pin = (rc_pin[]){RC_PIN_HSYNC, RC_PIN_VSYNC, RC_PIN_ERROR}[seed % 3];
        d.glitch.unknown = random_int(0, 3) == 0;
        /* Vertical figures are whole lines. */
        d.glitch.length = d.glitch.pin == RC_PIN_VSYNC ? line * random_int(1, 2) : random_int(1, (int)line);
        d.glitch.cycle =
            picture_clocks(&d) + random_int(0, (int)(frames * picture_clocks(&d) - d.glitch.length -
                                                     (d.glitch.pin == RC_PIN_ERROR ? 0 : line)));
        const char *framing = text_of("%s, 'error': 'e'", framing_of(&d, 0, 0));
        if (recording_passes(
                play(&d, HSYNC | VSYNC | (seed % 2 ? ENABLE : 0), framing, stated_timing(&d, true)), frames))
            give_up("seed %d: a glitch in %s at clock %ld passes", seed, rc_pin_names[d.glitch.pin],
                    (long)d.glitch.cycle);
        release();
    }
}

static design small_design(void)
{
    return (design){{{20, 2, 6, 4, 32, 0}, {8, 1, 2, 3, 14, 0}}, .clocks = 1, .repeats = 1};
}

static void the_first_odd_line_is_named(void **state)
{
    for (int stated = 0; stated < 2; stated++) {
        design d = small_design();
        const int64_t pulse = 2 * picture_clocks(&d) + 5 * 32 + 22;
        d.glitch.pin = RC_PIN_HSYNC;
        d.glitch.cycle = pulse + 4;
        d.glitch.length = 2;
        recording *r =
            play(&d, HSYNC | VSYNC | ENABLE, framing_of(&d, 0, 0), stated ? stated_timing(&d, true) : "");
        assert_int_equal(recording_passes(r, 3), !stated);
        const cJSON *timing = rc_json_get(r->report.details, "timing"),
                    *odd = rc_json_get(timing, "first_odd");
        assert_int_equal(r->warned.text[0] != 0, !stated);
        assert_int_equal(rc_json_int(rc_json_get(timing, "horizontal"), "sync"), 6);
        assert_string_equal(rc_json_text(odd, "figure"), "sync");
        assert_int_equal(rc_json_int(odd, "value"), 4);
        assert_int_equal(rc_json_int(odd, "frame"), 1);
        assert_int_equal(rc_json_int(odd, "line"), 5);
        assert_int_equal(rc_json_int(odd, "cycle"), pulse);
        release();
    }
}

static void a_pixel_enable_leaves_reported_cycles_real(void **state)
{
    for (int delay = -2; delay <= 2; delay += 2) {
        design d = small_design();
        const int64_t pulse = 2 * picture_clocks(&d) + 5 * 32 + 22;
        d.delay = delay;
        d.glitch.pin = RC_PIN_HSYNC;
        d.glitch.cycle = pulse + 4;
        d.glitch.length = 2;
        recording *r = play(&d, HSYNC | VSYNC | ENABLE | PIXEL_ENABLE, framing_of(&d, delay, 0),
                            stated_timing(&d, true));
        const rc_captured frame = next_frame(r);
        for (int i = 0; i < 20 * 8; i++)
            assert_int_equal(cycle_of_pixel(&frame, i % 20, i / 20),
                             enabled_clock(picture_clocks(&d) + i / 20 * 32 + i % 20 + delay));
        assert_false(recording_passes(r, 2));
        assert_int_equal(
            rc_json_int(rc_json_get(rc_json_get(r->report.details, "timing"), "first_odd"), "cycle"),
            enabled_clock(pulse + RC_MAX(delay, 0)));
        release();
    }
}

static void the_error_pin_counts_while_the_pixel_enable_is_low(void **state)
{
    design d = small_design();
    d.glitch.pin = RC_PIN_ERROR;
    d.glitch.cycle = 700;
    assert_false(recording_passes(
        play(&d, HSYNC | VSYNC | PIXEL_ENABLE, text_of("%s, 'error': 'e'", framing_of(&d, 0, 0)), ""), 1));
    assert_mentions(err.message, "clock 700");
    release();
}

static void a_pixel_enable_that_stops_is_named(void **state)
{
    design d = small_design();
    d.enabled_until = enabled_clock(picture_clocks(&d) + 9 * 32);
    recording *r = play(&d, HSYNC | VSYNC | PIXEL_ENABLE, framing_of(&d, 0, 0), "");
    assert_true(recording_passes(r, 1));
    assert_mentions(r->warned.text, "(ce)");
    assert_false(recording_passes(play(&d, HSYNC | VSYNC | PIXEL_ENABLE, framing_of(&d, 0, 0), ""), 2));
    assert_mentions(err.message, "pixel_enable (ce)");
    release();
}

static void the_fitting_delay_is_the_true_one(void **state)
{
    for (int seed = 0; seed < 300; seed++) {
        seed_random((uint64_t)seed);
        const design d = random_design(6);
        const int delay = d.delay + random_int(-3, 3);
        recording *r = play(&d, HSYNC | VSYNC | (seed % 2 ? ENABLE : 0), framing_of(&d, delay, 0), "");
        assert_int_equal(shows(r, 1), delay == d.delay);
        const cJSON *timing = conclude(r);
        assert_int_equal(cJSON_GetArraySize(rc_json_get(timing, "warnings")), delay != d.delay);
        if (delay != d.delay)
            assert_int_equal(rc_json_int(timing, "fitting_color_delay"), d.delay);
        release();
    }
}

static design standard(int mode)
{
    design d = {rc_modes[mode], .clocks = 1, .repeats = 1};
    d.vsync_early = mode % 2 ? hsync_lead(&d) : 0;
    d.start = (d.timing.down.visible - 4) * d.timing.across.total;
    return d;
}

static void every_standard_mode_is_recognised_by_its_syncs(void **state)
{
    for (int mode = 0; rc_mode_names[mode]; mode++) {
        const design d = standard(mode);
        recording *r = play(&d, HSYNC | VSYNC, "", "");
        if (!shows(r, 1))
            give_up("%s differs", rc_mode_names[mode]);
        assert_string_equal(rc_json_text(conclude(r), "mode"), rc_mode_names[mode]);
        release();
    }
}

static void every_standard_mode_is_recognised_by_enable(void **state)
{
    for (int mode = 0; rc_mode_names[mode]; mode++) {
        design d = standard(mode);
        d.start = 0;
        if (!shows(play(&d, ENABLE, "", ""), 0))
            give_up("%s differs", rc_mode_names[mode]);
        release();
    }
}

/* With the first pixel, a few clocks late, with hsync, with the front porch, and nearly half a line away. */
static void a_standard_mode_lets_vsync_move_anywhere_near_a_line_start(void **state)
{
    static const int EARLY[] = {0, -3, 144, 160, 399, -400};
    for (size_t i = 0; i < 3 * RC_COUNT(EARLY); i++) {
        design d = standard(0);
        d.vsync_early = EARLY[i / 3];
        recording *r = play(&d, HSYNC | VSYNC | (i % 3 == 2 ? ENABLE : 0), "",
                            i % 3 ? ", 'timing': {'mode': '640x480@60'}" : "");
        if (!shows(r, 1))
            give_up("vsync %d clocks early moves the picture", EARLY[i / 3]);
        assert_int_equal(rc_json_int(rc_json_get(conclude(r), "vertical"), "back_porch"), 33);
        assert_int_equal(r->report.mismatches.count, 0);
        assert_string_equal(r->warned.text, "");
        release();
    }
}

static void a_vsync_that_is_a_line_off_gets_the_back_porch_that_fits(void **state)
{
    static const int EARLY[] = {160 - 800, -800, 800, 144 + 800};
    for (size_t i = 0; i < RC_COUNT(EARLY); i++) {
        design d = standard(0);
        d.vsync_early = EARLY[i];
        recording *r = play(&d, HSYNC | VSYNC, "", "");
        assert_false(shows(r, 1));
        int porch[2];
        rc_json_ints(rc_json_get(conclude(r), "fitting_back_porch"), 2, porch);
        assert_non_null(strstr(r->warned.text, text_of("[48, %d]", porch[1])));
        assert_true(
            shows(play(&d, HSYNC | VSYNC, text_of(", 'back_porch': [%d, %d]", porch[0], porch[1]), ""), 1));
        release();
    }
}

static void a_near_miss_is_not_taken_for_a_mode(void **state)
{
    for (int enable = 0; enable < 2; enable++) {
        design d = standard(0);
        d.clocks = 2;
        d.start = 0;
        assert_false(recording_passes(play(&d, enable ? ENABLE : HSYNC | VSYNC, "", ""), 1));
        assert_non_null(strstr(err.message, "\"clocks_per_pixel\": 2"));
        assert_non_null(strstr(err.message, "640x480@60"));
    }
    /* 640x400 has the lines of 640x480. */
    const design d = {{rc_modes[0].across, {400, 12, 2, 35, 449, 1}}, .clocks = 1, .repeats = 1};
    assert_false(recording_passes(play(&d, ENABLE, "", ""), 1));
    assert_non_null(strstr(err.message, "line 399"));
    assert_non_null(strstr(err.message, "40000"));
    release();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_timings_are_captured_and_measured),
        cmocka_unit_test(no_glitch_in_a_sync_or_the_error_pin_passes),
        cmocka_unit_test(the_first_odd_line_is_named),
        cmocka_unit_test(a_pixel_enable_leaves_reported_cycles_real),
        cmocka_unit_test(the_error_pin_counts_while_the_pixel_enable_is_low),
        cmocka_unit_test(a_pixel_enable_that_stops_is_named),
        cmocka_unit_test(the_fitting_delay_is_the_true_one),
        cmocka_unit_test(every_standard_mode_is_recognised_by_its_syncs),
        cmocka_unit_test(every_standard_mode_is_recognised_by_enable),
        cmocka_unit_test(a_standard_mode_lets_vsync_move_anywhere_near_a_line_start),
        cmocka_unit_test(a_vsync_that_is_a_line_off_gets_the_back_porch_that_fits),
        cmocka_unit_test(a_near_miss_is_not_taken_for_a_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
