/* The raycaster against the oracle, on seeded random levels. */
#include "tests/oracle/oracle.h"
#include "tests/support/levels.h"

static const double PERCENT[] = {[FLAT] = 99.5, [TEXTURED_WALLS] = 98, [TEXTURED_FLOORS] = 97};

typedef struct trial {
    level_recipe recipe;
    int width, height;
    bool lenient;
    const char *extra; /* scene keys */
} trial;

/* Every look and both projections come round in six seeds. */
static trial trial_for(int seed)
{
    seed_random((uint64_t)seed);
    const int width = random_int(5, 24), depth = random_int(5, 24);
    return (trial){{width, depth, 0.12, (level_look)(seed % 3)},
                   320,
                   200,
                   false,
                   seed % 2 ? "'raycast': {'projection': 'angular'}," : ""};
}

static const rc_scene *scene_for(const trial *t, const random_level *level, const char *camera)
{
    return scene_of(text_of("{'size': [%d, %d], 'background': '#123456', %s 'camera': {%s}, 'level': %s}",
                            t->width, t->height, t->extra, camera, level->json));
}

static void check(const trial *t, const random_level *level, const char *camera)
{
    assert_near_oracle(scene_for(t, level, camera), (oracle_bound){PERCENT[t->recipe.look], 0, t->lenient});
    release();
}

static void check_any_pose(const trial *t, const char *more)
{
    const random_level level = make_level(t->recipe);
    const char *place = random_place(&level);
    const double yaw = random_real(-400, 400), fov = random_real(30, 120);
    check(t, &level, text_of("'position': %s, 'yaw': %.9g, 'fov': %.9g %s", place, yaw, fov, more));
}

static void reference_pictures(void **state)
{
    assert_levels_near_references(RC_RAYCAST, 98);
}

static void half_a_pixel_is_noticed(void **state)
{
    const rc_scene *scene = scene_at(text_of("%s/tests/oracle/scenes/level-floor.json", getenv("ROOT")));
    const rc_image picture = draw(scene, 0);
    rc_pose pose = pose_at(scene, 0);
    pose.yaw += 0.5 * pose.fov / scene->width;
    assert_true(oracle_agreement(scene, &pose, &picture, (oracle_bound){0}) < 97);
}

static void any_pose(void **state)
{
    for (int seed = 0; seed < 36; seed++) {
        const trial t = trial_for(seed);
        check_any_pose(&t, text_of(", 'pitch': %g", seed < 18 ? 0 : random_real(-50, 50)));
    }
}

static void any_cell_and_texture_size(void **state)
{
    for (int seed = 100; seed < 124; seed++) {
        trial t = trial_for(seed);
        const double unit = pow(10, random_real(-4, 4));
        for (int axis = 0; axis < 3; axis++)
            t.recipe.cell_size.axis[axis] = unit * random_real(0.3, 3);
        t.recipe.texture_limit = seed < 112 ? 40 : 700;
        t.lenient = seed >= 112;
        check_any_pose(&t, "");
    }
}

static void wrap_open_edges_near_and_far(void **state)
{
    for (int seed = 200; seed < 236; seed++) {
        trial t = trial_for(seed);
        t.recipe.open = true;
        t.recipe.wrap = seed < 218;
        t.recipe.density = 0.04;
        check_any_pose(&t, seed / 6 % 3 == 0 ? "" : seed / 6 % 3 == 1 ? ", 'far': 4.3" : ", 'near': 2.1");
    }
}

static void on_axes_and_through_corners(void **state)
{
    for (int seed = 300; seed < 348; seed++) {
        trial t = trial_for(seed);
        t.width = 321;
        t.height = 201;
        t.lenient = true;
        const random_level level = make_level(t.recipe);
        check(&t, &level,
              text_of("'position': %s, 'yaw': %d, 'fov': 90", place_in_air(&level, 0.5, 0.5, 0.5),
                      seed / 6 * 45));
    }
}

static void no_ray_slips_between_walls_that_touch(void **state)
{
    for (int i = 0; i < 16; i++) {
        const rc_image picture = draw(
            scene_of(text_of(
                "{'size': [301, 1], 'background': '#ff00ff', 'raycast': {'projection': '%s'},"
                "'level': {'rows': ['..1..', '.1.1.', '1...1', '.1.1.', '..1..'], 'walls': {'1': '#888'}},"
                "'camera': {'position': [2.5, 0.5, 2.5], 'yaw': %d, 'fov': 90}}",
                i % 2 ? "angular" : "planar", i / 2 * 45)),
            0);
        for (int x = 0; x < picture.width; x++)
            assert_int_not_equal(rc_image_color(&picture, x, 0), RC_RGB(0xff, 0, 0xff));
    }
}

static void eye_against_a_wall(void **state)
{
    static const double GAPS[] = {1e-2, 1e-3, 1e-4, 1e-6};
    for (int seed = 400; seed < 448; seed++) {
        trial t = trial_for(seed);
        t.recipe.width = t.recipe.depth = 3;
        const random_level level = make_level(t.recipe);
        const double gap = GAPS[seed / 6 % 4], across = seed / 24 % 2 ? gap : 1 - gap;
        check(&t, &level,
              text_of("'position': %s, 'yaw': %g", place_in_air(&level, across, 0.47, 0.41),
                      random_real(-80, 80) + (across < 0.5 ? 180 : 0)));
    }
}

static void eye_exactly_on_a_face_sees_that_wall(void **state)
{
    for (int x = 1; x <= 2; x++) {
        const rc_image picture = draw(
            scene_of(text_of("{'size': [9, 9], 'camera': {'position': [%d, 0.5, 0.5], 'yaw': %d}, 'level': {"
                             "'rows': ['1.1.2'], 'side_shade': false, 'walls': {'1': '#f00', '2': '#00f'}}}",
                             x, x == 1 ? 180 : 0)),
            0);
        for (int i = 0; i < 81; i++)
            assert_int_equal(rc_image_color(&picture, i % 9, i / 9), RC_RGB(0xff, 0, 0));
    }
}

static void across_a_large_level(void **state)
{
    for (int seed = 500; seed < 506; seed++) {
        trial t = trial_for(seed);
        t.recipe = (level_recipe){256, 256, 0.002, t.recipe.look};
        const random_level level = make_level(t.recipe);
        check(&t, &level, text_of("'position': [1.3, 0.5, 1.6], 'yaw': 44, 'fov': %d", seed < 503 ? 60 : 10));
    }
}

static void any_picture_size(void **state)
{
    static const int SIZES[][2] = {{1, 1}, {2, 3},    {1, 200},     {200, 1},
                                   {7, 5}, {193, 65}, {1920, 1080}, {3840, 2160}};
    for (int seed = 600; seed < 648; seed++) {
        trial t = trial_for(seed);
        t.width = SIZES[(seed - 600) / 6][0];
        t.height = SIZES[(seed - 600) / 6][1];
        t.lenient = t.width < 320;
        check_any_pose(&t, "");
    }
}

static void fewer_colour_bits_and_table_sizes(void **state)
{
    for (int seed = 700; seed < 716; seed++) {
        trial t = trial_for(seed);
        t.extra = text_of("'color_bits': %d, 'raycast': {'projection': '%s', 'trig_samples': %d},",
                          seed % 8 + 1, seed % 2 ? "angular" : "planar", random_int(128, 32768));
        check_any_pose(&t, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reference_pictures),
        cmocka_unit_test(half_a_pixel_is_noticed),
        cmocka_unit_test(any_pose),
        cmocka_unit_test(any_cell_and_texture_size),
        cmocka_unit_test(wrap_open_edges_near_and_far),
        cmocka_unit_test(on_axes_and_through_corners),
        cmocka_unit_test(no_ray_slips_between_walls_that_touch),
        cmocka_unit_test(eye_against_a_wall),
        cmocka_unit_test(eye_exactly_on_a_face_sees_that_wall),
        cmocka_unit_test(across_a_large_level),
        cmocka_unit_test(any_picture_size),
        cmocka_unit_test(fewer_colour_bits_and_table_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
