/* The raycast core against the C model, on seeded random levels, settings, poses and walks. */
#include "tests/support/furnishings.h"
#include "tests/support/programs.h"

#include <string.h>

static const char *random_pose(const random_level *level, int seed)
{
    /* One in four is on an axis or a diagonal, from a cell's middle, edge or corner. */
    if (random_int(0, 3) == 0) {
        const double x = random_int(0, 1) * 0.5, y = random_int(0, 2) * 0.5, z = random_int(0, 1) * 0.5;
        const char *place = place_in_air(level, x + 1e-9 * !x, y, z + 1e-9 * !z);
        return text_of("'position': %s, 'yaw': %d, 'pitch': 0, 'fov': 90", place, random_int(0, 7) * 45);
    }
    const char *place = random_place(level);
    const double yaw = random_real(0, 360), pitch = random_real(-30, 30),
                 fov = random_real(5, seed % 5 ? 110 : 160);
    return text_of("'position': %s, 'yaw': %g, 'pitch': %g, 'fov': %g", place, yaw, pitch, fov);
}

static const char *random_motion(const random_level *level, int seed, int frames)
{
    static const char *const KEYS[] = {"'forward'",
                                       "'forward'",
                                       "'forward', 'left'",
                                       "'back', 'right'",
                                       "'back'",
                                       "'+x', 'left'",
                                       "'forward', 'back', 'left', 'right'"};
    const bool walks = seed % 3 == 0;
    const char *list = "";
    for (int frame = walks; frame < frames; frame++)
        list = text_of("%s%s{%s}", list, *list ? "," : "",
                       walks ? text_of("'hold': [%s]", KEYS[random_int(0, RC_COUNT(KEYS) - 1)])
                             : text_of("'frame': %d, %s", frame, random_pose(level, seed)));
    if (!walks)
        return text_of("'keyframes': [%s]", list);
    const double speed = random_real(0.3, 1) * fmin(level->cell_size.x, level->cell_size.z),
                 turn = random_real(-90, 90);
    return text_of("%s, 'speed': %g, 'turn_speed': %g, 'inputs': [%s]", random_pose(level, seed), speed, turn,
                   list);
}

static const char *random_overlay(const random_level *level)
{
    const double across = random_real(0.4, 9) / level->cell_size.x,
                 down = random_real(0.4, 9) / level->cell_size.z;
    const int x = random_int(-9, 9), y = random_int(-9, 9);
    return text_of("'overlay': {'scale': [%g, %g], 'offset': [%d, %d], 'player_size': %d},", across, down, x,
                   y, random_int(0, 7));
}

static void write_random_scene(int seed, int frames)
{
    seed_random(seed);
    level_recipe recipe = {.density = 0.15,
                           .look = seed % 7 ? TEXTURED_WALLS : FLAT,
                           .texture_limit = 20,
                           .open = seed % 4 >= 2,
                           .wrap = seed % 8 >= 4};
    recipe.width = random_int(1, 17);
    recipe.depth = random_int(1, 17);
    for (int axis = 0; axis < 3 && seed % 5 < 3; axis++)
        recipe.cell_size.axis[axis] = random_real(20, 70);
    const random_level level = make_level(recipe);
    /* A tall picture leaves time for the rays during the frame, so it gets two column stores. */
    const int width = random_int(1, 26),
              height = seed % 3 == seed % 2 ? random_int(60, 120) : random_int(1, 24);
    const char *overlay = seed % 6 == 5 ? "" : random_overlay(&level),
               *motion = random_motion(&level, seed, frames);
    const char *limits =
        recipe.wrap || seed % 5 == 1
            ? text_of("'near': %g, 'far': %g,", seed % 2 * level.cell_size.x, 9 * level.cell_size.x)
            : "";
    write_text(
        "scene.json",
        text_of(
            "{'size': [%d, %d], 'color_bits': %d, 'background': '#123456', %s 'level': %s, 'camera': {%s %s},"
            "'raycast': {'projection': '%s', 'trig_samples': %d}}",
            width, height, seed % 4 ? 8 : seed / 4 % 7 + 1, overlay, level.json, limits, motion,
            seed % 2 ? "angular" : "planar", seed % 3 ? 256 : random_int(2, 999)));
}

/* One that changes its size, down to nothing, and its region. The others only move. */
static const char *changing_sprite(const random_level *level, int frames)
{
    const char *from = random_place(level), *to = random_place(level);
    return text_of("{'texture': 'sprite0.png', 'interpolation': 'smooth', 'keyframes': ["
                   "{'frame': 0, 'position': %s, 'size': [%g, %g]}, {'frame': %d, 'region': [3, 1, 11, 14]},"
                   "{'frame': %d, 'position': %s, 'size': [0, 0]}]}",
                   from, 2 * level->cell_size.x, 3 * level->cell_size.y, frames / 2, frames - 1, to);
}

static const char *with_first_door_automatic(const char *level, double distance)
{
    const char *key = strstr(level, "'material'");
    return key ? text_of("%.*s'auto_open': %g, %s", (int)(key - level), level, distance, key) : level;
}

static void write_furnished_scene(int seed, int frames)
{
    static const int SPRITES[] = {16, 3, 1, 0, 32, 7, 2};
    seed_random(seed);
    const int sprites = SPRITES[seed % RC_COUNT(SPRITES)];
    level_recipe recipe = {.density = 0.25,
                           .look = TEXTURED_WALLS,
                           .texture_limit = 20,
                           .open = seed % 4 == 3,
                           .wrap = !sprites};
    recipe.width = random_int(5, 9);
    recipe.depth = random_int(5, 9);
    for (int axis = 0; axis < 3 && seed % 5 < 3; axis++)
        recipe.cell_size.axis[axis] = random_real(20, 70);
    const random_level level = make_level(recipe);
    const double cell = level.cell_size.x;
    const int moves_until = seed % 9 == 8 ? 1 : frames;
    const char *doors = level_with_doors(&level, seed % 11 == 5 ? 0 : 20, moves_until,
                                         seed % 4 < 2 ? "'roof': false," : "", NULL);
    const char *keys = "";
    if (moves_until > 1)
        doors = with_first_door_automatic(doors, 3 * cell);
    if (sprites > 1 && moves_until > 1) {
        const char *others = random_sprites(&level, sprites - 1, frames);
        keys = text_of("'sprites': [%s, %s,", changing_sprite(&level, frames), others + 1);
    } else if (sprites) {
        keys = text_of("'sprites': %s,", random_sprites(&level, sprites, moves_until));
    }
    if (seed % 5 != 2)
        keys = text_of("%s 'fog': %s,", keys, random_fog(&level));
    if (seed % 4 == 0)
        keys = text_of("%s %s", keys, random_overlay(&level));
    const bool is_tall = seed % 6 == 1 || seed % 6 == 2;
    const int width = random_int(1, is_tall ? 6 : 20),
              height = is_tall ? random_int(90, 140) : random_int(1, 24);
    const char *limits =
        recipe.wrap || seed % 5 == 1 ? text_of("'near': %g, 'far': %g,", 0.6 * cell, 4 * cell) : "";
    write_text("scene.json",
               text_of("{'size': [%d, %d], 'color_bits': %d, 'background': '#123456', %s 'level': %s,"
                       "'camera': {%s %s}, 'raycast': {'projection': '%s', 'trig_samples': %d}}",
                       width, height, seed % 3 ? 8 : seed % 7 + 1, keys, doors, limits,
                       random_motion(&level, seed, frames), seed % 2 ? "angular" : "planar",
                       seed % 4 ? 256 : random_int(2, 999)));
}

static void check_scenes(void (*write_scene)(int, int), int first_seed, int scenes, int frames,
                         const char *simulator)
{
    for (int seed = first_seed; seed < first_seed + scenes; seed++) {
        write_scene(seed, frames);
        const outcome ran =
            RUN("rendercli", "sim", "scene.json", "-o", "out", "-j", "1", "--simulator", simulator);
        if (ran.status != 0 || !strstr(ran.output, text_of("%d frames", frames)))
            give_up("seed %d, exit %d: %s", seed, ran.status, ran.output);
        release();
    }
}

static void under_icarus(void **state)
{
    check_scenes(write_random_scene, 0, is_full_run() ? 120 : 18, 6, "icarus");
}

static void under_verilator(void **state)
{
    check_scenes(write_random_scene, 1000, is_full_run() ? 25 : 1, 40, "verilator");
}

static void furnished_under_icarus(void **state)
{
    check_scenes(write_furnished_scene, 0, is_full_run() ? 80 : 7, 4, "icarus");
}

static void furnished_under_verilator(void **state)
{
    check_scenes(write_furnished_scene, 1001, is_full_run() ? 10 : 1, 50, "verilator");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(under_icarus), cmocka_unit_test(under_verilator),
                                       cmocka_unit_test(furnished_under_icarus),
                                       cmocka_unit_test(furnished_under_verilator)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
