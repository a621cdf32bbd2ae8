/* Cut-outs, mipmaps, wrap modes and the other looks: SIMD code against its scalar reference. */
#include "core/image/texture_sampler.h"
#include "tests/support/looks.h"
#include "tests/support/programs.h"
#include "tests/support/triangles.h"

static int trials(int quick)
{
    return is_full_run() ? 20 * quick : quick;
}

static const char *const KEYS[] = {"'trace': {'shadows': true, 'bounces': 1}", "'engine': 'raster'",
                                   "'trace': {'shadows': true}, 'color_bits': 5",
                                   "'engine': 'raster', 'raster': {'mode': 'fill+wire'}", "'shading': false"};

/* The widths leave every tail, in a vector and in a tile. */
static void ordinary_scenes(void **state)
{
    long drawn = 0;
    for (int seed = 0; seed < trials(15); seed++) {
        rc_scene *scene = random_scene_with_looks(100 + seed, 1, text_of("%s,", KEYS[seed % RC_COUNT(KEYS)]));
        scene->width = 115 + seed % 32;
        scene->height = 70;
        drawn += drawn_pixels(scene);
    }
    assert_true(drawn > 50000);
}

static rc_scene *with_random_materials(const char *text)
{
    rc_scene *scene = rc_arena_alloc(&arena, 1, sizeof *scene);
    *scene = *scene_of(text);
    for (size_t i = 0; i < scene->objects.material_instances.count; i++)
        randomize_looks(&scene->objects.material_instances.items[i].material);
    return scene;
}

/* Two plains that reach behind the eye, with coordinates from tiny to huge, round a ball of small triangles.
 */
static void extreme_coordinates(void **state)
{
    long drawn = 0;
    for (int seed = 0; seed < trials(20); seed++) {
        seed_random(seed);
        const double reach = pow(2, random_real(-12, 31)),
                     start = random_int(0, 1) ? 0.5 : random_real(-200, 200);
        write_text("plain.obj",
                   text_of("v -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nvt %.17g %.17g\nvt %.17g 2\n"
                           "vt %.17g %.17g\nvt 1 -1\nf 1/1 2/2 3/3 4/4\n",
                           start - reach, start - reach, start, start + reach, start + reach));
        write_ball("ball.obj", 20, true);
        const char *light = random_point(1), *eye = random_point(1.9);
        drawn += drawn_pixels(with_random_materials(
            text_of("{%s, 'size': [100, 70], 'background': '#010203', 'lights': [{'direction': %s}],"
                    "'objects': [{'file': 'ball.obj'}, {'file': 'plain.obj', 'translate': [0, 2, 0]},"
                    "{'file': 'plain.obj', 'translate': [0, -2, 0], 'material': {'reflect': %g}}],"
                    "'camera': {'position': %s, 'look_at': [0, 0, 0], %s}}",
                    KEYS[seed % RC_COUNT(KEYS)], light, seed % 2 * 0.5, eye,
                    seed % 3 ? "'fov': 110" : "'ortho': 9")));
    }
    assert_true(drawn > 50000);
}

/* Where estimates cannot decide: first hits and shadow rays that meet the very edges of texels. */
static void exact_ties(void **state)
{
    write_text(
        "square.obj",
        "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt -1 -1\nvt 3 -1\nvt 3 3\nvt -1 3\nf 1/1 2/2 3/3 4/4\n");
    for (int seed = 0; seed < 12; seed++) {
        seed_random(seed);
        rc_scene *scene =
            with_random_materials(text_of("{%s, 'size': [128, 128], 'lights': [{'direction': [0, 0, -1]}], "
                                          "'camera': {'position': [0, 0, 1], 'yaw': -90,"
                                          "'fov': 90}, 'objects': [{'file': 'square.obj'}, {'file': "
                                          "'square.obj', 'translate': [0, 0, 3]}]}",
                                          KEYS[1 + seed % 2]));
        const rc_image texture = random_rgba(64, 64);
        for (int i = 0; i < 2; i++) {
            rc_material *material = &scene->objects.material_instances.items[i].material;
            material->opacity_texture = &texture;
            material->alpha_cutoff = 90 + 40 * i;
        }
        assert_true(drawn_pixels(scene) > 1000);
    }
}

/* Each level of a texture with odd sides keeps the mean of what is no hole. */
static void mipmaps_keep_the_mean(void **state)
{
    static const rc_wrap WRAP[2] = {RC_REPEAT, RC_REPEAT};
    for (int seed = 0; seed < trials(200); seed++) {
        seed_random(seed);
        const int width = random_int(1, 70);
        const rc_image texture = random_rgba(width, random_int(2, 70));
        const rc_holes *holes;
        const rc_texture_sampler *sampler;
        MUST(rc_holes_find(&arena, &texture, seed % 2 * RC_CUTOUT_ALPHA, false, WRAP, &holes, &err));
        MUST(rc_texture_sampler_create(&arena, &texture, RC_TRILINEAR, WRAP, holes, &sampler, &err));
        double sums[3] = {0}, solid = 0;
        for (int i = 0; i < texture.width * texture.height; i++) {
            const bool counts = seed % 2 == 0 || texture.pixels[4 * i + 3] >= 128;
            solid += counts;
            for (int channel = 0; channel < 3; channel++)
                sums[channel] += counts * texture.pixels[4 * i + channel];
        }
        const rc_color mean = rc_color_from_reals(sums, 1 / fmax(solid, 1));
        assert_true(
            colors_agree(rc_texture_sample(sampler, random_bits(), random_bits(), INT32_MAX), mean, 1));
        release();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_scenes),
        cmocka_unit_test(extreme_coordinates),
        cmocka_unit_test(exact_ties),
        cmocka_unit_test(mipmaps_keep_the_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
