/* Captured frames against the C model, which also draws their neighbours, and against goldens. */
#include "core/sim/scoreboard.h"
#include "tests/support/support.h"

#include <sys/stat.h>

enum { FRAMES = 5 };

/* The cause of each frame, when frames 0, 1, ... of a design show frames `shown` of the scene. */
static const char *causes_of(const int *shown)
{
    const rc_scene *scene =
        scene_of("{'size': [48, 32], 'level': {'rows': ['1212', '2..1', '1212'],"
                 " 'walls': {'1': '#c04020', '2': '#2080e0'}}, 'camera': {'keyframes': ["
                 " {'frame': 0, 'position': [1.3, 0.5, 1.4]}, {'frame': 4, 'yaw': 100}]}}");
    rc_world world;
    rc_frames frames;
    rc_sim sim = {.world = &world, .frames = &frames};
    MUST(rc_world_create(&arena, scene, &world, &err));
    MUST(rc_frames_choose(&arena, NULL, FRAMES, &frames, &err));
    MUST(rc_results_create(&arena, &(rc_compare_rules){0}, &sim.results, &err));
    rc_scoreboard scoreboard = {&arena, &sim, RC_UNKNOWN_FAIL, (int[]){8, 8, 8}};
    for (int frame = 0; frame < FRAMES; frame++) {
        const rc_image image = draw(scene, shown[frame]);
        MUST(rc_scoreboard_add(&scoreboard, frame, &(rc_captured){&image}, NULL, &err));
    }
    cJSON *report;
    MUST(rc_json_create(&arena, &report, &err));
    rc_results_to_json(sim.results, report);
    const char *causes = "";
    for (const cJSON *frame = rc_json_get(report, "frames")->child; frame; frame = frame->next) {
        const cJSON *cause = rc_json_get(frame, "cause");
        causes = !cause                         ? text_of("%s match", causes)
                 : rc_json_get(cause, "offset") ? text_of("%s %+d", causes, rc_json_int(cause, "offset"))
                                                : text_of("%s %s", causes, rc_json_text(cause, "kind"));
    }
    return causes + 1;
}

static void frames_are_early_or_late_against_the_model(void **state)
{
    assert_string_equal(causes_of((int[]){0, 0, 1, 2, 3}), "match -1 -1 -1 -1");
    assert_string_equal(causes_of((int[]){1, 2, 3, 4, 0}), "+1 +1 +1 +1 +1");
    assert_string_equal(causes_of((int[]){2, 1, 0, 3, 0}), "+2 match -2 match none");
    assert_string_equal(causes_of((int[]){0, 1, 2, 4, 3}), "match match match +1 -1");
}

static void a_16_bit_golden_is_compared_in_16_bits(void **state)
{
    rc_image image;
    rc_folder golden;
    rc_frames frames;
    rc_sim sim = {.frames = &frames, .golden = &golden};
    MUST(rc_image_create16(&arena, 2, 1, 3, &image, &err));
    assert_int_equal(mkdir("golden", 0777), 0);
    MUST(rc_png_save(&image, "golden/frame_0.png", &err));
    MUST(rc_png_save(&image, "golden/frame_1.png", &err));
    MUST(rc_folder_list(&arena, "golden", (rc_raw_layout){0}, &golden, &err));
    MUST(rc_frames_choose(&arena, NULL, 2, &frames, &err));
    MUST(rc_results_create(&arena, &(rc_compare_rules){0}, &sim.results, &err));
    rc_scoreboard scoreboard = {&arena, &sim, RC_UNKNOWN_FAIL, (int[]){16, 16, 16}};
    for (int frame = 0; frame < 2; frame++, image.pixels16[4] = 64)
        MUST(rc_scoreboard_add(&scoreboard, frame, &(rc_captured){&image}, NULL, &err));
    const rc_frame_result *results = rc_results_frames(sim.results);
    assert_int_equal(results[0].status, RC_FRAME_MATCH);
    assert_int_equal(results[1].status, RC_FRAME_MISMATCH);
    assert_int_equal(results[1].largest16, 64);
}

typedef struct rerun {
    const rc_image *picture;
    int calls;
} rerun;

static const rc_image *rerun_without_stalls(void *context, int frame)
{
    rerun *run = context;
    run->calls++;
    return run->picture;
}

static rc_image noise(void)
{
    rc_image image;
    MUST(rc_image_create(&arena, 32, 16, 3, &image, &err));
    for (int i = 0; i < 32 * 16 * 3; i++)
        image.pixels[i] = (uint8_t)random_bits();
    return image;
}

/* Frame 0 of the report, where the box 0,0,32x1 is ignored. */
static const cJSON *score(const rc_image *expected, const rc_captured *captured, rc_scoreboard *scoreboard)
{
    rc_folder golden;
    rc_frames frames;
    rc_regions regions = {.boxes = {&(rc_pixel_box){0, 0, 31, 0}, 1}};
    rc_sim sim = {.frames = &frames, .golden = &golden};
    mkdir("noise", 0777);
    MUST(rc_png_save(expected, "noise/frame_0.png", &err));
    MUST(rc_folder_list(&arena, "noise", (rc_raw_layout){0}, &golden, &err));
    MUST(rc_frames_choose(&arena, NULL, 1, &frames, &err));
    MUST(rc_results_create(&arena, &(rc_compare_rules){.regions = &regions}, &sim.results, &err));
    scoreboard->arena = &arena;
    scoreboard->sim = &sim;
    scoreboard->channel_bits = (const int[]){8, 8, 8};
    MUST(rc_scoreboard_add(scoreboard, 0, captured, NULL, &err));
    cJSON *report;
    MUST(rc_json_create(&arena, &report, &err));
    rc_results_to_json(sim.results, report);
    *scoreboard = (rc_scoreboard){.first_unknown = scoreboard->first_unknown};
    return rc_json_get(report, "frames")->child;
}

static const cJSON *cause_with(const rc_image *expected, const rc_image *actual, rerun *run)
{
    int64_t cycles[16];
    for (int y = 0; y < 16; y++)
        cycles[y] = 100 * y;
    const rc_captured captured = {actual, {.line_cycles = cycles, .clocks_per_pixel = 1}};
    rc_scoreboard scoreboard = {.without_stalls = rerun_without_stalls, .stall_context = run};
    return rc_json_get(score(expected, &captured, &scoreboard), "cause");
}

static void stalls_are_the_cause_only_if_the_run_without_them_passes(void **state)
{
    const rc_image expected = noise(), dropping = noise(), other = noise(), unstalled = noise();
    const size_t line = rc_image_stride(&expected), place = 5 * line + 7 * 3;
    memcpy(unstalled.pixels + line, expected.pixels + line, 15 * line);
    memcpy(dropping.pixels, expected.pixels, place);
    memcpy(dropping.pixels + place, expected.pixels + place + 6, 16 * line - place - 6);

    rerun run = {&unstalled};
    assert_null(cause_with(&expected, &expected, &run));
    assert_int_equal(run.calls, 0);
    const cJSON *cause = cause_with(&expected, &dropping, &run);
    assert_string_equal(rc_json_text(cause, "kind"), "stalls");
    assert_string_equal(rc_json_text(cause, "symptom"), "dropped-pixels");
    assert_int_equal(rc_json_int(cause, "dropped"), 2);
    assert_int_equal(rc_json_int(cause, "cycle"), 507);
    assert_string_equal(rc_json_text(cause_with(&expected, &other, &run), "symptom"), "none");
    assert_string_equal(rc_json_text(cause_with(&expected, &dropping, &(rerun){&other}), "kind"),
                        "dropped-pixels");
    assert_string_equal(rc_json_text(cause_with(&expected, &dropping, &(rerun){NULL}), "kind"),
                        "dropped-pixels");
}

static void the_first_unknown_pixel_is_one_that_fails(void **state)
{
    const rc_image image = noise();
    const int64_t cycles[16] = {[2] = 200};
    uint8_t unknown[32 * 16] = {[3] = 1};
    const rc_captured captured = {&image, {.unknown = unknown, .line_cycles = cycles, .clocks_per_pixel = 1}};
    rc_scoreboard scoreboard = {.unknown_rule = RC_UNKNOWN_FAIL};
    assert_string_equal(rc_json_text(score(&image, &captured, &scoreboard), "status"), "match");
    assert_false(scoreboard.first_unknown.found);
    unknown[2 * 32 + 5] = 1;
    scoreboard.unknown_rule = RC_UNKNOWN_FAIL;
    assert_string_equal(rc_json_text(score(&image, &captured, &scoreboard), "status"), "mismatch");
    assert_int_equal(scoreboard.first_unknown.cycle, 205);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_early_or_late_against_the_model),
        cmocka_unit_test(a_16_bit_golden_is_compared_in_16_bits),
        cmocka_unit_test(stalls_are_the_cause_only_if_the_run_without_them_passes),
        cmocka_unit_test(the_first_unknown_pixel_is_one_that_fails),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    release();
    return failed;
}
