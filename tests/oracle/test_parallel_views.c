/* `ortho`, in trace and raster. */
#include "tests/oracle/oracle.h"
#include "tests/support/furnishings.h"
#include "tests/support/triangles.h"

static const char *const ENGINES[] = {"trace", "raster"};

/* A random scene, seen in parallel from the same place. */
static rc_scene parallel_scene(int seed, triangle_recipe recipe, double width)
{
    rc_scene scene = *random_triangle_scene(seed, recipe);
    scene.camera.start.pose.ortho = width * recipe.unit;
    scene.camera.has_ortho = true;
    scene.width = 140;
    scene.height = 80;
    return scene;
}

static void assert_right_everywhere(const rc_scene *scene, double percent)
{
    assert_near_oracle(scene, (oracle_bound){percent, 3});
    draw_with_every_isa(scene, 0);
}

static void flat_and_glossy_objects_at_any_unit(void **state)
{
    for (int seed = 0; seed < 12; seed++) {
        const bool glossy = seed >= 4;
        const double unit = (const double[]){1, 1e-4, 3e3}[seed % 3];
        const char *keys = text_of("'engine': '%s',", ENGINES[seed / 2 % 2]);
        rc_scene scene = parallel_scene(seed, (triangle_recipe){unit, glossy, keys}, 3 + seed % 5);
        assert_right_everywhere(&scene, glossy ? 99 : 99.5);
        const rc_image picture = draw(&scene, 0);
        rc_pose wider = pose_at(&scene, 0);
        wider.ortho *= 1.02;
        assert_true(seed > 1 || oracle_agreement(&scene, &wider, &picture, (oracle_bound){0, 3}) < 99);
        release();
    }
}

static void shadows_and_mirrors(void **state)
{
    for (int seed = 0; seed < 4; seed++) {
        const rc_scene scene = parallel_scene(
            seed, (triangle_recipe){1, seed > 1, "'trace': {'shadows': true, 'bounces': 2},"}, 5);
        assert_right_everywhere(&scene, 99);
        release();
    }
}

/* Some sprites are behind the eye, and some cross the near or the far plane. */
static void sprites_fog_and_the_sky(void **state)
{
    write_sprite_texture("sprite.png", 7, 9, 8);
    for (int seed = 0; seed < 8; seed++) {
        seed_random(seed);
        const double unit = seed % 3 ? 1 : 1e3;
        const char *sprites = "";
        for (int i = 0; i < 12; i++)
            sprites = text_of("%s%s{'texture': 'sprite.png', 'position': %s, 'size': [%g, %g]}", sprites,
                              i ? ", " : "", random_point(unit * (i < 8 ? 2 : 4)), unit, 1.5 * unit);
        const char *keys =
            text_of("'sprites': [%s], 'sky': %s, 'fog': {'color': '#8090a0', 'start': %g, 'end': %g}, %s,",
                    sprites, random_sky(), 2 * unit, 9 * unit,
                    seed % 3 == 1 ? "'engine': 'raster'"
                    : seed % 3    ? "'trace': {'bounces': 1}"
                                  : "'engine': 'trace'");
        const rc_scene scene = parallel_scene(seed, (triangle_recipe){unit, seed > 3, keys}, 7);
        assert_right_everywhere(&scene, 99);
        release();
    }
}

static void sprites_from_any_angle_and_distance(void **state)
{
    static const double PITCHES[] = {0, -35, 80, -90, 130, -35};
    write_sprite_texture("sprite.png", 7, 9, 8);
    for (size_t i = 0; i < RC_COUNT(PITCHES); i++) {
        const rc_scene *scene = scene_of(text_of(
            "{'size': [70, 50], 'level': {'rows': ['1..', '...', '..1'], 'roof': false, 'walls': {'1': "
            "'#c04020'}},"
            "'fog': {'color': '#0000ff', 'end': 1e5}, 'camera': {'position': %s, 'yaw': 20, 'pitch': %g, "
            "'ortho': 6.1, 'roll': 10},"
            "'sprites': [{'texture': 'sprite.png', 'position': [1.5, 0, 1.5], 'size': [1, 3]},"
            "{'texture': 'sprite.png', 'position': [1.9, -0.5, 1.8], 'size': [2, 3]},"
            "{'texture': 'sprite.png', 'position': [%g, %g, %g], 'size': [3, 3]}]}",
            text_of("[%g, %g, %g]", 1.5 - 4.7 * cos(PITCHES[i] * M_PI / 180),
                    0.47 - 5 * sin(PITCHES[i] * M_PI / 180), 1.5 - 1.7 * cos(PITCHES[i] * M_PI / 180)),
            PITCHES[i], 5e4 * cos(M_PI / 9), i ? 1e6 : 0, 5e4 * sin(M_PI / 9)));
        assert_int_equal(scene->engine, RC_TRACE);
        assert_right_everywhere(scene, 99);
    }
}

/* A parallel view does not depend on the eye's distance, and keeps its precision in a close-up. */
static void far_eyes_and_close_ups(void **state)
{
    static const double WIDTHS[] = {4, 4, 0.004, 0.004, 3000, 3000};
    for (int i = 0; i < 6; i++) {
        rc_scene scene = parallel_scene(
            5, (triangle_recipe){1, true, text_of("'engine': '%s',", ENGINES[i % 2])}, WIDTHS[i]);
        rc_pose *pose = &scene.camera.start.pose;
        pose->position = rc_vec_scale(pose->position, 600);
        assert_right_everywhere(&scene, 99);
        release();
    }
}

static const rc_scene *line_scene(const char *camera)
{
    write_text("line.obj", "v 1 0 -8 0 0 0\nv 9 0 8 1 1 1\nl 1 2\n");
    return scene_of(text_of("{'size': [64, 3], 'background': '#0000ff', 'objects': [{'file': 'line.obj'}],"
                            "'camera': {'position': [0, 0, 0], %s}}",
                            camera));
}

static void a_line_s_colours_are_linear_also_when_it_is_clipped(void **state)
{
    static const struct {
        const char *camera;
        double width;
        int first;
    } CASES[] = {{"'ortho': 16", 16, 0}, {"'ortho': 2", 2, 0}, {"'ortho': 16, 'near': 5", 16, 32}};
    for (size_t i = 0; i < RC_COUNT(CASES); i++) {
        const rc_image picture = draw_with_every_isa(line_scene(CASES[i].camera), 0);
        assert_in_range(count_pixels_of(&picture, RC_RGB(0, 0, 255)), 2 * 64 + CASES[i].first - 1,
                        2 * 64 + CASES[i].first);
        for (int x = CASES[i].first; x < 64; x++) {
            const rc_color grey = (rc_color)lround(255 * (0.5 + (x - 31.5) / 64 * CASES[i].width / 16));
            assert_true(colors_agree(rc_image_color(&picture, x, 1), grey * 0x010101, 3));
        }
    }
}

static void keyframes_zoom_and_cut_between_projections(void **state)
{
    const rc_scene *scene = line_scene(
        "'keyframes': [{'frame': 0, 'fov': 50}, {'frame': 2, 'ortho': 8}, {'frame': 4, 'ortho': 16},"
        "{'frame': 6, 'yaw': 1}, {'frame': 8, 'fov': 70}]");
    static const double WIDTHS[] = {0, 0, 8, 12, 16, 16, 16, 16, 0};
    for (int frame = 0; frame < 9; frame++)
        assert_true(pose_at(scene, frame).ortho == WIDTHS[frame]);
    assert_true(pose_at(scene, 1).fov == 50 && pose_at(scene, 8).fov == 70);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_and_glossy_objects_at_any_unit),
        cmocka_unit_test(shadows_and_mirrors),
        cmocka_unit_test(sprites_fog_and_the_sky),
        cmocka_unit_test(sprites_from_any_angle_and_distance),
        cmocka_unit_test(far_eyes_and_close_ups),
        cmocka_unit_test(a_line_s_colours_are_linear_also_when_it_is_clipped),
        cmocka_unit_test(keyframes_zoom_and_cut_between_projections),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
