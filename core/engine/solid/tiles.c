#include "core/engine/solid/tiles.h"

#include <string.h>

static const rc_rect EMPTY = {0, 0, -1, -1};

static int tiles_across(int width)
{
    return (width + RC_TILE_WIDTH - 1) / RC_TILE_WIDTH;
}

int rc_tile_count(int width, int height)
{
    return tiles_across(width) * ((height + RC_TILE_HEIGHT - 1) / RC_TILE_HEIGHT);
}

static rc_rect whole_picture(const rc_lens *lens)
{
    return (rc_rect){0, 0, (int16_t)(lens->width - 1), (int16_t)(lens->height - 1)};
}

rc_rect rc_tile_rect(const rc_lens *lens, int tile)
{
    const int left = tile % tiles_across(lens->width) * RC_TILE_WIDTH,
              top = tile / tiles_across(lens->width) * RC_TILE_HEIGHT;
    return rc_rect_overlap(whole_picture(lens),
                           (rc_rect){(int16_t)left, (int16_t)top, (int16_t)(left + RC_TILE_WIDTH - 1),
                                     (int16_t)(top + RC_TILE_HEIGHT - 1)});
}

/* aside / ahead is in half pixels from the picture's middle. */
static int32_t project(int64_t aside, int64_t ahead, int pixels)
{
    enum { HALF = 1 << (RC_SUBPIXEL_BITS - 1) };
    const int64_t place = rc_floor_div(aside * HALF, ahead) + (pixels - 1) * HALF;
    return (int32_t)RC_CLAMP(place, -RC_Q30_ONE, RC_Q30_ONE);
}

static rc_seen_vertex see(const rc_lens *lens, rc_ivec32 stored)
{
    const rc_ivec at = rc_lens_transform(lens, rc_ivec_load(stored));
    const int64_t right = at.x * lens->focal, down = -at.y * lens->focal,
                  ahead = at.z * ((int64_t)1 << lens->spread);
    const int64_t side = ahead * lens->width, end = ahead * lens->height;
    rc_seen_vertex seen = {
        .at = rc_ivec_store(at),
        .past = (uint32_t)((right < -side) * RC_PAST_LEFT | (right > side) * RC_PAST_RIGHT |
                           (down < -end) * RC_PAST_TOP | (down > end) * RC_PAST_BOTTOM |
                           (ahead <= 0) * RC_BEHIND),
    };
    if (ahead > 0) {
        seen.x = project(right, ahead, lens->width);
        seen.y = project(down, ahead, lens->height);
    }
    return seen;
}

static int16_t first_pixel(int32_t a, int32_t b, int32_t c, int pixels)
{
    const int32_t first = (RC_MIN(a, RC_MIN(b, c)) + (1 << RC_SUBPIXEL_BITS) - 1) >> RC_SUBPIXEL_BITS;
    return (int16_t)RC_CLAMP(first, 0, pixels);
}

static int16_t last_pixel(int32_t a, int32_t b, int32_t c, int pixels)
{
    const int32_t last = RC_MAX(a, RC_MAX(b, c)) >> RC_SUBPIXEL_BITS;
    return (int16_t)RC_CLAMP(last, -1, pixels - 1);
}

static rc_rect bound(const rc_lens *lens, const rc_seen_vertex *vertices, const rc_triangle *triangle)
{
    const rc_seen_vertex *a = &vertices[triangle->positions[0]], *b = &vertices[triangle->positions[1]],
                         *c = &vertices[triangle->positions[2]];
    if (a->past & b->past & c->past)
        return EMPTY;
    if ((a->past | b->past | c->past) & RC_BEHIND)
        return whole_picture(lens);
    const rc_rect rect = {
        first_pixel(a->x, b->x, c->x, lens->width), first_pixel(a->y, b->y, c->y, lens->height),
        last_pixel(a->x, b->x, c->x, lens->width), last_pixel(a->y, b->y, c->y, lens->height)};
    return rect.left > rect.right || rect.top > rect.bottom ? EMPTY : rect;
}

/* Counts the triangle in each of its tiles; or, once the counts are the tiles' ends, enters it. */
RC_INLINE void visit_tiles(rc_tiles *tiles, int across, uint32_t triangle, bool enter)
{
    const rc_rect rect = tiles->bounds[triangle];
    for (int row = rect.top / RC_TILE_HEIGHT; row * RC_TILE_HEIGHT <= rect.bottom; row++)
        for (int column = rect.left / RC_TILE_WIDTH; column * RC_TILE_WIDTH <= rect.right; column++) {
            size_t *start = &tiles->starts[row * across + column];
            if (enter)
                tiles->members[--*start] = triangle;
            else
                ++*start;
        }
}

rc_status rc_tiles_sort(rc_arena *arena, const rc_geometry *geometry, const rc_lens *lens, rc_tiles *tiles,
                        rc_error *err)
{
    const rc_mesh *mesh = &geometry->mesh;
    const size_t count = (size_t)rc_tile_count(lens->width, lens->height);
    if (!tiles->starts) {
        RC_NEW(arena, tiles->vertices, mesh->positions.count, err);
        RC_NEW(arena, tiles->bounds, mesh->triangles.count, err);
        RC_NEW(arena, tiles->starts, count + 1, err);
    }
    for (size_t i = 0; i < mesh->positions.count; i++)
        tiles->vertices[i] = see(lens, geometry->vertices[i]);

    const int across = tiles_across(lens->width);
    memset(tiles->starts, 0, (count + 1) * sizeof *tiles->starts);
    for (uint32_t i = 0; i < mesh->triangles.count; i++) {
        tiles->bounds[i] = bound(lens, tiles->vertices, &mesh->triangles.items[i]);
        visit_tiles(tiles, across, i, false);
    }
    for (size_t i = 1; i <= count; i++)
        tiles->starts[i] += tiles->starts[i - 1];
    if (tiles->starts[count] > tiles->capacity) {
        tiles->capacity = tiles->starts[count] + tiles->starts[count] / 4;
        tiles->members = rc_arena_resize(arena, tiles->members, tiles->capacity, sizeof *tiles->members);
        if (!tiles->members)
            return rc_out_of_memory(err);
    }
    for (uint32_t i = (uint32_t)mesh->triangles.count; i-- > 0;)
        visit_tiles(tiles, across, i, true);
    return RC_OK;
}
