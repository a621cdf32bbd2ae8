/* A pass needs every piece of evidence. */
#include "core/report/verdict.h"
#include "tests/support/support.h"

static rc_evidence after(int requested, rc_frame_result second)
{
    rc_evidence evidence = {.counts[RC_FRAMES_REQUESTED] = requested};
    rc_evidence_add_frame(&evidence, &(rc_frame_result){.name = "frame_0.png", .compared = 4}, true);
    rc_evidence_add_frame(&evidence, &second, true);
    return evidence;
}

static rc_status status_of(rc_evidence evidence)
{
    return rc_verdict_of(&evidence).status;
}

static const rc_frame_result MATCH = {.name = "frame_1.png", .compared = 4};

static void no_evidence_is_no_pass(void **state)
{
    (void)state;
    assert_int_not_equal(status_of((rc_evidence){0}), RC_OK);
    assert_int_not_equal(status_of((rc_evidence){.goal = RC_GOAL_CAPTURE}), RC_OK);
    assert_int_equal(status_of((rc_evidence){.goal = RC_GOAL_NONE}), RC_OK);
}

static void each_frame_must_be_made(void **state)
{
    (void)state;
    assert_int_equal(status_of(after(2, MATCH)), RC_OK);
    assert_int_equal(status_of(after(3, MATCH)), RC_ENVIRONMENT_ERROR);
    assert_int_equal(status_of(after(2, (rc_frame_result){.name = "frame_0.png (again)", .compared = 4})),
                     RC_ENVIRONMENT_ERROR);
    for (rc_frame_status status = RC_FRAME_MISMATCH; status < RC_FRAME_STATUSES; status++)
        assert_int_equal(status_of(after(2, (rc_frame_result){.name = "frame_1.png", .status = status})),
                         RC_MISMATCH);
}

static void each_frame_must_be_compared_unless_it_is_only_captured(void **state)
{
    (void)state;
    rc_evidence evidence = after(2, (rc_frame_result){.name = "frame_1.png", .ignored = 4});
    assert_int_equal(status_of(evidence), RC_MISMATCH);
    evidence.goal = RC_GOAL_CAPTURE;
    assert_int_equal(status_of(evidence), RC_OK);
}

static void complaints_count_though_all_frames_match(void **state)
{
    (void)state;
    rc_evidence evidence = after(2, MATCH);
    evidence.warnings = 1;
    assert_int_equal(status_of(evidence), RC_OK);
    evidence.strict = true;
    assert_int_equal(status_of(evidence), RC_MISMATCH);
    evidence.failure = RC_ENVIRONMENT_ERROR;
    assert_int_equal(status_of(evidence), RC_ENVIRONMENT_ERROR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_evidence_is_no_pass),
        cmocka_unit_test(each_frame_must_be_made),
        cmocka_unit_test(each_frame_must_be_compared_unless_it_is_only_captured),
        cmocka_unit_test(complaints_count_though_all_frames_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
