/* Cut-outs, emission, mipmaps, wrap modes, tints and directional lights against the oracle. */
#include "core/imageio/png/encode.h"
#include "core/scene/level/level_mesh.h"
#include "tests/oracle/oracle.h"
#include "tests/support/looks.h"
#include "tests/support/programs.h"

static const oracle_bound TEXTURED = {99, 3, false};

static int trials(int quick)
{
    return is_full_run() ? 8 * quick : quick;
}

static double agreement(const rc_scene *drawn, const rc_scene *judged)
{
    const rc_image picture = draw_with_every_isa(drawn, 0);
    const rc_pose pose = pose_at(judged, 0);
    return oracle_agreement(judged, &pose, &picture, TEXTURED);
}

static void assert_agrees(const rc_scene *scene, const char *name)
{
    const double percent = agreement(scene, scene);
    printf("%s by %s: %.3f%%\n", name, rc_engine_names[scene->engine], percent);
    assert_true(percent >= TEXTURED.percent);
}

static void random_scenes(void **state)
{
    static const char *const KEYS[] = {"'trace': {'shadows': true},", "'engine': 'raster',",
                                       "'trace': {'bounces': 2},", "'engine': 'trace',",
                                       "'engine': 'raster', 'shading': false,"};
    for (int seed = 0; seed < trials(5); seed++) {
        assert_agrees(random_scene_with_looks(seed,
                                              seed % 7 == 1   ? 1e4
                                              : seed % 7 == 3 ? 1e-3
                                                              : 1,
                                              KEYS[seed % 5]),
                      text_of("seed %d", seed));
        release();
    }
}

/* A fence with holes before a mirror, on a plain that runs to the horizon. */
static const rc_scene *yard(const char *keys, const char *camera, const char *ground, const char *fence,
                            const char *light)
{
    seed_random(1);
    const rc_image texture = random_rgba(48, 20);
    MUST(rc_png_save(&texture, "rgba.png", &err));
    write_text("plain.obj", "v -300 0 -300\nv -300 0 300\nv 300 0 300\nv 300 0 -300\n"
                            "vt -40 -90\nvt -40 90\nvt 40 90\nvt 40 -90\nf 1/1 2/2 3/3 4/4\n");
    write_text("fence.obj",
               "v -2 0 0\nv 2 0 0\nv 2 2 0\nv -2 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    return scene_of(
        text_of("{%s, 'size': [320, 200], 'background': '#5080c0', 'lights': [{%s}],"
                "'camera': {'position': [3, 2.3, 4], 'look_at': [0, 0.9, 0], %s}, 'objects': ["
                "{'file': 'plain.obj', 'material': {'texture': 'rgba.png', 'ambient': 0.3, %s}},"
                "{'file': 'fence.obj', 'material': {'texture': 'rgba.png', 'filter': 'trilinear', %s}},"
                "{'file': 'fence.obj', 'scale': 1.5, 'translate': [-1, 0, -1.7], 'material': {'reflect': "
                "0.8, 'specular': 0.4}}]}",
                keys, light, camera, ground, fence));
}

static const char RAYS[] = "'trace': {'shadows': true, 'bounces': 1}", TRILINEAR[] = "'filter': 'trilinear'",
                  FENCE[] = "'cutout': true, 'emission': '#301008'", SUN[] = "'direction': [1, -2, 1.5]";

static void the_keys_in_each_view(void **state)
{
    static const char *const KEYS[] = {RAYS, "'engine': 'raster'", "'samples': 2, 'trace': {'bounces': 1}"};
    for (int i = 0; i < 5; i++) {
        const char *camera = i % 2 ? "'ortho': 7" : "'fov': 70";
        assert_agrees(yard(KEYS[i / 2], camera, TRILINEAR, FENCE, SUN), camera);
        release();
    }
}

static const rc_scene *smaller(const rc_scene *scene)
{
    rc_scene *copy = rc_arena_alloc(&arena, 1, sizeof *copy);
    *copy = *scene;
    copy->width = 120;
    copy->height = 75;
    return copy;
}

static void leaving_out_any_key_disagrees(void **state)
{
    for (int i = 0; i < 4; i++) {
        const rc_scene *whole = yard(RAYS, "'fov': 70", TRILINEAR, FENCE, SUN);
        const rc_scene *without = yard(RAYS, "'fov': 70", i == 0 ? "'filter': 'bilinear'" : TRILINEAR,
                                       i == 1   ? "'emission': '#301008'"
                                       : i == 2 ? "'cutout': true"
                                                : FENCE,
                                       i == 3 ? "'position': [-10, 20, -15]" : SUN);
        assert_true(agreement(smaller(without), smaller(whole)) < 96);
        release();
    }
}

static void levels_with_grilles(void **state)
{
    seed_random(2);
    const rc_image texture = random_rgba(16, 16);
    MUST(rc_png_save(&texture, "rgba.png", &err));
    for (int i = 0; i < 2; i++) {
        const rc_scene *scene = scene_of(
            text_of("{%s 'size': [320, 200], 'background': '#ff00ff', 'camera': {'position': [1.3, 0.6, "
                    "2.7], 'yaw': 11},"
                    "'materials': {'grille': {'texture': 'rgba.png', 'cutout': true, 'filter': 'trilinear'}},"
                    "'level': {'rows': ['1111111', '1..2..1', '1.....1', '1..2..1', '1111111'],"
                    "'walls': {'1': {'color': '#408040', 'emission': '#200000'}, '2': 'grille'},"
                    "'floor': {'texture': 'rgba.png', 'filter': 'trilinear'}, 'doors': [{'cell': [3, 2], "
                    "'material': 'grille', 'open': 0.3}]}}",
                    i ? "'engine': 'raster'," : ""));
        assert_int_equal(scene->engine, i ? RC_RASTER : RC_TRACE);
        assert_agrees(scene, "level");
        rc_mesh mesh;
        MUST(rc_scene_mesh(&arena, scene, &mesh, &err));
        assert_int_equal(mesh.triangles.count, rc_level_triangle_count(scene->level));
        /* Floor and ceiling, outer and inner faces, two faces behind grilles, and the door. */
        assert_int_equal(mesh.triangles.count, 2 * (2 + 24 + 20 + 2 + 1));
    }
    release();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes),
        cmocka_unit_test(the_keys_in_each_view),
        cmocka_unit_test(leaving_out_any_key_disagrees),
        cmocka_unit_test(levels_with_grilles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
