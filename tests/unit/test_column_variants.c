/* The SIMD code of the column engines, and of averaging, against the scalar references. */
#include "core/engine/columns/texturing.h"
#include "core/engine/raycast/ray.h"
#include "core/image/sample.h"
#include "tests/support/levels.h"

#define FOR_EACH_SIMD_ISA(isa)                                          \
    for (rc_cpu isa = RC_CPU_SCALAR + 1; (isa) < RC_CPU_COUNT; (isa)++) \
        if (rc_cpu_has(isa))

static rc_image blank(int width, int height, int channels)
{
    rc_image picture;
    MUST(rc_image_create(&arena, width, height, channels, &picture, &err));
    return picture;
}

static void expect_same(const rc_image *wanted, const rc_image *got, int trial, rc_cpu isa)
{
    if (memcmp(wanted->pixels, got->pixels, rc_image_stride(wanted) * wanted->height) != 0)
        give_up("trial %d differs at %s", trial, rc_cpu_names[isa]);
}

static const rc_image *random_texture(int width, int height, bool few_colors)
{
    rc_image *texture = rc_arena_alloc(&arena, 1, sizeof *texture);
    *texture = blank(width, height, 3);
    for (int i = 0; i < width * height * 3; i++)
        texture->pixels[i] = few_colors ? random_int(0, 3) * 85 : random_int(0, 255);
    return texture;
}

static rc_material random_material(bool few_colors, bool may_filter, bool flat)
{
    rc_material material = rc_material_plain(random_bits() >> 8);
    if (flat)
        return material;
    int sides[2];
    for (int i = 0; i < 2; i++)
        sides[i] = random_int(0, 1) ? 1 << random_int(0, 7) : random_int(1, 70);
    if (random_int(0, 30) == 0) {
        const int longer = random_int(0, 1);
        sides[longer] = RC_MAX_IMAGE_SIDE - random_int(0, 1);
        sides[!longer] = random_int(1, 2);
    }
    material.texture = random_texture(sides[0], sides[1], few_colors);
    if (may_filter && random_int(0, 1))
        material.filter = RC_BILINEAR;
    return material;
}

static void random_surfaces(int trial, rc_surfaces *surfaces)
{
    static rc_level level;
    const bool few_colors = trial % 2, may_filter = trial % 3 == 0, flat_floors = trial % 5 == 0;
    for (int type = 1; type <= 3; type++) {
        level.used[type] = true;
        level.walls[type] = random_material(few_colors, may_filter, random_int(0, 5) == 0);
    }
    level.floor = random_material(few_colors, may_filter, flat_floors || random_int(0, 5) == 0);
    level.ceiling = random_material(few_colors, may_filter, flat_floors || random_int(0, 5) == 0);
    if (trial % 4 < 2 && level.floor.texture) /* Textures of one size are interleaved. */
        level.ceiling.texture =
            random_texture(level.floor.texture->width, level.floor.texture->height, few_colors);
    level.side_shade = random_int(0, 1);
    level.roof = true;
    const rc_scene scene = {.level = &level, .color_bits = random_int(0, 1) ? 8 : random_int(1, 7)};
    MUST(rc_surfaces_build(&arena, &scene, surfaces, &err));
}

/* Runs of columns are alike, as on a wall. */
static void random_columns(const rc_surfaces *surfaces, rc_strip *strip)
{
    const int run = 1 << random_int(0, 6);
    const int along_step =
        random_int(0, 1) ? random_int(-600, 600) : 0; /* 0 for any, or a magnified wall's */
    rc_column column = {0};
    for (int x = 0; x < strip->width; x++) {
        if (x % run == 0)
            column = (rc_column){.step = random_int(0, 2) ? (uint32_t)RC_Q24_ONE / random_int(1, 200)
                                                          : random_magnitude(),
                                 .type = random_int(0, 3),
                                 .x_face = random_int(0, 1)};
        column.step += column.step / 128;
        if (along_step && x % run)
            column.along += along_step;
        else
            column.along = random_int(0, 7) ? random_int(0, 65535) : -random_int(0, 1);
        column.u = column.along * surfaces->walls[0][column.type].width >> 16;
        column.ray_x = (int32_t)(random_int(0, 1) ? random_magnitude() : -random_magnitude());
        column.ray_z = (int32_t)random_bits();
        strip->columns[x] = column;
    }
}

static void strips_of_every_width_are_textured_alike(void **state)
{
    enum { MOST_ROWS = 120, MARGIN = 3 };
    static rc_surfaces surfaces;
    static uint8_t deltas[4 * RC_STRIP_COLUMNS * MOST_ROWS];
    seed_random(11);
    for (int trial = 0; trial < 5 * RC_STRIP_COLUMNS; trial++) {
        random_surfaces(trial, &surfaces);
        const int rows = random_int(1, MOST_ROWS), channels = surfaces.palette ? 1 : 3;
        const rc_view view = {.eye = {.x = random_bits() * 16LL, .z = random_bits()},
                              .eye_drop = random_int(1, 65535),
                              .first_row = random_int((-rows - 9) * RC_ROW_ONE, 9 * RC_ROW_ONE) &
                                           (trial % 3 ? -1 : -RC_ROW_ONE)};
        rc_strip strip = {.left = MARGIN, .width = trial % RC_STRIP_COLUMNS + 1};
        random_columns(&surfaces, &strip);
        rc_strip_find_walls(&strip, &view, rows);
        uint32_t depths[MOST_ROWS];
        for (int y = 0; y < rows; y++)
            depths[y] = random_magnitude() >> (trial % 7 < 3 ? 0 : 8);
        /* As with the eye at half height, the floor's depths mirror the ceiling's, up to some row. */
        const int sum = view.first_row % RC_ROW_ONE ? -view.first_row / RC_ROW_ONE * 2 + 1
                                                    : -view.first_row / RC_ROW_ONE * 2;
        for (int y = random_int(-rows, rows / 2); y < rows; y++)
            if (y >= 0 && sum - y > y && sum - y < rows)
                depths[sum - y] = depths[y];
        const bool flat = rc_surface_is_flat(&surfaces.floor) && rc_surface_is_flat(&surfaces.ceiling);
        const rc_image wanted = blank(strip.width + 2 * MARGIN, rows, channels);
        rc_texture_strip(&(rc_texture_job){&strip, &surfaces, &view, flat ? NULL : depths, deltas, &wanted});
        FOR_EACH_SIMD_ISA(isa)
        {
            const rc_image got = blank(wanted.width, rows, channels);
            RC_VARIANT(isa, rc_texture_strip)
            (&(rc_texture_job){&strip, &surfaces, &view, flat ? NULL : depths, deltas, &got});
            expect_same(&wanted, &got, trial, isa);
        }
        release();
    }
}

static bool columns_agree(const rc_column *a, const rc_column *b)
{
    return a->step == b->step && a->u == b->u && a->type == b->type && a->x_face == b->x_face &&
           a->along == b->along && a->depth == b->depth && a->ray_x == b->ray_x && a->ray_z == b->ray_z;
}

static void random_grid(int trial, rc_level *level)
{
    const int width = random_int(1, trial % 9 ? 20 : RC_MAX_GRID_SIDE), depth = random_int(1, 20);
    const int longest = RC_MAX_LEVEL_UNITS / width, sparseness = 1 << random_int(0, 9);
    level->grid = (rc_grid){width, depth, rc_arena_alloc(&arena, width, depth)};
    for (int i = 0; i < width * depth; i++)
        level->grid.cells[i] = random_int(0, sparseness) ? 0 : random_int(1, 255);
    level->wrap = trial % 4 == 0;
    level->cell_size.x = trial % 3 ? 1 : trial % 2 ? longest : random_real(1, longest);
    level->cell_size.y = 1;
    level->cell_size.z = trial % 5 ? 1 : random_real(1, 800);
}

static void rays_are_cast_alike(void **state)
{
    static rc_level level;
    static rc_surface walls[RC_CELL_TYPES];
    const rc_surfaces surfaces = {{walls, walls}};
    rc_scene scene = {.level = &level};
    rc_arena tables = {0};
    MUST(rc_trig_build(&tables, 256, &scene.trig, &err));
    seed_random(12);
    for (int type = 0; type < RC_CELL_TYPES; type++)
        surfaces.walls[0][type].width = random_int(1, RC_MAX_IMAGE_SIDE);
    for (int trial = 0; trial < 20 * RC_STRIP_COLUMNS; trial++) {
        random_grid(trial, &level);
        rc_strip wanted = {.width = trial % RC_STRIP_COLUMNS + 1};
        scene.width = random_int(0, 1) ? wanted.width : random_int(wanted.width, RC_MAX_IMAGE_SIDE);
        scene.height = scene.samples = 1;
        wanted.left = random_int(0, scene.width - wanted.width);
        /* Eyes on grid lines, and rays along axes and diagonals, make ties. */
        const bool ties = random_int(0, 2) == 0;
        const rc_pose pose = {.position = {.x = level.cell_size.x * (random_int(0, level.grid.width - 1) +
                                                                     (ties ? 0 : random_real(0, .999))),
                                           .y = 0.5,
                                           .z = level.cell_size.z * (random_int(0, level.grid.depth - 1) +
                                                                     (ties ? 0 : random_real(0, .999)))},
                              .yaw = ties ? 45 * random_int(0, 7) : random_real(0, 360),
                              .fov = random_int(0, 5) ? random_real(1, 179) : 179,
                              .near = random_int(0, 3) ? 0 : random_real(0, 4),
                              .far = random_int(0, 3) ? 0 : random_real(4, trial % 5 ? 30 : 20000)};
        const rc_view view = rc_view_from(&scene, &pose);
        const rc_caster caster = rc_caster_from(&scene);
        const rc_camera_plane plane = rc_camera_plane_from(&caster, &pose, view.eye.yaw);
        rc_cast_planar(&caster, &surfaces, &view, &plane, &wanted);
        FOR_EACH_SIMD_ISA(cpu)
        {
            rc_strip got = {.left = wanted.left, .width = wanted.width};
            RC_VARIANT(cpu, rc_cast_planar)(&caster, &surfaces, &view, &plane, &got);
            for (int x = 0; x < wanted.width; x++)
                if (!columns_agree(&wanted.columns[x], &got.columns[x]))
                    give_up("trial %d differs in column %d at %s", trial, x, rc_cpu_names[cpu]);
        }
        release();
    }
    rc_arena_free(&tables);
}

static void samples_are_averaged_alike(void **state)
{
    rc_palette palette;
    seed_random(13);
    for (int i = 0; i < RC_PALETTE_SIZE; i++)
        palette.colors[i] = random_bits() >> 8;
    for (int trial = 0; trial < 800; trial++) {
        const int width = trial % 37 + 1, side = random_int(2, 16), bits = trial % 3 ? 8 : random_int(1, 7);
        rc_image large = blank(width * side, 2 * side, trial % 2 ? 1 : 3);
        large.palette = trial % 2 ? &palette : NULL;
        for (size_t i = 0; i < rc_image_stride(&large) * large.height; i++)
            large.pixels[i] = trial % 5 ? random_int(0, 255) : 255 - (random_int(0, 9) == 0);
        const int y = random_int(0, 1);
        const rc_image wanted = blank(width, 2, 3);
        rc_average_row(&large, y, bits, &wanted);
        FOR_EACH_SIMD_ISA(isa)
        {
            const rc_image got = blank(width, 2, 3);
            RC_VARIANT(isa, rc_average_row)(&large, y, bits, &got);
            expect_same(&wanted, &got, trial, isa);
        }
        release();
    }
}

static void the_examples_are_drawn_alike(void **state)
{
    static const char *const NAMES[] = {"hall", "maze", "classic", "dungeon"};
    for (size_t i = 0; i < RC_COUNT(NAMES); i++) {
        const rc_scene *scene = scene_at(text_of("%s/scenes/%s.json", getenv("ROOT"), NAMES[i]));
        draw_with_every_isa(scene, scene->camera.frames / 2);
        release();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strips_of_every_width_are_textured_alike),
        cmocka_unit_test(rays_are_cast_alike),
        cmocka_unit_test(samples_are_averaged_alike),
        cmocka_unit_test(the_examples_are_drawn_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
