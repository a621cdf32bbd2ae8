#include "tests/oracle/oracle.h"

#include "core/imageio/read.h"
#include "tests/support/levels.h"

/* The mean of the samples of a pixel whose top left corner is at x, y. */
static rc_color pixel_color(const oracle_view *view, double x, double y)
{
    const int side = view->scene->samples;
    double sums[3] = {0};
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++) {
            const double at_x = x + (column + 0.5) / side, at_y = y + (row + 0.5) / side;
            const rc_color sample = view->mesh.triangles.count
                                        ? oracle_triangle_color(view, at_x, at_y)
                                        : oracle_level_color(view->scene, view->pose, at_x, at_y);
            for (int i = 0; i < 3; i++)
                sums[i] += rc_color_channel(sample, i);
        }
    const int count = side * side;
    return RC_RGB(lround(sums[0] / count), lround(sums[1] / count), lround(sums[2] / count));
}

static bool pixel_agrees(const oracle_view *view, int x, int y, rc_color color, oracle_bound bound)
{
    static const double NUDGES[] = {0, -1e-4, 1e-4, -0.03, 0.03, -0.06, 0.06, -0.09, 0.09, -0.125, 0.125};
    const size_t count = bound.lenient ? RC_COUNT(NUDGES) : 1;
    for (size_t i = 0; i < count * count; i++) {
        const rc_color wanted = pixel_color(view, x + NUDGES[i % count], y + NUDGES[i / count]);
        if (colors_agree(rc_color_quantize(wanted, view->scene->color_bits), color, bound.tolerance))
            return true;
    }
    return false;
}

double oracle_agreement(const rc_scene *scene, const rc_pose *pose, const rc_image *picture,
                        oracle_bound bound)
{
    /* A bare level is judged from its cells, so that turning it into triangles is tested too. That needs
     * upright columns. */
    oracle_view view = {scene, pose};
    const bool leans =
        (scene->engine == RC_TRACE || scene->engine == RC_RASTER) && (pose->pitch || pose->roll);
    const char *place;
    if (scene->objects.triangles.count > 0 || scene->shading || leans ||
        rc_level_triangle_key(scene->level, &place))
        MUST(rc_scene_mesh(&arena, scene, &view.mesh, &err));
    oracle_prepare_textures(&view);
    /* A large picture is sampled, at a stride that visits every row and column. */
    const long pixels = (long)picture->width * picture->height, stride = pixels > 500000 ? 47 : 1;
    long agreeing = 0, tried = 0;
    for (long i = 0; i < pixels; i += stride, tried++) {
        const int x = (int)(i % picture->width), y = (int)(i / picture->width);
        agreeing += pixel_agrees(&view, x, y, rc_image_color(picture, x, y), bound);
    }
    return 100.0 * (double)agreeing / (double)tried;
}

void assert_near_oracle(const rc_scene *scene, oracle_bound bound)
{
    const rc_image picture = draw(scene, 0);
    const rc_pose pose = pose_at(scene, 0);
    const double percent = oracle_agreement(scene, &pose, &picture, bound);
    const char *text;
    MUST(rc_file_read_text(&arena, scene->path, SIZE_MAX, &text, &err));
    if (percent < bound.percent)
        give_up("%.3f%% of pixels agree, not %g%%:\n%.1500s", percent, bound.percent, text);
}

void assert_near_reference(const char *name, rc_engine_id engine, oracle_bound bound)
{
    const char *stem = text_of("%s/tests/oracle/scenes/%s", getenv("ROOT"), name);
    rc_scene scene = *scene_at(text_of("%s.json", stem));
    scene.engine = engine;
    rc_image expected;
    MUST(rc_png_read(&arena, text_of("%s.expected.png", stem), &expected, &err));
    const rc_image picture = draw(&scene, 0);
    const rc_pose pose = pose_at(&scene, 0);
    const double wrong = (double)count_differences(&expected, &picture, bound.tolerance);
    const double percent = 100 - 100 * wrong / (scene.width * scene.height);
    const double oracle =
        oracle_agreement(&scene, &pose, &expected, (oracle_bound){0, bound.tolerance > 0, false});
    printf("%s by %s: %.3f%%; the oracle: %.3f%%\n", name, rc_engine_names[engine], percent, oracle);
    assert_true(percent >= bound.percent);
    assert_true(oracle >= 99.9);
}

void assert_levels_near_references(rc_engine_id engine, double textured_percent)
{
    assert_near_reference("level-flat", engine, (oracle_bound){99.5});
    assert_near_reference("level-textured", engine, (oracle_bound){textured_percent});
    assert_near_reference("level-big-cells", engine, (oracle_bound){textured_percent});
    assert_near_reference("level-on-axis", engine, (oracle_bound){textured_percent});
    assert_near_reference("level-floor", engine, (oracle_bound){97});
}

void assert_objects_near_references(rc_engine_id engine)
{
    assert_near_reference("torus", engine, (oracle_bound){99.5, 3});
    assert_near_reference("torus-huge", engine, (oracle_bound){99.5, 3});
    assert_near_reference("torus-tiny", engine, (oracle_bound){99.5, 3});
    assert_near_reference("torus-blinn", engine, (oracle_bound){99, 3});
    assert_near_reference("torus-phong", engine, (oracle_bound){99, 3});
}

void assert_random_levels_near_oracle(const char *engine, double textured_percent, int count)
{
    for (int seed = 0; seed < count; seed++) {
        seed_random(seed);
        const int side = seed % 9 == 8 ? 256 : random_int(5, 24);
        level_recipe recipe = {side, side - 1, 0.12, (level_look)(seed % 3), .open = seed % 4 == 3};
        for (int axis = 0; axis < 3 && seed % 2; axis++)
            recipe.cell_size.axis[axis] = random_real(20, 70);
        const random_level level = make_level(recipe);
        const char *place = random_place(&level);
        const double yaw = random_real(0, 360), fov = random_real(30, 120);
        const double percent[] = {[FLAT] = 99.5, [TEXTURED_WALLS] = textured_percent, [TEXTURED_FLOORS] = 97};
        assert_near_oracle(scene_of(text_of("{'engine': '%s', 'size': [320, 200], 'background': '#123456',"
                                            "'camera': {'position': %s, 'yaw': %g, 'fov': %g}, 'level': %s}",
                                            engine, place, yaw, fov, level.json)),
                           (oracle_bound){percent[recipe.look]});
        release();
    }
}
