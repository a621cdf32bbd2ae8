#include "core/scene/tiled/walls.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/scene/level/wall_textures.h"
#include "core/scene/tiled/format.h"

#include <string.h>

enum { MAX_LAYINGS = 1 << 15 };

/* An entry of the scene's `walls`. */
typedef struct rc_tile_material {
    int tile;
    rc_material material;
    bool used;
} tile_material;

typedef struct rc_tile_stack {
    uint32_t gid;        /* of its top tile */
    int below;           /* the stack that shows through that */
    const rc_tile *tile; /* NULL if the scene gives the material */
    rc_material material;
    bool shows; /* in a cell, in the end */
    uint8_t type;
} tile_stack;

/* The stack that results from laying a tile on a stack. */
typedef struct rc_tile_laying {
    uint32_t key[2];
    uint16_t stack;
} tile_laying;

static tile_material *find_material(const rc_tile_walls *walls, int64_t tile)
{
    for (size_t i = 0; i < walls->materials.count; i++)
        if (walls->materials.items[i].tile == tile)
            return &walls->materials.items[i];
    return NULL;
}

rc_status rc_tile_walls_begin(rc_tile_walls *walls, int width, int depth, rc_error *err)
{
    rc_arena *arena = walls->loader->arena;
    for (const cJSON *item = rc_json_get(walls->item, "walls")->child; item; item = item->next) {
        const char *end = item->string;
        int64_t tile;
        if (!rc_scan_decimal(&end, RC_GID_TILE_MASK, &tile) || *end || tile == 0)
            return rc_bad_json(err, walls->scene, item,
                               "this key is not a tile's number; write its ID in Tiled plus 1, in decimal");
        if (find_material(walls, tile))
            return rc_bad_json(err, walls->scene, item, "the tile %d is given twice", (int)tile);
        tile_material entry = {.tile = (int)tile};
        RC_TRY(rc_material_read(walls->loader, walls->scene, item, &entry.material, err));
        RC_PUSH(arena, walls->materials, entry, err);
    }
    walls->width = width;
    walls->depth = depth;
    RC_NEW(arena, walls->cells, width * depth, err);
    RC_PUSH(arena, walls->stacks, (tile_stack){0}, err);
    return RC_OK;
}

static rc_status read_top(rc_tile_walls *walls, tile_stack *stack, rc_error *err)
{
    const int tile = (int)(stack->gid & RC_GID_TILE_MASK);
    tile_material *given = find_material(walls, tile);
    if (given) {
        given->used = true;
        stack->material = given->material;
    } else if (walls->map) {
        RC_TRY(rc_tilesets_tile(walls->tilesets, walls->map, stack->gid, &stack->tile, err));
    } else if (walls->default_walls) {
        stack->material = rc_default_wall_material(tile);
    } else {
        return rc_bad_input(err,
                            "Tiled's tile %d is cell type %d, which has no material; add \"%d\": \"#c04020\"",
                            tile - 1, tile, tile);
    }
    return RC_OK;
}

static rc_status lay(rc_tile_walls *walls, uint16_t below, uint32_t gid, uint16_t *out, rc_error *err);

static rc_status add_stack(rc_tile_walls *walls, uint16_t below, uint32_t gid, uint16_t *out, rc_error *err)
{
    tile_stack stack = {.gid = gid, .below = below};
    RC_TRY(read_top(walls, &stack, err));
    if (below && (!stack.tile || stack.tile->opaque))
        return lay(walls, 0, gid, out, err);
    /* A material from the scene is not painted over. */
    *out = below;
    if (stack.tile && (stack.tile->blank || (below && !walls->stacks.items[below].tile)))
        return RC_OK;
    *out = (uint16_t)walls->stacks.count;
    RC_PUSH(walls->loader->arena, walls->stacks, stack, err);
    return RC_OK;
}

static rc_status lay(rc_tile_walls *walls, uint16_t below, uint32_t gid, uint16_t *out, rc_error *err)
{
    const uint32_t key[2] = {below, gid};
    if (!walls->last || memcmp(walls->last->key, key, sizeof key) != 0)
        walls->last = rc_name_table_find(&walls->layings, (const char *)key, sizeof key);
    if (!walls->last) {
        if (walls->laying_count++ == MAX_LAYINGS)
            return rc_bad_input(err, "takes the map past the limit of %d different stacks of tiles",
                                MAX_LAYINGS);
        tile_laying *laying;
        RC_NEW(walls->loader->arena, laying, 1, err);
        memcpy(laying->key, key, sizeof key);
        RC_TRY(add_stack(walls, below, gid, &laying->stack, err));
        RC_TRY(rc_name_table_add(walls->loader->arena, &walls->layings, (const char *)laying->key, sizeof key,
                                 laying, err));
        walls->last = laying;
    }
    *out = walls->last->stack;
    return RC_OK;
}

rc_status rc_tile_walls_lay(rc_tile_walls *walls, int x, int z, uint32_t gid, rc_error *err)
{
    uint16_t *cell = &walls->cells[z * walls->width + x];
    return gid & RC_GID_TILE_MASK ? lay(walls, *cell, gid, cell, err) : RC_OK;
}

/* Returns whether anything is left that would show through. */
static bool paint_stack(const rc_tile_walls *walls, const tile_stack *stack, const rc_image *out)
{
    if (!stack->tile)
        return true;
    const bool see_through = paint_stack(walls, &walls->stacks.items[stack->below], out);
    const rc_image *picture = &stack->tile->picture;
    for (int y = 0; y < out->height; y++)
        for (int x = 0; x < out->width; x++) {
            const uint8_t *over =
                rc_image_at(picture, x * picture->width / out->width, y * picture->height / out->height);
            uint8_t *under = rc_image_at(out, x, y);
            for (int i = 0; i < 3; i++)
                under[i] = (uint8_t)((over[i] * over[3] + under[i] * (255 - over[3]) + 127) / 255);
        }
    return see_through && !stack->tile->opaque;
}

/* A stack's texture has the size of its largest tiles, to which the others are stretched. */
static rc_status make_material(const rc_tile_walls *walls, const tile_stack *top, rc_material *out,
                               int *see_through, rc_error *err)
{
    if (!top->tile) {
        *out = top->material;
        return rc_loader_flip_texture(walls->loader, walls->scene, walls->item,
                                      (int)(top->gid >> RC_GID_FLIPS_SHIFT), &out->texture, err);
    }
    int width = 0, height = 0, count = 0;
    for (const tile_stack *stack = top; stack->tile; stack = &walls->stacks.items[stack->below], count++) {
        width = RC_MAX(width, stack->tile->picture.width);
        height = RC_MAX(height, stack->tile->picture.height);
    }
    rc_image *texture;
    RC_NEW(walls->loader->arena, texture, 1, err);
    RC_TRY_AT(walls->map, NULL, err,
              rc_loader_count_texels(walls->loader, (int64_t)width * height * count, err));
    RC_TRY_AT(walls->map, NULL, err, rc_image_create(walls->loader->arena, width, height, 3, texture, err));
    *see_through += paint_stack(walls, top, texture);
    *out = rc_material_plain(RC_WHITE);
    out->texture = texture;
    return RC_OK;
}

/* A tile alone and unflipped keeps its number if that is a cell type. The other stacks take what is free. */
static rc_status number_stacks(const rc_tile_walls *walls, rc_error *err)
{
    tile_stack *first = walls->stacks.items + 1, *end = walls->stacks.items + walls->stacks.count;
    bool taken[RC_CELL_TYPES + 1] = {true};
    int count = 0, next = 0;
    for (tile_stack *stack = first; stack < end; stack++) {
        count += stack->shows;
        if (stack->shows && !stack->below && stack->gid < RC_CELL_TYPES) {
            stack->type = (uint8_t)stack->gid;
            taken[stack->type] = true;
        }
    }
    if (count >= RC_CELL_TYPES)
        return rc_bad_json(err, walls->scene, rc_json_get(walls->item, "file"),
                           "has %d different walls, counting each flip and stack of tiles; the limit is %d",
                           count, RC_CELL_TYPES - 1);
    for (tile_stack *stack = first; stack < end; stack++) {
        while (taken[next])
            next++;
        if (stack->shows && !stack->type)
            stack->type = (uint8_t)next++;
    }
    return RC_OK;
}

rc_status rc_tile_walls_finish(rc_tile_walls *walls, rc_level *level, rc_error *err)
{
    const int count = walls->width * walls->depth;
    tile_stack *stacks = walls->stacks.items;
    for (int i = 0; i < count; i++)
        stacks[walls->cells[i]].shows = true;
    RC_TRY(number_stacks(walls, err));
    level->grid = (rc_grid){walls->width, walls->depth, NULL};
    RC_NEW(walls->loader->arena, level->grid.cells, count, err);
    for (int i = 0; i < count; i++)
        level->grid.cells[i] = stacks[walls->cells[i]].type;
    int see_through = 0;
    for (size_t i = 1; i < walls->stacks.count; i++)
        if (stacks[i].shows)
            RC_TRY(make_material(walls, &stacks[i], &level->walls[stacks[i].type], &see_through, err));
    if (!walls->map)
        return RC_OK;
    const rc_warnings *warnings = walls->loader->warnings;
    if (see_through)
        rc_warn(warnings, "%s: walls are solid, so the transparent parts of %d of its tiles are black",
                walls->map->path, see_through);
    if (!stacks[0].shows)
        rc_warn(warnings, "%s: every cell has a tile, so the level has no air; only walls should be tiles",
                walls->map->path);
    for (size_t i = 0; i < walls->materials.count; i++)
        if (!walls->materials.items[i].used)
            rc_warn(warnings, "%s: level.walls: no wall of %s is the tile %d", walls->scene->path,
                    walls->map->path, walls->materials.items[i].tile);
    return RC_OK;
}
