#include "core/scene/tiled/map.h"

#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/scene/tiled/format.h"
#include "core/scene/tiled/objects.h"

#include <string.h>

/* The cells of the map that the level has: `low` is the first column and row, and `high` is past the last. */
typedef struct bounds {
    int low[2], high[2];
} bounds;

bool rc_is_tiled_map_file(const char *path)
{
    if (!rc_path_ends_with(path, ".json"))
        return rc_path_ends_with_any(path, (const char *const[]){".tmj", ".tmx", NULL});
    rc_arena scratch = {0};
    rc_error ignored;
    const char *text;
    const bool hex = rc_file_read_text(&scratch, path, RC_MAX_LEVEL_FILE, &text, &ignored) == RC_OK &&
                     text[strspn(text, " \t\r\n")] != '{';
    rc_arena_free(&scratch);
    return !hex;
}

static rc_status refuse_xml(const char *path, rc_error *err)
{
    rc_text command = {"tiled --export-map json"}, converted = {""};
    rc_text_append(&converted, "%.*s.tmj", (int)(strlen(path) - strlen(".tmx")), path);
    rc_text_append_for_shell(&command, path);
    rc_text_append_for_shell(&command, converted.text);
    return rc_bad_input(err, "%s: Tiled's XML maps are not read; save it as JSON, or convert it: %s", path,
                        command.text);
}

rc_status rc_tiled_map_open(rc_arena *arena, const char *path, const rc_json **out, rc_error *err)
{
    if (rc_path_ends_with(path, ".tmx"))
        return refuse_xml(path, err);
    rc_json *map;
    RC_NEW(arena, map, 1, err);
    *out = map;
    RC_TRY(rc_json_read(arena, path, map, err));
    if (!rc_json_is_tiled_map(map))
        return rc_bad_json(err, map, NULL, "is not a Tiled map, which has \"layers\" and \"tilewidth\"");
    RC_TRY(rc_json_check_known_keys(map, &rc_tiled_map_type, err));
    const cJSON *orientation = rc_json_get(map->root, "orientation");
    if (strcmp(orientation->valuestring, "orthogonal") != 0)
        return rc_bad_json(err, map, orientation, "the map is %.40s; only an orthogonal map can be a level",
                           orientation->valuestring);
    return RC_OK;
}

/* Widens `box` to hold the layer's tiles, and returns their number. */
static int64_t measure(const rc_layer *layer, bounds *box)
{
    int64_t count = 0;
    for (size_t i = 0; i < layer->chunks.count; i++) {
        const rc_chunk *chunk = &layer->chunks.items[i];
        const uint32_t *gid = chunk->gids;
        for (int y = chunk->y; y < chunk->y + chunk->height; y++)
            for (int x = chunk->x; x < chunk->x + chunk->width; x++)
                if (*gid++ & RC_GID_TILE_MASK) {
                    *box = (bounds){{RC_MIN(box->low[0], x), RC_MIN(box->low[1], y)},
                                    {RC_MAX(box->high[0], x + 1), RC_MAX(box->high[1], y + 1)}};
                    count++;
                }
    }
    return count;
}

static rc_status find_bounds(const rc_tile_walls *walls, const rc_layers *layers, int64_t *counts,
                             bounds *box, rc_error *err)
{
    const rc_json *map = walls->map;
    const bool infinite = rc_json_flag(map->root, "infinite");
    const bounds stated = {{0, 0}, {rc_json_int(map->root, "width"), rc_json_int(map->root, "height")}};
    *box = infinite ? (bounds){{0, 0}, {INT_MIN, INT_MIN}} : stated;
    for (size_t i = 0; i < layers->count; i++) {
        counts[i] = measure(&layers->items[i], box);
        if (!infinite && memcmp(box, &stated, sizeof stated) != 0)
            return rc_bad_json(err, map, layers->items[i].item, "has tiles outside the map's %dx%d cells",
                               stated.high[0], stated.high[1]);
    }
    const int64_t width = (int64_t)box->high[0] - box->low[0], depth = (int64_t)box->high[1] - box->low[1];
    if (width <= 0 || depth <= 0)
        return rc_bad_json(err, map, NULL, "the map has no cells");
    if (width > RC_MAX_GRID_SIDE || depth > RC_MAX_GRID_SIDE)
        return rc_bad_json(err, map, NULL, "%lldx%lld cells are past the limit of %d a side",
                           (long long)width, (long long)depth, RC_MAX_GRID_SIDE);
    if (box->low[0] || box->low[1])
        rc_warn(walls->loader->warnings, "%s: the level's first cell is the map's column %d, row %d",
                map->path, box->low[0], box->low[1]);
    return RC_OK;
}

static rc_status lay_chunk(rc_tile_walls *walls, const rc_chunk *chunk, const int origin[2], rc_error *err)
{
    const uint32_t *gid = chunk->gids;
    for (int y = chunk->y; y < chunk->y + chunk->height; y++)
        for (int x = chunk->x; x < chunk->x + chunk->width; x++, gid++) {
            if (!(*gid & RC_GID_TILE_MASK))
                continue;
            const rc_status status = rc_tile_walls_lay(walls, x - origin[0], y - origin[1], *gid, err);
            if (status != RC_OK) {
                rc_error_prepend(err, "column %d, row %d (from 0): ", x, y);
                return status;
            }
        }
    return RC_OK;
}

/* As walls, such a layer would fill the rooms. */
static bool is_floor_or_ceiling(const rc_tile_walls *walls, const rc_layer *layer, int64_t tiles)
{
    return tiles == (int64_t)walls->width * walls->depth ||
           rc_word_index((const char *const[]){"floor", "ceiling", NULL}, layer->name) >= 0;
}

static rc_status lay_layers(rc_tile_walls *walls, const rc_layers *layers, const int64_t *counts,
                            const int origin[2], rc_error *err)
{
    bool has_walls = false;
    for (size_t i = 0; i < layers->count; i++)
        has_walls |= counts[i] > 0 && !is_floor_or_ceiling(walls, &layers->items[i], counts[i]);
    const bool chooses = has_walls && !rc_json_get(walls->item, "layers");
    for (size_t i = 0; i < layers->count; i++) {
        const rc_layer *layer = &layers->items[i];
        if (chooses && counts[i] > 0 && is_floor_or_ceiling(walls, layer, counts[i])) {
            rc_warn(walls->loader->warnings,
                    "%s: layer \"%.80s\" is taken for a floor or a ceiling, and is not drawn; a scene's "
                    "level.layers can pick the layers",
                    walls->map->path, layer->name);
            continue;
        }
        for (size_t j = 0; j < layer->chunks.count; j++)
            RC_TRY_AT(walls->map, layer->item, err, lay_chunk(walls, &layer->chunks.items[j], origin, err));
    }
    return RC_OK;
}

static rc_status read_map(rc_arena *scratch, rc_tile_walls *walls, rc_level *level, rc_sprites *sprites,
                          rc_error *err)
{
    rc_layers layers;
    int64_t *counts;
    bounds box;
    RC_TRY(rc_layers_read(scratch, walls->map, walls->scene, rc_json_get(walls->item, "layers"),
                          walls->loader->warnings, &layers, err));
    RC_NEW(scratch, counts, layers.count + 1, err);
    RC_TRY(find_bounds(walls, &layers, counts, &box, err));
    RC_TRY(rc_tile_walls_begin(walls, box.high[0] - box.low[0], box.high[1] - box.low[1], err));
    RC_TRY(lay_layers(walls, &layers, counts, box.low, err));
    RC_TRY(rc_tile_walls_finish(walls, level, err));
    for (size_t i = 0; i < layers.count; i++)
        RC_TRY(rc_tile_objects_read(walls->tilesets, walls->map, &layers.items[i], box.low, level->cell_size,
                                    sprites, err));
    return RC_OK;
}

rc_status rc_tiled_map_read(rc_tile_walls walls, rc_level *level, rc_sprites *sprites, rc_error *err)
{
    rc_tilesets tilesets = {.loader = walls.loader};
    walls.tilesets = &tilesets;
    rc_arena scratch = {0};
    const rc_status status = read_map(&scratch, &walls, level, sprites, err);
    rc_arena_free(&scratch);
    return status;
}

rc_status rc_tiled_csv_read(rc_tile_walls walls, const uint32_t *gids, rc_level *level, rc_error *err)
{
    const rc_chunk all = {0, 0, level->grid.width, level->grid.depth, gids};
    RC_TRY(rc_tile_walls_begin(&walls, all.width, all.height, err));
    RC_TRY_AT(walls.scene, rc_json_get(walls.item, "walls"), err,
              lay_chunk(&walls, &all, (int[]){0, 0}, err));
    return rc_tile_walls_finish(&walls, level, err);
}
