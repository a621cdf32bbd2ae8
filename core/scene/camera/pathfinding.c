#include "core/scene/camera/pathfinding.h"

#include "core/base/numbers.h"

#include <stdlib.h>

const int rc_heading_steps[RC_HEADINGS][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                              {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

/* A cell's clearance is its squared distance to the nearest wall cell, up to MAX_CLEARANCE. */
enum { SCAN_RADIUS = 3, MAX_CLEARANCE = (SCAN_RADIUS + 1) * (SCAN_RADIUS + 1), ROOMY = 4 };
/* Costs, which favour wide curves in the middle of a room over turning on the spot. */
enum { STRAIGHT = 10, DIAGONAL = 14, TURN = 5, TURN_IN_PLACE = 40, BESIDE_WALL = 8, FACING_WALL = 12 };

typedef struct cell {
    uint8_t clearance;   /* 0 in a wall */
    uint8_t suppression; /* higher nearer to a goal that is already chosen; 0 far from all */
    bool goal;           /* still to be visited */
} cell;

/* A node of the search graph, which is a cell and a heading. `cost` and `from` hold only for search number
 * `search`. */
typedef struct state {
    int search, cost, from;
} state;

/* Works on a copy of the cells within reach, which has a solid border. */
typedef struct planner {
    rc_arena *arena;
    int left, top, width, depth, search;
    int offsets[RC_HEADINGS];
    cell *cells;
    state *states;
    /* A binary min-heap of cost << 32 | state. No two are equal, so ties always break the same way. */
    RC_LIST(int64_t) heap;
    rc_error *err;
} planner;

static bool is_air(const planner *p, const rc_grid *grid, int x, int z)
{
    return x > 0 && z > 0 && x < p->width - 1 && z < p->depth - 1 &&
           !rc_grid_at(grid, p->left + x, p->top + z);
}

static uint8_t clearance_at(const planner *p, const rc_grid *grid, int x, int z)
{
    int nearest = MAX_CLEARANCE;
    for (int j = -SCAN_RADIUS; j <= SCAN_RADIUS; j++)
        for (int i = -SCAN_RADIUS; i <= SCAN_RADIUS; i++)
            if (i * i + j * j < nearest && !is_air(p, grid, x + i, z + j))
                nearest = i * i + j * j;
    return (uint8_t)nearest;
}

static bool can_step(const planner *p, int at, int heading)
{
    const int *step = rc_heading_steps[heading];
    return p->cells[at + p->offsets[heading]].clearance && p->cells[at + step[0]].clearance &&
           p->cells[at + step[1] * p->width].clearance;
}

static bool is_local_maximum(const planner *p, int at)
{
    for (int heading = 0; heading < RC_HEADINGS; heading++)
        if (can_step(p, at, heading) && p->cells[at + p->offsets[heading]].clearance > p->cells[at].clearance)
            return false;
    return true;
}

static void suppress_nearby_goals(planner *p, int at, int steps)
{
    if (!p->cells[at].clearance || p->cells[at].suppression >= steps)
        return;
    p->cells[at].suppression = (uint8_t)steps;
    for (int heading = 0; heading < RC_HEADINGS; heading += 2)
        suppress_nearby_goals(p, at + p->offsets[heading], steps - 1);
}

/* Goals are the local maxima of clearance, the largest first, and each suppresses those near it. The middles
 * of two small rooms may be only 4 steps apart, so just the cramped cells, as behind a pillar, must keep
 * farther away. */
static void choose_goals(planner *p)
{
    for (int clearance = MAX_CLEARANCE; clearance > 0; clearance--)
        for (int at = 0; at < p->width * p->depth; at++) {
            cell *here = &p->cells[at];
            if (here->clearance != clearance || here->suppression > (clearance >= ROOMY ? 2 : 0) ||
                !is_local_maximum(p, at))
                continue;
            here->goal = true;
            suppress_nearby_goals(p, at, clearance == MAX_CLEARANCE ? 10 : 6);
        }
}

static rc_status relax(planner *p, int to, int from, int cost)
{
    if (p->states[to].search == p->search && p->states[to].cost <= cost)
        return RC_OK;
    p->states[to] = (state){p->search, cost, from};
    const int64_t entry = (int64_t)cost << 32 | to;
    RC_PUSH(p->arena, p->heap, entry, p->err);
    size_t at = p->heap.count - 1;
    for (; at > 0 && p->heap.items[(at - 1) / 2] > entry; at = (at - 1) / 2)
        p->heap.items[at] = p->heap.items[(at - 1) / 2];
    p->heap.items[at] = entry;
    return RC_OK;
}

static int64_t heap_pop(planner *p)
{
    int64_t *items = p->heap.items;
    const int64_t cheapest = items[0], last = items[--p->heap.count];
    size_t at = 0;
    for (size_t child = 1; child < p->heap.count; at = child, child = 2 * at + 1) {
        child += child + 1 < p->heap.count && items[child + 1] < items[child];
        if (items[child] > last)
            break;
        items[at] = items[child];
    }
    items[at] = last;
    return cheapest;
}

static rc_status relax_neighbors(planner *p, int from, int cost)
{
    const int at = from / RC_HEADINGS;
    for (int turn = -2; turn <= 2; turn++) {
        const int heading = (from + RC_HEADINGS + turn) % RC_HEADINGS, to = at + p->offsets[heading];
        if (abs(turn) == 1)
            RC_TRY(relax(p, at * RC_HEADINGS + heading, from, cost + TURN_IN_PLACE));
        if (!can_step(p, at, heading))
            continue;
        const int step_cost = (heading % 2 ? DIAGONAL : STRAIGHT) + TURN * turn * turn +
                              BESIDE_WALL / p->cells[to].clearance + FACING_WALL * !can_step(p, to, heading);
        RC_TRY(relax(p, to * RC_HEADINGS + heading, from, cost + step_cost));
    }
    return RC_OK;
}

/* Dijkstra's search for the state `target`, or for the nearest goal if that is -1. *found is -1 if there is
 * none. */
static rc_status search(planner *p, int from, int target, int *found)
{
    p->search++;
    p->heap.count = 0;
    RC_TRY(relax(p, from, -1, 0));
    while (p->heap.count > 0) {
        const int64_t entry = heap_pop(p);
        const int cost = (int)(entry >> 32);
        *found = (int)(entry & INT32_MAX);
        if (target < 0 ? p->cells[*found / RC_HEADINGS].goal : *found == target)
            return RC_OK;
        if (cost == p->states[*found].cost)
            RC_TRY(relax_neighbors(p, *found, cost));
    }
    *found = -1;
    return RC_OK;
}

/* Appends the cells that the last search found. Passing next to a goal counts as a visit. */
static rc_status append_waypoints(planner *p, int end, rc_waypoints *waypoints)
{
    size_t first = waypoints->count;
    for (int next = end; p->states[next].from >= 0; next = p->states[next].from) {
        const int at = next / RC_HEADINGS;
        const rc_waypoint waypoint = {p->left + at % p->width, p->top + at / p->width, next % RC_HEADINGS};
        RC_PUSH(p->arena, *waypoints, waypoint, p->err);
        for (int heading = 0; heading < RC_HEADINGS; heading++)
            if (can_step(p, at, heading))
                p->cells[at + p->offsets[heading]].goal = false;
    }
    p->cells[end / RC_HEADINGS].goal = false;
    for (size_t last = waypoints->count - 1; first < last; first++, last--) {
        const rc_waypoint swapped = waypoints->items[first];
        waypoints->items[first] = waypoints->items[last];
        waypoints->items[last] = swapped;
    }
    return RC_OK;
}

static rc_status build_clearance_map(planner *p, const rc_grid *grid, rc_waypoint start, int reach)
{
    p->left = RC_MAX(start.x - reach, 0) - 1;
    p->top = RC_MAX(start.z - reach, 0) - 1;
    p->width = RC_MIN(start.x + reach + 1, grid->width) + 1 - p->left;
    p->depth = RC_MIN(start.z + reach + 1, grid->depth) + 1 - p->top;
    for (int heading = 0; heading < RC_HEADINGS; heading++)
        p->offsets[heading] = rc_heading_steps[heading][0] + rc_heading_steps[heading][1] * p->width;
    RC_NEW(p->arena, p->cells, p->width * p->depth, p->err);
    RC_NEW(p->arena, p->states, p->width * p->depth * RC_HEADINGS, p->err);
    for (int z = 0; z < p->depth; z++)
        for (int x = 0; x < p->width; x++)
            p->cells[z * p->width + x].clearance = clearance_at(p, grid, x, z);
    choose_goals(p);
    return RC_OK;
}

rc_status rc_find_round_trip(rc_arena *arena, const rc_grid *grid, rc_waypoint start, int reach,
                             rc_waypoints *out, rc_error *err)
{
    planner p = {.arena = arena, .err = err};
    RC_TRY(build_clearance_map(&p, grid, start, reach));
    *out = (rc_waypoints){0};
    RC_PUSH(arena, *out, start, err);
    const int home = ((start.z - p.top) * p.width + start.x - p.left) * RC_HEADINGS + start.heading;
    int here = home, next;
    RC_TRY(search(&p, here, -1, &next));
    while (next >= 0) {
        RC_TRY(append_waypoints(&p, next, out));
        here = next;
        RC_TRY(search(&p, here, -1, &next));
    }
    RC_TRY(search(&p, here, home, &next));
    RC_TRY(append_waypoints(&p, home, out));
    /* With nowhere to go, the camera turns once on the spot. */
    for (int turn = out->count > 1 ? RC_HEADINGS : 0; turn++ < RC_HEADINGS;)
        RC_PUSH(arena, *out, ((rc_waypoint){start.x, start.z, (start.heading + turn) % RC_HEADINGS}), err);
    return RC_OK;
}
