#include "core/base/text.h"
#include "tests/support/support.h"

#include <math.h>

static bool is_all(const uint8_t *bytes, size_t size, int value)
{
    return size == 0 || (bytes[0] == value && memcmp(bytes, bytes + 1, size - 1) == 0);
}

/* Small ones come from the heap, and large ones from chunks of huge pages. */
static void blocks_are_zeroed_apart_and_survive_resizing(void **state)
{
    static const size_t SIZES[] = {0,       100,    40000,   2 << 20, 40001,  7,
                                   5 << 20, 900000, 9 << 20, 1 << 20, 3 << 20};
    uint8_t *blocks[RC_COUNT(SIZES)];
    for (int use = 0; use < 2; use++, release()) {
        for (size_t i = 0; i < RC_COUNT(SIZES); i++) {
            blocks[i] = rc_arena_alloc(&arena, SIZES[i], 1);
            assert_true(blocks[i] && is_all(blocks[i], SIZES[i], 0));
            assert_int_equal((uintptr_t)blocks[i] % _Alignof(max_align_t), 0);
            memset(blocks[i], (int)i + 1, SIZES[i]);
        }
        for (size_t i = (size_t)use; i < RC_COUNT(SIZES); i += 2)
            blocks[i] = rc_arena_resize(&arena, blocks[i], use ? SIZES[i] / 2 : SIZES[i] * 2, 1);
        for (size_t i = 0; i < RC_COUNT(SIZES); i++)
            assert_true(blocks[i] && is_all(blocks[i], use && i % 2 ? SIZES[i] / 2 : SIZES[i], (int)i + 1));
    }
}

static void rounding_is_that_of_llround(void **state)
{
    for (int bits = 0; bits < 52; bits++) {
        const double half = ldexp(1, bits) - 0.5;
        const double values[] = {half, nextafter(half, 0), nextafter(half, INFINITY), half + 0.5};
        for (size_t i = 0; i < RC_COUNT(values); i++) {
            assert_int_equal(rc_round(values[i]), llround(values[i]));
            assert_int_equal(rc_round(-values[i]), llround(-values[i]));
        }
    }
}

static void only_plain_digits_within_the_limit_are_a_decimal(void **state)
{
    const char *at = "0042x";
    int64_t value;
    assert_true(rc_scan_decimal(&at, 42, &value) && value == 42 && *at == 'x');
    assert_true(rc_scan_decimal(&(const char *){"9223372036854775807"}, INT64_MAX, &value) &&
                value == INT64_MAX);
    assert_false(rc_scan_decimal(&(const char *){"43"}, 42, &value));
    const char *const refused[] = {"", " 1", "+1", "-1", "9223372036854775808"};
    for (size_t i = 0; i < RC_COUNT(refused); i++) {
        at = refused[i];
        assert_false(rc_scan_decimal(&at, INT64_MAX, &value));
        assert_ptr_equal(at, refused[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_zeroed_apart_and_survive_resizing),
        cmocka_unit_test(only_plain_digits_within_the_limit_are_a_decimal),
        cmocka_unit_test(rounding_is_that_of_llround),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
