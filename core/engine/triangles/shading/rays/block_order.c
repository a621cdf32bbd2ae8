#include "core/engine/triangles/shading/rays/block_order.h"

/* The path runs along rows of blocks, and has a step for each column of stamps. */
enum { BLOCK = 16, ROW_STEPS = RC_TILE_WIDTH / RC_STAMP_WIDTH, KEYS = ROW_STEPS * RC_TILE_HEIGHT / BLOCK };
enum { TILE_BLOCKS = RC_TILE_PIXELS / (BLOCK * BLOCK), MAX_UNCUT = 24 };

static inline uint8_t step_of(rc_rect area)
{
    const int row = (area.top + area.bottom) / 2 % RC_TILE_HEIGHT / BLOCK,
              column = (area.left + area.right) / 2 % RC_TILE_WIDTH / RC_STAMP_WIDTH;
    return (uint8_t)(row * ROW_STEPS + (column ^ (-(row & 1) & (ROW_STEPS - 1))));
}

/* A counting sort, which keeps the order of equal keys. */
static void sort(const rc_visible_part *parts, const uint8_t *keys, int count, rc_visible_part *out)
{
    uint16_t starts[KEYS + 1] = {0};
    for (int i = 0; i < count; i++)
        starts[keys[i] + 1]++;
    for (int key = 1; key < KEYS; key++)
        starts[key] += starts[key - 1];
    for (int i = 0; i < count; i++)
        out[starts[keys[i]]++] = parts[i];
}

/* Returns how many parts it made. */
static int cut_into_blocks(rc_visible_part whole, rc_visible_part *parts)
{
    int count = 0;
    for (int y = whole.area.top & -BLOCK; y <= whole.area.bottom; y += BLOCK)
        for (int x = whole.area.left & -BLOCK; x <= whole.area.right; x += BLOCK) {
            const rc_rect block = {(int16_t)x, (int16_t)y, (int16_t)(x + BLOCK - 1),
                                   (int16_t)(y + BLOCK - 1)};
            parts[count++] = (rc_visible_part){whole.primitive, rc_rect_overlap(whole.area, block)};
        }
    return count;
}

static void order_parts(const rc_primitive *primitives, rc_visible_part *parts, int count)
{
    rc_visible_part along_path[RC_MAX_VISIBLE_PARTS];
    uint8_t keys[RC_MAX_VISIBLE_PARTS] = {0};
    for (int i = 0; i < count; i++)
        keys[i] = step_of(parts[i].area);
    sort(parts, keys, count, along_path);
    for (int i = 0; i < count; i++)
        keys[i] = primitives[along_path[i].primitive].material_instance % KEYS;
    sort(along_path, keys, count, parts);
}

int rc_list_visible_parts(const rc_prepared_frame *frame, const rc_visibility_buffer *visibility,
                          rc_rect tile, size_t *next, rc_visible_part parts[RC_MAX_VISIBLE_PARTS])
{
    const rc_prepared_scene *prepared = frame->posed;
    const rc_primitive *primitives = prepared->geometry.primitives;
    const bool shadows = prepared->options.shadows, mirrors = prepared->options.bounces > 0;
    int count = 0;
    size_t i = *next;
    for (; i < visibility->visible_count && count <= RC_MAX_VISIBLE_PARTS - TILE_BLOCKS; i++) {
        const uint32_t index = rc_visible_primitive(visibility, i);
        const rc_rect area = rc_rect_overlap(frame->tiles.footprints[index].bounds, tile);
        const rc_visible_part whole = {index, area};
        if ((shadows || (mirrors && prepared->materials[primitives[index].material_instance].reflect > 0)) &&
            RC_MAX(area.right - area.left, area.bottom - area.top) >= MAX_UNCUT)
            count += cut_into_blocks(whole, parts + count);
        else
            parts[count++] = whole;
    }
    *next = i;
    if (shadows || mirrors)
        order_parts(primitives, parts, count);
    return count;
}
