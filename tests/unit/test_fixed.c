/* The arithmetic against the bounds that docs/internals/raycaster.md states. A full run tries every argument.
 */
#include "core/fixed/degrees.h"
#include "core/fixed/newton.h"
#include "tests/support/programs.h"

static uint32_t stride(void)
{
    return is_full_run() ? 1 : 499;
}

static void assert_within(double found, double wanted, double bound, double argument)
{
    if (!(fabs(found - wanted) <= bound))
        give_up("at %.17g: %.17g is not within %g of %.17g", argument, found, bound, wanted);
}

static void scale_rounds_and_saturates(void **state)
{
    assert_int_equal(rc_scale(3, 1, 1), 2);
    assert_int_equal(rc_scale(5, 1, 2), 1);
    assert_int_equal(rc_scale(UINT32_MAX, UINT32_MAX, 1), UINT32_MAX);
    assert_int_equal(rc_scale(UINT32_MAX, UINT32_MAX, 32), UINT32_MAX - 1);
    assert_int_equal(rc_scale(UINT32_MAX, UINT32_MAX, 63), 2);
}

static void newton_guesses_follow_their_formula(void **state)
{
    for (int i = 16; i < RC_NEWTON_GUESSES; i++)
        assert_int_equal(rc_newton_guesses[i], lround(256 / sqrt((i + 0.5) / 16)));
}

/* Every argument is shifted to one of these. */
static void newton_root_over_its_range(void **state)
{
    for (uint64_t m = 1u << 30, step = stride(); m <= UINT32_MAX; m += step) {
        const double wanted = 0x1p46 / sqrt((double)m);
        assert_within(rc_newton_root((uint32_t)m), wanted, 3e-7 * wanted, (double)m);
    }
}

static void inverse_sqrt_and_reciprocal_at_every_magnitude(void **state)
{
    seed_random(1);
    for (uint32_t i = 1; i < 2000000; i++) {
        const uint32_t x = i < 70000 ? i : random_magnitude() | 1;
        const int root_bits = random_int(14, 60), bits = random_int(29, 61);
        const double root = fmin(ldexp(1, root_bits) / sqrt(x), UINT32_MAX),
                     inverse = fmin(ldexp(1, bits) / x, UINT32_MAX);
        assert_within(rc_inverse_sqrt(x, root_bits), root, 3e-7 * root + 0.5, x);
        assert_within(rc_reciprocal(x, bits), inverse, 6e-7 * inverse + 0.5, x);
    }
    assert_int_equal(rc_inverse_sqrt(0, 14), UINT32_MAX);
    assert_int_equal(rc_reciprocal(0, 29), UINT32_MAX);
    assert_int_equal(rc_reciprocal(RC_Q24_ONE, 40), RC_Q16_ONE);
}

static void tables_over_a_whole_turn(void **state)
{
    static const int SAMPLES[] = {256, 2, 17, 100, 4096, 32768};
    for (size_t i = 0; i < RC_COUNT(SAMPLES); i++) {
        rc_trig trig;
        MUST(rc_trig_build(&arena, SAMPLES[i], &trig, &err));
        /* A chord's sag, the table's rounding, and the 16 bits of the place within an interval. */
        const double interval = M_PI / 2 / SAMPLES[i],
                     bound = interval * interval / 8 + 0x1p-24 + interval * 0x1p-17;
        for (uint64_t angle = 0, step = stride() * 8; angle <= UINT32_MAX; angle += step) {
            const double radians = (double)angle * 0x1p-31 * M_PI;
            assert_within((double)rc_signed_value(rc_sine(&trig, (rc_angle)angle)) * 0x1p-24, sin(radians),
                          bound, radians);
            const double secant = fmin(0x1p40 / rc_cosine(&trig, (rc_angle)angle).magnitude, UINT32_MAX);
            assert_within(rc_secant(&trig, (rc_angle)angle), secant, 1e-5 * secant, radians);
        }
        assert_int_equal(rc_signed_value(rc_cosine(&trig, rc_angle_from(180))), -RC_Q24_ONE);
        assert_false(rc_sine(&trig, rc_angle_from(180)).negative);
        assert_int_equal(rc_secant(&trig, rc_angle_from(90)), UINT32_MAX);
        assert_int_equal(rc_cosecant(&trig, rc_angle_from(-90)), RC_Q16_ONE);
    }
}

static void degrees_agree_with_libm_and_are_exact_on_the_axes(void **state)
{
    for (int step = -8000; step < 8000; step++) {
        const double angle = step * 0.0937, radians = angle * M_PI / 180;
        assert_within(rc_sin_degrees(angle), sin(radians), 4e-15, angle);
        assert_within(rc_cos_degrees(angle), cos(radians), 4e-15, angle);
        assert_within(rc_atan2_degrees(sin(radians), cos(radians)), remainder(angle, 360), 1e-12, angle);
    }
    assert_true(rc_cos_degrees(90) == 0 && rc_sin_degrees(-540) == 0 && rc_sin_degrees(630) == -1);
    assert_true(rc_atan2_degrees(2, 0) == 90 && rc_atan2_degrees(0, -2) == 180);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scale_rounds_and_saturates),
        cmocka_unit_test(newton_guesses_follow_their_formula),
        cmocka_unit_test(newton_root_over_its_range),
        cmocka_unit_test(inverse_sqrt_and_reciprocal_at_every_magnitude),
        cmocka_unit_test(tables_over_a_whole_turn),
        cmocka_unit_test(degrees_agree_with_libm_and_are_exact_on_the_axes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
