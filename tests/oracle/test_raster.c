/* The rasterizer against the oracle. */
#include "tests/oracle/oracle.h"
#include "tests/support/levels.h"
#include "tests/support/triangles.h"

static void reference_pictures(void **state)
{
    assert_objects_near_references(RC_RASTER);
    assert_levels_near_references(RC_RASTER, 97);
}

/* The floor reaches behind the eye, and every fourth scene has a near plane through the objects. */
static void random_scenes(void **state)
{
    for (int seed = 0; seed < 24; seed++) {
        const bool glossy = seed >= 12;
        const char *extra =
            seed % 12 == 5 ? "'engine': 'raster', 'shading': false, 'color_bits': 2," : "'engine': 'raster',";
        assert_near_oracle(
            random_triangle_scene(seed, (triangle_recipe){pow(10, seed % 5 * 2 - 4), glossy, extra}),
            (oracle_bound){glossy ? 99 : 99.5, 3});
        release();
    }
}

static void small_glossy_triangles(void **state)
{
    for (int seed = 0; seed < 6; seed++) {
        seed_random(seed);
        write_ball("ball.obj", 14, false);
        assert_near_oracle(scene_of(text_of("{'engine': '%s', 'size': [320, 200], 'objects': [{'file': "
                                            "'ball.obj', 'normals': '%s', 'material':"
                                            "{'color': '#c84', 'specular': 0.8, 'shininess': %d, 'model': "
                                            "'%s'}}], 'lights': [{'position': [1, 1, 1]}]}",
                                            seed < 4 ? "raster" : "trace", seed == 1 ? "flat" : "smooth",
                                            1 << 2 * seed, seed % 2 ? "phong" : "blinn")),
                           (oracle_bound){99, 3});
    }
}

static void random_levels(void **state)
{
    assert_random_levels_near_oracle("raster", 97, 18);
}

static void a_textured_floor_at_a_grazing_angle(void **state)
{
    seed_random(1);
    write_noise_texture("noise.png", 32, 32, 5000);
    write_text("floor.obj", "v -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nvt 0 0\nvt 0 100\nvt 100 "
                            "100\nvt 100 0\nf 1/1 2/2 3/3 4/4\n");
    for (int i = 0; i < 4; i++)
        assert_near_oracle(
            scene_of(text_of("{'engine': 'raster', 'size': [320, 200], 'shading': false,"
                             "'objects': [{'file': 'floor.obj', 'material': {'texture': 'noise.png'}}],"
                             "'camera': {'position': [3.3, %g, 1.7], 'yaw': %d, 'pitch': -2, 'roll': 7}}",
                             pow(10, -0.5 - i * 0.7), 31 + 80 * i)),
            (oracle_bound){99});
}

static void a_closed_mesh_shows_no_background_from_inside(void **state)
{
    for (int seed = 0; seed < 60; seed++) {
        seed_random(seed);
        write_ball("ball.obj", seed % 2 ? 3 : 30, false);
        const char *eye = seed < 12 ? "[0, 0, 0]" : random_point(0.35);
        const double yaw = seed < 12 ? seed * 45 : random_real(0, 360),
                     pitch = seed < 12 ? seed % 3 * 45 : random_real(-90, 90);
        const rc_image picture =
            draw(scene_of(text_of("{'engine': 'raster', 'size': [201, 151], 'shading': false, 'objects': "
                                  "[{'file': 'ball.obj'}],"
                                  "'camera': {'position': %s, 'yaw': %g, 'pitch': %g, 'fov': %d}}",
                                  eye, yaw, pitch,
                                  seed % 3 == 0   ? 178
                                  : seed % 3 == 1 ? 90
                                                  : 3)),
                 0);
        assert_int_equal(count_pixels_of(&picture, RC_RGB(255, 255, 255)), 201 * 151);
        release();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reference_pictures),
        cmocka_unit_test(random_scenes),
        cmocka_unit_test(small_glossy_triangles),
        cmocka_unit_test(random_levels),
        cmocka_unit_test(a_textured_floor_at_a_grazing_angle),
        cmocka_unit_test(a_closed_mesh_shows_no_background_from_inside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
