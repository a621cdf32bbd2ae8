/* The trace core against the C model, on seeded random triangles, word formats, lights, poses and walks. */
#include "tests/support/programs.h"

#include <math.h>

/* On a coarse grid, triangles share edges and planes, lose their area, and are seen edge on. */
typedef struct space {
    double unit;
    bool on_grid;
} space;

static const char *random_point(space in, double reach)
{
    double at[3];
    for (int i = 0; i < 3; i++)
        at[i] = in.unit * reach * (in.on_grid ? random_int(-2, 2) / 2.0 : random_real(-1, 1));
    return text_of("[%.9g, %.9g, %.9g]", at[0], at[1], at[2]);
}

static const char *random_objects(space in, int count)
{
    const double ambient = random_real(0, 0.6), diffuse = random_real(0, 1.5);
    const char *list = "", *corners[3];
    for (int i = 0; i < count; i++) {
        for (int corner = 0; corner < 3; corner++)
            if (i == 0 || corner == i % 3 || random_int(0, 1))
                corners[corner] = random_point(in, 1);
        list = text_of("%s%s{'triangles': [[%s, %s, %s]], 'material': {'color': '#%06x', 'ambient': %g, "
                       "'diffuse': %g}}",
                       list, i ? "," : "", corners[0], corners[1], corners[2], random_bits() & 0xffffff,
                       ambient, diffuse);
    }
    return list;
}

/* From among the triangles, from beside them, or through a long lens from far off. */
static const char *random_pose(space in, bool aimed)
{
    const int kind = random_int(0, aimed ? 3 : 1);
    const char *position = random_point(in, kind == 3 ? 100 : kind == 2 ? 2 : 1);
    if (kind < 2) {
        const double yaw = in.on_grid ? 90 * random_int(0, 3) : random_real(0, 360);
        return text_of("'position': %s, 'yaw': %g, 'fov': %g", position, yaw,
                       in.on_grid ? 90 : random_real(60, kind ? 179 : 120));
    }
    const double fov = kind == 3 ? random_real(0.1, 2) : random_real(20, 90);
    return text_of("'position': %s, 'look_at': [%g, 0, 0], 'fov': %g", position, in.unit / 8, fov);
}

static const char *random_motion(space in, int seed, int frames)
{
    static const char *const KEYS[] = {"'+x'",       "'-x', '+y'", "'-y', '+z'",  "'-z'",
                                       "'+x', '-x'", "'forward'",  "'left', '+y'"};
    const bool walks = seed % 3 == 0;
    const char *list = "";
    for (int frame = walks; frame < frames; frame++)
        list = text_of("%s%s{%s}", list, *list ? "," : "",
                       walks ? text_of("'hold': [%s]", KEYS[random_int(0, RC_COUNT(KEYS) - 1)])
                             : text_of("'frame': %d, %s", frame, random_pose(in, true)));
    if (!walks)
        return text_of("'keyframes': [%s]", list);
    const double speed = in.unit * random_real(0.01, 0.3);
    return text_of("%s, 'speed': %g, 'inputs': [%s]", random_pose(in, false), speed, list);
}

static const char *random_lights(space in, int seed)
{
    if (seed % 7 < 3)
        return seed % 7 == 0 ? "" : seed % 7 == 1 ? "'shading': false," : "'lights': [],";
    const char *position = random_point(in, seed % 7 == 3 ? 100 : 1);
    const double intensity = random_real(0.2, seed % 5 ? 2 : 150);
    return text_of("'lights': [{'position': %s, 'color': '#%06x', 'intensity': %g}],", position,
                   random_bits() & 0xffffff, intensity);
}

static void write_random_scene(int seed, int frames, int side, int triangles)
{
    static const int FORMATS[][2] = {{24, 12}, {16, 8}, {32, 16}, {8, 4}, {19, 3}};
    const int *format = FORMATS[seed % RC_COUNT(FORMATS)];
    seed_random(seed);
    const space in = {seed % 4 == 1 ? ldexp(1, random_int(-12, 12)) : pow(10, random_real(-3, 4)),
                      seed % 4 == 1};
    const int width = random_int(1, side), height = random_int(1, side);
    const char *objects = random_objects(in, random_int(2, triangles)), *lights = random_lights(in, seed),
               *motion = random_motion(in, seed, frames);
    const char *limits = seed % 6 == 4 ? text_of("'near': %g, 'far': %g,", 0.3 * in.unit, 1.5 * in.unit) : "";
    write_text("scene.json",
               text_of("{'size': [%d, %d], 'color_bits': %d, 'background': '#5a3c96', 'objects': [%s], %s"
                       "'trace': {'word_bits': %d, 'fraction_bits': %d}, 'camera': {%s %s}}",
                       width, height, seed % 2 ? 8 : seed / 2 % 7 + 1, objects, lights, format[0], format[1],
                       limits, motion));
}

static void check_scenes(int first_seed, int scenes, int frames, int side, int triangles,
                         const char *simulator)
{
    for (int seed = first_seed; seed < first_seed + scenes; seed++) {
        write_random_scene(seed, frames, side, triangles);
        const outcome ran =
            RUN("rendercli", "sim", "scene.json", "-o", "out", "-j", "1", "--simulator", simulator);
        if (ran.status != 0 || !strstr(ran.output, text_of("%d frames", frames)))
            give_up("seed %d, exit %d: %s", seed, ran.status, ran.output);
        release();
    }
}

static void under_icarus(void **state)
{
    check_scenes(0, is_full_run() ? 105 : 15, 4, 15, 9, "icarus");
}

/* Verilator runs the dividers and the root that are synthesized, not their twins. */
static void under_verilator(void **state)
{
    check_scenes(1005, is_full_run() ? 10 : 1, is_full_run() ? 100 : 40, 80, 24, "verilator");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(under_icarus), cmocka_unit_test(under_verilator)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
