#include "core/export/raycast/roms.h"

#include "core/base/numbers.h"
#include "core/engine/columns/view.h"
#include "core/export/raycast/atlas.h"
#include "core/fixed/newton.h"

#include <inttypes.h>

enum {
    MAX_LEVEL_SIDE = 256,
    MAX_TEXELS = 1 << 22,
    MAX_SPRITE_TEXELS_ACROSS = 256,
    MAX_SPRITE_ROWS = 1 << 16
};

static rc_status atlas_fits(const rc_scene *scene, rc_error *err)
{
    for (size_t i = 0; i < scene->sprites.pictures.count; i++)
        if (scene->sprites.pictures.items[i]->width > MAX_SPRITE_TEXELS_ACROSS)
            return rc_bad_input(
                err, "sprites: a texture or region is %d texels wide; the limit of the HDL core is %d",
                scene->sprites.pictures.items[i]->width, MAX_SPRITE_TEXELS_ACROSS);
    rc_atlas atlas;
    rc_atlas_lay_out(scene, &atlas);
    if (atlas.sprite_rows > MAX_SPRITE_ROWS)
        return rc_bad_input(err,
                            "sprites: their textures and regions have %" PRId64
                            " rows in all; the limit of the HDL core is %d",
                            atlas.sprite_rows, MAX_SPRITE_ROWS);
    if (atlas.rows << atlas.u_bits > MAX_TEXELS)
        return rc_bad_input(err,
                            "level.walls%s%s: the textures take %" PRId64
                            " rows of %d texels; the limit of the HDL "
                            "core's ROM is %d texels",
                            scene->level->doors.count ? ", level.doors" : "",
                            atlas.sprite_rows ? ", sprites" : "", atlas.rows, 1 << atlas.u_bits, MAX_TEXELS);
    return RC_OK;
}

rc_status rc_raycast_roms_fit(const rc_scene *scene, rc_error *err)
{
    const rc_grid *grid = &scene->level->grid;
    if (grid->width > MAX_LEVEL_SIDE || grid->depth > MAX_LEVEL_SIDE)
        return rc_bad_input(err, "level: %dx%d cells are past the HDL core's ROM, whose limit is %dx%d",
                            grid->width, grid->depth, MAX_LEVEL_SIDE, MAX_LEVEL_SIDE);
    if (scene->level->doors.count > RC_MAX_CORE_DOORS)
        return rc_bad_input(err, "level.doors: the limit of the HDL core is %d, not %zu", RC_MAX_CORE_DOORS,
                            scene->level->doors.count);
    return atlas_fits(scene, err);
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

static rc_status write_level(rc_core_writer *writer, const rc_atlas *atlas, rc_error *err)
{
    const rc_level *level = writer->scene->level;
    const rc_grid *grid = &level->grid;
    const size_t pitch = (size_t)1 << rc_bit_length((uint64_t)grid->width - 1),
                 count = pitch * (size_t)grid->depth;
    uint32_t *cells, *doors;
    RC_NEW(writer->arena, cells, count, err);
    RC_NEW(writer->arena, doors, count, err);
    for (int z = 0; z < grid->depth; z++)
        for (int x = 0; x < grid->width; x++) {
            const size_t at = (size_t)z * pitch + (size_t)x;
            cells[at] = atlas->of_type[rc_grid_at(grid, x, z)];
            doors[at] = level->door_numbers ? level->door_numbers[z * grid->width + x] : 0;
        }
    rc_core_set_parameter(writer, "LEVEL_WIDTH", grid->width);
    rc_core_set_parameter(writer, "LEVEL_DEPTH", grid->depth);
    const rc_rom roms[] = {
        {"level.hex", "The material of each cell; 0 is air", count, pitch, rc_rom_index_bits(atlas->count),
         .values = cells},
        {"door_cells.hex", "The door in each cell, from 1; 0 is none", count, pitch,
         rc_bit_length(level->doors.count), .values = doors},
    };
    RC_TRY(rc_rom_write(writer, &roms[0], err));
    return level->doors.count ? rc_rom_write(writer, &roms[1], err) : RC_OK;
}

static rc_status write_doors(rc_core_writer *writer, const rc_atlas *atlas, rc_error *err)
{
    const rc_level *level = writer->scene->level;
    const rc_frame_state first =
        rc_playback_state(&(rc_playback){.camera = &writer->scene->camera}, writer->frames[0]);
    const int type_bits = rc_rom_index_bits(atlas->count);
    uint32_t words[1 + RC_MAX_CORE_DOORS] = {0};
    for (size_t i = 0; i < level->doors.count; i++) {
        const rc_door *door = &level->doors.items[i];
        words[1 + i] = ((uint32_t)door->x_face << type_bits | atlas->of_door[i]) << RC_OPENING_BITS |
                       rc_fixed_opening(level, door, &first);
    }
    return rc_rom_write(writer,
                        &(rc_rom){"doors.hex", "0, and then {x is constant, material, opening} of each door",
                                  1 + level->doors.count, 1, 1 + type_bits + RC_OPENING_BITS,
                                  .values = words},
                        err);
}

rc_status rc_raycast_roms_write(rc_core_writer *writer, rc_error *err)
{
    rc_atlas atlas;
    rc_atlas_lay_out(writer->scene, &atlas);
    RC_TRY(write_tables(writer, err));
    RC_TRY(write_level(writer, &atlas, err));
    if (writer->scene->level->doors.count)
        RC_TRY(write_doors(writer, &atlas, err));
    return rc_atlas_write(writer, &atlas, err);
}
