#include "core/scene/level/doors.h"

#include "core/base/numbers.h"
#include "core/scene/keyframes.h"
#include "core/scene/point_type.h"

static const rc_field MOVING_FIELDS[] = {
    {"open", RC_NUMBER(0, 1), "0", "How much of a cell it has slid towards +x or +z."},
    {0},
};

static const rc_field FIELDS[] = {
    {"cell", RC_LIST_OF(RC_INTEGER(0, RC_MAX_GRID_SIDE - 1), 2, 2), RC_REQUIRED,
     "Its column and row, from 0: air, between two walls."},
    {"material", &rc_material_type, "\"#8c6239\"", "A texture's columns run along +x or +z."},
    {"auto_open", RC_POSITIVE(RC_MAX_COORDINATE), NULL,
     "It also opens as the eye comes within this distance, and is wide open at half of it."},
    RC_TRACK_FIELDS("door_keyframe", MOVING_FIELDS),
    {0},
};

const rc_type rc_door_type = {RC_KIND_RECORD, .name = "door", .fields = FIELDS, .shared = MOVING_FIELDS};

static const rc_channel CHANNELS[] = {{"open", offsetof(rc_door_keyframe, open), 1, false}, {0}};

static bool is_wall(const rc_level *level, int64_t x, int64_t z)
{
    const rc_grid *grid = &level->grid;
    if (level->wrap)
        return rc_grid_at(grid, rc_floor_mod(x, grid->width), rc_floor_mod(z, grid->depth));
    return rc_grid_holds(grid, x, z) && rc_grid_at(grid, x, z);
}

rc_status rc_level_add_door(rc_arena *arena, rc_level *level, rc_door door, rc_error *err)
{
    const rc_grid *grid = &level->grid;
    const int x = door.cell[0], z = door.cell[1];
    if (!rc_grid_holds(grid, x, z))
        return rc_bad_input(err, "column %d, row %d is outside the level, which has %d columns and %d rows",
                            x, z, grid->width, grid->depth);
    if (rc_grid_at(grid, x, z))
        return rc_bad_input(err, "column %d, row %d (from 0) is a wall; a door needs a cell of air", x, z);
    door.x_face = !is_wall(level, x - 1, z) || !is_wall(level, x + 1, z);
    if (door.x_face && (!is_wall(level, x, z - 1) || !is_wall(level, x, z + 1)))
        return rc_bad_input(
            err, "column %d, row %d (from 0) has no walls on two opposite sides to hold a door", x, z);
    if (level->door_numbers && level->door_numbers[z * grid->width + x])
        return rc_bad_input(err, "column %d, row %d has a door already", x, z);
    if (level->doors.count == RC_MAX_DOORS)
        return rc_bad_input(err, "takes the level past the limit of %d doors", RC_MAX_DOORS);
    if (!level->door_numbers)
        RC_NEW(arena, level->door_numbers, grid->width * grid->depth, err);
    RC_PUSH(arena, level->doors, door, err);
    level->door_numbers[z * grid->width + x] = (uint16_t)level->doors.count;
    return RC_OK;
}

rc_status rc_doors_read(rc_loader *loader, const rc_json *file, const cJSON *list, rc_level *level,
                        rc_error *err)
{
    for (const cJSON *item = list->child; item; item = item->next) {
        rc_door door = {0};
        const cJSON *cell = rc_json_get(item, "cell");
        rc_json_ints(cell, 2, door.cell);
        rc_json_numbers(rc_json_get(item, "auto_open"), 1, &door.auto_open);
        RC_TRY(rc_material_read(loader, file, rc_json_get(item, "material"), &door.material, err));
        RC_TRY(rc_track_read(loader, file, item, CHANNELS, sizeof(rc_door_keyframe), &door.track, err));
        RC_TRY_AT(file, cell, err, rc_level_add_door(loader->arena, level, door, err));
    }
    return RC_OK;
}

double rc_door_opening(const rc_level *level, const rc_door *door, int frame, rc_vec3 eye)
{
    rc_door_keyframe now;
    rc_track_at(&door->track, frame, &now);
    if (door->auto_open == 0)
        return now.open;
    double squared = 0;
    for (int i = 0; i < 2; i++) {
        const double offset = (door->cell[i] + 0.5) * level->cell_size.axis[2 * i] - eye.axis[2 * i];
        const double nearest = level->wrap ? remainder(offset, rc_level_extent(level).axis[2 * i]) : offset;
        squared += nearest * nearest;
    }
    const double t = RC_CLAMP(2 - 2 * sqrt(squared) / door->auto_open, 0, 1);
    return fmax(now.open, t * t * (3 - 2 * t));
}

bool rc_door_is_always_passable(const rc_door *door)
{
    const rc_door_keyframe *keyframes = door->track.keyframes;
    for (size_t i = 0; i < door->track.count && door->auto_open == 0; i++)
        if (keyframes[i].open < RC_PASSABLE_OPENING)
            return false;
    return true;
}
