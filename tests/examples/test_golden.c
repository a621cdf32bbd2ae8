/* The examples in scenes/ against their approved frames in golden/. Pixels are compared, not files: the
 * bytes of a PNG depend on the compressor. */
#include "core/base/numbers.h"
#include "core/image/decode.h"
#include "core/render/frames.h"
#include "core/render/renderer.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>

#include <cmocka.h>

enum { THREADS = 2, OTHER_SIZE = -1 };

/* Paths are relative to the checkout. */
typedef struct example {
    const char *name, *scene, *camera, *frames;
} example;

static const example EXAMPLES[] = {
    {"maze", "scenes/maze.json", NULL, "0,16,59"},
    {"hall", "scenes/hall.json", NULL, "0,40,111"},
    {"hall-orbit", "scenes/hall.json", "scenes/cameras/orbit.json", "0,30"},
    {"classic", "scenes/classic.json", NULL, "0,70,145"},
    {"cube", "scenes/cube.json", NULL, "0,29"},
    {"gem", "scenes/gem.json", NULL, "0,17"},
    {"room", "scenes/room.json", NULL, "0"},
    {"dungeon", "scenes/dungeon.json", NULL, "60,200"},
    {"knot", "scenes/knot.json", NULL, "0,50"},
    {"knot-wire", "scenes/knot-wire.json", NULL, "0"},
    {"knot-fill-and-wire", "scenes/knot-fill-and-wire.json", NULL, "0"},
    {"knot-points", "scenes/knot-points.json", NULL, "0"},
};

typedef struct studio {
    rc_arena arena;
    rc_error err;
    rc_scene scene;
    rc_world world;
    rc_renderer renderer;
} studio;

static void require(const studio *s, rc_status status)
{
    if (status != RC_OK) {
        fail_msg("%s", s->err.message);
        abort(); /* Not reached, but static analysis cannot tell. */
    }
}

static const char *in_checkout(studio *s, const char *path)
{
    const char *root = getenv("ROOT"), *whole = NULL;
    if (path)
        require(s, rc_arena_printf(&s->arena, &whole, &s->err, "%s/%s", root ? root : ".", path));
    return whole;
}

static void load(studio *s, const example *shown)
{
    const rc_scene_overrides overrides = {.camera = in_checkout(s, shown->camera)};
    require(s, rc_scene_load(&s->arena, in_checkout(s, shown->scene), &overrides, &s->scene, &s->err));
    require(s, rc_world_create(&s->arena, &s->scene, &s->world, &s->err));
    require(s, rc_renderer_init(&s->arena, &s->world, THREADS, &s->renderer, &s->err));
}

static const rc_image *draw(studio *s, int frame)
{
    rc_playhead playhead = {.camera = &s->scene.camera};
    const rc_pose pose = rc_playhead_seek(&playhead, frame);
    require(s, rc_renderer_draw(&s->renderer, &pose, &s->err));
    return &s->renderer.image;
}

static rc_image read_golden(studio *s, const example *shown, int frame)
{
    const char *path;
    rc_image golden;
    require(s, rc_arena_printf(&s->arena, &path, &s->err, "golden/%s/frame_%04d.png", shown->name, frame));
    require(s, rc_png_read(&s->arena, in_checkout(s, path), &golden, &s->err));
    return golden;
}

static int differing_pixels(const rc_image *expected, const rc_image *actual)
{
    if (expected->width != actual->width || expected->height != actual->height)
        return OTHER_SIZE;
    int count = 0;
    for (int y = 0; y < expected->height; y++)
        for (int x = 0; x < expected->width; x++)
            count += rc_image_color(expected, x, y) != rc_image_color(actual, x, y);
    return count;
}

static void matches_goldens(void **state)
{
    const example *shown = *state;
    studio s = {0};
    rc_frames frames;
    load(&s, shown);
    require(&s, rc_frames_choose(&s.arena, shown->frames, s.scene.camera.frames, &frames, &s.err));
    assert_true(frames.count > 0);
    for (int frame = 0; (frame = rc_frames_from(&frames, frame)) >= 0; frame++) {
        const rc_image golden = read_golden(&s, shown, frame);
        const int count = differing_pixels(&golden, draw(&s, frame));
        if (count == OTHER_SIZE)
            fail_msg("%s, frame %d: the size differs from the golden's", shown->name, frame);
        if (count > 0)
            fail_msg("%s, frame %d: %d pixels differ from the golden", shown->name, frame, count);
    }
    rc_arena_free(&s.arena);
}

static void comparison_can_fail(void **state)
{
    (void)state;
    studio s = {0};
    load(&s, &EXAMPLES[0]);
    rc_image golden = read_golden(&s, &EXAMPLES[0], 0);
    assert_true(differing_pixels(&golden, draw(&s, 1)) > 0);

    const rc_image *drawn = draw(&s, 0);
    uint8_t *last = rc_image_at(&golden, golden.width - 1, golden.height - 1);
    for (int channel = 0; channel < 3; channel++) {
        last[channel] ^= 1;
        assert_int_equal(differing_pixels(&golden, drawn), 1);
        last[channel] ^= 1;
    }
    golden.height--;
    assert_int_equal(differing_pixels(&golden, drawn), OTHER_SIZE);
    rc_arena_free(&s.arena);
}

int main(void)
{
    struct CMUnitTest tests[RC_COUNT(EXAMPLES) + 1] = {cmocka_unit_test(comparison_can_fail)};
    for (size_t i = 0; i < RC_COUNT(EXAMPLES); i++)
        tests[i + 1] = (struct CMUnitTest){
            .name = EXAMPLES[i].name, .test_func = matches_goldens, .initial_state = (void *)&EXAMPLES[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
