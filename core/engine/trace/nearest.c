/* For rays from one eye a weight is linear in the pixel's x and y, so it is stepped by addition. */
#include "core/engine/trace/nearest.h"

#include "core/engine/solid/facet.h"

#include <string.h>

/* Up to this width, testing every pixel of the bounds costs less than following the edges. */
enum { SMALL = 24 };

/* A weight over a rectangle: its value at the top left pixel, and its change a pixel. */
typedef struct slope {
    rc_wide value, across, down;
} slope;

typedef struct patch {
    const rc_lens *lens;
    uint32_t triangle;
    rc_facet facet;
    slope edges[3];
    int width, height;
    rc_sighting *sightings; /* of the top left pixel */
} patch;

static inline void offer(const patch *p, uint32_t depth, rc_sighting *held)
{
    const rc_sighting offered =
        depth > p->lens->near && depth < p->lens->far ? (rc_sighting)depth << 32 | p->triangle : RC_NOTHING;
    *held = RC_MIN(*held, offered);
}

/* Whether the weights and their sum stay within 64 bits over a small patch. */
static bool is_narrow(const patch *p)
{
    rc_wide bits = 0;
    for (const slope *e = p->edges; e < p->edges + 3; e++)
        bits |=
            (e->value ^ e->value >> 127) >> 8 | (e->across ^ e->across >> 127) | (e->down ^ e->down >> 127);
    return bits >> 52 == 0 && p->facet.divisor_shift < 64;
}

static void cover_small(const patch *p)
{
    int64_t row[3], across[3];
    for (int i = 0; i < 3; i++) {
        row[i] = (int64_t)p->edges[i].value;
        across[i] = (int64_t)p->edges[i].across;
    }
    rc_sighting *held = p->sightings;
    for (int y = 0; y < p->height; y++, held += RC_TILE_WIDTH) {
        int64_t a = row[0], b = row[1], c = row[2];
        uint64_t outside = 0;
        for (int x = 0; x < p->width; x++, a += across[0], b += across[1], c += across[2])
            outside = outside >> 1 | ((uint64_t)(a | b | c) & 1ull << 63);
        for (uint64_t inside = ~outside >> (64 - p->width); inside; inside &= inside - 1) {
            const int x = __builtin_ctzll(inside);
            const int64_t sum = row[0] + row[1] + row[2] + x * (across[0] + across[1] + across[2]);
            offer(p, (uint32_t)(p->facet.dividend / (uint64_t)(sum >> p->facet.divisor_shift)), &held[x]);
        }
        for (int i = 0; i < 3; i++)
            row[i] += (int64_t)p->edges[i].down;
    }
}

/* Counts the pixels of a row that an edge cuts off, from the side where its weight is least. */
typedef struct follower {
    rc_wide value, inward; /* at pixel `cut`, and the change a pixel away from that side */
    int cut;
    bool from_left;
} follower;

static follower follower_from(const slope *edge, int width)
{
    if (edge->across >= 0)
        return (follower){edge->value, edge->across, 0, true};
    return (follower){edge->value + edge->across * (width - 1), -edge->across, 0, false};
}

static void follow(follower *f, int width)
{
    for (; f->cut < width && f->value < 0; f->cut++)
        f->value += f->inward;
    for (; f->cut > 0 && f->value >= f->inward; f->cut--)
        f->value -= f->inward;
}

static void cover_large(const patch *p)
{
    follower followers[3];
    slope sum = {0};
    for (int i = 0; i < 3; i++) {
        const slope *edge = &p->edges[i];
        followers[i] = follower_from(edge, p->width);
        if (edge->value + RC_MAX(edge->across, 0) * (p->width - 1) + RC_MAX(edge->down, 0) * (p->height - 1) <
            0)
            return;
        sum = (slope){sum.value + edge->value, sum.across + edge->across, sum.down + edge->down};
    }
    rc_sighting *held = p->sightings;
    for (int y = 0; y < p->height; y++, held += RC_TILE_WIDTH, sum.value += sum.down) {
        int cuts[2] = {0, 0};
        for (int i = 0; i < 3; i++) {
            follower *f = &followers[i];
            follow(f, p->width);
            cuts[f->from_left] = RC_MAX(cuts[f->from_left], f->cut);
            f->value += p->edges[i].down;
        }
        rc_wide weight = sum.value + sum.across * cuts[true];
        for (int x = cuts[true]; x < p->width - cuts[false]; x++, weight += sum.across)
            offer(p, rc_facet_depth(&p->facet, weight), &held[x]);
    }
}

static void cover(const rc_stage *stage, const rc_stage_frame *frame, uint32_t index, rc_rect tile,
                  rc_sighting *sightings)
{
    const rc_triangle *triangle = &stage->geometry.mesh.triangles.items[index];
    const rc_rect rect = rc_rect_overlap(frame->tiles.bounds[index], tile);
    patch p;
    rc_ivec corners[3];
    rc_tiles_corners(&frame->tiles, triangle, corners);
    if (!rc_facet_from(&frame->lens, corners, &p.facet) ||
        (!p.facet.front && stage->looks[triangle->finish].finish->cull))
        return;
    p.lens = &frame->lens;
    p.triangle = index;
    p.width = rect.right - rect.left + 1;
    p.height = rect.bottom - rect.top + 1;
    p.sightings = sightings + (rect.top - tile.top) * RC_TILE_WIDTH + (rect.left - tile.left);
    const rc_ivec ray = rc_lens_ray(p.lens, rect.left, rect.top);
    const int64_t pixel = (int64_t)2 << p.lens->spread;
    for (int i = 0; i < 3; i++) {
        const rc_ivec edge = p.facet.edges[i];
        p.edges[i] = (slope){rc_ivec_wide_dot(edge, ray), (rc_wide)edge.x * pixel, (rc_wide)edge.y * -pixel};
    }
    if (p.width <= SMALL && is_narrow(&p))
        cover_small(&p);
    else
        cover_large(&p);
}

bool rc_trace_nearest(const rc_stage *stage, const rc_stage_frame *frame, int tile, rc_sighting *sightings)
{
    const rc_tiles *tiles = &frame->tiles;
    if (tiles->starts[tile] == tiles->starts[tile + 1])
        return false;
    memset(sightings, 0xff, RC_TILE_PIXELS * sizeof *sightings);
    const rc_rect rect = rc_tile_rect(&frame->lens, tile);
    for (size_t i = tiles->starts[tile]; i < tiles->starts[tile + 1]; i++) {
        rc_tiles_fetch_ahead(tiles, &stage->geometry.mesh, i, tiles->starts[tile + 1]);
        cover(stage, frame, tiles->members[i], rect, sightings);
    }
    return true;
}
