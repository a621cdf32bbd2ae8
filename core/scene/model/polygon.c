/* Ear clipping, on corners rounded to 30 bits so that every test is exact. */
#include "core/scene/model/polygon.h"

#include "core/base/numbers.h"

#include <stdbool.h>
#include <stdlib.h>

enum { BITS = 30, ON_STACK = 16, MAX_RESCANS = 8 };
/* Long thin ears make the search quadratic. This many steps take a few seconds. */
enum { MAX_STEPS = 1 << 29 };
#define NONE UINT32_MAX

typedef struct corner {
    int32_t x, y;
    uint32_t before, after;     /* round what is left of the polygon */
    uint32_t in_cell, in_queue; /* the next corner there */
    bool clipped, queued, changed;
} corner;

typedef struct clipper {
    corner *corners;
    uint32_t left;
    /* Only a corner that is not convex can spoil an ear, so a grid holds those. */
    uint32_t *cells;
    int grid_bits;
    uint32_t first, last; /* of the queue of corners that may be ears */
    uint32_t (*out)[3];
    int64_t steps;
} clipper;

static int64_t turn(const corner *a, const corner *b, const corner *c)
{
    return (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(b->y - a->y) * (c->x - a->x);
}

static int64_t turn_at(const corner *corners, const corner *at)
{
    return turn(&corners[at->before], at, &corners[at->after]);
}

typedef struct view {
    int axes[2];
    rc_vec3 low, size;
} view;

/* Along the axis nearest to the polygon's normal, from the side where it runs counter-clockwise. */
RC_INLINE view view_of(const rc_vec3 *points, uint32_t count)
{
    rc_vec3 normal = {0}, low = points[0], high = points[0];
    for (uint32_t i = 1; i < count; i++) {
        normal = rc_vec_add(
            normal, rc_vec_cross(rc_vec_sub(points[i - 1], points[0]), rc_vec_sub(points[i], points[0])));
        for (int axis = 0; axis < 3; axis++) {
            low.axis[axis] = RC_MIN(low.axis[axis], points[i].axis[axis]);
            high.axis[axis] = RC_MAX(high.axis[axis], points[i].axis[axis]);
        }
    }
    int along = 0;
    for (int axis = 1; axis < 3; axis++)
        if (fabs(normal.axis[axis]) > fabs(normal.axis[along]))
            along = axis;
    const bool behind = normal.axis[along] < 0;
    return (view){{(along + 1 + behind) % 3, (along + 2 - behind) % 3}, low, rc_vec_sub(high, low)};
}

/* By a margin that rounding to BITS cannot undo. Most polygons are such quads. */
static bool is_clearly_convex_quad(const rc_vec3 points[4])
{
    const view seen = view_of(points, 4);
    const int u = seen.axes[0], v = seen.axes[1];
    const double margin = 1e-6 * seen.size.axis[u] * seen.size.axis[v];
    bool convex = margin > 1e-100;
    for (int i = 0; i < 4; i++) {
        const double *a = points[i].axis, *b = points[(i + 1) % 4].axis, *c = points[(i + 2) % 4].axis;
        convex &= (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]) > margin;
    }
    return convex;
}

static void project(const rc_vec3 *points, uint32_t count, corner *out)
{
    const view seen = view_of(points, count);
    const int *axes = seen.axes;
    double scale[2];
    for (int i = 0; i < 2; i++) {
        /* A power of two keeps whole-numbered corners exactly in line. */
        int exponent;
        frexp(seen.size.axis[axes[i]], &exponent);
        scale[i] = ldexp(1, BITS - RC_MAX(exponent, -900));
    }
    for (uint32_t i = 0; i < count; i++) {
        const rc_vec3 offset = rc_vec_sub(points[i], seen.low);
        out[i] = (corner){.x = (int32_t)(offset.axis[axes[0]] * scale[0]),
                          .y = (int32_t)(offset.axis[axes[1]] * scale[1]),
                          .before = (i ? i : count) - 1,
                          .after = i + 1 < count ? i + 1 : 0};
    }
}

static bool same_place(const corner *a, const corner *b)
{
    return a->x == b->x && a->y == b->y;
}

static int cell_of(const clipper *c, int32_t coordinate)
{
    return coordinate >> (BITS - c->grid_bits);
}

/* A hole joined by a seam repeats corners, and those do not spoil the ear. */
static bool spoils(const corner *corners, const corner *p, const corner *a, const corner *b, const corner *c)
{
    return turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && !same_place(p, a) &&
           !same_place(p, b) && !same_place(p, c) && turn_at(corners, p) <= 0;
}

static bool is_ear(clipper *c, const corner *tip)
{
    const corner *a = &c->corners[tip->before], *b = &c->corners[tip->after];
    const int64_t area = turn(a, tip, b);
    if (area < 0)
        return false;
    if (area == 0) /* A spike or a repeated corner can go. A corner on a straight edge waits. */
        return (int64_t)(tip->x - a->x) * (b->x - tip->x) + (int64_t)(tip->y - a->y) * (b->y - tip->y) <= 0;
    const int left = cell_of(c, RC_MIN(RC_MIN(a->x, b->x), tip->x)),
              right = cell_of(c, RC_MAX(RC_MAX(a->x, b->x), tip->x));
    const int bottom = cell_of(c, RC_MIN(RC_MIN(a->y, b->y), tip->y)),
              top = cell_of(c, RC_MAX(RC_MAX(a->y, b->y), tip->y));
    for (int y = bottom; y <= top; y++)
        for (int x = left; x <= right; x++, c->steps++)
            for (uint32_t *link = &c->cells[y << c->grid_bits | x]; *link != NONE; c->steps++) {
                corner *p = &c->corners[*link];
                if (p->clipped)
                    *link = p->in_cell;
                else if (spoils(c->corners, p, a, tip, b))
                    return false;
                else
                    link = &p->in_cell;
            }
    return true;
}

static void enqueue(clipper *c, uint32_t index)
{
    corner *added = &c->corners[index];
    added->changed = added->queued;
    if (added->queued)
        return;
    added->queued = true;
    added->in_queue = NONE;
    *(c->first == NONE ? &c->first : &c->corners[c->last].in_queue) = index;
    c->last = index;
}

static void clip(clipper *c, uint32_t index)
{
    corner *tip = &c->corners[index];
    uint32_t *triangle = *c->out++;
    triangle[0] = tip->before;
    triangle[1] = index;
    triangle[2] = tip->after;
    tip->clipped = true;
    c->corners[tip->before].after = tip->after;
    c->corners[tip->after].before = tip->before;
    c->left--;
    enqueue(c, tip->before);
    enqueue(c, tip->after);
}

/* Clipping changes only its two neighbours, so each corner is tested a few times at most. */
static void clip_all(clipper *c)
{
    uint32_t alive = 0;
    for (int scans = 0; c->left > 2 && c->steps <= MAX_STEPS;) {
        while (c->corners[alive].clipped)
            alive++;
        if (c->first != NONE) {
            const uint32_t index = c->first;
            corner *tip = &c->corners[index];
            c->first = tip->in_queue;
            tip->queued = false;
            if (tip->changed) /* Waiting a round keeps the ears small, and their tests short. */
                enqueue(c, index);
            else if (is_ear(c, tip))
                clip(c, index);
        } else if (scans++ < MAX_RESCANS) {
            for (uint32_t i = 0, index = alive; i < c->left; i++, index = c->corners[index].after)
                enqueue(c, index);
        } else {
            clip(c, alive); /* It crosses itself, and has no ear. */
        }
    }
}

static rc_status clip_ears(clipper *c, uint32_t not_convex, rc_error *err)
{
    c->grid_bits = rc_bit_length(not_convex) / 2;
    const size_t cells = (size_t)1 << 2 * c->grid_bits;
    c->cells = malloc(cells * sizeof *c->cells);
    if (!c->cells)
        return rc_out_of_memory(err);
    for (size_t i = 0; i < cells; i++)
        c->cells[i] = NONE;
    for (uint32_t i = 0; i < c->left; i++) {
        corner *p = &c->corners[i];
        if (turn_at(c->corners, p) > 0)
            continue;
        uint32_t *cell = &c->cells[cell_of(c, p->y) << c->grid_bits | cell_of(c, p->x)];
        p->in_cell = *cell;
        *cell = i;
    }
    clip_all(c);
    free(c->cells);
    if (c->left > 2)
        return rc_bad_input(err,
                            "cutting this concave polygon into triangles is past the limit of %d steps; "
                            "export the model as triangles",
                            MAX_STEPS);
    return RC_OK;
}

static void cut_as_fan(uint32_t count, uint32_t (*out)[3])
{
    for (uint32_t i = 0; i + 2 < count; i++) {
        out[i][0] = 0;
        out[i][1] = i + 1;
        out[i][2] = i + 2;
    }
}

static rc_status cut(corner *corners, uint32_t count, uint32_t (*out)[3], rc_error *err)
{
    uint32_t not_convex = 0;
    bool concave = false;
    for (uint32_t i = 0; i < count; i++) {
        const int64_t area = turn_at(corners, &corners[i]);
        not_convex += area <= 0;
        /* A repeated corner hides its own turn. */
        concave |= area < 0 || (count > 4 && same_place(&corners[i], &corners[corners[i].after]));
    }
    if (concave)
        return clip_ears(&(clipper){.corners = corners, .left = count, .first = NONE, .out = out}, not_convex,
                         err);
    cut_as_fan(count, out);
    return RC_OK;
}

rc_status rc_polygon_triangulate(const rc_vec3 *corners, uint32_t count, uint32_t (*out)[3], rc_error *err)
{
    if (count < 3)
        return RC_OK;
    if (count == 4 && is_clearly_convex_quad(corners)) {
        cut_as_fan(count, out);
        return RC_OK;
    }
    corner few[ON_STACK], *flat = count <= ON_STACK ? few : malloc(count * sizeof *flat);
    if (!flat)
        return rc_out_of_memory(err);
    project(corners, count, flat);
    const rc_status status = cut(flat, count, out, err);
    if (flat != few)
        free(flat);
    return status;
}
