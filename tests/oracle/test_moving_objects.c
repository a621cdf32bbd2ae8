/* A frame of objects, doors and lights that move is the still scene with that frame's values. */
#include "core/engine/engine.h"
#include "core/scene/level/doors.h"
#include "tests/support/levels.h"
#include "tests/support/triangles.h"

enum { FRAMES = 7, OBJECTS = 3 };

static const char *const INTERPOLATIONS[] = {"linear", "smooth", "step"};

static const char *numbers(rc_vec3 v)
{
    return text_of("[%.17g, %.17g, %.17g]", v.x, v.y, v.z);
}

static const char *random_transform(void)
{
    const char *scale = random_point(1), *rotate = random_point(400);
    return text_of("'scale': %s, 'rotate': %s, 'translate': %s", scale, rotate, random_point(3));
}

static const char *random_light(void)
{
    const char *position = random_point(6);
    /* Too bright a light is not shaded per vertex. */
    const double intensity = random_int(0, 3) ? random_real(0, 1.5) : 9;
    return text_of("'position': %s, 'intensity': %g, 'color': '#%06x'", position, intensity,
                   random_bits() >> 8);
}

static const char *random_opening(void)
{
    return text_of("'open': %g", random_int(0, 4) / 4.0);
}

static const char *keyframes_of(const char *(*values)(void), int last)
{
    const char *first = values(), *second = values(), *third = values();
    return text_of(
        "'interpolation': '%s', 'keyframes': [{'frame': 1, %s}, {'frame': 3, %s}, {'frame': %d, %s}]",
        INTERPOLATIONS[random_int(0, 2)], first, second, last, third);
}

/* The keys of what may move. */
typedef struct parts {
    const char *objects[OBJECTS], *light, *door;
} parts;

static const rc_scene *scene_from(int seed, parts p)
{
    static const char *const KEYS[] = {"'engine': 'raster',", "", "'trace': {'shadows': true, 'bounces': 1},",
                                       "'engine': 'raster', 'raster': {'mode': 'fill+wire'},",
                                       "'fog': {'end': 20}, 'trace': {'word_bits': 14},"};
    const char *level =
        p.door ? text_of("'level': {'rows': ['1.1'], 'walls': {'1': '#808080'}, 'roof': false,"
                         "'doors': [{'cell': [1, 0], 'material': {'texture': 'door.png'}, %s}]},",
                         p.door)
               : "";
    return scene_of(text_of(
        "{%s %s 'size': [90, 60], 'camera': {'position': [1, 2, 6], 'look_at': [0, 0, 0], 'fov': 70},"
        "'lights': [{%s}, {'intensity': 0.3}], 'objects': [{'file': 'ball.obj', 'cull': true, %s},"
        "{'file': 'ball.obj', 'scale': 0.5, 'normals': 'smooth', 'material': {'specular': 1, 'reflect': %g}},"
        "{'file': 'ball.obj', 'normals': 'smooth', 'material': {'specular': 0.5}, %s},"
        "{'file': 'bent.obj', 'material': '#80c040', %s}]}",
        KEYS[seed % 5], level, p.light, p.objects[0], seed % 5 == 2 ? 0.5 : 0, p.objects[1], p.objects[2]));
}

static parts values_at(const rc_scene *scene, parts p, int frame)
{
    for (size_t i = 0; i < scene->instances.list.count; i++) {
        const rc_transform t = rc_transform_at(&scene->instances.list.items[i].track, frame);
        p.objects[i] = text_of("'scale': %s, 'rotate': %s, 'translate': %s", numbers(t.scale),
                               numbers(t.rotate), numbers(t.translate));
    }
    const rc_light light = rc_light_at(&scene->lights[0], frame);
    p.light = text_of("'position': %s, 'intensity': %.17g, 'color': '#%06x'", numbers(light.position),
                      light.intensity, rc_color_hex(light.color));
    if (p.door)
        p.door = text_of("'open': %.17g", rc_door_opening(scene->level, scene->level->doors.items, frame,
                                                          pose_at(scene, 0).position));
    return p;
}

static void each_frame_is_a_still_scene_in_any_order(void **state)
{
    write_text("bent.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nvn 0.3 0 1\nvn 0 0.4 1\nf 1//1 2//2 3//1\n");
    for (int seed = 0; seed < 20; seed++) {
        seed_random(seed);
        write_ball("ball.obj", 5, seed % 2);
        write_noise_texture("door.png", 4, 4, 8);
        parts p = {.light = seed % 4 == 1 ? random_light() : keyframes_of(random_light, FRAMES - 1)};
        for (int i = 0; i < OBJECTS; i++)
            p.objects[i] = seed % 4 == 2 ? random_transform() : keyframes_of(random_transform, 5);
        if (seed % 3 == 0)
            p.door = seed % 2 ? "'auto_open': 8" : keyframes_of(random_opening, 4);
        const rc_scene *scene = scene_from(seed, p);
        assert_int_equal(scene->frames, seed % 4 == 1 ? 6 : FRAMES);
        rc_world world;
        rc_renderer renderer;
        MUST(rc_world_create(&arena, scene, &world, &err));
        MUST(rc_renderer_init(&arena, &world, 1, &renderer, &err));
        for (int i = 0; i < FRAMES + 1; i++) {
            const int frame = (seed + 3 * i) % FRAMES;
            const rc_frame_state now = state_at(scene, frame);
            MUST(rc_renderer_draw(&renderer, &now, &err));
            const rc_image still = draw(scene_from(seed, values_at(scene, p, frame)), 0);
            assert_int_equal(count_differences(&renderer.image, &still, 0), 0);
        }
        const rc_image first = draw(scene, 0), later = draw_with_every_isa(scene, 5);
        assert_true(count_differences(&first, &later, 0) > 0);
        release();
    }
}

static void a_scale_may_pass_through_0(void **state)
{
    static const char *const KEYS[] = {"'engine': 'raster',", "",
                                       "'trace': {'shadows': true, 'bounces': 1},"};
    write_ball("ball.obj", 5, false);
    for (int i = 0; i < 12; i++) {
        const rc_scene *scene = scene_of(text_of(
            "{%s 'size': [40, 40], 'lights': [{'position': [9, 9, 9]}], 'objects': [{'file': 'ball.obj',"
            "'normals': '%s', 'translate': [%d, 0, 0], 'keyframes': [{'frame': 0, 'scale': 1}, {'frame': 1, "
            "'scale': 1e-9},"
            "{'frame': 2, 'scale': 0}, {'frame': 3, 'scale': [1, 0, 1]}, {'frame': 4, 'scale': -1}]}]}",
            KEYS[i % 3], i % 2 ? "smooth" : "file", i < 6 ? 0 : 50));
        for (int frame = 0; frame < 5; frame++) {
            const rc_image picture = draw_with_every_isa(scene, frame);
            const long shown = 40 * 40 - count_pixels_of(&picture, 0);
            assert_true(frame == 1 || frame == 2 ? shown == 0 : shown > 50);
        }
    }
    release();
}

static void the_default_camera_and_the_bounds_hold_every_frame(void **state)
{
    for (int seed = 0; seed < 60; seed++) {
        seed_random(seed);
        const char *triangles = random_triangles(3, 2, 1);
        /* A long track is bounded by runs of frames, and a fast one by a sphere. */
        const int last = seed % 3 ? 999999 : 40;
        const char *moves = seed % 10 == 1
                                ? "'keyframes': [{'frame': 0}, {'frame': 999999, 'rotate': [0, 7e6, 1e6]}]"
                                : keyframes_of(random_transform, last);
        const rc_scene *scene =
            scene_of(text_of("{'size': [300, 200], 'objects': [{'triangles': %s, %s}]}", triangles, moves));
        const rc_object_instance *instance = scene->instances.list.items;
        const rc_pose pose = pose_at(scene, 0);
        const rc_basis basis = rc_pose_basis(&pose);
        double fill = 0;
        for (int i = 0; i < 2000; i++) {
            const rc_transform transform =
                rc_transform_at(&instance->track, i < 100 ? i / 20 : random_int(0, last));
            rc_vec3 point = instance->positions.items[i % 9];
            rc_transform_points(&transform, &point, 1);
            for (int axis = 0; axis < 3; axis++)
                assert_true(point.axis[axis] > scene->bounds.low.axis[axis] - 1e-9 &&
                            point.axis[axis] < scene->bounds.high.axis[axis] + 1e-9);
            const rc_vec3 seen = rc_vec_sub(point, pose.position);
            const double pixel = rc_vec_dot(seen, basis.forward) * rc_pose_pixel_size(&pose, 300);
            assert_true(pixel > 0);
            fill = fmax(fill, fmax(fabs(rc_vec_dot(seen, basis.right)) / pixel / 150,
                                   fabs(rc_vec_dot(seen, basis.up)) / pixel / 100));
        }
        assert_true(fill > 0.2 && fill < 0.881);
        release();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_frame_is_a_still_scene_in_any_order),
        cmocka_unit_test(a_scale_may_pass_through_0),
        cmocka_unit_test(the_default_camera_and_the_bounds_hold_every_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
