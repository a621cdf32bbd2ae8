#include "core/export/raycast/atlas.h"

#include "core/base/numbers.h"

#include <stdlib.h>
#include <string.h>

static int width_of(const rc_material *material)
{
    return material->texture ? material->texture->width : 1;
}

static int height_of(const rc_material *material)
{
    return material->texture ? material->texture->height : 1;
}

static void add_rows(rc_atlas *atlas, const rc_material *material)
{
    atlas->rows += height_of(material);
    atlas->u_bits = RC_MAX(atlas->u_bits, rc_rom_index_bits(width_of(material)));
    atlas->v_bits = RC_MAX(atlas->v_bits, rc_rom_index_bits(height_of(material)));
}

static uint32_t add_material(rc_atlas *atlas, const rc_material *material)
{
    for (int i = 1; material->texture && i < atlas->count; i++)
        if (atlas->materials[i].texture == material->texture)
            return (uint32_t)i;
    atlas->materials[atlas->count] = *material;
    add_rows(atlas, material);
    return (uint32_t)atlas->count++;
}

void rc_atlas_lay_out(const rc_scene *scene, rc_atlas *out)
{
    const rc_level *level = scene->level;
    *out = (rc_atlas){0};
    for (size_t i = 0; i < scene->sprites.pictures.count; i++)
        add_rows(out, &(rc_material){.texture = scene->sprites.pictures.items[i]});
    out->sprite_rows = out->rows;
    out->sprite_u_bits = out->u_bits;
    const rc_material background = rc_material_plain(scene->background);
    add_material(out, &background);
    for (int type = 1; type < RC_CELL_TYPES; type++)
        if (level->used[type])
            out->of_type[type] = add_material(out, &level->walls[type]);
    for (size_t i = 0; i < level->doors.count; i++)
        out->of_door[i] = add_material(out, &level->doors.items[i].material);
}

/* Textures that follow each other in the atlas. */
typedef struct texture_run {
    const rc_material *materials;
    size_t count;
    int64_t first_row;
    int u_bits;
    bool are_sprites;
} texture_run;

static rc_status write_places(rc_core_writer *writer, const rc_atlas *atlas, const char *name,
                              texture_run run, rc_error *err)
{
    rc_rom_word *words;
    RC_NEW(writer->arena, words, run.count, err);
    int64_t row = run.first_row;
    for (size_t i = 0; i < run.count; row += height_of(&run.materials[i++])) {
        rc_rom_word_append(&words[i], row, rc_rom_index_bits(atlas->rows));
        rc_rom_word_append(&words[i], height_of(&run.materials[i]), atlas->v_bits + 1);
        rc_rom_word_append(&words[i], width_of(&run.materials[i]), run.u_bits + 1);
    }
    return rc_rom_write(
        writer, &(rc_rom){name, "{first row, height, width} of each texture", run.count, 1, .words = words},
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

/* A hole repeats a colour that is there anyway, and so adds nothing to the palette. */
static void copy_texels(texture_run run, size_t pitch, rc_color hole, uint32_t *texels)
{
    uint32_t *next = texels + pitch * (size_t)run.first_row;
    for (const rc_material *material = run.materials; material < run.materials + run.count; material++)
        for (int v = 0; v < height_of(material); v++)
            for (size_t i = 0; i < pitch; i++) {
                const int u = (int)i % width_of(material);
                *next++ = rc_color_hex(!material->texture ? material->color
                                       : run.are_sprites && rc_texel_is_hole(material->texture, u, v)
                                           ? hole
                                           : rc_image_color(material->texture, u, v));
            }
}

static rc_status write_textures(rc_core_writer *writer, const rc_atlas *atlas, texture_run sprites,
                                texture_run walls, rc_error *err)
{
    const size_t pitch = (size_t)1 << atlas->u_bits, count = pitch * (size_t)atlas->rows;
    uint32_t *texels, *palette;
    RC_NEW(writer->arena, texels, count, err);
    RC_NEW(writer->arena, palette, count, err);
    copy_texels(sprites, pitch, writer->scene->background, texels);
    copy_texels(walls, pitch, writer->scene->background, texels);
    const size_t colors = make_palette(texels, count, palette);
    rc_core_set_parameter(writer, "COLORS", (int64_t)colors);
    RC_TRY(rc_rom_write(writer, &(rc_rom){"palette.hex", "RRGGBB", colors, 8, 24, .values = palette}, err));
    return rc_rom_write(writer,
                        &(rc_rom){"textures.hex", "Rows of palette indices", count, pitch,
                                  rc_rom_index_bits((int64_t)colors), .values = texels},
                        err);
}

static rc_status write_masks(rc_core_writer *writer, const rc_atlas *atlas, texture_run sprites,
                             rc_error *err)
{
    rc_rom_word *words;
    RC_NEW(writer->arena, words, atlas->sprite_rows, err);
    rc_rom_word *word = words;
    for (size_t i = 0; i < sprites.count; i++) {
        const rc_image *picture = sprites.materials[i].texture;
        for (int v = 0; v < picture->height; v++, word++)
            for (int u = (1 << sprites.u_bits) - 1; u >= 0; u--)
                rc_rom_word_append(word, u < picture->width && !rc_texel_is_hole(picture, u, v), 1);
    }
    rc_core_set_parameter(writer, "PICTURES", (int64_t)sprites.count);
    rc_core_set_parameter(writer, "MASK_ROWS", atlas->sprite_rows);
    rc_core_set_parameter(writer, "SPRITE_U_BITS", sprites.u_bits);
    return rc_rom_write(writer,
                        &(rc_rom){"masks.hex", "Rows of the sprites' pictures: 0 for a hole, leftmost lowest",
                                  (size_t)atlas->sprite_rows, 1, .words = words},
                        err);
}

rc_status rc_atlas_write(rc_core_writer *writer, const rc_atlas *atlas, rc_error *err)
{
    const size_t count = writer->scene->sprites.pictures.count;
    rc_material *pictures;
    RC_NEW(writer->arena, pictures, count, err);
    for (size_t i = 0; i < count; i++)
        pictures[i].texture = writer->scene->sprites.pictures.items[i];
    const texture_run sprites = {pictures, count, 0, atlas->sprite_u_bits, true},
                      walls = {atlas->materials, (size_t)atlas->count, atlas->sprite_rows, atlas->u_bits,
                               false};
    rc_core_set_parameter(writer, "MATERIALS", atlas->count);
    rc_core_set_parameter(writer, "U_BITS", atlas->u_bits);
    rc_core_set_parameter(writer, "V_BITS", atlas->v_bits);
    rc_core_set_parameter(writer, "TEXTURE_ROWS", atlas->rows);
    RC_TRY(write_places(writer, atlas, "materials.hex", walls, err));
    if (count) {
        RC_TRY(write_places(writer, atlas, "pictures.hex", sprites, err));
        RC_TRY(write_masks(writer, atlas, sprites, err));
    }
    return write_textures(writer, atlas, sprites, walls, err);
}
