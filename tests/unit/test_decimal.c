#include "core/scene/model/decimal.h"
#include "tests/support/support.h"

/* The shortcuts must give what strtod() gives, and stop where it stops. */
static void assert_like_strtod(const char *text)
{
    char *end;
    const char *at = text;
    const double expected = strtod(text, &end);
    double found;
    if (!rc_scan_real(&at, &found) || at != end || found != expected)
        give_up("%s: expected %a", text, expected);
}

static void every_spelling_is_read(void **state)
{
    const char *const texts[] = {"0",
                                 "-0",
                                 "+2.",
                                 ".5",
                                 "-.5e+1",
                                 "2.E01",
                                 "1e",
                                 "1e+",
                                 "3.1+e2",
                                 "1.2.3",
                                 "0e999",
                                 "1e23",
                                 "1e-999",
                                 "1e99999999999999999999",
                                 "9007199254740993",
                                 "9007199254740995",
                                 "18446744073709551616",
                                 "0.00000000000000000000000000001"};
    for (size_t i = 0; i < RC_COUNT(texts); i++)
        assert_like_strtod(texts[i]);
    assert_like_strtod(text_of("9007199254740993.%02000d", 0));
    assert_like_strtod(text_of("9007199254740993.%02000d", 1));
    assert_like_strtod(text_of("1%01000de-1299", 7));
}

static void only_decimals_of_a_usable_size_are_read(void **state)
{
    for (const char *const *text = (const char *[]){"", "-", ".", "e5", "nan", "inf", " 1", NULL}; *text;
         text++)
        assert_false(rc_scan_real(&(const char *){*text}, &(double){0}));
    const char *hex = "0x10";
    double value;
    assert_true(rc_scan_real(&hex, &value) && value == 0 && *hex == 'x');
    assert_true(rc_scan_real(&(const char *){"-9e-301"}, &value) && value == 0 && signbit(value));
}

static void random_numbers_round_to_nearest(void **state)
{
    seed_random(1);
    for (int i = 0; i < 200000; i++) {
        char text[64];
        const int length = random_int(2, 40), point = random_int(0, length - 1);
        for (int j = 0; j < length; j++)
            text[j] = (char)(j == point ? '.' : '0' + random_int(0, 9));
        snprintf(text + length, sizeof text - length, "e%d",
                 i % 2 ? random_int(-25, 25) : random_int(-250, 250));
        assert_like_strtod(text);
    }
}

static void halfway_points_round_to_even(void **state)
{
    seed_random(2);
    for (int i = 0; i < 5000; i++) {
        char text[512];
        const double low = ldexp(random_real(1, 2) / 3, random_int(-200, 200));
        snprintf(text, sizeof text, "%.300Le", ((long double)low + nextafter(low, INFINITY)) / 2);
        assert_like_strtod(text);
    }
}

/* These are too long for a double and short enough for 64 bits. From 2^53 on, the halfway points are exact.
 */
static void short_numbers_near_halfway_points_round_to_nearest(void **state)
{
    seed_random(3);
    for (int i = 0; i < 50000; i++) {
        char text[64];
        const double low = ldexp(random_real(1, 2) / 3, random_int(-15, 64));
        snprintf(text, sizeof text, "%.*Le", random_int(16, 18),
                 ((long double)low + nextafter(low, INFINITY)) / 2);
        assert_like_strtod(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_is_read),
        cmocka_unit_test(only_decimals_of_a_usable_size_are_read),
        cmocka_unit_test(short_numbers_near_halfway_points_round_to_nearest),
        cmocka_unit_test(random_numbers_round_to_nearest),
        cmocka_unit_test(halfway_points_round_to_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
