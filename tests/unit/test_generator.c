#include "core/scene/level/doors.h"
#include "core/scene/level/generator.h"
#include "tests/support/support.h"

static const rc_level *generated(const char *options)
{
    return scene_of(text_of("{'level': {'generate': {%s}}}", options))->level;
}

static int count_cells(const rc_grid *grid, int type)
{
    int count = 0;
    for (int i = 0; i < grid->width * grid->depth; i++)
        count += grid->cells[i] == type;
    return count;
}

static void assert_closed_and_connected(const char *options)
{
    const rc_scene *scene = scene_of(text_of("{'level': {'generate': {%s}}}", options));
    const rc_grid *grid = &scene->level->grid;
    const int width = grid->width, cells = width * grid->depth;
    int *queue = rc_arena_alloc(&arena, cells, sizeof *queue), count = 0;
    bool *reached = rc_arena_alloc(&arena, cells, sizeof *reached);
    const rc_vec3 eye = pose_at(scene, 0).position;
    queue[count++] = (int)eye.z * width + (int)eye.x;
    reached[queue[0]] = true;
    for (int i = 0; i < count; i++) {
        const int at = queue[i], x = at % width, z = at / width;
        if (grid->cells[at] || x == 0 || z == 0 || x == width - 1 || z == grid->depth - 1)
            give_up("%s: reached %d, %d", options, x, z);
        const int neighbours[] = {at - 1, at + 1, at - width, at + width};
        for (int j = 0; j < 4; j++)
            if (!grid->cells[neighbours[j]] && !reached[neighbours[j]]) {
                reached[neighbours[j]] = true;
                queue[count++] = neighbours[j];
            }
    }
    if (count != count_cells(grid, 0))
        give_up("%s: some air is cut off", options);
    release();
}

static void all_air_is_connected_inside_a_border(void **state)
{
    seed_random(5);
    for (int i = 0; i < 300; i++) {
        const int side = i % 2 ? 12 : 70, smallest = random_int(1, 5);
        char options[200];
        snprintf(options, sizeof options,
                 "'seed': %d, 'size': [%d, %d], 'room_size': [%d, %d], 'removed_walls': %g, 'rings': %g,"
                 "'pillars': %g",
                 i, random_int(3, side), random_int(3, side), smallest, smallest + random_int(0, 14),
                 random_int(0, 4) / 4.0, random_int(0, 2) / 2.0, random_int(0, 2) / 2.0);
        assert_closed_and_connected(options);
    }
    assert_closed_and_connected("'size': [3, 3]");
    assert_closed_and_connected("'size': [3, 4096], 'room_size': [1, 1]");
    assert_closed_and_connected("'size': [1024, 1024]");
}

static uint32_t hash_of(const char *options)
{
    const rc_grid *grid = &generated(options)->grid;
    uint32_t hash = 2166136261u;
    for (int i = 0; i < grid->width * grid->depth; i++)
        hash = (hash ^ grid->cells[i]) * 16777619u;
    return hash;
}

/* Users' goldens depend on these. If this fails, mend the generator and leave the numbers. */
static void a_seed_keeps_its_level(void **state)
{
    assert_int_equal(hash_of(""), 0x797f31a3u);
    assert_int_equal(hash_of("'seed': 7"), 0xe3d1d14bu);
    assert_int_equal(hash_of("'seed': 4294967295, 'size': [200, 300]"), 0x7accf74fu);
    assert_int_equal(hash_of("'seed': 1, 'size': [90, 70], 'room_size': [5, 20], 'removed_walls': 0.5"),
                     0x59f920b0u);
}

static void chances_decide_what_rooms_hold(void **state)
{
    const rc_level *bare = generated("'rings': 0, 'pillars': 0, 'removed_walls': 0");
    assert_true(!bare->used[RC_CELL_RING] && !bare->used[RC_CELL_PILLAR] && bare->used[RC_CELL_DOORPOST]);
    assert_int_equal(count_cells(&generated("'size': [10, 9], 'rings': 1")->grid, RC_CELL_RING), 4 * 3);
    assert_int_equal(
        count_cells(&generated("'size': [10, 9], 'rings': 0, 'pillars': 1")->grid, RC_CELL_PILLAR), 4);
    assert_int_equal(count_cells(&generated("'size': [11, 5], 'removed_walls': 0")->grid, 0), 8 * 3 + 1);
    assert_int_equal(count_cells(&generated("'size': [11, 5], 'removed_walls': 1")->grid, 0), 9 * 3);
}

static void default_walls_fit_a_palette_and_give_way(void **state)
{
    const rc_level *level = generated("");
    rc_color colors[256] = {level->floor.color, level->ceiling.color, 0};
    int count = 3;
    for (int type = 1; type < RC_GENERATED_TYPES; type++) {
        const rc_image *texture = level->walls[type].texture;
        for (int i = 0; i < 2 * texture->width * texture->height; i++) {
            const rc_color lit = rc_image_color(texture, i / 2 % texture->width, i / 2 / texture->width);
            int known = 0;
            colors[count] = i % 2 ? rc_color_halved(lit) : lit;
            while (colors[known] != colors[count])
                known++;
            count += known == count;
            assert_true(count < 240); /* the overlay needs a few */
        }
    }
    level = scene_of("{'level': {'generate': {}, 'walls': {'2': '#102030'}}}")->level;
    assert_true(!level->walls[2].texture && level->walls[2].color == RC_RGB(0x10, 0x20, 0x30));
    assert_non_null(level->walls[1].texture);
}

static const rc_scene *toured(int seed, const char *options)
{
    return scene_of(text_of("{'level': {'generate': {'seed': %d, 'size': [20, 16], 'room_size': [%d, 7] %s}},"
                            "'camera': {'tour': {}}}",
                            seed, 1 + seed % 3, options));
}

static void doors_and_figures_change_no_cell_and_stay_out_of_a_tours_way(void **state)
{
    int doors = 0, passed = 0, figures = 0;
    for (int seed = 0; seed < 24; seed++) {
        const rc_scene *bare = toured(seed, ""), *scene = toured(seed, ", 'doors': 1, 'sprites': 0.7");
        const rc_level *level = scene->level;
        assert_int_equal(bare->level->doors.count + bare->sprites.tracks.count, 0);
        assert_memory_equal(bare->level->grid.cells, level->grid.cells, 20 * 16);
        assert_int_equal(toured(seed, ", 'sprites': 0.7")->sprites.tracks.count, scene->sprites.tracks.count);
        bool seen[20 * 16] = {0};
        for (int frame = 0; frame < scene->frames; frame++) {
            const rc_vec3 eye = pose_at(scene, frame).position;
            const rc_door *door = rc_level_door_at(level, (int)eye.x, (int)eye.z);
            assert_true(!door || rc_door_opening(level, door, frame, eye) == 1);
            passed += door && !seen[door - level->doors.items];
            if (door)
                seen[door - level->doors.items] = true;
            for (size_t i = 0; i < scene->sprites.tracks.count; i++) {
                const rc_vec3 at = rc_sprite_at(&scene->sprites, i, frame).position;
                assert_true(rc_grid_is_air(&level->grid, (int)at.x, (int)at.z));
                if (hypot(at.x - eye.x, at.z - eye.z) < 0.85)
                    give_up("seed %d, frame %d: the tour runs into a figure", seed, frame);
            }
        }
        doors += (int)level->doors.count;
        figures += (int)scene->sprites.tracks.count;
        release();
    }
    assert_true(doors > 100 && figures > 200 && passed > doors * 2 / 3);
}

static void a_door_of_the_scene_replaces_the_generators(void **state)
{
    const rc_level *level = generated("'doors': 1");
    const int *cell = level->doors.items[3].cell;
    const rc_level *changed =
        scene_of(
            text_of("{'level': {'generate': {'doors': 1}, 'doors': [{'cell': [%d, %d]}]}}", cell[0], cell[1]))
            ->level;
    assert_int_equal(changed->doors.count, level->doors.count);
    assert_null(rc_level_door_at(changed, cell[0], cell[1])->material.texture);
    assert_in_range(generated("'doors': 0.5")->doors.count, 1, level->doors.count - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_air_is_connected_inside_a_border),
        cmocka_unit_test(a_seed_keeps_its_level),
        cmocka_unit_test(chances_decide_what_rooms_hold),
        cmocka_unit_test(default_walls_fit_a_palette_and_give_way),
        cmocka_unit_test(doors_and_figures_change_no_cell_and_stay_out_of_a_tours_way),
        cmocka_unit_test(a_door_of_the_scene_replaces_the_generators),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
