/* The fill rule, lines, and the modes. */
#include "core/engine/raster/fill.h"
#include "core/engine/raster/line.h"
#include "tests/support/support.h"

static const rc_rect TILE = {0, 0, RC_TILE_WIDTH - 1, RC_TILE_HEIGHT - 1};

/* Adds 1 to each pixel that it covers. */
static void count_coverage(const rc_fill_corner corners[3], int counts[RC_TILE_HEIGHT][RC_TILE_WIDTH])
{
    static rc_visibility_buffer visibility;
    rc_fill fill;
    if (!rc_fill_orient(corners[0], corners[1], corners[2], &fill))
        return;
    rc_fill_find_plane(&fill, 0);
    rc_visibility_clear(&visibility, 0);
    rc_fill_by_scanlines(&fill, 1, NULL, TILE, &visibility);
    for (int y = 0; y < RC_TILE_HEIGHT; y++)
        for (int x = 0; x < RC_TILE_WIDTH; x++)
            counts[y][x] += visibility.triangles[rc_visibility_index(x, y)] == 1;
}

static void a_mesh_covers_each_pixel_once(void **state)
{
    for (int seed = 0; seed < 40; seed++) {
        seed_random(seed);
        /* Half of the meshes have their corners on pixels' middles, where only the rule decides. */
        const int pitch = random_int(8, 60), grain = seed % 2 ? 1 : RC_SUBPIXELS,
                  jitter = pitch / 5 * RC_SUBPIXELS / grain;
        const int columns = RC_TILE_WIDTH / pitch + 4, rows = RC_TILE_HEIGHT / pitch + 4;
        rc_fill_corner grid[20][20];
        for (int j = 0; j < rows; j++)
            for (int i = 0; i < columns; i++) {
                grid[j][i].x = (i - 1) * pitch * RC_SUBPIXELS + random_int(-jitter, jitter) * grain;
                grid[j][i].y = (j - 1) * pitch * RC_SUBPIXELS + random_int(-jitter, jitter) * grain;
                grid[j][i].inverse_depth = random_int(256, 1 << 30);
            }
        int counts[RC_TILE_HEIGHT][RC_TILE_WIDTH] = {0};
        for (int j = 1; j < rows; j++)
            for (int i = 1; i < columns; i++) {
                const rc_fill_corner quad[4] = {grid[j - 1][i - 1], grid[j - 1][i], grid[j][i],
                                                grid[j][i - 1]};
                const int from = random_int(0, 1);
                count_coverage((rc_fill_corner[]){quad[from], quad[from + 1], quad[from + 2]}, counts);
                count_coverage((rc_fill_corner[]){quad[from], quad[(from + 3) % 4], quad[from + 2]}, counts);
            }
        for (int i = 0; i < RC_TILE_PIXELS; i++)
            assert_int_equal(counts[i / RC_TILE_WIDTH][i % RC_TILE_WIDTH], 1);
    }
}

static void top_and_left_edges_belong_to_the_triangle(void **state)
{
    int counts[RC_TILE_HEIGHT][RC_TILE_WIDTH] = {0};
    count_coverage((rc_fill_corner[]){{256, 256, 999}, {1280, 256, 999}, {256, 1280, 999}}, counts);
    assert_true(counts[1][1] && counts[1][4] && counts[4][1]);
    assert_false(counts[1][5] || counts[3][3] || counts[5][1]);
}

enum { SIDE = 40 };

static const rc_line_fragment *line_picture(int size, rc_line_end from, rc_line_end to)
{
    const rc_line_buffer lines = {size, size, 1,
                                  rc_arena_alloc(&arena, (size_t)size * size, sizeof(rc_line_fragment))};
    rc_line_draw(&lines, from, to);
    return lines.pixels;
}

static void lines_in_all_octants(void **state)
{
    seed_random(1);
    for (int trial = 0; trial < 2000; trial++) {
        rc_line_end a = {.fragment = {5000, 1}}, b = a;
        for (int i = 0; i < 2; i++) {
            a.at[i] = random_int(0, 3 * SIDE - 1);
            b.at[i] = trial % 50 ? random_int(0, 3 * SIDE - 1) : a.at[i];
        }
        const rc_line_fragment *whole = line_picture(3 * SIDE, a, b);
        assert_true(memcmp(whole, line_picture(3 * SIDE, b, a), sizeof *whole * 9 * SIDE * SIDE) == 0);
        assert_true(whole[a.at[1] * 3 * SIDE + a.at[0]].color && whole[b.at[1] * 3 * SIDE + b.at[0]].color);

        const int run = b.at[0] - a.at[0], rise = b.at[1] - a.at[1], steps = RC_MAX(abs(run), abs(rise));
        int count = 0;
        for (int i = 0; i < 9 * SIDE * SIDE; i++)
            if (whole[i].color) {
                count++;
                assert_true(2 * abs((i % (3 * SIDE) - a.at[0]) * rise - (i / (3 * SIDE) - a.at[1]) * run) <=
                            steps);
            }
        assert_int_equal(count, steps + 1);

        /* Clipping leaves the same pixels. */
        for (int i = 0; i < 2; i++) {
            a.at[i] -= SIDE;
            b.at[i] -= SIDE;
        }
        const rc_line_fragment *middle = line_picture(SIDE, a, b);
        for (int y = 0; y < SIDE; y++)
            assert_true(
                memcmp(&middle[y * SIDE], &whole[(y + SIDE) * 3 * SIDE + SIDE], SIDE * sizeof *whole) == 0);
        release();
    }
}

static long red_pixels(const char *mode, const char *objects)
{
    const rc_image picture =
        draw(scene_of(text_of(
                 "{'engine': 'raster', 'size': [101, 101], 'raster': {'mode': '%s', 'wire_color': '#f00'},"
                 "'camera': {'position': [0, 0, 0], 'fov': 90}, 'objects': [%s]}",
                 mode, objects)),
             0);
    return count_pixels_of(&picture, RC_RGB(255, 0, 0));
}

static void modes_show_what_they_should(void **state)
{
    /* The near triangle spans 80 pixels each way and hides the far one, which spans 20. */
    static const char NEAR[] = "{'triangles': [[[5.05, -4, -4], [5.05, -4, 4], [5.05, 4, -4]]]}";
    static const char FAR[] = "{'triangles': [[[10.1, -5, -5], [10.1, -1, -5], [10.1, -5, -1]]] %s}";
    const char *both = text_of("%s, %s", NEAR, text_of(FAR, ""));
    assert_int_equal(red_pixels("fill", both), 0);
    assert_int_equal(red_pixels("points", both), 6);
    assert_int_equal(red_pixels("wire", both), 240 + 60);
    assert_int_equal(red_pixels("fill+wire", both), 240);
    assert_int_equal(red_pixels("wire", text_of(FAR, ", 'cull': true")), 0);
    /* A slanted triangle does not hide its own edges. */
    static const char SLANTED[] = "{'triangles': [[[2, -1.5, -1], [9, -1, 6], [5, 4, -3]]]}";
    assert_int_equal(red_pixels("fill+wire", SLANTED), red_pixels("wire", SLANTED));
}

static void a_models_own_lines_and_points_show_in_every_mode(void **state)
{
    /* The line runs from behind the eye to the middle row, so it is cut, and fills the column below. */
    write_text("marks.obj", "v -5 -1 0\nv 1e4 -1 0\nv 5e3 1e3 1e3\nl 1 2\np 3\n");
    for (const char *const *mode = (const char *[]){"fill", "wire", "fill+wire", "points", NULL}; *mode;
         mode++)
        assert_int_equal(red_pixels(*mode, "{'file': 'marks.obj', 'material': '#f00'}"), 51 + 1);
    assert_int_equal(scene_at("marks.obj")->engine, RC_RASTER);
}

static void a_line_keeps_its_weight_under_supersampling(void **state)
{
    write_text("line.obj", "v 5 0 -9\nv 5 0 9\nl 1 2\n");
    const rc_image picture = draw(scene_of("{'size': [9, 9], 'samples': 3, 'objects': [{'file': "
                                           "'line.obj'}], 'camera': {'position': [0, 0, 0]}}"),
                                  0);
    assert_int_equal(count_pixels_of(&picture, RC_RGB(255, 255, 255)), 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_covers_each_pixel_once),
        cmocka_unit_test(top_and_left_edges_belong_to_the_triangle),
        cmocka_unit_test(lines_in_all_octants),
        cmocka_unit_test(a_line_keeps_its_weight_under_supersampling),
        cmocka_unit_test(modes_show_what_they_should),
        cmocka_unit_test(a_models_own_lines_and_points_show_in_every_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
