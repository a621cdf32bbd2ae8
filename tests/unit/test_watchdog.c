/* A design that is never ready is given up on, however slowly its pictures come. */
#include "core/capture/video/watchdog.h"
#include "tests/support/support.h"

static rc_video_decoder waiting_for_ready(double frame_seconds)
{
    static const cJSON READY = {.valuestring = "done"};
    return (rc_video_decoder){
        .setup.frame_seconds = frame_seconds,
        .video = {.pins[RC_PIN_READY].expression = &READY, .clocks_per_pixel = 1, .lines_per_pixel = 1}};
}

static rc_status check_at(rc_video_decoder *decoder, int skipped, double seconds)
{
    decoder->skipped = skipped;
    return rc_watchdog_check(&decoder->base, seconds, &err);
}

static void ready_may_stay_low_for_five_minutes_a_frame(void **state)
{
    rc_video_decoder decoder = waiting_for_ready(0);
    assert_int_equal(check_at(&decoder, 50, 299), RC_OK);
    assert_int_equal(check_at(&decoder, 0, 1000), RC_OK);
    assert_int_equal(check_at(&decoder, 50, 1299), RC_OK);
    assert_int_equal(check_at(&decoder, 50, 1301), RC_ENVIRONMENT_ERROR);
    assert_non_null(strstr(err.message, "done"));
    assert_non_null(strstr(err.message, "50 pictures"));
}

static void a_core_that_is_known_to_be_slow_gets_longer(void **state)
{
    rc_video_decoder decoder = waiting_for_ready(1000);
    assert_int_equal(check_at(&decoder, 50, 1299), RC_OK);
    assert_int_equal(check_at(&decoder, 50, 1301), RC_ENVIRONMENT_ERROR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(ready_may_stay_low_for_five_minutes_a_frame),
                                       cmocka_unit_test(a_core_that_is_known_to_be_slow_gets_longer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
