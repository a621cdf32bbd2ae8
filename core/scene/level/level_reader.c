#include "core/scene/level/level_reader.h"

#include "core/base/text.h"
#include "core/scene/level/doors.h"
#include "core/scene/level/furnishing.h"
#include "core/scene/level/generator.h"
#include "core/scene/level/wall_textures.h"
#include "core/scene/model/format.h"
#include "core/scene/tiled/map.h"

#include <stdlib.h>
#include <string.h>

static const rc_field FIELDS[] = {
    {"rows", RC_LIST_OF(RC_TEXT("a string"), 1, RC_MAX_GRID_SIDE), NULL,
     "The cells, a hex digit each; `.` or `0` is air. Rows run along +z, and a row along +x."},
    {"file", RC_PATH, NULL,
     "The cells as `$readmemh` text, as a `.csv` of decimal numbers, or as a Tiled map in JSON."},
    {"layers", RC_LIST_OF(RC_TEXT("a string"), 1, 1024), NULL,
     "The layers and groups of a Tiled map to use, by name. Without it, those that are visible."},
    {"generate", &rc_generator_type, NULL, "Rooms made from a seed. Their cell types have default `walls`."},
    {"size", RC_LIST_OF(RC_INTEGER(1, RC_MAX_GRID_SIDE), 2, 2), NULL,
     "Columns and rows. Without it, a `file` has a row a line."},
    {"cell_size", RC_EITHER(RC_LIST_OF(RC_NUMBER(1e-9, 1e9), 3, 3), RC_NUMBER(1e-9, 1e9)), "[1, 1, 1]",
     "A cell's size along x, y and z."},
    {"wrap", RC_FLAG, "false", "The level repeats along x and z."},
    {"side_shade", RC_FLAG, "true", "Faces of constant x are half as bright."},
    {"walls", RC_MAP_OF(&rc_material_type), "{}",
     "The material of each cell type. A key is written as the level writes that type: hex, or decimal in a "
     "CSV or a Tiled map."},
    {"floor", &rc_material_type, "\"#707070\"", "A texture repeats once a cell."},
    {"ceiling", &rc_material_type, "\"#383838\"", "A texture repeats once a cell."},
    {"roof", RC_FLAG, "true", "False leaves out the ceiling, so that the sky or the background shows."},
    {"doors", RC_LIST_OF(&rc_door_type, 0, RC_MAX_DOORS), "[]", "Sliding doors."},
    {0},
};

const rc_type rc_level_type = {RC_KIND_RECORD, .name = "level", .fields = FIELDS};

static rc_status read_rows_or_generate(rc_loader *loader, const rc_json *file, const cJSON *item,
                                       const int size[2], rc_grid *out, rc_error *err)
{
    const cJSON *rows = rc_json_get(item, "rows"), *generate = rc_json_get(item, "generate");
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

static void find_used_types(rc_level *level)
{
    for (int i = 0; i < level->grid.width * level->grid.depth; i++)
        level->used[level->grid.cells[i]] = true;
    level->used[0] = false;
}

static rc_status read_walls(rc_loader *loader, const rc_json *file, const cJSON *item, bool default_walls,
                            rc_level *level, rc_error *err)
{
    find_used_types(level);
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
            level->walls[type] = rc_default_wall_material(type);
        else if (level->used[type])
            return no_material(file, walls, &level->grid, type, base, err);
    }
    return RC_OK;
}

/* What a level's file holds: a Tiled map, the tiles of Tiled's CSV export, or with neither only the grid. */
typedef struct level_file {
    const rc_json *map;
    uint32_t *gids;
} level_file;

static rc_status open_file(rc_loader *loader, const rc_json *file, const cJSON *named, const int size[2],
                           rc_grid *grid, level_file *out, rc_error *err)
{
    const char *path;
    RC_TRY(rc_loader_resolve(loader, file->path, named->valuestring, &path, err));
    rc_status status = rc_is_tiled_map_file(path)
                           ? rc_tiled_map_open(loader->arena, path, &out->map, err)
                           : rc_grid_from_file(loader->arena, path, size, grid, &out->gids, err);
    status = rc_explain_foreign_format(status, path, err);
    if (status != RC_OK && strcmp(path, file->path) != 0)
        rc_json_locate(err, file, named);
    return status;
}

static rc_status read_cells_and_walls(rc_loader *loader, const rc_json *file, const cJSON *item,
                                      bool default_walls, rc_level *level, rc_sprites *sprites, rc_error *err)
{
    RC_TRY(rc_json_at_most_one(file, item, (const char *[]){"rows", "file", "generate", NULL}, err));
    const cJSON *named = rc_json_get(item, "file"), *layers = rc_json_get(item, "layers");
    int size[2] = {0, 0};
    rc_json_ints(rc_json_get(item, "size"), 2, size);
    level_file held = {0};
    RC_TRY(named ? open_file(loader, file, named, size, &level->grid, &held, err)
                 : read_rows_or_generate(loader, file, item, size, &level->grid, err));
    if (layers && !held.map)
        return rc_bad_json(err, file, layers, "picks layers of a Tiled map, and \"file\" names none");
    if (!held.map && !held.gids)
        return read_walls(loader, file, item, default_walls, level, err);
    const rc_tile_walls walls = {loader, file, item, default_walls, .map = held.map};
    RC_TRY(held.map ? rc_tiled_map_read(walls, level, sprites, err)
                    : rc_tiled_csv_read(walls, held.gids, level, err));
    find_used_types(level);
    if (size[0] && (size[0] != level->grid.width || size[1] != level->grid.depth))
        return rc_bad_json(err, file, rc_json_get(item, "size"), "the map has %dx%d cells", level->grid.width,
                           level->grid.depth);
    return RC_OK;
}

rc_status rc_level_read(rc_loader *loader, const rc_json *file, const cJSON *item, bool default_walls,
                        rc_level *out, rc_sprites *sprites, rc_error *err)
{
    const cJSON *generate = rc_json_get(item, "generate");
    rc_json_numbers(rc_json_get(item, "cell_size"), 3, out->cell_size.axis);
    out->generated = generate != NULL;
    out->wrap = rc_json_flag(item, "wrap");
    out->side_shade = rc_json_flag(item, "side_shade");
    out->roof = rc_json_flag(item, "roof");
    RC_TRY(read_cells_and_walls(loader, file, item, default_walls, out, sprites, err));
    RC_TRY(rc_doors_read(loader, file, rc_json_get(item, "doors"), out, err));
    if (generate)
        RC_TRY(rc_level_furnish(loader->arena, file, generate, out, sprites, err));
    RC_TRY(rc_material_read(loader, file, rc_json_get(item, "floor"), &out->floor, err));
    return rc_material_read(loader, file, rc_json_get(item, "ceiling"), &out->ceiling, err);
}
