#include "core/export/raycast_memories.h"

#include "core/base/numbers.h"
#include "core/fixed/newton.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LEVEL_SIDE = 256, MAX_TEXELS = 1 << 22 };

/* Textures are stacked in rows of one length, so that an address is a row and a column side by side. */
typedef struct layout {
    int count;
    rc_material materials[RC_CELL_TYPES]; /* 0 is the background */
    int first_rows[RC_CELL_TYPES];
    uint32_t of_type[RC_CELL_TYPES];
    int rows, u_bits, v_bits;
} layout;

static int bits_to_count(int64_t count)
{
    return RC_MAX(1, rc_bit_length((uint64_t)count - 1));
}

static int width_of(const rc_material *material)
{
    return material->texture ? material->texture->width : 1;
}

static int height_of(const rc_material *material)
{
    return material->texture ? material->texture->height : 1;
}

static uint32_t add_material(layout *plan, const rc_material *material)
{
    for (int i = 1; material->texture && i < plan->count; i++)
        if (plan->materials[i].texture == material->texture)
            return (uint32_t)i;
    plan->materials[plan->count] = *material;
    plan->first_rows[plan->count] = plan->rows;
    plan->rows += height_of(material);
    plan->u_bits = RC_MAX(plan->u_bits, bits_to_count(width_of(material)));
    plan->v_bits = RC_MAX(plan->v_bits, bits_to_count(height_of(material)));
    return (uint32_t)plan->count++;
}

static void lay_out(const rc_scene *scene, layout *plan)
{
    *plan = (layout){0};
    const rc_material background = rc_material_plain(scene->background);
    add_material(plan, &background);
    for (int type = 1; type < RC_CELL_TYPES; type++)
        if (scene->level->used[type])
            plan->of_type[type] = add_material(plan, &scene->level->walls[type]);
}

rc_status rc_raycast_memories_fit(const rc_scene *scene, rc_error *err)
{
    const rc_grid *grid = &scene->level->grid;
    if (grid->width > MAX_LEVEL_SIDE || grid->depth > MAX_LEVEL_SIDE)
        return rc_bad_input(err, "level: %dx%d cells are past the HDL core's ROM, whose limit is %dx%d",
                            grid->width, grid->depth, MAX_LEVEL_SIDE, MAX_LEVEL_SIDE);
    layout plan;
    lay_out(scene, &plan);
    if ((int64_t)plan.rows << plan.u_bits > MAX_TEXELS)
        return rc_bad_input(err,
                            "level.walls: the textures take %d rows of %d texels; the limit of the HDL "
                            "core's ROM is %d texels",
                            plan.rows, 1 << plan.u_bits, MAX_TEXELS);
    return RC_OK;
}

static rc_status write_tables(rc_kit *kit, rc_error *err)
{
    const rc_trig *trig = &kit->scene->trig;
    uint32_t guesses[RC_NEWTON_GUESSES];
    for (int i = 0; i < RC_NEWTON_GUESSES; i++)
        guesses[i] = rc_newton_guesses[i];
    const rc_memory tables[] = {
        {"guesses.hex", "1/sqrt(m) in Q0.8, by the top six bits of m", RC_NEWTON_GUESSES, 16, 8,
         .values = guesses},
        {"sines.hex", "A quarter wave in Q8.24", trig->samples, 8, 25, .values = trig->sines},
        {"secants.hex", "A quarter wave in Q16.16", trig->samples, 8, 32, .values = trig->secants},
    };
    for (size_t i = 0; i < RC_COUNT(tables); i++)
        RC_TRY(rc_kit_write_memory(kit, &tables[i], err));
    rc_kit_parameter(kit, "TRIG_SAMPLES", trig->samples);
    return RC_OK;
}

static rc_status write_level(rc_kit *kit, const layout *plan, rc_error *err)
{
    const rc_grid *grid = &kit->scene->level->grid;
    const int pitch = 1 << rc_bit_length((uint64_t)grid->width - 1);
    uint32_t *cells;
    RC_NEW(kit->arena, cells, pitch * grid->depth, err);
    for (int z = 0; z < grid->depth; z++)
        for (int x = 0; x < grid->width; x++)
            cells[z * pitch + x] = plan->of_type[rc_grid_at(grid, x, z)];
    rc_kit_parameter(kit, "LEVEL_WIDTH", grid->width);
    rc_kit_parameter(kit, "LEVEL_DEPTH", grid->depth);
    return rc_kit_write_memory(kit,
                               &(rc_memory){"level.hex", "The material of each cell; 0 is air",
                                            (size_t)pitch * (size_t)grid->depth, (size_t)pitch,
                                            bits_to_count(plan->count), .values = cells},
                               err);
}

static rc_status write_materials(rc_kit *kit, const layout *plan, rc_error *err)
{
    rc_word *words;
    RC_NEW(kit->arena, words, plan->count, err);
    for (int i = 0; i < plan->count; i++) {
        rc_word_append(&words[i], plan->first_rows[i], bits_to_count(plan->rows));
        rc_word_append(&words[i], height_of(&plan->materials[i]), plan->v_bits + 1);
        rc_word_append(&words[i], width_of(&plan->materials[i]), plan->u_bits + 1);
    }
    rc_kit_parameter(kit, "MATERIALS", plan->count);
    rc_kit_parameter(kit, "U_BITS", plan->u_bits);
    rc_kit_parameter(kit, "V_BITS", plan->v_bits);
    rc_kit_parameter(kit, "TEXTURE_ROWS", plan->rows);
    return rc_kit_write_memory(kit,
                               &(rc_memory){"materials.hex", "{first row, height, width} of each texture",
                                            (size_t)plan->count, 1, .words = words},
                               err);
}

static int ascending(const void *a, const void *b)
{
    const uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* Replaces colours by their indices in `palette`, which has room for all. Returns how many differ. */
static size_t make_palette(uint32_t *texels, size_t count, uint32_t *palette)
{
    memcpy(palette, texels, count * sizeof *texels);
    qsort(palette, count, sizeof *palette, ascending);
    size_t colors = 1;
    for (size_t i = 1; i < count; i++)
        if (palette[i] != palette[colors - 1])
            palette[colors++] = palette[i];
    for (size_t i = 0; i < count; i++)
        texels[i] = (uint32_t)((uint32_t *)bsearch(&texels[i], palette, colors, sizeof *palette, ascending) -
                               palette);
    return colors;
}

static rc_status write_textures(rc_kit *kit, const layout *plan, rc_error *err)
{
    const size_t pitch = (size_t)1 << plan->u_bits, count = pitch * (size_t)plan->rows;
    uint32_t *texels, *palette;
    RC_NEW(kit->arena, texels, count, err);
    RC_NEW(kit->arena, palette, count, err);
    uint32_t *next = texels;
    for (const rc_material *material = plan->materials; material < plan->materials + plan->count; material++)
        for (int v = 0; v < height_of(material); v++)
            for (int u = 0; u < (int)pitch; u++)
                *next++ = rc_color_hex(material->texture
                                           ? rc_image_color(material->texture, u % width_of(material), v)
                                           : material->color);
    const size_t colors = make_palette(texels, count, palette);
    rc_kit_parameter(kit, "COLORS", (int64_t)colors);
    RC_TRY(rc_kit_write_memory(kit, &(rc_memory){"palette.hex", "RRGGBB", colors, 8, 24, .values = palette},
                               err));
    return rc_kit_write_memory(kit,
                               &(rc_memory){"textures.hex", "Rows of palette indices", count, pitch,
                                            bits_to_count((int64_t)colors), .values = texels},
                               err);
}

rc_status rc_raycast_memories_write(rc_kit *kit, rc_error *err)
{
    layout plan;
    lay_out(kit->scene, &plan);
    RC_TRY(write_tables(kit, err));
    RC_TRY(write_level(kit, &plan, err));
    RC_TRY(write_materials(kit, &plan, err));
    return write_textures(kit, &plan, err);
}
