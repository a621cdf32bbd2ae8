#include "core/scene/camera/route.h"

#include "core/base/numbers.h"

#include <stdlib.h>

const int rc_heading_steps[RC_HEADINGS][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                              {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

/* Openness is the squared distance to the nearest wall cell, up to WIDE_OPEN. */
enum { SIGHT = 3, WIDE_OPEN = (SIGHT + 1) * (SIGHT + 1), CLEAR = 4 };
/* Costs, which favour wide curves in the middle of a room over turning on the spot. */
enum { STRAIGHT = 10, DIAGONAL = 14, BEND = 5, SPIN = 40, BESIDE_WALL = 8, FACING_WALL = 12 };

typedef struct cell {
    uint8_t openness; /* 0 in a wall */
    uint8_t spacing;  /* the most steps that the flood from any sight had left here */
    bool sight;       /* still to be visited */
} cell;

/* A state is a cell and a heading. */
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
    RC_LIST(int64_t) heap; /* cost above state: no two are equal, so there is one order */
    rc_error *err;
} planner;

static bool is_air(const planner *p, const rc_grid *grid, int x, int z)
{
    return x > 0 && z > 0 && x < p->width - 1 && z < p->depth - 1 &&
           !rc_grid_at(grid, p->left + x, p->top + z);
}

static uint8_t openness_at(const planner *p, const rc_grid *grid, int x, int z)
{
    int nearest = WIDE_OPEN;
    for (int j = -SIGHT; j <= SIGHT; j++)
        for (int i = -SIGHT; i <= SIGHT; i++)
            if (i * i + j * j < nearest && !is_air(p, grid, x + i, z + j))
                nearest = i * i + j * j;
    return (uint8_t)nearest;
}

static bool can_step(const planner *p, int at, int heading)
{
    const int *step = rc_heading_steps[heading];
    return p->cells[at + p->offsets[heading]].openness && p->cells[at + step[0]].openness &&
           p->cells[at + step[1] * p->width].openness;
}

static bool is_peak(const planner *p, int at)
{
    for (int heading = 0; heading < RC_HEADINGS; heading++)
        if (can_step(p, at, heading) && p->cells[at + p->offsets[heading]].openness > p->cells[at].openness)
            return false;
    return true;
}

static void keep_sights_away(planner *p, int at, int steps)
{
    if (!p->cells[at].openness || p->cells[at].spacing >= steps)
        return;
    p->cells[at].spacing = (uint8_t)steps;
    for (int heading = 0; heading < RC_HEADINGS; heading += 2)
        keep_sights_away(p, at + p->offsets[heading], steps - 1);
}

/* Sights are the cells farthest from walls, the most open first. Two small rooms' middles may be 4 steps
 * apart, so only cramped cells, such as those behind a pillar, must be farther than that from the next. */
static void choose_sights(planner *p)
{
    for (int openness = WIDE_OPEN; openness > 0; openness--)
        for (int at = 0; at < p->width * p->depth; at++) {
            cell *here = &p->cells[at];
            if (here->openness != openness || here->spacing > (openness >= CLEAR ? 2 : 0) || !is_peak(p, at))
                continue;
            here->sight = true;
            keep_sights_away(p, at, openness == WIDE_OPEN ? 10 : 6);
        }
}

static rc_status offer(planner *p, int to, int from, int cost)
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

static int64_t take_cheapest(planner *p)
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

static rc_status offer_moves(planner *p, int from, int cost)
{
    const int at = from / RC_HEADINGS;
    for (int turn = -2; turn <= 2; turn++) {
        const int heading = (from + RC_HEADINGS + turn) % RC_HEADINGS, to = at + p->offsets[heading];
        if (abs(turn) == 1)
            RC_TRY(offer(p, at * RC_HEADINGS + heading, from, cost + SPIN));
        if (!can_step(p, at, heading))
            continue;
        const int price = (heading % 2 ? DIAGONAL : STRAIGHT) + BEND * turn * turn +
                          BESIDE_WALL / p->cells[to].openness + FACING_WALL * !can_step(p, to, heading);
        RC_TRY(offer(p, to * RC_HEADINGS + heading, from, cost + price));
    }
    return RC_OK;
}

/* Dijkstra's search for the state `goal`, or for the nearest sight if that is -1. Finds -1 if there is none.
 */
static rc_status search(planner *p, int from, int goal, int *found)
{
    p->search++;
    p->heap.count = 0;
    RC_TRY(offer(p, from, -1, 0));
    while (p->heap.count > 0) {
        const int64_t entry = take_cheapest(p);
        const int cost = (int)(entry >> 32);
        *found = (int)(entry & INT32_MAX);
        if (goal < 0 ? p->cells[*found / RC_HEADINGS].sight : *found == goal)
            return RC_OK;
        if (cost == p->states[*found].cost)
            RC_TRY(offer_moves(p, *found, cost));
    }
    *found = -1;
    return RC_OK;
}

/* Appends the way that the last search found. Passing next to a sight counts as a visit. */
static rc_status follow(planner *p, int end, rc_route *route)
{
    size_t first = route->count;
    for (int next = end; p->states[next].from >= 0; next = p->states[next].from) {
        const int at = next / RC_HEADINGS;
        const rc_stop stop = {p->left + at % p->width, p->top + at / p->width, next % RC_HEADINGS};
        RC_PUSH(p->arena, *route, stop, p->err);
        for (int heading = 0; heading < RC_HEADINGS; heading++)
            if (can_step(p, at, heading))
                p->cells[at + p->offsets[heading]].sight = false;
    }
    p->cells[end / RC_HEADINGS].sight = false;
    for (size_t last = route->count - 1; first < last; first++, last--) {
        const rc_stop swapped = route->items[first];
        route->items[first] = route->items[last];
        route->items[last] = swapped;
    }
    return RC_OK;
}

static rc_status survey(planner *p, const rc_grid *grid, rc_stop start, int reach)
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
            p->cells[z * p->width + x].openness = openness_at(p, grid, x, z);
    choose_sights(p);
    return RC_OK;
}

rc_status rc_route_plan(rc_arena *arena, const rc_grid *grid, rc_stop start, int reach, rc_route *out,
                        rc_error *err)
{
    planner p = {.arena = arena, .err = err};
    RC_TRY(survey(&p, grid, start, reach));
    *out = (rc_route){0};
    RC_PUSH(arena, *out, start, err);
    const int home = ((start.z - p.top) * p.width + start.x - p.left) * RC_HEADINGS + start.heading;
    int here = home, next;
    RC_TRY(search(&p, here, -1, &next));
    while (next >= 0) {
        RC_TRY(follow(&p, next, out));
        here = next;
        RC_TRY(search(&p, here, -1, &next));
    }
    RC_TRY(search(&p, here, home, &next));
    RC_TRY(follow(&p, home, out));
    /* With nowhere to go, it looks round. */
    for (int turn = out->count > 1 ? RC_HEADINGS : 0; turn++ < RC_HEADINGS;)
        RC_PUSH(arena, *out, ((rc_stop){start.x, start.z, (start.heading + turn) % RC_HEADINGS}), err);
    return RC_OK;
}
