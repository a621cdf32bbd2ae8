/* Gray, palettes and their files, read through a framebuffer of one line in which pixel x has the value x. */
#include "tests/support/recording.h"

static void record_ramp(void *design, int64_t cycle, rc_logic *values)
{
    enum { WRITE = RC_COLOR_SIGNALS, ADDRESS = WRITE + 4 };
    values[0].value = values[ADDRESS].value = (uint32_t)(cycle % *(int *)design);
    values[WRITE].value = 1;
}

static const char *keys_of(const char *colors, int count)
{
    return text_of("'framebuffer': {%s, 'write': 'we', 'address': 'a', 'size': [%d, 1]}", colors, count);
}

static recording *play(const char *colors, int bits, int count)
{
    static int length;
    length = count;
    return play_recording(keys_of(colors, count), (int[MAX_RECORDED_SIGNALS]){bits, [7] = 16}, record_ramp,
                          &length);
}

static void assert_colors(recording *r, int count, const uint32_t *hex)
{
    const rc_image *image = next_frame(r).image;
    assert_int_equal(image->width, count);
    for (int x = 0; x < count; x++)
        assert_int_equal(rc_color_hex(rc_image_color(image, x, 0)), hex[x]);
    assert_true(recording_passes(r, 0));
}

static void gray_fills_every_channel_and_the_depth(void **state)
{
    assert_colors(play("'gray': 'g'", 2, 4), 4, (uint32_t[]){0, 0x555555, 0xaaaaaa, 0xffffff});
    recording *r = play("'gray': 'g'", 10, 1024);
    assert_int_equal(rc_image_color(next_frame(r).image, 0x207, 0), 0x818181);
    assert_mentions(r->warned.text, "gray has 10 bits");
    r = play("'gray': 'g', 'depth': 16", 10, 1024);
    assert_memory_equal(next_frame(r).image->pixels16 + 3 * 0x207, ((uint16_t[]){0x81e0, 0x81e0, 0x81e0}), 6);
    assert_string_equal(r->warned.text, "");
    release();
}

#define FILE_PALETTE(bits) "'index': 'i', 'palette': {'file': 'p.mem', 'bits': " bits "}"

static void a_palette_is_a_list_or_a_memory_file(void **state)
{
    assert_colors(play("'index': 'i', 'palette': ['#123456', '#f80']", 4, 2), 2,
                  (uint32_t[]){0x123456, 0xff8800});
    write_text("p.mem", "// warm\r\n@2 F_8_0/* a\r\n comment */00a\r\n@0\t123 // cold\r\n0456");
    recording *r = play(FILE_PALETTE("[4, 4, 4]"), 2, 4);
    assert_colors(r, 4, (uint32_t[]){0x112233, 0x445566, 0xff8800, 0x0000aa});
    assert_true(rc_input_files_has(r->bench.files, "p.mem"));
    write_text("p.mem", "f800 07e0 0010\n");
    assert_colors(play(FILE_PALETTE("[5, 6, 5]"), 2, 3), 3, (uint32_t[]){0xff0000, 0x00ff00, 0x000084});
    write_text("p.mem", "123456789abc\n");
    assert_memory_equal(next_frame(play(FILE_PALETTE("[16, 16, 16]") ", 'depth': 16", 1, 1)).image->pixels16,
                        ((uint16_t[]){0x1234, 0x5678, 0x9abc}), 6);
    release();
}

static void an_index_with_no_color_is_a_mismatch(void **state)
{
    assert_false(recording_passes(play("'index': 'i', 'palette': ['#000', '#111', '#222']", 2, 4), 1));
    assert_mentions(err.message, "index is 3");
    assert_mentions(err.message, "clock 3");
    write_text("p.mem", "000 @2 222 333");
    assert_false(recording_passes(play(FILE_PALETTE("[4, 4, 4]"), 2, 4), 1));
    assert_mentions(err.message, "index is 1");
    release();
}

static void assert_refused(const char *colors, const char *mentioned)
{
    rc_bench bench;
    assert_int_equal(read_bench_keys(keys_of(colors, 4), &bench), RC_BAD_INPUT);
    assert_mentions(err.message, "%s", mentioned);
}

static void a_bad_palette_file_is_refused_with_its_place(void **state)
{
    static const char *const CASES[][2] = {{"123\n1x3", "line 2"}, {"123\n\n1234", "line 3"},
                                           {"1 /* 2", "column 3"}, {"// none\n", "no words"},
                                           {"@10000 1", "65536"},  {"@ 1", "column 2"},
                                           {"1, 2", "column 2"},   {"10000000000000000001", "12 bits"}};
    for (size_t i = 0; i < RC_COUNT(CASES); i++) {
        write_text("p.mem", CASES[i][0]);
        assert_refused(FILE_PALETTE("[4, 4, 4]"), CASES[i][1]);
        assert_mentions(err.message, "p.mem");
    }
    assert_refused("'index': 'i', 'palette': {'file': 'none.mem', 'bits': [4, 4, 4]}", "none.mem");
    release();
}

static void colors_have_exactly_one_form(void **state)
{
    assert_refused("'depth': 8", "\"gray\"");
    assert_refused("'red': 'r', 'blue': 'b'", "\"green\"");
    assert_refused("'gray': 'g', 'blue': 'b'", "framebuffer.blue");
    assert_refused("'gray': 'g', 'index': 'i', 'palette': ['#000']", "framebuffer.index");
    assert_refused("'index': 'i'", "\"palette\"");
    assert_refused("'palette': ['#000']", "\"index\"");
    assert_refused("'red': 'r', 'green': 'g', 'blue': 'b', 'palette': ['#000']", "framebuffer.palette");
    release();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gray_fills_every_channel_and_the_depth),
        cmocka_unit_test(a_palette_is_a_list_or_a_memory_file),
        cmocka_unit_test(an_index_with_no_color_is_a_mismatch),
        cmocka_unit_test(a_bad_palette_file_is_refused_with_its_place),
        cmocka_unit_test(colors_have_exactly_one_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
