#include "tests/support/support.h"

static const rc_scene *in_room(const char *camera)
{
    return scene_of(
        text_of("{'level': {'rows': ['11111', '1...1', '1...1', '1...1', '11111'], 'walls': {'1': '#fff'}},"
                "'camera': {%s}}",
                camera));
}

static void assert_pose(const rc_scene *scene, int frame, double x, double y, double z, double yaw)
{
    const rc_pose pose = pose_at(scene, frame);
    if (rc_vec_length(rc_vec_sub(pose.position, rc_vec(x, y, z))) > 2e-5 || fabs(pose.yaw - yaw) > 1e-5)
        give_up("frame %d is at %g, %g, %g with yaw %g", frame, pose.position.x, pose.position.y,
                pose.position.z, pose.yaw);
}

static void keyframes_keep_what_they_leave_out(void **state)
{
    const rc_scene *scene =
        in_room("'position': [1.5, 0.5, 2], 'fov': 80, 'keyframes': [{'frame': 2},"
                "{'frame': 6, 'yaw': 720}, {'frame': 10, 'position': [3.5, 0.5, 2], 'fov': 40}]");
    assert_int_equal(scene->camera.frames, 11);
    assert_pose(scene, 0, 1.5, 0.5, 2, 0);
    assert_pose(scene, 5, 1.5, 0.5, 2, 540);
    assert_pose(scene, 7, 2, 0.5, 2, 720);
    assert_true(pose_at(scene, 6).fov == 80 && pose_at(scene, 8).fov == 60);
}

static void step_holds_and_smooth_never_overshoots(void **state)
{
    static const char KEYS[] = "'position': [2, 0.5, 2], 'keyframes': [{'frame': 0}, {'frame': 4, 'yaw': 80},"
                               "{'frame': 44, 'yaw': 90}, {'frame': 48, 'yaw': 10}]";
    assert_pose(in_room(text_of("%s, 'interpolation': 'Step'", KEYS)), 43, 2, 0.5, 2, 80);
    const rc_scene *smooth = in_room(text_of("%s, 'interpolation': 'smooth'", KEYS));
    for (int frame = 0; frame < 44; frame++)
        assert_true(pose_at(smooth, frame).yaw < pose_at(smooth, frame + 1).yaw);
    assert_pose(smooth, 4, 2, 0.5, 2, 80);
    assert_pose(smooth, 45, 2, 0.5, 2, 90 - 80 * 0.15625);
}

static void a_target_is_followed_between_keyframes(void **state)
{
    const rc_scene *scene =
        in_room("'look_at': [2, 0.5, 3], 'keyframes': [{'frame': 0, 'position': [1, 0.5, 2]},"
                "{'frame': 3, 'position': [4, 0.5, 2]}]");
    assert_pose(scene, 0, 1, 0.5, 2, 45);
    assert_pose(scene, 1, 2, 0.5, 2, 90);
}

static void look_at_with_any_up_gives_that_basis(void **state)
{
    seed_random(2);
    for (int i = 0; i < 200; i++) {
        rc_vec3 target, up;
        for (int axis = 0; axis < 3; axis++) {
            target.axis[axis] = i == 0 ? -(axis == 1) : random_real(-1, 1);
            up.axis[axis] = random_real(-1, 1);
        }
        rc_pose pose = {0};
        rc_pose_look_at(&pose, target, up);
        const rc_basis basis = rc_pose_basis(&pose);
        assert_true(rc_vec_dot(basis.forward, rc_vec_unit(target)) > 1 - 1e-12);
        assert_true(rc_vec_dot(basis.right, rc_vec_unit(rc_vec_cross(target, up))) > 1 - 1e-12);
    }
    assert_true(rc_pose_basis(&(rc_pose){.roll = 30}).right.y < -0.49);
}

static void an_orbit_repeats_no_frame(void **state)
{
    const rc_scene *scene =
        in_room("'orbit': {'center': [2.5, 0.4, 2.5], 'radius': 1, 'height': 0.2}, 'frames': 4");
    assert_pose(scene, 0, 3.5, 0.6, 2.5, 180);
    assert_pose(scene, 3, 2.5, 0.6, 1.5, 90);
    assert_true(pose_at(scene, 0).pitch < -11.3 && pose_at(scene, 0).roll == 0);
}

static void keys_turn_move_and_slide(void **state)
{
    const rc_scene *scene = in_room("'position': [3.5, 0.5, 1.5], 'speed': 0.4, 'turn_speed': 30, 'inputs': ["
                                    "{'hold': ['right']}, {'hold': ['forward'], 'frames': 20},"
                                    "{'hold': ['back', 'LEFT']}, {'hold': ['-z', '+y'], 'frames': 2}]");
    const double stopped = 3.5 + 0.4 * sqrt(0.75);
    assert_int_equal(scene->camera.frames, 25);
    assert_pose(scene, 0, 3.5, 0.5, 1.5, 0);
    assert_pose(scene, 2, stopped, 0.5, 1.7, 30);
    assert_pose(scene, 4, stopped, 0.5, 2.1, 30);
    assert_pose(scene, 21, stopped, 0.5, 3.9, 30);
    assert_pose(scene, 24, stopped - 0.4, 0.9, 3.1, 0);

    rc_playback playback = {.camera = &scene->camera};
    const double later = rc_playback_seek(&playback, 24).position.z,
                 earlier = rc_playback_seek(&playback, 4).position.z;
    assert_true(later == pose_at(scene, 24).position.z && earlier == pose_at(scene, 4).position.z);
}

static void a_fast_walk_wraps_and_jumps_no_wall(void **state)
{
    const rc_scene *scene =
        scene_of("{'level': {'rows': ['..1...'], 'wrap': true, 'walls': {'1': '#fff'}}, 'camera':"
                 "{'position': [4.5, 0.5, 0.5], 'speed': 2, 'inputs': [{'hold': 'forward', 'frames': 2}]}}");
    assert_pose(scene, 1, 0.5, 0.5, 0.5, 0);
    assert_pose(scene, 2, 1.5, 0.5, 0.5, 0);
}

static void the_fitted_pose_has_a_long_view(void **state)
{
    assert_pose(
        scene_of("{'level': {'rows': ['111', '1.1', '1.1', '1.1'], 'cell_size': 2, 'walls': {'1': '#fff'}}}"),
        0, 3, 1, 3, 90);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keyframes_keep_what_they_leave_out),
        cmocka_unit_test(step_holds_and_smooth_never_overshoots),
        cmocka_unit_test(a_target_is_followed_between_keyframes),
        cmocka_unit_test(look_at_with_any_up_gives_that_basis),
        cmocka_unit_test(an_orbit_repeats_no_frame),
        cmocka_unit_test(keys_turn_move_and_slide),
        cmocka_unit_test(a_fast_walk_wraps_and_jumps_no_wall),
        cmocka_unit_test(the_fitted_pose_has_a_long_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
