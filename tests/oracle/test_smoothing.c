/* `samples` and `filter` in every engine. */
#include "core/image/sample.h"
#include "tests/oracle/oracle.h"
#include "tests/support/levels.h"
#include "tests/support/meshes.h"
#include "tests/support/triangles.h"

/* Wall 2 shares the texture of wall 1 and is never filtered. */
static const rc_scene *room(int engine, const char *filter, const char *camera, const char *extra)
{
    write_noise_texture("wall.png", random_int(1, 9), random_int(2, 9), 20);
    write_noise_texture("floor.png", random_int(2, 6), random_int(1, 6), 20);
    return scene_of(text_of(
        "{'engine': '%s', 'size': [131, 80], %s 'camera': {%s}, 'materials': {"
        "'wall': {'texture': 'wall.png', 'filter': '%s'}, 'floor': {'texture': 'floor.png', 'filter': '%s'}},"
        "'level': {'rows': ['112131', '1....1', '2....2', '1..1.1', '3....1', '111211'], 'floor': 'floor',"
        "'ceiling': 'floor', 'walls': {'1': 'wall', '2': {'texture': 'wall.png'}, '3': '#c04020'}}}",
        rc_engine_names[engine], extra, camera, filter, filter));
}

static const char *random_pose(void)
{
    const double x = random_real(1.2, 2.8), y = random_real(0.2, 0.8), z = random_real(1.2, 4.8);
    return text_of("'position': [%g, %g, %g], 'yaw': %g, 'fov': 80", x, y, z, random_real(0, 360));
}

static void the_sampler_blends_between_middles(void **state)
{
    const rc_image texture = {2, 1, 3, .pixels = (uint8_t[]){0, 255, 10, 200, 255, 20}};
    const int64_t quarter = 1 << 22;
    assert_int_equal(rc_sample_bilinear(&texture, quarter, 0, false), RC_RGB(0, 255, 10));
    assert_int_equal(rc_sample_bilinear(&texture, -quarter, 99, false), RC_RGB(200, 255, 20));
    assert_int_equal(rc_sample_bilinear(&texture, 2 * quarter, 0, true), RC_RGB(100, 255, 15));
    assert_int_equal(rc_sample_bilinear(&texture, 0, 0, false), RC_RGB(100, 255, 15));
    assert_int_equal(rc_sample_bilinear(&texture, -1, -1, true), RC_RGB(0, 255, 10));
    assert_int_equal(rc_sample_bilinear(&texture, 4 * quarter, 4 * quarter, true), RC_RGB(200, 255, 20));
}

static void check_rooms(const char *filter, const char *extra, oracle_bound bound)
{
    for (int engine = 0; engine < RC_ENGINE_COUNT; engine++)
        for (int seed = 0; seed < 6; seed++) {
            seed_random(seed);
            assert_near_oracle(room(engine, filter, random_pose(), extra), bound);
            release();
        }
}

static void filtered_levels(void **state)
{
    check_rooms("bilinear", "", (oracle_bound){99, 3});
    check_rooms("bilinear", "'color_bits': 3,", (oracle_bound){97});
}

static void sampled_levels(void **state)
{
    check_rooms("nearest", "'samples': 2,", (oracle_bound){97});
    check_rooms("nearest", "'samples': 3, 'color_bits': 2,", (oracle_bound){98});
    check_rooms("bilinear", "'samples': 2,", (oracle_bound){98, 3});
}

static void sampled_and_filtered_objects(void **state)
{
    for (int seed = 0; seed < 4; seed++) {
        rc_scene scene =
            *random_triangle_scene(seed, (triangle_recipe){1, true, seed % 2 ? "'samples': 2," : ""});
        scene.width = 120;
        scene.height = 75;
        for (size_t i = 0; i < scene.objects.material_instances.count; i++)
            scene.objects.material_instances.items[i].material.filter = RC_BILINEAR;
        for (scene.engine = 0; scene.engine < RC_ENGINE_COUNT; scene.engine++)
            if (scene.engine != RC_RAYCAST && scene.engine != RC_PORTAL)
                assert_near_oracle(&scene, (oracle_bound){98.5, 3});
        release();
    }
}

static void threads_change_no_pixel(void **state)
{
    for (int engine = 0; engine < RC_ENGINE_COUNT; engine++) {
        const rc_scene *scene = room(engine, "bilinear", random_pose(), "'samples': 5,");
        const rc_image alone = draw(scene, 0);
        const rc_frame_state state = state_at(scene, 0);
        rc_world world;
        rc_renderer renderer;
        MUST(rc_world_create(&arena, scene, &world, &err));
        MUST(rc_renderer_init(&arena, &world, 7, &renderer, &err));
        MUST(rc_renderer_draw(&renderer, &state, &err));
        assert_int_equal(count_differences(&alone, &renderer.image, 0), 0);
    }
}

static void the_overlay_keeps_its_pixels(void **state)
{
    /* The map covers the whole picture. */
    const char *overlay = "'overlay': {'scale': [23, 14.5], 'offset': [-2, -3]}, 'color_bits': 5,";
    for (int samples = 2; samples <= 8; samples++) {
        const int engine = samples % 2 ? RC_RAYCAST : RC_PORTAL;
        seed_random(samples);
        const rc_image plain = draw(room(engine, "nearest", random_pose(), overlay), 0);
        seed_random(samples);
        const rc_image sampled =
            draw(room(engine, "bilinear", random_pose(), text_of("%s 'samples': %d,", overlay, samples)), 0);
        assert_int_equal(count_differences(&plain, &sampled, 0), 0);
    }
}

static void samples_leave_the_limit_of_pitch(void **state)
{
    const char *camera = "'position': [2.5, 0.5, 1.5], 'yaw': 20, 'pitch': %g";
    for (int engine = RC_RAYCAST; engine <= RC_PORTAL; engine += RC_PORTAL - RC_RAYCAST) {
        assert_near_oracle(room(engine, "bilinear", text_of(camera, -89.5), "'samples': 8,"),
                           (oracle_bound){99, 3});
        assert_int_equal(
            rc_engine_accepts(engine, room(engine, "nearest", text_of(camera, 89.7), "'samples': 8,"), &err),
            RC_BAD_INPUT);
    }
}

static void limits_are_refused(void **state)
{
    const char *level = "'level': {'rows': ['1.'], 'walls': {'1': '#fff'}}";
    assert_refused("s.json", text_of("{'samples': 9, %s}", level), "samples");
    assert_refused("s.json", text_of("{'samples': 8, 'size': [2049, 1], %s}", level), "samples: 8 a side");
    assert_refused("s.json", text_of("{'samples': 6, 'size': [1920, 1080], %s}", level), "at most 5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sampler_blends_between_middles),
        cmocka_unit_test(filtered_levels),
        cmocka_unit_test(sampled_levels),
        cmocka_unit_test(sampled_and_filtered_objects),
        cmocka_unit_test(threads_change_no_pixel),
        cmocka_unit_test(the_overlay_keeps_its_pixels),
        cmocka_unit_test(samples_leave_the_limit_of_pitch),
        cmocka_unit_test(limits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
