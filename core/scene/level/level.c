#include "core/scene/level/level.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/scene/level/doors.h"
#include "core/scene/level/generator.h"
#include "core/scene/level/wall_textures.h"

#include <stdlib.h>
#include <string.h>

static const rc_field FIELDS[] = {
    {"rows", RC_LIST_OF(RC_TEXT("a string"), 1, RC_MAX_GRID_SIDE), NULL,
     "The cells, a hex digit each; `.` or `0` is air. Rows run along +z, and a row along +x."},
    {"file", RC_PATH, NULL, "The cells as `$readmemh` text, or as a `.csv` of decimal numbers."},
    {"generate", &rc_generator_type, NULL, "Rooms made from a seed. Their cell types have default `walls`."},
    {"size", RC_LIST_OF(RC_INTEGER(1, RC_MAX_GRID_SIDE), 2, 2), NULL,
     "Columns and rows. Without it, a `file` has a row a line."},
    {"cell_size", RC_EITHER(RC_LIST_OF(RC_NUMBER(1e-9, 1e9), 3, 3), RC_NUMBER(1e-9, 1e9)), "[1, 1, 1]",
     "A cell's size along x, y and z."},
    {"wrap", RC_FLAG, "false", "The level repeats along x and z."},
    {"side_shade", RC_FLAG, "true", "Faces of constant x are half as bright."},
    {"walls", RC_MAP_OF(&rc_material_type), "{}",
     "The material of each cell type. A key is written as the level writes that type: hex, or decimal in a "
     "CSV."},
    {"floor", &rc_material_type, "\"#707070\"", "A texture repeats once a cell."},
    {"ceiling", &rc_material_type, "\"#383838\"", "A texture repeats once a cell."},
    {"roof", RC_FLAG, "true", "False leaves out the ceiling, so that the sky or the background shows."},
    {"doors", RC_LIST_OF(&rc_door_type, 0, RC_MAX_DOORS), "[]", "Sliding doors."},
    {0},
};

const rc_type rc_level_type = {RC_KIND_RECORD, .name = "level", .fields = FIELDS};

static rc_status read_grid(rc_loader *loader, const rc_json *file, const cJSON *item, rc_grid *out,
                           rc_error *err)
{
    RC_TRY(rc_json_at_most_one(file, item, (const char *[]){"rows", "file", "generate", NULL}, err));
    const cJSON *rows = rc_json_get(item, "rows"), *named = rc_json_get(item, "file");
    int size[2] = {0, 0};
    rc_json_ints(rc_json_get(item, "size"), 2, size);
    if (named) {
        const char *path;
        RC_TRY(rc_loader_resolve(loader, file->path, named->valuestring, &path, err));
        if (strcmp(path, file->path) == 0)
            return rc_grid_from_file(loader->arena, path, size, out, err);
        RC_TRY_AT(file, named, err, rc_grid_from_file(loader->arena, path, size, out, err));
        return RC_OK;
    }
    const cJSON *generate = rc_json_get(item, "generate");
    if (generate && size[0])
        return rc_bad_json(err, file, rc_json_get(item, "size"), "move this inside \"generate\"");
    if (generate)
        return rc_grid_generate(loader->arena, file, generate, out, err);
    if (!rows)
        return rc_bad_json(err, file, item, "has no cells; give \"rows\", \"file\" or \"generate\"");
    RC_TRY(rc_grid_from_rows(loader->arena, file, rows, out, err));
    if (size[0] && (size[0] != out->width || size[1] != out->depth))
        return rc_bad_json(err, file, rc_json_get(item, "size"), "the rows make %dx%d", out->width,
                           out->depth);
    return RC_OK;
}

/* The cell type that a key names in that base, or 0. */
static int type_in_base(const char *key, int base)
{
    char *end;
    const long type = strtol(key, &end, base);
    return rc_hex_digit(key[0]) >= 0 && !*end && type < RC_CELL_TYPES ? (int)type : 0;
}

/* A key of `walls` is read in the level's own base, hex or decimal. People also write "10" for a, or "a" for
 * 10, so a key that names no cell of this level is tried in the other base, if that type is still free. */
static rc_status match_walls(const rc_json *file, const cJSON *walls, int base, const bool *used,
                             const cJSON **by_type, rc_error *err)
{
    const int other_base = base == 16 ? 10 : 16;
    for (const cJSON *wall = walls->child; wall; wall = wall->next) {
        const int type = type_in_base(wall->string, base);
        if (!type && !type_in_base(wall->string, other_base))
            return rc_bad_json(err, file, wall, "this key is not a wall's cell type, 1 to %s",
                               base == 16 ? "ff" : "255");
        if (type && by_type[type])
            return rc_bad_json(err, file, wall, "the cell type \"%s\" is given twice", by_type[type]->string);
        by_type[type] = wall;
    }
    for (const cJSON *wall = walls->child; wall; wall = wall->next) {
        const int other = type_in_base(wall->string, other_base);
        if (!used[type_in_base(wall->string, base)] && !by_type[other])
            by_type[other] = wall;
    }
    return RC_OK;
}

static rc_material default_wall(int type)
{
    static const rc_color COLORS[] = {
        RC_RGB(0xc8, 0xb0, 0x8a), RC_RGB(0xb8, 0x5a, 0x44), RC_RGB(0x5a, 0x8a, 0xb0),
        RC_RGB(0x74, 0xa0, 0x62), RC_RGB(0xd8, 0xa8, 0x48), RC_RGB(0x90, 0x6c, 0xa8),
        RC_RGB(0x4c, 0xa4, 0x9c),
    };
    return rc_material_plain(COLORS[(size_t)(type - 1) % RC_COUNT(COLORS)]);
}

static rc_status no_material(const rc_json *file, const cJSON *walls, const rc_grid *grid, int type, int base,
                             rc_error *err)
{
    const size_t count = (size_t)grid->width * (size_t)grid->depth;
    const int first = (int)((const uint8_t *)memchr(grid->cells, type, count) - grid->cells);
    char key[12];
    snprintf(key, sizeof key, base == 16 ? "%x" : "%d", type);
    return rc_bad_json(
        err, file, walls,
        "cell type %s (first in row %d, column %d, from 0) has no material; add \"%s\": \"#c04020\"", key,
        first / grid->width, first % grid->width, key);
}

static rc_status read_walls(rc_loader *loader, const rc_json *file, const cJSON *item, bool default_walls,
                            rc_level *level, rc_error *err)
{
    for (int i = 0; i < level->grid.width * level->grid.depth; i++)
        level->used[level->grid.cells[i]] = true;
    level->used[0] = false;

    const char *named = rc_json_text(item, "file");
    const int base = named && rc_grid_file_is_csv(named) ? 10 : 16;
    const cJSON *walls = rc_json_get(item, "walls"), *by_type[RC_CELL_TYPES] = {0};
    RC_TRY(match_walls(file, walls, base, level->used, by_type, err));
    for (int type = 1; type < RC_CELL_TYPES; type++) {
        if (by_type[type])
            RC_TRY(rc_material_read(loader, file, by_type[type], &level->walls[type], err));
        else if (type < RC_GENERATED_TYPES && level->generated)
            RC_TRY(rc_generated_wall_material(loader->arena, type, &level->walls[type], err));
        else if (default_walls)
            level->walls[type] = default_wall(type);
        else if (level->used[type])
            return no_material(file, walls, &level->grid, type, base, err);
    }
    return RC_OK;
}

rc_status rc_level_read(rc_loader *loader, const rc_json *file, const cJSON *item, bool default_walls,
                        rc_level *out, rc_error *err)
{
    RC_TRY(read_grid(loader, file, item, &out->grid, err));
    rc_json_numbers(rc_json_get(item, "cell_size"), 3, out->cell_size.axis);
    out->generated = rc_json_get(item, "generate") != NULL;
    out->wrap = rc_json_flag(item, "wrap");
    out->side_shade = rc_json_flag(item, "side_shade");
    out->roof = rc_json_flag(item, "roof");
    RC_TRY(read_walls(loader, file, item, default_walls, out, err));
    RC_TRY(rc_doors_read(loader, file, rc_json_get(item, "doors"), out, err));
    RC_TRY(rc_material_read(loader, file, rc_json_get(item, "floor"), &out->floor, err));
    return rc_material_read(loader, file, rc_json_get(item, "ceiling"), &out->ceiling, err);
}

rc_vec3 rc_level_extent(const rc_level *level)
{
    const rc_vec3 size = level->cell_size;
    return rc_vec(level->grid.width * size.x, size.y, level->grid.depth * size.z);
}

double rc_level_default_far(const rc_level *level)
{
    /* At 256 cells a wall is two pixels high, and the HDL core still has time for every ray. */
    const rc_vec3 size = level->cell_size;
    return fmax(256 * fmin(size.x, size.z), fmax(level->grid.width * size.x, level->grid.depth * size.z));
}
