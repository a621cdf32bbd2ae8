/* One world for all engines. */
#include "tests/support/levels.h"

static void every_engine_draws_the_same_level(void **state)
{
    seed_random(5);
    const random_level level =
        make_level((level_recipe){14, 11, 0.12, TEXTURED_FLOORS, .cell_size = rc_vec(3, 2, 4)});
    rc_scene scene = *scene_of(text_of("{'camera': {'position': %s, 'yaw': 33, 'fov': 80}, 'level': %s}",
                                       random_place(&level), level.json));
    rc_image pictures[RC_ENGINE_COUNT];
    for (int engine = 0; engine < RC_ENGINE_COUNT; engine++) {
        scene.engine = (rc_engine_id)engine;
        pictures[engine] = draw(&scene, 0);
        for (int other = 0; other < engine; other++)
            assert_in_range(count_differences(&pictures[other], &pictures[engine], 0), 0, 640 * 480 / 500);
    }
    scene.camera.start.pose.yaw += 0.05;
    const rc_image turned = draw(&scene, 0);
    assert_true(count_differences(&pictures[0], &turned, 0) > 640 * 480 / 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_engine_draws_the_same_level)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
