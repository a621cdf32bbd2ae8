/* A level's cells, read from JSON rows, $readmemh text or CSV. */
#ifndef RC_SCENE_LEVEL_GRID_H
#define RC_SCENE_LEVEL_GRID_H

#include "core/json/json.h"

enum { RC_MAX_GRID_SIDE = 4096, RC_CELL_TYPES = 256, RC_MAX_LEVEL_FILE = 128 << 20 };

typedef struct rc_grid {
    int width, depth; /* along x and z */
    uint8_t *cells;   /* row after row; 0 is air */
} rc_grid;

static inline bool rc_grid_holds(const rc_grid *grid, int64_t x, int64_t z)
{
    return x >= 0 && z >= 0 && x < grid->width && z < grid->depth;
}

static inline uint8_t rc_grid_at(const rc_grid *grid, int64_t x, int64_t z)
{
    return grid->cells[z * grid->width + x];
}

static inline bool rc_grid_is_air(const rc_grid *grid, int64_t x, int64_t z)
{
    return rc_grid_holds(grid, x, z) && rc_grid_at(grid, x, z) == 0;
}

/* Whether the air around a cell stays connected, by those eight cells alone, if it becomes a wall. */
bool rc_grid_can_fill(const rc_grid *grid, int x, int z);

rc_status rc_grid_from_rows(rc_arena *arena, const rc_json *file, const cJSON *rows, rc_grid *out,
                            rc_error *err);
/* Reads CSV or $readmemh text, by the extension. If `size` is {0, 0}, each line is a row. A CSV with a
 * negative number is Tiled's export: it sets *gids to each cell's global tile ID (tiled/format.h), and leaves
 * the cells as air. */
rc_status rc_grid_from_file(rc_arena *arena, const char *path, const int size[2], rc_grid *out,
                            uint32_t **gids, rc_error *err);
bool rc_grid_file_is_csv(const char *path);

#endif
