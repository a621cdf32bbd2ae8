#include "core/export/raycast/roms.h"

#include "core/base/numbers.h"
#include "core/fixed/newton.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LEVEL_SIDE = 256, MAX_TEXELS = 1 << 22 };

/* A texture atlas: the textures are stacked in rows of one length, so that an address is a row and a column
 * concatenated. */
typedef struct texture_atlas {
    int count;
    rc_material materials[RC_CELL_TYPES]; /* 0 is the background */
    int first_rows[RC_CELL_TYPES];
    uint32_t of_type[RC_CELL_TYPES];
    int rows, u_bits, v_bits;
} texture_atlas;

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

static uint32_t add_material(texture_atlas *atlas, const rc_material *material)
{
    for (int i = 1; material->texture && i < atlas->count; i++)
        if (atlas->materials[i].texture == material->texture)
            return (uint32_t)i;
    atlas->materials[atlas->count] = *material;
    atlas->first_rows[atlas->count] = atlas->rows;
    atlas->rows += height_of(material);
    atlas->u_bits = RC_MAX(atlas->u_bits, bits_to_count(width_of(material)));
    atlas->v_bits = RC_MAX(atlas->v_bits, bits_to_count(height_of(material)));
    return (uint32_t)atlas->count++;
}

static void lay_out(const rc_scene *scene, texture_atlas *atlas)
{
    *atlas = (texture_atlas){0};
    const rc_material background = rc_material_plain(scene->background);
    add_material(atlas, &background);
    for (int type = 1; type < RC_CELL_TYPES; type++)
        if (scene->level->used[type])
            atlas->of_type[type] = add_material(atlas, &scene->level->walls[type]);
}

rc_status rc_raycast_roms_fit(const rc_scene *scene, rc_error *err)
{
    const rc_grid *grid = &scene->level->grid;
    if (grid->width > MAX_LEVEL_SIDE || grid->depth > MAX_LEVEL_SIDE)
        return rc_bad_input(err, "level: %dx%d cells are past the HDL core's ROM, whose limit is %dx%d",
                            grid->width, grid->depth, MAX_LEVEL_SIDE, MAX_LEVEL_SIDE);
    texture_atlas atlas;
    lay_out(scene, &atlas);
    if ((int64_t)atlas.rows << atlas.u_bits > MAX_TEXELS)
        return rc_bad_input(err,
                            "level.walls: the textures take %d rows of %d texels; the limit of the HDL "
                            "core's ROM is %d texels",
                            atlas.rows, 1 << atlas.u_bits, MAX_TEXELS);
    return RC_OK;
}

static rc_status write_tables(rc_core_writer *writer, rc_error *err)
{
    const rc_trig *trig = &writer->scene->trig;
    uint32_t guesses[RC_NEWTON_GUESSES];
    for (int i = 0; i < RC_NEWTON_GUESSES; i++)
        guesses[i] = rc_newton_guesses[i];
    const rc_rom tables[] = {
        {"guesses.hex", "1/sqrt(m) in Q0.8, by the top six bits of m", RC_NEWTON_GUESSES, 16, 8,
         .values = guesses},
        {"sines.hex", "A quarter wave in Q8.24", trig->samples, 8, 25, .values = trig->sines},
        {"secants.hex", "A quarter wave in Q16.16", trig->samples, 8, 32, .values = trig->secants},
    };
    for (size_t i = 0; i < RC_COUNT(tables); i++)
        RC_TRY(rc_rom_write(writer, &tables[i], err));
    rc_core_set_parameter(writer, "TRIG_SAMPLES", trig->samples);
    return RC_OK;
}

static rc_status write_level(rc_core_writer *writer, const texture_atlas *atlas, rc_error *err)
{
    const rc_grid *grid = &writer->scene->level->grid;
    const int pitch = 1 << rc_bit_length((uint64_t)grid->width - 1);
    uint32_t *cells;
    RC_NEW(writer->arena, cells, pitch * grid->depth, err);
    for (int z = 0; z < grid->depth; z++)
        for (int x = 0; x < grid->width; x++)
            cells[z * pitch + x] = atlas->of_type[rc_grid_at(grid, x, z)];
    rc_core_set_parameter(writer, "LEVEL_WIDTH", grid->width);
    rc_core_set_parameter(writer, "LEVEL_DEPTH", grid->depth);
    return rc_rom_write(writer,
                        &(rc_rom){"level.hex", "The material of each cell; 0 is air",
                                  (size_t)pitch * (size_t)grid->depth, (size_t)pitch,
                                  bits_to_count(atlas->count), .values = cells},
                        err);
}

static rc_status write_materials(rc_core_writer *writer, const texture_atlas *atlas, rc_error *err)
{
    rc_rom_word *words;
    RC_NEW(writer->arena, words, atlas->count, err);
    for (int i = 0; i < atlas->count; i++) {
        rc_rom_word_append(&words[i], atlas->first_rows[i], bits_to_count(atlas->rows));
        rc_rom_word_append(&words[i], height_of(&atlas->materials[i]), atlas->v_bits + 1);
        rc_rom_word_append(&words[i], width_of(&atlas->materials[i]), atlas->u_bits + 1);
    }
    rc_core_set_parameter(writer, "MATERIALS", atlas->count);
    rc_core_set_parameter(writer, "U_BITS", atlas->u_bits);
    rc_core_set_parameter(writer, "V_BITS", atlas->v_bits);
    rc_core_set_parameter(writer, "TEXTURE_ROWS", atlas->rows);
    return rc_rom_write(writer,
                        &(rc_rom){"materials.hex", "{first row, height, width} of each texture",
                                  (size_t)atlas->count, 1, .words = words},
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

static rc_status write_textures(rc_core_writer *writer, const texture_atlas *atlas, rc_error *err)
{
    const size_t pitch = (size_t)1 << atlas->u_bits, count = pitch * (size_t)atlas->rows;
    uint32_t *texels, *palette;
    RC_NEW(writer->arena, texels, count, err);
    RC_NEW(writer->arena, palette, count, err);
    uint32_t *next = texels;
    for (const rc_material *material = atlas->materials; material < atlas->materials + atlas->count;
         material++)
        for (int v = 0; v < height_of(material); v++)
            for (int u = 0; u < (int)pitch; u++)
                *next++ = rc_color_hex(material->texture
                                           ? rc_image_color(material->texture, u % width_of(material), v)
                                           : material->color);
    const size_t colors = make_palette(texels, count, palette);
    rc_core_set_parameter(writer, "COLORS", (int64_t)colors);
    RC_TRY(rc_rom_write(writer, &(rc_rom){"palette.hex", "RRGGBB", colors, 8, 24, .values = palette}, err));
    return rc_rom_write(writer,
                        &(rc_rom){"textures.hex", "Rows of palette indices", count, pitch,
                                  bits_to_count((int64_t)colors), .values = texels},
                        err);
}

rc_status rc_raycast_roms_write(rc_core_writer *writer, rc_error *err)
{
    texture_atlas atlas;
    lay_out(writer->scene, &atlas);
    RC_TRY(write_tables(writer, err));
    RC_TRY(write_level(writer, &atlas, err));
    RC_TRY(write_materials(writer, &atlas, err));
    return write_textures(writer, &atlas, err);
}
