#include "core/fixed/degrees.h"
#include "core/scene/model/triangulate.h"
#include "tests/support/meshes.h"

enum { MOST = 200000 };
static rc_vec3 points[MOST];
static uint32_t triangles[MOST][3];

static rc_vec3 twice_area(rc_vec3 a, rc_vec3 b, rc_vec3 c)
{
    return rc_vec_cross(rc_vec_sub(b, a), rc_vec_sub(c, a));
}

/* Triangles that all turn as the polygon does, and add up to it, cover it once. */
static void assert_covered(int count)
{
    rc_vec3 whole = {0};
    for (int i = 2; i < count; i++)
        whole = rc_vec_add(whole, twice_area(points[0], points[i - 1], points[i]));
    MUST(rc_polygon_triangulate(points, count, triangles, &err));
    double sum = 0;
    for (int i = 0; i < count - 2; i++)
        sum += rc_vec_length(
            twice_area(points[triangles[i][0]], points[triangles[i][1]], points[triangles[i][2]]));
    if (fabs(sum / rc_vec_length(whole) - 1) > 1e-7)
        give_up("%d corners: the triangles have %g times the area", count, sum / rc_vec_length(whole));
}

static void a_convex_quad_is_a_fan_and_a_dart_is_not(void **state)
{
    for (int notch = -1; notch < 4; notch++) {
        for (int i = 0; i < 4; i++)
            points[i] = rc_vec_scale(rc_vec(rc_cos_degrees(90 * i), rc_sin_degrees(90 * i), 0),
                                     i == notch ? -0.5 : 1);
        assert_covered(4);
        if (notch < 0) {
            assert_indices(triangles[0], 0, 1, 2);
            assert_indices(triangles[1], 0, 2, 3);
        }
    }
}

static void stars_are_covered_in_any_plane_and_unit(void **state)
{
    seed_random(3);
    for (int round = 0; round < 2000; round++) {
        const int count = round ? random_int(4, 80) : 20000;
        const double unit = ldexp(1, random_int(-40, 40));
        rc_vec3 axes[2];
        for (int i = 0; i < 6; i++)
            axes[i / 3].axis[i % 3] = random_real(-unit, unit);
        for (int i = 0; i < count; i++) {
            const double radius = random_real(0.1, 1), angle = 360.0 * i / count;
            points[i] = rc_vec_add(rc_vec_scale(axes[0], radius * rc_cos_degrees(angle)),
                                   rc_vec_scale(axes[1], radius * rc_sin_degrees(angle)));
        }
        assert_covered(count);
    }
}

static void skylines_with_straight_and_repeated_corners_are_covered(void **state)
{
    seed_random(4);
    for (int round = 0; round < 5000; round++) {
        const int width = round ? random_int(1, 12) : MOST / 4;
        int count = 0;
        for (int top = 0; top < 2; top++)
            for (int i = 0; i < width; i++) {
                const int height = top ? random_int(1, 4) : random_int(-2, 0);
                for (int end = 0; end < 2; end++)
                    points[count++] = rc_vec(top ? width - i - end : i + end, 0, height);
            }
        assert_covered(count);
    }
}

static void a_long_spiral_is_covered(void **state)
{
    for (int i = 0; i < MOST / 2; i++)
        for (int inner = 0; inner < 2; inner++) {
            const double radius = 2 + i / 360.0 - inner * 0.5;
            points[inner ? MOST - 1 - i : i] =
                rc_vec(0, radius * rc_cos_degrees(i), radius * rc_sin_degrees(i));
        }
    assert_covered(MOST);
}

static void a_hole_on_a_seam_stays_open(void **state)
{
    const int ring[10][2] = {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
    for (int start = 0; start < 10; start++) {
        for (int i = 0; i < 10; i++)
            points[i] = rc_vec(ring[(start + i) % 10][0], ring[(start + i) % 10][1], 0);
        assert_covered(10);
    }
}

static void self_intersecting_polygons_give_triangles_of_their_own_corners(void **state)
{
    seed_random(5);
    for (int round = 0; round < 3000; round++) {
        const int count = round < 12 ? 10000 : random_int(3, 30), spread = round % 6 == 5 ? 1000 : round % 6;
        for (int i = 0; i < count * 3; i++)
            points[i / 3].axis[i % 3] = random_int(0, spread);
        memset(triangles, 0xff, count * sizeof triangles[0]);
        MUST(rc_polygon_triangulate(points, count, triangles, &err));
        for (int i = 0; i < (count - 2) * 3; i++)
            assert_true(triangles[i / 3][i % 3] < (uint32_t)count);
        assert_int_equal(triangles[count - 2][0], UINT32_MAX);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_convex_quad_is_a_fan_and_a_dart_is_not),
        cmocka_unit_test(stars_are_covered_in_any_plane_and_unit),
        cmocka_unit_test(skylines_with_straight_and_repeated_corners_are_covered),
        cmocka_unit_test(a_long_spiral_is_covered),
        cmocka_unit_test(a_hole_on_a_seam_stays_open),
        cmocka_unit_test(self_intersecting_polygons_give_triangles_of_their_own_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
