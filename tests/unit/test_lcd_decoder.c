/* Commands are sent over recorded SPI wires. Their numbers are those of Linux's video/mipi_display.h, and the
 * rotations those of Adafruit's ST7789 driver. No simulator runs. */
#include "tests/support/recording.h"

enum { DATA, SCK, DC, SELECT, DONE, SIGNALS };
enum { NOP, SWRESET, INVON = 0x21, CASET = 0x2a, RASET, RAMWR, MADCTL = 0x36, COLMOD = 0x3a, RAMWRC = 0x3c };
enum { MY = 0x80, MX = 0x40, MV = 0x20, BGR = 0x08 };

typedef struct wires {
    rc_logic values[SIGNALS];
} wires;

/* After its last half clock, a script stays as that is. */
static struct {
    wires halves[4096];
    size_t count;
    wires now;
    int half_period; /* of sck, in half clocks */
    bool rests_high;
} spi;

static void hold(int halves)
{
    assert_true(spi.count + (size_t)halves <= RC_COUNT(spi.halves));
    while (halves-- > 0)
        spi.halves[spi.count++] = spi.now;
}

static int now(void)
{
    return (int)spi.count / 2;
}

static void start(int half_period, bool rests_high)
{
    release();
    memset(&spi, 0, sizeof spi);
    spi.half_period = half_period;
    spi.now.values[SCK].value = spi.rests_high = rests_high;
    hold(4);
}

/* Returns the clock at which the last bit is seen. */
static int send_bits(bool is_data, rc_logic byte, int count)
{
    rc_logic *values = spi.now.values;
    int seen = 0;
    values[SELECT].value = 1;
    values[DC].value = is_data;
    for (int bit = 7; bit > 7 - count; bit--) {
        values[DATA] = (rc_logic){byte.value >> bit, byte.unknown >> bit};
        values[SCK].value = 0;
        hold(spi.half_period);
        seen = now();
        values[SCK].value = 1;
        hold(spi.half_period);
    }
    values[SCK].value = spi.rests_high;
    return seen;
}

static void deselect(void)
{
    spi.now.values[SELECT].value = 0;
    hold(2);
}

static int send_data(uint32_t value, int bytes)
{
    int seen = 0;
    while (bytes-- > 0)
        seen = send_bits(true, (rc_logic){value >> 8 * bytes, 0}, 8);
    return seen;
}

static void send(int command, uint32_t parameters, int bytes)
{
    send_bits(false, (rc_logic){(uint32_t)command, 0}, 8);
    send_data(parameters, bytes);
}

static void open_window(int left, int top, int width, int height)
{
    send(CASET, (uint32_t)(left << 16 | (left + width - 1)), 4);
    send(RASET, (uint32_t)(top << 16 | (top + height - 1)), 4);
    send(RAMWR, 0, 0);
}

static void start_in_16_bits(void)
{
    start(2, false);
    send(COLMOD, 0x55, 1);
}

/* Pixel n has the blue n + 1. */
static void send_pixels(int first, int count)
{
    for (int i = first; i < first + count; i++)
        send_data((uint32_t)i + 1, 2);
}

static void record(void *design, int64_t half, rc_logic *values)
{
    memcpy(values, spi.halves[RC_MIN((size_t)half, spi.count - 1)].values, sizeof(wires));
}

#define PANEL "'size': [4, 3], 'select': 'cs'"

static recording *play(const char *keys)
{
    hold(2);
    return play_recording(text_of("'lcd': {'sck': 'ck', 'data': 'mosi', 'dc': 'rs', %s}", keys),
                          (int[MAX_RECORDED_SIGNALS]){0}, record, NULL);
}

/* A letter for each pixel: `a` for pixel 0, and a dot for black. */
static const char *letters_of(rc_captured frame)
{
    rc_text text = {""};
    for (int y = 0; y < frame.image->height; y++)
        for (int x = 0; x < frame.image->width; x++) {
            const int blue = (int)rc_color_channel(rc_image_color(frame.image, x, y), 2) >> 3;
            rc_text_append(&text, "%s%c", x == 0 && y ? " " : "", blue ? 'a' + blue - 1 : '.');
        }
    return text_of("%s", text.text);
}

static void assert_clean_end(recording *r)
{
    assert_true(recording_passes(r, 0));
    assert_string_equal(r->warned.text, "");
}

/* With a half period of 1, sck is the clock or its inverse. */
static void modes_0_and_3_work_at_any_rate(void **state)
{
    for (int i = 0; i < 32; i++) {
        const bool has_select = i & 4;
        start(i / 8 + 1, i & 1);
        hold(i >> 1 & 1);
        send(COLMOD, 0x05, 1);
        deselect();
        open_window(1, 1, 2, 2);
        send_pixels(0, 2);
        deselect();
        send_pixels(2, 1);
        const int last = send_data(4, 2);
        recording *r = play(has_select ? PANEL : "'size': [4, 3]");
        const rc_captured frame = next_frame(r);
        assert_string_equal(letters_of(frame), ".... .ab. .cd.");
        assert_int_equal(cycle_of_pixel(&frame, 2, 2), last);
        assert_int_equal(cycle_of_pixel(&frame, 0, 0), -1);
        assert_int_equal(r->cycle, last + 1);
        assert_clean_end(r);
    }
}

static void each_color_format_gives_its_bits(void **state)
{
    static const struct {
        int colmod, madctl;
        const char *panel;
        uint32_t sent[2], bytes, colors[2];
    } CASES[] = {{0x55, 0, "", {0x8410, 0xf801}, 2, {0x848284, 0xff0008}},
                 {0x66, 0, "", {0x834107, 0xfc0004}, 3, {0x824104, 0xff0004}},
                 {-1, 0, "", {0x834107, 0xfc0004}, 3, {0x824104, 0xff0004}},
                 {0x55, BGR, "", {0x8410, 0xf801}, 2, {0x848284, 0x0800ff}},
                 {0x55, BGR, ", 'bgr': true", {0x8410, 0xf801}, 2, {0x848284, 0xff0008}},
                 {0x53, 0, "", {0x1234, 0x5600}, 2, {0x112233, 0x445566}}};
    for (size_t i = 0; i < RC_COUNT(CASES); i++) {
        start(2, false);
        if (CASES[i].colmod >= 0)
            send(COLMOD, (uint32_t)CASES[i].colmod, 1);
        send(MADCTL, (uint32_t)CASES[i].madctl, 1);
        send(INVON, 0, 0);
        open_window(0, 0, 2, 1);
        send_data(CASES[i].sent[0], (int)CASES[i].bytes);
        send_data(CASES[i].sent[1], (int)CASES[i].bytes);
        const rc_image *image = next_frame(play(text_of(PANEL "%s", CASES[i].panel))).image;
        for (int x = 0; x < 2; x++)
            assert_int_equal(rc_color_hex(rc_image_color(image, x, 0)), CASES[i].colors[x]);
    }
}

static void the_access_order_turns_and_mirrors(void **state)
{
    static const char *const PICTURES[] = {[0] = "abc. def. ....",
                                           [MV >> 5] = "ad.. be.. cf..",
                                           [MX >> 5] = ".cba .fed ....",
                                           [MY >> 5] = ".... def. abc.",
                                           [(MX | MY) >> 5] = ".... .fed .cba",
                                           [(MV | MX) >> 5] = "..da ..eb ..fc",
                                           [(MV | MY) >> 5] = "cf.. be.. ad..",
                                           [(MV | MX | MY) >> 5] = "..fc ..eb ..da"};
    for (uint32_t order = 0; order < RC_COUNT(PICTURES); order++) {
        start_in_16_bits();
        send(MADCTL, order << 5, 1);
        open_window(0, 0, 3, 2);
        send_pixels(0, 6);
        assert_string_equal(letters_of(next_frame(play(PANEL))), PICTURES[order]);
    }
}

/* The 135x240 panel, whose offsets differ with each rotation. */
static void a_drivers_offsets_put_each_rotation_in_a_corner(void **state)
{
    static const int ROTATIONS[][5] = {
        {MX | MY, 53, 40, 134, 239}, {MY | MV, 40, 52, 0, 239}, {0, 52, 40, 0, 0}, {MX | MV, 40, 53, 134, 0}};
    for (size_t i = 0; i < RC_COUNT(ROTATIONS); i++) {
        const int *rotation = ROTATIONS[i];
        start_in_16_bits();
        send(MADCTL, (uint32_t)rotation[0], 1);
        open_window(rotation[1], rotation[2], 1, 1);
        send_data(0xffff, 2);
        recording *r = play("'size': [135, 240], 'offset': [52, 40], 'memory_size': [240, 320]");
        assert_int_equal(rc_image_color(next_frame(r).image, rotation[3], rotation[4]), 0xffffff);
        assert_clean_end(r);
    }
}

static void writes_go_on_wrap_and_start_again(void **state)
{
    start_in_16_bits();
    open_window(0, 0, 2, 2);
    send_pixels(0, 3);
    send(NOP, 0xffff, 2);
    send(0xe0, 0x2c2a2b36, 4);
    send(RAMWRC, 0, 0);
    send_pixels(3, 5);
    send(SWRESET, 0, 0);
    send(RAMWR, 0, 0);
    send_pixels(8, 12);
    recording *r = play(PANEL);
    assert_string_equal(letters_of(next_frame(r)), "ab.. cd.. ....");
    assert_string_equal(letters_of(next_frame(r)), "ef.. gh.. ....");
    assert_string_equal(letters_of(next_frame(r)), "ijkl mnop qrst");
    assert_clean_end(r);
    assert_mentions(r->report.summary.text, "0xe0");
}

static void done_ends_frames_in_place_of_windows(void **state)
{
    start_in_16_bits();
    open_window(0, 0, 1, 1);
    send_pixels(0, 1);
    open_window(2, 1, 2, 2);
    send_pixels(1, 3);
    spi.now.values[DONE].value = 1;
    recording *r = play(PANEL ", 'done': 'fin'");
    assert_string_equal(letters_of(next_frame(r)), "a... ..bc ..d.");
    assert_clean_end(r);
}

static void pixels_beyond_the_memory_are_dropped_and_counted(void **state)
{
    start_in_16_bits();
    open_window(2, 2, 3, 2);
    send_pixels(0, 6);
    recording *r = play(PANEL);
    assert_string_equal(letters_of(next_frame(r)), ".... .... ..ab");
    assert_int_equal(rc_json_int(rc_json_get(finish_recording(r), "lcd"), "dropped"), 4);
    assert_mentions(r->warned.text, "(4, 2)");
    r = play(PANEL ", 'memory_size': [5, 4]");
    assert_string_equal(letters_of(next_frame(r)), ".... .... ..ab");
    assert_clean_end(r);
}

static void lost_pixels_and_bytes_get_warnings(void **state)
{
    start_in_16_bits();
    open_window(0, 0, 2, 2);
    send_pixels(0, 3);
    send_bits(true, (rc_logic){0xff, 0}, 5);
    const int cut = now();
    deselect();
    open_window(0, 0, 2, 2);
    send_pixels(4, 4);
    recording *r = play(PANEL);
    assert_string_equal(letters_of(next_frame(r)), "ef.. gh.. ....");
    assert_true(recording_passes(r, 0));
    assert_mentions(r->warned.text, "3 of 4");
    assert_mentions(r->warned.text, "clock %d", cut);
}

static void data_that_changes_with_the_edge_gets_a_warning(void **state)
{
    start_in_16_bits();
    open_window(0, 0, 1, 1);
    const int last = send_data(1, 2);
    spi.halves[2 * last - 1].values[DATA].value = 0;
    recording *r = play(PANEL);
    assert_string_equal(letters_of(next_frame(r)), "a... .... ....");
    assert_true(recording_passes(r, 0));
    assert_mentions(r->warned.text, "clock %d", last);
}

static void unknown_bits_fail_a_pixel_or_the_run(void **state)
{
    for (int signal = DATA; signal <= SELECT; signal++) {
        start_in_16_bits();
        const int at = now() - 1;
        open_window(0, 0, 2, 1);
        send_pixels(0, 1);
        send_data(0, 1);
        send_bits(true, (rc_logic){0, 0x10}, 8);
        recording *r = play(PANEL);
        assert_memory_equal(next_frame(r).facts.unknown, "\0\1\0", 3);
        assert_clean_end(r);
        spi.halves[2 * at].values[signal].unknown = 1;
        assert_false(recording_passes(play(PANEL), 1));
        assert_mentions(err.message, "(%s) is unknown", (const char *[]){"mosi", "ck", "rs", "cs"}[signal]);
    }
}

static void what_no_controller_can_do_is_a_mismatch(void **state)
{
    start_in_16_bits();
    open_window(3, 0, -1, 1);
    const int last = send_data(1, 2);
    assert_false(recording_passes(play(PANEL), 1));
    assert_mentions(err.message, "3 to 1");
    assert_mentions(err.message, "clock %d", last);
    start_in_16_bits();
    send(COLMOD, 0x11, 1);
    open_window(0, 0, 1, 1);
    send_pixels(0, 1);
    assert_false(recording_passes(play(PANEL), 1));
    assert_mentions(err.message, "0x11");
}

static void the_watchdog_waits_for_a_reset_but_not_in_a_write(void **state)
{
    start_in_16_bits();
    send(SWRESET, 0, 0);
    assert_int_equal(watch_recording(play(PANEL), 10000, 50), RC_OK);
    assert_int_equal(watch_recording(play(PANEL), 10000, 70), RC_ENVIRONMENT_ERROR);
    open_window(0, 0, 2, 2);
    send_pixels(0, 3);
    assert_int_equal(watch_recording(play(PANEL), 10000, 20), RC_ENVIRONMENT_ERROR);
    assert_mentions(err.message, "(ck)");
    assert_mentions(err.message, "3 of its window's 4");
    for (int i = 0; i < 5; i++) {
        send(RAMWR, 0, 0);
        send_pixels(0, 3);
    }
    assert_int_equal(watch_recording(play(PANEL), now(), 20), RC_ENVIRONMENT_ERROR);
    assert_mentions(err.message, "3 of 4");
    for (size_t i = 0; i < spi.count; i++)
        spi.halves[i].values[SELECT].value = 0;
    assert_int_equal(watch_recording(play(PANEL), now(), 20), RC_ENVIRONMENT_ERROR);
    assert_mentions(err.message, "select (cs)");
    release();
}

/* The verdict on a design that has sent nothing for 12 million clocks, which is 120 ms at 100 MHz. */
static rc_status watch_silence(const char *clocks)
{
    rc_bench bench;
    rc_decoder *decoder;
    MUST(read_bench_keys(
        text_of("'clocks': {%s}, 'lcd': {'sck': 'ck', 'data': 'mosi', 'dc': 'rs', " PANEL "}", clocks),
        &bench));
    const rc_decoder_kind *kind = bench.decoder.kind;
    MUST(kind->create(&arena, &bench.decoder, &(rc_decoder_setup){(int[]){1, 1, 1, 1, 0}}, &decoder, &err));
    MUST(kind->check_alive(decoder, 0, &err));
    decoder->cycle = 12000000;
    return kind->check_alive(decoder, 10, &err);
}

static void a_fast_clock_gets_more_clocks_for_the_reset(void **state)
{
    assert_int_equal(watch_silence("'clk': 100, 'slow': 0.01"), RC_OK);
    assert_int_equal(watch_silence("'clk': 25"), RC_ENVIRONMENT_ERROR);
    release();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(modes_0_and_3_work_at_any_rate),
        cmocka_unit_test(each_color_format_gives_its_bits),
        cmocka_unit_test(the_access_order_turns_and_mirrors),
        cmocka_unit_test(a_drivers_offsets_put_each_rotation_in_a_corner),
        cmocka_unit_test(writes_go_on_wrap_and_start_again),
        cmocka_unit_test(done_ends_frames_in_place_of_windows),
        cmocka_unit_test(pixels_beyond_the_memory_are_dropped_and_counted),
        cmocka_unit_test(lost_pixels_and_bytes_get_warnings),
        cmocka_unit_test(data_that_changes_with_the_edge_gets_a_warning),
        cmocka_unit_test(unknown_bits_fail_a_pixel_or_the_run),
        cmocka_unit_test(what_no_controller_can_do_is_a_mismatch),
        cmocka_unit_test(the_watchdog_waits_for_a_reset_but_not_in_a_write),
        cmocka_unit_test(a_fast_clock_gets_more_clocks_for_the_reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
