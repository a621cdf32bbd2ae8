/* Recorded writes must leave the memory that a plain array would have. No simulator runs. */
#include "tests/support/recording.h"

enum { GRAY, WRITE = RC_COLOR_SIGNALS, DONE, X, Y, ADDRESS, SIGNALS };
enum { WIDTH = 5, HEIGHT = 3, PIXELS = WIDTH * HEIGHT, CLOCKS = 400 };

#define XY "'x': 'x', 'y': 'y'"
#define XY_DONE XY ", 'done': 'fin'"

/* After these clocks, the last one lasts. */
static rc_logic script[CLOCKS][SIGNALS];

static void record(void *design, int64_t cycle, rc_logic *values)
{
    memcpy(values, script[RC_MIN(cycle, CLOCKS - 1)], sizeof script[0]);
}

static int clear(void **state)
{
    memset(script, 0, sizeof script);
    release();
    return 0;
}

static void put(int cycle, int x, int y, int gray)
{
    rc_logic *clock = script[cycle];
    clock[WRITE].value = 1;
    clock[X].value = (uint32_t)x;
    clock[Y].value = (uint32_t)y;
    clock[ADDRESS].value = (uint32_t)(y * WIDTH + x);
    clock[GRAY].value = (uint32_t)gray;
}

static void fill(int count)
{
    for (int i = 0; i < count; i++)
        put(10 + i, i % WIDTH, i / WIDTH % HEIGHT, i);
}

static const char *keys_of(const char *keys, const char *other)
{
    return text_of("'framebuffer': {'gray': 'g', 'write': 'we', 'size': [5, 3], %s}%s", keys, other);
}

static recording *play(const char *keys, const char *other)
{
    return play_recording(keys_of(keys, other), (int[MAX_RECORDED_SIGNALS]){8, [X] = 16, 16, 32}, record,
                          NULL);
}

typedef struct memory {
    rc_color colors[PIXELS];
    int64_t cycles[PIXELS];
    int dropped;
} memory;

/* Plays the script from `cycle` to the end of a frame, and returns the clock after that. */
static int run_model(memory *m, int cycle, bool by_address, bool has_done)
{
    for (int writes = 0;; cycle++) {
        const rc_logic *clock = script[cycle];
        const uint32_t at = clock[ADDRESS].value;
        const bool inside = by_address ? at < PIXELS : clock[X].value < WIDTH && clock[Y].value < HEIGHT;
        m->dropped += clock[WRITE].value && !inside;
        if (clock[WRITE].value && inside) {
            m->colors[at] = clock[GRAY].value * 0x010101;
            m->cycles[at] = cycle;
            writes++;
        }
        if (has_done ? cycle > 0 && clock[DONE].value > script[cycle - 1][DONE].value : writes == PIXELS)
            return cycle + 1;
    }
}

static void random_writes_give_the_memory_and_its_cycles(void **state)
{
    for (int seed = 0; seed < 400; seed++) {
        const bool by_address = seed & 1, has_done = seed & 2;
        seed_random((uint64_t)seed);
        for (int cycle = 0; cycle < CLOCKS; cycle++) {
            put(cycle, random_int(-1, WIDTH), random_int(-1, HEIGHT), random_int(0, 255));
            script[cycle][WRITE].value = random_int(0, 3) > 0;
            script[cycle][DONE].value = random_int(0, 9) == 0;
        }
        recording *r = play(text_of("%s%s, 'background': '#123456'", by_address ? "'address': 'a'" : XY,
                                    has_done ? ", 'done': 'fin'" : ""),
                            ", 'changes': [{'frame': 3, 'inputs': {}}]");
        memory m = {0};
        for (int i = 0; i < PIXELS; i++) {
            m.colors[i] = RC_RGB(0x12, 0x34, 0x56);
            m.cycles[i] = -1;
        }
        for (int number = 0, cycle = 0; number < 3; number++) {
            const rc_captured frame = next_frame(r);
            cycle = run_model(&m, cycle, by_address, has_done);
            /* Inputs change there, so no later clock may have been asked for. */
            assert_int_equal(r->cycle, cycle);
            for (int i = 0; i < PIXELS; i++) {
                assert_int_equal(rc_image_color(frame.image, i % WIDTH, i / WIDTH), m.colors[i]);
                assert_int_equal(cycle_of_pixel(&frame, i % WIDTH, i / WIDTH), m.cycles[i]);
            }
        }
        assert_int_equal(rc_json_int(rc_json_get(finish_recording(r), "framebuffer"), "dropped"), m.dropped);
        assert_int_equal(strstr(r->warned.text, "dropped") != NULL, m.dropped > 0);
        assert_int_equal(r->report.mismatches.count, 0);
        release();
    }
}

static void a_negative_coordinate_is_named_as_such(void **state)
{
    fill(PIXELS);
    put(4, -3, 2, 0);
    recording *r = play(XY, "");
    assert_true(recording_passes(r, 1));
    assert_mentions(r->warned.text, "(-3, 2) at clock 4");
}

static void an_unknown_pixel_lasts_until_it_is_overwritten(void **state)
{
    put(2, 1, 1, 0);
    script[2][GRAY].unknown = 4;
    put(25, 1, 1, 7);
    script[10][DONE].value = script[20][DONE].value = script[30][DONE].value = 1;
    recording *r = play(XY_DONE, "");
    assert_true(next_frame(r).facts.unknown[WIDTH + 1]);
    assert_true(next_frame(r).facts.unknown[WIDTH + 1]);
    assert_null(next_frame(r).facts.unknown);
    finish_recording(r);
    assert_mentions(r->warned.text, "no pixel");
    assert_mentions(r->warned.text, "clock 20");
}

static void an_unknown_control_is_never_silent(void **state)
{
    static const char *const NAMES[SIGNALS] = {[WRITE] = "(we)", "(fin)", "(x)", "(y)", "(a)"};
    for (int signal = WRITE; signal < SIGNALS; signal++) {
        clear(NULL);
        fill(PIXELS);
        script[40][DONE].value = script[12][signal].unknown = 1;
        const char *keys = signal == ADDRESS ? "'address': 'a', 'done': 'fin'" : XY_DONE;
        assert_false(recording_passes(play(keys, ""), 1));
        assert_mentions(err.message, "%s", NAMES[signal]);
        assert_mentions(err.message, "clock 12");
        recording *r = play(keys, ", 'unknown': 'ignore'");
        assert_true(recording_passes(r, 1));
        assert_mentions(r->warned.text, "%s", NAMES[signal]);
        /* At start-up it is a warning, and a place that is not written to does not matter. */
        script[12][signal].unknown = 0;
        script[0][signal].unknown = 1;
        r = play(keys, "");
        assert_true(recording_passes(r, 1));
        assert_int_equal(strstr(r->warned.text, NAMES[signal]) != NULL, signal < X);
    }
}

static void too_many_writes_get_a_warning(void **state)
{
    for (int surplus = 0; surplus <= PIXELS; surplus++) {
        fill(PIXELS + surplus);
        recording *r = play(XY, "");
        assert_true(recording_passes(r, 1));
        assert_int_equal(strstr(r->warned.text, "clock 25") != NULL, surplus % PIXELS != 0);
    }
}

static void the_watchdog_tells_a_hung_design_from_a_slow_one(void **state)
{
    fill(PIXELS - 1);
    assert_int_equal(watch_recording(play(XY, ""), 25, 30), RC_OK);
    assert_int_equal(watch_recording(play(XY, ""), 1000, 20), RC_ENVIRONMENT_ERROR);
    assert_mentions(err.message, "(we)");
    assert_mentions(err.message, "14 of the 15");
    assert_mentions(err.message, "clock 23");
    put(CLOCKS - 1, 0, 0, 0);
    assert_int_equal(watch_recording(play(XY_DONE, ""), 500, 15), RC_OK);
    assert_int_equal(watch_recording(play(XY_DONE, ""), 5000, 20), RC_ENVIRONMENT_ERROR);
    assert_mentions(err.message, "(fin)");
}

static void a_bench_gives_the_place_in_one_way(void **state)
{
    rc_bench bench;
    assert_int_equal(read_bench_keys(keys_of("'x': 'x'", ""), &bench), RC_BAD_INPUT);
    assert_int_equal(read_bench_keys(keys_of(XY ", 'address': 'a'", ""), &bench), RC_BAD_INPUT);
    assert_mentions(err.message, "\"address\"");
    assert_int_equal(read_bench_keys(keys_of(XY, ", 'timing': {}"), &bench), RC_BAD_INPUT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(random_writes_give_the_memory_and_its_cycles, clear),
        cmocka_unit_test_teardown(a_negative_coordinate_is_named_as_such, clear),
        cmocka_unit_test_teardown(an_unknown_pixel_lasts_until_it_is_overwritten, clear),
        cmocka_unit_test_teardown(an_unknown_control_is_never_silent, clear),
        cmocka_unit_test_teardown(too_many_writes_get_a_warning, clear),
        cmocka_unit_test_teardown(the_watchdog_tells_a_hung_design_from_a_slow_one, clear),
        cmocka_unit_test_teardown(a_bench_gives_the_place_in_one_way, clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
