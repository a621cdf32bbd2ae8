/* Corners are rounded to 30-bit integers, so that every orientation test is exact. */
#include "core/scene/model/triangulate.h"

#include "core/base/numbers.h"

#include <stdbool.h>
#include <stdlib.h>

enum { BITS = 30, ON_STACK = 16, MAX_RESCANS = 8 };
/* Long thin ears make the search quadratic. This many steps take a few seconds. */
enum { MAX_STEPS = 1 << 29 };
#define NONE UINT32_MAX

typedef struct corner {
    int32_t x, y;
    uint32_t previous, next; /* a doubly linked list of the corners that remain */
    uint32_t next_in_cell, next_in_queue;
    bool clipped, queued, changed;
} corner;

typedef struct clipper {
    corner *corners;
    uint32_t remaining;
    /* Only a reflex or straight corner can lie inside an ear, so a uniform grid holds just those. */
    uint32_t *cells;
    int grid_bits;
    uint32_t first, last; /* of the queue of corners that may be ears */
    uint32_t (*out)[3];
    int64_t steps;
} clipper;

/* Twice the signed area: positive if a, b, c run counter-clockwise. */
static int64_t orient2d(const corner *a, const corner *b, const corner *c)
{
    return (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(b->y - a->y) * (c->x - a->x);
}

static int64_t orientation_at(const corner *corners, const corner *at)
{
    return orient2d(&corners[at->previous], at, &corners[at->next]);
}

typedef struct projection {
    int axes[2];
    rc_vec3 low, size;
} projection;

/* Projects along the dominant axis of the polygon's normal, so that it runs counter-clockwise in 2D. */
RC_INLINE projection choose_projection(const rc_vec3 *points, uint32_t count)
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
    return (projection){{(along + 1 + behind) % 3, (along + 2 - behind) % 3}, low, rc_vec_sub(high, low)};
}

/* Convex by a margin that rounding to BITS cannot undo. Most polygons are such quads. */
static bool is_clearly_convex_quad(const rc_vec3 points[4])
{
    const projection plane = choose_projection(points, 4);
    const int u = plane.axes[0], v = plane.axes[1];
    const double margin = 1e-6 * plane.size.axis[u] * plane.size.axis[v];
    bool convex = margin > 1e-100;
    for (int i = 0; i < 4; i++) {
        const double *a = points[i].axis, *b = points[(i + 1) % 4].axis, *c = points[(i + 2) % 4].axis;
        convex &= (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]) > margin;
    }
    return convex;
}

static void project(const rc_vec3 *points, uint32_t count, corner *out)
{
    const projection plane = choose_projection(points, count);
    const int *axes = plane.axes;
    double scale[2];
    for (int i = 0; i < 2; i++) {
        /* A power of two keeps collinear integer corners exactly collinear. */
        int exponent;
        frexp(plane.size.axis[axes[i]], &exponent);
        scale[i] = ldexp(1, BITS - RC_MAX(exponent, -900));
    }
    for (uint32_t i = 0; i < count; i++) {
        const rc_vec3 offset = rc_vec_sub(points[i], plane.low);
        out[i] = (corner){.x = (int32_t)(offset.axis[axes[0]] * scale[0]),
                          .y = (int32_t)(offset.axis[axes[1]] * scale[1]),
                          .previous = (i ? i : count) - 1,
                          .next = i + 1 < count ? i + 1 : 0};
    }
}

static bool same_point(const corner *a, const corner *b)
{
    return a->x == b->x && a->y == b->y;
}

static int cell_of(const clipper *c, int32_t coordinate)
{
    return coordinate >> (BITS - c->grid_bits);
}

/* A hole joined by a seam repeats corners, and those do not block the ear. */
static bool blocks_ear(const corner *corners, const corner *p, const corner *a, const corner *b,
                       const corner *c)
{
    return orient2d(c, a, p) >= 0 && orient2d(a, b, p) >= 0 && orient2d(b, c, p) >= 0 && !same_point(p, a) &&
           !same_point(p, b) && !same_point(p, c) && orientation_at(corners, p) <= 0;
}

static bool is_ear(clipper *c, const corner *tip)
{
    const corner *a = &c->corners[tip->previous], *b = &c->corners[tip->next];
    const int64_t area = orient2d(a, tip, b);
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
                    *link = p->next_in_cell;
                else if (blocks_ear(c->corners, p, a, tip, b))
                    return false;
                else
                    link = &p->next_in_cell;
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
    added->next_in_queue = NONE;
    *(c->first == NONE ? &c->first : &c->corners[c->last].next_in_queue) = index;
    c->last = index;
}

static void clip(clipper *c, uint32_t index)
{
    corner *tip = &c->corners[index];
    uint32_t *triangle = *c->out++;
    triangle[0] = tip->previous;
    triangle[1] = index;
    triangle[2] = tip->next;
    tip->clipped = true;
    c->corners[tip->previous].next = tip->next;
    c->corners[tip->next].previous = tip->previous;
    c->remaining--;
    enqueue(c, tip->previous);
    enqueue(c, tip->next);
}

/* Clipping changes only its two neighbours, so each corner is tested a few times at most. */
static void clip_all(clipper *c)
{
    uint32_t alive = 0;
    for (int scans = 0; c->remaining > 2 && c->steps <= MAX_STEPS;) {
        while (c->corners[alive].clipped)
            alive++;
        if (c->first != NONE) {
            const uint32_t index = c->first;
            corner *tip = &c->corners[index];
            c->first = tip->next_in_queue;
            tip->queued = false;
            if (tip->changed) /* Waiting a round keeps the ears small, and their tests short. */
                enqueue(c, index);
            else if (is_ear(c, tip))
                clip(c, index);
        } else if (scans++ < MAX_RESCANS) {
            for (uint32_t i = 0, index = alive; i < c->remaining; i++, index = c->corners[index].next)
                enqueue(c, index);
        } else {
            clip(c, alive); /* The polygon intersects itself, and has no ear. */
        }
    }
}

static rc_status clip_ears(clipper *c, uint32_t reflex_count, rc_error *err)
{
    c->grid_bits = rc_bit_length(reflex_count) / 2;
    const size_t cells = (size_t)1 << 2 * c->grid_bits;
    c->cells = malloc(cells * sizeof *c->cells);
    if (!c->cells)
        return rc_out_of_memory(err);
    for (size_t i = 0; i < cells; i++)
        c->cells[i] = NONE;
    for (uint32_t i = 0; i < c->remaining; i++) {
        corner *p = &c->corners[i];
        if (orientation_at(c->corners, p) > 0)
            continue;
        uint32_t *cell = &c->cells[cell_of(c, p->y) << c->grid_bits | cell_of(c, p->x)];
        p->next_in_cell = *cell;
        *cell = i;
    }
    clip_all(c);
    free(c->cells);
    if (c->remaining > 2)
        return rc_bad_input(err,
                            "cutting this concave polygon into triangles is past the limit of %d steps; "
                            "export the model as triangles",
                            MAX_STEPS);
    return RC_OK;
}

static void triangulate_as_fan(uint32_t count, uint32_t (*out)[3])
{
    for (uint32_t i = 0; i + 2 < count; i++) {
        out[i][0] = 0;
        out[i][1] = i + 1;
        out[i][2] = i + 2;
    }
}

static rc_status triangulate(corner *corners, uint32_t count, uint32_t (*out)[3], rc_error *err)
{
    uint32_t reflex_count = 0;
    bool concave = false;
    for (uint32_t i = 0; i < count; i++) {
        const int64_t area = orientation_at(corners, &corners[i]);
        reflex_count += area <= 0;
        /* A repeated corner has no orientation, so it might be reflex. */
        concave |= area < 0 || (count > 4 && same_point(&corners[i], &corners[corners[i].next]));
    }
    if (concave)
        return clip_ears(&(clipper){.corners = corners, .remaining = count, .first = NONE, .out = out},
                         reflex_count, err);
    triangulate_as_fan(count, out);
    return RC_OK;
}

rc_status rc_polygon_triangulate(const rc_vec3 *corners, uint32_t count, uint32_t (*out)[3], rc_error *err)
{
    if (count < 3)
        return RC_OK;
    if (count == 4 && is_clearly_convex_quad(corners)) {
        triangulate_as_fan(count, out);
        return RC_OK;
    }
    corner few[ON_STACK], *flat = count <= ON_STACK ? few : malloc(count * sizeof *flat);
    if (!flat)
        return rc_out_of_memory(err);
    project(corners, count, flat);
    const rc_status status = triangulate(flat, count, out, err);
    if (flat != few)
        free(flat);
    return status;
}
