/* A design that is never ready is given up on, however slowly its pictures come. */
#include "core/capture/video/watchdog.h"
#include "tests/support/support.h"

static rc_status check_at(rc_stall_watch *watch, int skipped, double seconds)
{
    static const cJSON READY = {.valuestring = "done"};
    const rc_decoder decoder = {
        .video = {.pins[RC_PIN_READY] = &READY, .clocks_per_pixel = 1, .lines_per_pixel = 1},
        .skipped = skipped};
    return rc_stall_check(watch, &decoder, seconds, &err);
}

static void ready_may_stay_low_for_five_minutes_a_frame(void **state)
{
    rc_stall_watch watch = {0};
    assert_int_equal(check_at(&watch, 50, 299), RC_OK);
    assert_int_equal(check_at(&watch, 0, 1000), RC_OK);
    assert_int_equal(check_at(&watch, 50, 1299), RC_OK);
    assert_int_equal(check_at(&watch, 50, 1301), RC_ENVIRONMENT_ERROR);
    assert_non_null(strstr(err.message, "ready (done) was not high for 50 pictures"));
}

static void a_core_that_is_known_to_be_slow_gets_longer(void **state)
{
    rc_stall_watch watch = {.grace = 1000};
    assert_int_equal(check_at(&watch, 50, 1299), RC_OK);
    assert_int_equal(check_at(&watch, 50, 1301), RC_ENVIRONMENT_ERROR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(ready_may_stay_low_for_five_minutes_a_frame),
                                       cmocka_unit_test(a_core_that_is_known_to_be_slow_gets_longer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
