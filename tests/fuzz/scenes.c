/* The targets whose input is a scene or a part of one. What loads is drawn twice. */
#include "core/base/numbers.h"
#include "core/export/hdl_core.h"
#include "core/render/renderer.h"
#include "core/scene/scene_reader.h"
#include "core/suite/test_input.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

enum { MAX_SAMPLES = 512, MAX_REPLAYED = 2000, MAX_DRAWN_CELLS = 64 * 64, MAX_CASES = 4 };

static rc_status draw_at(rc_scene *scene, rc_cpu cpu, const rc_frame_state *state, rc_image *out)
{
    rc_world world;
    rc_renderer renderer;
    scene->cpu = cpu;
    RC_TRY(rc_world_create(&arena, scene, &world, &err));
    RC_TRY(world.engine->accepts_frame(world.scene, state, &err));
    RC_TRY(rc_renderer_init(&arena, &world, 1, &renderer, &err));
    RC_TRY(rc_renderer_draw(&renderer, state, &err));
    *out = renderer.image;
    return RC_OK;
}

/* A single row or column keeps its length, so that the largest sides are reached too. */
static void make_small(rc_scene *scene)
{
    while (scene->width * scene->height * scene->samples * scene->samples > MAX_SAMPLES &&
           RC_MIN(scene->width, scene->height) > 1) {
        scene->width = (scene->width + 1) / 2;
        scene->height = (scene->height + 1) / 2;
    }
    memcpy(scene->window, (int[]){0, 0, scene->width, scene->height}, sizeof scene->window);
}

static rc_status draw(rc_scene scene, uint32_t choice)
{
    const rc_level *level = scene.level;
    if (level && level->grid.width * level->grid.depth > MAX_DRAWN_CELLS && scene.engine != RC_RAYCAST)
        return RC_OK;
    const rc_camera script = scene.camera;
    const int frames = script.motion == RC_INPUTS ? RC_MIN(script.frames, MAX_REPLAYED) : scene.frames;
    const rc_frame_state state = rc_playback_state(
        &(rc_playback){.camera = &script}, choice & 1 ? frames - 1 : (int)(choice / 2 % (uint32_t)frames));
    scene.frames = scene.camera.frames = 1;
    make_small(&scene);
    if (rc_engine_has_hdl_core(scene.engine))
        (void)rc_hdl_core_accepts(scene.engine, &scene, &err);
    rc_image best, reference;
    RC_TRY(draw_at(&scene, rc_cpu_resolve(RC_CPU_AUTO), &state, &best));
    if (draw_at(&scene, RC_CPU_SCALAR, &state, &reference) != RC_OK)
        finding("only the reference refuses: %s", err.message);
    expect_same_pixels(&best, &reference, rc_engine_names[scene.engine]);
    return RC_OK;
}

/* `engines` ends with NULL; with none, the scene's own draws. */
static rc_status load_and_draw(const char *path, const char *camera, const char *const *engines,
                               rc_bytes input)
{
    uint32_t count = 0;
    while (engines && engines[count])
        count++;
    const uint32_t choice = choice_of(input);
    const rc_scene_overrides overrides = {camera, count ? engines[(choice >> 16) % count] : NULL};
    rc_scene scene;
    RC_TRY(rc_scene_load(&arena, path, &overrides, &scene, &err));
    return draw(scene, choice);
}

static const char *const OF_TRIANGLES[] = {"trace", "raster", NULL};

rc_status fuzz_scene(const char *path, rc_bytes input)
{
    return load_and_draw(path, NULL, NULL, input);
}

rc_status fuzz_camera(const char *path, rc_bytes input)
{
    return load_and_draw("level.json", path, rc_engine_names, input);
}

rc_status fuzz_level(const char *path, rc_bytes input)
{
    if (memchr(input.data, ',', input.size) || memchr(input.data, ';', input.size))
        save(path = "input.csv", input.data, input.size);
    else if (choice_of(input) >> 29 == 0)
        path = "sized-level.json";
    return load_and_draw(path, NULL, rc_engine_names, input);
}

/* The input is a map, Tiled's CSV export, or a tileset or template that a fixed map names. */
rc_status fuzz_tiled(const char *path, rc_bytes input)
{
    if (input.size > 0 && input.data[0] != '{' && input.data[0] != '<')
        save(path = "input.csv", input.data, input.size);
    else if (memmem(input.data, input.size, "template>", 9))
        path = "with-template.tmj";
    else if (!memmem(input.data, input.size, "layers", 6))
        path = "with-tileset.tmj";
    else if (choice_of(input) >> 30 == 0)
        path = "tiled-level.json";
    return load_and_draw(path, NULL, rc_engine_names, input);
}

rc_status fuzz_model(const char *path, rc_bytes input)
{
    char smooth[32];
    snprintf(smooth, sizeof smooth, "%s.json", path);
    return load_and_draw(choice_of(input) >> 30 ? path : smooth, NULL, OF_TRIANGLES, input);
}

rc_status fuzz_mtl(const char *path, rc_bytes input)
{
    return load_and_draw(choice_of(input) >> 30 ? "painted.json" : "painted.obj", NULL, OF_TRIANGLES, input);
}

rc_status fuzz_suite(const char *path, rc_bytes input)
{
    rc_json file;
    rc_suite suite;
    RC_TRY(rc_json_read(&arena, path, &file, &err));
    RC_TRY(rc_suite_from_json(&arena, &file, &suite, &err));
    for (int i = 0; i < RC_MIN(suite.count, MAX_CASES); i++) {
        rc_test_input loaded;
        RC_TRY(rc_test_input_load(&arena, &suite, &suite.cases[i], &(rc_scene_overrides){0}, &loaded, &err));
        if (loaded.scene && loaded.scene->camera.frames <= MAX_REPLAYED)
            RC_TRY(rc_test_input_check(&loaded, &suite.cases[i], &err));
    }
    return rc_suite_pick(&suite, (char *[]){"cube"}, 1, &err);
}
