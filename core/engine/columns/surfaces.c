#include "core/engine/columns/surfaces.h"

#include "core/base/numbers.h"

#include <string.h>

const rc_color rc_map_colors[RC_MAP_COLOR_COUNT] = {
    [RC_MAP_AIR] = RC_RGB(0x18, 0x18, 0x20),     [RC_MAP_GRID] = RC_RGB(0x40, 0x40, 0x50),
    [RC_MAP_PLAYER] = RC_RGB(0xff, 0xd8, 0x20),  [RC_MAP_HEADING] = RC_RGB(0xff, 0x48, 0x38),
    [RC_MAP_VISITED] = RC_RGB(0x24, 0x58, 0x48), [RC_MAP_PORTAL] = RC_RGB(0x50, 0xd0, 0xff),
};

enum { SLOT_BITS = 11, MAX_INTERLEAVED_TEXELS = 1 << 20 };

typedef struct value_array {
    uint32_t *values;
    size_t count;
} value_array;

typedef struct textured_wall {
    const rc_material *material;
    size_t type;
} textured_wall;

typedef struct builder {
    rc_arena *arena;
    int color_bits;
    bool any_filtered;
    RC_LIST(value_array) arrays; /* every pixel value made so far, for make_indices() */
    RC_LIST(textured_wall) textured;
} builder;

/* Pads the columns: a power of two apart, they would crowd into a few cache sets. */
static uint32_t stride_for(uint32_t height)
{
    return height % 64 ? height : height + 16;
}

/* A column's padding repeats its last texel, and so adds nothing to the palette. */
static void lay_out(const rc_material *material, const rc_surface *surface, rc_color *colors)
{
    for (uint32_t v = 0; v < surface->stride; v++)
        for (uint32_t u = 0; u < surface->width; u++)
            colors[u * surface->stride + v] =
                material->texture
                    ? rc_image_color(material->texture, (int)u, (int)RC_MIN(v, surface->height - 1))
                    : material->color;
}

static rc_status build_surface(builder *b, const rc_material *material, bool side_shaded, rc_surface *out,
                               rc_error *err)
{
    const rc_image *texture = material->texture;
    *out = (rc_surface){.width = texture ? (uint32_t)texture->width : 1,
                        .height = texture ? (uint32_t)texture->height : 1,
                        .side_shaded = side_shaded};
    out->stride = stride_for(out->height);
    value_array made = {.count = (size_t)out->width * out->stride};
    RC_NEW(b->arena, made.values, made.count + (size_t)2 * RC_TEXEL_PADDING, err);
    made.values += RC_TEXEL_PADDING;
    lay_out(material, out, made.values);
    if (rc_material_is_filtered(material)) {
        rc_color *colors;
        RC_NEW(b->arena, colors, made.count, err);
        out->colors = memcpy(colors, made.values, made.count * sizeof *colors);
        out->filtered = texture;
        b->any_filtered = true;
    }
    for (size_t i = 0; i < made.count; i++)
        made.values[i] =
            rc_color_quantize(side_shaded ? rc_color_halved(made.values[i]) : made.values[i], b->color_bits);
    RC_PUSH(b->arena, b->arrays, made, err);
    out->texels = made.values;
    return RC_OK;
}

static rc_status build_walls(builder *b, const rc_level *level, const rc_material *material, size_t type,
                             rc_surfaces *out, rc_error *err)
{
    for (size_t i = 0; i < b->textured.count; i++) {
        const textured_wall earlier = b->textured.items[i];
        if (earlier.material->texture == material->texture && earlier.material->filter == material->filter) {
            out->walls[0][type] = out->walls[0][earlier.type];
            out->walls[1][type] = out->walls[1][earlier.type];
            return RC_OK;
        }
    }
    if (material->texture)
        RC_PUSH(b->arena, b->textured, ((textured_wall){material, type}), err);
    RC_TRY(build_surface(b, material, false, &out->walls[0][type], err));
    out->walls[1][type] = out->walls[0][type];
    return level->side_shade ? build_surface(b, material, true, &out->walls[1][type], err) : RC_OK;
}

static rc_status build_sprite(builder *b, const rc_image *picture, rc_surface *out, rc_error *err)
{
    value_array made = {.count = (size_t)picture->width * (size_t)picture->height};
    RC_NEW(b->arena, made.values, made.count, err);
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            made.values[y * picture->width + x] =
                rc_texel_is_hole(picture, x, y)
                    ? RC_HOLE
                    : rc_color_quantize(rc_image_color(picture, x, y), b->color_bits);
    RC_PUSH(b->arena, b->arrays, made, err);
    *out = (rc_surface){(uint32_t)picture->width, (uint32_t)picture->height, made.values,
                        .stride = (uint32_t)picture->width};
    return RC_OK;
}

static rc_status build_level(builder *b, const rc_scene *scene, rc_surfaces *out, rc_error *err)
{
    const rc_level *level = scene->level;
    for (int face = 0; face < 2; face++)
        RC_NEW(b->arena, out->walls[face], RC_FIRST_DOOR_TYPE + level->doors.count, err);
    const rc_material background = rc_material_plain(scene->background);
    RC_TRY(build_surface(b, &background, false, &out->walls[0][0], err));
    out->walls[1][0] = out->walls[0][0];
    for (size_t type = 1; type < RC_CELL_TYPES; type++)
        if (level->used[type])
            RC_TRY(build_walls(b, level, &level->walls[type], type, out, err));
    for (size_t i = 0; i < level->doors.count; i++)
        RC_TRY(build_walls(b, level, &level->doors.items[i].material, RC_FIRST_DOOR_TYPE + i, out, err));
    RC_TRY(build_surface(b, &level->floor, false, &out->floor, err));
    return build_surface(b, level->roof ? &level->ceiling : &background, false, &out->ceiling, err);
}

/* The colour's index, added if new; -1 if the palette is full. `slots` hold index + 1. */
static int palette_index(rc_palette *palette, uint16_t *slots, rc_color color)
{
    uint32_t slot = color * 2654435761u >> (32 - SLOT_BITS);
    for (; slots[slot]; slot = (slot + 1) % (1u << SLOT_BITS))
        if (palette->colors[slots[slot] - 1] == color)
            return slots[slot] - 1;
    if (palette->count == RC_PALETTE_SIZE)
        return -1;
    palette->colors[palette->count++] = color;
    slots[slot] = (uint16_t)palette->count;
    return palette->count - 1;
}

/* Turns every colour into an index, or none if they are too many. */
static bool make_indices(const builder *b, rc_palette *palette)
{
    uint16_t slots[1 << SLOT_BITS] = {0};
    for (int replacing = 0; replacing < 2; replacing++)
        for (const value_array *array = b->arrays.items; array < b->arrays.items + b->arrays.count; array++)
            for (size_t i = 0; i < array->count; i++) {
                if (array->values[i] == RC_HOLE)
                    continue;
                const int index = palette_index(palette, slots, array->values[i]);
                if (index < 0)
                    return false;
                if (replacing)
                    array->values[i] = (uint32_t)index;
            }
    return true;
}

static rc_status interleave_planes(rc_arena *arena, rc_surfaces *surfaces, rc_error *err)
{
    const rc_surface *ceiling = &surfaces->ceiling, *floor = &surfaces->floor;
    if (ceiling->width != floor->width || ceiling->height != floor->height || rc_surface_is_flat(floor) ||
        ceiling->filtered || floor->filtered || floor->width * floor->height > MAX_INTERLEAVED_TEXELS)
        return RC_OK;
    const size_t count = (size_t)floor->width * floor->stride;
    uint32_t(*pairs)[2];
    RC_NEW(arena, pairs, count, err);
    for (size_t i = 0; i < count; i++) {
        pairs[i][0] = ceiling->texels[i];
        pairs[i][1] = floor->texels[i];
    }
    surfaces->interleaved = (const uint32_t(*)[2])pairs;
    return RC_OK;
}

rc_status rc_surfaces_build(rc_arena *arena, const rc_scene *scene, rc_surfaces *out, rc_error *err)
{
    builder b = {.arena = arena, .color_bits = scene->fog ? 8 : scene->color_bits};
    out->color_bits = b.color_bits;
    RC_TRY(build_level(&b, scene, out, err));
    RC_NEW(arena, out->sprites, scene->sprites.pictures.count, err);
    for (size_t i = 0; i < scene->sprites.pictures.count; i++)
        RC_TRY(build_sprite(&b, scene->sprites.pictures.items[i], &out->sprites[i], err));
    b.color_bits = scene->color_bits;
    if (scene->sky)
        RC_TRY(build_surface(&b, &(rc_material){.texture = scene->sky}, false, &out->sky, err));
    for (int color = 0; color < RC_MAP_COLOR_COUNT; color++)
        out->map_colors[color] = rc_color_quantize(rc_map_colors[color], scene->color_bits);
    RC_PUSH(arena, b.arrays, ((value_array){out->map_colors, scene->overlay ? RC_MAP_COLOR_COUNT : 0}), err);

    rc_palette *palette;
    RC_NEW(arena, palette, 1, err);
    out->any_filtered = b.any_filtered;
    out->palette = !b.any_filtered && !scene->fog && make_indices(&b, palette) ? palette : NULL;
    out->interleaved = NULL;
    return interleave_planes(arena, out, err);
}
