#include "tests/unit/refusals.h"

static const rc_scene *generated_tour(int seed, const char *options, const char *camera)
{
    return scene_of(
        text_of("{'level': {'generate': {'seed': %d%s}}, 'camera': {'tour': {}%s}}", seed, options, camera));
}

/* In cells. */
static double wall_distance(const rc_level *level, rc_vec3 eye)
{
    const double x = eye.x / level->cell_size.x, z = eye.z / level->cell_size.z;
    double nearest = 1;
    for (int j = (int)z - 1; j <= (int)z + 1; j++)
        for (int i = (int)x - 1; i <= (int)x + 1; i++)
            if (!rc_grid_is_air(&level->grid, i, j))
                nearest = fmin(nearest, hypot(x - RC_CLAMP(x, i, i + 1), z - RC_CLAMP(z, j, j + 1)));
    return nearest;
}

/* At the default speed, once round and across the seam. */
static void assert_clear_and_smooth(const rc_scene *scene, int seed)
{
    rc_playback playback = {.camera = &scene->camera};
    rc_pose last = rc_playback_seek(&playback, 0);
    double last_turn = 0;
    for (int frame = 1; frame <= scene->camera.frames + 2; frame++) {
        const rc_pose pose = rc_playback_seek(&playback, frame);
        const double gap = wall_distance(scene->level, pose.position),
                     turn = remainder(pose.yaw - last.yaw, 360);
        const double step = rc_vec_length(rc_vec_sub(pose.position, last.position)) / scene->camera.speed;
        const bool at_seam = frame < 8 || frame > scene->camera.frames - 8;
        if (gap < 0.4 || step > 1.25 || fabs(turn) > 3.3 || (!at_seam && fabs(turn - last_turn) > 1))
            give_up("seed %d, frame %d: %g from a wall, step %g, turn %g after %g", seed, frame, gap, step,
                    turn, last_turn);
        last = pose;
        last_turn = turn;
    }
}

static void generated_levels_are_toured_clear_of_walls(void **state)
{
    for (int seed = 0; seed < 100; seed++) {
        assert_clear_and_smooth(generated_tour(seed, seed % 4 ? "" : ", 'room_size': [1, 4]", ""), seed);
        release();
    }
    assert_clear_and_smooth(generated_tour(0, ", 'size': [3, 3]", ""), 0);
    assert_clear_and_smooth(generated_tour(0, ", 'size': [1024, 1024]", ""), 0);
}

static void so_are_scattered_walls_with_no_border(void **state)
{
    seed_random(9);
    for (int seed = 0; seed < 100; seed++) {
        const int width = random_int(1, 16), solid = random_int(0, 45);
        const char *rows = "";
        for (int z = random_int(0, 15); z >= 0; z--) {
            char row[17] = {0};
            for (int x = 0; x < width; x++)
                row[x] = (x || z) && random_int(0, 99) < solid ? '1' : '.';
            rows = text_of("%s'%s'%s", rows, row, z ? "," : "");
        }
        assert_clear_and_smooth(
            scene_of(text_of("{'level': {'rows': [%s], 'cell_size': [64, 50, %d], 'walls': {'1': '#fff'}},"
                             "'camera': {'tour': {}, 'yaw': %d}}",
                             rows, seed % 2 ? 64 : 80, random_int(-400, 400))),
            seed);
        release();
    }
}

static void it_passes_near_all_air_and_looks_ahead(void **state)
{
    for (int seed = 0; seed < 20; seed++) {
        const rc_scene *scene = generated_tour(seed, "", ", 'speed': 0.25");
        const rc_grid *grid = &scene->level->grid;
        bool near[24][32] = {0};
        double along = 0, length = 0;
        for (int frame = 0; frame < scene->camera.frames; frame++) {
            const rc_pose pose = pose_at(scene, frame);
            const rc_vec3 step = rc_vec_sub(pose_at(scene, frame + 1).position, pose.position);
            along += rc_vec_dot(step, rc_pose_basis(&pose).forward);
            length += rc_vec_length(step);
            for (int z = 0; z < 24; z++)
                for (int x = 0; x < 32; x++)
                    near[z][x] |=
                        fabs(x + 0.5 - pose.position.x) < 5.5 && fabs(z + 0.5 - pose.position.z) < 5.5;
        }
        for (int i = 0; i < 32 * 24; i++)
            if (!grid->cells[i] && !near[i / 32][i % 32])
                give_up("seed %d misses %d, %d", seed, i % 32, i / 32);
        assert_true(along > 0.9 * length);
        release();
    }
}

static void it_enters_each_room_and_no_sealed_one(void **state)
{
    const rc_scene *scene =
        scene_of("{'level': {'rows': ['...1...1...1...', '...........1...', '...1...1...1...'],"
                 "'walls': {'1': '#fff'}}, 'camera': {'tour': {}, 'position': [5.5, 0.3, 1.5], 'fov': 80}}");
    double low = 99, high = 0;
    for (int frame = 0; frame < scene->camera.frames; frame++) {
        const rc_pose pose = pose_at(scene, frame);
        low = fmin(low, pose.position.x);
        high = fmax(high, pose.position.x);
        assert_true(pose.position.y == 0.3 && pose.fov == 80);
    }
    assert_true(low < 2.5 && high > 8.5 && high < 11);
}

static void frames_cut_or_repeat_the_same_round(void **state)
{
    const rc_scene *whole = generated_tour(7, "", ""), *cut = generated_tour(7, "", ", 'frames': 90");
    assert_int_equal(cut->camera.frames, 90);
    const rc_pose pose = pose_at(cut, 89), again = pose_at(whole, whole->camera.frames + 89);
    assert_memory_equal(&pose, &again, sizeof pose);
}

static void what_cannot_be_toured_is_refused(void **state)
{
    static const refusal CASES[] = {
        {"'position': [0.5, 0.5, 0.5]}}", {"bad.json: camera.position: ", "wall"}},
        {"'position': [-1e9, 0.5, 2]}}", {"camera.position: ", "outside"}},
        {"'speed': 0}}", {"camera.speed: ", "tour"}},
        {"'inputs': []}}", {"camera.tour: ", "inputs"}},
    };
    for (size_t i = 0; i < RC_COUNT(CASES); i++)
        assert_refusal("bad.json", "{'level': {'generate': {}}, 'camera': {'tour': {}, ", &CASES[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_levels_are_toured_clear_of_walls),
        cmocka_unit_test(so_are_scattered_walls_with_no_border),
        cmocka_unit_test(it_passes_near_all_air_and_looks_ahead),
        cmocka_unit_test(it_enters_each_room_and_no_sealed_one),
        cmocka_unit_test(frames_cut_or_repeat_the_same_round),
        cmocka_unit_test(what_cannot_be_toured_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
