/* A scene's frames are compared with the C model, which also draws their neighbours. */
#include "core/sim/scoreboard.h"
#include "tests/support/support.h"

enum { FRAMES = 5 };

/* The cause of each frame, when frames 0, 1, ... of a design show frames `shown` of the scene. */
static const char *causes_of(const int *shown)
{
    const rc_scene *scene =
        scene_of("{'size': [48, 32], 'level': {'rows': ['1212', '2..1', '1212'],"
                 " 'walls': {'1': '#c04020', '2': '#2080e0'}}, 'camera': {'keyframes': ["
                 " {'frame': 0, 'position': [1.3, 0.5, 1.4]}, {'frame': 4, 'yaw': 100}]}}");
    rc_world world;
    rc_frames frames;
    rc_sim sim = {.world = &world, .frames = &frames};
    MUST(rc_world_create(&arena, scene, &world, &err));
    MUST(rc_frames_choose(&arena, NULL, FRAMES, &frames, &err));
    MUST(rc_results_create(&arena, &(rc_compare_rules){0}, &sim.results, &err));
    rc_scoreboard scoreboard = {&arena, &sim, RC_UNKNOWN_FAIL, (int[]){8, 8, 8}};
    for (int frame = 0; frame < FRAMES; frame++) {
        const rc_image image = draw(scene, shown[frame]);
        MUST(rc_scoreboard_add(&scoreboard, frame, &(rc_captured){&image}, NULL, &err));
    }
    cJSON *report;
    MUST(rc_json_create(&arena, &report, &err));
    rc_results_to_json(sim.results, report);
    const char *causes = "";
    for (const cJSON *frame = rc_json_get(report, "frames")->child; frame; frame = frame->next) {
        const cJSON *cause = rc_json_get(frame, "cause");
        causes = !cause                         ? text_of("%s match", causes)
                 : rc_json_get(cause, "offset") ? text_of("%s %+d", causes, rc_json_int(cause, "offset"))
                                                : text_of("%s %s", causes, rc_json_text(cause, "kind"));
    }
    return causes + 1;
}

static void frames_are_early_or_late_against_the_model(void **state)
{
    assert_string_equal(causes_of((int[]){0, 0, 1, 2, 3}), "match -1 -1 -1 -1");
    assert_string_equal(causes_of((int[]){1, 2, 3, 4, 0}), "+1 +1 +1 +1 +1");
    assert_string_equal(causes_of((int[]){2, 1, 0, 3, 0}), "+2 match -2 match none");
    assert_string_equal(causes_of((int[]){0, 1, 2, 4, 3}), "match match match +1 -1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(frames_are_early_or_late_against_the_model)};
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    release();
    return failed;
}
