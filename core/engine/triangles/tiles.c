#include "core/engine/triangles/tiles.h"

#include <string.h>

int rc_tile_count(int width, int height)
{
    return rc_tiles_across(width) * ((height + RC_TILE_HEIGHT - 1) / RC_TILE_HEIGHT);
}

rc_rect rc_tile_rect(const rc_pinhole_camera *camera, int tile)
{
    const int left = tile % rc_tiles_across(camera->width) * RC_TILE_WIDTH,
              top = tile / rc_tiles_across(camera->width) * RC_TILE_HEIGHT;
    return rc_rect_overlap(rc_whole_picture(camera),
                           (rc_rect){(int16_t)left, (int16_t)top, (int16_t)(left + RC_TILE_WIDTH - 1),
                                     (int16_t)(top + RC_TILE_HEIGHT - 1)});
}

void rc_bin_clusters(const rc_tiles *tiles, size_t first, size_t end, int across, bool enter)
{
    for (size_t i = first; i < end; i++)
        for (int side = 0; side < 2; side++)
            for (unsigned left = tiles->clusters[i].sides[side]; left; left &= left - 1) {
                const size_t primitive = i * RC_CLUSTER_SIZE + (size_t)__builtin_ctz(left);
                const rc_rect area = rc_tiles_under(tiles->footprints[primitive].bounds);
                for (int row = area.top; row <= area.bottom; row++)
                    for (int column = area.left; column <= area.right; column++) {
                        const size_t at = (*rc_list_end(tiles, row * across + column, side))++;
                        if (enter)
                            tiles->binned[at] = (uint32_t)primitive;
                    }
            }
}

static rc_status allocate(rc_arena *arena, const rc_geometry *geometry, size_t lists, rc_tiles *tiles,
                          rc_error *err)
{
    RC_NEW(arena, tiles->vertices, geometry->mesh.positions.count, err);
    RC_NEW(arena, tiles->footprints, rc_cluster_count(geometry) * RC_CLUSTER_SIZE + 1, err);
    RC_NEW(arena, tiles->clusters, rc_cluster_count(geometry), err);
    RC_NEW(arena, tiles->starts, lists + 1, err);
    return RC_OK;
}

/* Replaces each list's length, which stands in place of its end, by its start. Returns the sum. */
static size_t lay_out_lists(size_t *starts, size_t lists)
{
    size_t total = 0;
    for (size_t i = 1; i <= lists; i++) {
        const size_t length = starts[i];
        starts[i] = total;
        total += length;
    }
    return total;
}

rc_status rc_bin_triangles(rc_arena *arena, rc_cpu cpu, const rc_geometry *geometry,
                           const rc_pinhole_camera *camera, rc_tiles *tiles, rc_error *err)
{
    const size_t lists = 2 * (size_t)rc_tile_count(camera->width, camera->height),
                 clusters = rc_cluster_count(geometry);
    if (!tiles->starts)
        RC_TRY(allocate(arena, geometry, lists, tiles, err));
    tiles->warped = camera->is_parallel;
    RC_VARIANT(cpu, rc_project_vertices)
    (camera, geometry->vertices, geometry->mesh.positions.count, tiles->vertices);
    RC_VARIANT(cpu, rc_find_footprints)
    (geometry, camera, tiles->vertices, tiles->footprints, tiles->clusters);

    const int across = rc_tiles_across(camera->width);
    memset(tiles->starts, 0, (lists + 1) * sizeof *tiles->starts);
    RC_VARIANT(cpu, rc_bin_clusters)(tiles, 0, clusters, across, false);
    const size_t room =
        lay_out_lists(tiles->starts, lists) + RC_CLUSTER_SIZE; /* a vector may reach past the end */
    if (room > tiles->capacity) {
        tiles->capacity = room + room / 4;
        tiles->binned = rc_arena_resize(arena, tiles->binned, tiles->capacity, sizeof *tiles->binned);
        if (!tiles->binned)
            return rc_out_of_memory(err);
    }
    RC_VARIANT(cpu, rc_bin_clusters)(tiles, 0, clusters, across, true);
    return RC_OK;
}
