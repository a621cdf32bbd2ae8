/* The portal renderer against the oracle, and its rooms against their grid. */
#include "core/engine/columns/surfaces.h"
#include "core/engine/portal/rooms.h"
#include "tests/oracle/oracle.h"
#include "tests/support/levels.h"

static const double PERCENT[] = {[FLAT] = 99.5, [TEXTURED_WALLS] = 98, [TEXTURED_FLOORS] = 97};
static const rc_color HOLE = RC_RGB(0xff, 0, 0xfe);

static const rc_scene *portal_scene(const char *level, const char *camera, const char *extra)
{
    return scene_of(text_of(
        "{'engine': 'portal', 'size': [321, 200], 'background': '#ff00fe', %s 'camera': {%s}, 'level': %s}",
        extra, camera, level));
}

static long count_color(const rc_scene *scene, int frame, rc_color color)
{
    const rc_image picture = draw(scene, frame);
    return count_pixels_of(&picture, color);
}

static void reference_pictures(void **state)
{
    assert_levels_near_references(RC_PORTAL, 98);
}

static void open_edges_and_any_cell_size(void **state)
{
    assert_random_levels_near_oracle("portal", 98, 18);
}

static random_level generated_level(int seed)
{
    const char *json =
        text_of("{'generate': {'seed': %d, 'size': [%d, %d]}}", seed, 12 + seed % 40, 10 + seed % 23);
    return (random_level){json, portal_scene(json, "", "")->level->grid, rc_vec(1, 1, 1)};
}

/* A corner of four air cells, so on a vertex, a portal or both wherever rooms meet. */
static const char *place_on_corner(const random_level *level, double along_z)
{
    for (;;) {
        const int x = random_int(1, level->grid.width - 1), z = random_int(1, level->grid.depth - 1);
        if (rc_grid_is_air(&level->grid, x, z) && rc_grid_is_air(&level->grid, x - 1, z) &&
            (along_z > 0 ||
             (rc_grid_is_air(&level->grid, x, z - 1) && rc_grid_is_air(&level->grid, x - 1, z - 1))))
            return text_of("[%d, 0.43, %g]", x, z + along_z);
    }
}

static void random_and_generated_levels_have_no_hole(void **state)
{
    for (int seed = 0; seed < 200; seed++) {
        seed_random(seed);
        const level_look look = seed % 2 ? TEXTURED_WALLS : (level_look)(seed / 2 % 3);
        const random_level level =
            seed % 2 ? generated_level(seed)
                     : make_level((level_recipe){8 + seed % 23, 30 - seed % 19, 0.15, look});
        const char *position = seed % 5 < 2 ? place_on_corner(&level, seed % 5 * 0.37) : random_place(&level);
        const bool on_axis = seed % 7 == 0;
        const int eighths = seed / 7;
        const double yaw = on_axis ? eighths * 45 : random_real(0, 360),
                     pitch = seed % 3 ? 0 : random_real(-40, 40);
        const rc_scene *scene = portal_scene(level.json,
                                             text_of("'position': %s, 'yaw': %g, 'pitch': %g, 'fov': %d",
                                                     position, yaw, pitch, 40 + seed % 100),
                                             "");
        assert_near_oracle(scene, (oracle_bound){PERCENT[look], 0, on_axis});
        assert_int_equal(count_color(scene, 0, HOLE), 0);
        release();
    }
}

static const char TWO_DOORS[] =
    "{'rows': ['1111111', '1..1..2', '1.....2', '1..1..2', '1.....2', '1..1..2', '1111111'],"
    "'side_shade': false, 'walls': {'1': '#888', '2': '#f00'}}";

static void creeping_through_a_doorway(void **state)
{
    for (int step = -8; step <= 8; step++)
        for (int yaw = 0; yaw < 360; yaw += 60) {
            const double x = 3 + step * abs(step) * abs(step) * 2e-8;
            const rc_scene *scene = portal_scene(
                TWO_DOORS, text_of("'position': [%.12f, 0.5, 2.4], 'yaw': %d, 'fov': 130", x, yaw), "");
            assert_near_oracle(scene, (oracle_bound){99.5});
            assert_int_equal(count_color(scene, 0, HOLE), 0);
            release();
        }
}

static void a_room_shows_through_both_doors_unless_too_deep(void **state)
{
    static const char CAMERA[] = "'position': [1.1, 0.5, 3.5], 'fov': 90";
    const rc_image picture = draw(portal_scene(TWO_DOORS, CAMERA, ""), 0);
    assert_int_equal(rc_image_color(&picture, 160 - 60, 100), RC_RGB(0xff, 0, 0));
    assert_int_equal(rc_image_color(&picture, 160 + 60, 100), RC_RGB(0xff, 0, 0));
    assert_int_equal(count_color(portal_scene(TWO_DOORS, CAMERA, "'portal': {'max_depth': 2},"), 0, HOLE), 0);
    const rc_scene *shallow = portal_scene(TWO_DOORS, CAMERA, "'portal': {'max_depth': 1},");
    assert_int_equal(count_color(shallow, 0, RC_RGB(0xff, 0, 0)), 0);
    assert_true(count_color(shallow, 0, HOLE) > 1000);
}

static void far_limit_and_an_eye_inside_a_wall(void **state)
{
    assert_near_oracle(portal_scene(TWO_DOORS, "'position': [1.1, 0.5, 3.3], 'far': 3.7", ""),
                       (oracle_bound){99.5});
    assert_near_oracle(portal_scene(TWO_DOORS, "'position': [3.4, 0.5, 3.3], 'yaw': 50", ""),
                       (oracle_bound){99.5});
}

static void the_map_marks_the_rooms_visited(void **state)
{
    const rc_image picture = draw(portal_scene(TWO_DOORS, "'position': [4.2, 0.5, 3.5]",
                                               "'overlay': {'rooms': true, 'scale': 10, 'offset': 0},"),
                                  0);
    assert_int_equal(rc_image_color(&picture, 55, 15), rc_map_colors[RC_MAP_VISITED]);
    assert_int_equal(rc_image_color(&picture, 15, 15), rc_map_colors[RC_MAP_AIR]);
    assert_int_equal(rc_image_color(&picture, 30, 25), rc_map_colors[RC_MAP_PORTAL]);
}

static void walls_are_merged_and_corners_shared(void **state)
{
    rc_rooms rooms;
    MUST(rc_rooms_build(&arena, portal_scene(TWO_DOORS, "", "")->level, &rooms, &err));
    assert_int_equal(rooms.count, 4);
    assert_int_equal(rooms.edges.count, 2 * 8 + 2 * 4);
    assert_int_equal(rooms.corners.count, 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reference_pictures),
        cmocka_unit_test(open_edges_and_any_cell_size),
        cmocka_unit_test(random_and_generated_levels_have_no_hole),
        cmocka_unit_test(creeping_through_a_doorway),
        cmocka_unit_test(a_room_shows_through_both_doors_unless_too_deep),
        cmocka_unit_test(far_limit_and_an_eye_inside_a_wall),
        cmocka_unit_test(the_map_marks_the_rooms_visited),
        cmocka_unit_test(walls_are_merged_and_corners_shared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
