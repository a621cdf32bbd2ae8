#include "core/engine/portal/rooms.h"

#include <string.h>

/* Cells from `low` up to `high`, in x and z. */
typedef struct area {
    int low[2], high[2];
} area;

typedef struct builder {
    rc_arena *arena;
    const rc_grid *grid;
    rc_rooms *rooms;
    RC_LIST(area) areas;
    uint32_t *corner_numbers; /* 1 + the corner at each point of the grid, or 0 */
} builder;

typedef enum cell_kind { OPEN, PASSAGE_ALONG_X, PASSAGE_ALONG_Z, TAKEN } cell_kind;

/* Doorways and corridors are rooms of their own, so that they do not cut through the rooms at their ends. */
static cell_kind kind_of(const builder *b, int x, int z)
{
    const rc_grid *grid = b->grid;
    if (!rc_grid_is_air(grid, x, z) || b->rooms->of_cell[z * grid->width + x] != RC_NO_ROOM)
        return TAKEN;
    if (!rc_grid_is_air(grid, x, z - 1) && !rc_grid_is_air(grid, x, z + 1))
        return PASSAGE_ALONG_X;
    return !rc_grid_is_air(grid, x - 1, z) && !rc_grid_is_air(grid, x + 1, z) ? PASSAGE_ALONG_Z : OPEN;
}

static int run_end(const builder *b, int x, int z, int limit, cell_kind kind)
{
    while (x < limit && kind_of(b, x, z) == kind)
        x++;
    return x;
}

static rc_status claim_room(builder *b, int x, int z, cell_kind kind, rc_error *err)
{
    area room = {{x, z}, {run_end(b, x, z, b->grid->width, kind), z + 1}};
    while (run_end(b, x, room.high[1], room.high[0], kind) == room.high[0])
        room.high[1]++;
    for (int row = z; row < room.high[1]; row++)
        for (int column = x; column < room.high[0]; column++)
            b->rooms->of_cell[row * b->grid->width + column] = b->rooms->count;
    b->rooms->count++;
    RC_PUSH(b->arena, b->areas, room, err);
    return RC_OK;
}

/* The sides face -z, +x, +z and -x. Each runs to the right as seen from inside, and ends where the next
 * starts. */
static const int RIGHT[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

/* What lies behind the one-cell stretch of that side which starts at that corner. */
static rc_room_edge edge_behind(const rc_rooms *rooms, const rc_grid *grid, rc_grid_corner corner, int side)
{
    const int x = corner.at[0] - (side >= 2), z = corner.at[1] - (side == 0 || side == 3);
    if (!rc_grid_holds(grid, x, z))
        return (rc_room_edge){.behind = RC_NO_ROOM};
    return (rc_room_edge){.behind = rooms->of_cell[z * grid->width + x], .type = rc_grid_at(grid, x, z)};
}

static rc_grid_corner moved_along(rc_grid_corner corner, int side)
{
    return (rc_grid_corner){
        {(int16_t)(corner.at[0] + RIGHT[side][0]), (int16_t)(corner.at[1] + RIGHT[side][1])}};
}

static rc_status share_corner(builder *b, rc_grid_corner corner, uint32_t *out, rc_error *err)
{
    uint32_t *number = &b->corner_numbers[corner.at[1] * (b->grid->width + 1) + corner.at[0]];
    if (!*number) {
        RC_PUSH(b->arena, b->rooms->corners, corner, err);
        *number = (uint32_t)b->rooms->corners.count;
    }
    *out = *number - 1;
    return RC_OK;
}

static rc_status outline(builder *b, const area *room, rc_error *err)
{
    rc_grid_corner at = {{(int16_t)room->low[0], (int16_t)room->low[1]}};
    for (int side = 0; side < 4; side++)
        for (int remaining = room->high[side % 2] - room->low[side % 2]; remaining > 0;) {
            rc_room_edge edge = edge_behind(b->rooms, b->grid, at, side), next;
            RC_TRY(share_corner(b, at, &edge.left, err));
            do {
                at = moved_along(at, side);
                next = edge_behind(b->rooms, b->grid, at, side);
            } while (--remaining > 0 && next.behind == edge.behind && next.type == edge.type);
            RC_TRY(share_corner(b, at, &edge.right, err));
            RC_PUSH(b->arena, b->rooms->edges, edge, err);
        }
    return RC_OK;
}

rc_status rc_rooms_build(rc_arena *arena, const rc_level *level, rc_rooms *out, rc_error *err)
{
    const rc_grid *grid = &level->grid;
    *out = (rc_rooms){0};
    builder b = {.arena = arena, .grid = grid, .rooms = out};
    RC_NEW(arena, b.corner_numbers, (grid->width + 1) * (grid->depth + 1), err);
    RC_NEW(arena, out->of_cell, grid->width * grid->depth, err);
    memset(out->of_cell, 0xff, (size_t)grid->width * (size_t)grid->depth * sizeof *out->of_cell);
    for (const rc_door *door = level->doors.items; out->count < level->doors.count; door++) {
        const int x = door->cell[0], z = door->cell[1];
        out->of_cell[z * grid->width + x] = out->count++;
        RC_PUSH(arena, b.areas, ((area){{x, z}, {x + 1, z + 1}}), err);
    }
    for (int z = 0; z < grid->depth; z++)
        for (int x = 0; x < grid->width; x++) {
            const cell_kind kind = kind_of(&b, x, z);
            if (kind != TAKEN)
                RC_TRY(claim_room(&b, x, z, kind, err));
        }
    for (size_t room = 0; room <= b.areas.count; room++) {
        RC_PUSH(arena, out->first_edges, (uint32_t)out->edges.count, err);
        if (room < b.areas.count)
            RC_TRY(outline(&b, &b.areas.items[room], err));
    }
    return RC_OK;
}

void rc_rooms_outline_cell(const rc_rooms *rooms, const rc_grid *grid, int x, int z,
                           rc_grid_corner corners[4], rc_room_edge edges[4])
{
    for (int side = 0; side < 4; side++) {
        corners[side] =
            side ? moved_along(corners[side - 1], side - 1) : (rc_grid_corner){{(int16_t)x, (int16_t)z}};
        edges[side] = edge_behind(rooms, grid, corners[side], side);
        edges[side].left = (uint32_t)side;
        edges[side].right = (uint32_t)(side + 1) % 4;
    }
}
