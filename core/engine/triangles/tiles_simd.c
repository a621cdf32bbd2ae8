/* A cluster mostly lies in a few tiles. Each of those takes its triangles at once. */
#include "core/engine/triangles/footprints_simd.h"
#include "core/engine/triangles/tiles.h"

/* A cluster that is spread over more is taken triangle by triangle. */
enum { MAX_TILES = 16 };

/* `primitives` has a bit for each of the cluster that starts at `first`. */
RC_INLINE void append(const rc_tiles *tiles, size_t *end, size_t first, uint32_t primitives, bool enter)
{
    if (!enter)
        *end += (size_t)__builtin_popcount(primitives);
    for (int lane = 0; enter && lane < RC_CLUSTER_SIZE; lane += RC_LANES) {
        int32_t chosen[RC_LANES];
        const int count = rc_compress_store(chosen, rc_mask_of(primitives >> lane),
                                            rc_lane_numbers() + ((int32_t)first + lane));
        rc_store_where(tiles->binned + *end, rc_greater(rc_broadcast(count), rc_lane_numbers()),
                       *(rc_ints *)chosen);
        *end += (size_t)count;
    }
}

RC_INLINE void bin_cluster(const rc_tiles *tiles, size_t index, rc_rect area, int across, bool enter)
{
    const rc_cluster cluster = tiles->clusters[index];
    const size_t first = index * RC_CLUSTER_SIZE;
    if (area.left == area.right && area.top == area.bottom) {
        for (int side = 0; side < 2; side++)
            append(tiles, rc_list_end(tiles, area.top * across + area.left, side), first, cluster.sides[side],
                   enter);
        return;
    }
    rc_footprints own[RC_CLUSTER_SIZE / RC_LANES];
    for (size_t i = 0; i < RC_COUNT(own); i++)
        own[i] = rc_load_footprints(&tiles->footprints[first + i * RC_LANES]);
    for (int row = area.top; row <= area.bottom; row++)
        for (int column = area.left; column <= area.right; column++) {
            const rc_rect tile = {(int16_t)(column * RC_TILE_WIDTH), (int16_t)(row * RC_TILE_HEIGHT),
                                  (int16_t)((column + 1) * RC_TILE_WIDTH - 1),
                                  (int16_t)((row + 1) * RC_TILE_HEIGHT - 1)};
            uint32_t touching = 0;
            for (size_t i = 0; i < RC_COUNT(own); i++)
                touching |= rc_mask_bits(rc_footprints_have_pixels(rc_footprints_within(own[i], tile)))
                            << i * RC_LANES;
            for (int side = 0; side < 2; side++)
                append(tiles, rc_list_end(tiles, row * across + column, side), first,
                       cluster.sides[side] & touching, enter);
        }
}

RC_INLINE void bin_clusters(const rc_tiles *tiles, size_t first, size_t end, int across, bool enter)
{
    const rc_tiles own = *tiles; /* which the stores cannot alias */
    for (size_t i = first; i < end; i++) {
        if (rc_rect_is_empty(own.clusters[i].bounds))
            continue;
        const rc_rect area = rc_tiles_under(own.clusters[i].bounds);
        if ((area.right - area.left + 1) * (area.bottom - area.top + 1) > MAX_TILES)
            rc_bin_clusters(tiles, i, i + 1, across, enter);
        else
            bin_cluster(&own, i, area, across, enter);
    }
}

void RC_WITH_ISA(rc_bin_clusters)(const rc_tiles *tiles, size_t first, size_t end, int across, bool enter)
{
    if (enter)
        bin_clusters(tiles, first, end, across, true);
    else
        bin_clusters(tiles, first, end, across, false);
}
