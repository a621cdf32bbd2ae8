/* The tracer's and the rasterizer's SIMD code against their scalar references. */
#include "core/engine/triangles/pipeline.h"
#include "tests/support/levels.h"
#include "tests/support/programs.h"
#include "tests/support/triangles.h"

static const char *const ENGINES[] = {"trace", "raster"};

static int trials(int quick)
{
    return is_full_run() ? 20 * quick : quick;
}

static const char *pick(const char *a, const char *b, const char *c)
{
    return (const char *[]){a, b, c}[random_int(0, 2)];
}

static void ordinary_scenes(void **state)
{
    long drawn = 0;
    for (int seed = 0; seed < trials(24); seed++) {
        const char *extra =
            seed % 6 == 0   ? "'trace': {'shadows': true, 'bounces': 1},"
            : seed % 6 == 1 ? "'engine': 'raster', 'raster': {'mode': 'fill+wire'},"
                            : text_of("'engine': '%s', 'color_bits': %d,", ENGINES[seed % 2], 1 + seed % 8);
        drawn += drawn_pixels(random_triangle_scene(seed, (triangle_recipe){1, seed % 5 < 3, extra}));
    }
    assert_true(drawn > 200000);
}

/* Strong, near, far and many. */
static const char *extreme_lights(void)
{
    const char *list = "";
    for (int i = 0, count = random_int(0, 2) ? random_int(1, 5) : RC_MAX_LIGHTS; i < count; i++) {
        const char *position = random_point(random_int(0, 2) ? 4 : pow(2, random_real(-3, 7.5)));
        const double intensity = random_int(0, 5) ? random_real(0, 1.5) / count : pow(2, random_real(-9, 12));
        list = text_of("%s%s{'position': %s, 'color': '#%06x', 'intensity': %g}", list, i ? ", " : "",
                       position, random_bits() >> 8, intensity);
    }
    return list;
}

static const char *extreme_material(void)
{
    const char *texture = random_int(0, 3) ? ""
                                           : pick("'texture': 'noise.png',",
                                                  "'texture': 'noise.png', 'filter': 'bilinear',", "");
    const char *ambient = pick("0", "0.1", "0.3"), *diffuse = pick("0.3", "1", "4"),
               *specular = pick("0", "0.5", "4");
    const char *shininess = pick("1", "32", "10000"), *model = pick("blinn", "blinn", "phong");
    return text_of(
        "{%s 'color': '#%06x', 'ambient': %s, 'diffuse': %s, 'specular': %s, 'shininess': %s, 'model': '%s'}",
        texture, random_bits() >> 8, ambient, diffuse, specular, shininess, model);
}

/* The widths leave every tail, in a vector and in a tile. */
static void fine_meshes_at_extremes(void **state)
{
    long drawn = 0;
    for (int seed = 0; seed < trials(160); seed++) {
        seed_random(seed);
        write_noise_texture("noise.png", 7, 16, 5000);
        write_ball("ball.obj", random_int(3, 50), false);
        const char *material = extreme_material(), *lights = extreme_lights();
        const char *normals = pick("flat", "smooth", "smooth"), *cull = pick("false", "false", "true");
        const double distance = random_int(0, 4) ? random_real(0.2, 3) : random_real(3, 200);
        const char *eye = random_point(distance), *clips = pick("", "", ", 'near': 0.9, 'far': 2.5");
        const double fov = random_int(0, 6) ? fmin(170 / distance, 100) : random_real(150, 179);
        const int height = random_int(1, 140), word_bits = random_int(8, 32);
        drawn += drawn_pixels(
            scene_of(text_of("{'engine': '%s', 'size': [%d, %d], 'background': '#010203', 'trace': "
                             "{'word_bits': %d}, 'lights': [%s],"
                             "'objects': [{'file': 'ball.obj', 'normals': '%s', 'cull': %s, 'material': %s}],"
                             "'camera': {'position': %s, 'look_at': [0, 0, 0], 'fov': %g %s}}",
                             ENGINES[random_int(0, 1)], 1 + seed % 160, height, word_bits, lights, normals,
                             cull, material, eye, fov, clips)));
    }
    assert_true(drawn > 200000);
}

/* Thousands of triangles in a tile, from under a pixel to a few stamps wide, with flat and other materials
 * side by side. */
static void crowded_tiles(void **state)
{
    write_ball("ball.obj", 70, false);
    for (int seed = 0; seed < trials(8); seed++) {
        seed_random(seed);
        const char *loose = random_triangles(40, 1.2, 0.3), *eye = random_point(1);
        assert_true(drawn_pixels(
                        scene_of(text_of("{'engine': '%s', 'size': [%d, %d], 'background': '#010203', "
                                         "'objects': [{'file': 'ball.obj', 'material': '#e0a040'},"
                                         "{'file': 'ball.obj', 'translate': %s, 'normals': '%s', 'material': "
                                         "{'color': '#40a0e0', 'diffuse': %d}}, {'triangles': %s}]}",
                                         ENGINES[seed % 4 == 3], 20 << seed % 5, 15 << seed % 5, eye,
                                         pick("flat", "flat", "smooth"), random_int(1, 4), loose))) > 50);
    }
}

static const rc_prepared_frame *binned_by(rc_cpu cpu, const rc_scene *scene)
{
    rc_scene *own = rc_arena_alloc(&arena, 1, sizeof *own);
    rc_prepared_frame *frame = rc_arena_alloc(&arena, 1, sizeof *frame);
    *own = *scene;
    own->cpu = cpu;
    rc_world world;
    const rc_frame_state state = state_at(scene, 0);
    MUST(rc_world_create(&arena, own, &world, &err));
    MUST(rc_pipeline_setup(&arena, &world, &state, frame, &err));
    return frame;
}

/* A triangle in the wrong list, or in too many, would only cost time. */
static void bins_are_the_same(void **state)
{
    size_t fronts = 0, backs = 0;
    for (int seed = 0; seed < trials(40); seed++) {
        seed_random(seed);
        write_ball("ball.obj", random_int(2, 20), false);
        const char *loose = random_triangles(random_int(1, 40), 2, 1), *eye = random_point(seed % 2 ? 1 : 4);
        const int width = random_int(1, 1500), height = random_int(1, 900);
        const rc_scene *scene =
            scene_of(text_of("{'size': [%d, %d], 'objects': [{'file': 'ball.obj'}, {'triangles': %s}],"
                             "'camera': {'position': %s, 'look_at': [0, 0, 0], %s}}",
                             width, height, loose, eye, pick("'fov': 5", "'fov': 120", "'ortho': 3")));
        const rc_prepared_frame *wanted = binned_by(RC_CPU_SCALAR, scene);
        for (rc_cpu cpu = RC_CPU_SCALAR + 1; cpu < RC_CPU_COUNT; cpu++) {
            const rc_prepared_frame *found = rc_cpu_has(cpu) ? binned_by(cpu, scene) : NULL;
            for (int tile = 0; found && tile < rc_tile_count(width, height); tile++) {
                const rc_bin a = rc_tile_bin(&wanted->tiles, tile), b = rc_tile_bin(&found->tiles, tile);
                assert_true(a.fronts == b.fronts && a.count == b.count);
                assert_memory_equal(a.items, b.items, a.count * sizeof *a.items);
                fronts += a.fronts;
                backs += a.count - a.fronts;
            }
        }
        release();
    }
    assert_true(rc_cpu_resolve(RC_CPU_AUTO) == RC_CPU_SCALAR || (fronts > 1000 && backs > 1000));
}

/* Where estimates cannot decide: rays along edges, equal depths, and shares that are whole numbers. */
static void exact_ties(void **state)
{
    static const char SQUARE[] =
        "[[[2, -1, -1], [2, -1, 1], [2, 1, 1]], [[2, -1, -1], [2, 1, -1], [2, 1, 1]]]";
    for (int variant = 0; variant < 24; variant++)
        assert_true(drawn_pixels(scene_of(text_of(
                        "{'engine': '%s', 'size': [%d, %d], 'camera': {'position': [0, 0, 0], 'fov': 90},"
                        "'objects': [{'triangles': %s, 'material': {'specular': %d}},"
                        "{'triangles': %s, 'material': '#f00', 'scale': [1, %s, 0.5]}]}",
                        ENGINES[variant % 2], 128 + variant / 2 % 2, 128 + variant / 2 % 2, SQUARE,
                        variant / 4 % 2, SQUARE, (const char *[]){"0.5", "-1", "0.03125"}[variant / 8]))) >
                    4000);
}

/* Huge triangles that reach behind the eye, with textures that repeat very often. */
static void levels_and_plains(void **state)
{
    for (int seed = 0; seed < trials(24); seed++) {
        seed_random(seed);
        write_noise_texture("noise.png", 16, 16, 5000);
        write_text("plain.obj", "v -900 0 -900\nv -900 0 900\nv 900 0 900\nv 900 0 -900\n"
                                "vt -4e4 -1\nvt -1 2e3\nvt 7 2e5\nvt 2 -1\nf 1/1 2/2 3/3 4/4\n");
        const char *world =
            seed % 4 < 2 ? text_of("'level': {'generate': {'seed': %d, 'size': [32, 24]}}, 'shading': %s,"
                                   "'camera': {'tour': {}, 'frames': 2}",
                                   seed, seed % 3 ? "true" : "false")
                         : text_of("'objects': [{'file': 'plain.obj', 'material': {'texture': 'noise.png'}}],"
                                   "'camera': {'position': [3, %g, 1], 'yaw': %d, 'roll': %d}",
                                   pow(2, random_real(-6, 5)), seed * 37, seed * 11);
        const char *size = seed % 3 ? "[200, 130]" : seed % 2 ? "[16384, 3]" : "[3, 16384]";
        assert_true(drawn_pixels(scene_of(text_of("{'engine': '%s', 'size': %s, 'background': '#010203', %s}",
                                                  ENGINES[seed % 2], size, world))) > 0);
    }
}

/* A texture of one colour is shaded per pixel, and the same plain colour per vertex and per block. */
static void the_shortcut_stays_close_to_lighting_each_pixel(void **state)
{
    long changed = 0;
    for (int seed = 0; seed < trials(12); seed++) {
        seed_random(seed);
        write_noise_texture("plain.png", 1, 1, 1);
        write_ball("ball.obj", seed % 2 ? 60 : 6, false);
        const char *light = random_point(6), *normals = pick("flat", "smooth", "smooth");
        const double shininess = pow(2, random_real(0, 9));
        rc_image pictures[2];
        const char *base = "'texture': 'plain.png'";
        for (int i = 0; i < 2; i++) {
            const rc_scene *scene = scene_of(
                text_of("{'engine': 'raster', 'size': [500, 400], 'lights': [{'position': %s}, {'intensity': "
                        "0.3}], 'objects': [{'file': "
                        "'ball.obj', 'normals': '%s', 'material': {%s, 'specular': 0.6, 'shininess': %g}}]}",
                        light, normals, base, shininess));
            pictures[i] = draw(scene, 0);
            if (i == 0)
                base = text_of("'color': '#%06x'",
                               rc_color_hex(rc_image_color(
                                   scene->objects.material_instances.items[0].material.texture, 0, 0)));
        }
        changed += count_differences(&pictures[0], &pictures[1], 0);
        /* A highlight ends sharply where a light goes behind the surface, and that line may move. */
        assert_in_range(count_differences(&pictures[0], &pictures[1], 2), 0, 100);
        release();
    }
    assert_true(changed > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_scenes),
        cmocka_unit_test(fine_meshes_at_extremes),
        cmocka_unit_test(crowded_tiles),
        cmocka_unit_test(bins_are_the_same),
        cmocka_unit_test(exact_ties),
        cmocka_unit_test(the_shortcut_stays_close_to_lighting_each_pixel),
        cmocka_unit_test(levels_and_plains),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
