/* The tuned column drawing against its one-line definition, and the map overlay. */
#include "core/engine/columns/deltas.h"
#include "core/engine/columns/strip.h"
#include "tests/support/support.h"

enum { CEILING = 1, FLOOR = 2 };

static uint32_t defined_pixel(const rc_column *column, const rc_surface *wall, const rc_view *view, int y)
{
    const int64_t v =
        ((int64_t)view->eye_drop << 16) + ((int64_t)view->first_row + y * RC_ROW_ONE) * column->step;
    return v < 0 ? CEILING : v >> 32 ? FLOOR : wall->texels[v * wall->height >> 32];
}

static void strips_equal_their_definition(void **state)
{
    static uint32_t texels[RC_MAX_IMAGE_SIDE];
    static uint8_t deltas[4 * RC_STRIP_COLUMNS * RC_MAX_IMAGE_SIDE];
    static rc_surface walls[2][RC_CELL_TYPES];
    static rc_surfaces surfaces = {{walls[0], walls[1]}};
    surfaces.ceiling = (rc_surface){1, 1, (const uint32_t[]){CEILING}};
    surfaces.floor = (rc_surface){1, 1, (const uint32_t[]){FLOOR}};
    seed_random(3);
    for (int trial = 0; trial < 600; trial++) {
        const int channels = trial % 2 ? 1 : 3, rows = trial < 20 ? RC_MAX_IMAGE_SIDE : random_int(1, 500);
        const rc_surface wall = surfaces.walls[0][0] = (rc_surface){
            1, random_magnitude() / 4 % RC_MAX_IMAGE_SIDE % (trial % 3 ? 200 : 16384) + 1, texels};
        for (uint32_t i = 0; i < wall.height; i++)
            texels[i] = random_bits() >> (32 - 8 * channels);
        const rc_view view = {.eye_drop = trial % 5 ? random_int(1, 65535) : 32768,
                              .first_row = random_int(-rows - 9, 9) * RC_ROW_ONE +
                                           (trial % 5 ? random_int(0, 255) : 0)};
        rc_strip strip = {.width = trial % 7 == 6 ? RC_STRIP_COLUMNS : random_int(1, RC_STRIP_COLUMNS)};
        for (int x = 0; x < strip.width; x++)
            strip.columns[x].step = x % 4 ? random_magnitude() : (1u << random_int(0, 31)) - x % 8 / 4;

        rc_image picture;
        MUST(rc_image_create(&arena, strip.width, rows, channels, &picture, &err));
        rc_strip_find_walls(&strip, &view, rows);
        const rc_cpu isa = (rc_cpu)random_int(RC_CPU_SCALAR, RC_CPU_COUNT - 1);
        rc_strip_draw_by_deltas(&strip, &surfaces, &view, rc_cpu_has(isa) ? isa : RC_CPU_SCALAR, deltas,
                                &picture);
        for (int y = 0; y < rows; y++)
            for (int x = 0; x < strip.width; x++) {
                const uint32_t wanted = defined_pixel(&strip.columns[x], &wall, &view, y);
                if (memcmp(rc_image_at(&picture, x, y), &wanted, channels) != 0)
                    give_up("trial %d differs at %d, %d", trial, x, y);
            }
        release();
    }
}

static void the_map_shows_cells_lines_and_player(void **state)
{
    const rc_image picture =
        draw(scene_of("{'size': [64, 48], 'overlay': {'scale': [5, 2], 'offset': [3, 4], 'player_size': 4},"
                      "'level': {'rows': ['112', '1.1', '111'], 'cell_size': [4, 1, 5], 'walls': {'1': "
                      "'#0f0', '2': '#00f'}},"
                      "'camera': {'position': [6, 0.5, 7.5]}}"),
             0);
    assert_int_equal(rc_image_color(&picture, 3 + 45, 4 + 5), RC_RGB(0, 0, 0xff));
    assert_int_equal(rc_image_color(&picture, 3 + 40, 4 + 5), rc_map_colors[RC_MAP_GRID]);
    assert_int_equal(rc_image_color(&picture, 3 + 27, 4 + 15), rc_map_colors[RC_MAP_AIR]);
    assert_int_equal(rc_image_color(&picture, 3 + 28, 4 + 13), rc_map_colors[RC_MAP_PLAYER]);
    assert_int_equal(rc_image_color(&picture, 3 + 31, 4 + 16), rc_map_colors[RC_MAP_PLAYER]);
    assert_int_equal(rc_image_color(&picture, 3 + 34, 4 + 15), rc_map_colors[RC_MAP_HEADING]);
    assert_int_equal(rc_image_color(&picture, 3 + 59, 4 + 25), RC_RGB(0, 0xff, 0));
    assert_int_equal(rc_image_color(&picture, 3 + 60, 4 + 25), RC_RGB(0, 0x7f, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strips_equal_their_definition),
        cmocka_unit_test(the_map_shows_cells_lines_and_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
