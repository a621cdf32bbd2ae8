/* Users' goldens depend on which random numbers are drawn here, and in what order: neither may change. */
#include "core/scene/level/generator.h"

#include "core/base/numbers.h"

#include <stddef.h>

enum { PROBABILITY_ONE = 1 << 16, LARGE_ROOM = 5, PILLAR_SPACING = 3 };

static const rc_field FIELDS[] = {
    {"seed", RC_INTEGER(0, UINT32_MAX), "0", "The same seed and options always give the same level."},
    {"size", RC_LIST_OF(RC_INTEGER(3, RC_MAX_GRID_SIDE), 2, 2), "[32, 24]",
     "Columns and rows, with the border."},
    {"room_size", RC_LIST_OF(RC_INTEGER(1, RC_MAX_GRID_SIDE), 2, 2), "[3, 8]",
     "No split leaves a side below the first number. A side above the second is split if it can be."},
    {"removed_walls", RC_NUMBER(0, 1), "0.2", "The chance that the wall between two rooms is removed."},
    {"rings", RC_NUMBER(0, 1), "0.3", "The chance that a room of at least 5x5 gets a solid centre."},
    {"pillars", RC_NUMBER(0, 1), "0.4", "The chance that such a room, if it is no ring, gets pillars."},
    {"doors", RC_NUMBER(0, 1), "0",
     "The chance that a doorway gets a door, which opens as the eye comes near."},
    {"sprites", RC_NUMBER(0, 1), "0", "The chance that a free cell along a wall gets a figure."},
    {0},
};

const rc_type rc_generator_type = {RC_KIND_RECORD, .name = "generate", .fields = FIELDS};

typedef struct generator {
    rc_grid grid;
    uint64_t state;
    int min_side, max_side;
    int removed_walls, rings, pillars; /* probabilities, out of PROBABILITY_ONE */
    int style;                         /* the wall style that was given out last */
} generator;

/* A rectangle of air, with walls all round it. Index 0 is x and 1 is z. */
typedef struct area {
    int start[2], size[2];
} area;

int rc_random_below(uint64_t *state, int count)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return (int)(((bits ^ bits >> 31) >> 32) * (uint64_t)count >> 32);
}

bool rc_random_chance(uint64_t *state, int chance)
{
    return rc_random_below(state, PROBABILITY_ONE) < chance;
}

static uint8_t *cell_at(const generator *g, int x, int z)
{
    return &g->grid.cells[(ptrdiff_t)z * g->grid.width + x];
}

static void fill(generator *g, int x, int z, int width, int depth, int type)
{
    for (int j = 0; j < depth; j++)
        for (int i = 0; i < width; i++)
            *cell_at(g, x + i, z + j) = (uint8_t)type;
}

/* Rows of pillars are counted from both walls, so that they are symmetric; the two in the middle must not
 * touch. */
static bool in_pillar_row(int at, int side)
{
    const int from_wall = RC_MIN(at, side - 1 - at);
    return from_wall % PILLAR_SPACING == 1 && side != 2 * from_wall + 2;
}

/* The cells along the walls stay air, so a doorway may open anywhere. */
static void build_room(generator *g, area room, int style)
{
    const int x = room.start[0], z = room.start[1], width = room.size[0], depth = room.size[1];
    fill(g, x - 1, z - 1, width + 2, depth + 2, style);
    fill(g, x, z, width, depth, 0);
    const int shorter = RC_MIN(width, depth);
    if (shorter < LARGE_ROOM)
        return;
    if (rc_random_chance(&g->state, g->rings)) {
        const int aisle = RC_MAX(2, shorter / 4);
        fill(g, x + aisle, z + aisle, width - 2 * aisle, depth - 2 * aisle, RC_CELL_RING);
    } else if (rc_random_chance(&g->state, g->pillars)) {
        for (int j = 0; j < depth; j++)
            for (int i = 0; i < width; i++)
                if (in_pillar_row(i, width) && in_pillar_row(j, depth))
                    *cell_at(g, x + i, z + j) = RC_CELL_PILLAR;
    }
}

/* The line of cells that splits an area. */
typedef struct wall {
    uint8_t *first;
    ptrdiff_t along, across;
    int length;
} wall;

/* How many cells, from `start` on, have air on both sides: the stretch that two rooms share. */
static int shared_length(const wall *w, int start)
{
    int end = start;
    while (end < w->length && !w->first[end * w->along - w->across] && !w->first[end * w->along + w->across])
        end++;
    return end - start;
}

static void cut_doorway(generator *g, const wall *w, int start, int length)
{
    const int margin = length >= 3;
    uint8_t *door = w->first + (start + margin + rc_random_below(&g->state, length - 2 * margin)) * w->along;
    *door = 0;
    if (margin)
        door[-w->along] = door[w->along] = RC_CELL_DOORPOST;
}

/* Runs once both sides are built, so nothing can block the doorway later. The wall's first cell lies
 * between two rooms' corners, so there is always a place for one. */
static void build_wall(generator *g, const wall *w, int style)
{
    for (int i = 0; i < w->length; i++)
        w->first[i * w->along] = (uint8_t)style;
    int door_start = 0, total = 0;
    for (int start = 0, length; start < w->length; start += length + 1) {
        length = shared_length(w, start);
        total += length * length; /* long stretches have room for doorposts */
        if (length > 0 && rc_random_below(&g->state, total) < length * length)
            door_start = start;
    }
    for (int start = 0, length; start < w->length; start += length + 1) {
        length = shared_length(w, start);
        if (length > 0 && rc_random_chance(&g->state, g->removed_walls))
            for (int i = start; i < start + length; i++)
                w->first[i * w->along] = 0;
        else if (start == door_start)
            cut_doorway(g, w, start, length);
    }
}

/* A wall cell has one type for the rooms on both sides, so one style covers a group of a few rooms.
 * `style` is 0 until the area is that small. */
static void partition(generator *g, area whole, int style)
{
    const int axis = whole.size[1] > whole.size[0], side = whole.size[axis];
    const bool splits = side > g->max_side && side > 2 * g->min_side;
    if (!style && (!splits || whole.size[0] * whole.size[1] <= 2 * g->max_side * g->max_side))
        style = g->style = g->style % RC_WALL_STYLES + 1;
    if (!splits) {
        build_room(g, whole, style);
        return;
    }
    area first = whole, second = whole;
    first.size[axis] = g->min_side + rc_random_below(&g->state, side - 2 * g->min_side);
    second.start[axis] += first.size[axis] + 1;
    second.size[axis] -= first.size[axis] + 1;
    partition(g, first, style);
    partition(g, second, style);
    const ptrdiff_t steps[2] = {1, g->grid.width};
    build_wall(g,
               &(wall){cell_at(g, second.start[0], second.start[1]) - steps[axis], steps[!axis], steps[axis],
                       whole.size[!axis]},
               g->style);
}

int rc_generator_chance(const cJSON *item, const char *key)
{
    return (int)(rc_json_number(item, key) * PROBABILITY_ONE);
}

rc_status rc_grid_generate(rc_arena *arena, const rc_json *file, const cJSON *item, rc_grid *out,
                           rc_error *err)
{
    int size[2], sides[2];
    rc_json_ints(rc_json_get(item, "size"), 2, size);
    rc_json_ints(rc_json_get(item, "room_size"), 2, sides);
    if (sides[0] > sides[1])
        return rc_bad_json(err, file, rc_json_get(item, "room_size"),
                           "%d is above %d; write the smallest side, then the largest", sides[0], sides[1]);
    generator g = {.grid = {size[0], size[1], NULL},
                   .state = (uint64_t)rc_json_number(item, "seed"),
                   .min_side = sides[0],
                   .max_side = sides[1],
                   .removed_walls = rc_generator_chance(item, "removed_walls"),
                   .rings = rc_generator_chance(item, "rings"),
                   .pillars = rc_generator_chance(item, "pillars")};
    RC_NEW(arena, g.grid.cells, size[0] * size[1], err);
    g.style = rc_random_below(&g.state, RC_WALL_STYLES);
    partition(&g, (area){{1, 1}, {size[0] - 2, size[1] - 2}}, 0);
    *out = g.grid;
    return RC_OK;
}
