#include "tests/unit/refusals.h"

#define TRIANGLE "'triangles': [[[1, 0, 0], [0, 1, 0], [0, 0, 1]]]"
#define LEVEL "'level': {'rows': ['11.', '...'], 'cell_size': [2, 3, 4], 'walls': {'1': '#804020'}}"

static void objects_are_scaled_rotated_then_moved(void **state)
{
    const rc_scene *scene =
        load("{'objects': [{" TRIANGLE "}, {" TRIANGLE ", 'scale': [1, 2, 3], 'cull': true,"
             "'rotate': [90, 90, 180], 'translate': [10, 0, 0], 'material': '#f00'}]}");
    const rc_mesh *mesh = &scene->objects;
    assert_point(corner_of(mesh, 1, 0), 10, 0, -1);
    assert_point(corner_of(mesh, 1, 1), 8, 0, 0);
    assert_point(corner_of(mesh, 1, 2), 10, 3, 0);
    assert_true(instance_of(mesh, 1)->cull && !instance_of(mesh, 0)->cull);
    assert_int_equal(instance_of(mesh, 1)->material.color, RC_RGB(255, 0, 0));
    assert_string_equal(instance_of(mesh, 1)->place, "objects[1]");
    assert_point(scene->bounds.low, 0, 0, -1);
    assert_point(scene->bounds.high, 10, 3, 1);
}

static void a_mirror_keeps_fronts_and_normals_outward(void **state)
{
    write_text("m.obj", "v 1 0 0\nv 0 1 0\nv 0 0 1\nv 99 99 99\nvn 1 1 1\nf 1//1 2//1 3//1");
    const rc_scene *scene =
        load("{'objects': [{'file': 'm.obj', 'scale': [-1, 2, 5]}, {'file': 'm.obj', 'normals': 'flat'}]}");
    const rc_mesh *mesh = &scene->objects;
    const rc_vec3 front = rc_vec_unit(area_of(mesh, 0));
    assert_true(front.x < 0 && front.y > 0);
    assert_point(mesh->normals.items[0], front.x, front.y, front.z);
    assert_int_equal(mesh->triangles.items[1].normals[0], RC_NO_INDEX);
    rc_box box;
    MUST(rc_mesh_bounds(mesh, &box, &err));
    assert_point(box.high, 1, 2, 5);
}

static void smooth_normals_are_weighted_by_area(void **state)
{
    const rc_mesh *mesh =
        &load("{'objects': [{'normals': 'smooth', 'triangles': [[[0, 0, 0], [1, 0, 0], [0, 3, 0]],"
              "[[-0.0, 0, 0], [0, 0, 4], [1, 0, 0]]]}]}")
             ->objects;
    assert_int_equal(mesh->positions.count, 4);
    assert_point(mesh->normals.items[mesh->triangles.items[1].normals[0]], 0, 0.8, 0.6);
    assert_point(mesh->normals.items[mesh->triangles.items[1].normals[1]], 0, 1, 0);
}

static void lights_and_the_engine_have_defaults(void **state)
{
    const rc_scene *scene = load("{'objects': [{" TRIANGLE "}]}");
    assert_true(scene->engine == RC_TRACE && scene->shading && scene->light_count == 1 &&
                scene->lights[0].at_eye);
    assert_true(scene->trace.word_bits == 24 && scene->trace.fraction_bits == 12);
    assert_int_equal(load("{'objects': [{" TRIANGLE "}], 'lights': []}")->light_count, 0);
    assert_false(load("{'objects': [{" TRIANGLE "}], 'shading': false}")->shading);
    scene = load("{" LEVEL "}");
    assert_true(scene->engine == RC_RAYCAST && !scene->shading);
    scene =
        load("{" LEVEL ", 'lights': [{'position': [1, 2, 3], 'falloff': 'inverse-square', 'intensity': 9}]}");
    assert_true(scene->engine == RC_TRACE && scene->shading && !scene->lights[0].at_eye);
    assert_true(scene->lights[0].inverse_square && scene->lights[0].intensity == 9);
}

static void a_level_becomes_faces_that_look_out(void **state)
{
    const rc_scene *scene = load("{" LEVEL ", 'objects': [{" TRIANGLE "}]}");
    rc_mesh mesh;
    MUST(rc_scene_mesh(&arena, scene, &mesh, &err));
    assert_int_equal(mesh.triangles.count, 1 + 2 * (6 + 2));
    assert_int_equal(mesh.positions.count, 3 + 12 + 8);
    assert_int_equal(scene->objects.triangles.count, 1);
    assert_point(scene->bounds.high, 6, 3, 8);
    rc_box box;
    MUST(rc_mesh_bounds(&mesh, &box, &err));
    assert_point(box.high, 6, 3, 8);
    assert_point(area_of(&mesh, 13), 0, 24, 0);
    assert_point(area_of(&mesh, 16), 0, -24, 0);
    for (size_t i = 1; i < mesh.triangles.count; i++) {
        const rc_vec3 front = rc_vec_unit(area_of(&mesh, i)), right = rc_vec_cross(rc_vec(0, 1, 0), front);
        const rc_uv *uvs = mesh.uvs.items, first = uvs[mesh.triangles.items[i].uvs[0]];
        for (int corner = 1; corner < 3; corner++) {
            const rc_vec3 step = rc_vec_sub(corner_of(&mesh, i, corner), corner_of(&mesh, i, 0));
            const rc_vec3 cells = rc_vec(step.x / 2, step.y / 3, step.z / 4);
            const rc_uv uv = uvs[mesh.triangles.items[i].uvs[corner]];
            assert_true(uv.u - first.u == (front.y ? cells.x : rc_vec_dot(cells, right)));
            assert_true(uv.v - first.v == (front.y ? -cells.z : cells.y));
        }
        if (front.y)
            continue;
        assert_true(rc_vec_dot(front, rc_vec_sub(corner_of(&mesh, i, 0), rc_vec(2, 1, 2))) > 0);
        assert_int_equal(instance_of(&mesh, i)->material.color,
                         front.x ? RC_RGB(0x40, 0x20, 0x10) : RC_RGB(0x80, 0x40, 0x20));
    }
}

static void a_level_of_too_many_faces_is_refused(void **state)
{
    enum { SIDE = 1500 };
    rc_level level = {.grid = {SIDE, SIDE, rc_arena_alloc(&arena, SIDE, SIDE)}};
    for (int i = 0; i < SIDE * SIDE; i++)
        level.grid.cells[i] = (i + i / SIDE) % 2;
    rc_mesh mesh;
    assert_int_equal(rc_scene_mesh(&arena, &(rc_scene){.path = "big", .level = &level}, &mesh, &err),
                     RC_BAD_INPUT);
}

/* How near to the picture's edge, which is 1, the furthest vertex shows. */
static double fill_of(const rc_scene *scene)
{
    const rc_pose pose = pose_at(scene, 0);
    const rc_basis basis = rc_pose_basis(&pose);
    double most = 0;
    for (size_t i = 0; i < scene->objects.positions.count; i++) {
        const rc_vec3 seen = rc_vec_sub(scene->objects.positions.items[i], pose.position);
        const double pixel = rc_vec_dot(seen, basis.forward) * rc_pose_pixel_size(&pose, scene->width);
        assert_true(pixel > 0);
        most = fmax(most, fabs(rc_vec_dot(seen, basis.right)) / pixel / scene->width * 2);
        most = fmax(most, fabs(rc_vec_dot(seen, basis.up)) / pixel / scene->height * 2);
    }
    return most;
}

static void the_fitted_camera_fills_the_picture(void **state)
{
    const char *const cameras[] = {"{}", "{'fov': 10}", "{'yaw': 200, 'pitch': -50}",
                                   "{'keyframes': [{'frame': 0, 'fov': 30}]}"};
    seed_random(6);
    for (int i = 0; i < 100; i++) {
        const double unit = ldexp(1, random_int(-30, 30));
        const int width = random_int(200, 900), height = random_int(200, 900);
        const double fill = fill_of(load(text_of("{'size': [%d, %d], 'camera': %s, 'objects': [{" TRIANGLE
                                                 ", 'scale': %g, 'translate': [%g, 0, 0]}]}",
                                                 width, height, cameras[i % 4], unit, 50 * unit)));
        assert_true(fill > 0.8 && fill < 0.9);
    }
    assert_true(fill_of(load("{'objects': [{'triangles': [[[1, 1, 1], [1, 1, 1], [1, 1, 1]]]}]}")) < 1e-9);
}

static void a_script_overrides_the_fitted_camera(void **state)
{
    const rc_pose pose =
        pose_at(load("{'objects': [{" TRIANGLE "}], 'camera': {'position': [-5, 0, 0]}}"), 0);
    assert_true(pose.yaw == 0 && pose.pitch == 0);
    const rc_scene *scene =
        load("{'objects': [{" TRIANGLE "}], 'camera': {'orbit': {'radius': 2}, 'frames': 4}}");
    assert_point(pose_at(scene, 0).position, 2.5, 0.5, 0.5);
}

static void mistakes_are_refused_with_their_place(void **state)
{
    static const refusal CASES[] = {
        {"{'objects': []}", {"bad.json: ", "nothing"}},
        {"{'objects': [{}]}", {"objects[0]: ", "\"file\"", "\"triangles\""}},
        {"{'objects': [{" TRIANGLE "}, {'file': 'gone.obj'}]}",
         {"objects[1].file: gone.obj: ", "No such file"}},
        {"{'objects': [{" TRIANGLE ", 'file': 'a.obj'}]}", {"objects[0].triangles: ", "\"file\""}},
        {"{'objects': [{" TRIANGLE ", 'scale': [1, 0, 1]}]}", {"objects[0].scale: "}},
        {"{'objects': [{" TRIANGLE "}], 'overlay': {}}", {"overlay: ", "\"level\""}},
        {"{'objects': [{" TRIANGLE "}], 'trace': {'word_bits': 33}}", {"trace.word_bits: ", "33", "32"}},
    };
    for (size_t i = 0; i < RC_COUNT(CASES); i++)
        assert_refusal("bad.json", "", &CASES[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_are_scaled_rotated_then_moved),
        cmocka_unit_test(a_mirror_keeps_fronts_and_normals_outward),
        cmocka_unit_test(smooth_normals_are_weighted_by_area),
        cmocka_unit_test(lights_and_the_engine_have_defaults),
        cmocka_unit_test(a_level_becomes_faces_that_look_out),
        cmocka_unit_test(a_level_of_too_many_faces_is_refused),
        cmocka_unit_test(the_fitted_camera_fills_the_picture),
        cmocka_unit_test(a_script_overrides_the_fitted_camera),
        cmocka_unit_test(mistakes_are_refused_with_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
