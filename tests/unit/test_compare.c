/* Comparing pictures in memory, and what only a simulator's frames can show. */
#include "core/base/parallel.h"
#include "core/compare/folder.h"
#include "core/compare/pixels.h"
#include "core/compare/results.h"
#include "core/imageio/read.h"
#include "tests/support/support.h"

#include <sys/stat.h>

enum { WIDTH = 5, HEIGHT = 3 };

static const rc_palette PALETTE = {2, {RC_RGB(10, 20, 30), RC_RGB(10, 20, 33)}};
static const int64_t LINE_CYCLES[HEIGHT] = {100, 5000000000, 5000000800};

/* All in the first colour of the palette, but for `marks` pixels of the second from (2, 1) on. */
static rc_image picture(int channels, int marks)
{
    rc_image image;
    MUST(rc_image_create(&arena, WIDTH, HEIGHT, channels, &image, &err));
    image.palette = channels == 1 ? &PALETTE : NULL;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint32_t index = i >= WIDTH + 2 && i < WIDTH + 2 + marks;
        const uint32_t value = channels == 1 ? index : PALETTE.colors[index] | 0xff000000;
        memcpy(image.pixels + i * channels, &value, channels);
    }
    return image;
}

static rc_frame_result compare(rc_image expected, rc_image actual, int tolerance, int max_pixels)
{
    return rc_pair_compare(&(rc_pair){"a.png", &expected, &actual}, tolerance, max_pixels);
}

static const cJSON *reported_frames(rc_results *results)
{
    cJSON *report;
    MUST(rc_json_create(&arena, &report, &err));
    rc_results_to_json(results, report);
    return rc_json_get(report, "frames");
}

static void limits_hold_between_all_kinds_of_picture(void **state)
{
    static const int CHANNELS[] = {1, 3, 4};
    static const struct {
        int marks, tolerance, max_pixels, pixels;
        rc_frame_status status;
    } CASES[] = {
        {0, 0, 0, 0, RC_FRAME_MATCH}, {1, 0, 0, 1, RC_FRAME_MISMATCH}, {8, 2, 0, 8, RC_FRAME_MISMATCH},
        {8, 3, 0, 0, RC_FRAME_MATCH}, {8, 0, 7, 8, RC_FRAME_MISMATCH}, {8, 0, 8, 8, RC_FRAME_MATCH},
    };
    for (size_t i = 0; i < RC_COUNT(CASES); i++)
        for (int kinds = 0; kinds < 9; kinds++) {
            const rc_frame_result result =
                compare(picture(CHANNELS[kinds / 3], 0), picture(CHANNELS[kinds % 3], CASES[i].marks),
                        CASES[i].tolerance, CASES[i].max_pixels);
            assert_int_equal(result.status, CASES[i].status);
            assert_int_equal(result.pixels, CASES[i].pixels);
            assert_true(!result.pixels || (result.first.x == 2 && result.first.y == 1));
        }
}

static void each_channel_counts(void **state)
{
    for (int channel = 0; channel < 4; channel++) {
        const rc_image actual = picture(4, 0);
        rc_image_at(&actual, WIDTH - 1, HEIGHT - 1)[channel]--;
        assert_int_equal(compare(picture(3, 0), actual, 0, 0).pixels, 1);
        assert_int_equal(compare(picture(4, 0), actual, 0, 0).pixels, 1);
    }
}

static void equal_bytes_are_not_enough(void **state)
{
    rc_image other = picture(1, 0);
    other.palette = &(rc_palette){2, {PALETTE.colors[1], PALETTE.colors[0]}};
    assert_int_equal(compare(picture(1, 0), other, 0, 0).pixels, WIDTH * HEIGHT);

    rc_image turned = picture(3, 0);
    turned.width = HEIGHT;
    turned.height = WIDTH;
    assert_int_equal(compare(picture(3, 0), turned, 255, 1000).status, RC_FRAME_SIZE);
}

static void unknown_pixels_never_match(void **state)
{
    const uint8_t unknown[WIDTH * HEIGHT] = {[WIDTH + 3] = 1, [WIDTH + 4] = 7};
    const rc_image image = picture(3, 0);
    rc_results *results;
    MUST(rc_results_create(&arena, &(rc_compare_rules){255, 1000, "differences"}, &results, &err));
    MUST(rc_results_add(
        results, &(rc_pair){"x.png", &image, &image, &(rc_capture_facts){unknown, LINE_CYCLES, 4}}, &err));
    assert_int_equal(rc_results_failures(results), 1);

    const cJSON *frame = reported_frames(results)->child;
    assert_int_equal(rc_json_int(frame, "unknown"), 2);
    assert_string_equal(rc_json_text(rc_json_get(frame, "cause"), "kind"), "unknown-pixels");
    assert_string_equal(rc_json_text(rc_json_get(frame, "first"), "actual"), "#xxxxxx");
    assert_int_equal(rc_json_number(rc_json_get(frame, "first"), "cycle"), 5000000012);
}

static void the_picture_marks_differing_and_unknown_pixels(void **state)
{
    const uint8_t unknown[WIDTH * HEIGHT] = {1};
    const rc_image expected = picture(1, 0), actual = picture(3, 1);
    rc_results *results;
    rc_image drawn;
    MUST(rc_results_create(&arena, &(rc_compare_rules){.difference_folder = "marks"}, &results, &err));
    MUST(
        rc_results_add(results, &(rc_pair){"x.png", &expected, &actual, &(rc_capture_facts){unknown}}, &err));
    MUST(rc_png_read(&arena, "marks/x.png", &drawn, &err));
    assert_int_equal(rc_image_color(&drawn, 0, 0), RC_RGB(0, 255, 255));
    assert_int_equal(rc_image_color(&drawn, 2, 1), RC_RGB(255, 32, 32));
    assert_int_equal(rc_image_color(&drawn, 3, 1), RC_RGB(6, 6, 6));
}

static void add_missing_frame(void *results, int index, int thread)
{
    char name[32];
    rc_error error;
    snprintf(name, sizeof name, "frame_%d.png", 499 - index);
    (void)rc_results_add(results, &(rc_pair){.name = name, .expected = &(rc_image){0}}, &error);
}

static void frames_from_many_threads_are_reported_by_number(void **state)
{
    rc_results *results;
    MUST(rc_results_create(&arena, &(rc_compare_rules){0}, &results, &err));
    rc_parallel(4, 500, add_missing_frame, results);
    int count = 0;
    for (const cJSON *frame = reported_frames(results)->child; frame; frame = frame->next)
        assert_string_equal(rc_json_text(frame, "name"), text_of("frame_%d.png", count++));
    assert_int_equal(count, 500);
}

static void frames_are_found_by_number(void **state)
{
    static const char *const NAMES[] = {"frame_0.png", "frame_00007.PNG", "frame_10.png", "a_3.png", "b.png"};
    assert_int_equal(mkdir("golden", 0777), 0);
    for (size_t i = 0; i < RC_COUNT(NAMES); i++)
        write_text(text_of("golden/%s", NAMES[i]), "");
    rc_folder folder;
    MUST(rc_folder_list(&arena, "golden", (rc_raw_layout){0}, &folder, &err));
    assert_string_equal(rc_folder_find(&folder, 7)->path, "golden/frame_00007.PNG");
    for (int frame = 0; frame < 12; frame++)
        assert_int_equal(rc_folder_find(&folder, frame) != NULL, frame == 0 || frame == 7 || frame == 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(limits_hold_between_all_kinds_of_picture),
        cmocka_unit_test(each_channel_counts),
        cmocka_unit_test(equal_bytes_are_not_enough),
        cmocka_unit_test(unknown_pixels_never_match),
        cmocka_unit_test(the_picture_marks_differing_and_unknown_pixels),
        cmocka_unit_test(frames_from_many_threads_are_reported_by_number),
        cmocka_unit_test(frames_are_found_by_number),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    release();
    return failed;
}
