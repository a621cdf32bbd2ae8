#include "tests/unit/refusals.h"

#define HEADER "WIDTH = 228; DEPTH = 4; CONTENT BEGIN\n"
/* Orange, with the corners (1, -2, 0.5), (0, 0, 0) and (-2048, 0, 1/4096). */
#define WORD             \
    "F80"                \
    "000001000000800000" \
    "000000000000000000" \
    "000800FFE000001000"

static const rc_mesh *mesh_of(const char *text, int word_bits, int fraction_bits)
{
    write_text("rom.mif", text);
    return &load(
                text_of("{'objects': [{'file': 'rom.mif'}], 'trace': {'word_bits': %d, 'fraction_bits': %d}}",
                        word_bits, fraction_bits))
                ->objects;
}

static void a_word_is_three_corners_and_a_colour(void **state)
{
    write_text("rom.MIF",
               "-- a scene\r\nDEPTH=128;\nwidth = 228 ; % two\nlines %\nADDRESS_RADIX=UNS;DATA_RADIX=HEX;\n"
               "CONTENT\nBEGIN\n[0..127] : 0;\n10 : " WORD "; -- one\nEND;\n");
    const rc_mesh *mesh = &scene_at("rom.MIF")->objects;
    assert_int_equal(mesh->triangles.count, 1);
    assert_point(corner_of(mesh, 0, 0), 1, -2, 0.5);
    assert_point(corner_of(mesh, 0, 1), 0, 0, 0);
    assert_point(corner_of(mesh, 0, 2), -2048, 0, 1.0 / 4096);
    assert_int_equal(instance_of(mesh, 0)->material.color, RC_RGB(0xff, 0x88, 0));
}

static void ranges_repeat_and_lists_run_on(void **state)
{
    const rc_mesh *mesh = mesh_of("WIDTH=75; DEPTH=16; CONTENT BEGIN [0..4]: 1 2; A: 3 4; 1: 0; END;", 8, 0);
    const int expected[] = {1, 1, 2, 1, 3, 4};
    assert_int_equal(mesh->triangles.count, 6);
    for (size_t i = 0; i < 6; i++)
        assert_point(corner_of(mesh, i, 0), expected[i], 0, 0);
}

static void every_radix_and_the_widest_word_are_read(void **state)
{
    const char *const forms[][2] = {
        {"BIN", "1100000101"}, {"OCT", "1405"}, {"UNS", "773"}, {"DEC", "773"}, {"hex", "305"}};
    for (size_t i = 0; i < RC_COUNT(forms); i++) {
        const char *text =
            text_of("WIDTH=75; DEPTH=1; DATA_RADIX=%s; CONTENT BEGIN 0: %s; END;", forms[i][0], forms[i][1]);
        assert_point(corner_of(mesh_of(text, 8, 1), 0, 0), 2.5, 1.5, 0);
    }
    const rc_mesh *mesh = mesh_of("WIDTH=312; DEPTH=1; DATA_RADIX=DEC; CONTENT BEGIN 0: -2; END;", 32, 0);
    assert_point(corner_of(mesh, 0, 0), -2, -1, -1);
    assert_int_equal(instance_of(mesh, 0)->material.color, RC_WHITE);
}

static void mistakes_are_refused_with_their_line(void **state)
{
    static const refusal CASES[] = {
        {"WIDTH = 100;", {"bad.mif: line 1, ", "100", "trace.word_bits"}},
        {"WIDTH = 228; CONTENT BEGIN END;", {"line 1, ", "DEPTH", "CONTENT"}},
        {"DATA_RADIX = TEN;", {"line 1, column 14: ", "TEN", "OCT"}},
        {HEADER "4 : 1; END;", {"line 2, column 1: ", "address", "0 to 3"}},
        {HEADER "[2..1] : 1; END;", {"line 2, column 5: ", "range", "2 to 3"}},
        {HEADER "3 : 1 2; END;", {"line 2, column 7: ", "DEPTH"}},
        {HEADER "0 : 1" WORD "; END;", {"line 2, column 5: ", "bits", "228"}},
        {HEADER "0 : 1" WORD WORD "; END;", {"line 2, column 5: ", "bits", "228"}},
        {HEADER "0 : 1x; END;", {"line 2, column 5: ", "hex", "1x"}},
        {HEADER "0 : 1\n1 : 2; END;", {"line 3, column 3: ", "\";\""}},
        {HEADER "0 : 1;", {"line 2, column 7: ", "END"}},
        {HEADER "% 0 : 1; END;", {"line 2, column 1: ", "comment"}},
        {HEADER "END;", {"bad.mif: ", "triangles"}},
    };
    for (size_t i = 0; i < RC_COUNT(CASES); i++)
        assert_refusal("bad.mif", "", &CASES[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_word_is_three_corners_and_a_colour),
        cmocka_unit_test(ranges_repeat_and_lists_run_on),
        cmocka_unit_test(every_radix_and_the_widest_word_are_read),
        cmocka_unit_test(mistakes_are_refused_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
