/* Sprites, doors, fog and the sky beside what only trace and raster draw. */
#include "tests/oracle/oracle.h"
#include "tests/support/furnishings.h"
#include "tests/support/triangles.h"

static const char *const ENGINES[] = {"trace", "raster"};

/* Sprites round the origin, some of them outside the objects' bounds, with fog and a sky. */
static const char *furnishings(double unit)
{
    const char *sprites = "";
    write_sprite_texture("sprite.png", 7, 9, 8);
    for (int i = 0; i < 10; i++) {
        const double reach = unit * (i < 8 ? 2 : 1e4);
        sprites = text_of("%s%s{'texture': 'sprite.png', 'position': %s, 'size': [%g, %g]}", sprites,
                          i ? ", " : "", random_point(reach), reach * 0.6, reach * 0.5);
    }
    return text_of("'sprites': [%s], 'sky': %s, 'fog': {'color': '#8090a0', 'start': %g, 'end': %g},",
                   sprites, random_sky(), 2 * unit, 12 * unit);
}

static void lit_objects_at_any_unit(void **state)
{
    for (int seed = 0; seed < 6; seed++) {
        seed_random(seed);
        const double unit = (const double[]){1, 1e-4, 3e3}[seed % 3];
        const char *keys = text_of("%s 'engine': '%s',", furnishings(unit), ENGINES[seed % 2]);
        rc_scene scene = *random_triangle_scene(seed, (triangle_recipe){unit, seed > 1, keys});
        scene.width = 140;
        scene.height = 80;
        assert_near_oracle(&scene, (oracle_bound){99, 3});
        draw_with_every_isa(&scene, 0);
        release();
    }
}

static void mirrors_show_the_sky_doors_and_sprites_and_only_doors_cast_shadows(void **state)
{
    for (int seed = 0; seed < 4; seed++) {
        seed_random(seed);
        const char *keys = furnishings(1);
        rc_scene scene = *scene_of(text_of(
            "{%s 'size': [130, 70], 'trace': {'shadows': true, 'bounces': 2}, 'lights': [{'position': [1.6, "
            "2, 3]}],"
            "'level': {'rows': ['...', '1.1', '...'], 'roof': false, 'floor': {'color': '#808080', "
            "'reflect': 0.6},"
            "'walls': {'1': {'color': '#c04040', 'reflect': 0.5}}, 'doors': [{'cell': [1, 1], 'open': 0.3}]},"
            "'camera': {'position': [%g, 1.3, %g], 'look_at': [1.5, 0, 1.4], 'fov': 80}}",
            keys, random_real(0, 3), seed % 2 ? 3.2 : -0.3));
        assert_near_oracle(&scene, (oracle_bound){99.5, 3});
        const rc_image picture = draw_with_every_isa(&scene, 0);
        const rc_pose pose = pose_at(&scene, 0);
        scene.trace.bounces = 0;
        assert_true(oracle_agreement(&scene, &pose, &picture, (oracle_bound){0, 3}) < 90);
        release();
    }
}

static void a_mirror_shows_a_sprite_behind_the_eye(void **state)
{
    write_noise_texture("plain.png", 1, 1, 1);
    const rc_scene *scene = scene_of(
        "{'size': [40, 40], 'shading': false, 'trace': {'bounces': 1}, 'camera': {'position': [0, 0, 0], "
        "'fov': 90},"
        "'objects': [{'triangles': [[[1, -9, -9], [1, 9, 0], [1, -9, 9]]], 'material': {'reflect': 1}}],"
        "'sprites': [{'texture': 'plain.png', 'position': [-2, -1, 0], 'size': [4, 2]}]}");
    const rc_image picture = draw_with_every_isa(scene, 0);
    assert_int_equal(count_pixels_of(&picture, rc_image_color(scene->sprites.pictures.items[0], 0, 0)),
                     20 * 10);
}

static void walls_have_tops_without_a_roof(void **state)
{
    write_noise_texture("top.png", 2, 2, 200);
    for (size_t i = 0; i < RC_COUNT(ENGINES); i++) {
        /* From straight above, a cell's top is 10 pixels wide. */
        const rc_scene *scene = scene_of(text_of(
            "{'engine': '%s', 'size': [30, 30], 'level': {'rows': ['111', '111', '11.'], 'roof': false,"
            "'floor': '#00ff00', 'walls': {'1': {'texture': 'top.png'}}},"
            "'camera': {'position': [1.5, 2.5, 1.5], 'yaw': -90, 'pitch': -90, 'fov': 90}}",
            ENGINES[i]));
        const rc_image picture = draw_with_every_isa(scene, 0);
        for (int y = 0; y < 30; y++)
            for (int x = 0; x < (y < 20 ? 30 : 20); x++)
                assert_int_equal(rc_image_color(&picture, x, y),
                                 rc_image_color(scene->level->walls[1].texture, x / 5 % 2, y / 5 % 2));
        assert_int_equal(rc_image_color(&picture, 22, 22), RC_RGB(0, 255, 0));
    }
}

static void lines_have_fog_and_sprites_hide_them(void **state)
{
    static const char *const MODES[] = {"wire", "fill+wire"};
    write_noise_texture("plain.png", 1, 1, 1);
    for (int i = 0; i < 4; i++) {
        const double depth = i < 2 ? 1.9 : 2.1;
        const rc_scene *scene = scene_of(text_of(
            "{'size': [40, 40], 'engine': 'raster', 'raster': {'mode': '%s', 'wire_color': '#ff0000'},"
            "'camera': {'position': [0, 0, 0], 'fov': 90}, 'fog': {'color': '#0000ff', 'end': 8},"
            "'objects': [{'triangles': [[[2, -1, -1], [2, 1, -1], [2, -1, 1]]]}],"
            "'sprites': [{'texture': 'plain.png', 'position': [%g, -5, 0], 'size': [10, 10]}]}",
            MODES[i % 2], depth));
        const rc_image picture = draw_with_every_isa(scene, 0);
        const long line = count_pixels_of(&picture, RC_RGB(191, 0, 64));
        assert_true(depth < 2 ? line == 0 : line > 50);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lit_objects_at_any_unit),
        cmocka_unit_test(mirrors_show_the_sky_doors_and_sprites_and_only_doors_cast_shadows),
        cmocka_unit_test(a_mirror_shows_a_sprite_behind_the_eye),
        cmocka_unit_test(walls_have_tops_without_a_roof),
        cmocka_unit_test(lines_have_fog_and_sprites_hide_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
