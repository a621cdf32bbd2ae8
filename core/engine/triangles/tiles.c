#include "core/engine/triangles/tiles.h"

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

static rc_rect whole_picture(const rc_pinhole_camera *camera)
{
    return (rc_rect){0, 0, (int16_t)(camera->width - 1), (int16_t)(camera->height - 1)};
}

rc_rect rc_tile_rect(const rc_pinhole_camera *camera, int tile)
{
    const int left = tile % tiles_across(camera->width) * RC_TILE_WIDTH,
              top = tile / tiles_across(camera->width) * RC_TILE_HEIGHT;
    return rc_rect_overlap(whole_picture(camera),
                           (rc_rect){(int16_t)left, (int16_t)top, (int16_t)(left + RC_TILE_WIDTH - 1),
                                     (int16_t)(top + RC_TILE_HEIGHT - 1)});
}

/* The vertex's outcode: a bit for each plane of the view frustum that it is outside, the eye's plane
 * included. */
static __attribute__((noinline)) unsigned outcode(const rc_pinhole_camera *camera, rc_ivec32 at)
{
    const int64_t right = at.x * camera->focal, up = at.y * camera->focal,
                  ahead = at.z * ((int64_t)1 << camera->spread);
    const int64_t side = ahead * camera->width, end = ahead * camera->height;
    return (unsigned)((right < -side) | (right > side) << 1 | (up < -end) << 2 | (up > end) << 3 |
                      (ahead <= 0) << 4);
}

typedef int16_t four_shorts __attribute__((vector_size(8)));

static inline four_shorts load(const int16_t numbers[4])
{
    four_shorts loaded;
    memcpy(&loaded, numbers, sizeof loaded);
    return loaded;
}

static inline four_shorts minimum(four_shorts a, four_shorts b)
{
    return b + ((a - b) & (a < b));
}

static inline rc_footprint footprint_of(const rc_pinhole_camera *camera, const rc_projected_vertex *vertices,
                                        const rc_primitive *primitive)
{
    const rc_projected_vertex *a = &vertices[primitive->positions[0]],
                              *b = &vertices[primitive->positions[1]],
                              *c = &vertices[primitive->positions[2]];
    const int32_t min_z = RC_MIN(a->at.z, RC_MIN(b->at.z, c->at.z));
    if (min_z <= 0) {
        const bool outside = (a->at.z & b->at.z & c->at.z) < 0 ||
                             outcode(camera, a->at) & outcode(camera, b->at) & outcode(camera, c->at);
        return (rc_footprint){outside ? EMPTY : whole_picture(camera), min_z, false};
    }
    const four_shorts least =
        minimum(minimum(load(a->pixels), load(b->pixels)), load(c->pixels)) * (four_shorts){1, 1, -1, -1};
    rc_rect bounds;
    memcpy(&bounds, &least, sizeof bounds);
    return (rc_footprint){bounds, min_z,
                          ((int64_t)b->x - a->x) * ((int64_t)c->y - a->y) >
                              ((int64_t)c->x - a->x) * ((int64_t)b->y - a->y)};
}

static __attribute__((noinline)) void find_footprints(const rc_geometry *geometry,
                                                      const rc_pinhole_camera *camera, rc_tiles tiles)
{
    const rc_primitive *primitives = geometry->primitives;
    for (size_t i = 0, count = geometry->mesh.triangles.count; i < count; i++) {
        rc_tiles_prefetch(&tiles, &primitives[RC_MIN(i + 12, count - 1)]);
        tiles.footprints[i] = footprint_of(camera, tiles.vertices, &primitives[i]);
    }
}

/* Counts each triangle in its first tile, with no branch that depends on where it lies. Triangles that touch
 * no pixel go to the list `nowhere`. Returns how many touch more tiles. */
static __attribute__((noinline)) size_t find_first_lists(rc_tiles tiles, uint32_t count, int across,
                                                         uint32_t nowhere)
{
    size_t spanning = 0;
    for (uint32_t i = 0; i < count; i++) {
        const rc_footprint *footprint = &tiles.footprints[i];
        const int left = footprint->bounds.left, top = footprint->bounds.top, right = footprint->bounds.right,
                  bottom = footprint->bounds.bottom;
        const uint32_t shows = ~(uint32_t)(((right - left) | (bottom - top)) >> 31);
        const uint32_t list =
            (uint32_t)((top >> RC_TILE_HEIGHT_BITS) * across + (left >> RC_TILE_WIDTH_BITS)) * 2 +
            footprint->back;
        tiles.starts[tiles.first_lists[i] = nowhere ^ ((list ^ nowhere) & shows)]++;
        tiles.spanning[spanning] = i;
        spanning +=
            ((uint32_t)((left ^ right) >> RC_TILE_WIDTH_BITS | (top ^ bottom) >> RC_TILE_HEIGHT_BITS) &
             shows) != 0;
    }
    return spanning;
}

/* For the triangle's tiles after the first: counts it there, or with `enter`, once the counts have become the
 * lists' ends, stores it there. */
RC_INLINE void visit_more_tiles(const rc_tiles *tiles, int across, uint32_t primitive, bool enter)
{
    const rc_rect rect = tiles->footprints[primitive].bounds;
    const int columns = (rect.right >> RC_TILE_WIDTH_BITS) - (rect.left >> RC_TILE_WIDTH_BITS) + 1,
              rows = (rect.bottom >> RC_TILE_HEIGHT_BITS) - (rect.top >> RC_TILE_HEIGHT_BITS) + 1;
    size_t *start = &tiles->starts[tiles->first_lists[primitive]];
    for (int left = columns * rows - 1, column = 1; left > 0; left--, column++) {
        const int wraps = -(column == columns);
        start += 2 + (wraps & 2 * (across - columns));
        column &= ~wraps;
        if (enter)
            tiles->binned[--*start] = primitive;
        else
            ++*start;
    }
}

static rc_status allocate(rc_arena *arena, const rc_mesh *mesh, size_t lists, rc_tiles *tiles, rc_error *err)
{
    RC_NEW(arena, tiles->vertices, mesh->positions.count, err);
    RC_NEW(arena, tiles->footprints, mesh->triangles.count, err);
    RC_NEW(arena, tiles->first_lists, mesh->triangles.count, err);
    RC_NEW(arena, tiles->spanning, mesh->triangles.count, err);
    RC_NEW(arena, tiles->starts, lists, err);
    return RC_OK;
}

rc_status rc_bin_triangles(rc_arena *arena, rc_cpu cpu, const rc_geometry *geometry,
                           const rc_pinhole_camera *camera, rc_tiles *tiles, rc_error *err)
{
    const rc_mesh *mesh = &geometry->mesh;
    const uint32_t nowhere = 2 * (uint32_t)rc_tile_count(camera->width, camera->height);
    if (!tiles->starts)
        RC_TRY(allocate(arena, mesh, nowhere + 1, tiles, err));
    tiles->warped = camera->is_parallel;
    RC_VARIANT(cpu, rc_project_vertices)(camera, geometry->vertices, mesh->positions.count, tiles->vertices);

    const int across = tiles_across(camera->width);
    memset(tiles->starts, 0, (nowhere + 1) * sizeof *tiles->starts);
    find_footprints(geometry, camera, *tiles);
    const size_t spanning = find_first_lists(*tiles, (uint32_t)mesh->triangles.count, across, nowhere);
    for (size_t i = 0; i < spanning; i++)
        visit_more_tiles(tiles, across, tiles->spanning[i], false);
    for (size_t i = 1; i <= nowhere; i++)
        tiles->starts[i] += tiles->starts[i - 1];
    if (tiles->starts[nowhere] >= tiles->capacity) {
        tiles->capacity = tiles->starts[nowhere] + tiles->starts[nowhere] / 4 + 1;
        tiles->binned = rc_arena_resize(arena, tiles->binned, tiles->capacity, sizeof *tiles->binned);
        if (!tiles->binned)
            return rc_out_of_memory(err);
    }
    for (size_t i = spanning; i-- > 0;)
        visit_more_tiles(tiles, across, tiles->spanning[i], true);
    for (uint32_t i = (uint32_t)mesh->triangles.count; i-- > 0;)
        tiles->binned[--tiles->starts[tiles->first_lists[i]]] = i;
    return RC_OK;
}
