/* The tracer against the oracle, and against testing every triangle. */
#include "core/engine/trace/nearest.h"
#include "core/engine/triangles/pipeline.h"
#include "core/engine/triangles/triangle_setup.h"
#include "tests/oracle/oracle.h"
#include "tests/support/levels.h"
#include "tests/support/triangles.h"

static void reference_pictures(void **state)
{
    assert_objects_near_references(RC_TRACE);
    assert_levels_near_references(RC_TRACE, 97);
}

static void check_scenes(int first_seed, int count, bool glossy, const char *extra)
{
    for (int seed = first_seed; seed < first_seed + count; seed++) {
        const rc_scene *scene =
            random_triangle_scene(seed, (triangle_recipe){pow(10, seed % 5 * 2 - 4), glossy, extra});
        assert_near_oracle(scene, (oracle_bound){glossy ? 99 : 99.5, 3});
        release();
    }
}

static void flat_objects_at_any_unit(void **state)
{
    check_scenes(0, 10, false, "");
    check_scenes(10, 2, false, "'shading': false, 'color_bits': 3,");
    check_scenes(12, 2, false, "'trace': {'word_bits': 32},");
    check_scenes(14, 2, false, "'trace': {'word_bits': 18},");
}

static void textured_glossy_objects(void **state)
{
    check_scenes(100, 10, true, "");
}

static void shadows_and_mirrors(void **state)
{
    check_scenes(200, 5, false, "'trace': {'shadows': true},");
    check_scenes(205, 5, true, "'trace': {'shadows': true, 'bounces': 2},");
    check_scenes(210, 2, false, "'trace': {'bounces': 3, 'word_bits': 32}, 'shading': false,");
}

static void random_levels(void **state)
{
    assert_random_levels_near_oracle("trace", 97, 18);
}

static void a_model_far_from_the_origin_keeps_its_shape(void **state)
{
    seed_random(1);
    write_ball("ball.obj", 5, false);
    assert_near_oracle(
        scene_of("{'size': [320, 200], 'objects': [{'file': 'ball.obj', 'translate': [4e7, 0, -5e8]}]}"),
        (oracle_bound){99.5, 3});
}

static void a_closed_mesh_shows_no_background_from_inside(void **state)
{
    for (int seed = 0; seed < 60; seed++) {
        seed_random(seed);
        write_ball("ball.obj", seed % 2 ? 4 : 40, false);
        /* From the centre, whole rows and columns of rays run along edges and through the poles. */
        const char *eye = seed < 24 ? "[0, 0, 0]" : random_point(0.4);
        const int eighths = seed / 6;
        const double yaw = seed < 24 ? eighths * 45 : random_real(0, 360),
                     pitch = seed < 24 ? seed / 2 % 3 * 45 : random_real(-90, 90);
        const rc_image picture =
            draw(scene_of(text_of("{'size': [201, 151], 'background': '#f0f', 'objects': [{'file': "
                                  "'ball.obj', 'material': {'reflect': 1}}],"
                                  "'trace': {'word_bits': %d, 'bounces': %d}, 'shading': false,"
                                  "'camera': {'position': %s, 'yaw': %g, 'pitch': %g, 'fov': %d}}",
                                  seed % 5 ? 24 : 12, seed % 4 == 1, eye, yaw, pitch, seed % 3 ? 90 : 178)),
                 0);
        assert_int_equal(count_pixels_of(&picture, RC_RGB(255, 255, 255)), 201 * 151);
        release();
    }
}

static void degenerate_edge_on_and_hidden_triangles_leave_no_phantom(void **state)
{
    const rc_image picture = draw(
        scene_of("{'size': [101, 101], 'background': '#f0f', 'camera': {'position': [0, 0, 0], 'fov': 150},"
                 "'objects': [{'triangles': ["
                 "[[2, 0, 0], [2, 0, 0], [2, 0, 0]], [[2, -1, 0], [2, 0, 0], [2, 1, 0]],"
                 "[[2, 0, -1], [2, 0, 1], [2, 0, 1]], [[-1, 0, -3], [-1, 0, 3], [3, 0, 0]],"
                 "[[0, 0, 0], [3, 1, 0], [3, 0, 1]], [[-1, -3, -3], [-1, -3, 3], [-1, 3, 0]],"
                 "[[0.1, 3, 0], [-3, -1, -1], [-3, -1, 1]]]}]}"),
        0);
    assert_int_equal(count_pixels_of(&picture, RC_RGB(255, 0, 255)), 101 * 101);
}

static void a_surface_casts_no_shadow_on_itself(void **state)
{
    for (int seed = 0; seed < 12; seed++) {
        seed_random(seed);
        rc_image pictures[2];
        const char *turned = random_point(180), *light = random_point(seed % 2 ? 2 : 200);
        write_text(
            "plane.obj",
            "v -2 0 -2\nv -2 0 2\nv 2 0 2\nv 2 0 -2\nv 0.3 0 0.1\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n");
        for (int shadows = 0; shadows < 2; shadows++)
            pictures[shadows] =
                draw(scene_of(text_of("{'size': [160, 120], 'objects': [{'file': 'plane.obj', 'rotate': %s}],"
                                      "'lights': [{'position': %s}], 'trace': {'shadows': %s}}",
                                      turned, light, shadows ? "true" : "false")),
                     0);
        assert_int_equal(count_differences(&pictures[0], &pictures[1], 1), 0);
    }
}

static uint32_t by_every_triangle(const rc_prepared_scene *prepared, const rc_pinhole_camera *camera,
                                  const rc_triangle_setup *setups, int x, int y)
{
    uint32_t best = RC_NO_INDEX, least = camera->far;
    for (uint32_t i = 0; i < prepared->geometry.mesh.triangles.count; i++) {
        const uint32_t depth =
            setups[i].dividend ? rc_triangle_intersect(&setups[i], rc_primary_ray(camera, x, y)) : 0;
        if (depth > camera->near && depth < least) {
            best = i;
            least = depth;
        }
    }
    return best;
}

static const rc_prepared_scene *soup(int seed, rc_prepared_frame *frame)
{
    seed_random(seed);
    const char *small = random_triangles(60, 1, 0.08), *large = random_triangles(seed % 3 * 6, 1, 1.5);
    const char *eye = random_point(seed % 7 ? 1.5 : 300);
    const int width = random_int(1, 290), height = random_int(1, 140);
    /* The large triangles come twice, so that every depth of theirs is a tie. */
    const char *twice = seed % 3 ? text_of(", {'triangles': %s}, {'triangles': %s}", large, large) : "";
    const rc_scene *scene = scene_of(text_of(
        "{'size': [%d, %d], 'trace': {'word_bits': %d, 'bounces': 1}, 'objects': [{'triangles': %s} %s],"
        "'camera': {'position': %s, 'look_at': [0, 0, 0], 'fov': %g}}",
        width, height, 8 + seed % 25, small, twice, eye, seed % 7 ? random_real(20, 179) : 0.4));
    rc_world world;
    const rc_frame_state state = state_at(scene, 0);
    MUST(rc_world_create(&arena, scene, &world, &err));
    MUST(rc_pipeline_setup(&arena, &world, &state, frame, &err));
    return world.data;
}

static void tiles_equal_testing_every_triangle(void **state)
{
    long hits = 0;
    for (int seed = 1; seed <= 50; seed++) {
        rc_prepared_frame frame = {0};
        const rc_prepared_scene *prepared = soup(seed, &frame);
        rc_triangle_setup setups[100] = {0};
        for (size_t i = 0; i < prepared->geometry.mesh.triangles.count; i++) {
            rc_ivec corners[3];
            rc_tiles_corners(&frame.tiles, &prepared->geometry.mesh.triangles.items[i], corners);
            rc_set_up_triangle(&frame.camera, corners, &setups[i]);
        }
        rc_visibility_buffer *visibility =
            rc_arena_alloc(&arena, 1, rc_visibility_size(&prepared->geometry.mesh));
        for (int tile = 0; tile < rc_tile_count(frame.camera.width, frame.camera.height); tile++) {
            const rc_rect rect = rc_tile_rect(&frame.camera, tile);
            RC_VARIANT(rc_cpu_resolve(RC_CPU_AUTO), rc_trace_nearest)(prepared, &frame, tile, visibility);
            for (int y = rect.top; y <= rect.bottom; y++)
                for (int x = rect.left; x <= rect.right; x++) {
                    const uint32_t found = visibility->triangles[rc_visibility_index(x, y)];
                    assert_int_equal(found, by_every_triangle(prepared, &frame.camera, setups, x, y));
                    hits += found != RC_NO_INDEX;
                }
        }
        release();
    }
    assert_true(hits > 50000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reference_pictures),
        cmocka_unit_test(flat_objects_at_any_unit),
        cmocka_unit_test(textured_glossy_objects),
        cmocka_unit_test(shadows_and_mirrors),
        cmocka_unit_test(random_levels),
        cmocka_unit_test(a_model_far_from_the_origin_keeps_its_shape),
        cmocka_unit_test(a_closed_mesh_shows_no_background_from_inside),
        cmocka_unit_test(degenerate_edge_on_and_hidden_triangles_leave_no_phantom),
        cmocka_unit_test(a_surface_casts_no_shadow_on_itself),
        cmocka_unit_test(tiles_equal_testing_every_triangle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
