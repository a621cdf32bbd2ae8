/* Sprites, doors, fog and the sky in each engine, against the oracle and at every --cpu level. */
#include "tests/oracle/oracle.h"
#include "tests/support/furnishings.h"

static const rc_engine_id ENGINES[] = {RC_RAYCAST, RC_PORTAL, RC_TRACE, RC_RASTER};

enum { DOORS = 1, SPRITES = 2, FOG = 4, SKY = 8, NO_ROOF = 16, EVERYTHING = 31 };

typedef struct trial {
    rc_engine_id engine;
    int features;
    bool wrap, open;
    const char *keys, *camera; /* more of each, ending in a comma */
    int width, height;
} trial;

static bool draws_columns(rc_engine_id engine)
{
    return engine == RC_RAYCAST || engine == RC_PORTAL;
}

static const rc_scene *random_scene(int seed, trial t)
{
    seed_random(seed);
    level_recipe recipe = {random_int(5, 12), 7, 0.25, (level_look)(seed % 3), .open = t.open,
                           .wrap = t.wrap};
    for (int axis = 0; axis < 3 && seed % 2; axis++)
        recipe.cell_size.axis[axis] = random_real(20, 70);
    const random_level level = make_level(recipe);
    const char *inside, *keys = t.keys ? t.keys : "";
    const char *json = level_with_doors(&level, t.features & DOORS ? 99 : 0, 1,
                                        t.features & NO_ROOF ? "'roof': false," : "", &inside);
    if (t.features & SPRITES)
        keys = text_of("%s 'sprites': %s,", keys, random_sprites(&level, t.wrap ? 3 : 12, 1));
    if (t.features & FOG)
        keys = text_of("%s 'fog': %s,", keys, random_fog(&level));
    if (t.features & SKY)
        keys = text_of("%s 'sky': %s,", keys, random_sky());
    const char *place = inside && seed % 5 == 0 ? inside : random_place(&level);
    const char *far = t.wrap ? text_of("'far': %g,", 12 * fmin(level.cell_size.x, level.cell_size.z)) : "";
    const double yaw = random_real(0, 360), fov = random_real(50, 120);
    return scene_of(text_of("{'engine': '%s', 'size': [%d, %d], 'background': '#123456', %s 'level': %s,"
                            "'camera': {%s %s 'position': %s, 'yaw': %g, 'fov': %g}}",
                            rc_engine_names[t.engine], t.width ? t.width : 320, t.width ? t.height : 200,
                            keys, json, t.camera ? t.camera : "", far, place, yaw, fov));
}

static void check(int seed, trial t)
{
    const rc_scene *scene = random_scene(seed, t);
    assert_near_oracle(scene, (oracle_bound){97, t.features & FOG ? 3 : 0});
    draw_with_every_isa(scene, 0);
    release();
}

static void reference_pictures(void **state)
{
    for (size_t i = 0; i < RC_COUNT(ENGINES); i++) {
        assert_near_reference("sprites-and-doors", ENGINES[i], (oracle_bound){97});
        assert_near_reference("fog", ENGINES[i], (oracle_bound){97, 3});
    }
}

/* Otherwise a bound of 97% could miss a feature altogether. */
static void each_feature_is_noticed(void **state)
{
    const rc_scene *scene = scene_at(text_of("%s/tests/oracle/scenes/fog.json", getenv("ROOT")));
    const rc_image picture = draw(scene, 0);
    const rc_pose pose = pose_at(scene, 0);
    for (int feature = DOORS; feature <= NO_ROOF; feature *= 2) {
        rc_scene other = *scene;
        rc_level level = *scene->level;
        other.level = &level;
        level.door_numbers = feature == DOORS ? NULL : level.door_numbers;
        level.roof = feature < SKY;
        other.sprites.tracks.count *= feature != SPRITES;
        other.fog = feature == FOG ? NULL : other.fog;
        other.sky = feature == SKY ? level.walls[1].texture : NULL;
        assert_true(oracle_agreement(&other, &pose, &picture, (oracle_bound){0, 3}) < 97);
    }
}

static void any_features_together(void **state)
{
    for (size_t i = 0; i < RC_COUNT(ENGINES); i++)
        for (int features = 1; features <= EVERYTHING; features += 1 + (features > 4))
            check(100 * (int)i + features, (trial){ENGINES[i], features, .open = features % 7 == 3});
}

static void only_the_column_engines(void **state)
{
    for (int seed = 0; seed < 8; seed++) {
        const int features = seed % 4 < 2 ? EVERYTHING : DOORS | SPRITES;
        const char *pitch = seed % 2 ? "'pitch': 25," : "'pitch': -18,";
        check(seed, (trial){seed < 4 ? RC_RAYCAST : RC_PORTAL, features, .camera = pitch});
        check(seed, (trial){RC_RAYCAST, features, .wrap = seed < 3, .open = seed < 3,
                            .keys = seed % 2 ? "'raycast': {'projection': 'angular'}," : ""});
    }
}

static void only_the_triangle_engines(void **state)
{
    static const char *const KEYS[] = {"", "'samples': 2,", "'lights': [{}],"};
    for (int seed = 0; seed < 12; seed++) {
        seed_random(seed);
        const double pitch = seed % 4 == 3 ? -88 : random_real(-50, 50), roll = random_real(-180, 180);
        const char *planes = seed % 5 ? "" : seed % 2 ? "'near': 20, 'far': 150," : "'near': 0.6, 'far': 3,";
        check(seed, (trial){seed / 2 % 2 ? RC_TRACE : RC_RASTER, EVERYTHING - (seed % 4 == 1 ? NO_ROOF : 0),
                            .keys = KEYS[seed % 3],
                            .camera = text_of("%s 'pitch': %g, 'roll': %g,", planes, pitch, roll),
                            .width = 134, .height = 70});
    }
}

static void fog_comes_before_color_bits(void **state)
{
    for (size_t i = 0; i < RC_COUNT(ENGINES); i++)
        for (int bits = 1; bits < 8; bits += 2) {
            rc_scene scene =
                *random_scene(bits, (trial){ENGINES[i], EVERYTHING,
                                            .keys = draws_columns(ENGINES[i]) ? "'overlay': {}," : "",
                                            .width = 210, .height = 60});
            const rc_image full = draw(&scene, 0);
            scene.color_bits = bits;
            const rc_image cut = draw_with_every_isa(&scene, 0);
            for (int at = 0; at < full.width * full.height; at++)
                assert_int_equal(
                    rc_image_color(&cut, at % cut.width, at / cut.width),
                    rc_color_quantize(rc_image_color(&full, at % cut.width, at / cut.width), bits));
            release();
        }
}

static void any_size_and_lens_gives_the_same_at_every_level(void **state)
{
    for (int seed = 0; seed < 300; seed++) {
        seed_random(seed);
        trial t = {ENGINES[seed % RC_COUNT(ENGINES)], random_int(1, EVERYTHING), .open = seed % 3 == 0};
        t.width = random_int(0, 3) ? random_int(1, 70) : random_int(180, 400);
        t.height = random_int(1, 30);
        rc_scene scene = *random_scene(seed, t);
        rc_pose *pose = &scene.camera.start.pose;
        const double cell = scene.level->cell_size.x;
        pose->fov = seed % 7 ? pose->fov : seed % 14 ? 179 : 0.1;
        pose->near = seed % 4 ? 0 : random_real(0, 2) * cell;
        pose->far = seed % 5 ? 0 : random_real(2, 5) * cell;
        if (!draws_columns(t.engine) && seed % 8 > 3) {
            pose->pitch = seed % 3 ? random_real(-90, 90) : 90 * random_int(-1, 1);
            pose->roll = random_real(0, 360);
        }
        /* Rays along a door's sheet make ties. */
        if (seed % 11 < 3) {
            pose->yaw = 45 * random_int(0, 7);
            pose->position.x = (floor(pose->position.x / cell) + 0.5) * cell;
        }
        draw_with_every_isa(&scene, 0);
        release();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reference_pictures),
        cmocka_unit_test(each_feature_is_noticed),
        cmocka_unit_test(any_features_together),
        cmocka_unit_test(only_the_column_engines),
        cmocka_unit_test(only_the_triangle_engines),
        cmocka_unit_test(fog_comes_before_color_bits),
        cmocka_unit_test(any_size_and_lens_gives_the_same_at_every_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
