/* Shadow and mirror rays: the searches against testing every triangle, and SIMD code against the scalar
 * reference. */
#include "core/engine/triangles/pipeline.h"
#include "tests/support/furnishings.h"
#include "tests/support/programs.h"
#include "tests/support/triangles.h"

static int trials(int quick)
{
    return is_full_run() ? 20 * quick : quick;
}

#define PICK(...) \
    ((const char *[]){__VA_ARGS__}[random_int(0, (int)RC_COUNT(((const char *[]){__VA_ARGS__})) - 1)])

static const char FLOOR[] =
    "[[[-2, -1, -2], [-2, -1, 2], [2, -1, 2]], [[-2, -1, -2], [2, -1, 2], [2, -1, -2]]]";

/* Small, tiny and huge triangles, a ball with holes, and a floor. Some come twice, so that their hits tie. */
static const rc_bvh *soup(int seed)
{
    seed_random(seed);
    write_ball("ball.obj", random_int(3, 12), false);
    write_sprite_texture("holes.png", 9, 16, 20);
    const char *small = random_triangles(60, 1, 0.1),
               *tiny = random_triangles(20, 1, pow(2, random_real(-26, -8)));
    const char *large = random_triangles(1 + seed % 3 * 4, 1, seed % 8 ? 1.5 : 500);
    const rc_scene *scene = scene_of(text_of(
        "{'trace': {'word_bits': %d, 'bounces': 1}, 'objects': [{'triangles': %s}, {'triangles': %s}, "
        "{'triangles': %s},"
        "{'triangles': %s, 'cull': true}, {'triangles': %s},"
        "{'file': 'ball.obj', 'scale': 0.7, 'material': {'texture': 'holes.png', 'cutout': %s}}]}",
        seed % 2 ? 32 : 8 + seed % 25, small, tiny, large, large, FLOOR, seed % 3 ? "false" : "true"));
    rc_world world;
    MUST(rc_world_create(&arena, scene, &world, &err));
    return &((const rc_prepared_scene *)world.data)->bvh;
}

static int64_t random_within(int64_t reach)
{
    return llround(random_real(-1, 1) * (double)reach);
}

/* A corner, or a point of an edge or of the inside, give or take `blur`. */
static rc_ivec point_on(const rc_bvh *bvh, uint32_t triangle, int64_t blur)
{
    const uint32_t *corners = bvh->mesh->triangles.items[triangle].positions;
    const int kind = random_int(0, 5), second = kind ? random_int(0, 256) : 0,
              third = kind > 1 ? random_int(0, 256 - second) : 0;
    rc_ivec point;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t exact = (rc_ivec_load(bvh->vertices[corners[0]]).axis[axis] * (256 - second - third) +
                               rc_ivec_load(bvh->vertices[corners[1]]).axis[axis] * second +
                               rc_ivec_load(bvh->vertices[corners[2]]).axis[axis] * third) /
                              256;
        const int64_t blurred = exact + random_within(blur);
        point.axis[axis] = RC_CLAMP(blurred, -(1 << 28), 1 << 28);
    }
    return point;
}

static uint32_t any_triangle(const rc_bvh *bvh)
{
    return (uint32_t)random_int(0, (int)bvh->mesh->triangles.count - 1);
}

typedef struct stream {
    rc_rays rays;
    int32_t from[3][RC_MAX_RAYS], half_spans[3][RC_MAX_RAYS];
    uint32_t origins[RC_MAX_RAYS];
} stream;

enum { TO_A_POINT, PARALLEL, OFF_A_MIRROR };

/* Rays that start together, on a triangle or anywhere, and pass through or next to a point of another. The
 * other may be the same, which they then graze. Their light is on it, behind it or far away. */
static void fill_stream(const rc_bvh *bvh, int kind, stream *s)
{
    const uint32_t home = any_triangle(bvh), aimed_at = random_int(0, 5) ? any_triangle(bvh) : home;
    const rc_ivec middle = point_on(bvh, home, random_int(0, 2) ? 100 : 1 << 27),
                  target = point_on(bvh, aimed_at, 0);
    const int64_t spread = random_int(0, 2) ? (int64_t)1 << random_int(0, 28) : 0;
    const rc_ivec aim = rc_ivec_sub(target, middle);
    const bool on_home = random_int(0, 2) == 0;
    s->rays = (rc_rays){random_int(0, 3) ? random_int(1, 48) : RC_MAX_RAYS - random_int(0, 20),
                        .origin_triangles = s->origins};
    if (kind == TO_A_POINT)
        s->rays.shared = rc_ivec_add(middle, rc_ivec_times(aim, 1 << random_int(0, 8))), s->rays.factor = -1;
    else if (kind == PARALLEL)
        s->rays.shared = rc_ivec_scale_to_bits(random_int(0, 3) ? aim : rc_ivec_of(0, aim.y, 0), 31);
    else
        s->rays.factor = 2;
    for (int i = 0; i < RC_MAX_RAYS; i++) {
        const rc_ivec on = point_on(bvh, home, 100), end = point_on(bvh, aimed_at, i % 2 ? spread : 0);
        s->origins[i] = i % 8 ? home : RC_NO_INDEX;
        for (int axis = 0; axis < 3; axis++) {
            const int64_t from =
                on_home ? on.axis[axis] : middle.axis[axis] + (i ? random_within(spread) : 0);
            s->from[axis][i] = (int32_t)RC_CLAMP(from, -(1 << 28), 1 << 28);
            s->half_spans[axis][i] = (int32_t)(end.axis[axis] - s->from[axis][i]);
            s->rays.from[axis] = s->from[axis];
            s->rays.own[axis] = kind == OFF_A_MIRROR ? s->half_spans[axis] : s->from[axis];
        }
    }
}

static uint32_t nearest_of_all(const rc_bvh *bvh, const rc_rays *rays, int i, bool culling)
{
    const rc_segment segment = rc_rays_segment(rays, i);
    rc_ray_hit nearest = {.triangle = RC_NO_INDEX}, hit;
    for (uint32_t t = 0; t < bvh->mesh->triangles.count; t++)
        if (rc_segment_intersects(bvh, &segment, t, culling, &hit) &&
            (nearest.triangle == RC_NO_INDEX || hit.fraction < nearest.fraction))
            nearest = hit;
    return nearest.triangle;
}

/* Adds to `outcomes` the rays that miss and those that hit. */
static void check_stream(const rc_bvh *bvh, const rc_rays *rays, bool shadows, long outcomes[2])
{
    int32_t traced[RC_MAX_RAYS] = {0}, wanted[RC_MAX_RAYS], found[RC_MAX_RAYS];
    for (int i = 0; i < rays->count; i++) {
        const uint32_t nearest = nearest_of_all(bvh, rays, i, !shadows);
        traced[i] = -(random_int(0, 4) > 0);
        wanted[i] = !shadows ? (int32_t)nearest : nearest == RC_NO_INDEX ? traced[i] : 0;
        outcomes[nearest != RC_NO_INDEX]++;
    }
    for (rc_cpu cpu = RC_CPU_SCALAR; cpu < RC_CPU_COUNT; cpu++) {
        if (!rc_cpu_has(cpu))
            continue;
        memcpy(found, traced, sizeof found);
        if (shadows)
            RC_VARIANT(cpu, rc_bvh_find_shadows)(bvh, rays, found);
        else
            RC_VARIANT(cpu, rc_bvh_find_nearest)(bvh, rays, (uint32_t *)found);
        assert_memory_equal(found, wanted, (size_t)rays->count * sizeof *found);
    }
}

static void searches_equal_testing_every_triangle(void **state)
{
    long outcomes[3][2] = {{0}};
    for (int seed = 1; seed <= trials(16); seed++) {
        const rc_bvh *bvh = soup(seed);
        for (int i = 0; i < 60; i++) {
            stream s;
            fill_stream(bvh, i % 3, &s);
            check_stream(bvh, &s.rays, i % 3 != OFF_A_MIRROR, outcomes[i % 3]);
        }
        release();
    }
    for (int kind = 0; kind < 3; kind++)
        assert_true(outcomes[kind][0] > 300 && outcomes[kind][1] > 3000);
}

/* Inside the ball, in the floor's plane, on its corner, along it, or far away. */
static const char *awkward_light(void)
{
    const char *anywhere = random_point(3), *far = random_point(pow(2, random_real(2, 8.5)));
    const char *place = PICK(anywhere, anywhere, far, "[0.1, 0.2, 0]", "[1.5, -1, 0.5]", "[2, -1, 2]");
    const int kind = random_int(0, 4);
    if (kind == 0)
        return text_of("{'direction': %s, 'intensity': 0.6}",
                       PICK(anywhere, "[0, -1, 0]", "[1, 0, 0]", "[1, -0.001, 1]"));
    if (kind == 1)
        return text_of("{'position': %s, 'falloff': 'inverse-square', 'intensity': %g}", place,
                       pow(2, random_real(-6, place == far ? 18 : 8)));
    return kind == 2 && random_int(0, 1) ? "{'intensity': 0.4}"
                                         : text_of("{'position': %s, 'intensity': 0.6}", place);
}

static const char *mirror_material(void)
{
    const char *look = PICK("", "", "'texture': 'holes.png',", "'texture': 'holes.png', 'cutout': true,",
                            "'texture': 'holes.png', 'filter': 'trilinear',", "'emission': '#201008',");
    const char *reflect = PICK("0", "0.3", "0.9", "1"), *specular = PICK("0", "0.7"),
               *model = PICK("blinn", "phong");
    return text_of("{%s 'color': '#%06x', 'reflect': %s, 'specular': %s, 'model': '%s'}", look,
                   random_bits() >> 8, reflect, specular, model);
}

static const char *awkward_objects(void)
{
    const char *materials[4], *normals = PICK("flat", "smooth", "smooth"),
                              *cull = PICK("false", "false", "true");
    for (int i = 0; i < 4; i++)
        materials[i] = mirror_material();
    const char *loose = random_triangles(random_int(1, 40), 1.5, pow(2, random_real(-5, 1))),
               *turn = PICK("[0, 0, 0]", "[0, 0, 0]", "[3, 20, 7]");
    const double inside = random_int(0, 3) ? 0.4 : 9;
    return text_of("[{'file': 'ball.obj', 'normals': '%s', 'cull': %s, 'material': %s},"
                   "{'file': 'colored.obj', 'normals': 'smooth', 'scale': %g, 'translate': [1.2, -0.6, 0.5], "
                   "'material': %s},"
                   "{'triangles': %s, 'material': %s}, {'triangles': %s, 'rotate': %s, 'material': %s},"
                   "{'triangles': %s, 'rotate': %s, 'scale': [%s, 1, 0.5]}]",
                   normals, cull, materials[0], inside, materials[1], loose, materials[2], FLOOR, turn,
                   materials[3], FLOOR, turn, PICK("0.5", "0.5", "300"));
}

static const char *awkward_camera(void)
{
    const double distance = random_int(0, 4) ? random_real(1, 4) : random_real(4, 300);
    const char *anywhere = random_point(distance),
               *eye = PICK(anywhere, anywhere, anywhere, "[0, 0, 4]", "[3, -0.9999, 1]");
    const char *lens = random_int(0, 4)
                           ? text_of("'fov': %g", eye == anywhere ? fmin(200 / distance, 100) : 70)
                           : "'ortho': 5";
    return text_of("{'position': %s, 'look_at': [0, 0, 0], %s}", eye, lens);
}

/* The tests of each kind of ray mean something only if it changes the picture. */
static void count_changes(const rc_scene *scene, const rc_image *picture, long changed[2])
{
    for (int mirrors = 0; mirrors < 2; mirrors++) {
        rc_scene without = *scene;
        without.trace.shadows &= mirrors;
        without.trace.bounces *= !mirrors;
        const rc_image plain = draw(&without, 0);
        changed[mirrors] += count_differences(picture, &plain, 8);
    }
}

static void awkward_scenes(void **state)
{
    long changed[2] = {0};
    for (int seed = 0; seed < trials(80); seed++) {
        seed_random(seed);
        write_ball("ball.obj", random_int(3, 30), false);
        write_ball("colored.obj", 6, true);
        write_sprite_texture("holes.png", 13, 8, 20);
        const char *lights = awkward_light();
        for (int more = seed % 20 ? random_int(0, 2) : RC_MAX_LIGHTS - 1; more > 0; more--)
            lights = text_of("%s, %s", lights, awkward_light());
        const char *objects = awkward_objects(), *camera = awkward_camera();
        const char *extra =
            PICK("", "", "", "'sky': 'holes.png',", "'shading': false,", "'color_bits': 4,",
                 "'sprites': [{'texture': 'holes.png', 'position': [-1, -1, 1], 'size': [1.5, 2]}],");
        const int width = random_int(1, 150), height = random_int(1, 80),
                  word_bits = random_int(0, 2) ? 24 : random_int(8, 32);
        const rc_scene *scene = scene_of(text_of("{'size': [%d, %d], 'background': '#204060', 'trace': "
                                                 "{'shadows': %s, 'bounces': %d, 'word_bits': %d}, %s"
                                                 "'lights': [%s], 'objects': %s, 'camera': %s}",
                                                 width, height, seed % 6 ? "true" : "false",
                                                 seed % 16 == 3 ? RC_MAX_BOUNCES : seed % 4, word_bits, extra,
                                                 lights, objects, camera));
        const rc_image picture = draw_with_every_isa(scene, 0);
        count_changes(scene, &picture, changed);
        release();
    }
    assert_true(changed[0] > 10000 && changed[1] > 10000);
}

/* Every ray of a tile lives to the last bounce, and each hit may have another material. */
static void halls_of_mirrors(void **state)
{
    seed_random(1);
    write_ball("ball.obj", 5, false);
    const char *objects = "{'file': 'ball.obj', 'scale': 4, 'material': {'reflect': 0.9}}";
    for (int i = 0; i < 300; i++) {
        const char *triangle = random_triangles(1, 2, 0.3);
        objects = text_of("%s, {'triangles': %s, 'material': {'color': '#%06x', 'reflect': 0.7}}", objects,
                          triangle, random_bits() >> 8);
    }
    const rc_scene *scene =
        scene_of(text_of("{'size': [64, 40], 'trace': {'shadows': true, 'bounces': %d}, 'objects': [%s],"
                         "'camera': {'position': [0, 0, 2.5], 'look_at': [0, 0, 0]}}",
                         RC_MAX_BOUNCES, objects));
    const rc_image picture = draw_with_every_isa(scene, 0);
    assert_int_equal(count_pixels_of(&picture, scene->background), 0);
    release();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_equal_testing_every_triangle),
        cmocka_unit_test(awkward_scenes),
        cmocka_unit_test(halls_of_mirrors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
